//! The readings that a grammar allows, and the choice among them.

use itertools::Itertools;

use super::source::Source;
use crate::error::{ErrorKind, Result};
use crate::matrix::{Board, Matrix};

/// A way to read text that has several. The user names one by a prefix on the argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Plain,
    Header,
    Labels,
    HeaderAndLabels,
    Places,
    Blanks,
    Columns,
    Family,
    Stacked,
    Layers,
}

const WAYS: [(Way, &str, &str); 10] = [
    (Way::Plain, "plain:", "entries only, row by row"),
    (Way::Header, "header:", "the first row is a header"),
    (Way::Labels, "labels:", "the first column holds labels"),
    (Way::HeaderAndLabels, "header+labels:", "a header, and labels in the first column"),
    (Way::Places, "places:", "the row and column of each 1"),
    (Way::Blanks, "blanks:", "blanks are zeros"),
    (Way::Columns, "columns:", "column by column"),
    (Way::Family, "family:", "several matrices"),
    (Way::Stacked, "stacked:", "the rows of one matrix"),
    (Way::Layers, "layers:", "the layers of one matrix"),
];

impl Way {
    /// The ways that an argument names at its start, and the rest of it.
    pub(crate) fn split(mut argument: &str) -> (Vec<Self>, &str) {
        let mut ways = Vec::new();
        while let Some((way, prefix, _)) = WAYS.iter().find(|way| argument.starts_with(way.1)) {
            ways.push(*way);
            argument = &argument[prefix.len()..];
        }
        (ways, argument)
    }

    pub(super) fn prefix(self) -> &'static str {
        WAYS[self as usize].1
    }
}

#[derive(Default)]
pub(super) struct Readings {
    /// A way that does not fit the text has the cause instead. The first cause is the one to show.
    offers: Vec<(Way, Result<Vec<Matrix>>)>,
    /// Whether the text is so like a slip that even a sole reading must be named.
    pub doubtful: bool,
}

impl Readings {
    pub fn of(way: Way, matrix: Result<Matrix>) -> Self {
        let mut readings = Self::default();
        readings.offer(way, matrix);
        readings
    }

    pub fn offer(&mut self, way: Way, matrix: Result<Matrix>) {
        self.offer_all(way, matrix.map(|matrix| vec![matrix]));
    }

    pub fn offer_all(&mut self, way: Way, matrices: Result<Vec<Matrix>>) {
        self.offers.push((way, matrices));
    }

    pub fn is_sound(&self) -> bool {
        self.offers.iter().any(|(_, outcome)| outcome.is_ok())
    }

    pub fn extend(&mut self, more: Self) {
        self.offers.extend(more.offers);
        self.doubtful |= more.doubtful;
    }

    /// Keeps the readings that have the size which a line of the text announces.
    pub fn require_size(&mut self, source: &Source, line: &str, size: &Board) {
        for (_, outcome) in &mut self.offers {
            if let Ok([matrix]) = outcome.as_deref()
                && matrix.board() != size
            {
                *outcome = Err(source.refusal(line, format!("heads a {} matrix", matrix.board())));
            }
        }
    }

    /// The reading that the user named, or else the only one. `at` is where the text starts.
    pub fn choose(mut self, source: &Source, at: &str) -> Result<Vec<Matrix>> {
        for (way, met) in &source.chosen {
            if let Some(index) = self.offers.iter().position(|offer| offer.0 == *way) {
                met.set(true);
                return self.offers.swap_remove(index).1;
            }
        }
        let (mut found, mut cause) = (Vec::<(Way, Vec<Matrix>)>::new(), None);
        for (way, outcome) in self.offers {
            match outcome {
                Ok(matrices) if found.iter().any(|known| known.1 == matrices) => {}
                Ok(matrices) => found.push((way, matrices)),
                Err(error) if error.kind() != ErrorKind::Input => return Err(error),
                Err(error) => cause = cause.or(Some(error)),
            }
        }
        let count = match found.len() {
            0 => return Err(cause.unwrap_or_else(|| source.refusal(at, "starts no matrix"))),
            1 if !self.doubtful => return Ok(found.remove(0).1),
            1 => "a doubtful reading".to_owned(),
            count => format!("{count} readings"),
        };
        let each = found.iter().map(|(way, matrices)| {
            let (_, prefix, meaning) = WAYS[*way as usize];
            format!("`{prefix}` gives {} ({meaning})", sketch(matrices))
        });
        let advice =
            format!("Put the one you mean before the argument, as in {}FILE", found[0].0.prefix());
        Err(source
            .refusal(at, format!("starts text with {count}: {}. {advice}", each.format("; "))))
    }
}

fn sketch(matrices: &[Matrix]) -> String {
    let each = matrices.iter().take(4).map(|matrix| match matrix.board().cells() {
        ..=100 => matrix.to_string(),
        _ => format!("a {} matrix", matrix.board()),
    });
    each.chain((matrices.len() > 4).then(|| "more".into())).join(" and ")
}

/// The matrices one after another along an axis, if their other sides agree.
pub(super) fn joined(parts: &[Matrix], axis: usize) -> Option<Result<Matrix>> {
    let mut sides = parts.first()?.board().sides().to_vec();
    let fits = |part: &Matrix| matches!(part.board().sides(), own @ [_, _] if own[1 - axis] == sides[1 - axis]);
    parts.iter().all(fits).then_some(())?;
    sides[axis] = parts.iter().map(|part| part.board().sides()[axis]).sum();
    let runs: usize = sides[..axis].iter().product();
    let mut entries = Vec::new();
    for (run, part) in (0..runs).cartesian_product(parts) {
        let length = part.entries().len() / runs;
        entries.extend(&part.entries()[run * length..][..length]);
    }
    Some(shaped(&sides, entries))
}

/// The matrices as the layers of one, if their sides agree.
pub(super) fn layered(parts: &[Matrix]) -> Option<Result<Matrix>> {
    let board = parts.iter().map(Matrix::board).all_equal_value().ok()?;
    let entries = parts.iter().flat_map(Matrix::entries).copied().collect();
    Some(shaped(&[&[parts.len()], board.sides()].concat(), entries))
}

pub(super) fn shaped(sides: &[usize], entries: Vec<bool>) -> Result<Matrix> {
    Matrix::new(Board::new(sides)?, entries)
}
