//! Fixed count on one board. See `encodings/law.md`.

use serde::{Deserialize, Serialize};

use super::{Check, Lemma, Rule};
use crate::encode::law::{Blocking, Law, Signals};
use crate::error::{Result, require};
use crate::lrat::Refutation;
use crate::matrix::Board;

/// No pattern fits, so the one maximal matrix is all ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoRoom {
    pub size: Board,
}

/// The law fails at no cell of any maximal matrix on the board.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoardLaw {
    pub size: Board,
    pub signals: Signals,
    pub law: Law,
    pub blocking: Blocking,
    pub refutation: Refutation,
}

impl Rule for NoRoom {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (size, on) = (&self.size, check.board(&self.size)?);
        let fits = check.family.patterns().iter().any(|pattern| pattern.board().fits_in(size));
        require!(!fits, Rejected, "a pattern does fit on the {size} board");
        Ok(Lemma::Fixed { on, weight: size.cells() })
    }
}

impl Rule for BoardLaw {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let Self { size, signals, law, blocking, refutation } = self;
        let on = check.board(size)?;
        let formula = law.encode_on_board(signals, blocking, check.family, size, &check.stop)?;
        check.session.refuted(&format!("{size}-law"), &formula, refutation)?;
        Ok(Lemma::Fixed { on, weight: law.weight(size.dimension()).on(size)? })
    }
}
