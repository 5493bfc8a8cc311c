//! Solves one formula on several cores.
//!
//! One solver starts alone. If the formula resists, others join, and whenever one has nothing to do,
//! a busy one splits its cube and gives half away. Solvers keep what they have learned from cube to
//! cube and pass on short lemmas, so a poor split loses little. All write into one proof.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::lookahead::{Branch, Lookahead};
use super::worker::{Attempted, Ledger, Worker};
use crate::encode::{Cnf, Formula, Lit};
use crate::error::{Result, require};
use crate::lrat::Refutation;
use crate::solve::{Context, Model, Outcome, Solver, Tuning};
use crate::threads::lock;

/// Conflicts between exchanges of lemmas, and before the first solver calls in the others.
const SLICE: u64 = 3_000;
/// Variables offered to the look-ahead. Balance matters little here, as an uneven split is soon
/// followed by another; what counts is that both halves do not repeat the same work.
const CANDIDATES: usize = 3;
/// Work on a cube for this long shows which variables matter in it.
const LEAST_TURN: Duration = Duration::from_millis(30);
/// What a further solver is expected to need in all: for each clause, and besides.
const BYTES_PER_CLAUSE: u64 = 400;
const BYTES_PER_SOLVER: u64 = 64 << 20;

impl Context {
    /// As [`Context::solve`], for a formula that may be hard: with several threads, one that
    /// resists is split into cubes. Any variable may serve, not only the board's cells. A limit on
    /// conflicts holds for each thread.
    pub fn solve_hard(&self, label: &str, formula: &Formula, tuning: &Tuning) -> Result<Outcome> {
        if self.threads < 2 || self.solver != Solver::Cadical {
            return self.solve(label, formula, tuning);
        }
        let cnf = &formula.cnf;
        let team = Team {
            context: self.with_stop(self.stop.child()),
            cnf,
            tuning,
            lookahead: OnceLock::new(),
            ledger: Arc::new(Mutex::new(Ledger::new(cnf))),
            tasks: Mutex::new(Tasks { busy: 1, ..Tasks::default() }),
            changed: Condvar::new(),
            hungry: Arc::default(),
        };
        thread::scope(|scope| {
            let recruit = || {
                let each = cnf.len() as u64 * BYTES_PER_CLAUSE + BYTES_PER_SOLVER;
                let room = usize::try_from(self.stop.memory_left() / each).unwrap_or(usize::MAX);
                for number in 1..self.threads.min(room) {
                    let team = &team;
                    // If the system gives no more threads, those that there are do the work.
                    drop(
                        thread::Builder::new().spawn_scoped(scope, move || team.join(number, None)),
                    );
                }
            };
            team.join(0, Some(&recruit));
        });
        let end = lock(&team.tasks).end.take().expect("a worker leaves only at the end");
        if let Some(model) = end? {
            return Ok(Outcome::Model(model));
        }
        let log = std::mem::replace(&mut *lock(&team.ledger), Ledger::new(cnf)).log;
        let proof = log.trim(label, &self.stop.flag_only())?;
        self.session().refuted_under(cnf, &[], &proof)?;
        let encoding = formula.encoding.clone();
        Ok(Outcome::Refuted(Refutation { encoding, cubes: Vec::new(), proof }))
    }
}

struct Team<'a> {
    /// Its flag is raised at the end.
    context: Context,
    cnf: &'a Cnf,
    tuning: &'a Tuning,
    lookahead: OnceLock<Lookahead<'a>>,
    ledger: Arc<Mutex<Ledger>>,
    tasks: Mutex<Tasks>,
    changed: Condvar,
    /// More workers are waiting than there are cubes.
    hungry: Arc<AtomicBool>,
}

#[derive(Default)]
struct Tasks {
    cubes: Vec<Vec<Lit>>,
    busy: usize,
    waiting: usize,
    /// A model, or none because the proof is complete, or why the work stopped.
    end: Option<Result<Option<Model>>>,
}

impl Team<'_> {
    /// Works until the end. The first worker has the whole formula, and can recruit the others.
    fn join(&self, number: usize, recruit: Option<&dyn Fn()>) {
        // Even after a panic, the others must not wait for ever.
        struct Leave<'a>(&'a Context);
        impl Drop for Leave<'_> {
            fn drop(&mut self) {
                self.0.stop.raise();
            }
        }
        let _leave = Leave(&self.context);
        let end = self.work(number, recruit);
        lock(&self.tasks).end.get_or_insert(end);
        self.changed.notify_all();
    }

    fn work(&self, number: usize, mut recruit: Option<&dyn Fn()>) -> Result<Option<Model>> {
        let turn_ends = Rc::new(Cell::new(Instant::now()));
        let (hungry, ends) = (Arc::clone(&self.hungry), Rc::clone(&turn_ends));
        let pause = move || hungry.load(Relaxed) && Instant::now() > ends.get();
        let ledger = Some((number, Arc::clone(&self.ledger)));
        let mut worker = Worker::new(&self.context, self.cnf, self.tuning, ledger, pause)?;
        let mut cube = if recruit.is_some() { Vec::new() } else { self.next_cube()? };
        let most = self.tuning.conflicts.map_or(u64::MAX, u64::from);
        let mut turn = LEAST_TURN;
        loop {
            let left = most.saturating_sub(worker.conflicts());
            require!(left > 0 || recruit.is_some(), Stopped, "the solver reached its limit");
            let slice = SLICE.max(worker.conflicts() / 50);
            turn_ends.set(Instant::now() + turn);
            match worker.attempt(&cube, slice.min(left))? {
                Attempted::Model(model) => return Ok(Some(model)),
                Attempted::Refuted if lock(&self.ledger).log.is_complete() => return Ok(None),
                Attempted::Refuted => {
                    lock(&self.tasks).busy -= 1;
                    cube = self.next_cube()?;
                }
                Attempted::Open => {
                    self.context.stop.poll()?;
                    match recruit.take() {
                        Some(recruit) if most > SLICE => recruit(),
                        _ if self.hungry.load(Relaxed) => {
                            let began = Instant::now();
                            self.split(&worker, &mut cube);
                            turn = LEAST_TURN.max(4 * began.elapsed());
                        }
                        _ => {}
                    }
                }
            }
        }
    }

    /// Keeps half of the cube, and offers the other half.
    fn split(&self, worker: &Worker, cube: &mut Vec<Lit>) {
        let lookahead = self.lookahead.get_or_init(|| Lookahead::new(self.cnf));
        let Some(&Branch { variable, .. }) = worker.branches(lookahead, cube, CANDIDATES).first()
        else {
            return;
        };
        let mut tasks = lock(&self.tasks);
        tasks.cubes.push([&cube[..], &[-variable]].concat());
        cube.push(variable);
        self.hungry.store(tasks.waiting > tasks.cubes.len(), Relaxed);
        self.changed.notify_one();
    }

    /// Waits for a cube. Once all are refuted, the empty cube is left, and falls to their lemmas.
    fn next_cube(&self) -> Result<Vec<Lit>> {
        let mut tasks = lock(&self.tasks);
        tasks.waiting += 1;
        while tasks.cubes.is_empty() && tasks.busy > 0 {
            self.context.stop.poll()?;
            require!(tasks.end.is_none(), Stopped, "the work is over");
            self.hungry.store(true, Relaxed);
            let woken = self.changed.wait_timeout(tasks, Duration::from_millis(100));
            tasks = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        let cube = tasks.cubes.pop().unwrap_or_default();
        tasks.waiting -= 1;
        tasks.busy += 1;
        self.hungry.store(tasks.waiting > tasks.cubes.len(), Relaxed);
        Ok(cube)
    }
}
