//! Matrices drawn in text.

use std::io::{self, Write};

use itertools::Itertools;

use super::figure::Figure;
use crate::matrix::Matrix;

/// Drawings are laid out for a terminal of this many columns.
const WIDTH: usize = 80;
const INDENT: &str = "  ";
/// Between drawings that stand side by side.
pub(crate) const GAP: &str = "     ";
/// Marks a 1 that is part of a copy of a pattern.
pub(crate) const COPY: char = '@';
/// Marks a 0 that could become a 1.
pub(crate) const OPEN: char = 'o';

/// Marks a cell that is not in the shape.
const ABSENT: char = '-';

/// The matrix's rows, with `1` and `.` for its entries. Layers are split by a line of slashes, as
/// in the inline notation. A wide matrix has no spaces between its entries.
pub(crate) fn lines(matrix: &Matrix) -> Vec<String> {
    marked_lines(matrix, &[], None).collect()
}

/// A shape's rows, with `#` for each available cell.
pub(crate) fn shape(cells: &Matrix) -> Vec<String> {
    marked_lines(cells, &[], Some(cells)).map(|line| line.replace('1', "#")).collect()
}

/// As [`lines`], with these cells drawn as [`COPY`] or [`OPEN`], and only the `available` ones at all.
fn marked_lines<'a>(
    matrix: &'a Matrix,
    cells: &[usize],
    available: Option<&Matrix>,
) -> impl Iterator<Item = String> + use<'a> {
    let mut symbols =
        matrix.entries().iter().map(|&one| if one { b'1' } else { b'.' }).collect_vec();
    for &cell in cells {
        symbols[cell] = if matrix.get(cell) { COPY } else { OPEN } as u8;
    }
    for cell in available.iter().flat_map(|cells| cells.entries().iter().positions(|there| !there))
    {
        symbols[cell] = ABSENT as u8;
    }
    let board = matrix.board();
    let last = board.dimension() - 1;
    let columns = board.sides()[last];
    let space = if INDENT.len() + 2 * columns <= WIDTH + 1 { " " } else { "" };
    let row = move |first: usize| {
        let ended = (0..last).filter(|&axis| first > 0 && first.is_multiple_of(board.stride(axis)));
        let slashes = Some("/".repeat(ended.count())).filter(|slashes| slashes.len() > 1);
        let mut symbols = symbols[first..][..columns].iter().map(|&symbol| char::from(symbol));
        slashes.into_iter().chain([if space.is_empty() {
            symbols.collect()
        } else {
            symbols.join(space)
        }])
    };
    let closing = (last > 1 && board.sides()[0] == 1).then(|| "/".repeat(last));
    (0..board.cells()).step_by(columns).flat_map(row).chain(closing)
}

/// The drawing under its weight, and under a key to the marks if there are any.
pub(crate) fn titled(figure: &Figure) -> Vec<String> {
    titled_lines(figure).collect()
}

/// As [`titled`], indented, and without holding all the lines.
pub(crate) fn write_titled(figure: &Figure, out: &mut dyn Write) -> io::Result<()> {
    titled_lines(figure).try_for_each(|line| writeln!(out, "{INDENT}{line}"))
}

fn titled_lines(figure: &Figure) -> impl Iterator<Item = String> {
    let lines = marked_lines(&figure.matrix, &figure.marks, figure.available.as_ref());
    [title(figure)].into_iter().chain(lines)
}

fn title(Figure { matrix, marks, marked_zero, .. }: &Figure) -> String {
    let key = match marks.first() {
        Some(&cell) if matrix.get(cell) => format!(" ({COPY} marks the copy)"),
        Some(_) => format!(" ({OPEN} marks {marked_zero})"),
        None => String::new(),
    };
    format!("weight {}{key}", matrix.weight())
}

/// Blocks of lines, next to each other and indented. Those that do not fit go below.
pub(crate) fn side_by_side(blocks: &[Vec<String>]) -> String {
    let mut bands: Vec<Vec<(&[String], usize)>> = Vec::new();
    let mut used = 0;
    for block in blocks {
        let width = block.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        used += GAP.len() + width;
        match bands.last_mut() {
            Some(band) if used <= WIDTH => band.push((block, width)),
            _ => {
                bands.push(vec![(block, width)]);
                used = INDENT.len() + width;
            }
        }
    }
    bands.iter().map(|blocks| band(blocks)).join("\n")
}

fn band(blocks: &[(&[String], usize)]) -> String {
    let mut text = String::new();
    for row in 0..blocks.iter().map(|(block, _)| block.len()).max().unwrap_or(0) {
        let padded = |(block, width): &(&[String], usize)| {
            let line = block.get(row).map_or("", String::as_str);
            format!("{line}{}", " ".repeat(width - line.chars().count()))
        };
        text += format!("{INDENT}{}", blocks.iter().map(padded).join(GAP)).trim_end();
        text.push('\n');
    }
    text
}
