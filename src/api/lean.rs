//! Answers as theorems that Lean checks.

use std::path::Path;

use super::{Answer, Checker};
use crate::error::{Error, ErrorKind};
use crate::lean;
pub use crate::lean::LeanTheorem;
use crate::solve::Context;

impl Checker {
    /// Adds the answer as a theorem to a Lake package, in which `lake build` checks it. The package
    /// is made if the folder is new or empty. Lean is not run.
    ///
    /// # Errors
    ///
    /// If Lean has no rule for a step, which the message then names; if the evidence is too large
    /// for Lean; or if the folder holds something else, or an edited file that would be replaced.
    pub fn lean(&self, answer: &Answer, folder: impl AsRef<Path>) -> Result<LeanTheorem, Error> {
        lean::export(&Context::new(self.start(), 1), &answer.verified, folder.as_ref())
    }

    /// The theorem that [`Self::lean`] would write. This is quick, since it solves nothing.
    ///
    /// # Errors
    ///
    /// If Lean has no rule for a step, or if the evidence is too large for Lean.
    pub fn lean_theorem(&self, answer: &Answer) -> Result<LeanTheorem, Error> {
        lean::supports(&answer.verified, &self.start())
    }

    /// Whether Lean can check the answer, unless that depends on refuting a formula again.
    pub(super) fn lean_covers(&self, answer: &Answer) -> Option<bool> {
        match self.lean_theorem(answer) {
            Ok(theorem) => (!theorem.trusts_compiler()).then_some(true),
            Err(error) => (error.kind() != ErrorKind::Stopped).then_some(false),
        }
    }
}
