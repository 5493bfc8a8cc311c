//! What the commands about one query share: naming it, and reporting on it.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};

use crate::cli::shell::{Exit, Shell};
use crate::encode::Goal;
use crate::error::{Error, ErrorKind, Result, fail};
use crate::formats::outside::detect::Format;
use crate::matrix::{Board, Family};
use crate::solve::outside::statement::Statement;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(in crate::cli) enum QueryName {
    /// An avoider with more than W ones
    Heavier,
    /// A maximal matrix with fewer than W ones
    Lighter,
    /// A maximal matrix, of weight W if given; exactly one model each
    Maximal,
    /// A witness of bounded sat
    Witness,
    /// A winning strategy for Player 1, as QDIMACS; for export only
    Game,
}

impl QueryName {
    pub fn goal(self, family: &Family, board: &Board, weight: Option<usize>) -> Result<Goal> {
        let bound = || match weight.or(family.frame_weight(board)) {
            Some(weight) => Ok(weight),
            None => fail!(Input, "a family has no frame weight, so it needs --weight"),
        };
        Ok(match self {
            Self::Heavier => Goal::Heavier(bound()?),
            Self::Lighter => Goal::Lighter(bound()?),
            Self::Maximal => Goal::Maximal(weight),
            Self::Witness if weight.is_some() => fail!(Input, "this query takes no --weight"),
            Self::Witness => Goal::Witness,
            Self::Game => fail!(Input, "the game is a quantified formula: it can only be exported"),
        })
    }
}

/// The keys that say which query an answer is about, for an answer that certifies nothing.
pub(in crate::cli) fn about(command: &str, verdict: &str, statement: &Statement) -> Value {
    let goal = statement.query.goal;
    let mut object = json!({
        "command": command, "patterns": statement.patterns, "size": statement.size,
        "verdict": verdict, "query": goal.name(), "certified": false, "assumptions": [],
    });
    if let Some(weight) = goal.weight() {
        object["weight"] = json!(weight);
    }
    object
}

/// Prints a rejection as the answer, with `reason` added to the object. Other errors stay errors.
pub(in crate::cli) fn reject(shell: &Shell, mut object: Value, error: Error) -> Result<Exit> {
    if error.kind() != ErrorKind::Rejected {
        return Err(error);
    }
    object["reason"] = json!(error.to_string());
    shell.print(object, &format!("Rejected: {error}\n"))?;
    Ok(Exit::Rejected)
}

pub(in crate::cli) fn format_among(formats: Vec<Format>) -> impl TypedValueParser<Value = Format> {
    let names = PossibleValuesParser::new(formats.iter().map(|format| format.name()));
    names.try_map(move |name| formats.iter().copied().find(|f| f.name() == name).ok_or("no format"))
}
