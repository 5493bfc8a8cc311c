//! `avoidsat inspect`

use super::exit::Exit;
use super::input::{self, Patterns};
use super::shape::ShapeOptions;
use super::shell::Shell;
use crate::error::Result;
use crate::fact::Question;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  avoidsat inspect 10/01 --matrix 111/100/100
  avoidsat inspect 11/11 --matrix matrix.csv --figure copy.svg
  avoidsat ex 11/11 --size 5 --json | avoidsat inspect 11/11 --matrix -")]
pub(super) struct Args {
    #[command(flatten)]
    patterns: Patterns,
    /// The matrix, inline, in a file, or - for standard input
    #[arg(long, value_hint = clap::ValueHint::FilePath)]
    matrix: String,
    #[command(flatten)]
    shape: ShapeOptions,
}

impl Args {
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        let (family, matrix) = (self.patterns.family()?, input::matrix(&self.matrix)?);
        let question = Question::Inspect(matrix.clone());
        if let Some(shape) = self.shape.read(&family, None)? {
            shell.keeper.reserve(&family, &Question::Shaped(shape.clone(), question.into()))?;
            return shell.answer(shell.checker().inspect_on(&family, &shape, &matrix)?);
        }
        shell.keeper.reserve(&family, &question)?;
        shell.answer(shell.checker().inspect(&family, &matrix)?)
    }
}
