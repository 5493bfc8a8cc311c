//! The answers on a range of boards, as CSV, a LaTeX table or an OEIS b-file.

use std::io::{self, Write};

use itertools::Itertools;

use crate::api::Plan;
use crate::claim::game::{Ending, Outcome};
use crate::claim::{Conclusion, Question};
use crate::error::{Result, fail, require};
use crate::notation::name_of;
use crate::{Answer, Ask, Board, Verdict};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// A row for each board; for a game with a range on two axes, a grid
    Csv,
    /// The same as a tabular environment
    Latex,
    /// Lines "n value" for the OEIS, up to the first unknown value
    Bfile,
}

/// What is known on one board.
enum Entry {
    Bounds(usize, usize),
    /// The winner, the Grundy value, or those who can be made to lose.
    Players(String),
    OpenGame,
}

pub(super) struct Table {
    format: Format,
    pub boards: Vec<Board>,
    /// The axis whose side is a b-file's index, or names a row of a grid.
    index_axis: usize,
    /// In a grid, the sides that name the columns.
    columns: Option<Vec<usize>>,
    entries: Vec<Entry>,
    all_settled: bool,
    /// The heading and the complete rows.
    text: String,
    /// How much of the text [`Self::add`] has handed out.
    handed_out: usize,
}

impl Table {
    pub fn is_offered(ask: Ask) -> bool {
        matches!(ask, Ask::Ex | Ask::Sat | Ask::Ssat | Ask::Game)
    }

    pub fn new(format: Format, ask: Ask, plan: &Plan) -> Result<Self> {
        let (name, family, first) = (name_of(&ask), &plan.patterns, &plan.questions[0]);
        require!(Self::is_offered(ask), Input, "{name} takes no --table");
        let boards: Option<Vec<_>> = plan.questions.iter().map(|q| q.board().cloned()).collect();
        let Some(boards) = boards else {
            fail!(Input, "--table needs a range, such as --size 5x1..20")
        };
        let players = match first {
            Question::Game { players, .. } => Some(*players),
            _ => None,
        };
        let sides = |axis: usize| boards.iter().map(|b| b.sides()[axis]).unique().collect_vec();
        let varying = (0..family.dimension()).filter(|&axis| sides(axis).len() > 1).collect_vec();
        let index_axis = varying.first().copied().unwrap_or(0);
        let one_index = sides(index_axis).len() == boards.len();
        if format == Format::Bfile {
            require!(
                one_index,
                Input,
                "a b-file has one index, so the size may hold only one range, as in 1..9 or 4x1..9"
            );
            require!(players.is_none_or(|n| n == 2), Input, "a b-file is for two players");
        }
        let is_grid = players.is_some() && varying.len() == 2 && !one_index;
        let columns = is_grid.then(|| sides(varying[1]));
        let (keys, value) = match players {
            None => ("lower,upper", format!("$\\mathrm{{{name}}}$")),
            Some(_) if matches!(first, Question::Game { grundy: true, .. }) => {
                ("grundy", "Grundy value".into())
            }
            Some(2) => ("winner", "winner".into()),
            Some(_) => ("can_be_made_to_lose", "can be made to lose".into()),
        };
        let shape = first.shape().map(|shape| format!(" on the cells {}", shape.cells()));
        let title = match players {
            None => format!("{name} for {family}{}", shape.unwrap_or_default()),
            Some(n) => {
                format!("game of {n} players for {family}{}: {value}", shape.unwrap_or_default())
            }
        };
        let corner = match (family.dimension(), &varying[..]) {
            (3.., &[a, b]) => [a, b].map(|axis| format!("n{}", axis + 1)),
            _ => ["h".into(), "w".into()],
        };
        let text = match (format, &columns) {
            (Format::Csv, None) => format!("size,{keys},verdict\n"),
            (Format::Csv, Some(columns)) => {
                format!("{},{}\n", corner.join("\\"), columns.iter().join(","))
            }
            (Format::Latex, None) => {
                format!("% {title}\n\\begin{{tabular}}{{lr}}\nboard & {value} \\\\\n\\hline\n")
            }
            (Format::Latex, Some(columns)) => format!(
                "% {title}\n\\begin{{tabular}}{{r|{}}}\n${}$ & {} \\\\\n\\hline\n",
                "c".repeat(columns.len()),
                corner.join(" \\backslash "),
                columns.iter().join(" & ")
            ),
            (Format::Bfile, _) => format!("# {title}\n"),
        };
        let (entries, all_settled, handed_out) = (Vec::new(), true, 0);
        Ok(Self { format, boards, index_axis, columns, entries, all_settled, text, handed_out })
    }

    /// Takes the next board's answer, if it has one, and returns the text that is new.
    pub fn add(&mut self, answer: Option<&Answer>) -> String {
        let entry = answer.map_or(Entry::OpenGame, Entry::of);
        self.all_settled &= entry.value().is_some();
        self.entries.push(entry);
        if self.entries.len().is_multiple_of(self.width()) {
            self.text += &self.row(self.entries.len() - self.width());
        }
        self.text[std::mem::replace(&mut self.handed_out, self.text.len())..].into()
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{}{}", self.text, self.ending())
    }

    /// What must follow the complete rows: a row that has been begun, and the end of the table.
    pub fn ending(&self) -> String {
        let begun = self.entries.len() % self.width();
        let row = if begun > 0 { self.row(self.entries.len() - begun) } else { String::new() };
        let is_open = self.format == Format::Latex && self.handed_out > 0;
        row + if is_open { "\\end{tabular}\n" } else { "" }
    }

    fn width(&self) -> usize {
        self.columns.as_ref().map_or(1, Vec::len)
    }

    /// The row that begins with this board.
    fn row(&self, first: usize) -> String {
        let (board, entry) = (&self.boards[first], &self.entries[first]);
        let (n, sides) = (board.sides()[self.index_axis], board.sides().iter().join(" \\times "));
        let values = |unknown: &str, between| {
            let value = |i| self.entries.get(i).and_then(Entry::value).unwrap_or(unknown.into());
            (first..first + self.width()).map(value).join(between)
        };
        let is_grid = self.columns.is_some();
        match (self.format, entry) {
            (Format::Csv, _) if is_grid => format!("{n},{}\n", values("", ",")),
            (Format::Csv, Entry::Bounds(lower, upper)) => {
                let verdict = if lower == upper { "exact" } else { "unknown" };
                format!("{board},{lower},{upper},{verdict}\n")
            }
            (Format::Csv, Entry::Players(players)) => format!("{board},{players},decided\n"),
            (Format::Csv, Entry::OpenGame) => format!("{board},,unknown\n"),
            (Format::Latex, _) if is_grid => format!("{n} & {} \\\\\n", values("?", " & ")),
            (Format::Latex, Entry::Bounds(lower, upper)) if lower < upper => {
                format!("${sides}$ & {lower}--{upper} \\\\\n")
            }
            (Format::Latex, _) => format!("${sides}$ & {} \\\\\n", values("?", "")),
            // A b-file may have no hole, so what follows an unknown term is only a comment.
            (Format::Bfile, _) if self.all_settled => format!("{n} {}\n", values("", "")),
            (Format::Bfile, Entry::Bounds(lower, upper)) if lower < upper => {
                format!("# {lower} <= a({n}) <= {upper}\n")
            }
            (Format::Bfile, _) => format!("# a({n}) = {}\n", values("?", "")),
        }
    }
}

impl Entry {
    fn of(answer: &Answer) -> Self {
        if let Some(value) = answer.grundy() {
            return Self::Players(value.to_string());
        }
        let Conclusion::Game(Ending::OneBoard(outcome)) = &answer.verified.fact().conclusion else {
            let bounds = answer.lower().zip(answer.upper());
            return bounds.map_or(Self::OpenGame, |(lower, upper)| Self::Bounds(lower, upper));
        };
        match outcome {
            Outcome::Winner { winner: player, .. } | Outcome::Loser { loser: player } => {
                Self::Players(player.to_string())
            }
            Outcome::Coalitions { can_be_made_to_lose, .. }
                if answer.verdict() == Verdict::Decided =>
            {
                Self::Players(can_be_made_to_lose.iter().join(" "))
            }
            _ => Self::OpenGame,
        }
    }

    /// `None` unless the board is settled.
    fn value(&self) -> Option<String> {
        match self {
            Self::Bounds(lower, upper) => (lower == upper).then(|| lower.to_string()),
            Self::Players(players) => Some(players.clone()),
            Self::OpenGame => None,
        }
    }
}
