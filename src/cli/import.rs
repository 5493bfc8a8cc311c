//! `avoidsat import`

use std::path::PathBuf;

use serde_json::json;

use super::exit::Exit;
use super::query::{self, Place};
use super::shell::{Reply, Shell};
use super::signals::while_reading;
use crate::error::{Result, require};
use crate::{QueryKind, ResultFormat as Format};

const EXAMPLES: &str = "\
Examples:
  avoidsat import query.cnf query.drat --cert upper
  cadical query.cnf | avoidsat import query.cnf -
  avoidsat import bare.cnf model.txt --query maximal --pattern 10/01 --size 4";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The formula that export wrote
    cnf: PathBuf,
    /// The solver's output with a model, or its DRAT or LRAT proof; - for standard input
    result: PathBuf,
    /// The result's format [default: found from its content]
    #[arg(long, value_name = "F", value_parser = query::format_among([&Format::PROOFS[..], &[Format::Model]].concat()))]
    format: Option<Format>,
    /// For a formula without comments: the query that was exported, with its --size or --cells
    #[arg(long, requires = "patterns")]
    query: Option<QueryKind>,
    /// With --query: its pattern; repeat this for a family
    #[arg(long = "pattern", value_name = "PATTERN", requires = "query")]
    patterns: Vec<String>,
    #[command(flatten)]
    place: Place,
    /// With --query: its weight, if export was given one
    #[arg(long, value_name = "W", requires = "query")]
    weight: Option<usize>,
}

impl Args {
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        require!(
            self.query.is_some() || self.place.size.is_none() && self.place.cells.is_none(),
            Input,
            "--size or --cells needs --query and --pattern; the comments of a formula give its board"
        );
        let stated =
            self.query.map(|kind| self.place.query(shell, kind, &self.patterns, self.weight));
        let (stated, checker) = (stated.transpose()?, shell.checker().started());
        let mut rejection = json!({ "command": "import", "verdict": "rejected" });
        let outcome = while_reading(&[&self.cnf, &self.result], || {
            let encoded = checker.read_query(&self.cnf, stated.as_ref())?;
            if let Some(statement) = encoded.statement() {
                rejection = query::about("import", "rejected", statement);
                shell.keeper.reserve(&statement.patterns, &statement.question())?;
            }
            checker.import(&encoded, &self.result, self.format)
        });
        match outcome {
            Ok(answer) => shell.answer(Reply { command: Some("import"), ..answer.into() }),
            Err(error) => query::reject(&shell.console, rejection, error),
        }
    }
}
