//! What the commands about one query share: naming it, and reporting on it.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};

use super::console::Console;
use super::exit::Exit;
use super::shell::Shell;
use crate::api::copies;
use crate::error::{Error, ErrorKind, Result, fail};
use crate::notation::sizes::Sizes;
use crate::solve::outside::statement::Statement;
use crate::{Copies, Query, QueryKind, ResultFormat as Format, Shape};

#[derive(clap::Args)]
pub(super) struct Patterns {
    /// Such as 101/010, perm:2413, ones:2x3, identity:3, a file, or - for standard input.
    /// Several form a family.
    #[arg(required = true, value_name = "PATTERN", value_hint = clap::ValueHint::FilePath)]
    pub patterns: Vec<String>,
}

/// One board or shape.
#[derive(clap::Args)]
pub(super) struct Place {
    /// The board: 6, 4x7 or 3x3x3
    #[arg(long, value_name = "S")]
    pub size: Option<String>,
    /// A shaped board: a matrix whose ones are the available cells, or staircase:6, ferrers:5,5,3
    /// or off-diagonal:7
    #[arg(long, value_name = "MATRIX", value_hint = clap::ValueHint::FilePath)]
    pub cells: Option<String>,
    /// Whether only a copy's ones must be available, or all cells of its rows and columns
    /// [default: anywhere]
    #[arg(long, requires = "cells", value_parser = copies())]
    pub copies: Option<Copies>,
}

impl Place {
    /// The query that a command's arguments name.
    pub fn query(
        &self,
        shell: &Shell,
        kind: QueryKind,
        patterns: &[String],
        weight: Option<usize>,
    ) -> Result<Query> {
        let family = &shell.read(|reader| reader.read_patterns(patterns))?;
        let query = match (&self.cells, &self.size) {
            (Some(cells), size) => {
                let shape =
                    shell.read(|r| r.shape_for(family, cells, self.copies, size.as_slice()));
                Query::on_shape(kind, family, &shape?)
            }
            (None, Some(size)) => Query::new(kind, family, &Sizes::parse_one(size, family)?),
            (None, None) => fail!(Input, "a query needs a board: give --size or --cells"),
        };
        Ok(weight.into_iter().fold(query.encoding(shell.shared.settings.encoding), Query::weight))
    }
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
