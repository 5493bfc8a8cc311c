//! A CaDiCaL that works on one cube after another, and keeps what it learns.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cadical_sys::{CaDiCal, ProofTracer, Status, Terminator};
use itertools::Itertools;

use super::lookahead::{Branch, Lookahead, code};
use crate::encode::{Cnf, Lit};
use crate::error::{Error, Result};
use crate::solve::trim::ProofLog;
use crate::solve::{Budget, Context, Model, Tuning};

/// Learnt clauses of up to this length are offered to the other workers.
const SHARED_LENGTH: usize = 6;
/// A solver never forgets what it is given, so of the longer ones it takes only so many at a time.
const IMPORTS: usize = 500;

/// The one proof that several workers write, and the lemmas that they pass to each other.
pub(super) struct Ledger {
    pub log: ProofLog,
    shared: Vec<Shared>,
}

#[derive(Clone)]
struct Shared {
    /// The worker that has it already. Nobody has the negation of a refuted cube, and all need it.
    holder: Option<usize>,
    id: u32,
    literals: Box<[Lit]>,
}

impl Ledger {
    pub fn new(cnf: &Cnf) -> Self {
        Self { log: ProofLog::new(cnf.len()), shared: Vec::new() }
    }
}

/// A panic in one thread is passed on when it is joined, so the others need not mind it.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) enum Attempted {
    Model(Model),
    Refuted,
    Open,
}

pub(super) struct Worker {
    solver: CaDiCal,
    trace: Rc<RefCell<Trace>>,
    variables: usize,
    budget: Budget,
    /// How many of the shared lemmas this worker has seen.
    seen: usize,
}

impl Worker {
    /// Without a ledger, no proof is kept. `pause` is asked often whether to break off an attempt.
    pub fn new(
        context: &Context,
        cnf: &Cnf,
        tuning: &Tuning,
        ledger: Option<(usize, Arc<Mutex<Ledger>>)>,
        pause: impl FnMut() -> bool + 'static,
    ) -> Result<Self> {
        let (variables, budget) = (cnf.variables(), context.budget.child());
        let mut solver = CaDiCal::new();
        let number = ledger.as_ref().map_or(0, |ledger| ledger.0);
        let seed = (context.seed.wrapping_add(number as u64) % (1 << 30)) as i32;
        // Factoring would bring in variables that the other workers do not have.
        for (name, value) in tuning.options.iter().chain(&[("factor", 0), ("factorcheck", 0)]) {
            solver.set(name, *value);
        }
        solver.set("seed", seed);
        solver.connect_terminator(Pause(budget.clone(), pause));
        let hints = ledger.is_some();
        let trace = Rc::new(RefCell::new(Trace {
            ledger,
            ids: Vec::new(),
            arriving: 0,
            uses: vec![0.0; 2 * variables + 2],
            lemmas: 0.0,
            budget: budget.clone(),
            failure: None,
        }));
        solver.connect_proof_tracer1(Tracer(Rc::clone(&trace)), hints, false);
        solver.resize(variables as Lit);
        let mut worker = Self { solver, trace, variables, budget, seen: 0 };
        for (id, clause) in (1..).zip(cnf.clauses()) {
            if id % 4096 == 0 {
                worker.budget.poll()?;
            }
            worker.add(id, clause);
        }
        Ok(worker)
    }

    fn add(&mut self, id: u32, clause: &[Lit]) {
        self.trace.borrow_mut().arriving = id;
        clause.iter().chain(&[0]).for_each(|&literal| self.solver.add(literal));
    }

    pub fn conflicts(&self) -> u64 {
        self.solver.get_statistic_value("conflicts").unsigned_abs()
    }

    /// Works on the cube for at most this many conflicts. A refuted cube becomes a shared lemma.
    pub fn attempt(&mut self, cube: &[Lit], conflicts: u64) -> Result<Attempted> {
        self.budget.poll()?;
        self.catch_up();
        self.trace.borrow_mut().age();
        cube.iter().for_each(|&literal| self.solver.assume(literal));
        self.solver.limit("conflicts", conflicts.try_into().unwrap_or(i32::MAX));
        let attempted = match self.solver.solve() {
            Status::SATISFIABLE => {
                let values = (1..=self.variables as Lit).map(|v| self.solver.val(v) > 0);
                Attempted::Model(Model(values.collect()))
            }
            Status::UNSATISFIABLE => {
                self.solver.conclude();
                Attempted::Refuted
            }
            Status::UNKNOWN => Attempted::Open,
        };
        self.trace.borrow_mut().failure.take().map_or(Ok(attempted), Err)
    }

    fn catch_up(&mut self) {
        let Some((number, ledger)) = self.trace.borrow().ledger.clone() else { return };
        let news = lock(&ledger).shared[self.seen..].to_vec();
        self.seen += news.len();
        let news = news.iter().filter(|lemma| lemma.holder != Some(number));
        let news = news.sorted_by_key(|lemma| lemma.literals.len());
        for (rank, lemma) in news.enumerate() {
            if rank < IMPORTS || lemma.literals.len() <= 2 || lemma.holder.is_none() {
                self.add(lemma.id, &lemma.literals);
            }
        }
    }

    /// The mean length of recent lemmas, not counting what the cube just attempted decides.
    pub fn lemma_length(&self, lookahead: &Lookahead, cube: &[Lit]) -> f64 {
        let Trace { uses, lemmas, .. } = &*self.trace.borrow();
        let open = lookahead.open_variables(cube).into_iter();
        let literals: f32 = open.map(|v| uses[code(v)] + uses[code(-v)]).sum();
        f64::from(literals / lemmas.max(1.0))
    }

    /// Ways to split the cube that was just attempted, best first. The candidates are the variables
    /// that recent lemmas use most, with both signs.
    pub fn branches(&self, lookahead: &Lookahead, cube: &[Lit]) -> Vec<Branch> {
        let uses = &self.trace.borrow().uses;
        let rank = |v: Lit| (uses[code(v)] + 1.0) * (uses[code(-v)] + 1.0);
        let mut candidates = (1..=self.variables as Lit).collect_vec();
        candidates.sort_by(|&a, &b| rank(b).total_cmp(&rank(a)));
        lookahead.branches(cube, candidates.into_iter().filter(|&v| self.solver.fixed(v) == 0))
    }
}

struct Pause<F>(Budget, F);

impl<F: FnMut() -> bool> Terminator for Pause<F> {
    fn terminated(&mut self) -> bool {
        self.0.poll().is_err() || self.1()
    }
}

struct Trace {
    /// This worker's number, and where its lemmas go.
    ledger: Option<(usize, Arc<Mutex<Ledger>>)>,
    /// The ledger's id for each of the solver's, and for the clause that is being added.
    ids: Vec<u32>,
    arriving: u32,
    /// How often each literal has stood in a recent lemma.
    uses: Vec<f32>,
    /// The number of recent lemmas.
    lemmas: f32,
    budget: Budget,
    failure: Option<Error>,
}

enum Origin {
    Cube,
    Conflict,
    Simplification,
}

impl Trace {
    fn age(&mut self) {
        self.uses.iter_mut().chain([&mut self.lemmas]).for_each(|count| *count /= 8.0);
    }

    fn name(&mut self, theirs: i64, ours: u32) {
        self.ids.resize(self.ids.len().max(theirs as usize + 1), 0);
        self.ids[theirs as usize] = ours;
    }

    fn lemma(&mut self, theirs: i64, literals: &[Lit], hints: &[i64], origin: Origin) {
        let Some((number, ledger)) = &self.ledger else { return };
        let known = |&hint: &i64| self.ids.get(hint as usize).copied().unwrap_or(0).into();
        let mut ledger = lock(ledger);
        match ledger.log.add(literals, hints.iter().map(known)).map(|id| id as u32) {
            Ok(id) => {
                let (longest, holder) = match origin {
                    Origin::Cube => (usize::MAX, None),
                    Origin::Conflict => (SHARED_LENGTH, Some(*number)),
                    Origin::Simplification => (1, Some(*number)),
                };
                if literals.len() <= longest {
                    ledger.shared.push(Shared { holder, id, literals: literals.into() });
                }
                drop(ledger);
                self.name(theirs, id);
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
            trace.name(id, trace.arriving);
        }
    }

    fn add_derived_clause(&mut self, id: i64, learnt: bool, _: i32, lemma: &[i32], hints: &[i64]) {
        let trace = &mut *self.0.borrow_mut();
        if learnt {
            trace.lemmas += 1.0;
            lemma.iter().for_each(|&literal| trace.uses[code(literal)] += 1.0);
        }
        trace.lemma(
            id,
            lemma,
            hints,
            if learnt { Origin::Conflict } else { Origin::Simplification },
        );
    }

    fn add_assumption_clause(&mut self, id: i64, lemma: &[i32], hints: &[i64]) {
        self.0.borrow_mut().lemma(id, lemma, hints, Origin::Cube);
    }

    fn conclude_unsat(&mut self, _: i32, _: &[i64]) {}
    fn conclude_sat(&mut self, _: i32, _: &[i32]) {}
    fn conclude_unknown(&mut self, _: &[i32]) {}
    fn add_assumption(&mut self, _: i32) {}
    fn reset_assumptions(&mut self) {}
    fn add_constraint(&mut self, _: &[i32]) {}
    fn delete_clause(&mut self, _: i64, _: bool, _: &[i32]) {}
    fn finalize_clause(&mut self, _: i64, _: &[i32]) {}
    fn strengthen(&mut self, _: i64) {}
    fn weaken_minus(&mut self, _: i64, _: &[i32]) {}
}
