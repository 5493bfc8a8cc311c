//! An answer and its proof, written out for a paper's appendix. See `docs/reports.md`.
//!
//! Every match on evidence names all its variants, and every pattern all its fields, so that new
//! evidence does not compile until it has its sentences.

mod checked;
mod commands;
mod document;
mod ending;
pub(crate) mod latex;
mod law;
pub(crate) mod markdown;
mod proof;
mod statement;
mod terms;
mod words;

use std::collections::BTreeSet;

pub(crate) use self::checked::Refuted;
use self::document::{Block, Document, Drawing, Entry};
use crate::check::Verified;
use crate::error::Result;
use crate::fact::{Question, Scope};
use crate::matrix::{Board, Family, Matrix};
use crate::stop::Stop;

/// A report, as it grows.
struct Paper<'a> {
    verified: &'a Verified,
    stop: &'a Stop,
    blocks: Vec<Block>,
    /// What the checker works out itself, as clauses that follow "The checker".
    worked_out: Vec<&'static str>,
    /// The pages of `encodings/` that have the arguments in full.
    pages: BTreeSet<&'static str>,
    rewrote_signals: bool,
    /// Whether the proof rests on a published theorem.
    cites: bool,
}

/// `refuted` are the formulas whose proofs the checker has accepted.
pub(crate) fn write(verified: &Verified, refuted: &[Refuted], stop: &Stop) -> Result<Document> {
    let (blocks, worked_out, pages, rewrote_signals, cites) = Default::default();
    let mut paper = Paper { verified, stop, blocks, worked_out, pages, rewrote_signals, cites };
    paper.terms(!refuted.is_empty());
    paper.statement();
    paper.proof()?;
    paper.checked(refuted);
    paper.commands(!refuted.is_empty());
    Ok(Document { title: paper.title(), blocks: paper.blocks })
}

impl<'a> Paper<'a> {
    fn family(&self) -> &'a Family {
        &self.verified.fact().patterns
    }

    fn question(&self) -> &'a Question {
        &self.verified.fact().question
    }

    fn dimension(&self) -> usize {
        self.family().dimension()
    }

    /// The board that the question is about, or its shape, or else every board. Not for a strip.
    fn ground(&self) -> String {
        match (self.question().shape(), self.question().board()) {
            (Some(_), _) => "the shape $S$".into(),
            (None, Some(board)) => format!("the ${}$ board", words::size(board)),
            (None, None) => words::boards_from(&vec![1; self.dimension()]),
        }
    }

    /// Such as ex on the question's board or shape, as mathematics.
    fn value(&self) -> String {
        let place = match (self.question().shape(), self.question().size()) {
            (Some(_), _) => "S".into(),
            (None, Scope::Board(board)) => words::size(&board),
            (None, Scope::Strip(strip)) => strip.to_string().replace('x', r" \times "),
            (None, Scope::All) => words::any_size(self.dimension()),
        };
        function(self.question().command(), &place)
    }

    fn push(&mut self, block: Block) {
        self.blocks.push(block);
    }

    fn push_unless_empty<T>(&mut self, items: Vec<T>, block: fn(Vec<T>) -> Block) {
        if !items.is_empty() {
            self.push(block(items));
        }
    }

    fn say(&mut self, text: impl Into<String>) {
        self.push(Block::Paragraph(text.into()));
    }

    fn section(&mut self, title: impl Into<String>) {
        self.push(Block::Section(title.into()));
    }

    fn subsection(&mut self, title: impl Into<String>) {
        self.push(Block::Subsection(title.into()));
    }

    fn show(&mut self, drawing: Drawing) {
        self.push(Block::Drawings(vec![drawing]));
    }

    /// A matrix on the question's board, with the cells that its shape lacks crossed out.
    fn drawing(&self, name: impl Into<String>, matrix: &Matrix) -> Drawing {
        let mut drawing = Drawing::of(name, matrix);
        let available = self.question().shape().into_iter().flat_map(|s| s.cells().entries());
        for (cell, _) in drawing.cells.iter_mut().zip(available).filter(|(_, here)| !**here) {
            cell.entry = Entry::Unavailable;
        }
        drawing
    }

    /// Draws the matrices as `M`, or as `M_1`, `M_2` and so on.
    fn show_all(&mut self, matrices: &[Matrix]) {
        let names = indexed('M', matrices.len());
        let drawings = names.zip(matrices).map(|(name, m)| self.drawing(name, m)).collect();
        self.push_unless_empty(drawings, Block::Drawings);
    }

    fn works_out(&mut self, task: &'static str) {
        if !self.worked_out.contains(&task) {
            self.worked_out.push(task);
        }
    }

    fn rests_on(&mut self, pages: &[&'static str]) {
        self.pages.extend(pages);
    }
}

/// Names for so many things: the letter alone for one, and otherwise with an index.
fn indexed(letter: char, count: usize) -> impl Iterator<Item = String> {
    (1..=count).map(move |i| if count == 1 { letter.into() } else { format!("{letter}_{{{i}}}") })
}

/// Such as ex of some board, as mathematics.
fn function(name: impl std::fmt::Display, place: &str) -> String {
    format!(r"\operatorname{{{name}}}({place}, P)")
}

fn ex(board: &Board) -> String {
    function("ex", &words::size(board))
}
