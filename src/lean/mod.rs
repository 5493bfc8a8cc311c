//! Exports an answer as a theorem for Lean. See `lean/README.md`.
//!
//! `claim` states the claim, and proves it from the lemmas of its steps, which `rules` proves.
//! Nothing here is trusted: a reader checks the statement, and Lean checks the rest.

mod boards;
mod census;
mod claim;
mod game;
mod matrices;
mod package;
mod refutation;
mod rules;
mod script;
mod syntax;
mod weights;

use std::path::Path;

use itertools::Itertools;

use self::package::Package;
use self::script::{Script, Statement};
use crate::claim::{self as claims, Verified};
use crate::error::Result;
use crate::rules::{Memo, Session};
use crate::solve::Context;
use crate::stop::Stop;

/// The theorem of an export to Lean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeanTheorem {
    module: String,
    statement: String,
    trusts_compiler: bool,
}

impl LeanTheorem {
    /// Such as `Certified.Fixed_3fa9c2d1`: the module, and the namespace of its `theorem main`.
    /// It depends on the claim alone.
    pub fn module(&self) -> &str {
        &self.module
    }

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

/// The theorem that [`export`] would write, or why it would refuse. This solves and writes nothing,
/// so an export may still meet the limit on the length of a refutation.
pub(crate) fn supports(verified: &Verified, stop: &Stop) -> Result<LeanTheorem> {
    prove(verified, None, stop, |_, _| Ok(()))
}

/// Adds the answer's theorem to the package in this folder, which is made if need be.
pub(crate) fn export(context: &Context, verified: &Verified, folder: &Path) -> Result<LeanTheorem> {
    // Every refusal that can be foreseen comes before any solving.
    let foresee = |script: &Script, said: &Statement| Package::of(script, said, folder).check();
    prove(verified, None, &context.stop, foresee)?;
    let write = |script: &Script, said: &Statement| Package::of(script, said, folder).write();
    prove(verified, Some(context), &context.stop, write)
}

fn prove(
    verified: &Verified,
    solver: Option<&Context>,
    stop: &Stop,
    then: impl FnOnce(&Script, &Statement) -> Result<()>,
) -> Result<LeanTheorem> {
    // A certificate may have steps that its claim does not use.
    let session = Session::new(&Memo::default(), stop);
    let needed = claims::answer(verified.known(), verified.fact().question.clone(), &session)?;
    let mut script = Script::new(verified.fact(), needed.known(), solver, stop)?;
    let statement = claim::prove(&mut script)?;
    then(&script, &statement)?;
    Ok(LeanTheorem {
        module: script.module(),
        statement: statement.says.split_whitespace().join(" "),
        trusts_compiler: !script.refutations.is_empty(),
    })
}
