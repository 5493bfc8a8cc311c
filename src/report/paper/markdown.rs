//! A report as Markdown, with its mathematics between dollars.

use itertools::Itertools;

use super::document::{Block, Cell, Document, Drawing, Entry, Panel};
use crate::report::draw;

/// The characters in a row of a drawing.
const WIDTH: usize = 76;

pub(crate) fn render(document: &Document) -> String {
    let blocks = document.blocks.iter().map(block).join("\n\n");
    format!("# {}\n\n{blocks}\n", document.title)
}

fn block(block: &Block) -> String {
    match block {
        Block::Section(title) => format!("## {title}"),
        Block::Subsection(title) => format!("### {title}"),
        Block::Paragraph(text) => text.clone(),
        Block::Claim(label, text) => format!("> **{label}.** {text}"),
        Block::Formula(formula) => format!("$$\n{}\n$$", formula.replace(r"\allowbreak ", "")),
        Block::Bullets(items) => items.iter().map(|item| format!("- {item}")).join("\n"),
        Block::Labelled(items) => {
            items.iter().map(|(label, text)| format!("- **{label}** {text}")).join("\n")
        }
        Block::Table(rows) => {
            let mut lines = rows.iter().map(|row| format!("| {} |", row.join(" | "))).collect_vec();
            lines.insert(1, format!("| --- |{}", " ---: |".repeat(rows[0].len() - 1)));
            lines.join("\n")
        }
        Block::Drawings(drawings) => {
            let panels = drawings.iter().flat_map(panels).collect_vec();
            format!("```text\n{}```", draw::side_by_side(&panels))
        }
        Block::Commands(lines) => format!("```sh\n{}\n```", lines.join("\n")),
    }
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
    let name = drawing.name.as_ref().map(|name| name.replace(['_', '{', '}'], ""));
    let panels = drawing.panels(usize::MAX / 2, WIDTH / (digits + 1 + usize::from(marks)));
    let lines = |panel: &Panel| {
        let caption = name.iter().chain(&panel.place).join(", ");
        let rows = panel.rows.iter().map(|row| row.iter().map(symbol).collect());
        Some(caption).filter(|caption| !caption.is_empty()).into_iter().chain(rows).collect()
    };
    panels.iter().map(lines).collect()
}
