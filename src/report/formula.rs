//! A weight that depends on the board, as a formula in its sides.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::encode::law::Weight;

/// The names of the sides in a printed formula.
pub(crate) fn side_names(dimension: usize) -> Vec<String> {
    match dimension {
        2 => vec!["h".into(), "w".into()],
        _ => (1..=dimension).map(|axis| format!("n{axis}")).collect(),
    }
}

/// Any board, such as `h x w`.
pub(crate) fn any_board(dimension: usize) -> String {
    side_names(dimension).join(" x ")
}

/// The boards whose sides are at least these, as in `h >= 2 and w >= 3`. `None` for all boards.
pub(crate) fn sides_from(least: &[usize]) -> Option<String> {
    let needs = side_names(least.len()).into_iter().zip(least).filter(|&(_, &side)| side > 1);
    needs.map(|(name, side)| format!("{name} >= {side}")).reduce(|a, b| format!("{a} and {b}"))
}

/// The form that holds on every board, thin ones included.
pub(crate) fn general(weight: &Weight) -> String {
    let factor = |(name, margin): (&String, &usize)| match margin {
        0 => name.clone(),
        1 => format!("({name}-1)"),
        _ => format!("max(0, {name}-{margin})"),
    };
    let names = side_names(weight.dimension());
    let term = |(margins, &coefficient): (&Vec<usize>, &i64)| {
        (coefficient.into(), names.iter().zip(margins).map(factor).join("*"))
    };
    signed_sum(weight.terms().map(term))
}

/// The formula multiplied out, which holds once no side is below its margin.
pub(crate) fn expanded(weight: &Weight) -> String {
    let (dimension, names) = (weight.dimension(), side_names(weight.dimension()));
    let subsets = (0..dimension).powerset().sorted_by_key(|axes| Reverse(axes.len()));
    signed_sum(subsets.map(|axes| {
        let part = |(margins, &coefficient): (&Vec<usize>, &i64)| {
            let others = (0..dimension).filter(|axis| !axes.contains(axis));
            others.fold(i128::from(coefficient), |c, axis| c * -(margins[axis] as i128))
        };
        (weight.terms().map(part).sum(), axes.iter().map(|&axis| &names[axis]).join("*"))
    }))
}

/// Writes `2*a - b + 1` from coefficients and the things they multiply; an empty thing is 1.
pub(crate) fn signed_sum(terms: impl Iterator<Item = (i128, String)>) -> String {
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

/// Any formula of this module, as LaTeX mathematics without the dollars: `2*n1 - max(0, n2-2)`
/// becomes `2n_{1} - \max(0, n_{2}-2)`.
pub(crate) fn typeset(formula: &str) -> String {
    let mut latex = String::new();
    for (previous, symbol) in format!(" {formula}").chars().tuple_windows() {
        // There are at most eight axes, so a side's number has one digit.
        match previous == 'n' && symbol.is_ascii_digit() {
            true => latex.extend(['_', '{', symbol, '}']),
            false => latex.push(symbol),
        }
    }
    let symbols = [
        ("*", ""),
        (" x ", r" \times "),
        ("max", r"\max"),
        (">=", r"\ge"),
        (" and ", r" \text{ and } "),
    ];
    symbols.iter().fold(latex, |latex, (plain, symbol)| latex.replace(plain, symbol))
}
