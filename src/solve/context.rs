//! What every search carries with it, and the one way from a formula to a checked refutation.

use std::fmt;

use super::choices::Encoding;
use super::{cadical, varisat};
use crate::encode::{Cnf, Formula, Lit};
use crate::error::Result;
use crate::lrat::{Attachment, Refutation};
use crate::matrix::{Board, Matrix};
use crate::progress::Progress;
use crate::rules::{Known, Memo, Proved, Session, Step};
use crate::stop::{Stop, Work};

/// The embedded SAT solver that settles formulas and writes their proofs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Solver {
    /// CaDiCaL, by Biere and others: the faster of the two.
    #[default]
    Cadical,
    /// varisat, by Harder: an independent second opinion.
    Varisat,
}

impl Solver {
    /// Such as `CaDiCaL 2.2.0`.
    pub fn name_and_version(self) -> String {
        match self {
            Self::Cadical => format!("CaDiCaL {}", cadical_sys::CaDiCal::version()),
            // It cannot be asked. A test compares this with Cargo.lock.
            Self::Varisat => "varisat 0.2.2".into(),
        }
    }
}

/// Settings for one call of a solver.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tuning {
    /// Give up, as `Stopped`, after about this many conflicts.
    pub conflicts: Option<u32>,
    /// CaDiCaL's options, by name.
    pub options: &'static [(&'static str, i32)],
}

impl Tuning {
    /// For a query about weight that is expected to have no solution. Cells start out as 0. The
    /// solver's mode for finding models, and its reasoning about gates, cost more than they save.
    pub const COUNTING: Self = Self {
        conflicts: None,
        options: &[
            ("phase", 0),
            ("stabilize", 0),
            ("sweep", 0),
            ("congruence", 0),
            ("otfs", 0),
            ("chrono", 0),
        ],
    };
}

/// The values of variables 1, 2, ...
#[derive(Clone, Debug)]
pub(crate) struct Model(pub Vec<bool>);

impl Model {
    #[cfg(test)]
    pub fn value(&self, literal: Lit) -> bool {
        self.0[literal.unsigned_abs() as usize - 1] == (literal > 0)
    }

    /// The matrix in variables 1 to N.
    pub fn matrix(&self, board: &Board) -> Result<Matrix> {
        Matrix::from_fn(board, |cell| self.0[cell])
    }
}

#[derive(Debug)]
pub(crate) enum Outcome<Proof = Refutation> {
    Model(Model),
    Refuted(Proof),
}

#[derive(Clone, Debug)]
pub(crate) struct Context {
    pub stop: Stop,
    pub solver: Solver,
    pub encoding: Encoding,
    pub threads: usize,
    pub seed: u64,
    pub memo: Memo,
    pub progress: Progress,
}

impl Context {
    /// With the default settings.
    pub fn new(stop: Stop, threads: usize) -> Self {
        let (solver, encoding, seed, memo, progress) = Default::default();
        Self { stop, solver, encoding, threads, seed, memo, progress }
    }

    pub fn with_stop(&self, stop: Stop) -> Self {
        Self { stop, ..self.clone() }
    }

    /// This context, for no more than this much further work.
    pub fn with_budget(&self, budget: Work) -> Self {
        self.with_stop(self.stop.with_budget(budget))
    }

    /// Tells a waiting user what is being worked on.
    pub fn report(&self, status: impl fmt::Display) {
        self.progress.report(status);
    }

    pub fn random(&self) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.seed)
    }

    /// A session for checking a part of some evidence early, which an interrupt can end.
    pub fn session(&self) -> Session<'_> {
        Session::new(&self.memo, &self.stop.flag_only()).on_threads(self.threads)
    }

    /// As [`Self::session`], for a check that is itself the search, and so is held to its limits.
    pub fn limited_session(&self) -> Session<'_> {
        Session::new(&self.memo, &self.stop).on_threads(self.threads)
    }

    /// For work whose long checks are in the memo. That is quick, so it runs to its end even after
    /// an interrupt: what was established is kept.
    pub fn last_session(&self) -> Session<'_> {
        Session::new(&self.memo, &Stop::default()).on_threads(self.threads)
    }

    /// Has the checker take a step in such a session.
    pub fn prove(&self, known: &mut Known, step: impl Into<Step>) -> Result<Proved> {
        known.prove(&mut self.last_session(), step)
    }

    /// Finds a model or a checked refutation, on one thread, or fails as `Stopped`.
    /// `label` begins the name of the proof's file.
    pub fn solve(&self, label: &str, formula: &Formula, tuning: &Tuning) -> Result<Outcome> {
        Ok(match self.solve_with(label, &formula.cnf, &[], tuning)? {
            Outcome::Model(model) => Outcome::Model(model),
            Outcome::Refuted(proof) => Outcome::Refuted(Refutation {
                encoding: formula.encoding.clone(),
                cubes: Vec::new(),
                proof,
            }),
        })
    }

    /// As [`Self::solve`], for the formula followed by `extra` clauses. A proof that is found in
    /// time is trimmed and checked even if that passes the deadline.
    pub fn solve_with(
        &self,
        label: &str,
        cnf: &Cnf,
        extra: &[Vec<Lit>],
        tuning: &Tuning,
    ) -> Result<Outcome<Attachment>> {
        let outcome = match self.solver {
            Solver::Cadical => cadical::solve(self, cnf, extra, tuning)?,
            Solver::Varisat => varisat::solve(self, cnf, extra, tuning)?,
        };
        Ok(match outcome {
            Outcome::Model(model) => Outcome::Model(model),
            Outcome::Refuted(log) => {
                let trimmed = log.trim(label, &self.stop.flag_only())?;
                self.session().refuted_under(cnf, extra, &trimmed)?;
                Outcome::Refuted(trimmed)
            }
        })
    }
}
