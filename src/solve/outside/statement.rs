//! All that is needed to build a query's formula again, as exported files and job folders hold it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::certificate::{Evidence, Finding, QueryEvidence, Refutation, shaped};
use crate::check::matrix::Ground;
use crate::check::query;
use crate::encode::{Encoding, Formula, Goal, Query};
use crate::error::{Error, ErrorKind, Result, require};
use crate::fact::Question;
use crate::matrix::{Board, Family, Matrix, Shape};
use crate::solve::choices;
use crate::stop::Stop;

/// Opens each comment that holds a piece of the statement. It ends in the version of that format.
const MARK: &str = "avoidsat:1 ";
/// Some parsers read a comment into a short buffer.
const PIECE_BYTES: usize = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Statement {
    pub patterns: Family,
    pub size: Board,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    pub encoding: Encoding,
    pub query: Query,
}

/// A query, without the choices made in encoding it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Asked {
    pub patterns: Family,
    pub size: Board,
    pub shape: Option<Shape>,
    pub goal: Goal,
}

impl Statement {
    /// Makes this release's choices.
    pub fn new(asked: &Asked, encoding: choices::Encoding, stop: &Stop) -> Result<(Self, Formula)> {
        let Asked { patterns, size, shape, goal } = asked.clone();
        let query = match &shape {
            Some(shape) => {
                choices::require_direct(encoding).map(|()| choices::shaped_query(shape, goal))?
            }
            None => choices::query(&patterns, &size, goal, encoding, stop)?,
        };
        let formula = query::formula(&query, &patterns, Ground::of(&size, shape.as_ref()), stop)?;
        Ok((Self { patterns, size, shape, encoding: formula.encoding.clone(), query }, formula))
    }

    pub fn asked(&self) -> Asked {
        let Self { patterns, size, shape, query, .. } = self.clone();
        Asked { patterns, size, shape, goal: query.goal }
    }

    pub fn formula(&self, stop: &Stop) -> Result<Formula> {
        self.patterns.require_dimension_of(&self.size)?;
        let agrees = self.shape.as_ref().is_none_or(|shape| *shape.board() == self.size);
        require!(agrees, Input, "the query's shape does not have the size {}", self.size);
        let on = Ground::of(&self.size, self.shape.as_ref());
        let formula = query::formula(&self.query, &self.patterns, on, stop)?;
        let Encoding { name, version } = &self.encoding;
        require!(
            formula.encoding == self.encoding,
            Input,
            "this version of avoidsat does not build the query by the encoding `{}` version {version}",
            name.escape_debug()
        );
        Ok(formula)
    }

    /// Such as "the 5x5 board has any avoider with more than 9 ones".
    pub fn describe(&self) -> String {
        let place = if self.shape.is_some() { "shape" } else { "board" };
        format!("the {} {place} has any {}", self.size, self.query.goal.describe())
    }

    /// Comments for people, and then the statement as JSON. None has a hyphen, since CaDiCaL takes
    /// what follows one for an option.
    pub fn comments(&self) -> Vec<String> {
        let json = serde_json::json!(self).to_string().replace('-', "\\u002d");
        let mut comments = vec![format!("Satisfiable iff {}.", self.describe().replace('-', " "))];
        comments.extend(setting(&self.patterns, self.shape.as_ref()));
        let cells = self.size.cells();
        comments.extend([
            format!("Variables 1 to {cells} are the cells, row after row; true means 1."),
            "The others serve containment and counting.".into(),
            "`avoidsat import` builds the formula again from these lines:".into(),
        ]);
        comments.extend(pieces(&json).map(|piece| format!("{MARK}{piece}")));
        comments
    }

    /// `None` if the comments hold no statement.
    pub fn from_comments(comments: &str) -> Result<Option<Self>> {
        let json = comments.lines().filter_map(|line| line.strip_prefix(MARK)).join("");
        if json.is_empty() {
            let later = comments.lines().any(|line| line.starts_with("avoidsat:"));
            require!(!later, Input, "the comments were written by a later version of avoidsat");
            return Ok(None);
        }
        serde_json::from_str(&json).map(Some).map_err(|cause| {
            Error::new(ErrorKind::Input, format!("the query in the comments is damaged: {cause}"))
        })
    }

    pub fn question(&self) -> Question {
        let question = Question::Query(self.size.clone(), self.query.goal);
        self.shape
            .iter()
            .fold(question, |question, shape| Question::Shaped(shape.clone(), question.into()))
    }

    /// What is known of the query: a refutation, or a matrix that is yet to be added, or nothing.
    pub fn finding(&self, refutation: Option<Refutation>) -> Finding {
        let evidence = QueryEvidence { query: self.query.clone(), refutation };
        let evidence = match self.shape {
            Some(_) => Evidence::Shaped(shaped::Evidence::Query(evidence).into()),
            None => Evidence::Query(evidence.into()),
        };
        Finding::new(&self.patterns, self.question(), evidence)
    }

    pub fn satisfied_by(&self, matrix: Matrix) -> Finding {
        self.finding(None).with_matrices([matrix])
    }
}

/// Comments that list the patterns, and any shape.
pub(crate) fn setting(family: &Family, shape: Option<&Shape>) -> Vec<String> {
    let shape = shape
        .map(|shape| format!("Copies count {}, on the cells {}", shape.copies(), shape.cells()));
    let lines = [format!("Patterns to avoid: {family}")].into_iter().chain(shape);
    lines.flat_map(|line| pieces(&line).collect_vec()).collect()
}

fn pieces(ascii: &str) -> impl Iterator<Item = String> {
    ascii.as_bytes().chunks(PIECE_BYTES).map(|piece| String::from_utf8_lossy(piece).into_owned())
}
