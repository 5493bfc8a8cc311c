//! The outcomes on a range of boards, as CSV, a LaTeX table or an OEIS b-file.

use std::io::{self, Write};

use itertools::Itertools;

use crate::error::{Result, require};
use crate::fact::Conclusion;
use crate::fact::game::{Ending, Outcome};
use crate::{Answer, Board, Family, Verdict};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// The columns size, winner and verdict, or a grid for a range on two axes
    Csv,
    /// A tabular environment, which is a grid for a range on two axes
    Latex,
    /// Lines "n winner" for the OEIS, up to the first unknown winner
    Bfile,
}

pub(super) struct Table<'a> {
    format: Format,
    boards: &'a [Board],
    /// The axis whose side is a b-file's index, or names a row of a grid.
    index_axis: usize,
    /// In a grid, the sides that name the columns.
    columns: Option<Vec<usize>>,
    /// For each board so far: the winner, or those who can be made to lose. `None` if it is unknown.
    entries: Vec<Option<String>>,
    /// The heading and the complete rows.
    text: String,
}

impl<'a> Table<'a> {
    pub fn new(
        format: Format,
        family: &Family,
        boards: &'a [Board],
        players: usize,
    ) -> Result<Self> {
        let sides = |axis: usize| boards.iter().map(|b| b.sides()[axis]).unique().collect_vec();
        let varying = (0..family.dimension()).filter(|&axis| sides(axis).len() > 1).collect_vec();
        let index_axis = varying.first().copied().unwrap_or(0);
        let one_index = sides(index_axis).len() == boards.len();
        require!(
            format != Format::Bfile || (one_index && players == 2),
            Input,
            "a b-file is for two players and one range, as in 1..9 or 4x1..9"
        );
        let columns = (varying.len() == 2 && !one_index).then(|| sides(varying[1]));
        let (key, name) = match players {
            2 => ("winner", "winner"),
            _ => ("can_be_made_to_lose", "can be made to lose"),
        };
        let corner = match (family.dimension(), &varying[..]) {
            (3.., &[a, b]) => [a, b].map(|axis| format!("n{}", axis + 1)),
            _ => ["h".into(), "w".into()],
        };
        let title = format!("game of {players} players for {family}: {name}");
        let heading = match (format, &columns) {
            (Format::Csv, None) => format!("size,{key},verdict\n"),
            (Format::Csv, Some(columns)) => {
                format!("{},{}\n", corner.join("\\"), columns.iter().join(","))
            }
            (Format::Latex, None) => {
                format!("% {title}\n\\begin{{tabular}}{{lr}}\nboard & {name} \\\\\n\\hline\n")
            }
            (Format::Latex, Some(columns)) => format!(
                "% {title}\n\\begin{{tabular}}{{r|{}}}\n${}$ & {} \\\\\n\\hline\n",
                "c".repeat(columns.len()),
                corner.join(" \\backslash "),
                columns.iter().join(" & ")
            ),
            (Format::Bfile, _) => format!("# {title}\n"),
        };
        Ok(Self { format, boards, index_axis, columns, entries: Vec::new(), text: heading })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Takes the next board's answer, if it has one, and returns the row that it completes, if any.
    pub fn add(&mut self, answer: Option<&Answer>) -> String {
        self.entries.push(answer.and_then(entry));
        let complete = self.entries.len().is_multiple_of(self.width());
        let row =
            if complete { self.row(self.entries.len() - self.width()) } else { String::new() };
        self.text += &row;
        row
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{}{}", self.text, self.ending())
    }

    /// What must follow the complete rows: a row that has been begun, and the end of the table.
    pub fn ending(&self) -> String {
        let begun = self.entries.len() % self.width();
        let row = if begun > 0 { self.row(self.entries.len() - begun) } else { String::new() };
        row + if self.format == Format::Latex { "\\end{tabular}\n" } else { "" }
    }

    fn width(&self) -> usize {
        self.columns.as_ref().map_or(1, Vec::len)
    }

    /// The row that begins with this board.
    fn row(&self, first: usize) -> String {
        let board = &self.boards[first];
        let (index, known) = (board.sides()[self.index_axis], self.entries[first].is_some());
        let entries = |unknown: &'static str, between| {
            let entry =
                |i: usize| self.entries.get(i).and_then(Option::as_deref).unwrap_or(unknown);
            (first..first + self.width()).map(entry).join(between)
        };
        match (self.format, self.columns.is_some()) {
            (Format::Csv, true) => format!("{index},{}\n", entries("", ",")),
            (Format::Csv, false) => {
                format!(
                    "{board},{},{}\n",
                    entries("", ""),
                    if known { "decided" } else { "unknown" }
                )
            }
            (Format::Latex, true) => format!("{index} & {} \\\\\n", entries("?", " & ")),
            (Format::Latex, false) => {
                format!(
                    "${}$ & {} \\\\\n",
                    board.sides().iter().join(" \\times "),
                    entries("?", "")
                )
            }
            // A b-file may have no hole, so what follows an unknown term is only a comment.
            (Format::Bfile, _) => match self.entries.iter().all(Option::is_some) {
                true => format!("{index} {}\n", entries("", "")),
                false => format!("# a({index}) = {}\n", entries("?", "")),
            },
        }
    }
}

fn entry(answer: &Answer) -> Option<String> {
    let Conclusion::Game(Ending::OneBoard(outcome)) = &answer.verified.fact().conclusion else {
        return None;
    };
    (answer.verdict() == Verdict::Decided).then(|| match outcome {
        Outcome::Winner { winner: player, .. } | Outcome::Loser { loser: player } => {
            player.to_string()
        }
        Outcome::Coalitions { can_be_made_to_lose, .. } => can_be_made_to_lose.iter().join(" "),
        Outcome::Unknown {} => String::new(),
    })
}
