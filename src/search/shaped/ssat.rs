//! The fewest ones in a semisaturating matrix on a shape.

use super::setting::Shaped;
use crate::certificate::RefutedQuery;
use crate::certificate::shaped::{Evidence, Weights};
use crate::check::{Verified, matrix};
use crate::encode::Goal;
use crate::error::{Attempt, Result};
use crate::fact::Question;
use crate::matrix::{Matrix, Size};
use crate::search::semisaturating::lighten;

const LOCAL_STEPS: usize = 20_000_000;

pub(crate) fn ssat(on: Shaped) -> Result<Verified> {
    let (full, stop) = (on.shape.cells(), &on.context.stop);
    let given = on
        .given_matrices()
        .filter(|m| matrix::semisaturating(on.family, on.shape, m, stop).is_ok());
    let mut best = given.min_by_key(Matrix::weight).unwrap_or(full.clone());
    let floor = |refuted: &RefutedQuery| {
        if let Goal::Semisaturating(weight) = refuted.query.goal { weight } else { 0 }
    };
    let mut excluded =
        on.given_refutations().filter(|refuted| floor(refuted) > 0).max_by_key(floor);
    let least = excluded.as_ref().map_or(0, floor);
    let mut search = || {
        best = lighten(
            &on.index()?,
            full,
            best.clone(),
            least,
            LOCAL_STEPS,
            &mut on.context.random(),
            stop,
        );
        while excluded.as_ref().map_or(0, floor) < best.weight() {
            match on.ask(Goal::Semisaturating(best.weight()), None)? {
                Ok(lighter) => best = lighter,
                Err(refuted) => excluded = Some(refuted),
            }
        }
        Ok(())
    };
    search().unless_stopped()?;
    let evidence = Weights { excluded: excluded.into_iter().collect(), on_the_box: Vec::new() };
    on.certify(
        Question::Ssat(Size::Board(on.shape.board().clone())),
        Evidence::Weights(evidence),
        [best],
    )
}
