//! From an outside solver's files to a matrix or a proof.

use std::path::Path;

use itertools::Itertools;

use super::proof;
use crate::encode::{Cnf, Lit};
use crate::error::{Result, fail, require};
use crate::formats::outside::detect::{Format, detect};
use crate::formats::outside::model::{self, Report};
use crate::formats::outside::{self, Source};
use crate::formats::stoppable::watched;
use crate::lrat::Attachment;
use crate::matrix::{Board, Matrix};
use crate::stop::Stop;

/// What a result file offers. Neither kind has met the checker yet.
pub(crate) enum Offer {
    Matrix(Matrix),
    Proof(Attachment),
}

/// What an outside solver was given: a formula about a board, and the clauses that follow it.
pub(crate) struct Task<'a> {
    /// Begins the name of the proof's file.
    pub label: &'a str,
    pub board: &'a Board,
    pub cnf: &'a Cnf,
    pub extra: &'a [Vec<Lit>],
}

/// Opens a result, and finds its format unless that is given.
pub(crate) fn open(
    path: &Path,
    cnf: &Cnf,
    given: Option<Format>,
    stop: &Stop,
) -> Result<(Format, Source)> {
    detect(outside::open(path)?, cnf, given, stop).map_err(|error| error.within(path.display()))
}

impl Task<'_> {
    pub fn read(&self, path: &Path, given: Option<Format>, stop: &Stop) -> Result<Offer> {
        let (format, source) = open(path, self.cnf, given, stop)?;
        let offer = match format {
            Format::Model => model::read(watched(source, stop), self.cnf.variables())
                .and_then(|report| self.matrix(report))
                .map(Offer::Matrix),
            _ => proof::convert(self.label, self.cnf, self.extra, source, format, stop)
                .map(Offer::Proof),
        };
        offer.map_err(|error| error.within(format_args!("{} (read as {format})", path.display())))
    }

    /// The cells must have values. Other variables need none, but no clause may be false.
    pub fn matrix(&self, report: Report) -> Result<Matrix> {
        let values = match report {
            Report::Satisfiable(values) => values,
            Report::Unsatisfiable => fail!(
                Input,
                "the solver says unsatisfiable, but its word is no proof: import the DRAT or LRAT \
                 file that it writes, as in `cadical formula.cnf proof.drat`"
            ),
            Report::Unknown => fail!(Input, "the solver gave no answer"),
        };
        if let Some(cell) = values[..self.board.cells()].iter().position(Option::is_none) {
            let (variable, cell) = (cell + 1, self.board.name(cell));
            fail!(Rejected, "the model gives no value to variable {variable}, the cell {cell}");
        }
        let is_false =
            |&literal: &Lit| values[literal.unsigned_abs() as usize - 1] == Some(literal < 0);
        let mut clauses = self.cnf.clauses().chain(self.extra.iter().map(Vec::as_slice));
        if let Some(index) = clauses.position(|clause| clause.iter().all(is_false)) {
            fail!(Rejected, "the model makes clause {} false", index + 1);
        }
        Matrix::from_fn(self.board, |cell| values[cell] == Some(true))
    }
}

/// Confirms that a file holds the very clauses that were built, in their order.
pub(crate) fn confirm(read: &Cnf, built: &Cnf) -> Result<()> {
    let show = |clause: &[Lit]| {
        let shown = clause.iter().take(12).map(|literal| format!("{literal} ")).join("");
        shown + if clause.len() > 12 { "... 0" } else { "0" }
    };
    let mut pairs = read.clauses().zip(built.clauses()).enumerate();
    if let Some((index, (found, wanted))) = pairs.find(|(_, (found, wanted))| found != wanted) {
        let (number, found, wanted) = (index + 1, show(found), show(wanted));
        fail!(Rejected, "clause {number} is `{found}`, and should be `{wanted}`");
    }
    for (what, found, wanted) in
        [("clauses", read.len(), built.len()), ("variables", read.variables(), built.variables())]
    {
        require!(found == wanted, Rejected, "it has {found} {what}, and should have {wanted}");
    }
    Ok(())
}
