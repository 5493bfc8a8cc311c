//! Questions, and the claim that is read off the lemmas in answer to each.
//!
//! A fact serialises to the `claim` of a certificate, and a conclusion's fields are that object's
//! keys. See `docs/formats.md`.

pub mod bounded;
pub mod census;
pub mod fixed;
pub mod formulas;
pub mod game;
pub mod growth;
pub mod list;
pub mod matrix;
mod question;
pub mod ssat;
mod stated;
pub mod strip;
mod unambiguous;
mod verdict;
mod verified;
pub mod weights;
pub mod winners;

use serde::{Serialize, Serializer};

pub use question::{Command, Diagrams, Question, Scope};
pub use stated::Stated;
pub use verdict::Verdict;
pub use verified::{FORMAT, INDEX, Verified, answer, load, parse, verify};

use crate::error::{Result, fail};
use crate::matrix::{Family, Objective};
use crate::rules::{Bound, Known, Proved, Session};

#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub patterns: Family,
    pub question: Question,
    pub conclusion: Conclusion,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Conclusion {
    Fixed(fixed::Count),
    Extreme(weights::Extreme),
    Formulas(formulas::Formulas),
    Strip(strip::Lengths),
    Spectrum(weights::Spectrum),
    Bounded(bounded::Saturation),
    Growth(growth::Orders),
    Game(game::Ending),
    Inspect(matrix::Inspection),
    Query(matrix::Existence),
    Ssat(ssat::Growth),
    List(list::Optimal),
    Census(census::Survivors),
}

impl Conclusion {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Fixed(count) => count.verdict(),
            Self::Extreme(extreme) => extreme.verdict(),
            Self::Formulas(formulas) => formulas.verdict(),
            Self::Strip(lengths) => lengths.verdict(),
            Self::Spectrum(spectrum) => spectrum.verdict(),
            Self::Bounded(saturation) => saturation.verdict(),
            Self::Growth(orders) => orders.verdict(),
            Self::Game(ending) => ending.verdict(),
            Self::Inspect(inspection) => inspection.verdict(),
            Self::Query(existence) => existence.verdict(),
            Self::Ssat(growth) => growth.verdict(),
            Self::List(optimal) => optimal.verdict(),
            Self::Census(_) => Verdict::Listed,
        }
    }
}

/// Reads a conclusion off the lemmas, and notes the steps that it uses.
struct Reader<'a, 's> {
    known: &'a Known,
    session: &'a Session<'s>,
    used: Vec<&'a Proved>,
    /// The game's claim lists boards, as one of release 2 may although fixed count solved some.
    by_boards: bool,
}

impl<'a> Reader<'a, '_> {
    fn conclude(&mut self, question: &Question) -> Result<Conclusion> {
        question.require_dimension_of(self.known.family())?;
        Ok(match question {
            Question::Fixed(scope) => Conclusion::Fixed(self.fixed(scope)),
            &Question::Extreme(objective, ref scope) => match scope {
                Scope::All if objective == Objective::Ssat => Conclusion::Ssat(self.ssat()?),
                Scope::All => Conclusion::Formulas(self.formulas(objective)?),
                Scope::Strip(strip) => Conclusion::Strip(self.lengths(objective, strip)),
                Scope::Diagrams(_) => fail!(Input, "{objective} has no rule for every shape"),
                Scope::One(on) => Conclusion::Extreme(self.extreme(objective, on)),
            },
            Question::List(objective, on) => Conclusion::List(self.list(*objective, on)),
            Question::Spectrum(on) => Conclusion::Spectrum(self.spectrum(on)?),
            Question::Growth => Conclusion::Growth(self.orders()?),
            Question::Bounded => Conclusion::Bounded(self.bounded()?),
            Question::Game { scope, players, from, grundy } => {
                Conclusion::Game(self.game(scope, *players, from.as_ref(), *grundy)?)
            }
            Question::Inspect(on, matrix) => Conclusion::Inspect(self.inspect(on, matrix)?),
            Question::Query(on, goal) => Conclusion::Query(self.query(on, *goal)),
            Question::Census { shape, empty_lines } => {
                Conclusion::Census(self.census(shape, *empty_lines)?)
            }
        })
    }

    fn cite<T>(&mut self, found: Option<(T, &'a Proved)>) -> Option<T> {
        let (value, step) = found?;
        self.used.push(step);
        Some(value)
    }

    fn bound(&mut self, bound: Bound<'a>) -> usize {
        self.used.extend(bound.by);
        bound.weight
    }
}

/// A fact as a JSON object.
#[derive(Serialize)]
pub struct Claim<'a> {
    pub command: String,
    patterns: &'a Family,
    size: String,
    verdict: Verdict,
    #[serde(flatten)]
    question: &'a Question,
    #[serde(flatten)]
    conclusion: &'a Conclusion,
}

impl Fact {
    pub fn claim(&self) -> Claim<'_> {
        let Self { patterns, question, conclusion } = self;
        let (command, size) = (question.command().to_string(), question.scope().to_string());
        Claim { command, patterns, size, verdict: conclusion.verdict(), question, conclusion }
    }

    pub fn json(&self) -> String {
        serde_json::to_string(&self.claim()).expect("a fact's keys are strings")
    }
}

impl Serialize for Fact {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.claim().serialize(serializer)
    }
}
