//! What the checker arrives at: a question about some patterns, and its conclusion.
//!
//! A fact serialises to the `claim` of a certificate, and a conclusion's fields are that object's
//! keys. See `docs/certificates.md`.

pub mod bounded;
pub mod fixed;
pub mod formulas;
pub mod game;
pub mod list;
pub mod matrix;
mod question;
pub mod ssat;
pub mod strip;
mod verdict;
pub mod weights;

use serde::{Serialize, Serializer};

pub use question::{Command, Measure, Question, Scope};
pub use verdict::Verdict;

use crate::matrix::{Family, Matrix};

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
    Game(game::Ending),
    Inspect(matrix::Inspection),
    Query(matrix::Existence),
    Ssat(ssat::Growth),
    List(list::Optimal),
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
            Self::Game(ending) => ending.verdict(),
            Self::Inspect(inspection) => inspection.verdict(),
            Self::Query(existence) => existence.verdict(),
            Self::Ssat(growth) => growth.verdict(),
            Self::List(optimal) => optimal.verdict(),
        }
    }

    pub fn matrices(&self) -> &[Matrix] {
        match self {
            Self::Fixed(fixed::Count::NotFixed { matrices }) => matrices,
            Self::Extreme(weights::Extreme { matrices, .. })
            | Self::List(list::Optimal { matrices, .. })
            | Self::Strip(strip::Lengths::Exact { matrices, .. })
            | Self::Spectrum(weights::Spectrum { matrices, .. }) => matrices,
            Self::Bounded(bounded::Saturation::Bounded { matrices, .. })
            | Self::Ssat(ssat::Growth::Bounded { matrices, .. })
            | Self::Query(matrix::Existence::Found { matrices }) => matrices,
            Self::Fixed(_)
            | Self::Formulas(_)
            | Self::Strip(_)
            | Self::Bounded(_)
            | Self::Game(_)
            | Self::Inspect(_)
            | Self::Query(_)
            | Self::Ssat(_) => &[],
        }
    }
}

impl Serialize for Fact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Claim<'a> {
            command: Command,
            patterns: &'a Family,
            size: Scope,
            verdict: Verdict,
            #[serde(flatten)]
            question: &'a Question,
            #[serde(flatten)]
            conclusion: &'a Conclusion,
        }
        let Self { patterns, question, conclusion } = self;
        let (command, size, verdict) = (question.command(), question.size(), conclusion.verdict());
        Claim { command, patterns, size, verdict, question, conclusion }.serialize(serializer)
    }
}
