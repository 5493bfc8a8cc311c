//! `avoidsat draw`

use itertools::Itertools;

use super::exit::Exit;
use super::shell::Shell;
use crate::Drawing;
use crate::error::Result;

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
        let each = self
            .matrices
            .iter()
            .map(|argument| shell.read(|reader| reader.read_matrices(argument)));
        let matrices: Vec<_> = each.flatten_ok().try_collect()?;
        shell.draw(matrices, self.format)
    }
}
