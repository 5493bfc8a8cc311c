//! A streaming LRAT checker. Its memory follows the live clauses, not the length of the proof.
//!
//! After Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp, "Efficient Certified RAT
//! Verification". Each accepted lemma keeps a satisfiable formula satisfiable, so a formula that
//! comes to hold the empty clause had no model.

use rustc_hash::{FxHashMap, FxHashSet};

use super::read::{Step, Steps};
use crate::encode::{Cnf, Lit};
use crate::error::{Error, Result, fail, require};
use crate::stop::{Pacer, Stop};

/// Confirms that the proof refutes the formula's clauses followed by the `extra` ones. Returns
/// whether some lemma holds only as a RAT.
///
/// A proof that cannot be parsed gives an `Input` error, and one that is wrong a `Rejected` one.
pub fn check(cnf: &Cnf, extra: &[Vec<Lit>], proof: &mut dyn Steps, stop: &Stop) -> Result<bool> {
    let mut checker = Checker::new(cnf, extra, stop);
    let mut step = Step::default();
    let mut count = 0u64;
    let place = |error: Error, count: u64| error.within(format_args!("proof step {count}"));
    while proof.next_step(&mut step).map_err(|error| place(error, count + 1))? {
        count += 1;
        stop.poll()?;
        checker.apply(&step).map_err(|error| place(error, count))?;
    }
    require!(checker.refuted || count > 0, Rejected, "the proof is empty");
    require!(checker.refuted, Rejected, "the proof ends without deriving the empty clause");
    Ok(checker.used_rat)
}

/// A literal as an index: twice a variable's slot, plus one if it is negated.
type Code = u32;

struct Checker<'a> {
    /// One step can be long: it may hint a long clause many times.
    pacer: Pacer<'a>,
    slots: Slots,
    clauses: Clauses,
    assignment: Assignment,
    /// In how many live clauses each literal occurs.
    occurrences: Vec<usize>,
    latest_id: u64,
    refuted: bool,
    used_rat: bool,
}

impl<'a> Checker<'a> {
    fn new(cnf: &Cnf, extra: &[Vec<Lit>], stop: &'a Stop) -> Self {
        let direct = cnf.variables().min(cnf.literal_count());
        let mut checker = Self {
            pacer: stop.pacer(),
            slots: Slots { direct, renamed: FxHashMap::default() },
            clauses: Clauses { starts: vec![0], ..Clauses::default() },
            assignment: Assignment::default(),
            occurrences: Vec::new(),
            latest_id: (cnf.len() + extra.len()) as u64,
            refuted: false,
            used_rat: false,
        };
        let mut clause = Vec::new();
        for literals in cnf.clauses().chain(extra.iter().map(Vec::as_slice)) {
            checker.translate(literals, &mut clause);
            checker.count(&clause);
            checker.clauses.add_input(&clause);
        }
        checker
    }

    /// Turns literals into codes without repeats, and makes room for their variables.
    fn translate(&mut self, literals: &[Lit], clause: &mut Vec<Code>) {
        clause.clear();
        clause.extend(literals.iter().map(|&literal| self.slots.code(literal)));
        self.assignment.holds.resize(2 * self.slots.len(), false);
        self.occurrences.resize(2 * self.slots.len(), 0);
        clause.retain(|&code| self.assignment.assign(code));
        self.assignment.undo(0);
    }

    fn count(&mut self, clause: &[Code]) {
        self.refuted |= clause.is_empty();
        for &code in clause {
            self.occurrences[code as usize] += 1;
        }
    }

    fn apply(&mut self, step: &Step) -> Result<()> {
        if step.deletion {
            for id in step.hints.iter().map(|id| id.unsigned_abs()) {
                let Ok(clause) = self.clauses.get(id) else {
                    fail!(Rejected, "it deletes clause {id}, which is not there");
                };
                for &code in clause {
                    self.occurrences[code as usize] -= 1;
                }
                self.clauses.remove(id);
            }
            return Ok(());
        }
        let (id, latest) = (step.id, self.latest_id);
        require!(id > latest, Rejected, "the lemma's id {id} is not above the latest, {latest}");
        self.latest_id = id;
        let mut lemma = Vec::with_capacity(step.literals.len());
        self.translate(&step.literals, &mut lemma);
        self.justify(&lemma, &step.hints)?;
        self.assignment.undo(0);
        self.count(&lemma);
        self.clauses.lemmas.insert(id, lemma.into());
        Ok(())
    }

    /// Supposes the lemma false, and looks for a conflict; failing that, tries it as a RAT.
    fn justify(&mut self, lemma: &[Code], hints: &[i64]) -> Result<()> {
        let (units, mut cases) = until_negative(hints);
        if self.assignment.falsify(lemma.iter().copied()) || self.propagate(units)? {
            return Ok(());
        }
        let Some(&pivot) = lemma.first() else {
            fail!(Rejected, "the empty clause does not follow: its hints end in no conflict");
        };
        self.used_rat = true;
        // Flipping the pivot repairs any model, provided that no clause depends on its negation.
        let (opposite, level) = (pivot ^ 1, self.assignment.trail.len());
        let mut done = FxHashSet::default();
        while let Some((case, rest)) = cases.split_first() {
            let (id, (units, rest)) = (case.unsigned_abs(), until_negative(rest));
            let clause = self.clauses.get(id)?;
            self.pacer.spend(clause.len())?;
            require!(clause.contains(&opposite), Rejected, "clause {id} lacks the negated pivot");
            let others = clause.iter().copied().filter(|&code| code != opposite);
            let conflict = self.assignment.falsify(others) || self.propagate(units)?;
            require!(conflict, Rejected, "the hints for clause {id} end in no conflict");
            self.assignment.undo(level);
            done.insert(id);
            cases = rest;
        }
        if done.len() == self.occurrences[opposite as usize] {
            return Ok(());
        }
        let holds = |code: &Code| *code != opposite && self.assignment.holds[*code as usize];
        let at_risk = |(id, clause): (u64, &[Code])| {
            clause.contains(&opposite) && !done.contains(&id) && !clause.iter().any(holds)
        };
        let unjustified = self.clauses.live().any(at_risk);
        require!(!unjustified, Rejected, "the lemma does not follow: its hints end in no conflict");
        Ok(())
    }

    /// Follows hints, each of which must be unit or false. Returns whether one was false.
    fn propagate(&mut self, hints: &[i64]) -> Result<bool> {
        for id in hints.iter().map(|id| id.unsigned_abs()) {
            let (holds, clause) = (&self.assignment.holds, self.clauses.get(id)?);
            self.pacer.spend(clause.len())?;
            let mut open = clause.iter().filter(|&&code| !holds[code as usize ^ 1]);
            match (open.next(), open.next()) {
                (None, _) => return Ok(true),
                (Some(&unit), None) => drop(self.assignment.assign(unit)),
                _ => fail!(Rejected, "the lemma does not follow: hint {id} is not unit or false"),
            }
        }
        Ok(false)
    }
}

fn until_negative(hints: &[i64]) -> (&[i64], &[i64]) {
    hints.split_at(hints.iter().position(|&hint| hint < 0).unwrap_or(hints.len()))
}

/// Numbers variables densely, so that no allocation is sized by a number that a file merely names.
struct Slots {
    /// Variables up to this one are their own slots.
    direct: usize,
    renamed: FxHashMap<u32, u32>,
}

impl Slots {
    fn len(&self) -> usize {
        self.direct + self.renamed.len() + 1
    }

    fn code(&mut self, literal: Lit) -> Code {
        let (mut slot, next) = (literal.unsigned_abs(), self.len() as u32);
        if slot as usize > self.direct {
            slot = *self.renamed.entry(slot).or_insert(next);
        }
        2 * slot + u32::from(literal < 0)
    }
}

#[derive(Default)]
struct Assignment {
    holds: Vec<bool>,
    trail: Vec<Code>,
}

impl Assignment {
    /// Makes a literal true. Returns false if it already was.
    fn assign(&mut self, code: Code) -> bool {
        let fresh = !std::mem::replace(&mut self.holds[code as usize], true);
        if fresh {
            self.trail.push(code);
        }
        fresh
    }

    /// Makes the literals false. Returns true, for a conflict, if one of them is true.
    fn falsify(&mut self, mut codes: impl Iterator<Item = Code>) -> bool {
        codes.any(|code| {
            let conflict = self.holds[code as usize];
            self.assign(code ^ 1);
            conflict
        })
    }

    fn undo(&mut self, level: usize) {
        for code in self.trail.drain(level..) {
            self.holds[code as usize] = false;
        }
    }
}

#[derive(Default)]
struct Clauses {
    /// The input clauses, end to end: clause `id` runs from `starts[id - 1]` to `starts[id]`.
    inputs: Vec<Code>,
    starts: Vec<usize>,
    deleted: Vec<bool>,
    lemmas: FxHashMap<u64, Box<[Code]>>,
}

impl Clauses {
    fn add_input(&mut self, clause: &[Code]) {
        self.inputs.extend_from_slice(clause);
        self.starts.push(self.inputs.len());
        self.deleted.push(false);
    }

    #[inline]
    fn find(&self, id: u64) -> Option<&[Code]> {
        let index = (id as usize).checked_sub(1)?;
        match self.deleted.get(index) {
            Some(true) => None,
            Some(false) => Some(&self.inputs[self.starts[index]..self.starts[index + 1]]),
            None => self.lemmas.get(&id).map(|lemma| &**lemma),
        }
    }

    #[inline]
    fn get(&self, id: u64) -> Result<&[Code]> {
        match self.find(id) {
            Some(clause) => Ok(clause),
            None => fail!(Rejected, "a hint names clause {id}, which is not there"),
        }
    }

    /// `id` must be that of a live clause.
    fn remove(&mut self, id: u64) {
        match self.deleted.get_mut(id as usize - 1) {
            Some(deleted) => *deleted = true,
            None => drop(self.lemmas.remove(&id)),
        }
    }

    fn live(&self) -> impl Iterator<Item = (u64, &[Code])> {
        let ids = (1..=self.deleted.len() as u64).chain(self.lemmas.keys().copied());
        ids.filter_map(|id| Some((id, self.find(id)?)))
    }
}
