//! `avoidsat fixed`

use super::input::Patterns;
use super::range::each_board;
use super::shell::{Answer, Exit, Shell};
use crate::certificate::{Claim, Command};
use crate::error::Result;
use crate::matrix::Size;
use crate::notation::sizes::Sizes;
use crate::search::fixed::{Method, every_board, keep_theorem, on_board};

const EXAMPLES: &str = "\
Examples:
  avoidsat fixed 101/010 --cert proof    Every board: a theorem or a counterexample
  avoidsat fixed 1010/0101 --size 4..5   One answer for each board
  avoidsat fixed 10/01 --size 1000000    A theorem makes any size cheap";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    patterns: Patterns,
    /// The board: 6, 4x7, 3x3x3, or a range such as 3..8 [default: every board]
    #[arg(long, value_name = "S")]
    size: Option<String>,
    /// How fixed count is proved on a board
    #[arg(long, default_value = "auto", requires = "size")]
    method: Method,
}

impl Args {
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let family = self.patterns.family()?;
        let sizes = self.size.as_ref().map(|size| Sizes::parse(size, &family)).transpose()?;
        shell.reserve(&Claim::about(Command::Fixed, &family, Size::All), sizes.as_ref())?;
        let Some(sizes) = sizes else {
            let verified = every_board(&shell.context(true)?, &family)?;
            return shell.answer(&Answer::new("fixed", verified));
        };
        let mut context = shell.context(false)?;
        each_board(shell, &context.budget.clone(), &sizes, |board| {
            let verified = on_board(&context, &family, board, self.method)?;
            keep_theorem(&mut context, &verified);
            shell.answer(&Answer { in_range: sizes.is_range, ..Answer::new("fixed", verified) })
        })
    }
}
