//! All that is needed to build a query's formula again, as exported files and job folders hold it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::certificate::{Evidence, Finding, QueryEvidence, Refutation};
use crate::encode::{Encoding, Formula, Goal, Query};
use crate::error::{Error, ErrorKind, Result, require};
use crate::fact::Question;
use crate::matrix::{Board, Family, Matrix};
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
    pub encoding: Encoding,
    pub query: Query,
}

impl Statement {
    /// Makes this release's choices.
    pub fn new(
        family: &Family,
        board: &Board,
        goal: Goal,
        encoding: choices::Encoding,
        stop: &Stop,
    ) -> Result<(Self, Formula)> {
        let query = choices::query(family, board, goal, encoding, stop)?;
        let formula = query.encode(family, board, stop)?;
        let encoding = formula.encoding.clone();
        Ok((Self { patterns: family.clone(), size: board.clone(), encoding, query }, formula))
    }

    pub fn formula(&self, stop: &Stop) -> Result<Formula> {
        self.patterns.require_dimension_of(&self.size)?;
        let formula = self.query.encode(&self.patterns, &self.size, stop)?;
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
        format!("the {} board has any {}", self.size, self.query.goal.describe())
    }

    /// Comments for people, and then the statement as JSON. None has a hyphen, since CaDiCaL takes
    /// what follows one for an option.
    pub fn comments(&self) -> Vec<String> {
        let json = serde_json::json!(self).to_string().replace('-', "\\u002d");
        let mut comments = vec![format!("Satisfiable iff {}.", self.describe().replace('-', " "))];
        comments.extend(setting(&self.patterns));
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
        Question::Query(self.size.clone(), self.query.goal)
    }

    /// What is known of the query: a refutation, or a matrix that is yet to be added, or nothing.
    pub fn finding(&self, refutation: Option<Refutation>) -> Finding {
        let evidence = QueryEvidence { query: self.query.clone(), refutation };
        Finding::new(&self.patterns, self.question(), Evidence::Query(Box::new(evidence)))
    }

    pub fn satisfied_by(&self, matrix: Matrix) -> Finding {
        self.finding(None).with_matrices([matrix])
    }
}

/// Comments that list the patterns.
pub(crate) fn setting(family: &Family) -> Vec<String> {
    let list = format!("Patterns to avoid: {family}");
    pieces(&list).collect()
}

fn pieces(ascii: &str) -> impl Iterator<Item = String> {
    ascii.as_bytes().chunks(PIECE_BYTES).map(|piece| String::from_utf8_lossy(piece).into_owned())
}
