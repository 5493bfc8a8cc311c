//! Small phrases and pieces of mathematics. The latter come without their dollars.

use itertools::Itertools;

use crate::encode::Goal;
use crate::encode::law::Weight;
use crate::matrix::Board;
use crate::report::formula::{self, typeset};

/// Such as `1 one` or `3 ones`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn ones(count: usize) -> String {
    counted(count, "one")
}

/// Such as `a, b and c`.
pub(super) fn listed(items: impl IntoIterator<Item = impl ToString>, link: &str) -> String {
    match &items.into_iter().map(|item| item.to_string()).collect_vec()[..] {
        [first @ .., last] if !first.is_empty() => format!("{} {link} {last}", first.join(", ")),
        few => few.concat(),
    }
}

pub(super) fn tuple(numbers: impl IntoIterator<Item = impl ToString>) -> String {
    format!("({})", numbers.into_iter().map(|number| number.to_string()).join(","))
}

pub(super) fn size(board: &Board) -> String {
    board.sides().iter().join(r" \times ")
}

pub(super) fn any_size(dimension: usize) -> String {
    typeset(&formula::any_board(dimension))
}

pub(super) fn side_names(dimension: usize) -> Vec<String> {
    formula::side_names(dimension).iter().map(|name| typeset(name)).collect()
}

/// A weight in the form that holds on every board.
pub(super) fn general(weight: &Weight) -> String {
    typeset(&formula::general(weight))
}

/// A weight as simply as it can be written for the boards whose sides are at least these.
pub(super) fn from_sides(weight: &Weight, least: &[usize]) -> String {
    match weight.margins().iter().zip(least).all(|(margin, side)| margin <= side) {
        true => typeset(&formula::expanded(weight)),
        false => general(weight),
    }
}

/// Such as ``every $h \times w$ board with $h \ge 3$``, with its dollars.
pub(super) fn boards_from(least: &[usize]) -> String {
    let board = format!("every ${}$ board", any_size(least.len()));
    with(board, needs(least))
}

/// What the sides must be at least, with dollars.
pub(super) fn needs(least: &[usize]) -> Vec<String> {
    let needs = side_names(least.len()).into_iter().zip(least).filter(|&(_, &side)| side > 1);
    needs.map(|(name, side)| format!(r"${name} \ge {side}$")).collect()
}

pub(super) fn with(subject: String, needs: Vec<String>) -> String {
    if needs.is_empty() { subject } else { format!("{subject} with {}", listed(needs, "and")) }
}

/// Says where a formula for every board takes a simpler form, if it does. Ends in a full stop.
pub(super) fn multiplied_out(weight: &Weight) -> String {
    let margins = weight.margins();
    let (needs, expanded) = (needs(&margins), from_sides(weight, &margins));
    match needs.is_empty() {
        true if expanded == general(weight) => String::new(),
        true => format!(" This number equals ${expanded}$."),
        false => format!(" For {} this number equals ${expanded}$.", listed(needs, "and")),
    }
}

/// The cells that share one coordinate are called this.
pub(super) fn line(dimension: usize, axis: usize) -> &'static str {
    if dimension == 2 { ["row", "column"][axis] } else { "slice" }
}

/// One line of each axis, given their numbers from 0.
pub(super) fn lines(numbers: &[usize]) -> String {
    let name = |(axis, x): (usize, &usize)| match numbers.len() {
        2 => format!("{} {}", line(2, axis), x + 1),
        _ => format!("slice {} of axis {}", x + 1, axis + 1),
    };
    listed(numbers.iter().enumerate().map(name), "and")
}

/// The kind of matrix that a goal asks for, without an article.
pub(super) fn sought(goal: Goal) -> String {
    match goal {
        Goal::Heavier(most) => format!("avoider with more than {}", ones(most)),
        Goal::Lighter(least) => format!("maximal matrix with fewer than {}", ones(least)),
        Goal::Maximal(Some(weight)) => format!("maximal matrix with exactly {}", ones(weight)),
        Goal::Maximal(None) => "maximal matrix".into(),
        Goal::Witness => "witness".into(),
        Goal::Semisaturating(least) => {
            format!("semisaturating matrix with fewer than {}", ones(least))
        }
    }
}

pub(super) fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with('a') { "an" } else { "a" })
}
