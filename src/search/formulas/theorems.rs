//! The best theorems in hand about ex, or about sat, on every board.

use super::sums;
use crate::certificate::EveryBoard;
use crate::certificate::fixed::Theorem;
use crate::certificate::formulas::{Inequality, Stretchable};
use crate::check::Verified;
use crate::check::every_board::inequality::Summed;
use crate::check::every_board::stretchable::{self, Attained};
use crate::encode::law::{Polynomial, Relation};
use crate::error::Result;
use crate::fact::bounded::Saturation;
use crate::fact::{Conclusion, Measure};
use crate::matrix::{Board, Family};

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

    /// The law, with its bound on this board.
    pub fn law_on(&self, board: &Board) -> Option<(&Inequality, usize)> {
        let (law, _) = self.law.as_ref()?;
        let sum = law.proof.law.weight(board.dimension());
        Some((law, Summed { relation: law.entry, sum }.on(board)))
    }

    /// The stretchable matrix with its weight on this board, if it fits and beats the frame there.
    pub fn matrix_on(&self, board: &Board) -> Option<(&Stretchable, usize)> {
        let (matrix, _) = self.matrix.as_ref().filter(|(m, _)| m.matrix.board().fits_in(board))?;
        let weight = stretchable::weight(matrix).and_then(|weight| weight.on(board)).ok()?;
        let beats = |frame: usize| if self.upper { weight > frame } else { weight < frame };
        self.family.frame_weight(board).is_none_or(beats).then_some((matrix, weight))
    }

    /// Whether the two bounds meet on this board.
    pub fn settle(&self, board: &Board) -> bool {
        let attained = self.matrix_on(board).map(|m| m.1).or(self.family.frame_weight(board));
        self.law_on(board).is_some_and(|(_, bound)| Some(bound) == attained)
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
