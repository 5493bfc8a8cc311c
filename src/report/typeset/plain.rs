//! A document as text for the terminal.

use itertools::Itertools;
use textwrap::{Options, WordSplitter};

use super::document::{Block, Cell, Drawing, Entry, Panel};
use super::{Math, Style, set};
use crate::report::draw;

/// No line of a sentence is longer.
const COLUMNS: usize = 100;
/// The characters in a row of a drawing.
const DRAWING_WIDTH: usize = 76;

pub(crate) fn render(blocks: &[Block]) -> String {
    blocks.iter().map(|each| block(each).trim_end().to_owned() + "\n").join("\n")
}

/// A marked sentence, in lines that fit. Those after the first are indented so far.
pub(crate) fn lines(marked: &str, indent: &str) -> Vec<String> {
    let options = Options::new(COLUMNS).subsequent_indent(indent).break_words(false);
    let text = set(marked, Style::Plain);
    let lines = textwrap::wrap(&text, options.word_splitter(WordSplitter::NoHyphenation));
    lines.into_iter().map(String::from).collect()
}

fn block(block: &Block) -> String {
    let item = |label: &str, text: &str| lines(&format!("  {label} {text}"), "    ").join("\n");
    match block {
        Block::Section(title) => format!("== {} ==", set(title, Style::Plain)),
        Block::Subsection(title) => format!("-- {} --", set(title, Style::Plain)),
        Block::Paragraph(text) => lines(text, "").join("\n"),
        Block::Claim(label, text) | Block::Step(label, text) => {
            lines(&format!("{label}. {text}"), "").join("\n")
        }
        Block::Formula(formula) => item(" ", &Math::parse(formula).set(Style::Plain)),
        Block::Bullets(items) => items.iter().map(|text| item("-", text)).join("\n"),
        Block::Labelled(items) => items.iter().map(|(label, text)| item(label, text)).join("\n"),
        Block::Table(rows) => {
            let column = |i: usize| rows.iter().map(|row| set(&row[i], Style::Plain)).collect();
            draw::side_by_side(&(0..rows[0].len()).map(column).collect_vec())
        }
        Block::Drawings(all) => drawings(all),
        Block::Commands(lines) => lines.iter().map(|line| format!("  {line}")).join("\n"),
    }
}

pub(super) fn drawings(drawings: &[Drawing]) -> String {
    draw::side_by_side(&drawings.iter().flat_map(panels).collect_vec())
}

/// The lines of each panel, under its name.
fn panels(drawing: &Drawing) -> Vec<Vec<String>> {
    let (digits, marks) = (drawing.digits(), drawing.cells.iter().any(|cell| cell.marked));
    let symbol = |cell: &Cell| {
        let entry = match cell.entry {
            Entry::Zero => ".".into(),
            Entry::One => "1".into(),
            Entry::Unavailable => "x".into(),
            Entry::Number(number) => number.to_string(),
        };
        match (cell.marked, marks) {
            (true, _) => format!("[{entry:>digits$}]"),
            (false, true) => format!(" {entry:>digits$} "),
            (false, false) => format!("{entry:>digits$} "),
        }
    };
    let name = drawing.name.as_ref().map(|name| Math::parse(name).set(Style::Plain));
    let panels = drawing.panels(usize::MAX / 2, DRAWING_WIDTH / (digits + 1 + usize::from(marks)));
    let lines = |panel: &Panel| {
        let caption = name.iter().chain(&panel.place).join(", ");
        let rows = panel.rows.iter().map(|row| row.iter().map(symbol).collect());
        Some(caption).filter(|caption| !caption.is_empty()).into_iter().chain(rows).collect()
    };
    panels.iter().map(lines).collect()
}
