//! Following an automaton's strategy, on a board of any length.

use std::collections::{BTreeMap, BTreeSet};

use crate::matrix::Board;
use crate::scan::automaton::{Automaton, Letter, State};
use crate::scan::game::words::{Lost, raised, written};

/// A long run of empty slices repeats itself, so only so many at each end are tried.
const REACH: usize = 256;

/// If the set decides the position: the move that leads into it, or none if it lies there.
pub(crate) fn reply(lost: &Lost, board: &Board, ones: &BTreeSet<usize>) -> Option<Option<usize>> {
    if !lost.strip.holds(board) {
        return None;
    }
    let (set, axis) = (&lost.set, lost.strip.axis());
    let mut reading = Reading { set, read: 0, plain: Automaton::START, moved: BTreeMap::new() };
    for (place, letter) in written(board, axis, ones) {
        reading.pass_to(place);
        reading.read(letter);
    }
    reading.pass_to(board.sides()[axis]);
    if set.is_accepting(reading.plain) {
        return Some(None);
    }
    let winning = reading.moved.iter().filter(|(state, _)| set.is_accepting(**state));
    let &(place, cell) = winning.map(|(_, at)| at).min()?;
    let mut point = lost.strip.slice().point(cell);
    point[axis] = place;
    Some(Some(board.cell(&point)))
}

struct Reading<'a> {
    set: &'a Automaton,
    read: usize,
    plain: State,
    /// The states after a move in the slices so far, each with a slice and its cell that lead there.
    moved: BTreeMap<State, (usize, usize)>,
}

impl Reading<'_> {
    fn read(&mut self, letter: Letter) {
        let (set, plain) = (self.set, self.plain);
        self.advance(|state| set.next(state, letter));
        for more in raised(letter, set.letters()) {
            let cell = (more ^ letter).trailing_zeros() as usize;
            self.moved.entry(set.next(plain, more)).or_insert((self.read, cell));
        }
        self.read += 1;
    }

    /// Reads empty slices up to this one.
    fn pass_to(&mut self, end: usize) {
        (0..REACH.min(end - self.read)).for_each(|_| self.read(0));
        let (set, skipped) = (self.set, (end - self.read).saturating_sub(REACH));
        self.advance(|state| set.after_many(state, 0, skipped));
        self.read += skipped;
        (self.read..end).for_each(|_| self.read(0));
    }

    fn advance(&mut self, next: impl Fn(State) -> State) {
        self.plain = next(self.plain);
        for (state, at) in std::mem::take(&mut self.moved) {
            let earliest = self.moved.entry(next(state)).or_insert(at);
            *earliest = at.min(*earliest);
        }
    }
}
