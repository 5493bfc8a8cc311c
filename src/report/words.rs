//! Small phrases, with the marks of [`typeset`](super::typeset).

use std::ops::Range;

use itertools::Itertools;

use super::formula::{self, any_size, size};
use crate::encode::law::Weight;
use crate::matrix::{Ground, Objective};

/// A clause as a sentence.
pub(super) fn sentence(clause: &str) -> String {
    let (first, rest) = clause.split_at_checked(1).unwrap_or(("", clause));
    format!("{}{rest}.", first.to_uppercase())
}

/// Such as `1 one` or `3 ones`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn ones(count: usize) -> String {
    counted(count, "one")
}

pub(super) fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with('a') { "an" } else { "a" })
}

/// Such as `a, b and c`.
pub(super) fn listed(items: impl IntoIterator<Item = impl ToString>, link: &str) -> String {
    match &items.into_iter().map(|item| item.to_string()).collect_vec()[..] {
        [first @ .., last] if !first.is_empty() => format!("{} {link} {last}", first.join(", ")),
        few => few.concat(),
    }
}

/// Rising numbers, as in `7, 9 to 12`.
pub(super) fn runs(numbers: &[usize]) -> String {
    let run = |run: &[usize]| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        _ => run.iter().join(", "),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(run).join(", ")
}

/// Such as `the 4x4 board` or `this 4x4 shape`.
pub(super) fn place(ground: &Ground) -> String {
    match ground.shape() {
        Some(_) => format!("this ${}$ shape", size(ground.board())),
        None => format!("the ${}$ board", size(ground.board())),
    }
}

/// Such as `4x4 matrix` or `matrices on this 4x4 shape`.
pub(super) fn located(noun: &str, ground: &Ground) -> String {
    match ground.shape() {
        Some(_) => format!("{noun} on {}", place(ground)),
        None => format!("${}$ {noun}", size(ground.board())),
    }
}

/// That ex, sat or ssat stands in a relation, which is given its symbol.
pub(super) fn value(name: Objective, ground: &Ground, relate: impl Fn(&str) -> String) -> String {
    let symbol = format!(r"\operatorname{{{name}}}\implied{{(S, P)}}");
    match ground.shape() {
        Some(_) => format!("on {}, ${}$", place(ground), relate(&symbol)),
        None => format!("${}$", relate(&formula::function(name, &size(ground.board())))),
    }
}

/// What the sides must be at least, as in `h >= 2 and w >= 3`. `None` if that is nothing.
pub(super) fn needs(least: &[usize]) -> Option<String> {
    let needs = formula::sides(least.len()).into_iter().zip(least).filter(|&(_, &side)| side > 1);
    let needs = listed(needs.map(|(name, side)| format!(r"${name} \ge {side}$")), "and");
    Some(needs).filter(|needs| !needs.is_empty())
}

/// Ends a claim about the boards whose sides are at least these.
pub(super) fn boards_from(least: &[usize]) -> String {
    needs(least).map_or("on every board".into(), |needs| format!("for {needs}"))
}

/// That this is the weight of all maximal matrices, and where it takes a simpler form.
pub(super) fn fixed_count(weight: &Weight) -> Vec<String> {
    let (size, count) = (any_size(weight.dimension()), formula::on_every_board(weight));
    let claim = format!("a maximal ${size}$ matrix has ${count}$ ones");
    [claim].into_iter().chain(multiplied_out(weight)).collect()
}

fn multiplied_out(weight: &Weight) -> Option<String> {
    Some(format!("for {} that is ${}$", needs(&weight.margins())?, formula::expanded(weight)))
}

/// The cells that share one coordinate are called this.
pub(super) fn line(dimension: usize, axis: usize) -> &'static str {
    if dimension == 2 { ["row", "column"][axis] } else { "slice" }
}

/// Such as `rows`, or `slices of axis 1`.
pub(super) fn all_lines(dimension: usize, axis: usize) -> String {
    let of = if dimension == 2 { String::new() } else { format!(" of axis {}", axis + 1) };
    format!("{}s{of}", line(dimension, axis))
}

/// Adjacent lines on each axis, given their numbers from 0.
pub(super) fn lines(runs: impl ExactSizeIterator<Item = Range<usize>>) -> String {
    let dimension = runs.len();
    let name = |(axis, run): (usize, Range<usize>)| match run.len() {
        _ if dimension > 2 => format!("slice {} of axis {}", run.end, axis + 1),
        1 => format!("{} {}", line(2, axis), run.end),
        _ => format!("{}s {} to {}", line(2, axis), run.start + 1, run.end),
    };
    listed(runs.enumerate().map(name), "and")
}

/// One line of each axis.
pub(super) fn single_lines(numbers: &[usize]) -> String {
    lines(numbers.iter().map(|&x| x..x + 1))
}

pub(super) fn classes(count: usize) -> String {
    format!("{count} class{}", if count == 1 { "" } else { "es" })
}

/// The matrices among which an objective looks for the best, without an article.
pub(super) fn candidate(objective: Objective) -> &'static str {
    match objective {
        Objective::Ex => "avoider",
        Objective::Sat => "maximal matrix",
        Objective::Ssat => "semisaturating matrix",
    }
}
