//! Automata whose matrices avoid the patterns.
//!
//! The solver chooses moves that give the order of weight. If their matrices hold a pattern, so do
//! those of all automata that have the few moves which the copy needs, and a clause says so.

use itertools::{Itertools, iproduct};

use super::parts::Targets;
use crate::encode::{Cnf, Lit};
use crate::error::Result;
use crate::matrix::{Board, Matrix};
use crate::rules::growth::Digits;
use crate::scan::automaton::{Automaton, Letter, State};

use crate::solve::{Context, Incremental, Tuning};
use crate::stop::{Stop, Work};

/// Matrices up to this side are searched for a copy before the check of every size.
const SMALL_SIDE: usize = 32;
/// Reading a model, and making an automaton and a clause of it.
const ROUND_WORK: Work = 1 << 15;

/// A chain of `logs` + 1 groups of `width` states. Each state has `base` moves within its group, and
/// one that leads to the next group by way of `bridge` further states. The last group accepts.
#[derive(Clone, Copy)]
pub(super) struct Sketch {
    base: usize,
    pub logs: usize,
    width: usize,
    bridge: usize,
}

const fn sketch(base: usize, logs: usize, width: usize, bridge: usize) -> Sketch {
    Sketch { base, logs, width, bridge }
}

/// In the order in which they are tried.
pub(super) const LADDER: [Sketch; 6] = [
    sketch(2, 0, 1, 0),
    sketch(2, 1, 1, 0),
    sketch(2, 1, 1, 2),
    sketch(2, 1, 2, 0),
    sketch(3, 1, 1, 0),
    sketch(2, 2, 1, 0),
];
/// It has a state to spare, in which further moves make a heavier matrix.
pub(super) const RICH: Sketch = sketch(2, 1, 1, 1);

type Move = (usize, Letter, usize);

#[derive(Clone)]
pub(super) struct Draft {
    sketch: Sketch,
    moves: Vec<Move>,
    accepting: Vec<usize>,
}

pub(super) struct Hunt<'a> {
    sketch: Sketch,
    targets: &'a Targets,
    stop: &'a Stop,
    solver: Incremental,
    choices: Vec<(Move, Lit)>,
}

impl Sketch {
    fn states(self) -> usize {
        self.logs * (self.width + self.bridge) + self.width
    }

    fn letters(self) -> std::ops::Range<Letter> {
        0..self.base * self.base
    }
}

impl Draft {
    /// Every other move leads to one more state, which is dead.
    pub fn matrices(&self) -> Result<Digits> {
        let dead = self.sketch.states();
        let mut next = vec![vec![dead as State; self.sketch.letters().len()]; dead + 1];
        self.moves.iter().for_each(|&(from, letter, to)| next[from][letter] = to as State);
        Ok(Digits { base: self.sketch.base, automaton: Automaton::new(&next, &self.accepting)? })
    }
}

impl<'a> Hunt<'a> {
    pub fn new(context: &'a Context, targets: &'a Targets, sketch: Sketch) -> Result<Self> {
        let solver = Incremental::new(context, &Cnf::default(), &Tuning::COUNTING)?;
        let mut hunt = Self { sketch, targets, stop: &context.stop, solver, choices: Vec::new() };
        let Sketch { base, width, bridge, .. } = sketch;
        for from in 0..sketch.states() {
            let group = from - from % (width + bridge);
            if from < group + width {
                hunt.require_moves(from, group..group + width, base);
            }
            let onward = (from + 1).max(group + width);
            if onward < sketch.states() {
                hunt.require_moves(from, onward..onward + 1, 1);
            }
        }
        for ((first, a), (second, b)) in hunt.choices.iter().tuple_combinations() {
            if (first.0, first.1) == (second.0, second.1) {
                hunt.solver.add(&[-a, -b]);
            }
        }
        Ok(hunt)
    }

    fn require_moves(&mut self, from: usize, to: std::ops::Range<usize>, least: usize) {
        let letters = self.sketch.letters();
        let moves = iproduct!([from], letters.clone(), to.clone());
        let new = moves.map(|choice| (choice, self.solver.fresh())).collect_vec();
        for enough in new.chunks(to.len()).combinations(letters.len() + 1 - least) {
            self.solver.add(&enough.concat().iter().map(|choice| choice.1).collect_vec());
        }
        self.choices.extend(new);
    }

    /// An automaton that has not been given before.
    pub fn next(&mut self) -> Result<Option<Draft>> {
        let (sketch, states) = (self.sketch, self.sketch.states());
        while self.solver.solve(&[], None)? {
            self.stop.spend(ROUND_WORK)?;
            let chosen = self.choices.iter().filter(|choice| self.solver.value(choice.1));
            let moves = chosen.map(|choice| choice.0).collect();
            let accepting = (states - sketch.width..states).collect();
            let draft = Draft { sketch, moves, accepting };
            let matrices = draft.matrices()?;
            let needed = self.moves_of_a_copy(&matrices)?;
            let avoids = needed.is_none() && self.targets.avoided(&matrices, self.stop)?.is_some();
            let needed = needed.as_ref().unwrap_or(&draft.moves);
            let used = self.choices.iter().filter(|choice| needed.contains(&choice.0));
            self.solver.add(&used.map(|choice| -choice.1).collect_vec());
            if avoids {
                return Ok(Some(draft));
            }
        }
        Ok(None)
    }

    /// With every further move and accepting state that it can take, one after another.
    pub fn enriched(&self, mut draft: Draft, loops_first: bool) -> Result<Digits> {
        let states = 0..self.sketch.states();
        let all = iproduct!(states.clone(), self.sketch.letters(), states.clone());
        let onward = all.filter(|(from, _, to)| from <= to);
        for (from, letter, to) in onward.sorted_by_key(|m| (m.0 == m.2) != loops_first) {
            if !draft.moves.iter().any(|made| (made.0, made.1) == (from, letter)) {
                draft.moves.push((from, letter, to));
                if !self.avoids(&draft)? {
                    draft.moves.pop();
                }
            }
        }
        for state in states.rev() {
            draft.accepting.push(state);
            if !self.avoids(&draft)? {
                draft.accepting.pop();
            }
        }
        draft.matrices()
    }

    fn avoids(&self, draft: &Draft) -> Result<bool> {
        let matrices = draft.matrices()?;
        Ok(self.moves_of_a_copy(&matrices)?.is_none()
            && self.targets.avoided(&matrices, self.stop)?.is_some())
    }

    /// The moves that make a copy in one of the first few matrices. This is far quicker than the
    /// check of every size.
    fn moves_of_a_copy(&self, matrices: &Digits) -> Result<Option<Vec<Move>>> {
        let (Digits { base, automaton }, moves) = (matrices, matrices.moves());
        let (mut cells, mut places) = (vec![(0, 0, Automaton::START)], Vec::new());
        while let side = base.pow(places.len() as u32 + 1)
            && side <= SMALL_SIDE
        {
            places.insert(0, side / base);
            let split = |&(i, j, state): &(usize, usize, State)| {
                moves[state as usize].iter().map(move |m| (i * base + m.0, j * base + m.1, m.2))
            };
            cells = cells.iter().flat_map(split).collect();
            self.stop.spend(8 * cells.len() as Work)?;
            let mut rows = vec![0; side];
            for &(i, j, state) in &cells {
                rows[i] |= u64::from(automaton.is_accepting(state)) << j;
            }
            let Some(copy) = self.targets.copy_in(&rows, self.stop)? else { continue };
            let mut needed = Vec::new();
            for (i, j) in copy {
                let mut from = Automaton::START;
                for letter in places.iter().map(|at| i / at % base * base + j / at % base) {
                    let to = automaton.next(from, letter);
                    needed.push((std::mem::replace(&mut from, to) as usize, letter, to as usize));
                }
            }
            return Ok(Some(needed));
        }
        Ok(None)
    }
}

/// The top left corner of the least of the matrices that covers the board.
pub(in crate::search) fn corner(matrices: &Digits, board: &Board) -> Result<Matrix> {
    let (base, places) = (matrices.base, matrices.places(board).collect_vec());
    Matrix::from_fn(board, |cell| {
        let digit = |axis: usize, place: usize| board.coordinate(cell, axis) / place % base;
        matrices.automaton.accepts(places.iter().map(|&at| digit(0, at) * base + digit(1, at)))
    })
}
