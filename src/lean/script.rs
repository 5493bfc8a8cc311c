//! The Lean source of an export, as it grows.

use std::collections::BTreeSet;
use std::fmt::Display;

use itertools::Itertools;

use super::{matrices, syntax};
use crate::claim::{Fact, Question};
use crate::error::Result;
use crate::matrix::Family;
use crate::report::formula::side_names;
use crate::rules::Known;
use crate::solve::Context;
use crate::stop::Stop;

/// The Lake library that holds all exports.
pub(super) const EXPORTS: &str = "Certified";

pub(super) struct Script<'a> {
    pub fact: &'a Fact,
    pub patterns: &'a Family,
    /// The steps that the fact rests on.
    pub known: &'a Known,
    /// `None` in a rehearsal, which leaves out the data that takes work to find.
    pub solver: Option<&'a Context>,
    pub stop: &'a Stop,
    pub imports: BTreeSet<&'static str>,
    /// What the statement refers to. Both files hold these.
    definitions: Vec<String>,
    evidence: Vec<String>,
    pub refutations: Vec<Refutation>,
}

/// An LRAT proof, which Lean checks with compiled code.
pub(super) struct Refutation {
    pub theorem: String,
    pub file: String,
    pub text: Vec<u8>,
}

pub(super) struct Statement {
    /// In words.
    pub note: &'static str,
    pub says: String,
    pub proof: String,
}

impl Statement {
    pub fn new(note: &'static str, says: String, proof: impl Into<String>) -> Self {
        Self { note, says, proof: proof.into() }
    }
}

impl<'a> Script<'a> {
    pub fn new(
        fact: &'a Fact,
        known: &'a Known,
        solver: Option<&'a Context>,
        stop: &'a Stop,
    ) -> Result<Self> {
        let patterns = &fact.patterns;
        let definitions = match fact.question {
            Question::Census { .. } => Vec::new(),
            _ => vec![format!("def patterns : List Matrix := {}", matrices::family(patterns)?)],
        };
        let (imports, evidence, refutations) = Default::default();
        Ok(Self {
            fact,
            patterns,
            known,
            solver,
            stop,
            imports,
            definitions,
            evidence,
            refutations,
        })
    }

    /// A module of the library.
    pub fn import(&mut self, module: &'static str) {
        self.imports.insert(module);
    }

    /// A definition that the statement refers to.
    pub fn state(&mut self, definition: impl Display) {
        self.definitions.push(format!("def {definition}"));
    }

    pub fn add(&mut self, declaration: impl Into<String>) {
        self.evidence.push(declaration.into());
    }

    /// A definition that only the kernel reads, and that Lean therefore need not compile.
    pub fn data(&mut self, definition: impl Display) {
        self.add(format!("noncomputable def {definition}"));
    }

    /// A name for the next declaration, which no earlier one has.
    pub fn fresh(&self, stem: &str) -> String {
        format!("{stem}{}", self.evidence.len() + 1)
    }

    /// The sides of any board, as in `h w`.
    pub fn names(&self) -> String {
        side_names(self.patterns.dimension()).join(" ")
    }

    /// The same, as in `[h, w]`.
    pub fn sides(&self) -> String {
        syntax::list(side_names(self.patterns.dimension()))
    }

    /// The export's module and namespace, which is named after its claim.
    pub fn module(&self) -> String {
        let mut hasher = blake3::Hasher::new();
        serde_json::to_writer(&mut hasher, self.fact).expect("a hasher takes any text");
        let command = format!("{:?}", self.fact.question.command());
        format!("{EXPORTS}.{command}_{}", &hasher.finalize().to_hex()[..12])
    }

    pub fn evidence_file(&self, Statement { says, proof, .. }: &Statement) -> String {
        let imports = self.imports.iter().map(|module| format!("import Avoidsat.{module}\n"));
        let module = self.module();
        format!(
            "{}
/-! The proof of `{module}.main`. Lean checks it, so nobody has to read it. -/

set_option maxRecDepth 100000
set_option maxHeartbeats 0
-- One check at a time, so that each frees its memory before the next.
set_option Elab.async false

namespace {module}.Evidence
open Avoidsat

{}

theorem claim : {says} :=
  {proof}

-- Excluded middle uses all three standard axioms, so that their list is known beforehand.
theorem result : {says} :=
  (And.intro claim (Classical.em True)).1

end {module}.Evidence
",
            imports.format(""),
            self.definitions.iter().chain(&self.evidence).join("\n\n")
        )
    }

    pub fn theorem_file(&self, Statement { note, says, .. }: &Statement) -> String {
        let trust = match self.refutations.is_empty() {
            true => "",
            false => {
                "-- Lean's verified LRAT checker runs as compiled code, so this theorem also trusts\n\
                 -- Lean's compiler. That shows as an axiom with `native_decide` in its name.\n"
            }
        };
        let compiled = self.refutations.iter().map(|refutation| {
            format!(",\n  Evidence.{}._native.native_decide.ax_1", refutation.theorem)
        });
        let module = self.module();
        format!(
            "import {module}.Evidence

/-! The terms are defined in `Avoidsat/Definitions.lean`. For natural numbers, `a - b` is 0 if `b`
is larger than `a`. -/

namespace {module}
open Avoidsat

{}

/-- {note} -/
theorem main : {says} :=
  Evidence.result

{trust}/-- info: '{module}.main' depends on axioms: [propext, Classical.choice, Quot.sound{}] -/
#guard_msgs (whitespace := lax) in
#print axioms main

end {module}
",
            self.definitions.join("\n\n"),
            compiled.format("")
        )
    }
}
