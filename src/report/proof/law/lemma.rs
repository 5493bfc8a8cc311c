//! A lemma as a sentence.

use itertools::Itertools;

use super::phrases::Phrases;
use super::signals::{Form, Id, Table};
use crate::encode::law::{Lemma, Offset};
use crate::report::formula::tuple;
use crate::report::words::listed;

/// In longer lemmas no implication is looked for.
const MOST_LITERALS: usize = 16;

/// A signal at one of a lemma's cells.
type Literal = (usize, Id);

/// Wherever all its cells are on the board and all its premises hold, one of its options does.
pub(super) struct Implication {
    /// From the lemma's own cell, which is the first.
    cells: Vec<Offset>,
    premises: Vec<Literal>,
    options: Vec<Literal>,
}

impl Implication {
    pub fn of(lemma: &Lemma, table: &Table) -> Self {
        let offsets = lemma.iter().map(|part| part.at.clone());
        let cells = [vec![0; table.dimension]].into_iter().chain(offsets).unique().collect_vec();
        let (mut premises, mut options) = (Vec::new(), Vec::new());
        for part in lemma {
            let cell = cells.iter().position(|at| *at == part.at).unwrap_or_default();
            premises.extend(part.fails.iter().map(|&signal| (cell, table.of_signal[signal])));
            options.extend(part.holds.iter().map(|&signal| (cell, table.of_signal[signal])));
        }
        premises.retain(|&(_, id)| table.forms[id] != Form::All(Vec::new()));
        options.retain(|&(_, id)| table.forms[id] != Form::Any(Vec::new()));
        let tidy = |literals: Vec<Literal>| literals.into_iter().sorted().dedup().collect();
        Self { cells, premises: tidy(premises), options: tidy(options) }
    }

    pub fn signals(&self) -> impl Iterator<Item = Id> {
        self.premises.iter().chain(&self.options).map(|&(_, id)| id)
    }

    /// True only if it holds in every matrix, maximal or not.
    pub fn is_routine(&self, table: &Table) -> bool {
        let implies = |(&(here, premise), &(there, option)): (&Literal, &Literal)| {
            let steps = self.cells[here].iter().zip(&self.cells[there]);
            let shift = steps.map(|(&from, &to)| isize::from(to) - isize::from(from));
            table.implies(premise, option, &shift.collect_vec())
        };
        self.premises.iter().any(|premise| self.options.binary_search(premise).is_ok())
            || (self.signals().count() <= MOST_LITERALS
                && self.premises.iter().cartesian_product(&self.options).any(implies))
    }

    pub fn sentence(&self, phrases: &Phrases) -> String {
        let symbol = |cell: usize| match cell {
            0..=2 => format!("c{}", "'".repeat(cell)),
            _ => format!("c^{{({cell})}}"),
        };
        let say = |&(cell, id): &Literal, holds| phrases.say(id, holds, &symbol(cell));
        let mut premises = self.premises.iter().map(|literal| say(literal, true)).collect_vec();
        let mut options = self.options.iter().map(|literal| say(literal, true)).collect_vec();
        // A side that is empty takes a literal from the other, denied.
        match (&self.premises[..], &self.options[..]) {
            ([.., last], []) => {
                premises.pop();
                options.push(say(last, false));
            }
            ([], [first, _, ..]) => {
                options.remove(0);
                premises.push(say(first, false));
            }
            _ => {}
        }
        let (premises, options) = (listed(premises, "and"), listed(options, "or"));
        let claim = match premises.is_empty() {
            true => format!("In all cases, {options}."),
            false => format!("If {premises}, then {options}."),
        };
        let place = |(cell, at): (usize, &Offset)| format!("${} = c+{}$", symbol(cell), tuple(at));
        match listed(self.cells.iter().enumerate().skip(1).map(place), "and") {
            none if none.is_empty() => claim,
            neighbours => format!("Let {neighbours} be on the board. {claim}"),
        }
    }
}
