//! `avoidsat draw`

use std::path::Path;

use itertools::Itertools;
use serde_json::json;

use super::shell::{Exit, Shell};
use super::{describe, input};
use crate::error::{Result, fail};
use crate::notation::figure::{self, Figure};
use crate::notation::read::Role;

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
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    Text,
    Inline,
    Latex,
    Svg,
}

impl Format {
    pub fn of_file(path: &Path) -> Result<Self> {
        Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Self::Svg,
            Some("tex") => Self::Latex,
            Some("txt") => Self::Text,
            _ => fail!(Input, "--figure: {} must end in .svg, .tex or .txt", path.display()),
        })
    }

    pub fn render(self, figures: &[Figure]) -> String {
        match self {
            Self::Text => figure::text(figures),
            Self::Inline => figures.iter().map(|figure| figure.matrix.to_string() + "\n").collect(),
            Self::Latex => figure::latex(figures),
            Self::Svg => figure::svg(figures),
        }
    }
}

impl Args {
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let each = self.matrices.iter().map(|argument| input::matrices(argument, Role::Matrices));
        let matrices: Vec<_> = each.flatten_ok().try_collect()?;
        let object = json!({ "command": "draw", "verdict": "drawn", "matrices": matrices });
        let figures = matrices.into_iter().map(Figure::from).collect_vec();
        let colour = shell.colour && self.format == Format::Text;
        shell.print(object, &describe::paint_drawings(colour, &self.format.render(&figures)))?;
        shell.add_figures(&figures);
        Ok(Exit::Answered)
    }
}
