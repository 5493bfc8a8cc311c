//! What the checker arrives at: a question about some patterns, and its conclusion.
//!
//! A fact serialises to the `claim` of a certificate, and a conclusion's fields are that object's
//! keys. See `docs/certificates.md`.

pub use crate::claim::{bounded, fixed, formulas, game, list, matrix, ssat, strip, weights};
mod question;

use serde::{Serialize, Serializer};

pub use crate::claim::{Conclusion, Verdict};
pub use question::{Command, Measure, Question, Scope};

use crate::matrix::Family;

#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub patterns: Family,
    pub question: Question,
    pub conclusion: Conclusion,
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
