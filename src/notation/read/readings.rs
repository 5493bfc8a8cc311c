//! The readings that a grammar allows, and the choice among them.

use itertools::Itertools;

use super::Source;
use crate::error::{ErrorKind, Result};
use crate::matrix::{Board, Matrix};

/// A way to read text that has several: the prefix by which the user names it, and its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Way(pub &'static str, &'static str);

pub(crate) const PLAIN: Way = Way("plain:", "entries only, row by row");
pub(super) const HEADER: Way = Way("header:", "the first row is a header");
pub(super) const LABELS: Way = Way("labels:", "the first column holds labels");
pub(super) const BOTH: Way = Way("header+labels:", "a header, and labels in the first column");
pub(super) const PLACES: Way = Way("places:", "the row and column of each 1");
pub(super) const BLANKS: Way = Way("blanks:", "blanks are zeros");
pub(super) const COLUMNS: Way = Way("columns:", "column by column");
pub(super) const FAMILY: Way = Way("family:", "several matrices");
pub(super) const STACKED: Way = Way("stacked:", "the rows of one matrix");
pub(super) const LAYERS: Way = Way("layers:", "the layers of one matrix");

impl Way {
    /// The ways that an argument names at its start, and the rest of it.
    pub(crate) fn split(mut argument: &str) -> (Vec<Self>, &str) {
        let all = [PLAIN, HEADER, LABELS, BOTH, PLACES, BLANKS, COLUMNS, FAMILY, STACKED, LAYERS];
        let mut ways = Vec::new();
        while let Some(way) = all.iter().find(|way| argument.starts_with(way.0)) {
            ways.push(*way);
            argument = &argument[way.0.len()..];
        }
        (ways, argument)
    }
}

/// The matrices of a reading, or the cause for which it does not fit the text.
pub(super) type Outcome = Result<Vec<Matrix>>;

pub(super) struct Readings {
    /// If none fits, the first cause is the one to show.
    pub offers: Vec<(Way, Outcome)>,
    /// Whether the text is so like a slip that even a sole reading must be named.
    pub doubtful: bool,
}

impl Readings {
    /// Keeps the readings that have the size which a line of the text announces.
    pub fn require_size(&mut self, source: &Source, line: &str, size: &Board) {
        for (_, outcome) in &mut self.offers {
            let Ok([matrix]) = outcome.as_deref() else { continue };
            if let Some(board) = Some(matrix.board()).filter(|&board| board != size) {
                *outcome = source.refuse(line, &format!("heads a {board} matrix"));
            }
        }
    }

    /// The reading that the user named, or else the only one. `at` is where the text starts.
    pub fn choose(mut self, source: &Source, at: &str) -> Outcome {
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
            0 => return cause.map_or_else(|| source.refuse(at, "starts no matrix"), Err),
            1 if !self.doubtful => return Ok(found.remove(0).1),
            1 => "a doubtful reading".to_owned(),
            count => format!("{count} readings"),
        };
        found.sort_by_key(|(way, _)| *way != PLAIN);
        let each = found.iter().map(|(way, matrices)| offer(*way, matrices)).join("; ");
        let advice = format!("Put the one you mean before the argument, as in {}", found[0].0.0);
        source.refuse(at, &format!("starts text with {count}: {each}. {advice}FILE"))
    }
}

fn offer(Way(prefix, meaning): Way, matrices: &[Matrix]) -> String {
    let each = matrices.iter().take(4).map(|matrix| match matrix.board().cells() {
        ..=100 => matrix.to_string(),
        _ => format!("a {} matrix", matrix.board()),
    });
    let each = each.chain((matrices.len() > 4).then(|| "more".into())).format(" and ");
    format!("`{prefix}` gives {each} ({meaning})")
}
