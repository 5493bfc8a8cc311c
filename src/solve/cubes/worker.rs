//! A CaDiCaL that works on one cube after another, and keeps what it learns.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use cadical_sys::{CaDiCal, Status};
use itertools::Itertools;

use super::lookahead::{Branch, Lookahead, code};
use crate::encode::{Cnf, Lit};
use crate::error::Result;
use crate::solve::tracer::{Origin, Sink, Trace};
use crate::solve::trim::ProofLog;
use crate::solve::{Context, Model, Tuning, cadical};
use crate::stop::Stop;
use crate::threads::lock;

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

pub(super) enum Attempted {
    Model(Model),
    Refuted,
    Open,
}

pub(super) struct Worker {
    solver: CaDiCal,
    trace: Rc<RefCell<Trace<Notes>>>,
    variables: usize,
    stop: Stop,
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
        let (variables, stop) = (cnf.variables(), context.stop.child());
        let number = ledger.as_ref().map_or(0, |ledger| ledger.0);
        let mut solver = cadical::tuned(tuning, context.seed.wrapping_add(number as u64))?;
        solver.connect_terminator(cadical::Polled(stop.clone(), pause));
        let hints = ledger.is_some();
        let notes = Notes { ledger, uses: vec![0.0; 2 * variables + 2], lemmas: 0.0 };
        let trace = Trace::attach(&mut solver, notes, hints, stop.flag_only());
        solver.resize(variables as Lit);
        let mut worker = Self { solver, trace, variables, stop, seen: 0 };
        for (id, clause) in (1..).zip(cnf.clauses()) {
            if id % 4096 == 0 {
                worker.stop.poll()?;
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
        self.stop.poll()?;
        self.catch_up();
        self.trace.borrow_mut().sink.age();
        cube.iter().for_each(|&literal| self.solver.assume(literal));
        self.solver.limit("conflicts", conflicts.try_into().unwrap_or(i32::MAX));
        let attempted = match cadical::solve_metered(&mut self.solver, &self.stop) {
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
        self.trace.borrow_mut().status().map(|()| attempted)
    }

    fn catch_up(&mut self) {
        let Some((number, ledger)) = self.trace.borrow().sink.ledger.clone() else { return };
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
        let Notes { uses, lemmas, .. } = &self.trace.borrow().sink;
        let open = lookahead.open_variables(cube).into_iter();
        let literals: f32 = open.map(|v| uses[code(v)] + uses[code(-v)]).sum();
        f64::from(literals / lemmas.max(1.0))
    }

    /// Ways to split the cube that was just attempted, best first. The candidates are the `most`
    /// variables that recent lemmas use most, with both signs.
    pub fn branches(&self, lookahead: &Lookahead, cube: &[Lit], most: usize) -> Vec<Branch> {
        let uses = &self.trace.borrow().sink.uses;
        let rank = |v: Lit| (uses[code(v)] + 1.0) * (uses[code(-v)] + 1.0);
        let mut candidates = (1..=self.variables as Lit).collect_vec();
        candidates.sort_by(|&a, &b| rank(b).total_cmp(&rank(a)));
        lookahead.branches(
            cube,
            candidates.into_iter().filter(|&v| self.solver.fixed(v) == 0),
            most,
        )
    }
}

/// What a worker does with its lemmas.
struct Notes {
    /// This worker's number, and where its lemmas go.
    ledger: Option<(usize, Arc<Mutex<Ledger>>)>,
    /// How often each literal has stood in a recent lemma.
    uses: Vec<f32>,
    /// The number of recent lemmas.
    lemmas: f32,
}

impl Notes {
    fn age(&mut self) {
        self.uses.iter_mut().chain([&mut self.lemmas]).for_each(|count| *count /= 8.0);
    }
}

impl Sink for Notes {
    fn lemma(
        &mut self,
        literals: &[Lit],
        hints: impl Iterator<Item = u64>,
        origin: Origin,
    ) -> Result<u64> {
        if origin == Origin::Conflict {
            self.lemmas += 1.0;
            literals.iter().for_each(|&literal| self.uses[code(literal)] += 1.0);
        }
        let Some((number, ledger)) = &self.ledger else { return Ok(0) };
        let mut ledger = lock(ledger);
        let id = ledger.log.add(literals, hints)?;
        let (longest, holder) = match origin {
            Origin::Cube => (usize::MAX, None),
            Origin::Conflict => (SHARED_LENGTH, Some(*number)),
            Origin::Simplification => (1, Some(*number)),
        };
        if literals.len() <= longest {
            ledger.shared.push(Shared { holder, id: id as u32, literals: literals.into() });
        }
        Ok(id)
    }
}
