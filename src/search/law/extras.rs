//! Signals that neither the law nor "blocked" uses, but that an induction may need.

use itertools::Itertools;

use crate::encode::law::{Direction, Node, Signal, Signals};

/// Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search) enum Extras {
    /// "There is a 1 before this cell on each of these axes", and likewise after it.
    Orthants,
    /// Each signal, seen along each other axis.
    Carried,
    /// Each signal, with its ones free to lie further along another axis.
    Shadows,
    /// No more signals, but lemmas may name a conjunction or disjunction as if it were one.
    Compound,
}

pub(super) fn add(signals: &mut Signals, dimension: usize, extras: Extras) {
    let mut mentions_matrix: Vec<bool> = Vec::new();
    let mut moving = Vec::new();
    for (signal, node) in signals.nodes().iter().enumerate() {
        mentions_matrix
            .push(*node == Node::One || node.inputs().iter().any(|&i| mentions_matrix[i]));
        if let (&Node::Seen(side, _), true) = (node, mentions_matrix[signal]) {
            moving.push((signal, side));
        }
    }
    let one = signals.add(Node::One);
    for forwards in [false, true] {
        for axes in (0..dimension).powerset() {
            let carry =
                |inner, axis| signals.add(Node::Seen(Direction::new(axis, forwards), inner));
            axes.into_iter().fold(one, carry);
        }
    }
    if extras < Extras::Carried {
        return;
    }
    moving.extend(Direction::all(dimension).map(|side| (signals.add(Node::Seen(side, one)), side)));
    for (signal, side) in moving {
        for across in Direction::all(dimension).filter(|other| other.axis() != side.axis()) {
            signals.add(Node::Seen(across, signal));
            if extras >= Extras::Shadows {
                shadow(signals, signal, across);
            }
        }
    }
}

/// Where the signal asks for a 1, its shadow asks only for a 1 further this way. So the shadow of
/// "two ones above" is "two rows above with a 1 to the left". `None` if the signal looks the other way.
fn shadow(signals: &mut Signals, signal: Signal, way: Direction) -> Option<Signal> {
    match signals.nodes()[signal].clone() {
        Node::One => Some(signals.add(Node::Seen(way, signal))),
        Node::True => Some(signal),
        Node::Seen(side, _) if side.axis() == way.axis() => (side == way).then_some(signal),
        Node::Seen(side, input) => {
            let input = shadow(signals, input, way)?;
            Some(signals.add(Node::Seen(side, input)))
        }
        Node::And(inputs) => {
            let inputs: Option<Vec<_>> = inputs.iter().map(|&i| shadow(signals, i, way)).collect();
            Some(signals.and(inputs?))
        }
        Node::Or(_) => None,
    }
}
