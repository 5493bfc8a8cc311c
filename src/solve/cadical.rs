//! The default solver, CaDiCaL.

use std::cell::RefCell;
use std::rc::Rc;

use cadical_sys::{CaDiCal, ProofTracer, Status, Terminator};

use super::trim::ProofLog;
use super::{Budget, Context, Model, Outcome, Tuning};
use crate::encode::{Cnf, FALSE, Lit, TRUE};
use crate::error::{Error, Result, fail};

/// Roughly what the solver allocates for each clause while it loads and simplifies a formula.
const BYTES_PER_CLAUSE: u64 = 100;

/// A solver that answers a series of related questions and writes no proof: for guessing.
pub(crate) struct Incremental {
    solver: CaDiCal,
    budget: Budget,
    /// An assumption of the latest call was `FALSE`.
    absurd: bool,
}

impl Incremental {
    pub fn new(context: &Context, cnf: &Cnf, tuning: &Tuning) -> Result<Self> {
        let mut solver = Self::configured(context, tuning);
        solver.load(cnf, &[])?;
        Ok(solver)
    }

    fn configured(context: &Context, tuning: &Tuning) -> Self {
        let mut solver = CaDiCal::new();
        // Factoring would bring in variables that the formula does not have.
        let fixed =
            [("factor", 0), ("factorcheck", 0), ("seed", (context.seed % (1 << 30)) as i32)];
        for &(name, value) in tuning.options.iter().chain(&fixed) {
            solver.set(name, value);
        }
        solver.connect_terminator(context.budget.clone());
        Self { solver, budget: context.budget.clone(), absurd: false }
    }

    fn load(&mut self, cnf: &Cnf, extra: &[Vec<Lit>]) -> Result<()> {
        self.budget.require_memory(cnf.len() as u64 * BYTES_PER_CLAUSE)?;
        self.solver.resize(cnf.variables() as Lit);
        for (index, clause) in cnf.clauses().chain(extra.iter().map(Vec::as_slice)).enumerate() {
            if index % 4096 == 0 {
                self.budget.poll()?;
            }
            clause.iter().chain(&[0]).for_each(|&literal| self.solver.add(literal));
        }
        Ok(())
    }

    /// Adds a clause, which may hold constants and new variables.
    pub fn add(&mut self, clause: &[Lit]) {
        if !clause.contains(&TRUE) {
            let literals = clause.iter().filter(|&&literal| literal != FALSE);
            literals.chain(&[0]).for_each(|&literal| self.solver.add(literal));
        }
    }

    pub fn fresh(&mut self) -> Lit {
        self.solver.declare_one_more_variable()
    }

    /// Whether there is a model in which the assumptions hold. `Stopped` after `conflicts`, if given.
    pub fn solve(&mut self, assumptions: &[Lit], conflicts: Option<u32>) -> Result<bool> {
        self.budget.poll()?;
        self.absurd = assumptions.contains(&FALSE);
        if self.absurd {
            return Ok(false);
        }
        for &literal in assumptions.iter().filter(|&&literal| literal != TRUE) {
            self.solver.assume(literal);
        }
        if let Some(conflicts) = conflicts {
            self.solver.limit("conflicts", conflicts.try_into().unwrap_or(i32::MAX));
        }
        match self.solver.solve() {
            Status::SATISFIABLE => Ok(true),
            Status::UNSATISFIABLE => Ok(false),
            Status::UNKNOWN => {
                self.budget.poll()?;
                fail!(Stopped, "the solver reached its limit")
            }
        }
    }

    /// A literal's value, straight after `solve` found a model.
    pub fn value(&mut self, literal: Lit) -> bool {
        match literal {
            TRUE | FALSE => literal == TRUE,
            _ => (self.solver.val(literal.abs()) > 0) == (literal > 0),
        }
    }

    /// The first variables of the model, straight after `solve` found one.
    pub fn model(&mut self, variables: usize) -> Model {
        Model((1..=variables as Lit).map(|variable| self.value(variable)).collect())
    }

    /// Whether the refutation needed this assumption, straight after `solve` found no model.
    pub fn needed(&mut self, assumption: Lit) -> bool {
        match assumption {
            TRUE | FALSE => assumption == FALSE,
            _ => !self.absurd && self.solver.failed(assumption),
        }
    }
}

impl Terminator for Budget {
    fn terminated(&mut self) -> bool {
        self.poll().is_err()
    }
}

pub(super) fn solve(
    context: &Context,
    cnf: &Cnf,
    extra: &[Vec<Lit>],
    tuning: &Tuning,
) -> Result<Outcome<ProofLog>> {
    // A failed write raises this context's own flag, which ends the solve.
    let context = context.with_budget(context.budget.child());
    let trace = Rc::new(RefCell::new(Trace {
        log: ProofLog::new(cnf.len() + extra.len()),
        ids: Vec::new(),
        inputs: 0,
        budget: context.budget.clone(),
        failure: None,
    }));
    let mut solver = Incremental::configured(&context, tuning);
    solver.solver.connect_proof_tracer1(Tracer(Rc::clone(&trace)), true, false);
    let satisfiable = solver.load(cnf, extra).and_then(|()| solver.solve(&[], tuning.conflicts));
    if let Some(failure) = trace.borrow_mut().failure.take() {
        return Err(failure);
    }
    if satisfiable? {
        return Ok(Outcome::Model(solver.model(cnf.variables())));
    }
    drop(solver);
    let log = std::mem::replace(&mut trace.borrow_mut().log, ProofLog::new(0));
    Ok(Outcome::Refuted(log))
}

struct Trace {
    log: ProofLog,
    /// Our id for each of the solver's. It numbers lemmas among the input clauses as they arrive.
    ids: Vec<u32>,
    inputs: u64,
    budget: Budget,
    failure: Option<Error>,
}

impl Trace {
    fn name(&mut self, theirs: i64, ours: Result<u64>) {
        match ours {
            Ok(ours) => {
                self.ids.resize(self.ids.len().max(theirs as usize + 1), 0);
                self.ids[theirs as usize] = ours as u32;
            }
            Err(failure) => {
                self.failure.get_or_insert(failure);
                self.budget.interrupt.raise();
            }
        }
    }
}

struct Tracer(Rc<RefCell<Trace>>);

impl ProofTracer for Tracer {
    fn add_original_clause(&mut self, id: i64, _: bool, _: &[i32], restored: bool) {
        let trace = &mut *self.0.borrow_mut();
        if !restored {
            trace.inputs += 1;
            trace.name(id, Ok(trace.inputs));
        }
    }

    fn add_derived_clause(&mut self, id: i64, _: bool, _: i32, clause: &[i32], hints: &[i64]) {
        let trace = &mut *self.0.borrow_mut();
        let known = |&hint: &i64| trace.ids.get(hint as usize).copied().unwrap_or(0).into();
        let ours = trace.log.add(clause, hints.iter().map(known));
        trace.name(id, ours);
    }

    // Trimming finds each clause's last use, so the solver's own deletions do not matter.
    fn delete_clause(&mut self, _: i64, _: bool, _: &[i32]) {}
    fn weaken_minus(&mut self, _: i64, _: &[i32]) {}
    fn strengthen(&mut self, _: i64) {}
    fn finalize_clause(&mut self, _: i64, _: &[i32]) {}
    fn add_assumption(&mut self, _: i32) {}
    fn add_constraint(&mut self, _: &[i32]) {}
    fn reset_assumptions(&mut self) {}
    fn add_assumption_clause(&mut self, _: i64, _: &[i32], _: &[i64]) {}
    fn conclude_sat(&mut self, _: i32, _: &[i32]) {}
    fn conclude_unsat(&mut self, _: i32, _: &[i64]) {}
    fn conclude_unknown(&mut self, _: &[i32]) {}
}
