//! A question as users put it. The command line and Python only build one of these.
//!
//! A new option is a field of [`Request`] and a row of [`Request::options`]. `plan.rs` gives it its
//! meaning.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, ValueHint};
use serde::Deserialize;

use super::settings::{by_name, duration, timeout_key};
use crate::matrix::Copies;
use crate::solve::Method;

/// What a [`Request`] asks. Each is a command of the command line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Ask {
    /// Do all maximal matrices have the same number of ones?
    #[default]
    Fixed,
    /// The most ones in a matrix that avoids the patterns
    Ex,
    /// The fewest ones in a maximal matrix
    Sat,
    /// The fewest ones in a matrix in which every further 1 makes a new copy
    Ssat,
    /// Which weights do maximal matrices have?
    Spectrum,
    /// Does sat stay below a constant as the board grows?
    Bounded,
    /// Is ex linear on square boards, and how fast does it grow?
    Growth,
    /// Who wins the avoidance game?
    Game,
    /// Does this matrix contain the patterns, avoid them, or avoid them maximally?
    Inspect,
}

/// A question and its options, written as on the command line, for
/// [`Search::answer`](crate::Search::answer). Later releases add fields, so end a literal with
/// `..Request::new(..)`.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(about = None, long_about = None)]
pub struct Request {
    /// What is asked
    #[arg(skip)]
    #[serde(deserialize_with = "by_name")]
    pub question: Ask,
    /// Such as 101/010, perm:2413, ones:2x3, identity:3, a file, or - for standard input.
    /// Several form a family.
    #[arg(required = true, value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    pub patterns: Vec<String>,
    /// The board, such as 6, 4x7 or 3x3x3, or a range such as 3..8 or 4x3..9
    #[arg(long, value_name = "S", action = ArgAction::Set)]
    pub size: Vec<String>,
    /// The matrix, inline, in a file, or - for standard input
    #[arg(long, value_hint = ValueHint::FilePath)]
    pub matrix: Option<String>,
    /// Begin from this position, with Player 1 to move
    #[arg(long, value_name = "MATRIX", value_hint = ValueHint::FilePath)]
    pub from: Option<String>,
    /// A shaped board: a matrix whose ones are the available cells, or staircase:6, ferrers:5,5,3
    /// or off-diagonal:7. For fixed, also ferrers or skew: every such shape
    #[arg(long, value_name = "MATRIX", value_hint = ValueHint::FilePath)]
    pub cells: Option<String>,
    /// Whether only a copy's ones must be available, or all cells of its rows and columns
    /// [default: anywhere]
    #[arg(long, value_parser = copies())]
    pub copies: Option<Copies>,
    /// List all the optimal matrices, one for each class up to symmetry
    #[arg(long)]
    pub list: bool,
    /// Count the maximal matrices of each weight; the counts are not certified
    #[arg(long)]
    pub count: bool,
    /// How many take turns [default: 2]
    #[arg(long, value_name = "K")]
    pub players: Option<usize>,
    /// Give the Grundy value, and all winning moves
    #[arg(long)]
    pub grundy: bool,
    /// The kind of evidence to look for
    #[arg(long, default_value = "auto")]
    #[serde(deserialize_with = "by_name")]
    pub method: Method,
    /// Certify the outcome by one formula and its proof, which outside checkers can read
    #[arg(long)]
    pub unroll: bool,
    /// Use one core, and give up after about this long, counted in steps: any machine then gives
    /// the same answer
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    #[serde(deserialize_with = "timeout_key")]
    pub work: Option<Duration>,
}

impl Request {
    /// The question about these patterns, with no options.
    pub fn new(question: Ask, patterns: impl IntoIterator<Item = impl ToString>) -> Self {
        let patterns = patterns.into_iter().map(|pattern| pattern.to_string()).collect();
        Self { question, patterns, ..Self::default() }
    }

    /// Adds a board, a range or a strip. Several sizes form a range.
    #[must_use]
    pub fn on(mut self, size: impl ToString) -> Self {
        self.size.push(size.to_string());
        self
    }

    /// Each option's name, whether it is given, and whether the question takes it.
    pub(crate) fn options(&self) -> impl Iterator<Item = (&'static str, bool, bool)> {
        use Ask::*;
        let ask = self.question;
        [
            ("size", !self.size.is_empty(), !matches!(ask, Bounded | Growth | Inspect)),
            ("matrix", self.matrix.is_some(), ask == Inspect),
            ("from", self.from.is_some(), ask == Game),
            ("cells", self.cells.is_some(), !matches!(ask, Bounded | Growth)),
            ("copies", self.copies.is_some(), !matches!(ask, Bounded | Growth)),
            ("list", self.list, matches!(ask, Ex | Sat | Ssat)),
            ("count", self.count, ask == Spectrum),
            ("players", self.players.is_some(), ask == Game),
            ("grundy", self.grundy, ask == Game),
            ("method", self.method != Method::Auto, !matches!(ask, Bounded | Growth | Inspect)),
            ("unroll", self.unroll, ask == Game),
            ("work", self.work.is_some(), ask != Inspect),
        ]
        .into_iter()
    }
}

pub(crate) fn copies() -> impl TypedValueParser<Value = Copies> {
    PossibleValuesParser::new(["anywhere", "inside"])
        .map(|name| if name == "inside" { Copies::Inside } else { Copies::Anywhere })
}
