//! What the commands about one query share: naming it, and reporting on it.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};

use super::console::Console;
use super::exit::Exit;
use crate::error::{Error, ErrorKind, Result};
use crate::notation::sizes::Sizes;
use crate::solve::outside::statement::Statement;
use crate::{Encoding, Family, Query, QueryKind, ResultFormat as Format};

/// The query that a command's arguments name.
pub(super) fn named(
    kind: QueryKind,
    family: &Family,
    size: &str,
    weight: Option<usize>,
    encoding: Encoding,
) -> Result<Query> {
    let query = Query::new(kind, family, &Sizes::parse_one(size, family)?).encoding(encoding);
    Ok(weight.into_iter().fold(query, Query::weight))
}

/// The keys that say which query an answer is about, for an answer that certifies nothing.
pub(super) fn about(command: &str, verdict: &str, statement: &Statement) -> Value {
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
pub(super) fn reject(console: &Console, mut object: Value, error: Error) -> Result<Exit> {
    if error.kind() != ErrorKind::Rejected {
        return Err(error);
    }
    object["reason"] = json!(error.to_string());
    console.print(object, &format!("Rejected: {error}\n"))?;
    Ok(Exit::Rejected)
}

pub(super) fn format_among(formats: Vec<Format>) -> impl TypedValueParser<Value = Format> {
    let names = PossibleValuesParser::new(formats.iter().map(|format| format.name()));
    names.try_map(move |name| formats.iter().copied().find(|f| f.name() == name).ok_or("no format"))
}
