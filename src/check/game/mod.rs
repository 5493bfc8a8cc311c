//! Checks the evidence for `game`.

use super::Session;
use crate::certificate::{Claim, game::Evidence};
use crate::error::{Result, fail};

pub(super) fn check(_: &mut Session, _: &Claim, _: &Evidence) -> Result<Claim> {
    fail!(Input, "not built yet")
}
