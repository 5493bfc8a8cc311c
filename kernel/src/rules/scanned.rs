//! What the checker works out slice by slice: growing, strips and the sweep. See their pages in
//! `encodings/`.
//!
//! Here the check is also the search, so a search may call these functions first. The session then
//! remembers what they showed, under all that it depends on.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Check, Lemma, Rule, Session};
use crate::encode::Goal;
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Family, Matrix, Objective};
use crate::scan::growing::{Growth, Part};
use crate::scan::strip::{Profile, Strip};
use crate::scan::sweep::{Meanwhile, Reading, tuned};

/// The best weight on every length of a strip.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EveryLength {
    pub strip: Strip,
    pub objective: Objective,
}

/// A sweep along this axis meets no maximal matrix with fewer than `least` ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sweep {
    pub size: Board,
    pub axis: usize,
    pub reversed: bool,
    pub least: usize,
}

impl Rule for EveryLength {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let Self { strip, objective } = self.clone();
        let profile = profile(check.session, check.family, &strip, objective)?;
        Ok(Lemma::Strip { strip, objective, profile })
    }
}

impl Rule for Sweep {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (on, family, least) = (check.board(&self.size)?, check.family, self.least);
        check.session.once(self.digest(family), |session| {
            match self.lightest(session, family, &mut |_| Ok(()))?.map(|matrix| matrix.weight()) {
                Some(weight) => {
                    fail!(Rejected, "the sweep shows only sat >= {weight}, not {least}")
                }
                None => Ok(0),
            }
        })?;
        Ok(Lemma::Excluded { on, goal: Goal::Lighter(least) })
    }
}

impl Sweep {
    /// A lightest maximal matrix, if that has fewer than `least` ones. The session remembers the
    /// sweep whose `least` is its weight.
    pub fn lightest(
        &self,
        session: &mut Session,
        family: &Family,
        meanwhile: Meanwhile,
    ) -> Result<Option<Matrix>> {
        family.require_dimension_of(&self.size)?;
        let reading = Reading::new(family, &self.size, self.axis, self.reversed)?;
        let slices = tuned::lightest(&reading, self.least, session.stop(), meanwhile)?;
        let matrix = slices.map(|slices| reading.matrix(slices)).transpose()?;
        let least = matrix.as_ref().map_or(self.least, Matrix::weight);
        session.once(Self { least, ..self.clone() }.digest(family), |_| Ok(0))?;
        Ok(matrix)
    }

    fn digest(&self, family: &Family) -> blake3::Hash {
        blake3::hash(format!("sweep;{family};{self:?}").as_bytes())
    }
}

/// An avoider with more than `upper` ones, if there is any.
pub fn heavier(
    session: &mut Session,
    family: &Family,
    board: &Board,
    upper: usize,
    order: &[usize],
) -> Result<Option<Matrix>> {
    let growth = Growth { family, board, least: upper.min(board.cells()) + 1, order };
    let digest = blake3::hash(format!("growing {family}; {board} {upper} {order:?}").as_bytes());
    let mut found = None;
    // Only the finding that there is none is remembered.
    let none = session.once(digest, |session| {
        found = growth.any(Part::WHOLE, session.threads(), session.stop())?;
        require!(found.is_none(), Rejected, "there is a heavier avoider");
        Ok(0)
    });
    if found.is_some() { Ok(found) } else { none.map(|_| None) }
}

/// The best weight on each length of a strip.
pub fn profile(
    session: &Session,
    family: &Family,
    strip: &Strip,
    objective: Objective,
) -> Result<Arc<Profile>> {
    let key = (family.clone(), strip.clone(), objective);
    session.profile_once(key, || Profile::new(family, strip, objective, session.stop()))
}
