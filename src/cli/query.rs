//! What the commands about one query share: naming it, and reporting on it.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};

use super::console::Console;
use super::exit::Exit;
use super::shape::ShapeOptions;
use crate::error::{Error, ErrorKind, Result, fail};
use crate::notation::sizes::Sizes;
use crate::solve::outside::statement::Statement;
use crate::{Encoding, Family, Query, QueryKind, ResultFormat as Format, Shape};

/// The query that a command's arguments name.
pub(super) fn named(
    kind: QueryKind,
    family: &Family,
    size: Option<&str>,
    shape: &ShapeOptions,
    weight: Option<usize>,
    encoding: Encoding,
) -> Result<Query> {
    let query = match (shape.read(family, size)?, size) {
        (Some(shape), _) => Query::on_shape(kind, family, &shape),
        (None, Some(size)) => Query::new(kind, family, &Sizes::parse_one(size, family)?),
        (None, None) => fail!(Input, "a query needs a board: give --size or --cells"),
    };
    Ok(weight.into_iter().fold(query.encoding(encoding), Query::weight))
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
    add_shape(&mut object, statement.shape.as_ref());
    object
}

pub(super) fn add_shape(object: &mut Value, shape: Option<&Shape>) {
    if let Some(shape) = shape {
        (object["cells"], object["copies"]) = (json!(shape.cells()), json!(shape.copies()));
    }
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
