//! Passes on the lemmas that CaDiCaL reports, with their hints in our own numbering.

use std::cell::RefCell;
use std::rc::Rc;

use cadical_sys::{CaDiCal, ProofTracer};

use super::trim::ProofLog;
use crate::encode::Lit;
use crate::error::{Error, Result};
use crate::stop::Stop;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// The negation of some of the assumptions.
    Cube,
    Conflict,
    Simplification,
}

pub(super) trait Sink {
    /// Takes a lemma, and returns the id by which later hints name it.
    fn lemma(
        &mut self,
        literals: &[Lit],
        hints: impl Iterator<Item = u64>,
        origin: Origin,
    ) -> Result<u64>;
}

impl Sink for ProofLog {
    fn lemma(&mut self, lemma: &[Lit], hints: impl Iterator<Item = u64>, _: Origin) -> Result<u64> {
        self.add(lemma, hints)
    }
}

pub(super) struct Trace<S> {
    pub sink: S,
    /// Our id for the next clause that the solver is given. It counts up from 1 unless it is set.
    pub arriving: u32,
    /// Our id for each of the solver's. It numbers lemmas among the input clauses as they arrive.
    ids: Vec<u32>,
    stop: Stop,
    failure: Option<Error>,
}

impl<S: Sink + 'static> Trace<S> {
    /// Must come before the first clause. If the sink fails, `stop` is raised to end the solve.
    pub fn attach(solver: &mut CaDiCal, sink: S, hints: bool, stop: Stop) -> Rc<RefCell<Self>> {
        let trace = Self { sink, arriving: 1, ids: Vec::new(), stop, failure: None };
        let trace = Rc::new(RefCell::new(trace));
        solver.connect_proof_tracer1(Tracer(Rc::clone(&trace)), hints, false);
        trace
    }

    /// Fails if the sink has.
    pub fn status(&mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    fn name(&mut self, theirs: i64, ours: u32) {
        self.ids.resize(self.ids.len().max(theirs as usize + 1), 0);
        self.ids[theirs as usize] = ours;
    }

    fn lemma(&mut self, theirs: i64, literals: &[Lit], hints: &[i64], origin: Origin) {
        let known = |&hint: &i64| self.ids.get(hint as usize).copied().unwrap_or(0).into();
        match self.sink.lemma(literals, hints.iter().map(known), origin) {
            Ok(ours) => self.name(theirs, ours as u32),
            Err(failure) => {
                self.failure.get_or_insert(failure);
                self.stop.raise();
            }
        }
    }
}

struct Tracer<S>(Rc<RefCell<Trace<S>>>);

impl<S: Sink + 'static> ProofTracer for Tracer<S> {
    fn add_original_clause(&mut self, id: i64, _: bool, _: &[i32], restored: bool) {
        let trace = &mut *self.0.borrow_mut();
        if !restored {
            trace.name(id, trace.arriving);
            trace.arriving += 1;
        }
    }

    fn add_derived_clause(&mut self, id: i64, learnt: bool, _: i32, lemma: &[i32], hints: &[i64]) {
        let origin = if learnt { Origin::Conflict } else { Origin::Simplification };
        self.0.borrow_mut().lemma(id, lemma, hints, origin);
    }

    fn add_assumption_clause(&mut self, id: i64, lemma: &[i32], hints: &[i64]) {
        self.0.borrow_mut().lemma(id, lemma, hints, Origin::Cube);
    }

    // Trimming finds each clause's last use, so the solver's own deletions do not matter.
    fn delete_clause(&mut self, _: i64, _: bool, _: &[i32]) {}
    fn weaken_minus(&mut self, _: i64, _: &[i32]) {}
    fn strengthen(&mut self, _: i64) {}
    fn finalize_clause(&mut self, _: i64, _: &[i32]) {}
    fn add_assumption(&mut self, _: i32) {}
    fn add_constraint(&mut self, _: &[i32]) {}
    fn reset_assumptions(&mut self) {}
    fn conclude_sat(&mut self, _: i32, _: &[i32]) {}
    fn conclude_unsat(&mut self, _: i32, _: &[i64]) {}
    fn conclude_unknown(&mut self, _: &[i32]) {}
}
