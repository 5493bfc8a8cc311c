//! Conclusions about ex or sat on every board.

use itertools::Itertools;
use serde::Serialize;

use super::{Reader, Verdict};
use crate::encode::law::Weight;
use crate::error::Result;
use crate::matrix::{Board, Objective};
use crate::rules::growth::Order;
use crate::rules::{Attained, Lemma};

/// ex or sat lies between these formulas, on every board whose sides are at least `least`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Formulas {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<Weight>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upper_bound: Option<Weight>,
    pub least: Vec<usize>,
    /// Where no formula bounds ex from below: it is at least the shortest side, on every board.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub diagonal: bool,
    /// An order above n that ex reaches on squares, so that no linear formula bounds it from above.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_order: Option<Order>,
}

impl Formulas {
    pub fn verdict(&self) -> Verdict {
        match self.lower_bound.is_some() && self.lower_bound == self.upper_bound {
            true => Verdict::Exact,
            false => Verdict::Unknown,
        }
    }
}

impl Reader<'_, '_> {
    /// For ex or sat: a law on one side, and matrices that exist on the other.
    pub(super) fn formulas(&mut self, objective: Objective) -> Result<Formulas> {
        let (known, dimension) = (self.known, self.known.family().dimension());
        if let Some(count) = self.cite(known.count()) {
            let (lower_bound, upper_bound) = (Some(count.clone()), Some(count.clone()));
            return Ok(Formulas {
                lower_bound,
                upper_bound,
                least: vec![1; dimension],
                diagonal: false,
                lower_order: None,
            });
        }
        // Any choice is sound. Of several, those are taken that are best on a huge board.
        let huge =
            Board::new(&vec![1 << ((usize::BITS - 1).min(52) as usize / dimension); dimension])?;
        let is_ex = objective == Objective::Ex;
        let sign = if is_ex { 1 } else { -1 };
        let laws = known.general(|lemma| match lemma {
            Lemma::Bound(law) if (law.objective == Objective::Ex) == is_ex => Some(law),
            _ => None,
        });
        let law = laws.min_by_key(|(law, _)| (sign * law.on(&huge) as i128, law.sum.margins()));
        let rank = |a: &Attained| (-sign * a.weight.value(&huge), a.least.cells());
        let attained = known.general(Lemma::attained).min_by_key(|(attained, _)| rank(attained));
        let (law, attained) = (self.cite(law), self.cite(attained));
        let mut diagonals = known.general(|lemma| matches!(lemma, Lemma::Diagonal).then_some(()));
        let diagonal = is_ex && attained.is_none() && self.cite(diagonals.next()).is_some();

        // From these sides on, both formulas hold and are polynomials.
        let mut needs = vec![vec![1; dimension]];
        needs.extend(law.map(|law| law.sum.margins()));
        needs.extend(attained.iter().flat_map(|a| [a.least.sides().to_vec(), a.weight.margins()]));
        let side = |axis: usize| needs.iter().fold(0, |side, need| need[axis].max(side));
        let least = Board::new(&(0..dimension).map(side).collect_vec())?;
        let proved = law.map(|law| law.rounded(&least)).transpose()?;
        let rewritten =
            |a: &Attained| Weight::from_polynomial(&a.weight.polynomial(&least), &least);
        let attained = attained.map(rewritten).transpose()?;
        let (lower_bound, upper_bound) =
            if is_ex { (attained, proved) } else { (proved, attained) };
        let lower_order = if is_ex { self.superlinear() } else { None };
        Ok(Formulas {
            lower_bound,
            upper_bound,
            least: least.sides().to_vec(),
            diagonal,
            lower_order,
        })
    }
}
