//! `avoidsat draw`

use itertools::Itertools;
use serde_json::json;

use super::exit::Exit;
use super::shell::Shell;
use super::{describe, input};
use crate::Drawing;
use crate::error::Result;
use crate::report::figure::Figure;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  avoidsat draw perm:2413 --format latex
  avoidsat draw pattern.csv --format inline     See how a file is read
  avoidsat draw proof --format svg > proof.svg  The matrices of a certificate")]
pub(super) struct Args {
    /// Inline, by name, or in a file, a certificate's folder or - for standard input
    #[arg(required = true, value_name = "MATRIX", value_hint = clap::ValueHint::AnyPath)]
    matrices: Vec<String>,
    /// How to write the matrices
    #[arg(long, value_enum, default_value_t = Drawing::Text)]
    format: Drawing,
}

impl Args {
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        let each = self.matrices.iter().map(|argument| input::matrices(argument));
        let matrices: Vec<_> = each.flatten_ok().try_collect()?;
        let object = json!({ "command": "draw", "verdict": "drawn", "matrices": matrices });
        let colour = shell.console.colour && self.format == Drawing::Text;
        shell.console.print(
            object,
            &describe::paint_drawings(colour, &crate::draw(&matrices, self.format)),
        )?;
        shell.keeper.add_figures(|| matrices.into_iter().map(Figure::from).collect());
        Ok(Exit::Answered)
    }
}
