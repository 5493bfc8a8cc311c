//! `avoidsat import`

use std::path::PathBuf;

use serde_json::json;

use super::export::query::{self, QueryName};
use super::input;
use super::limited::limited;
use super::shell::{Answer, Exit, Shell};
use crate::certificate::Refutation;
use crate::check::{Session, Verified};
use crate::encode::{Formula, Goal};
use crate::error::{Attempt, Result, fail, require};
use crate::formats::outside::detect::Format;
use crate::formats::outside::dimacs::{self, Dimacs};
use crate::interrupt::Interrupt;
use crate::matrix::{Board, Family};
use crate::notation::sizes::Sizes;
use crate::solve::choices::Encoding;
use crate::solve::outside::import::{Offer, Task, confirm};
use crate::solve::outside::statement::{Finding, Statement};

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
    /// For a formula without comments: the query that was exported
    #[arg(long, requires_all = ["patterns", "size"])]
    query: Option<QueryName>,
    /// With --query: its pattern; repeat this for a family
    #[arg(long = "pattern", value_name = "PATTERN", requires = "query")]
    patterns: Vec<String>,
    /// With --query: its board
    #[arg(long, value_name = "S", requires = "query")]
    size: Option<String>,
    /// With --query: its weight, if export was given one
    #[arg(long, value_name = "W", requires = "query")]
    weight: Option<usize>,
}

impl Args {
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let stated = self.stated()?;
        let mut rejection = json!({ "command": "import", "verdict": "rejected" });
        let outcome = limited(shell, &[&self.cnf, &self.result], |interrupt| {
            let file = dimacs::read_file(&self.cnf, interrupt)?;
            let recovered = recover(&file, stated, shell.shared.encoding);
            let (statement, formula) = recovered.map_err(|e| e.within(self.cnf.display()))?;
            drop(file);
            rejection = query::about("import", "rejected", &statement);
            shell.reserve(&statement.question(), None)?;
            shell.status(format_args!("checking {}", self.result.display()));
            self.judge(shell, &statement, formula, interrupt)
        });
        match outcome {
            Ok(verified) => shell.answer(&Answer::new("import", verified)),
            Err(error) => query::reject(shell, rejection, error),
        }
    }

    /// The query that the options give, if any.
    fn stated(&self) -> Result<Option<(Family, Board, Goal)>> {
        let (Some(name), Some(size)) = (self.query, &self.size) else { return Ok(None) };
        let family = input::family(&self.patterns)?;
        let board = Sizes::parse_one(size, &family)?;
        let goal = name.goal(&family, &board, self.weight)?;
        Ok(Some((family, board, goal)))
    }

    fn judge(
        &self,
        shell: &Shell,
        statement: &Statement,
        Formula { encoding, cnf }: Formula,
        interrupt: &Interrupt,
    ) -> Result<Verified> {
        let label = statement.query.goal.name();
        let task = Task { label, board: &statement.size, cnf: &cnf, extra: &[] };
        let finding = match task.read(&self.result, self.format, interrupt)? {
            Offer::Matrix(matrix) => Finding::Matrix(matrix),
            Offer::Proof(proof) => {
                // Checked here, where it can be interrupted.
                Session::new(&shell.memo, interrupt).refuted_under(&cnf, &[], &proof)?;
                Finding::Refutation(Refutation { encoding, cubes: Vec::new(), proof })
            }
        };
        statement.certify(finding, &shell.memo)
    }
}

/// Finds the file's query, in its comments or else in the options, and confirms its clauses.
fn recover(
    file: &Dimacs,
    stated: Option<(Family, Board, Goal)>,
    encoding: Encoding,
) -> Result<(Statement, Formula)> {
    let confirmed = |(statement, formula): (Statement, Formula)| {
        let same = confirm(&file.cnf, &formula.cnf);
        same.map_err(|error| error.within("this is not the formula of its query"))?;
        Ok((statement, formula))
    };
    match (Statement::from_comments(&file.comments)?, stated) {
        (Some(statement), stated) => {
            let Statement { patterns, size, query, .. } = &statement;
            require!(
                stated.is_none_or(|(p, s, goal)| (&p, &s, goal) == (patterns, size, query.goal)),
                Input,
                "the options differ from the comments, which ask, for {patterns}, whether {}",
                statement.describe()
            );
            let formula = statement.formula()?;
            confirmed((statement, formula))
        }
        (None, Some((family, board, goal))) => {
            let build = |encoding| Statement::new(&family, &board, goal, encoding);
            // The user need not remember how containment was written.
            let outcome = confirmed(build(encoding)?);
            if outcome.is_err() && encoding == Encoding::Auto {
                for other in [Encoding::Direct, Encoding::Circuit] {
                    if let Some(Ok(found)) = build(other).if_feasible()?.map(confirmed) {
                        return Ok(found);
                    }
                }
            }
            outcome
        }
        (None, None) => fail!(
            Input,
            "no comment states the query, so give it with --query, --pattern, --size and --weight; \
             for a formula from elsewhere, use check-proof"
        ),
    }
}
