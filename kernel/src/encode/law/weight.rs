//! A weight as a formula in the board's sides.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::error::{Result, fail};
use crate::matrix::Board;

/// A sum of terms `coefficient * product over the axes of max(0, side - margin)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weight {
    dimension: usize,
    /// From the margins to a coefficient that is not 0.
    terms: BTreeMap<Vec<usize>, i64>,
}

impl Weight {
    pub fn new(dimension: usize, terms: impl IntoIterator<Item = (Vec<usize>, i64)>) -> Self {
        let mut sum = BTreeMap::new();
        for (margins, coefficient) in terms {
            *sum.entry(margins).or_insert(0) += coefficient;
        }
        sum.retain(|_, coefficient| *coefficient != 0);
        Self { dimension, terms: sum }
    }

    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// The margins and the coefficient of each term.
    pub fn terms(&self) -> impl Iterator<Item = (&Vec<usize>, &i64)> {
        self.terms.iter()
    }

    /// The largest margin on each axis. From there on, the weight is linear in that side.
    pub fn margins(&self) -> Vec<usize> {
        let largest = |axis: usize| self.terms.keys().map(|m| m[axis]).max().unwrap_or(0);
        (0..self.dimension).map(largest).collect()
    }

    pub fn on(&self, board: &Board) -> Result<usize> {
        let term = |(margins, &coefficient): (&Vec<usize>, &i64)| {
            let sides = board.sides().iter().zip(margins).map(|(n, m)| n.saturating_sub(*m));
            i128::from(coefficient) * sides.product::<usize>() as i128
        };
        match usize::try_from(self.terms.iter().map(term).sum::<i128>()) {
            Ok(weight) => Ok(weight),
            Err(_) => fail!(Rejected, "the formula gives no possible weight on {board}"),
        }
    }
}

/// In JSON, a list of terms, each with its `coefficient` and `margins`.
impl Serialize for Weight {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let term = |(margins, factor)| json!({ "coefficient": factor, "margins": margins });
        serializer.collect_seq(self.terms().map(term))
    }
}
