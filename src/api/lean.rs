//! Answers as theorems that Lean checks.

use std::path::Path;

use super::{Answer, Checker};
use crate::error::Error;

/// The theorem of a package that was written for Lean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeanTheorem {
    statement: String,
    trusts_compiler: bool,
}

impl LeanTheorem {
    /// What `theorem main` says, in Lean, on one line.
    pub fn statement(&self) -> &str {
        &self.statement
    }

    /// Whether it trusts Lean's compiler, as a refutation on one board does. If not, it rests on
    /// Lean's kernel and its three standard axioms alone.
    pub fn trusts_compiler(&self) -> bool {
        self.trusts_compiler
    }
}

impl Checker {
    /// Whether the export covers the answer, unless it takes long to tell.
    pub(super) fn lean_covers(&self, answer: &Answer) -> Option<bool> {
        let _ = answer;
        None
    }

    /// Writes a Lake package that stands alone, and in which `lake build` checks the answer as
    /// `theorem main` of `Theorem.lean`. Lean is not run.
    ///
    /// # Errors
    ///
    /// If Lean has no rule for the answer's evidence, which the message then names; if the evidence
    /// is too large for Lean; or if the folder holds anything but an earlier export.
    pub fn lean(&self, answer: &Answer, folder: impl AsRef<Path>) -> Result<LeanTheorem, Error> {
        let _ = (answer, folder);
        crate::error::fail!(Input, "the export to Lean does not read steps yet")
    }
}
