//! An answer as text for people, in colour where that is wanted.

use std::env;
use std::io::IsTerminal;

use itertools::Itertools;

use crate::certificate::{Command, Verdict};
use crate::check::Verified;
use crate::matrix::Family;
use crate::notation::draw::{self, COPY, OPEN};
use crate::notation::figure::{self, Figure};

pub(super) const BOLD: &str = "1";
pub(super) const RED: &str = "1;31";
pub(super) const GREEN: &str = "1;32";
const YELLOW: &str = "1;33";
const FAINT: &str = "2";

/// More would scroll the verdict far out of sight.
const MOST_DRAWINGS: usize = 40;
const MOST_ROWS: usize = 150;
const MOST_COLUMNS: usize = 150;

/// Colour is for terminals, and for users who have not turned it off.
pub(super) fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// File names and quotations from a certificate must not get to forge lines or drive the terminal.
pub(super) fn printable(text: impl std::fmt::Display) -> String {
    text.to_string().replace(char::is_control, "\u{fffd}")
}

pub(super) fn paint(colour: bool, style: &str, text: &str) -> String {
    if colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text.into() }
}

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

/// The checker's sentences, the command's notes, and the matrices.
pub(super) fn account(colour: bool, verified: &Verified, notes: &[String]) -> String {
    let style = if verified.verdict() == Verdict::Unknown { YELLOW } else { BOLD };
    let mut text = String::new();
    for (index, sentence) in verified.account().iter().chain(notes).enumerate() {
        text += &paint(colour && index == 0, style, sentence);
        text.push('\n');
    }
    let all = figures(verified);
    let fits = |figure: &&Figure| {
        let board = figure.matrix.board();
        let columns = board.sides()[board.dimension() - 1];
        columns <= MOST_COLUMNS && board.cells() / columns <= MOST_ROWS
    };
    let drawn = all.iter().filter(fits).take(MOST_DRAWINGS).cloned().collect_vec();
    if !drawn.is_empty() {
        text += &format!("\n{}", paint_drawings(colour, &figure::text(&drawn)));
    }
    if drawn.len() < all.len() {
        let (left, all) = (all.len() - drawn.len(), all.len());
        text += &format!("\nMatrices not drawn here: {left} of {all}. See --json or --figure.\n");
    }
    text
}

/// The answer's matrices. An inspected one has its copy or its open cells marked.
pub(super) fn figures(verified: &Verified) -> Vec<Figure> {
    let mut figures = verified.matrices().into_iter().map(Figure::from).collect_vec();
    let claim = verified.claim();
    if let (Command::Inspect, [Figure { matrix, marks }]) = (claim.command, &mut figures[..]) {
        let listed = |key| claim.get::<Vec<Vec<usize>>>(key).ok().flatten();
        let cell = |at: Vec<usize>| matrix.board().cell(&at.iter().map(|x| x - 1).collect_vec());
        *marks = listed("copy").or(listed("open")).into_iter().flatten().map(cell).collect();
    }
    figures
}
