//! `avoidsat extremal`

use super::shell::{Exit, Shell};
use crate::error::{Result, fail};

#[derive(clap::Args)]
pub(super) struct Args {}

impl Args {
    pub fn run_ex(self, s: &Shell) -> Result<Exit> {
        self.run_sat(s)
    }
    pub fn run_sat(self, _: &Shell) -> Result<Exit> {
        fail!(Input, "not built yet")
    }
}
