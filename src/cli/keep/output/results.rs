//! What a table of ours says, read back from its text, so that no worse table takes its place.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::matrix::Board;

/// The entries by their places: a board's sides, a row and a column, or a b-file's index.
#[derive(Default)]
pub(super) struct Results<'a> {
    heading: Vec<&'a str>,
    entries: BTreeMap<Vec<usize>, Entry>,
}

#[derive(PartialEq)]
enum Entry {
    Unknown,
    Between(usize, usize),
    Players(Vec<usize>),
}

impl<'a> Results<'a> {
    /// `None` unless every line is as a CSV table, a LaTeX table or a b-file of ours has it.
    pub fn read(text: &'a str) -> Option<Self> {
        let mut lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
        let title = lines.next()?;
        let mut results = Self { heading: vec![title], ..Self::default() };
        if title.starts_with("# ") {
            lines.try_for_each(|line| results.add_term(line))?;
        } else if title.starts_with("% ") {
            let (begin, names, rule) = lines.next_tuple()?;
            (begin.starts_with(r"\begin{tabular}") && rule == r"\hline").then_some(())?;
            let row = |line: &'a str| Some(line.strip_suffix(r" \\")?.split(" & ").collect_vec());
            let rows = lines.filter(|&line| line != r"\end{tabular}");
            results.add_rows(&row(names)?, rows.map(row))?;
        } else {
            let row = |line: &'a str| Some(line.split(',').collect_vec());
            let names = row(title).filter(|n| n[0] == "size" || n[0].contains('\\'))?;
            results.heading.clear();
            results.add_rows(&names, lines.map(row))?;
        }
        (!results.entries.is_empty()).then_some(results)
    }

    fn add_term(&mut self, line: &str) -> Option<()> {
        let index = |term: &str| term.strip_prefix("a(")?.strip_suffix(')')?.parse().ok();
        let (index, entry) = match line.split(' ').collect_vec()[..] {
            ["#", lower, "<=", term, "<=", upper] => (index(term)?, Entry::between(lower, upper)?),
            ["#", term, "=", value] => (index(term)?, Entry::read(value)?),
            [index, value] => (index.parse().ok()?, Entry::read(value)?),
            _ => return None,
        };
        self.add(vec![index], entry)
    }

    fn add_rows(
        &mut self,
        names: &[&'a str],
        rows: impl Iterator<Item = Option<Vec<&'a str>>>,
    ) -> Option<()> {
        let columns: Option<Vec<usize>> = names[1..].iter().map(|n| n.parse().ok()).collect();
        self.heading.extend(&names[..if columns.is_some() { 1 } else { names.len() }]);
        for row in rows {
            let row = row.filter(|row| row.len() == names.len())?;
            let sides = row[0].trim_matches('$').replace(r" \times ", "x");
            let place: Vec<usize> = sides.split('x').map(str::parse).try_collect().ok()?;
            match (&columns, &row[1..]) {
                (Some(columns), cells) => {
                    columns.iter().zip(cells).try_for_each(|(&column, cell)| {
                        self.add(vec![place[0], column], Entry::read(cell)?)
                    })
                }
                (_, [lower, upper, "exact" | "unknown"]) => {
                    self.add(place, Entry::between(lower, upper)?)
                }
                (_, [cell] | [cell, "decided" | "unknown"]) => self.add(place, Entry::read(cell)?),
                _ => None,
            }?;
        }
        Some(())
    }

    fn add(&mut self, place: Vec<usize>, entry: Entry) -> Option<()> {
        self.entries.insert(place, entry).is_none().then_some(())
    }

    /// A result for which a table of these boards would have no place.
    pub fn place_outside(&self, boards: &[Board]) -> Option<String> {
        let known = || self.entries.iter().filter(|(_, entry)| **entry != Entry::Unknown);
        let length = known().next()?.0.len();
        let places = boards.iter().flat_map(|b| b.sides().iter().copied().combinations(length));
        let places: FxHashSet<_> = places.collect();
        known().find(|(place, _)| !places.contains(*place)).map(|(place, _)| place.iter().join("x"))
    }

    /// Whether this table says all that the other does.
    pub fn cover(&self, other: &Self) -> bool {
        let covers = |(place, old): (&Vec<usize>, &Entry)| match (self.entries.get(place), old) {
            (_, Entry::Unknown) => true,
            (Some(Entry::Between(lower, upper)), Entry::Between(least, most)) => {
                least <= lower && upper <= most
            }
            (new, _) => new == Some(old),
        };
        let is_blank = other.entries.values().all(|entry| *entry == Entry::Unknown);
        is_blank || (self.heading == other.heading && other.entries.iter().all(covers))
    }
}

impl Entry {
    fn read(cell: &str) -> Option<Self> {
        match cell.split_once("--") {
            _ if matches!(cell, "" | "?") => Some(Self::Unknown),
            Some((lower, upper)) => Self::between(lower, upper),
            None if cell.contains(' ') => {
                cell.split(' ').map(str::parse).try_collect().ok().map(Self::Players)
            }
            None => Self::between(cell, cell),
        }
    }

    fn between(lower: &str, upper: &str) -> Option<Self> {
        Some(Self::Between(lower.parse().ok()?, upper.parse().ok()?))
    }
}
