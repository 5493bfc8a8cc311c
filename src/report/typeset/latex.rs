//! A document in LaTeX. Its body defines no macro, so it can be pasted into a paper.

use itertools::Itertools;

use super::document::{Block, Document, Drawing, Entry, Panel};
use super::{Style, set};

const PREAMBLE: &str = r"\documentclass[11pt]{article}
\usepackage[margin=1in]{geometry}
% The body needs only these packages.
\usepackage{amsmath,color}
\sloppy
";

/// The room for a panel, in points. It fits the text of a standard article.
const WIDTH: usize = 330;
const HEIGHT: usize = 440;
/// TeX holds a whole paragraph in memory, so one ends after about this many cells.
const PARAGRAPH_CELLS: usize = 2000;
/// A longer table goes on in another, so that the page can end between them.
const TABLE_ROWS: usize = 20;
/// A word of a command may be broken after each so many characters.
const PIECE: usize = 48;

pub(crate) fn render(document: &Document) -> String {
    let (title, blocks) = (text(&document.title), document.blocks.iter().map(block).join("\n\n"));
    let title = environment("center", &format!(r"\Large {title}"));
    format!("{PREAMBLE}{}\n", environment("document", &format!("\n{title}\n\n{blocks}\n")))
}

fn environment(name: &str, body: &str) -> String {
    format!("\\begin{{{name}}}\n{body}\n\\end{{{name}}}")
}

fn block(block: &Block) -> String {
    match block {
        Block::Section(title) => format!(r"\subsection*{{{}}}", text(title)),
        Block::Subsection(title) => format!(r"\subsubsection*{{{}}}", text(title)),
        Block::Paragraph(words) => format!(r"\smallskip\noindent {}", text(words)),
        Block::Claim(label, words) => {
            environment("trivlist", &format!(r"\item \textbf{{{label}.}} \itshape {}", text(words)))
        }
        Block::Step(label, words) => {
            format!(r"\medskip\noindent\textbf{{{label}.}} {}", text(words))
        }
        // Unlike a display, this is broken into lines wherever the page needs it.
        Block::Formula(formula) => environment("center", &text(&format!("${formula}$"))),
        Block::Bullets(items) => {
            list("2em", items.iter().map(|item| (r"$\bullet$".into(), text(item))))
        }
        Block::Labelled(items) => {
            let item = |(label, words): &(String, String)| {
                (format!(r"\textbf{{{}}}", text(label)), text(words))
            };
            list("3.5em", items.iter().map(item))
        }
        Block::Table(rows) => {
            let row = |row: &Vec<String>| row.iter().map(|entry| text(entry)).join(" & ") + r" \\";
            let (columns, head) = ("r".repeat(rows[0].len() - 1), row(&rows[0]));
            let part = |rows: &[Vec<String>]| {
                let body = rows.iter().map(row).join("\n");
                let table = format!("{{l{columns}}}\n{head} \\hline\n{body}");
                environment("center", &environment("tabular", &table))
            };
            rows[1..].chunks(TABLE_ROWS).map(part).join("\n")
        }
        Block::Drawings(drawings) => environment("center", &pictures(drawings)),
        Block::Commands(lines) => {
            let line = |line: &String| format!(r"\hangindent=2em {}\par", code(line));
            environment("flushleft", &lines.iter().map(line).join("\n"))
        }
    }
}

fn list(margin: &str, items: impl Iterator<Item = (String, String)>) -> String {
    let items = items.map(|(label, words)| format!(r"\item[{label}] {words}")).join("\n");
    let layout = format!(r"\leftmargin={margin} \labelwidth={margin} \itemsep=2pt \parsep=0pt");
    environment("list", &format!("{{}}{{{layout} \\advance\\labelwidth-\\labelsep}}\n{items}"))
}

fn text(marked: &str) -> String {
    set(marked, Style::Latex)
}

/// Typewriter text, in which no character is special and none joins its neighbour.
pub(super) fn code(text: &str) -> String {
    let symbol = |symbol: char| match symbol {
        '-' => "-{}".into(),
        _ if symbol.is_ascii_alphanumeric() || "/.,:".contains(symbol) => symbol.to_string(),
        _ => format!(r"\symbol{{{}}}", u32::from(symbol)),
    };
    // TeX reads only lines of a limited length, so the source is broken where the word may be.
    let word = |word: &str| {
        let pieces = word.chars().map(symbol).chunks(PIECE);
        pieces.into_iter().map(String::from_iter).join("\\allowbreak\n")
    };
    format!(r"\texttt{{{}}}", text.split(' ').map(word).join(" "))
}

fn pictures(drawings: &[Drawing]) -> String {
    let (mut latex, mut held) = (String::new(), 0);
    for drawing in drawings {
        let unit = 11.max(5 * drawing.digits() + 3);
        for panel in drawing.panels(HEIGHT / unit, WIDTH / unit) {
            if held > PARAGRAPH_CELLS {
                (latex, held) = (latex + "\\par\n", 0);
            }
            held += panel.rows.len() * panel.rows[0].len() + 50;
            let name = drawing.name.iter().map(|name| format!("${name}$"));
            let place = panel.place.iter().map(|place| format!(r"\footnotesize {place}"));
            let caption = name.chain(place).join(r" \\ ");
            let body = format!("[t]{{c}}\n{} \\\\\n{caption}", picture(&panel, unit));
            latex += &environment("tabular", &body);
            latex += "\n";
        }
    }
    // Soon after a heading, LaTeX would otherwise keep two lines of tall panels on one page.
    format!("\\leavevmode\\clubpenalty=0 \\lineskip=8pt\n{}", latex.trim_end())
}

/// A grid of cells whose side is `unit` points. Marks go below the lines, and entries above them.
fn picture(panel: &Panel, unit: usize) -> String {
    let (height, width) = (panel.rows.len(), panel.rows[0].len());
    let (mut marks, mut entries) = (String::new(), String::new());
    for (y, row) in panel.rows.iter().rev().enumerate() {
        for (x, cell) in row.iter().enumerate() {
            if cell.marked {
                marks += &format!("\\put({x},{y}){{\\rule{{{unit}pt}}{{{unit}pt}}}}\n");
            }
            let symbol = match cell.entry {
                Entry::Zero => continue,
                Entry::One => "1".into(),
                Entry::Unavailable => r"$\times$".into(),
                Entry::Number(number) => number.to_string(),
            };
            entries += &format!("\\put({x},{y}){{\\makebox(1,1){{{symbol}}}}}\n");
        }
    }
    let (rows, columns) = (height + 1, width + 1);
    let body = format!(
        "({width},{height})\\footnotesize\n\\color[gray]{{0.82}}\n{marks}\\color[gray]{{0.55}}\n\
         \\multiput(0,0)(0,1){{{rows}}}{{\\line(1,0){{{width}}}}}\n\
         \\multiput(0,0)(1,0){{{columns}}}{{\\line(0,1){{{height}}}}}\n\\color{{black}}\n{entries}"
    );
    format!("\\setlength{{\\unitlength}}{{{unit}pt}}%\n{}", environment("picture", body.trim_end()))
}
