//! Copies a law and its lemmas to a table of just the signals they use, turning the board as it goes.
//!
//! Every search runs on one standard orientation of the patterns, and its result is turned back. So
//! all rotations and reflections of a pattern get the same answer.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::encode::law::{
    Direction, Folds, Law, Lemma, Node, Offset, Part, Polynomial, Reach, Room, Signal, Signals,
    Term,
};
use crate::matrix::{Board, Family, Matrix, Symmetry};
use crate::rules::stretchable::Stretchable;

/// Above this dimension the orders of the axes are too many to try, and only reflections are.
const MOST_PERMUTED_AXES: usize = 5;

/// The symmetry that takes the user's orientation to the standard one.
#[derive(Clone, Debug)]
pub(in crate::search) struct Turn(Symmetry);

impl Turn {
    pub fn none(dimension: usize) -> Self {
        Self(Symmetry::identity(dimension))
    }

    /// The orientation with the short sides first and the ones as early as possible.
    pub fn standard(family: &Family) -> Self {
        let d = family.dimension();
        let cells: usize = family.patterns().iter().map(|pattern| pattern.board().cells()).sum();
        let permuted = d <= MOST_PERMUTED_AXES && cells << d <= 1 << 13;
        let orders = (0..d).permutations(d).take(if permuted { usize::MAX } else { 1 });
        let turns = Symmetry::with_orders(orders).map(Self);
        let key = |turn: &Self| {
            let image = |p: &Matrix| (p.board().clone(), p.ones().collect_vec());
            turn.family(family).patterns().iter().map(image).sorted().collect_vec()
        };
        turns.min_by_key(key).unwrap_or_else(|| Self::none(d))
    }

    /// From the user's orientation to the standard one.
    pub fn family(&self, family: &Family) -> Family {
        let turned = family.patterns().iter().map(|p| self.0.image(p));
        Family::new(turned.collect()).expect("turning keeps a family valid")
    }

    /// The turn with the two orientations exchanged.
    pub fn reversed(&self) -> Self {
        let flipped = self.per_axis(|axis| self.0.flipped[axis]);
        Self(Symmetry { axes: self.per_axis(|axis| axis), flipped })
    }

    /// This and the following go from the standard orientation back to the user's.
    pub fn direction(&self, side: Direction) -> Direction {
        Direction::new(self.0.axes[side.axis()], side.forwards() != self.0.flipped[side.axis()])
    }

    pub fn matrix(&self, matrix: &Matrix) -> Matrix {
        self.reversed().0.image(matrix)
    }

    pub fn polynomial(&self, polynomial: &Polynomial) -> Polynomial {
        let turned = |axes: &Vec<usize>| axes.iter().map(|&a| self.0.axes[a]).sorted().collect();
        polynomial.iter().map(|(axes, &coefficient)| (turned(axes), coefficient)).collect()
    }

    pub fn patterns(&self, family: &Family) -> Family {
        let turned = family.patterns().iter().map(|pattern| self.matrix(pattern));
        Family::new(turned.collect()).expect("turning keeps a family valid")
    }

    pub fn stretchable(&self, Stretchable { matrix, lines }: &Stretchable) -> Stretchable {
        let lines = self.point(matrix.board(), matrix.board().cell(lines));
        Stretchable { matrix: self.matrix(matrix), lines }
    }

    pub fn reach(&self, reach: &Reach) -> Reach {
        let (before, after) = self.margins(&reach.before, &reach.after);
        Reach { before, after }
    }

    /// `family` is in the standard orientation.
    pub fn folds(&self, family: &Family, folds: &Folds) -> Folds {
        let of = |(pattern, folds): (&Matrix, &Vec<Vec<Direction>>)| {
            let ones = pattern.ones().map(|one| self.point(pattern.board(), one));
            let turned =
                folds.iter().map(|sides| sides.iter().map(|&s| self.direction(s)).collect());
            ones.zip(turned).sorted().map(|(_, sides)| sides).collect()
        };
        family.patterns().iter().zip(folds).map(of).collect()
    }

    fn point(&self, board: &Board, cell: usize) -> Vec<usize> {
        self.per_axis(|axis| {
            let x = board.coordinate(cell, axis);
            if self.0.flipped[axis] { board.sides()[axis] - 1 - x } else { x }
        })
    }

    fn offset(&self, offset: &Offset) -> Offset {
        self.per_axis(|axis| if self.0.flipped[axis] { -offset[axis] } else { offset[axis] })
    }

    fn margins(&self, before: &[u8], after: &[u8]) -> (Vec<u8>, Vec<u8>) {
        let pick = |kept: &[u8], other: &[u8]| {
            self.per_axis(|axis| if self.0.flipped[axis] { other[axis] } else { kept[axis] })
        };
        (pick(before, after), pick(after, before))
    }

    /// A value for each of the user's axes, from one for each standard axis.
    fn per_axis<T>(&self, value: impl Fn(usize) -> T) -> Vec<T> {
        (0..self.0.axes.len()).sorted_by_key(|&axis| self.0.axes[axis]).map(value).collect()
    }
}

pub(in crate::search) struct Rewriter<'a> {
    old: &'a Signals,
    new: Signals,
    turn: Turn,
    copies: FxHashMap<Signal, Signal>,
}

impl<'a> Rewriter<'a> {
    pub fn new(old: &'a Signals, turn: &Turn) -> Self {
        Self { old, new: Signals::default(), turn: turn.clone(), copies: FxHashMap::default() }
    }

    pub fn unturned(old: &'a Signals, dimension: usize) -> Self {
        Self::new(old, &Turn::none(dimension))
    }

    pub fn signal(&mut self, signal: Signal) -> Signal {
        if let Some(&copy) = self.copies.get(&signal) {
            return copy;
        }
        let node = &self.old.nodes()[signal];
        let inputs = self.signals(node.inputs());
        let copy = match *node {
            Node::One | Node::True => self.new.add(node.clone()),
            Node::And(_) => self.new.and(inputs),
            Node::Or(_) => self.new.or(inputs),
            Node::Seen(side, _) => self.new.add(Node::Seen(self.turn.direction(side), inputs[0])),
        };
        self.copies.insert(signal, copy);
        copy
    }

    fn signals(&mut self, signals: &[Signal]) -> Vec<Signal> {
        signals.iter().map(|&signal| self.signal(signal)).collect()
    }

    pub fn law(&mut self, law: &Law) -> Law {
        let room = |room: &Room| {
            let (before, after) = self.turn.margins(&room.before, &room.after);
            Room { before, after, ..*room }
        };
        let room = law.room.iter().map(room).collect();
        let mut term = |term: &Term| Term {
            signal: self.signal(term.signal),
            step: self.turn.offset(&term.step),
            ..*term
        };
        Law { room, terms: law.terms.iter().map(&mut term).collect() }
    }

    pub fn lemma(&mut self, lemma: &Lemma) -> Lemma {
        let mut part = |part: &Part| Part {
            at: self.turn.offset(&part.at),
            holds: self.signals(&part.holds),
            fails: self.signals(&part.fails),
        };
        lemma.iter().map(&mut part).collect()
    }

    pub fn finish(self) -> Signals {
        self.new
    }
}
