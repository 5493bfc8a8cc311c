//! Matrices as SVG and LaTeX, for a paper or a talk.

use std::fmt::Write;

use itertools::Itertools;

use super::draw;
use crate::check::Verified;
use crate::fact::Conclusion;
use crate::fact::matrix::Inspection;
use crate::matrix::Matrix;

/// A matrix, and the cells to pick out: the ones of a copy, or open zeros.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub matrix: Matrix,
    pub marks: Vec<usize>,
}

impl From<Matrix> for Figure {
    fn from(matrix: Matrix) -> Self {
        Self { matrix, marks: Vec::new() }
    }
}

impl Figure {
    /// An answer's matrices. An inspected one has its copy or its open cells marked.
    pub fn all_of(verified: &Verified) -> Vec<Self> {
        let marks = match &verified.fact().conclusion {
            Conclusion::Inspect(
                Inspection::Contains { copy: list, .. } | Inspection::Avoids { open: list, .. },
            ) => &list.cells[..],
            _ => &[],
        };
        verified
            .matrices()
            .iter()
            .map(|matrix| Self { matrix: matrix.clone(), marks: marks.to_vec() })
            .collect()
    }
}

pub(crate) fn text(figures: &[Figure]) -> String {
    draw::side_by_side(&figures.iter().map(|f| draw::titled(&f.matrix, &f.marks)).collect_vec())
}

/// A display for each matrix, which needs only `amsmath`. Layers are listed in angle brackets.
pub(crate) fn latex(figures: &[Figure]) -> String {
    let display = |Figure { matrix, marks }: &Figure| {
        let mut entries =
            matrix.entries().iter().map(|&one| if one { "1" } else { "0" }).collect_vec();
        for &cell in marks {
            entries[cell] = if matrix.get(cell) { r"\underline{1}" } else { r"\underline{0}" };
        }
        let body = latex_block(&entries, matrix.board().sides());
        format!("% {}, weight {}\n\\[\n{body}\n\\]\n", matrix.board(), matrix.weight())
    };
    figures.iter().map(display).join("\n")
}

fn latex_block(entries: &[&str], sides: &[usize]) -> String {
    let parts = entries.chunks(entries.len() / sides[0]);
    let [_, columns] = *sides else {
        let layers = parts.map(|layer| latex_block(layer, &sides[1..])).join(",\n");
        return format!("\\left\\langle\n{layers}\n\\right\\rangle");
    };
    let rows = parts.map(|row| format!("  {}", row.join(" & "))).join(" \\\\\n");
    // amsmath's matrices take at most ten columns.
    match columns {
        ..=10 => format!("\\begin{{pmatrix}}\n{rows}\n\\end{{pmatrix}}"),
        _ => format!(
            "\\left(\\begin{{array}}{{*{{{columns}}}{{c}}}}\n{rows}\n\\end{{array}}\\right)"
        ),
    }
}

/// The attribute that holds a drawn matrix in the inline notation, so that it can be read back.
pub(crate) const SVG_ATTRIBUTE: &str = "data-matrix";
/// The side of a cell, in pixels.
const CELL: usize = 20;
/// A row of figures wraps at this many cells.
const SVG_COLUMNS: usize = 60;

/// One picture of all the matrices: a grid for each layer, and a dot for each 1.
pub(crate) fn svg(figures: &[Figure]) -> String {
    let (mut body, mut left, mut top, mut width, mut height) = (String::new(), 1, 1, 1, 1);
    for figure in figures {
        let (shapes, [across, down]) = svg_shapes(figure);
        if left > 1 && left + across > SVG_COLUMNS {
            (left, top) = (1, height + 1);
        }
        let (matrix, x, y) = (&figure.matrix, left * CELL, top * CELL);
        let _ = writeln!(
            body,
            "<g {SVG_ATTRIBUTE}=\"{matrix}\" transform=\"translate({x} {y})\">\n\
             <title>{}, weight {}</title>\n{shapes}</g>",
            matrix.board(),
            matrix.weight()
        );
        (width, height) = (width.max(left + across + 1), height.max(top + down + 1));
        left += across + 2;
    }
    let (width, height) = (width * CELL, height * CELL);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\">\n{body}</svg>\n"
    )
}

/// The shapes, and their extent in cells. Further axes run across and down in turn.
fn svg_shapes(Figure { matrix, marks }: &Figure) -> (String, [usize; 2]) {
    let board = matrix.board();
    let (mut extent, mut steps) = ([1, 1], Vec::new());
    for (level, &side) in board.sides().iter().rev().enumerate() {
        let (direction, gap) = (level % 2, level / 2);
        steps.push(extent[direction] + gap);
        extent[direction] = side * steps[level] - gap;
    }
    let corner = |cell: usize| {
        let mut at = [0, 0];
        for (level, x) in board.point(cell).into_iter().rev().enumerate() {
            at[level % 2] += x * steps[level] * CELL;
        }
        at
    };
    let sides = board.sides();
    let (rows, columns) = (sides[sides.len() - 2], sides[sides.len() - 1]);
    let (width, height) = (columns * CELL, rows * CELL);
    let mut shapes = String::new();
    for [x, y] in (0..board.cells()).step_by(rows * columns).map(corner) {
        let across = (1..rows).map(|row| format!("M{x} {}h{width}", y + row * CELL));
        let down = (1..columns).map(|column| format!("M{} {y}v{height}", x + column * CELL));
        let _ = writeln!(
            shapes,
            "<path d=\"M{x} {y}h{width}v{height}h-{width}z{}\" fill=\"#fff\" stroke=\"#999\"/>",
            across.chain(down).join("")
        );
    }
    let style = |cell: usize| match matrix.get(cell) {
        true => " fill=\"#d1342b\"",
        false => " fill=\"none\" stroke=\"#1a7f4b\" stroke-width=\"2\"",
    };
    let dots = matrix.ones().map(|cell| (cell, "")).chain(marks.iter().map(|&c| (c, style(c))));
    for (cell, style) in dots {
        let [x, y] = corner(cell).map(|edge| edge + CELL / 2);
        let _ = writeln!(shapes, "<circle cx=\"{x}\" cy=\"{y}\" r=\"6\"{style}/>");
    }
    (shapes, extent)
}
