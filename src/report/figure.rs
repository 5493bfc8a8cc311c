//! Matrices as SVG and LaTeX, for a paper or a talk.

use std::io::{self, Write};

use itertools::Itertools;

use super::draw;
use crate::claim::game::Ending;
use crate::claim::matrix::{Existence, Inspection};
use crate::claim::{
    Conclusion, Fact, Question, Verified, bounded, fixed, list, ssat, strip, weights,
};
use crate::matrix::{Board, Matrix};

/// A matrix, and the cells to pick out: the ones of a copy, or open zeros.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub matrix: Matrix,
    pub marks: Vec<usize>,
    /// On a shaped board, the matrix that is 1 at the available cells.
    pub available: Option<Matrix>,
    /// What a marked zero is.
    pub marked_zero: &'static str,
}

impl From<Matrix> for Figure {
    fn from(matrix: Matrix) -> Self {
        Self { matrix, marks: Vec::new(), available: None, marked_zero: "an open cell" }
    }
}

/// The matrices that a fact lists.
pub(crate) fn matrices(fact: &Fact) -> &[Matrix] {
    if let Question::Inspect(_, matrix) = &fact.question {
        return std::slice::from_ref(matrix);
    }
    match &fact.conclusion {
        Conclusion::Fixed(fixed::Count::NotFixed { matrices }) => matrices,
        Conclusion::Extreme(weights::Extreme { matrices, .. })
        | Conclusion::List(list::Optimal { matrices, .. })
        | Conclusion::Strip(strip::Lengths::Exact { matrices, .. })
        | Conclusion::Spectrum(weights::Spectrum { matrices, .. }) => matrices,
        Conclusion::Bounded(bounded::Saturation::Bounded { matrices, .. })
        | Conclusion::Ssat(ssat::Growth::Bounded { matrices, .. })
        | Conclusion::Query(Existence::Found { matrices }) => matrices,
        _ => &[],
    }
}

impl Figure {
    /// An answer's matrices. An inspected one has its copy or its open cells marked.
    /// With a Grundy value, the first position has its winning moves marked.
    pub fn all_of(verified: &Verified) -> Vec<Self> {
        if let Some(figure) = Self::of_winning_moves(verified.fact()) {
            return vec![figure];
        }
        let marks = match &verified.fact().conclusion {
            Conclusion::Inspect(
                Inspection::Contains { copy: list, .. } | Inspection::Avoids { open: list, .. },
            ) => &list.cells[..],
            _ => &[],
        };
        let available = verified.fact().question.shape().map(|shape| shape.cells());
        let figure = |matrix: &Matrix| Self {
            marks: marks.to_vec(),
            available: available.cloned(),
            ..matrix.clone().into()
        };
        matrices(verified.fact()).iter().map(figure).collect()
    }

    fn of_winning_moves(fact: &Fact) -> Option<Self> {
        let (
            Question::Game { from, .. },
            Conclusion::Game(Ending::Valued { winning_moves: Some(moves), .. }),
        ) = (&fact.question, &fact.conclusion)
        else {
            return None;
        };
        let board = fact.question.board().filter(|_| !moves.is_empty())?;
        Some(Self {
            matrix: from.clone().or_else(|| Matrix::from_fn(board, |_| false).ok())?,
            marks: moves.iter().filter_map(|at| board.cell_at(at)).collect(),
            available: fact.question.shape().map(|shape| shape.cells().clone()),
            marked_zero: "a winning move",
        })
    }

    /// The cells that are not in the shape.
    fn absent(&self) -> impl Iterator<Item = usize> {
        self.available.iter().flat_map(|cells| cells.entries().iter().positions(|there| !there))
    }
}

/// Drawings of up to this many cells may stand side by side, and so are held whole.
const SMALL: usize = 1 << 16;

/// A way to write matrices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Drawing {
    /// Side by side, for a terminal
    #[default]
    Text,
    /// One a line, as in 101/010
    Inline,
    /// A display for each, which needs only amsmath
    Latex,
    /// One picture
    Svg,
}

impl Drawing {
    /// Writes the figures, a little at a time.
    pub(crate) fn write(self, figures: &[Figure], out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Text => write_text(figures, out),
            Self::Inline => figures.iter().try_for_each(|each| writeln!(out, "{}", each.matrix)),
            Self::Latex => write_latex(figures, out),
            Self::Svg => write_svg(figures, out),
        }
    }

    pub(crate) fn render(self, figures: &[Figure]) -> String {
        let mut bytes = Vec::new();
        self.write(figures, &mut bytes).expect("memory can be written");
        String::from_utf8(bytes).expect("only text was written")
    }
}

fn write_text(figures: &[Figure], out: &mut dyn Write) -> io::Result<()> {
    let is_small = |figure: &Figure| figure.matrix.board().cells() <= SMALL;
    for (index, run) in figures.chunk_by(|a, b| is_small(a) && is_small(b)).enumerate() {
        out.write_all(if index == 0 { b"" } else { b"\n" })?;
        if let [figure] = run {
            draw::write_titled(figure, out)?;
        } else {
            let blocks = run.iter().map(draw::titled).collect_vec();
            out.write_all(draw::side_by_side(&blocks).as_bytes())?;
        }
    }
    Ok(())
}

const LATEX: [&str; 2] = ["0", "1"];
const UNDERLINED: [&str; 2] = [r"\underline{0}", r"\underline{1}"];

/// A display for each matrix, which needs only `amsmath`. Layers are listed in angle brackets.
fn write_latex(figures: &[Figure], out: &mut dyn Write) -> io::Result<()> {
    for (index, figure @ Figure { matrix, marks, .. }) in figures.iter().enumerate() {
        let mut entries = matrix.entries().iter().map(|&one| LATEX[usize::from(one)]).collect_vec();
        marks.iter().for_each(|&cell| entries[cell] = UNDERLINED[usize::from(matrix.get(cell))]);
        figure.absent().for_each(|cell| entries[cell] = r"\phantom{0}");
        out.write_all(if index == 0 { b"" } else { b"\n" })?;
        writeln!(out, "% {}, weight {}\n\\[", matrix.board(), matrix.weight())?;
        latex_block(&entries, matrix.board().sides(), out)?;
        writeln!(out, "\n\\]")?;
    }
    Ok(())
}

fn latex_block(entries: &[&str], sides: &[usize], out: &mut dyn Write) -> io::Result<()> {
    let parts = entries.chunks(entries.len() / sides[0]);
    let [_, columns] = *sides else {
        for (index, layer) in parts.enumerate() {
            writeln!(out, "{}", if index == 0 { r"\left\langle" } else { "," })?;
            latex_block(layer, &sides[1..], out)?;
        }
        return write!(out, "\n\\right\\rangle");
    };
    let rows = parts.map(|row| row.iter().format(" & ")).format(" \\\\\n  ");
    // amsmath's matrices take at most ten columns.
    match columns {
        ..=10 => write!(out, "\\begin{{pmatrix}}\n  {rows}\n\\end{{pmatrix}}"),
        _ => write!(
            out,
            "\\left(\\begin{{array}}{{*{{{columns}}}{{c}}}}\n  {rows}\n\\end{{array}}\\right)"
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
fn write_svg(figures: &[Figure], out: &mut dyn Write) -> io::Result<()> {
    let (mut places, mut left, mut top, mut width, mut height) = (Vec::new(), 1, 1, 1, 1);
    for figure in figures {
        let (_, [across, down]) = svg_layout(figure.matrix.board());
        if left > 1 && left + across > SVG_COLUMNS {
            (left, top) = (1, height + 1);
        }
        places.push((left * CELL, top * CELL));
        (width, height) = (width.max(left + across + 1), height.max(top + down + 1));
        left += across + 2;
    }
    let (width, height) = (width * CELL, height * CELL);
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\">"
    )?;
    for (figure @ Figure { matrix, .. }, (x, y)) in figures.iter().zip(places) {
        writeln!(out, "<g {SVG_ATTRIBUTE}=\"{matrix}\" transform=\"translate({x} {y})\">")?;
        writeln!(out, "<title>{}, weight {}</title>", matrix.board(), matrix.weight())?;
        svg_shapes(figure, out)?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

/// In cells: the step along each axis from the last, and the whole extent. The axes run across
/// and down in turn.
fn svg_layout(board: &Board) -> (Vec<usize>, [usize; 2]) {
    let (mut extent, mut steps) = ([1, 1], Vec::new());
    for (level, &side) in board.sides().iter().rev().enumerate() {
        let (direction, gap) = (level % 2, level / 2);
        steps.push(extent[direction] + gap);
        extent[direction] = side * steps[level] - gap;
    }
    (steps, extent)
}

fn svg_shapes(
    figure @ Figure { matrix, marks, .. }: &Figure,
    out: &mut dyn Write,
) -> io::Result<()> {
    let board = matrix.board();
    let (steps, _) = svg_layout(board);
    let corner = |cell: usize| {
        let mut at = [0, 0];
        for (level, axis) in (0..board.dimension()).rev().enumerate() {
            at[level % 2] += board.coordinate(cell, axis) * steps[level] * CELL;
        }
        at
    };
    let sides = board.sides();
    let (rows, columns) = (sides[sides.len() - 2], sides[sides.len() - 1]);
    let (width, height) = (columns * CELL, rows * CELL);
    for [x, y] in (0..board.cells()).step_by(rows * columns).map(corner) {
        write!(out, "<path d=\"M{x} {y}h{width}v{height}h-{width}z")?;
        (1..rows).try_for_each(|row| write!(out, "M{x} {}h{width}", y + row * CELL))?;
        (1..columns).try_for_each(|column| write!(out, "M{} {y}v{height}", x + column * CELL))?;
        writeln!(out, "\" fill=\"#fff\" stroke=\"#999\"/>")?;
    }
    for [x, y] in figure.absent().map(corner) {
        writeln!(
            out,
            "<rect x=\"{x}\" y=\"{y}\" width=\"{CELL}\" height=\"{CELL}\" fill=\"#999\"/>"
        )?;
    }
    let style = |cell: usize| match matrix.get(cell) {
        true => " fill=\"#d1342b\"",
        false => " fill=\"none\" stroke=\"#1a7f4b\" stroke-width=\"2\"",
    };
    let dots = matrix.ones().map(|cell| (cell, "")).chain(marks.iter().map(|&c| (c, style(c))));
    for (cell, style) in dots {
        let [x, y] = corner(cell).map(|edge| edge + CELL / 2);
        writeln!(out, "<circle cx=\"{x}\" cy=\"{y}\" r=\"6\"{style}/>")?;
    }
    Ok(())
}
