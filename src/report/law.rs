//! A law in symbols and in words.

use itertools::Itertools;

use super::formula::signed_sum;
use crate::encode::law::{Direction, Law, Node, Room, Signals, Term};

/// Signals share their parts, so written out in full they could be of any length.
const LONGEST_PHRASE: usize = 600;

/// A valid law, written for people.
pub(crate) struct Wording {
    pub equation: String,
    /// What the equation's symbols mean, a sentence each.
    pub legend: Vec<String>,
}

impl Wording {
    pub fn of(law: &Law, signals: &Signals, dimension: usize) -> Self {
        let (symbols, words) =
            (phrases(signals, dimension, false), phrases(signals, dimension, true));
        let room_symbol = |room: &Room| {
            let sides = Direction::all(dimension).filter(|&side| room.lines(side) > 0);
            let parts =
                sides.map(|side| format!("{}{}", letter(side, dimension), room.lines(side)));
            parts.reduce(|a, b| format!("{a} {b}")).map_or(String::new(), |p| format!("room({p})"))
        };
        let term_symbol =
            |term: &Term| format!("step({})[{}]", term.step.iter().join(","), symbols[term.signal]);
        let rooms = law.room.iter().map(|room| (room.coefficient.into(), room_symbol(room)));
        let terms = law.terms.iter().map(|term| (term.coefficient.into(), term_symbol(term)));
        let mut legend = Vec::new();
        if let Some(room) = law.room.iter().find(|room| !room_symbol(room).is_empty()) {
            let sides = Direction::all(dimension).filter(|&side| room.lines(side) > 0);
            let mut needs =
                sides.map(|side| format!("{} {}", room.lines(side), place(side, dimension)));
            let (symbol, needs) = (room_symbol(room), needs.join(" and "));
            legend.push(format!("{symbol} is 1 where lines are left: at least {needs}."));
        }
        if !law.terms.is_empty() {
            legend.push(
                "step(s)[e] is e one step s on, if that cell exists, less e here, if one step back does.".into());
            legend.push(
                "So each step sums to 0 over the board, and the weight depends on the board alone."
                    .into(),
            );
        }
        for signal in law.terms.iter().map(|term| term.signal).unique() {
            legend.push(format!("{} says that the cell {}.", symbols[signal], words[signal]));
        }
        Self { equation: format!("X = {}", signed_sum(rooms.chain(terms))), legend }
    }
}

fn letter(side: Direction, dimension: usize) -> String {
    match dimension {
        2 => ["U", "D", "L", "R"][2 * side.axis() + usize::from(side.forwards())].into(),
        _ => format!("{}{}:", if side.forwards() { '+' } else { '-' }, side.axis() + 1),
    }
}

fn place(side: Direction, dimension: usize) -> String {
    let plane = ["above", "below", "to the left", "to the right"];
    match (dimension, side.forwards()) {
        (2, forwards) => plane[2 * side.axis() + usize::from(forwards)].into(),
        (_, false) => format!("earlier on axis {}", side.axis() + 1),
        (_, true) => format!("later on axis {}", side.axis() + 1),
    }
}

/// Each signal as a formula or, if `in_words`, as a predicate of a cell.
fn phrases(signals: &Signals, dimension: usize, in_words: bool) -> Vec<String> {
    let mut phrases: Vec<String> = Vec::new();
    for node in signals.nodes() {
        let pick =
            |symbol: &'static str, words: &'static str| if in_words { words } else { symbol };
        let inner = |&input: &usize| match signals.nodes()[input] {
            Node::And(_) | Node::Or(_) => format!("({})", phrases[input]),
            Node::Seen(..) if in_words && node.inputs().len() > 1 => {
                format!("({})", phrases[input])
            }
            _ => phrases[input].clone(),
        };
        let mut length = 0;
        let mut inputs = node.inputs().iter().map(inner).take_while_inclusive(|phrase| {
            length += phrase.len();
            length <= LONGEST_PHRASE
        });
        let mut phrase = match *node {
            Node::One => pick("X", "is 1").into(),
            Node::Or(ref none) if none.is_empty() => pick("false", "does not exist").into(),
            Node::True | Node::And(_) if node.inputs().is_empty() => pick("true", "exists").into(),
            Node::True | Node::And(_) => inputs.join(pick(" & ", " and ")),
            Node::Or(_) => inputs.join(pick(" | ", " or ")),
            Node::Seen(side, input) => match (in_words, &signals.nodes()[input]) {
                (false, _) => format!("{} {}", letter(side, dimension), inputs.join("")),
                (true, Node::One) => format!("has a 1 {}", place(side, dimension)),
                (true, Node::True) => format!("has a cell {}", place(side, dimension)),
                (true, _) => {
                    format!("has a cell {} that {}", place(side, dimension), inputs.join(""))
                }
            },
        };
        if phrase.len() > LONGEST_PHRASE {
            phrase = format!("{}...", &phrase[..LONGEST_PHRASE]);
        }
        phrases.push(phrase);
    }
    phrases
}
