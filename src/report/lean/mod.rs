//! Exports an answer as a theorem for Lean. See `docs/lean.md`.
//!
//! Nothing here is trusted: `Theorem.lean` holds the statement for a reader to check, and
//! `Evidence.lean` holds data for the rules that `lean/` proves sound.

mod board;
mod boards;
mod game;
mod law;
mod matrices;
mod package;
mod pairing;
mod resolution;
mod signals;
mod statement;
mod syntax;
mod weights;
mod window;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::Path;

use itertools::Itertools;

use super::formula::side_names;
use crate::check::Verified;
use crate::error::Result;
use crate::matrix::{Family, Matrix};
use crate::solve::Context;

/// The Lean source of an export, as it grows.
struct Script<'a> {
    context: &'a Context,
    verified: &'a Verified,
    patterns: &'a Family,
    imports: BTreeSet<&'static str>,
    /// What the statement refers to. Both files hold these.
    definitions: Vec<String>,
    evidence: Vec<String>,
    /// The name and the text of each LRAT proof. Lean checks these with compiled code.
    refutations: Vec<(String, Vec<u8>)>,
}

struct Statement {
    /// In words.
    note: &'static str,
    says: String,
    proof: String,
}

impl Statement {
    fn new(note: &'static str, says: String, proof: impl Into<String>) -> Self {
        Self { note, says, proof: proof.into() }
    }
}

/// Whether there is an export, unless the context's limits leave that open.
pub(crate) fn covers(context: &Context, verified: &Verified) -> Option<bool> {
    match Script::new(context, verified).and_then(|mut script| statement::prove(&mut script)) {
        Err(error) if error.kind() == crate::ErrorKind::Stopped => None,
        outcome => Some(outcome.is_ok()),
    }
}

/// Writes the package. Returns what its `theorem main` says, and whether that trusts the compiler.
pub(crate) fn export(
    context: &Context,
    verified: &Verified,
    folder: &Path,
) -> Result<(String, bool)> {
    package::require_vacant(folder)?;
    let mut script = Script::new(context, verified)?;
    let statement = statement::prove(&mut script)?;
    let (evidence, theorem) = (script.evidence_file(&statement), script.theorem_file(&statement));
    let proofs = script.refutations.iter().map(|(name, proof)| (&name[..], &proof[..]));
    let sources = [("Evidence.lean", evidence.as_bytes()), ("Theorem.lean", theorem.as_bytes())];
    package::write(folder, proofs.chain(sources))?;
    Ok((statement.says.split_whitespace().join(" "), !script.refutations.is_empty()))
}

impl<'a> Script<'a> {
    fn new(context: &'a Context, verified: &'a Verified) -> Result<Self> {
        let patterns = &verified.fact().patterns;
        let listed = matrices::family(patterns)?;
        let definitions = vec![format!("def patterns : List Matrix := {listed}")];
        let (imports, evidence, refutations) = Default::default();
        Ok(Self { context, verified, patterns, imports, definitions, evidence, refutations })
    }

    /// A module of the library.
    fn import(&mut self, module: &'static str) {
        self.imports.insert(module);
    }

    /// Names a matrix for the statement.
    fn define(&mut self, name: &str, matrix: &Matrix) -> Result<()> {
        matrices::require_small(matrix)?;
        self.definitions.push(format!("def {name} : Matrix := {}", syntax::matrix(matrix)));
        Ok(())
    }

    fn add(&mut self, declaration: impl Into<String>) {
        self.evidence.push(declaration.into());
    }

    /// A definition that only the kernel reads, and that Lean therefore need not compile.
    fn data(&mut self, definition: impl Display) {
        self.add(format!("noncomputable def {definition}"));
    }

    /// The sides of any board, as in `h w`.
    fn names(&self) -> String {
        side_names(self.patterns.dimension()).join(" ")
    }

    /// The same, as in `[h, w]`.
    fn sides(&self) -> String {
        syntax::list(side_names(self.patterns.dimension()))
    }

    fn evidence_file(&self, Statement { says, proof, .. }: &Statement) -> String {
        let imports = self.imports.iter().map(|module| format!("import Avoidsat.{module}\n"));
        format!(
            "{}
/-! The proof of `Theorem.lean`. Lean checks it, so nobody has to read it. -/

set_option maxRecDepth 100000
set_option maxHeartbeats 0
-- One check at a time, so that each frees its memory before the next.
set_option Elab.async false

namespace Evidence
open Avoidsat

{}

theorem result : {says} :=
  {proof}

end Evidence
",
            imports.format(""),
            self.definitions.iter().chain(&self.evidence).join("\n\n")
        )
    }

    fn theorem_file(&self, Statement { note, says, .. }: &Statement) -> String {
        let trust = match self.refutations.is_empty() {
            true => "",
            false => {
                "-- Lean's verified LRAT checker runs as compiled code, so this theorem also trusts\n\
                      -- Lean's compiler. That shows as an axiom with `native_decide` in its name.\n"
            }
        };
        format!(
            "import Evidence

/-! The terms are defined in `Avoidsat/Definitions.lean`. For natural numbers, `a - b` is 0 if `b`
is larger than `a`. -/

open Avoidsat

{}

/-- {note} -/
theorem main : {says} :=
  Evidence.result

{trust}#print axioms main
",
            self.definitions.join("\n\n")
        )
    }
}
