//! `avoidsat bounded`

use super::input::Patterns;
use super::shell::{Answer, Exit, Shell};
use crate::certificate::{Claim, Command};
use crate::error::Result;
use crate::matrix::Size;
use crate::search::extremal;

const EXAMPLES: &str = "\
Examples:
  avoidsat bounded perm:3142 --cert proof
  avoidsat bounded 1010/1000/0001/0101

Two dimensions only. The search stops after 60 seconds unless --timeout says otherwise.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    patterns: Patterns,
}

impl Args {
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let family = self.patterns.family()?;
        shell.reserve(&Claim::about(Command::Bounded, &family, Size::All), None)?;
        let verified = extremal::bounded(&shell.context(true)?, &family)?;
        shell.answer(&Answer::new("bounded", verified))
    }
}
