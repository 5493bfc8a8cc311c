//! Evidence that the checker works out again: growing, and strips.

use std::sync::Arc;

use crate::certificate::extremal::Evidence;
use crate::check::{Session, matrix};
use crate::error::{Result, fail, require};
use crate::fact::Measure;
use crate::fact::strip::{Lengths, Linear};
use crate::matrix::{Board, Family, Matrix};
use crate::scan::growing::{Growth, Part};
use crate::scan::strip::{Optimum, Profile, Strip};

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
    optimum: Optimum,
) -> Result<Arc<Profile>> {
    let key = (family.clone(), strip.clone(), optimum);
    session.profile_once(key, || Profile::new(family, strip, optimum, session.stop()))
}

/// The best weight on a board, from the strip along one of its axes.
pub fn on_board(
    session: &Session,
    family: &Family,
    board: &Board,
    axis: usize,
    optimum: Optimum,
) -> Result<usize> {
    Ok(profile(session, family, &Strip::along(board, axis)?, optimum)?.at(board.sides()[axis]))
}

/// What a strip is to find for this measure.
pub fn optimum(measure: Measure) -> Result<Optimum> {
    match measure {
        Measure::Ex => Ok(Optimum::Avoiding),
        Measure::Sat => Ok(Optimum::Saturating),
        Measure::Spectrum => fail!(Input, "a strip gives ex or sat, but no spectrum"),
    }
}

/// The conclusion about a whole strip. Its matrices are checked apart from the rule.
pub(in crate::check) fn every_length(
    session: &Session,
    family: &Family,
    strip: &Strip,
    optimum: Optimum,
    matrices: &[Matrix],
    evidence: &Evidence,
) -> Result<Lengths> {
    family.require_dimension_of(strip.slice())?;
    match evidence {
        &Evidence::Strip { axis } if axis == strip.axis() => {}
        Evidence::Nothing => return Ok(Lengths::Unknown {}),
        _ => fail!(Rejected, "this evidence is not for the strip {strip}"),
    }
    let (profile, stop) = (profile(session, family, strip, optimum)?, session.stop());
    for shown in matrices {
        family.require_dimension_of(shown.board())?;
        let length = shown.board().sides()[strip.axis()];
        let (board, weight, best) = (&strip.board(length)?, shown.weight(), profile.at(length));
        match optimum {
            Optimum::Avoiding => drop(matrix::avoider(family, board, shown, stop)?),
            Optimum::Saturating => drop(matrix::maximal(family, board, shown, stop)?),
            Optimum::Semisaturating => drop(matrix::semisaturating(family, board, shown, stop)?),
        }
        require!(weight == best, Rejected, "the {board} matrix has {weight} ones, not {best}");
    }
    let Profile { slope, intercept, .. } = *profile;
    let (from, values) = (profile.from(), profile.values.clone());
    Ok(Lengths::Exact {
        linear: Linear { slope, intercept, from, values },
        matrices: matrices.to_vec(),
    })
}
