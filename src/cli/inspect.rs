//! `avoidsat inspect`

use super::input::{self, Patterns};
use super::shell::{Answer, Exit, Shell};
use crate::certificate::{Claim, Command, Evidence};
use crate::check;
use crate::error::Result;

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
}

impl Args {
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let (family, matrix) = (self.patterns.family()?, input::matrix(&self.matrix)?);
        family.require_dimension_of(matrix.board())?;
        let question =
            Claim::on_board(Command::Inspect, &family, matrix.board()).with("matrices", [&matrix]);
        shell.reserve(&question, None)?;
        let verified = check::certify(&question, Evidence::Matrix, &shell.memo)?;
        shell.answer(&Answer::new("inspect", verified))
    }
}
