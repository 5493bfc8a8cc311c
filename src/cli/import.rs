//! `avoidsat import`

use super::shell::{Exit, Shell};
use crate::error::{Result, fail};

#[derive(clap::Args)]
pub(super) struct Args {}

impl Args {
    pub fn run(self, _: &Shell) -> Result<Exit> {
        fail!(Input, "not built yet")
    }
}
