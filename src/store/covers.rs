//! Whether one answer says all that another does, so that it may take its place.

use std::collections::BTreeSet;

use crate::claim::bounded::Saturation;
use crate::claim::fixed::Count;
use crate::claim::formulas::Formulas;
use crate::claim::game::{Ending, Outcome};
use crate::claim::list::Optimal;
use crate::claim::ssat::Growth;
use crate::claim::weights::{Extreme, Spectrum};
use crate::claim::{Conclusion, Verdict};
use crate::encode::law::Weight;
use crate::matrix::Board;

pub(super) trait Covers {
    /// For two true conclusions about one question.
    fn covers(&self, other: &Self) -> bool;
}

impl Covers for Conclusion {
    fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Fixed(mine), Self::Fixed(theirs)) => mine.covers(theirs),
            (Self::Extreme(mine), Self::Extreme(theirs)) => mine.covers(theirs),
            (Self::Formulas(mine), Self::Formulas(theirs)) => mine.covers(theirs),
            (Self::Strip(mine), Self::Strip(theirs)) => {
                mine.verdict() != Verdict::Unknown || theirs.verdict() == Verdict::Unknown
            }
            (Self::Spectrum(mine), Self::Spectrum(theirs)) => mine.covers(theirs),
            (Self::Bounded(mine), Self::Bounded(theirs)) => mine.covers(theirs),
            (Self::Growth(mine), Self::Growth(theirs)) => {
                mine.lower_order >= theirs.lower_order && mine.upper_order <= theirs.upper_order
            }
            (Self::Game(mine), Self::Game(theirs)) => mine.covers(theirs),
            (Self::List(mine), Self::List(theirs)) => mine.covers(theirs),
            (
                Self::Ssat(Growth::Bounded { upper, .. }),
                Self::Ssat(Growth::Bounded { upper: theirs, .. }),
            ) => upper <= theirs,
            (Self::Inspect(_), Self::Inspect(_)) | (Self::Ssat(_), Self::Ssat(_)) => true,
            (Self::Query(mine), Self::Query(theirs)) => {
                mine.verdict() != Verdict::Unknown || theirs.verdict() == Verdict::Unknown
            }
            (Self::Census(mine), Self::Census(theirs)) => {
                let theirs: BTreeSet<_> = theirs.unrefuted.iter().collect();
                mine.unrefuted.iter().all(|class| theirs.contains(class))
            }
            _ => false,
        }
    }
}

impl Covers for Count {
    fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Always { .. } | Self::Lengths(_) | Self::Pure {}, _)
            | (Self::Fixed { .. } | Self::NotFixed { .. }, _) => true,
            (Self::Between { lower, upper }, Self::Between { lower: least, upper: most }) => {
                lower >= least && upper.unwrap_or(usize::MAX) <= most.unwrap_or(usize::MAX)
            }
            (Self::OnBoards { boards }, Self::OnBoards { boards: theirs }) => {
                includes(boards, theirs)
            }
            (Self::Between { .. } | Self::OnBoards { .. }, _) => false,
        }
    }
}

impl Covers for Extreme {
    fn covers(&self, other: &Self) -> bool {
        self.lower >= other.lower && self.upper <= other.upper
    }
}

impl Covers for Formulas {
    fn covers(&self, other: &Self) -> bool {
        let sooner = self.least.iter().zip(&other.least).all(|(mine, theirs)| mine <= theirs);
        let Ok(least) = Board::new(&other.least) else { return false };
        let within = |mine: &Option<Weight>, theirs: &Option<Weight>, sign: i64| {
            let (Some(mine), Some(theirs)) = (mine, theirs) else { return theirs.is_none() };
            let signed = |weight: &Weight, sign: i64| -> Vec<_> {
                weight.terms().map(|(margins, &a)| (margins.clone(), sign * a)).collect()
            };
            let terms = [signed(theirs, sign), signed(mine, -sign)].concat();
            let gain = Weight::new(least.dimension(), terms);
            // It starts at no less than 0, and never falls.
            let rises = |(axes, &a): (&Vec<usize>, &i128)| axes.is_empty() || a >= 0;
            gain.value(&least) >= 0 && gain.polynomial(&least).iter().all(rises)
        };
        // Only fixed count has a margin beyond `least`, and then the value is known everywhere.
        let everywhere = self.verdict() == Verdict::Exact && self.least.iter().all(|&n| n == 1);
        everywhere
            || sooner
                && self.lower_order >= other.lower_order
                && within(&self.lower_bound, &other.lower_bound, -1)
                && within(&self.upper_bound, &other.upper_bound, 1)
                && (self.verdict() == Verdict::Exact || other.verdict() != Verdict::Exact)
    }
}

impl Covers for Optimal {
    fn covers(&self, other: &Self) -> bool {
        let narrower = self.lower >= other.lower && self.upper <= other.upper;
        let lists_all = other.total.is_none()
            && (other.matrices.len() <= 1 || includes(&self.matrices, &other.matrices));
        self.total.is_some() || (narrower && lists_all)
    }
}

impl Covers for Spectrum {
    fn covers(&self, other: &Self) -> bool {
        let within =
            |part: &[usize], all: &[usize]| part.iter().all(|w| all.binary_search(w).is_ok());
        within(&other.weights, &self.weights) && within(&self.undecided, &other.undecided)
    }
}

impl Covers for Saturation {
    fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Open { excluded }, Self::Open { excluded: theirs }) => excluded >= theirs,
            (Self::Open { .. }, _) => false,
            (Self::Bounded { upper, .. }, Self::Bounded { upper: theirs, .. }) => upper <= theirs,
            (Self::Bounded { .. } | Self::Linear { .. }, _) => true,
        }
    }
}

impl Covers for Ending {
    fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Length { .. } | Self::OnBoards { complete: true, .. }, _) => true,
            (Self::OneBoard(mine), Self::OneBoard(theirs)) => mine.covers(theirs),
            (
                Self::OnBoards { rules, boards, .. },
                Self::OnBoards { rules: others, boards: theirs, .. },
            ) => {
                includes(rules, others)
                    && theirs
                        .iter()
                        .all(|solved| boards.iter().any(|mine| mine.size == solved.size))
            }
            (
                Self::Valued { grundy, outcome, .. },
                Self::Valued { grundy: value, outcome: theirs, .. },
            ) => grundy >= value && outcome.covers(theirs),
            (Self::Strip(mine), Self::Strip(theirs)) => {
                mine.repeating.is_some()
                    || theirs.repeating.is_none() && mine.winners.len() >= theirs.winners.len()
            }
            (
                Self::OneBoard(_) | Self::OnBoards { .. } | Self::Valued { .. } | Self::Strip(_),
                _,
            ) => false,
        }
    }
}

impl Covers for Outcome {
    fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Winner { .. } | Self::Loser { .. }, _) | (_, Self::Unknown {}) => true,
            (Self::Coalitions { undecided, .. }, Self::Coalitions { undecided: theirs, .. }) => {
                includes(theirs, undecided)
            }
            (Self::Coalitions { undecided, .. }, _) => undecided.is_empty(),
            (Self::Unknown {}, _) => false,
        }
    }
}

fn includes<T: PartialEq>(all: &[T], part: &[T]) -> bool {
    part.iter().all(|item| all.contains(item))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::claim::fixed::FixedBoard;

    #[test]
    fn an_interval_covers_those_around_it() {
        let ex = |lower, upper| Extreme { lower, upper, matrices: Vec::new() };
        let (wide, low, high, exact) = (ex(27, 33), ex(27, 30), ex(29, 33), ex(29, 29));
        assert!(low.covers(&wide) && high.covers(&wide) && wide.covers(&wide));
        assert!(!wide.covers(&low) && !low.covers(&high) && !high.covers(&low));
        assert!(exact.covers(&low) && !low.covers(&exact) && exact.covers(&exact));
    }

    #[test]
    fn a_list_of_boards_covers_its_parts() {
        let board = |side: usize| FixedBoard {
            size: format!("{side}x{side}").parse().unwrap(),
            weight: 2 * side - 1,
        };
        let [none, few, more] =
            [3, 4, 5].map(|end| Count::OnBoards { boards: (3..end).map(board).collect() });
        assert!(more.covers(&few) && few.covers(&none));
        assert!(!few.covers(&more) && !none.covers(&few));
    }
}
