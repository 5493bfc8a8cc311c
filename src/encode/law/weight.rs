//! A weight as a formula in the board's sides.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;

use crate::error::{Result, fail};
use crate::matrix::Board;

/// A sum of terms `coefficient * product over the axes of max(0, side - margin)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Weight {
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

    /// The margins and the coefficient of each term.
    pub fn terms(&self) -> impl Iterator<Item = (&Vec<usize>, &i64)> {
        self.terms.iter()
    }

    /// The largest margin on each axis. From there on, the weight is linear in that side.
    pub fn margins(&self) -> Vec<usize> {
        let largest = |axis: usize| self.terms.keys().map(|m| m[axis]).max().unwrap_or(0);
        (0..self.dimension).map(largest).collect()
    }

    /// The names of the sides in the printed formula.
    pub fn side_names(&self) -> Vec<String> {
        match self.dimension {
            2 => vec!["h".into(), "w".into()],
            dimension => (1..=dimension).map(|axis| format!("n{axis}")).collect(),
        }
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

    /// The formula multiplied out, which holds once no side is below its margin.
    pub fn expanded(&self) -> String {
        let names = self.side_names();
        let subsets = (0..self.dimension).powerset().sorted_by_key(|s| std::cmp::Reverse(s.len()));
        signed_sum(subsets.map(|axes| {
            let part = |(margins, &coefficient): (&Vec<usize>, &i64)| {
                let others = (0..self.dimension).filter(|axis| !axes.contains(axis));
                others.fold(i128::from(coefficient), |c, axis| c * -(margins[axis] as i128))
            };
            (self.terms.iter().map(part).sum(), axes.iter().map(|&axis| &names[axis]).join("*"))
        }))
    }
}

/// The form that holds on every board, thin ones included.
impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let factor = |(name, margin): (&String, &usize)| match margin {
            0 => name.clone(),
            1 => format!("({name}-1)"),
            _ => format!("max(0, {name}-{margin})"),
        };
        let names = self.side_names();
        let term = |(margins, &coefficient): (&Vec<usize>, &i64)| {
            (coefficient.into(), names.iter().zip(margins).map(factor).join("*"))
        };
        f.write_str(&signed_sum(self.terms.iter().map(term)))
    }
}

/// Writes `2*a - b + 1` from coefficients and the things they multiply; an empty thing is 1.
pub(super) fn signed_sum(terms: impl Iterator<Item = (i128, String)>) -> String {
    let mut text = String::new();
    for (coefficient, thing) in terms.filter(|term| term.0 != 0) {
        text += match (text.is_empty(), coefficient < 0) {
            (true, true) => "-",
            (true, false) => "",
            (false, true) => " - ",
            (false, false) => " + ",
        };
        text += &match (coefficient.abs(), thing.is_empty()) {
            (size, true) => size.to_string(),
            (1, false) => thing,
            (size, false) => format!("{size}*{thing}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}
