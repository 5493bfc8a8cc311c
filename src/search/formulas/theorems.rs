//! The best theorems in hand about ex, or about sat, on every board.

use super::sums;
use crate::certificate::EveryBoard;
use crate::certificate::fixed::Theorem;
use crate::certificate::formulas::{Inequality, Stretchable};
use crate::check::Verified;
use crate::check::every_board::stretchable::{self, Attained};
use crate::encode::law::{Polynomial, Relation};
use crate::error::Result;
use crate::fact::bounded::Saturation;
use crate::fact::{Conclusion, Measure};
use crate::matrix::Family;

/// All is in the user's orientation.
#[derive(Clone, Debug)]
pub(crate) struct Theorems {
    pub(super) family: Family,
    /// They are about ex, so the law bounds from above.
    pub(super) upper: bool,
    pub count: Option<Theorem>,
    /// Each with its formula.
    pub(super) law: Option<(Inequality, Polynomial)>,
    pub(super) matrix: Option<(Stretchable, Polynomial)>,
}

impl Theorems {
    /// What these certificates hold.
    pub fn given(using: &[Verified], family: &Family, measure: Measure) -> Result<Self> {
        let (family, upper) = (family.clone(), measure == Measure::Ex);
        let mut best = Self { family: family.clone(), upper, count: None, law: None, matrix: None };
        for answer in using.iter().filter(|answer| answer.fact().patterns == family) {
            for theorem in answer.every_board() {
                match theorem {
                    EveryBoard::FixedCount(theorem) => best.count = Some(*theorem),
                    EveryBoard::Inequality(law) => best.offer_law(*law)?,
                    EveryBoard::Stretchable(matrix) => best.offer_matrix(matrix)?,
                    _ => {}
                }
            }
            if let Conclusion::Bounded(Saturation::Bounded { matrices: [matrix], lines, .. }) =
                &answer.fact().conclusion
            {
                let lines = lines.iter().map(|run| run.start).collect();
                best.offer_matrix(Stretchable { matrix: matrix.clone(), lines })?;
            }
        }
        Ok(best)
    }

    pub(super) fn offer_law(&mut self, law: Inequality) -> Result<()> {
        let sum = sums::of_law(law.entry, &law.proof.law, self.family.dimension())?;
        let right_side = matches!(law.entry, Relation::AtMost(_)) == self.upper;
        if right_side && sums::beats(self.upper, &sum, self.proved()) {
            self.law = Some((law, sum));
        }
        Ok(())
    }

    pub(super) fn offer_matrix(&mut self, matrix: Stretchable) -> Result<()> {
        let weight = sums::expanded(&stretchable::weight(&matrix)?);
        if sums::beats(!self.upper, &weight, self.attained().as_ref()) {
            self.matrix = Some((matrix, weight));
        }
        Ok(())
    }

    /// The bound that the law gives.
    pub(super) fn proved(&self) -> Option<&Polynomial> {
        self.law.as_ref().map(|(_, sum)| sum)
    }

    /// The weight of the best matrices: stretched ones, or else frames.
    pub(super) fn attained(&self) -> Option<Polynomial> {
        let frame = || Attained::frame(&self.family).map(|frame| sums::expanded(&frame.weight));
        self.matrix.as_ref().map(|(_, weight)| weight.clone()).or_else(frame)
    }

    pub fn are_exact(&self) -> bool {
        self.count.is_some() || self.law.is_some() && self.proved() == self.attained().as_ref()
    }

    pub fn evidence(&self) -> Vec<EveryBoard> {
        if let Some(count) = &self.count {
            return vec![EveryBoard::FixedCount(Box::new(count.clone()))];
        }
        let law = self.law.iter().map(|(law, _)| EveryBoard::Inequality(Box::new(law.clone())));
        law.chain(self.matrix.iter().map(|(m, _)| EveryBoard::Stretchable(m.clone()))).collect()
    }
}
