//! All that is needed to build a query's formula again, as exported files and job folders hold it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::claim::{self, Question, Verdict, Verified};
use crate::encode::{Encoding, Formula, Goal, Query};
use crate::error::{Error, ErrorKind, Result, require};
use crate::lrat::{Attachment, Cube, Refutation};
use crate::matrix::{Board, Family, Ground, Matrix, Shape};
use crate::rules::example::Example;
use crate::rules::refuted::Refuted;
use crate::rules::witness::Expandable;
use crate::rules::{Known, Session, Step};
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
    pub on: Ground,
    pub goal: Goal,
}

impl Statement {
    /// Makes this release's choices.
    pub fn new(asked: &Asked, encoding: choices::Encoding, stop: &Stop) -> Result<(Self, Formula)> {
        let Asked { patterns, on, goal } = asked.clone();
        let (size, shape) = (on.board().clone(), on.shape().cloned());
        shape.as_ref().map_or(Ok(()), |_| choices::require_direct(encoding))?;
        let query = choices::query_on(&patterns, &on, goal, encoding, stop)?;
        let formula = query.encode_on(&patterns, &on, None, stop)?;
        Ok((Self { patterns, size, shape, encoding: formula.encoding.clone(), query }, formula))
    }

    pub fn asked(&self) -> Asked {
        Asked { patterns: self.patterns.clone(), on: self.ground(), goal: self.query.goal }
    }

    pub fn formula(&self, stop: &Stop) -> Result<Formula> {
        self.patterns.require_dimension_of(&self.size)?;
        let agrees = self.shape.as_ref().is_none_or(|shape| *shape.board() == self.size);
        require!(agrees, Input, "the query's shape does not have the size {}", self.size);
        let formula = self.query.encode_on(&self.patterns, &self.ground(), None, stop)?;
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

    pub fn ground(&self) -> Ground {
        self.shape.clone().map_or_else(|| (&self.size).into(), Ground::Shape)
    }

    pub fn question(&self) -> Question {
        Question::Query(self.ground(), self.query.goal)
    }

    pub fn refuted_by(&self, cubes: Vec<Cube>, proof: Attachment) -> Step {
        let refutation = Refutation { encoding: self.encoding.clone(), cubes, proof };
        Refuted { on: self.ground(), query: self.query.clone(), shortcuts: None, refutation }.into()
    }

    pub fn satisfied_by(&self, matrix: Matrix) -> Step {
        match self.query.goal {
            Goal::Witness => Expandable(matrix).into(),
            goal => Example { on: self.ground(), objective: goal.kind(), matrix }.into(),
        }
    }

    /// The query's answer, from the one step that settles it. With none, it is unknown.
    pub fn answer(&self, mut session: Session, step: Option<Step>) -> Result<Verified> {
        let mut known = Known::new(&self.patterns);
        let proved = step.map(|step| known.prove(&mut session, step)).transpose()?;
        let verified = claim::answer(&known, self.question(), &session)?;
        let (settled, sought) =
            (verified.verdict() != Verdict::Unknown, self.query.goal.describe());
        require!(
            settled || proved.is_none(),
            Rejected,
            "the matrix is no {sought} on {}",
            self.size
        );
        Ok(verified)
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
