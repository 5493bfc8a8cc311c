//! `avoidsat bounded`

use super::exit::Exit;
use super::input::Patterns;
use super::shell::Shell;
use crate::error::Result;
use crate::fact::Question;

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
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        let family = self.patterns.family()?;
        shell.keeper.reserve(&family, &Question::Bounded)?;
        shell.answer(shell.search()?.bounded(&family)?)
    }
}
