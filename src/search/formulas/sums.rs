//! Formulas multiplied out, and which of two is the better bound.

use itertools::Itertools;

use crate::encode::law::{Law, Polynomial, Relation, Weight};
use crate::error::Result;
use crate::matrix::{Board, Objective};
use crate::rules::Summed;

/// The formula as a polynomial in the sides, which it is on large boards.
pub(super) fn expanded(weight: &Weight) -> Polynomial {
    weight.polynomial(&Board::new(&vec![1; weight.dimension()]).expect("a formula's dimension"))
}

/// The bound that the checker would draw from a law.
pub(super) fn of_law(relation: Relation, law: &Law, dimension: usize) -> Result<Polynomial> {
    let objective =
        if matches!(relation, Relation::AtMost(_)) { Objective::Ex } else { Objective::Sat };
    rounded(&Summed { objective, relation, sum: law.weight(dimension) })
}

pub(super) fn rounded(law: &Summed) -> Result<Polynomial> {
    let least = Board::new(&law.sum.margins().into_iter().map(|side| side.max(1)).collect_vec())?;
    Ok(expanded(&law.rounded(&least)?))
}

/// The coefficients on a cube, as a polynomial in its side, the highest first.
pub(super) fn growth(polynomial: &Polynomial) -> Vec<i128> {
    let by_degree = polynomial.iter().map(|(axes, &a)| (axes.len(), a)).into_grouping_map().sum();
    by_degree.into_iter().sorted().rev().map(|(_, sum)| sum).collect()
}

/// Whether the first is smaller on large cubes, or else larger. Anything beats nothing.
pub(super) fn beats(smaller: bool, new: &Polynomial, old: Option<&Polynomial>) -> bool {
    old.is_none_or(
        |old| if smaller { growth(new) < growth(old) } else { growth(new) > growth(old) },
    )
}

/// The first of the smallest, or else of the largest.
pub(super) fn best(smaller: bool, all: impl Iterator<Item = Polynomial>) -> Option<Polynomial> {
    all.reduce(|best, new| if beats(smaller, &new, Some(&best)) { new } else { best })
}
