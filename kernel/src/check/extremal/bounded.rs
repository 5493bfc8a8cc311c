//! Whether sat is bounded. See `encodings/witness.md`.

use crate::certificate::extremal::{Evidence, NoWitness};
use crate::check::every_board::Known;
use crate::check::every_board::witness::Witness;
use crate::check::{Session, query};
use crate::encode::Goal;
use crate::encode::extremal::require_plane;
use crate::error::{Result, fail, require};
use crate::fact::bounded::Saturation;
use crate::matrix::{Board, Family, Matrix, Symmetry};

pub(in crate::check) fn check(
    session: &mut Session,
    known: &Known,
    matrices: &[Matrix],
    evidence: &Evidence,
) -> Result<Saturation> {
    require_plane(known.family)?;
    let excluded = match (evidence, known.linear) {
        (Evidence::Linear(_), Some(condition)) => {
            return Ok(Saturation::Linear { condition, assumptions: [condition.theorem()] });
        }
        (Evidence::Witness { excluded: None }, _) => 0,
        (Evidence::Witness { excluded: Some(NoWitness { side, image, by }) }, _) => {
            let board = Board::new(&[*side, *side])?;
            let family = match image {
                Some(symmetry) => image_of(known.family, symmetry)?,
                None => known.family.clone(),
            };
            query::excluded(session, "witness", &family, &board, Goal::Witness, by)?;
            *side
        }
        _ => fail!(Rejected, "this evidence is not of the kind that answers `bounded`"),
    };
    require!(matrices.len() <= 1, Rejected, "the claim must list exactly one matrix");
    Ok(match known.witnesses.first() {
        Some(Witness { matrix, lines }) => Saturation::Bounded {
            excluded,
            upper: matrix.weight(),
            matrices: [matrix.clone()],
            lines: lines.clone(),
        },
        None => Saturation::Open { excluded },
    })
}

/// A square board has a witness for the family iff it has one for this image.
pub fn image_of(family: &Family, symmetry: &Symmetry) -> Result<Family> {
    let plane = matches!(symmetry.axes[..], [0, 1] | [1, 0]) && symmetry.flipped.len() == 2;
    require!(plane, Rejected, "`image` is no reflection or rotation of the plane");
    Family::new(family.patterns().iter().map(|pattern| symmetry.image(pattern)).collect())
}
