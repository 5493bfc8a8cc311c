//! A law on one line, as the key `law` has it. See `encodings/law.md`.

use itertools::Itertools;

use super::formula::{for_programs, related, signed_sum};
use crate::encode::law::{Direction, Law, Node, Relation, Room, Signals, Term};

/// Signals share their parts, so written out in full they could be of any length.
const LONGEST_SIGNAL: usize = 600;

pub(super) fn equation(law: &Law, signals: &Signals, entry: Relation, dimension: usize) -> String {
    let written = written(signals, dimension);
    let room = |room: &Room| {
        let sides = Direction::all(dimension).filter(|&side| room.lines(side) > 0);
        let parts = sides.map(|side| format!("{}{}", letter(side, dimension), room.lines(side)));
        parts.reduce(|a, b| format!("{a} {b}")).map_or(String::new(), |p| format!("room({p})"))
    };
    let term =
        |term: &Term| format!("step({})[{}]", term.step.iter().join(","), written[term.signal]);
    let rooms = law.room.iter().map(|each| (each.coefficient.into(), room(each)));
    let terms = law.terms.iter().map(|each| (each.coefficient.into(), term(each)));
    format!("{} {}", for_programs(&related("X", entry)), signed_sum(rooms.chain(terms), "*"))
}

fn letter(side: Direction, dimension: usize) -> String {
    match dimension {
        2 => ["U", "D", "L", "R"][2 * side.axis() + usize::from(side.forwards())].into(),
        _ => format!("{}{}:", if side.forwards() { '+' } else { '-' }, side.axis() + 1),
    }
}

fn written(signals: &Signals, dimension: usize) -> Vec<String> {
    let mut written: Vec<String> = Vec::new();
    for node in signals.nodes() {
        let inner = |&input: &usize| match signals.nodes()[input] {
            Node::And(_) | Node::Or(_) => format!("({})", written[input]),
            _ => written[input].clone(),
        };
        let mut length = 0;
        let mut inputs = node.inputs().iter().map(inner).take_while_inclusive(|input| {
            length += input.len();
            length <= LONGEST_SIGNAL
        });
        let mut signal = match *node {
            Node::One => "X".into(),
            Node::Or(ref none) if none.is_empty() => "false".into(),
            Node::True | Node::And(_) if node.inputs().is_empty() => "true".into(),
            Node::True | Node::And(_) => inputs.join(" & "),
            Node::Or(_) => inputs.join(" | "),
            Node::Seen(side, _) => format!("{} {}", letter(side, dimension), inputs.join("")),
        };
        if signal.len() > LONGEST_SIGNAL {
            signal = format!("{}...", &signal[..LONGEST_SIGNAL]);
        }
        written.push(signal);
    }
    written
}
