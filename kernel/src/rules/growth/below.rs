//! Lower bounds on the order of ex. See `encodings/growth.md`.
//!
//! Each rule names a **part** of each pattern: the pattern with some of its ones turned to 0.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Digits, Order, Rate, Theorem, require_plane, squeezed, symmetries};
use crate::error::{Result, fail, require};
use crate::matrix::{Family, Matrix};
use crate::rules::{Check, Lemma, Rule};

const MOST_ONES: usize = 128;

/// Each part has at least as many ones as lines, so a random matrix has few copies of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cycles {
    pub parts: Vec<Matrix>,
}

/// The automaton's matrices avoid every part, and have some n (log n)^`logs` ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Automatic {
    pub parts: Vec<Matrix>,
    pub matrices: Digits,
    pub logs: usize,
}

/// One matrix, which is made of a Davenport-Schinzel sequence, avoids every part.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Alternation {
    pub parts: Vec<Matrix>,
}

impl Rule for Cycles {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let mut order = Order::SQUARE;
        for part in contained(check.family, &self.parts)? {
            let (ones, lines) = (part.weight(), part.board().sides().iter().sum::<usize>());
            require!(ones >= lines, Rejected, "{part} has fewer ones than rows and columns");
            order = order.min(Order::short_of_square(lines - 2, ones - 1));
        }
        Ok(Lemma::AtLeast(Rate { order, assumes: None }, None))
    }
}

impl Rule for Automatic {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (matrices, order) = (&self.matrices, Order { logs: self.logs, ..Order::LINEAR });
        matrices.validate()?;
        require!(matrices.reaches(self.logs), Rejected, "the automaton does not show {order} ones");
        for part in contained(check.family, &self.parts)?.iter().unique() {
            // The search for a copy goes one level deeper for each 1.
            require!(part.weight() <= MOST_ONES, Limit, "a part has over {MOST_ONES} ones");
            if let Some(digits) = matrices.first_copy(part, &check.stop)? {
                fail!(Rejected, "the matrix of side {}^{digits} holds {part}", matrices.base);
            }
        }
        Ok(Lemma::AtLeast(Rate { order, assumes: None }, Some(matrices.clone())))
    }
}

impl Rule for Alternation {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let parts = contained(check.family, &self.parts)?;
        let fits = Self::avoided()?.iter().any(|all| parts.iter().all(|part| all.contains(part)));
        require!(fits, Rejected, "the parts do not all force an alternation in one direction");
        let order = Order { ackermann: true, ..Order::LINEAR };
        Ok(Lemma::AtLeast(Rate { order, assumes: Some(Theorem::Alternation) }, None))
    }
}

impl Alternation {
    /// For each image of a sequence's matrix, the patterns of which a copy would give ababa.
    pub fn avoided() -> Result<Vec<Vec<Matrix>>> {
        let upright: Family = "0101/1010 0101/0010/1000 101/010/100".parse()?;
        Ok(symmetries().map(|s| upright.patterns().iter().map(|p| s.image(p)).collect()).collect())
    }
}

/// The parts without their empty lines. A matrix that avoids these avoids the family.
fn contained(family: &Family, parts: &[Matrix]) -> Result<Vec<Matrix>> {
    require_plane(family)?;
    require!(parts.len() == family.patterns().len(), Rejected, "each pattern needs one part");
    let checked = |(part, pattern): (&Matrix, &Matrix)| {
        let within = part.board() == pattern.board() && part.ones().all(|one| pattern.get(one));
        require!(within && part.weight() > 0, Rejected, "{part} is no part of {pattern}");
        squeezed(part)
    };
    parts.iter().zip(family.patterns()).map(checked).collect()
}
