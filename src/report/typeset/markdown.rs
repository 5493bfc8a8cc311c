//! A document as Markdown, with its mathematics between dollars.

use itertools::Itertools;

use super::document::{Block, Document};
use super::{Style, plain, set};

pub(crate) fn render(document: &Document) -> String {
    let blocks = document.blocks.iter().map(block).join("\n\n");
    format!("# {}\n\n{blocks}\n", text(&document.title))
}

fn text(marked: &str) -> String {
    set(marked, Style::Markdown)
}

fn block(block: &Block) -> String {
    match block {
        Block::Section(title) => format!("## {}", text(title)),
        Block::Subsection(title) => format!("### {}", text(title)),
        Block::Paragraph(words) => text(words),
        Block::Claim(label, words) => format!("> **{label}.** {}", text(words)),
        Block::Step(label, words) => format!("**{label}.** {}", text(words)),
        Block::Formula(formula) => {
            format!("$$\n{}\n$$", super::Math::parse(formula).set(Style::Markdown))
        }
        Block::Bullets(items) => items.iter().map(|item| format!("- {}", text(item))).join("\n"),
        Block::Labelled(items) => items
            .iter()
            .map(|(label, words)| format!("- **{}** {}", text(label), text(words)))
            .join("\n"),
        Block::Table(rows) => {
            let line = |row: &Vec<String>| format!("| {} |", text(&row.join(" | ")));
            let mut lines = rows.iter().map(line).collect_vec();
            lines.insert(1, format!("| --- |{}", " ---: |".repeat(rows[0].len() - 1)));
            lines.join("\n")
        }
        Block::Drawings(drawings) => format!("```text\n{}```", plain::drawings(drawings)),
        Block::Commands(lines) => format!("```sh\n{}\n```", lines.join("\n")),
    }
}
