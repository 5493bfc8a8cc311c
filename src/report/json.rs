//! An answer as the JSON object that the command line prints. See `docs/formats.md`.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Statement;
use crate::claim::bounded::Saturation;
use crate::claim::{Claim, Conclusion, Verdict, Verified};

/// The keys of the claim, then the texts for people. A long list of cells is never held whole.
#[derive(Serialize)]
pub(crate) struct AnswerJson<'a> {
    #[serde(flatten)]
    pub claim: Claim<'a>,
    /// Keys that are not certified.
    #[serde(flatten)]
    pub further: Map<String, Value>,
}

impl<'a> AnswerJson<'a> {
    pub fn of(verified: &'a Verified) -> Self {
        let (fact, verdict) = (verified.fact(), verified.verdict());
        let mut further = Statement::of(verified).texts;
        further.insert("certified".into(), json!(verdict != Verdict::Unknown));
        if !matches!(
            fact.conclusion,
            Conclusion::Bounded(Saturation::Linear { .. }) | Conclusion::Growth(_)
        ) {
            further.insert("assumptions".into(), json!([]));
        }
        Self { claim: fact.claim(), further }
    }
}
