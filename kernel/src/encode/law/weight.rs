//! A weight as a formula in the board's sides.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::error::{Result, fail, require};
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

    /// The cells of the board, less its boxes with these sides.
    pub fn less_boxes(sides: &[usize]) -> Self {
        let margins = sides.iter().map(|side| side.saturating_sub(1)).collect();
        Self::new(sides.len(), [(vec![0; sides.len()], 1), (margins, -1)])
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

    /// The value on a board, which for a mere bound may be negative.
    pub fn value(&self, board: &Board) -> i128 {
        let term = |(margins, &coefficient): (&Vec<usize>, &i64)| {
            let sides = board.sides().iter().zip(margins).map(|(n, m)| n.saturating_sub(*m));
            i128::from(coefficient) * sides.product::<usize>() as i128
        };
        self.terms.iter().map(term).sum()
    }

    pub fn on(&self, board: &Board) -> Result<usize> {
        match usize::try_from(self.value(board)) {
            Ok(weight) => Ok(weight),
            Err(_) => fail!(Rejected, "the formula gives no possible weight on {board}"),
        }
    }

    /// The formula as a polynomial in the numbers `side - least + 1`, on the boards in which `least`
    /// fits. No margin may exceed its side of `least`.
    pub fn polynomial(&self, least: &Board) -> Polynomial {
        let coefficient = |axes: &Vec<usize>| {
            let term = |(margins, &coefficient): (&Vec<usize>, &i64)| {
                let others = (0..self.dimension).filter(|axis| !axes.contains(axis));
                let offsets = others.map(|a| least.sides()[a] as i128 - 1 - margins[a] as i128);
                i128::from(coefficient) * offsets.product::<i128>()
            };
            self.terms.iter().map(term).sum()
        };
        (0..self.dimension).powerset().map(|axes| (axes.clone(), coefficient(&axes))).collect()
    }

    /// The reverse of [`Self::polynomial`]. Equal polynomials give equal terms.
    pub fn from_polynomial(polynomial: &Polynomial, least: &Board) -> Result<Self> {
        let mut terms = Vec::new();
        for (axes, &coefficient) in polynomial {
            // So that the sums of these stay within 64 bits.
            let small = coefficient.abs() < 1 << 54;
            require!(small, Limit, "a coefficient of the formula is too large");
            // On each other axis, 1 = (side - least + 1) - (side - least).
            for lowered in (0..least.dimension()).filter(|axis| !axes.contains(axis)).powerset() {
                let margin = |(axis, side)| side - usize::from(!lowered.contains(&axis));
                let margins = least.sides().iter().enumerate().map(margin).collect();
                let sign = if lowered.len() % 2 == 0 { 1 } else { -1 };
                terms.push((margins, sign * coefficient as i64));
            }
        }
        Ok(Self::new(least.dimension(), terms))
    }
}

/// For each set of axes, in rising order, the coefficient of the product of their variables.
pub type Polynomial = BTreeMap<Vec<usize>, i128>;

/// In JSON, a list of terms, each with its `coefficient` and `margins`.
impl Serialize for Weight {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let term = |(margins, factor)| json!({ "coefficient": factor, "margins": margins });
        serializer.collect_seq(self.terms().map(term))
    }
}
