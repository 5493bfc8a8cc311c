//! The answers of a size range as CSV, a LaTeX table or an OEIS b-file.

use std::fmt;
use std::io::{self, Write};

use itertools::Itertools;

use crate::Answer;
use crate::error::{Result, require};
use crate::formats::csv;
use crate::matrix::{Board, Family};
use crate::notation::sizes::Sizes;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// The columns size, lower, upper and verdict
    Csv,
    /// A tabular environment
    Latex,
    /// Lines "n value" for the OEIS, up to the first unknown value
    Bfile,
}

/// The answer on one board.
pub(super) struct Row {
    command: String,
    board: Board,
    lower: usize,
    upper: usize,
}

impl Row {
    pub fn of(command: &str, board: &Board, answer: &Answer) -> Self {
        let [lower, upper] = [answer.lower(), answer.upper()].map(Option::unwrap_or_default);
        Self { command: command.into(), board: board.clone(), lower, upper }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { command, board, lower, upper } = self;
        match lower == upper {
            true => write!(f, "{command}({board}) = {lower}"),
            false => write!(f, "{command}({board}) is unknown: {lower} to {upper}"),
        }
    }
}

pub(super) struct Table {
    /// Without a format the table stays empty.
    format: Option<Format>,
    text: String,
    /// How much of the text [`Self::add`] has handed out.
    handed_out: usize,
    /// The axis whose side is a b-file's index.
    index_axis: usize,
    all_exact: bool,
}

impl Table {
    pub fn new(format: Option<Format>, name: &str, family: &Family, sizes: &Sizes) -> Result<Self> {
        let varies = |&axis: &usize| !sizes.boards.iter().map(|b| b.sides()[axis]).all_equal();
        let index_axis = (0..family.dimension()).find(varies).unwrap_or(0);
        let mut indices =
            sizes.boards.iter().map(|board| board.sides()[index_axis]).tuple_windows();
        require!(
            format != Some(Format::Bfile) || indices.all(|(n, next)| n + 1 == next),
            Input,
            "a b-file has one index, so the size may hold only one range, as in 1..9 or 4x1..9"
        );
        let text = match format {
            None => String::new(),
            Some(Format::Csv) => csv::row(["size", "lower", "upper", "verdict"]),
            Some(Format::Latex) => format!(
                "% {name} for {family}\n\\begin{{tabular}}{{lr}}\n\
                 board & $\\mathrm{{{name}}}$ \\\\\n\\hline\n"
            ),
            Some(Format::Bfile) => format!("# {name} for {family}\n"),
        };
        Ok(Self { format, text, handed_out: 0, index_axis, all_exact: true })
    }

    /// Adds a row, and returns the text that is new since the last one.
    pub fn add(&mut self, Row { board, lower, upper, .. }: &Row) -> String {
        let exact = lower == upper;
        self.all_exact &= exact;
        self.text += &match self.format {
            None => String::new(),
            Some(Format::Csv) => {
                let verdict = if exact { "exact" } else { "unknown" };
                csv::row([&board.to_string(), &lower.to_string(), &upper.to_string(), verdict])
            }
            Some(Format::Latex) => {
                let value = if exact { lower.to_string() } else { format!("{lower}--{upper}") };
                format!("${}$ & {value} \\\\\n", board.sides().iter().join(" \\times "))
            }
            // A b-file may have no hole, so what follows an unknown term is only a comment.
            Some(Format::Bfile) => match (board.sides()[self.index_axis], self.all_exact, exact) {
                (n, true, _) => format!("{n} {lower}\n"),
                (n, false, true) => format!("# a({n}) = {lower}\n"),
                (n, false, false) => format!("# {lower} <= a({n}) <= {upper}\n"),
            },
        };
        self.text[std::mem::replace(&mut self.handed_out, self.text.len())..].into()
    }

    /// What must follow the text that has been handed out.
    pub fn footer(&self) -> &'static str {
        match self.format {
            Some(Format::Latex) if self.handed_out > 0 => "\\end{tabular}\n",
            _ => "",
        }
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{}{}", self.text, self.footer())
    }
}
