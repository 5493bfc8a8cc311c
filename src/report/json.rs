//! An answer as the JSON object that the command line prints. See `docs/formats.md`.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Statement;
use crate::claim::bounded::Saturation;
use crate::claim::{Conclusion, Question, Verdict, Verified};
use crate::matrix::Family;

/// The keys of the claim, then the texts for people. A long list of cells is never held whole.
#[derive(Serialize)]
pub(crate) struct AnswerJson<'a> {
    pub command: String,
    patterns: &'a Family,
    size: String,
    verdict: Verdict,
    #[serde(flatten)]
    question: &'a Question,
    #[serde(flatten)]
    conclusion: &'a Conclusion,
    /// Keys that are not certified.
    #[serde(flatten)]
    pub further: Map<String, Value>,
}

impl<'a> AnswerJson<'a> {
    pub fn of(verified: &'a Verified) -> Self {
        let (fact, verdict) = (verified.fact(), verified.verdict());
        let (question, conclusion) = (&fact.question, &fact.conclusion);
        let mut further = Statement::of(verified).texts;
        further.insert("certified".into(), json!(verdict != Verdict::Unknown));
        if !matches!(
            conclusion,
            Conclusion::Bounded(Saturation::Linear { .. }) | Conclusion::Growth(_)
        ) {
            further.insert("assumptions".into(), json!([]));
        }
        let (command, size) = (question.command().to_string(), question.scope().to_string());
        Self { command, patterns: &fact.patterns, size, verdict, question, conclusion, further }
    }
}
