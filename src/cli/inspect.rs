//! `avoidsat inspect`

use super::input::{self, Patterns};
use super::shell::{Answer, Exit, Shell};
use crate::certificate::{Claim, Command, Evidence};
use crate::check;
use crate::error::Result;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  avoidsat inspect 10/01 --matrix 111/100/100")]
pub(super) struct Args {
    #[command(flatten)]
    patterns: Patterns,
    /// The matrix, inline or in a file
    #[arg(long)]
    matrix: String,
}

impl Args {
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let (family, matrix) = (self.patterns.family()?, input::matrix(&self.matrix)?);
        family.require_dimension_of(matrix.board())?;
        let question =
            Claim::on_board(Command::Inspect, &family, matrix.board()).with("matrices", [&matrix]);
        let verified = check::certify(&question, Evidence::Matrix, &shell.memo)?;
        shell.answer(&Answer::new("inspect", verified))
    }
}
