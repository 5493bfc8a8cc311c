//! The default solver, CaDiCaL.

use cadical_sys::{CaDiCal, Status, Terminator};

use super::tracer::Trace;
use super::trim::ProofLog;
use super::{Context, Model, Outcome, Tuning};
use crate::encode::{Cnf, FALSE, Lit, TRUE};
use crate::error::{Result, require};
use crate::stop::{Stop, Work};

/// Roughly what the solver allocates for each clause while it loads and simplifies a formula.
const BYTES_PER_CLAUSE: u64 = 100;
/// The work of one of the solver's ticks, of taking in a clause, and of a call as such.
const WORK_PER_TICK: Work = 16;
const WORK_PER_CLAUSE: Work = 256;
const WORK_PER_CALL: Work = 1 << 12;
/// A budget of so many ticks would last for months, and counts as none.
const ENDLESS_TICKS: Work = 1 << 48;

/// A solver that answers a series of related questions and writes no proof: for guessing.
pub(crate) struct Incremental {
    solver: CaDiCal,
    stop: Stop,
    /// An assumption of the latest call was `FALSE`.
    absurd: bool,
}

/// A solver whose options are ours, whatever the environment says.
pub(super) fn tuned(tuning: &Tuning, seed: u64) -> Result<CaDiCal> {
    // With these a new solver writes a file, and a second one ends the process.
    for name in ["CADICAL_LIDRUP_TRACE", "CADICALLIDRUPTRACE"] {
        let unset = std::env::var_os(name).is_none();
        require!(unset, Input, "unset {name}: the embedded solver would write its trace there");
    }
    let mut solver = CaDiCal::new();
    // This undoes every `CADICAL_OPTION` variable, except those that turn on its own checks.
    solver.configure("default");
    let unchecked = [("check", 0), ("checkfrozen", 0)];
    // Factoring would bring in variables that the formula does not have.
    let fixed = [("factor", 0), ("factorcheck", 0), ("seed", (seed % (1 << 30)) as i32)];
    for &(name, value) in unchecked.iter().chain(tuning.options).chain(&fixed) {
        solver.set(name, value);
    }
    Ok(solver)
}

/// Solves, and charges the work to `stop`. The answer is unknown if its budget runs out.
pub(super) fn solve_metered(solver: &mut CaDiCal, stop: &Stop) -> Status {
    let ticks = |solver: &CaDiCal| solver.get_statistic_value("ticks") as Work;
    let (before, allowed) = (ticks(solver), stop.work_left() / WORK_PER_TICK + 1);
    if allowed < ENDLESS_TICKS {
        solver.limit("ticks", allowed.try_into().unwrap_or(i32::MAX));
    }
    let status = solver.solve();
    stop.charge((ticks(solver) - before) * WORK_PER_TICK + WORK_PER_CALL);
    status
}

impl Incremental {
    pub fn new(context: &Context, cnf: &Cnf, tuning: &Tuning) -> Result<Self> {
        let mut solver = Self::configured(context, tuning)?;
        solver.load(cnf, &[])?;
        Ok(solver)
    }

    fn configured(context: &Context, tuning: &Tuning) -> Result<Self> {
        let mut solver = tuned(tuning, context.seed)?;
        solver.connect_terminator(Polled(context.stop.clone(), || false));
        Ok(Self { solver, stop: context.stop.clone(), absurd: false })
    }

    fn load(&mut self, cnf: &Cnf, extra: &[Vec<Lit>]) -> Result<()> {
        self.stop.require_memory(cnf.len() as u64 * BYTES_PER_CLAUSE)?;
        self.solver.resize(cnf.variables() as Lit);
        for (index, clause) in cnf.clauses().chain(extra.iter().map(Vec::as_slice)).enumerate() {
            if index % 4096 == 0 {
                self.stop.spend(index.min(4096) as Work * WORK_PER_CLAUSE)?;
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
        self.stop.poll()?;
        self.absurd = assumptions.contains(&FALSE);
        if self.absurd {
            return Ok(false);
        }
        // The solver's limit on ticks is too small a number for a large budget, so this may repeat.
        loop {
            for &literal in assumptions.iter().filter(|&&literal| literal != TRUE) {
                self.solver.assume(literal);
            }
            if let Some(conflicts) = conflicts {
                self.solver.limit("conflicts", conflicts.try_into().unwrap_or(i32::MAX));
            }
            match solve_metered(&mut self.solver, &self.stop) {
                Status::SATISFIABLE => return Ok(true),
                Status::UNSATISFIABLE => return Ok(false),
                Status::UNKNOWN => self.stop.poll()?,
            }
            require!(conflicts.is_none(), Stopped, "the solver reached its limit");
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

/// Lets the solver see a stop token, and a wish to pause. Its budget is kept by a limit on ticks.
pub(super) struct Polled<F>(pub Stop, pub F);

impl<F: FnMut() -> bool> Terminator for Polled<F> {
    fn terminated(&mut self) -> bool {
        self.0.check_limits().is_err() || self.1()
    }
}

pub(super) fn solve(
    context: &Context,
    cnf: &Cnf,
    extra: &[Vec<Lit>],
    tuning: &Tuning,
) -> Result<Outcome<ProofLog>> {
    // A failed write raises this context's own flag, which ends the solve.
    let context = context.with_stop(context.stop.child());
    let mut solver = Incremental::configured(&context, tuning)?;
    let log = ProofLog::new(cnf.len() + extra.len());
    let trace = Trace::attach(&mut solver.solver, log, true, context.stop.flag_only());
    let satisfiable = solver.load(cnf, extra).and_then(|()| solver.solve(&[], tuning.conflicts));
    trace.borrow_mut().status()?;
    if satisfiable? {
        return Ok(Outcome::Model(solver.model(cnf.variables())));
    }
    drop(solver);
    let log = std::mem::replace(&mut trace.borrow_mut().sink, ProofLog::new(0));
    Ok(Outcome::Refuted(log))
}
