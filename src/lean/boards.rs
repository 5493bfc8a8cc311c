//! The boards that a statement is about, and how its proof takes hold of one.

use itertools::Itertools;

use super::syntax::list;
use crate::report::formula::side_names;

#[derive(Clone, Copy)]
pub(super) enum Boards<'a> {
    One(&'a [usize]),
    /// All whose sides are at least these.
    From(&'a [usize]),
}

impl Boards<'_> {
    /// Such as `[5, 6]` or `[h, w]`.
    pub fn sides(self) -> String {
        match self {
            Self::One(sides) => list(sides),
            Self::From(least) => list(side_names(least.len())),
        }
    }

    /// Says that the claim holds on each of the boards.
    pub fn each(self, claim: &str) -> String {
        let Self::From(least) = self else { return claim.into() };
        let names = side_names(least.len());
        let large = names.iter().zip(least).map(|(name, side)| format!(" {side} ≤ {name} →"));
        format!("∀ {} : Nat,{}\n    {claim}", names.join(" "), large.format(""))
    }

    /// What a proof of [`Self::each`] takes, each after a space.
    pub fn arguments(self) -> String {
        let Self::From(least) = self else { return String::new() };
        let names = side_names(least.len());
        let large = names.iter().map(|name| format!(" _{name}Large"));
        format!(" {}{}", names.join(" "), large.format(""))
    }

    /// The tactics that begin a proof of [`Self::each`]. They write each side as a number of extra
    /// lines plus the least, so that no subtraction is left.
    pub fn opening(self) -> String {
        let Self::From(least) = self else { return String::new() };
        let split =
            |name| format!("\n  obtain ⟨{name}, rfl⟩ := Nat.exists_eq_add_of_le' _{name}Large");
        format!(
            "\n  intro{}{}",
            self.arguments(),
            side_names(least.len()).iter().map(split).join("")
        )
    }

    /// As [`Self::opening`], but writes each side as one of these plus extra lines, and lists those.
    pub fn beyond(self, smaller: &[usize]) -> (String, String) {
        if let Self::One(sides) = self {
            return (String::new(), list(sides.iter().zip(smaller).map(|(n, m)| n - m)));
        }
        let names = side_names(smaller.len());
        let split = |(name, side)| {
            format!(
                "\n  obtain ⟨{name}, rfl⟩ := Nat.exists_eq_add_of_le (by omega : {side} ≤ {name})"
            )
        };
        let splits = names.iter().zip(smaller).map(split).join("");
        (format!("\n  intro{}{splits}", self.arguments()), list(names))
    }
}
