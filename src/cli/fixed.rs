//! `avoidsat fixed`

use super::exit::Exit;
use super::input::Patterns;
use super::range::each_board;
use super::shape::ShapeOptions;
use super::shaped;
use super::shell::{Reply, Shell};
use crate::FixedMethod;
use crate::error::Result;
use crate::fact::Question;
use crate::matrix::Size;
use crate::notation::sizes::Sizes;

const EXAMPLES: &str = "\
Examples:
  avoidsat fixed 101/010 --cert proof    Every board: a theorem or a counterexample
  avoidsat fixed 1010/0101 --size 4..5   One answer for each board
  avoidsat fixed 10/01 --size 1000000    A theorem makes any size cheap";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("board").args(["size", "cells"]).multiple(true))]
pub(super) struct Args {
    #[command(flatten)]
    patterns: Patterns,
    /// The board: 6, 4x7, 3x3x3, or a range such as 3..8 [default: every board]
    #[arg(long, value_name = "S")]
    size: Option<String>,
    #[command(flatten)]
    shape: ShapeOptions,
    /// How fixed count is proved on a board
    #[arg(long, default_value = "auto", requires = "board")]
    method: FixedMethod,
}

impl Args {
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        let family = self.patterns.family()?;
        if let Some(shape) = self.shape.read(&family, self.size.as_deref())? {
            shaped::require_method(matches!(
                self.method,
                FixedMethod::Auto | FixedMethod::Counter
            ))?;
            let question = Question::Fixed(Size::Board(shape.board().clone()));
            return shell.answer(shaped::study(shell, &family, &shape, question, false)?.fixed()?);
        }
        let Some(size) = &self.size else {
            shell.keeper.reserve(&family, &Question::Fixed(Size::All))?;
            return shell.answer(shell.search()?.fixed_on_every_board(&family)?);
        };
        let sizes = Sizes::parse(size, &family)?;
        shell.keeper.reserve_each(&family, &sizes, |board| Question::Fixed(Size::Board(board)))?;
        let study = shell.search()?.study(&family);
        each_board(shell, study, &sizes, |shell, study, board| {
            shell.answer(Reply {
                in_range: sizes.is_range,
                ..study.fixed(board, self.method)?.into()
            })
        })
    }
}
