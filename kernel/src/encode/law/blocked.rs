//! "This cell is blocked" as a signal, derived from the patterns.
//!
//! The pattern is folded towards a root, one outermost line at a time. Each point of what is left
//! carries a signal, and the invariant is: the root's cell is blocked in this way iff the remaining
//! lines can be placed around it, in order and with the owed room beyond them, so that each point's
//! signal holds where the point lands. Once two points have been folded apart, only "only if" remains.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Direction, Node, Signal, Signals};
use crate::error::{Result, fail, require};
use crate::matrix::Family;
use crate::stop::Stop;

/// For each 1 of each pattern, the sides from which its lines are folded, in order.
pub type Folds = Vec<Vec<Vec<Direction>>>;

pub struct Folding {
    /// The points that carry a signal, relative to the root.
    points: BTreeMap<Vec<isize>, Signal>,
    /// On each side of the root: the lines still to fold, and the room owed beyond them.
    sides: BTreeMap<Direction, (usize, usize)>,
    /// No two points have been folded apart.
    exact: bool,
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
            exact: true,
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
        self.outermost(side).len() <= 1 && self.fold_apart(signals, side, loosely)
    }

    /// As [`Self::fold`], but several points on the line each find a place for it on their own.
    pub fn fold_apart(&mut self, signals: &mut Signals, side: Direction, loosely: bool) -> bool {
        let on_line = self.outermost(side);
        let Some((lines, room)) = self.sides.get_mut(&side).filter(|side| side.0 > 0) else {
            return false;
        };
        *lines -= 1;
        if on_line.is_empty() {
            *room += usize::from(!loosely);
            return true;
        }
        self.exact &= on_line.len() == 1;
        let owed = signals.room(side, std::mem::take(room));
        for (mut point, signal) in on_line {
            self.points.remove(&point);
            point[side.axis()] -= side.sign();
            let there = signals.and([signal, owed]);
            let seen = signals.add(Node::Seen(side, there));
            let seen = if loosely { signals.or([there, seen]) } else { seen };
            let joined = signals.and(self.points.get(&point).copied().into_iter().chain([seen]));
            self.points.insert(point, joined);
        }
        true
    }

    /// The points on the outermost line of this side, if a line is left there.
    pub fn outermost(&self, side: Direction) -> Vec<(Vec<isize>, Signal)> {
        let line = side.sign() * self.lines_left(side) as isize;
        let on_line = self.points.iter().filter(|(p, _)| line != 0 && p[side.axis()] == line);
        on_line.map(|(point, &signal)| (point.clone(), signal)).collect()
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

/// Two signals that enclose "the other cells of some copy through this cell are all 1".
#[derive(Clone, Copy, Debug)]
pub struct Blocked {
    /// Holds only at blocked cells.
    pub surely: Signal,
    /// Holds at every blocked cell.
    pub possibly: Signal,
}

impl Blocked {
    /// Unless points may be folded `apart`, the two signals are the same.
    pub fn new(
        signals: &mut Signals,
        family: &Family,
        folds: &Folds,
        apart: bool,
        stop: &Stop,
    ) -> Result<Self> {
        require!(
            folds.iter().map(Vec::len).eq(family.patterns().iter().map(|pattern| pattern.weight())),
            Input,
            "the folds do not match the patterns: there must be one list for each 1"
        );
        let fold = if apart { Folding::fold_apart } else { Folding::fold };
        let (mut sure, mut possible, mut pacer) = (Vec::new(), Vec::new(), stop.pacer());
        for (pattern, folds) in family.patterns().iter().zip(folds) {
            for (root, sides) in pattern.points().into_iter().zip(folds) {
                let others = pattern.points().into_iter().filter(|p| *p != root).collect_vec();
                pacer.spend(others.len() * sides.len())?;
                let mut folding = Folding::new(signals, pattern.board().sides(), &root, &others);
                let folded = sides.iter().all(|&side| fold(&mut folding, signals, side, false));
                let exact = folding.exact;
                let Some(reason) = folding.finish(signals).filter(|_| folded) else {
                    fail!(Input, "the folds do not reduce the pattern {pattern} to a cell");
                };
                sure.extend(exact.then_some(reason));
                possible.push(reason);
            }
        }
        Ok(Self { surely: signals.or(sure), possibly: signals.or(possible) })
    }
}
