//! Reads a certificate of format 1, as releases 1 and 2 wrote it, into steps.
//!
//! This is not trusted. The kernel reads the claim itself and checks the steps, so a wrong
//! translation can only cause a rejection.

mod evidence;
mod steps;

use serde::Deserialize;
use serde::de::IgnoredAny;

use self::evidence::Evidence;
use self::steps::Translation;
use crate::claim::{self, Stated};
use crate::error::Result;
use crate::rules::Step;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Certificate {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "claim")]
    _claim: IgnoredAny,
    #[serde(default, rename = "made_by")]
    _made_by: IgnoredAny,
    evidence: Evidence,
}

pub(super) fn translate(claim: &Stated, text: &[u8]) -> Result<Vec<Step>> {
    let Certificate { evidence, .. } = claim::parse(text)?;
    let Stated { patterns, question, matrices, .. } = claim;
    let opening = claim.keys.optional("move")?.flatten();
    Translation { patterns, question, matrices, opening, steps: Vec::new() }.of(evidence)
}
