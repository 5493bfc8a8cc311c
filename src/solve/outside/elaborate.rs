//! Turns a DRAT proof into a trimmed LRAT proof, which the checker then judges.
//!
//! After Wetzler, Heule and Hunt, "DRAT-trim". A forward pass runs until propagation finds a
//! conflict. A backward pass undoes each step, and finds hints for just the lemmas that are needed.

use std::io::BufRead;

use rustc_hash::{FxHashMap, FxHashSet};

use super::propagate::{Code, Id, Propagator};
use crate::encode::{Cnf, Lit};
use crate::error::{Error, ErrorKind, Result, fail, require};
use crate::formats::lrat::Step;
use crate::formats::outside::drat::{Action, Reader};
use crate::lrat::Attachment;
use crate::solve::trim::Kept;
use crate::stop::Stop;

/// The proof is for the formula followed by the `extra` clauses. `label` begins the file's name.
pub(super) fn to_lrat(
    label: &str,
    cnf: &Cnf,
    extra: &[Vec<Lit>],
    proof: Reader<impl BufRead>,
    stop: &Stop,
) -> Result<Attachment> {
    let mut forward = Forward::default();
    for clause in cnf.clauses().chain(extra.iter().map(Vec::as_slice)) {
        stop.poll()?;
        forward.add(clause)?;
    }
    let conflict = forward.follow(proof, stop)?;
    let Forward { propagator, names, history, witnessed, .. } = forward;
    let kept = Kept::new(cnf.len() + extra.len(), propagator.len() + 1);
    let mut backward = Backward { propagator, names, kept, users: None, step: Step::default() };
    backward.run(conflict, &history, stop).map_err(|error| match error.kind() {
        ErrorKind::Rejected if witnessed => error.within("it may be a PR proof, which is not read"),
        _ => error,
    })?;
    let has_rat = backward.users.is_some();
    backward.kept.finish(label, has_rat, stop)
}

enum Event {
    /// `assigned` is the length of the trail before, and `step` the place in the file.
    Added {
        id: Id,
        pivot: Code,
        assigned: u32,
        step: u64,
    },
    Deleted(Id),
}

#[derive(Default)]
struct Forward {
    propagator: Propagator,
    /// Variables are numbered as they are met, so a large name costs nothing.
    indices: FxHashMap<Lit, u32>,
    names: Vec<Lit>,
    /// The latest live clause with each hash, and for each clause the one before it.
    latest: FxHashMap<u64, Id>,
    earlier: Vec<Id>,
    history: Vec<Event>,
    conflict: Option<Id>,
    has_empty_input: bool,
    /// Whether a lemma repeats its first literal, which in a PR proof begins its witness.
    witnessed: bool,
    /// The clause in hand, its literals in ascending order.
    codes: Vec<Code>,
}

impl Forward {
    /// Reads the proof to its end, and returns the first clause that became false.
    fn follow(&mut self, mut proof: Reader<impl BufRead>, stop: &Stop) -> Result<Id> {
        let (mut clause, mut step, mut concluded) = (Vec::new(), 0, self.has_empty_input);
        let place = |error: Error, step: u64| error.within(format_args!("proof step {step}"));
        while let Some(action) = proof.next_step(&mut clause).map_err(|e| place(e, step + 1))? {
            step += 1;
            stop.poll()?;
            match (action, clause.first()) {
                (Action::Add, None) => {
                    concluded = true;
                    require!(
                        self.conflict.is_some(),
                        Rejected,
                        "proof step {step}: the empty clause does not follow by unit propagation"
                    );
                }
                _ if self.conflict.is_some() => {}
                (Action::Add, Some(&pivot)) => {
                    self.witnessed |= clause[1..].contains(&pivot);
                    let (pivot, assigned) = (self.code(pivot), self.propagator.assigned() as u32);
                    let id = self.add(&clause)?;
                    self.history.push(Event::Added { id, pivot, assigned, step });
                }
                (Action::Delete, _) => self.delete(&clause),
            }
        }
        match self.conflict {
            Some(conflict) if concluded => Ok(conflict),
            Some(_) if step == 0 => fail!(
                Rejected,
                "the proof is empty; unit propagation alone refutes the formula, so a proof of the \
                 one line `0` will do"
            ),
            Some(_) => fail!(
                Rejected,
                "the proof ends without deriving the empty clause; unit propagation would derive \
                 it, so if the proof is whole, add that last step"
            ),
            _ if step == 0 => fail!(Rejected, "the proof is empty"),
            _ => fail!(Rejected, "the proof ends without deriving the empty clause"),
        }
    }

    fn code(&mut self, literal: Lit) -> Code {
        let index = self.indices.entry(literal.abs()).or_insert_with(|| {
            self.propagator.add_variable();
            self.names.push(literal.abs());
            self.names.len() as u32 - 1
        });
        2 * *index + u32::from(literal < 0)
    }

    /// Takes a clause in hand, and returns its hash.
    fn take(&mut self, clause: &[Lit]) -> u64 {
        self.codes.clear();
        for &literal in clause {
            let code = self.code(literal);
            self.codes.push(code);
        }
        self.codes.sort_unstable();
        self.codes.dedup();
        std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, &self.codes)
    }

    fn add(&mut self, clause: &[Lit]) -> Result<Id> {
        self.has_empty_input |= clause.is_empty();
        let hash = self.take(clause);
        let id = self.propagator.store(&self.codes)?;
        self.earlier.push(self.latest.insert(hash, id).unwrap_or(0));
        if self.conflict.is_none() {
            self.conflict = self.propagator.insert(id);
        }
        Ok(id)
    }

    /// As in drat-trim, deleting a clause that is not there, or that propagates, does nothing.
    fn delete(&mut self, clause: &[Lit]) {
        let hash = self.take(clause);
        let (mut later, mut id) = (0, self.latest.get(&hash).copied().unwrap_or(0));
        let given = |literals: &[Code]| {
            literals.len() == self.codes.len()
                && literals.iter().all(|code| self.codes.binary_search(code).is_ok())
        };
        while id != 0 && (!given(self.propagator.literals(id)) || self.propagator.is_reason(id)) {
            (later, id) = (id, self.earlier[id as usize - 1]);
        }
        if id == 0 {
            return;
        }
        match (later, self.earlier[id as usize - 1]) {
            (0, 0) => drop(self.latest.remove(&hash)),
            (0, earlier) => drop(self.latest.insert(hash, earlier)),
            (later, earlier) => self.earlier[later as usize - 1] = earlier,
        }
        self.propagator.remove(id);
        self.history.push(Event::Deleted(id));
    }
}

struct Backward {
    propagator: Propagator,
    names: Vec<Lit>,
    kept: Kept,
    /// The core's clauses by literal, from the first RAT on.
    users: Option<Vec<Vec<Id>>>,
    step: Step,
}

impl Backward {
    fn run(&mut self, conflict: Id, history: &[Event], stop: &Stop) -> Result<()> {
        self.propagator.explain(conflict, &[], &mut self.step.hints);
        self.mark_hints(0);
        self.keep(self.propagator.len() as Id + 1, &[])?;
        for event in history.iter().rev() {
            stop.poll()?;
            match *event {
                Event::Deleted(id) => drop(self.propagator.insert(id)),
                Event::Added { id, pivot, assigned, step } => {
                    self.propagator.remove(id);
                    self.propagator.backtrack(assigned as usize);
                    if self.propagator.is_core(id) {
                        let others = self.propagator.literals(id).iter().filter(|&&c| c != pivot);
                        let lemma: Vec<Code> = [pivot].iter().chain(others).copied().collect();
                        require!(
                            self.follows(&lemma) || self.is_rat(&lemma, stop)?,
                            Rejected,
                            "proof step {step}: the lemma does not follow, by propagation or as a RAT"
                        );
                        self.keep(id, &lemma)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn follows(&mut self, clause: &[Code]) -> bool {
        let first = self.step.hints.len();
        let follows = self.propagator.derive(clause, &mut self.step.hints);
        self.mark_hints(first);
        follows
    }

    /// Only the core's clauses count, since the trimmed proof has deleted all others by this point.
    fn is_rat(&mut self, lemma: &[Code], stop: &Stop) -> Result<bool> {
        if self.users.is_none() {
            self.users = Some(vec![Vec::new(); 2 * self.names.len()]);
            for id in 1..=self.propagator.len() as Id {
                self.note_user(id);
            }
        }
        let (opposite, own) = (lemma[0] ^ 1, lemma.iter().collect::<FxHashSet<_>>());
        // The list can grow on the way, as hints join the core.
        let mut next = 0;
        while let Some(&id) = self.users.as_ref().and_then(|u| u[opposite as usize].get(next)) {
            next += 1;
            stop.poll()?;
            if !self.propagator.is_live(id) {
                continue;
            }
            self.step.hints.push(-i64::from(id));
            let others = self.propagator.literals(id).iter().filter(|&&code| code != opposite);
            let tautology = others.clone().any(|code| own.contains(&(code ^ 1)));
            let resolvent: Vec<Code> = lemma.iter().chain(others).copied().collect();
            if !tautology && !self.follows(&resolvent) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn mark_hints(&mut self, first: usize) {
        for index in first..self.step.hints.len() {
            let id = self.step.hints[index] as Id;
            if !self.propagator.is_core(id) {
                self.propagator.mark(id);
                self.note_user(id);
            }
        }
    }

    fn note_user(&mut self, id: Id) {
        if let Some(users) = self.users.as_mut().filter(|_| self.propagator.is_core(id)) {
            self.propagator.literals(id).iter().for_each(|&code| users[code as usize].push(id));
        }
    }

    /// Records a lemma with the hints that have been gathered.
    fn keep(&mut self, id: Id, lemma: &[Code]) -> Result<()> {
        let literal =
            |&code: &Code| self.names[code as usize / 2] * if code & 1 == 1 { -1 } else { 1 };
        self.step.id = id.into();
        self.step.literals.clear();
        self.step.literals.extend(lemma.iter().map(literal));
        self.kept.keep(&self.step)?;
        self.step.hints.clear();
        Ok(())
    }
}
