//! The table of signals as `lean/Avoidsat/Law/` wants it, and the folds with their results.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::encode::law::{Direction, Node, Signal, Signals};
use crate::lean::syntax::{column, direction, list};

/// The first two signals of every table.
pub(super) const ON_BOARD: Signal = 0;
pub(super) const ONE: Signal = 1;

/// A certificate's signals, renumbered, with each conjunction flat and built once.
pub(super) struct Table {
    pub signals: Signals,
    renamed: Vec<Signal>,
}

/// A signal that says that ones can be placed at `others`, with `root` on the cell at hand.
pub(super) struct Rooted {
    pub signal: Signal,
    /// If not, two points were folded apart, and it may also hold where they cannot.
    pub exact: bool,
    pub written: String,
}

impl Table {
    pub fn new(listed: &Signals) -> Self {
        let (mut signals, mut renamed) = (Signals::from(vec![Node::True, Node::One]), Vec::new());
        for node in listed.nodes() {
            let inputs = node.inputs().iter().map(|&input| renamed[input]).collect_vec();
            renamed.push(match *node {
                Node::True => ON_BOARD,
                Node::One => ONE,
                Node::And(_) => signals.and(inputs),
                Node::Or(_) => signals.or(inputs),
                Node::Seen(side, _) => signals.add(Node::Seen(side, inputs[0])),
            });
        }
        Self { signals, renamed }
    }

    /// The new number of one of the certificate's signals.
    pub fn renamed(&self, listed: Signal) -> Signal {
        self.renamed[listed]
    }

    /// Performs folds that the checker has accepted, and notes the signal that each one makes.
    pub fn fold(
        &mut self,
        sides: &[usize],
        root: &[usize],
        others: &[Vec<usize>],
        folds: &[Direction],
    ) -> Rooted {
        let signals = &mut self.signals;
        // Where each point is now, with the cell that it started from and its signal.
        let mut points = others.iter().map(|point| (point.clone(), (point, ONE))).collect_vec();
        let border = |side: Direction| if side.forwards() { sides[side.axis()] - 1 } else { 0 };
        let mut edges: BTreeMap<Direction, (usize, usize)> =
            Direction::all(sides.len()).map(|side| (side, (border(side), 0))).collect();
        let (mut steps, mut exact) = (Vec::new(), true);
        for &side in folds {
            let (line, owed) = edges[&side];
            let inner = line.saturating_add_signed(-side.sign());
            let outer =
                points.extract_if(.., |point| point.0[side.axis()] == line).into_group_map();
            let mut moved = Vec::new();
            for (mut place, joined) in outer.into_iter().sorted() {
                let room = signals.room(side, owed);
                let there = signals.and(joined.iter().map(|point| point.1).chain([room]));
                let (origin, seen) = (joined[0].0, signals.add(Node::Seen(side, there)));
                place[side.axis()] = inner;
                points.push((place, (origin, seen)));
                moved.push(format!("({}, {seen})", list(origin)));
            }
            exact &= moved.len() <= 1;
            edges.insert(side, (inner, if moved.is_empty() { owed + 1 } else { 0 }));
            steps.push(format!("({}, {})", direction(side), list(moved)));
        }
        let rooms = edges.iter().map(|(&side, &(_, owed))| signals.room(side, owed)).collect_vec();
        let signal = signals.and(rooms.into_iter().chain(points.iter().map(|(_, point)| point.1)));
        let (sides, root, others) = (list(sides), list(root), list(others.iter().map(list)));
        let written =
            format!("⟨{sides}, {root}, {others},\n    {}, {signal}, {exact}⟩", list(steps));
        Rooted { signal, exact, written }
    }

    pub fn written(&self) -> String {
        let node = |(number, node): (usize, &Node)| {
            let node = match node {
                Node::True => ".always".into(),
                Node::One => ".one".into(),
                Node::And(inputs) => format!(".and {}", list(inputs)),
                Node::Or(inputs) => format!(".or {}", list(inputs)),
                Node::Seen(side, input) => format!(".seen {} {input}", direction(*side)),
            };
            format!("/- {number} -/ {node}")
        };
        column(self.signals.nodes().iter().enumerate().map(node))
    }
}
