//! Short names for signals, and what a signal says of a cell.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::signals::{Form, Id, Span, Table};
use crate::encode::law::Direction;
use crate::report::formula::sides;
use crate::report::typeset::Drawing;
use crate::report::words::{line, listed};

/// The other capitals name matrices, or look like digits.
const LETTERS: &str = "ABCDEFGHJKLNRUVWY";

pub(super) struct Phrases {
    pub table: Table,
    names: BTreeMap<Id, String>,
    /// Whether some region is named by the compass, is written in brackets, or has a distance there.
    pub compass: bool,
    pub brackets: bool,
    pub distances: bool,
}

impl Phrases {
    /// Names the signals of the law's `terms`, and whatever is too long to be spelt out in those or
    /// in the others that are `mentioned`.
    pub fn new(table: Table, terms: &[Id], mentioned: impl Iterator<Item = Id>) -> Self {
        let mut named: BTreeSet<Id> = terms.iter().copied().collect();
        let mut used: BTreeSet<Id> = mentioned.chain(terms.iter().copied()).collect();
        let (mut compass, mut brackets, mut distances) = (false, false, false);
        while let Some(id) = used.pop_last() {
            match &table.forms[id] {
                Form::One => drop(named.remove(&id)),
                Form::Room(..) => {}
                Form::Seen(region, inner) => {
                    *(if bearing(region).is_some() { &mut compass } else { &mut brackets }) = true;
                    distances |= region.iter().any(|span| matches!(span, Span::Away(_, 2..)));
                    named.insert(*inner);
                    used.insert(*inner);
                }
                Form::All(parts) | Form::Any(parts) => {
                    named.insert(id);
                    used.extend(parts);
                }
            }
        }
        let name = |index: usize| match named.len() <= LETTERS.len() {
            true => LETTERS[index..=index].into(),
            false => format!("A_{{{}}}", index + 1),
        };
        let names = named.iter().enumerate().map(|(index, &id)| (id, name(index))).collect();
        Self { table, names, compass, brackets, distances }
    }

    /// The symbol of a signal that is named, or of the entry.
    pub fn name(&self, id: Id) -> &str {
        self.names.get(&id).map_or("X", String::as_str)
    }

    /// Each name with its meaning, which uses only the names before it.
    pub fn definitions(&self) -> Vec<(String, String)> {
        let define = |(&id, name): (&Id, &String)| {
            let parts =
                |parts: &[Id], link| listed(parts.iter().map(|&p| self.say(p, true, "c")), link);
            let meaning = match &self.table.forms[id] {
                Form::All(none) if none.is_empty() => "$c$ is on the board".into(),
                Form::Any(none) if none.is_empty() => "$c$ is off the board".into(),
                Form::All(all) => parts(all, "and"),
                Form::Any(any) => parts(any, "or"),
                Form::One | Form::Room(..) | Form::Seen(..) => self.spell(id, true, "c"),
            };
            (format!("${name}$"), format!("holds at $c$ just when {meaning}."))
        };
        self.names.iter().map(define).collect()
    }

    /// For each name that has a small one, a matrix in which it holds at the marked cell.
    pub fn pictures(&self) -> Vec<Drawing> {
        let picture = |(&id, name): (&Id, &String)| {
            let (matrix, cell) = super::picture::example(&self.table, id)?;
            Some(Drawing::of(name, &matrix).marking([cell]))
        };
        self.names.iter().filter_map(picture).collect()
    }

    /// That the signal holds, or fails, at the cell with this symbol.
    pub fn say(&self, id: Id, holds: bool, cell: &str) -> String {
        let plain = match self.table.forms[id] {
            Form::One | Form::Room(..) => true,
            Form::Seen(_, inner) => self.table.forms[inner] == Form::One,
            Form::All(_) | Form::Any(_) => false,
        };
        match self.names.get(&id) {
            Some(name) if !plain => {
                format!("${name}$ {} at ${cell}$", if holds { "holds" } else { "fails" })
            }
            _ => self.spell(id, holds, cell),
        }
    }

    /// The same without the signal's own name. Conjunctions and disjunctions always have one.
    fn spell(&self, id: Id, holds: bool, cell: &str) -> String {
        match &self.table.forms[id] {
            &Form::Room(side, lines) => room(self.table.dimension, side, lines, holds, cell),
            Form::Seen(region, inner) => {
                let place = place(region, cell);
                match (&self.table.forms[*inner], holds) {
                    (Form::One, true) => format!("there is a 1 {place}"),
                    (Form::One, false) => format!("there is no 1 {place}"),
                    (_, true) => format!("${}$ holds somewhere {place}", self.name(*inner)),
                    (_, false) => format!("${}$ holds nowhere {place}", self.name(*inner)),
                }
            }
            Form::One => format!("${cell}$ is {}", u8::from(holds)),
            Form::All(_) | Form::Any(_) => self.say(id, holds, cell),
        }
    }
}

fn room(dimension: usize, side: Direction, lines: usize, holds: bool, cell: &str) -> String {
    let axis = side.axis();
    if dimension == 2 {
        let (not, end) =
            (if holds { "not " } else { "" }, if side.forwards() { "last" } else { "first" });
        return match lines {
            1 => format!("${cell}$ is {not}in the {end} {}", line(2, axis)),
            _ => format!("${cell}$ is {not}in the {end} {lines} {}s", line(2, axis)),
        };
    }
    let coordinate = format!("c_{{{}}}{}", axis + 1, &cell[1..]);
    let relation = if holds == side.forwards() { r"\le" } else { ">" };
    match side.forwards() {
        true => format!("${coordinate} {relation} {}-{lines}$", sides(dimension)[axis]),
        false => format!("${coordinate} {relation} {lines}$"),
    }
}

fn place(region: &[Span], cell: &str) -> String {
    if let Some(bearing) = bearing(region) {
        return format!("{bearing} of ${cell}$");
    }
    let relation = |span: &Span| match *span {
        Span::Level => "{=}".into(),
        Span::Away(side, 0) => (if side.forwards() { r"{\ge}" } else { r"{\le}" }).into(),
        Span::Away(side, lines) => {
            let index = if lines > 1 { format!("_{{{lines}}}") } else { String::new() };
            format!("{{{}{index}}}", if side.forwards() { '>' } else { '<' })
        }
    };
    format!("in ${cell}[{}]$", region.iter().map(relation).join(","))
}

/// The point of the compass, for a region in the plane that starts at the next line.
fn bearing(region: &[Span]) -> Option<String> {
    let point = |span: &Span| match *span {
        Span::Level => Some(None),
        Span::Away(side, 1) if region.len() == 2 => Some(Some(
            [["north", "south"], ["west", "east"]][side.axis()][usize::from(side.forwards())],
        )),
        Span::Away(..) => None,
    };
    Some(region.iter().map(point).collect::<Option<Vec<_>>>()?.into_iter().flatten().join("-"))
}
