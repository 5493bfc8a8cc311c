//! An answer as text for people, in colour where that is wanted.

use std::io::{self, Write};

use itertools::Itertools;

use super::paint::{BOLD, FAINT, GREEN, RED, YELLOW, paint};
use crate::report::draw::{self, COPY, OPEN};
use crate::report::figure::{self, Drawing, Figure};
use crate::{Answer, Family, Matrix, Shape, Verdict};

/// More would scroll the verdict far out of sight.
const MOST_DRAWINGS: usize = 40;
const MOST_ROWS: usize = 150;
const MOST_COLUMNS: usize = 150;

/// Colours the entries of drawings that have been laid out.
pub(super) fn paint_drawings(colour: bool, drawings: &str) -> String {
    let entry = |symbol: char| match symbol {
        '.' => paint(colour, FAINT, "."),
        COPY => paint(colour, RED, &symbol.to_string()),
        OPEN => paint(colour, GREEN, &symbol.to_string()),
        _ => symbol.into(),
    };
    let line = |line: &str| match line.contains("weight") {
        true => line.to_owned(),
        false => line.chars().map(entry).collect(),
    };
    drawings.split_inclusive('\n').map(line).collect()
}

/// The same, a line at a time.
pub(super) fn write_painted(drawings: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut lines = drawings.split_inclusive('\n');
    lines.try_for_each(|line| out.write_all(paint_drawings(true, line).as_bytes()))
}

/// The text and a blank line, unless there is no text.
pub(super) fn paragraph(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{text}\n") }
}

pub(super) fn patterns(colour: bool, family: &Family) -> String {
    let patterns = family.patterns();
    let drawings = patterns.iter().take(MOST_DRAWINGS).map(draw::lines).collect_vec();
    let heading = if patterns.len() == 1 { "Pattern:" } else { "Patterns:" };
    let mut text = format!("{heading}\n{}", paint_drawings(colour, &draw::side_by_side(&drawings)));
    if patterns.len() > drawings.len() {
        text += &format!("and {} more\n", patterns.len() - drawings.len());
    }
    text
}

/// The drawing of a shape under its heading, unless it is too large for a terminal.
pub(super) fn shape(shape: Option<&Shape>) -> String {
    let drawn = shape.map(Shape::cells).filter(|cells| fits(cells));
    drawn.map_or(String::new(), |cells| {
        format!("\nShape:\n{}", draw::side_by_side(&[draw::shape(cells)]))
    })
}

fn fits(matrix: &Matrix) -> bool {
    let board = matrix.board();
    let columns = board.sides()[board.dimension() - 1];
    columns <= MOST_COLUMNS && board.cells() / columns <= MOST_ROWS
}

/// The account, the command's notes, and the matrices.
pub(super) fn account(colour: bool, answer: &Answer, notes: &[String]) -> String {
    let style = if answer.verdict() == Verdict::Unknown { YELLOW } else { BOLD };
    let mut text = String::new();
    let exhausted = answer.stopped() == Some(crate::Stopped::Incomplete);
    for (index, sentence) in answer.statement().terminal(notes, exhausted).iter().enumerate() {
        text += &paint(colour && index == 0, style, sentence);
        text.push('\n');
    }
    let all = figure::matrices(answer.verified.fact());
    let shows_any = all.is_empty() || all.iter().any(fits);
    let figures = if shows_any { Figure::all_of(&answer.verified) } else { Vec::new() };
    let drawn = figures.into_iter().filter(|f| fits(&f.matrix)).take(MOST_DRAWINGS).collect_vec();
    if !drawn.is_empty() {
        text += &format!("\n{}", paint_drawings(colour, &Drawing::Text.render(&drawn)));
    }
    if drawn.len() < all.len() {
        let (left, all) = (all.len() - drawn.len(), all.len());
        text += &format!("\nMatrices not drawn here: {left} of {all}. See --json or --figure.\n");
    }
    text
}
