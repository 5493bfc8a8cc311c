//! ex or sat on every board: a law on one side, and matrices that exist on the other.

use itertools::Itertools;

use crate::certificate::extremal::Evidence;
use crate::check::every_board::Known;
use crate::check::every_board::stretchable::Attained;
use crate::encode::law::Weight;
use crate::error::{Result, fail, require};
use crate::fact::Measure;
use crate::fact::formulas::Formulas;
use crate::matrix::Board;

pub(in crate::check) fn check(
    known: &Known,
    measure: Measure,
    evidence: &Evidence,
) -> Result<Formulas> {
    let general = matches!(evidence, Evidence::Formulas { board: None, .. });
    require!(general, Rejected, "this evidence is for one board, but the size is `all`");
    let dimension = known.family.dimension();
    let law = match measure {
        Measure::Ex => &known.at_most,
        Measure::Sat => &known.at_least,
        Measure::Spectrum => fail!(Rejected, "a spectrum is about one board"),
    };
    if let Ok(count) = known.count() {
        let (lower_bound, upper_bound) = (Some(count.clone()), Some(count.clone()));
        return Ok(Formulas {
            lower_bound,
            upper_bound,
            least: vec![1; dimension],
            diagonal: false,
        });
    }
    let attained = known.stretchable.clone().or_else(|| Attained::frame(known.family));
    // From these sides on, both formulas hold and are polynomials.
    let mut needs = vec![vec![1; dimension]];
    needs.extend(law.iter().map(|law| law.sum.margins()));
    needs.extend(attained.iter().flat_map(|a| [a.least.sides().to_vec(), a.weight.margins()]));
    let side = |axis: usize| needs.iter().fold(0, |side, need| need[axis].max(side));
    let least = Board::new(&(0..dimension).map(side).collect_vec())?;

    let proved = law.as_ref().map(|law| law.rounded(&least)).transpose()?;
    let rewritten = |a: Attained| Weight::from_polynomial(&a.weight.polynomial(&least), &least);
    let attained = attained.map(rewritten).transpose()?;
    let (lower_bound, upper_bound) =
        if measure == Measure::Ex { (attained, proved) } else { (proved, attained) };
    Ok(Formulas { lower_bound, upper_bound, least: least.sides().to_vec(), diagonal: false })
}

/// The weights that the theorems allow on one board.
pub(super) fn range(known: &Known, board: &Board) -> (usize, usize) {
    let least = known.at_least.as_ref().map_or(0, |law| law.on(board));
    (least, known.at_most.as_ref().map_or(board.cells(), |law| law.on(board)))
}

/// The weight of some maximal matrix on this board: a stretched one, or else the frame.
pub(super) fn attained(known: &Known, board: &Board) -> Result<Option<usize>> {
    match known.stretchable.as_ref().filter(|matrix| matrix.least.fits_in(board)) {
        Some(matrix) => matrix.weight.on(board).map(Some),
        None => Ok(known.family.frame_weight(board)),
    }
}
