//! Unit propagation over clauses that come and go, for finding the hints that DRAT leaves out.
//!
//! Clauses that the proof is known to need, its core, are tried first, which keeps the core small.

use std::cmp::Reverse;

use crate::error::{Result, require};

/// Twice a variable's index, plus one if it is negated.
pub(super) type Code = u32;
/// A clause's id in the proof, from 1. Zero stands for none.
pub(super) type Id = u32;

/// A clause lies in the arena as its id, its length and its literals, the watched ones first.
const HEADER: usize = 2;

#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Code,
    start: u32,
}

#[derive(Clone, Copy, Default)]
struct Clause {
    start: u32,
    live: bool,
    core: bool,
}

#[derive(Clone, Copy, Default)]
struct Variable {
    reason: Id,
    position: u32,
    seen: bool,
}

#[derive(Default)]
pub(super) struct Propagator {
    arena: Vec<u32>,
    /// By id, less one.
    clauses: Vec<Clause>,
    /// By literal: the other clauses, then those of the core.
    watches: Vec<[Vec<Watch>; 2]>,
    holds: Vec<bool>,
    variables: Vec<Variable>,
    trail: Vec<Code>,
    /// How much of the trail each kind of watch has seen.
    heads: [usize; 2],
}

impl Propagator {
    pub fn add_variable(&mut self) {
        self.variables.push(Variable::default());
        self.holds.extend([false; 2]);
        self.watches.resize_with(self.holds.len(), Default::default);
    }

    /// Stores a clause without repeats, which is not yet live.
    pub fn store(&mut self, literals: &[Code]) -> Result<Id> {
        let end = self.arena.len() + HEADER + literals.len();
        require!(end < u32::MAX as usize, Limit, "a DRAT proof must hold fewer than 2^32 numbers");
        self.clauses.push(Clause { start: self.arena.len() as u32, ..Clause::default() });
        self.arena.extend([self.len() as Id, literals.len() as u32]);
        self.arena.extend(literals);
        Ok(self.len() as Id)
    }

    pub fn len(&self) -> usize {
        self.clauses.len()
    }

    fn clause(&self, id: Id) -> Clause {
        self.clauses[id as usize - 1]
    }

    fn span(&self, id: Id) -> std::ops::Range<usize> {
        let first = self.clause(id).start as usize + HEADER;
        first..first + self.arena[first - 1] as usize
    }

    pub fn literals(&self, id: Id) -> &[Code] {
        &self.arena[self.span(id)]
    }

    pub fn is_live(&self, id: Id) -> bool {
        self.clause(id).live
    }

    pub fn is_core(&self, id: Id) -> bool {
        self.clause(id).core
    }

    pub fn is_reason(&self, id: Id) -> bool {
        let implied = |&code: &Code| self.holds[code as usize] && self.variable(code).reason == id;
        self.literals(id).iter().take(2).any(implied)
    }

    fn variable(&self, code: Code) -> Variable {
        self.variables[code as usize / 2]
    }

    /// Makes a clause live, and propagates. Returns a clause that has become false, if any.
    pub fn insert(&mut self, id: Id) -> Option<Id> {
        let span = self.span(id);
        // The watches must be the last literals to become false as the trail is cut back.
        for place in span.clone().take(2) {
            let lateness = |&at: &usize| match self.arena[at] {
                code if self.holds[code as usize ^ 1] => Reverse(self.variable(code).position),
                _ => Reverse(u32::MAX),
            };
            let best = (place..span.end).min_by_key(lateness).unwrap_or(place);
            self.arena.swap(place, best);
        }
        self.set_live(id, true);
        let open = |code: &&Code| !self.holds[**code as usize ^ 1];
        let mut watched = self.literals(id).iter().take(2).filter(open);
        match (watched.next(), watched.next()) {
            (None, _) => return Some(id),
            (Some(&unit), None) if !self.holds[unit as usize] => self.assign(unit, id),
            _ => {}
        }
        self.propagate()
    }

    pub fn remove(&mut self, id: Id) {
        self.set_live(id, false);
    }

    /// Moves a live clause into the core.
    pub fn mark(&mut self, id: Id) {
        self.set_live(id, false);
        self.clauses[id as usize - 1].core = true;
        self.set_live(id, true);
    }

    fn set_live(&mut self, id: Id, live: bool) {
        self.clauses[id as usize - 1].live = live;
        let Clause { start, core, .. } = self.clause(id);
        let &[first, second, ..] = self.literals(id) else { return };
        for (watched, blocker) in [(first, second), (second, first)] {
            let list = &mut self.watches[watched as usize][usize::from(core)];
            if live {
                list.push(Watch { blocker, start });
            } else if let Some(at) = list.iter().rposition(|watch| watch.start == start) {
                list.swap_remove(at);
            }
        }
    }

    pub fn assigned(&self) -> usize {
        self.trail.len()
    }

    /// Cuts the trail back to a length at which nothing was left to propagate.
    pub fn backtrack(&mut self, assigned: usize) {
        self.trail.drain(assigned..).for_each(|code| self.holds[code as usize] = false);
        self.heads = [assigned; 2];
    }

    fn assign(&mut self, code: Code, reason: Id) {
        self.holds[code as usize] = true;
        let variable = &mut self.variables[code as usize / 2];
        (variable.reason, variable.position) = (reason, self.trail.len() as u32);
        self.trail.push(code);
    }

    fn propagate(&mut self) -> Option<Id> {
        loop {
            let tier = usize::from(self.heads[1] < self.trail.len());
            let falsified = self.trail.get(self.heads[tier])? ^ 1;
            self.heads[tier] += 1;
            let mut list = std::mem::take(&mut self.watches[falsified as usize][tier]);
            let conflict = self.visit(&mut list, falsified, tier);
            self.watches[falsified as usize][tier] = list;
            if conflict.is_some() {
                return conflict;
            }
        }
    }

    fn visit(&mut self, list: &mut Vec<Watch>, falsified: Code, tier: usize) -> Option<Id> {
        let mut at = 0;
        while let Some(watch) = list.get_mut(at) {
            at += 1;
            if self.holds[watch.blocker as usize] {
                continue;
            }
            let (header, rest) = self.arena[watch.start as usize..].split_at_mut(HEADER);
            let (id, (watched, others)) = (header[0], rest[..header[1] as usize].split_at_mut(2));
            let other = watched[0] ^ watched[1] ^ falsified;
            watch.blocker = other;
            if self.holds[other as usize] {
                continue;
            }
            if let Some(open) = others.iter_mut().find(|code| !self.holds[**code as usize ^ 1]) {
                watched.copy_from_slice(&[other, *open]);
                self.watches[*open as usize][tier].push(*watch);
                *open = falsified;
                at -= 1;
                list.swap_remove(at);
            } else if self.holds[other as usize ^ 1] {
                return Some(id);
            } else {
                self.assign(other, id);
            }
        }
        None
    }

    /// If the clause, which is no tautology, follows by propagation, appends the hints that show it.
    pub fn derive(&mut self, clause: &[Code], hints: &mut Vec<i64>) -> bool {
        let level = self.assigned();
        // No other literal of the clause can be among the reasons for the earliest true one.
        let satisfied = clause.iter().filter(|&&code| self.holds[code as usize]);
        let earliest = satisfied.map(|&code| self.variable(code)).min_by_key(|v| v.position);
        let conflict = earliest.map(|variable| variable.reason).or_else(|| {
            for &code in clause {
                if !self.holds[code as usize ^ 1] {
                    self.assign(code ^ 1, 0);
                }
            }
            self.propagate()
        });
        if let Some(conflict) = conflict {
            self.explain(conflict, clause, hints);
        }
        self.backtrack(level);
        conflict.is_some()
    }

    /// Appends the reasons that make `conflict` false when `supposed` is, in order, and then it.
    pub fn explain(&mut self, conflict: Id, supposed: &[Code], hints: &mut Vec<i64>) {
        supposed.iter().for_each(|&code| self.variables[code as usize / 2].seen = true);
        let mut implied: Vec<Code> = Vec::new();
        let (mut next, mut clause) = (0, Some(conflict));
        while let Some(id) = clause {
            for &code in &self.arena[self.span(id)] {
                if !std::mem::replace(&mut self.variables[code as usize / 2].seen, true) {
                    implied.push(code);
                }
            }
            clause = implied.get(next).map(|&code| self.variable(code).reason);
            next += 1;
        }
        implied.sort_unstable_by_key(|&code| self.variable(code).position);
        hints.extend(implied.iter().map(|&code| i64::from(self.variable(code).reason)));
        hints.push(conflict.into());
        for &code in supposed.iter().chain(&implied) {
            self.variables[code as usize / 2].seen = false;
        }
    }
}
