//! A law that is an inequality, and the bound that it sums to. See `encodings/inequality.md`.

use super::law;
use crate::certificate::formulas::Inequality;
use crate::check::Session;
use crate::encode::law::{Relation, Weight};
use crate::error::{Result, require};
use crate::matrix::{Board, Family, Survey};

/// On every board, the scaled weight of every maximal matrix stands in this relation to the sum.
pub struct Summed {
    pub relation: Relation,
    pub sum: Weight,
}

pub(super) fn check(
    session: &mut Session,
    family: &Family,
    Inequality { entry, larger, proof }: &Inequality,
) -> Result<Summed> {
    for pattern in larger.iter().flat_map(Family::patterns) {
        let upper = matches!(entry, Relation::AtMost(_));
        require!(upper, Rejected, "only an upper bound carries over from larger patterns");
        let contains = matches!(family.survey(pattern, session.stop())?, Survey::Contains { .. });
        require!(contains, Rejected, "the larger pattern {pattern} contains none of the claim's");
    }
    let sum = law::check_relation(session, larger.as_ref().unwrap_or(family), proof, *entry)?;
    Ok(Summed { relation: *entry, sum })
}

impl Summed {
    /// The bound on one board.
    pub fn on(&self, board: &Board) -> usize {
        self.whole_part(self.sum.value(board)).clamp(0, board.cells() as i128) as usize
    }

    /// The bound with whole coefficients, for the boards in which `least` fits. No margin of the sum
    /// may exceed its side of `least`.
    pub fn rounded(&self, least: &Board) -> Result<Weight> {
        let mut polynomial = self.sum.polynomial(least);
        // The variables are positive, so rounding their coefficients outwards only weakens the bound.
        for (axes, coefficient) in &mut polynomial {
            *coefficient = match axes.is_empty() {
                true => self.whole_part(*coefficient),
                false => -self.whole_part(-*coefficient),
            };
        }
        Weight::from_polynomial(&polynomial, least)
    }

    /// Divides by the scale, and rounds as a bound on a whole number may be rounded.
    fn whole_part(&self, scaled: i128) -> i128 {
        let scale = self.relation.scale().into();
        match self.relation {
            Relation::AtLeast(_) => -(-scaled).div_euclid(scale),
            Relation::AtMost(_) | Relation::Equal => scaled.div_euclid(scale),
        }
    }
}
