//! "This cell is blocked" as a signal, derived from the patterns.
//!
//! The pattern is folded towards a root, one outermost line at a time. Each point of what is left
//! carries a signal, and the invariant is: the root's cell is blocked in this way iff the remaining
//! lines can be placed around it, in order and with the owed room beyond them, so that each point's
//! signal holds where the point lands.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Direction, Node, Signal, Signals};
use crate::error::{Result, require};
use crate::matrix::Family;

/// For each 1 of each pattern, the sides from which its lines are folded, in order.
pub type Folds = Vec<Vec<Vec<Direction>>>;

pub struct Folding {
    /// The points that carry a signal, relative to the root.
    points: BTreeMap<Vec<isize>, Signal>,
    /// On each side of the root: the lines still to fold, and the room owed beyond them.
    sides: BTreeMap<Direction, (usize, usize)>,
}

impl Folding {
    /// The ones at `points` must be placed, in a shape with these `sides`, around `root`.
    pub fn new(
        signals: &mut Signals,
        sides: &[usize],
        root: &[usize],
        ones: &[Vec<usize>],
    ) -> Self {
        let one = signals.add(Node::One);
        let relative =
            |p: &Vec<usize>| p.iter().zip(root).map(|(&x, &r)| x as isize - r as isize).collect();
        let lines = |d: Direction| match d.forwards() {
            true => sides[d.axis()] - 1 - root[d.axis()],
            false => root[d.axis()],
        };
        Self {
            points: ones.iter().map(|point| (relative(point), one)).collect(),
            sides: Direction::all(sides.len()).map(|d| (d, (lines(d), 0))).collect(),
        }
    }

    pub fn lines_left(&self, side: Direction) -> usize {
        self.sides.get(&side).map_or(0, |side| side.0)
    }

    /// Folds the outermost line on this side into the next. Returns false, and changes nothing, if
    /// there is no such line or it holds two points: they would have to agree on where it lies.
    ///
    /// If `loosely` is set the two lines may coincide. That is for guessing laws, not for `blocked`.
    pub fn fold(&mut self, signals: &mut Signals, side: Direction, loosely: bool) -> bool {
        let Some((lines, room)) = self.sides.get_mut(&side).filter(|side| side.0 > 0) else {
            return false;
        };
        let outermost = side.sign() * *lines as isize;
        let on_line = self.points.iter().filter(|(point, _)| point[side.axis()] == outermost);
        let Ok(found) = on_line.map(|(point, &signal)| (point.clone(), signal)).at_most_one()
        else {
            return false;
        };
        *lines -= 1;
        let Some((mut point, signal)) = found else {
            *room += usize::from(!loosely);
            return true;
        };
        self.points.remove(&point);
        point[side.axis()] -= side.sign();
        let owed = signals.room(side, std::mem::take(room));
        let there = signals.and([signal, owed]);
        let seen = signals.add(Node::Seen(side, there));
        let seen = if loosely { signals.or([there, seen]) } else { seen };
        let joined = signals.and(self.points.get(&point).copied().into_iter().chain([seen]));
        self.points.insert(point, joined);
        true
    }

    /// The signal at the root, once every line is folded.
    pub fn finish(self, signals: &mut Signals) -> Option<Signal> {
        if self.sides.values().any(|&(lines, _)| lines > 0) {
            return None;
        }
        let rooms = self.sides.iter().map(|(&side, &(_, room))| signals.room(side, room));
        let all = rooms.chain(self.points.into_values()).collect_vec();
        Some(signals.and(all))
    }
}

/// The signal that holds at a cell iff the other cells of some copy through it are all 1.
pub fn blocked(signals: &mut Signals, family: &Family, folds: &Folds) -> Result<Signal> {
    require!(
        folds.iter().map(Vec::len).eq(family.patterns().iter().map(|pattern| pattern.weight())),
        Input,
        "the folds do not match the patterns: there must be one list for each 1"
    );
    let mut reasons = Vec::new();
    for (pattern, folds) in family.patterns().iter().zip(folds) {
        for (root, sides) in pattern.points().into_iter().zip(folds) {
            let others = pattern.points().into_iter().filter(|point| *point != root).collect_vec();
            let mut folding = Folding::new(signals, pattern.board().sides(), &root, &others);
            let folded = sides.iter().all(|&side| folding.fold(signals, side, false));
            let reason = folding.finish(signals).filter(|_| folded);
            require!(
                reason.is_some(),
                Input,
                "the folds do not reduce the pattern {pattern} to a cell"
            );
            reasons.extend(reason);
        }
    }
    Ok(signals.or(reasons))
}
