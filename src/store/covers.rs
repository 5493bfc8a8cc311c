//! Whether one answer says all that another does, so that it may take its place.

use rustc_hash::FxHashSet;

use crate::claim::bounded::Saturation;
use crate::claim::fixed::Count;
use crate::claim::formulas::Formulas;
use crate::claim::game::{Ending, Outcome};
use crate::claim::{Conclusion, Verdict, ssat};
use crate::encode::law::Weight;
use crate::matrix::Board;

/// For two true conclusions about one question.
pub(super) fn covers(mine: &Conclusion, theirs: &Conclusion) -> bool {
    use Conclusion::*;
    match (mine, theirs) {
        (Fixed(mine), Fixed(theirs)) => count(mine, theirs),
        (Extreme(mine), Extreme(theirs)) => {
            mine.lower >= theirs.lower && mine.upper <= theirs.upper
        }
        (Formulas(mine), Formulas(theirs)) => formulas(mine, theirs),
        (Strip(_), Strip(_)) | (Query(_), Query(_)) => {
            mine.verdict() != Verdict::Unknown || theirs.verdict() == Verdict::Unknown
        }
        (Spectrum(mine), Spectrum(theirs)) => {
            let within =
                |part: &[usize], all: &[usize]| part.iter().all(|w| all.binary_search(w).is_ok());
            within(&theirs.weights, &mine.weights) && within(&mine.undecided, &theirs.undecided)
        }
        (Bounded(mine), Bounded(theirs)) => saturation(mine, theirs),
        (Growth(mine), Growth(theirs)) => {
            mine.lower_order >= theirs.lower_order && mine.upper_order <= theirs.upper_order
        }
        (Game(mine), Game(theirs)) => ending(mine, theirs),
        (List(mine), List(theirs)) => {
            let narrower = mine.lower >= theirs.lower && mine.upper <= theirs.upper;
            let lists_all = theirs.total.is_none()
                && (theirs.matrices.len() <= 1 || includes(&mine.matrices, &theirs.matrices));
            mine.total.is_some() || (narrower && lists_all)
        }
        (
            Ssat(ssat::Growth::Bounded { upper, .. }),
            Ssat(ssat::Growth::Bounded { upper: theirs, .. }),
        ) => upper <= theirs,
        (Inspect(_), Inspect(_)) | (Ssat(_), Ssat(_)) => true,
        (Census(mine), Census(theirs)) => {
            let theirs: FxHashSet<_> = theirs.unrefuted.iter().collect();
            mine.unrefuted.iter().all(|class| theirs.contains(class))
        }
        _ => false,
    }
}

fn count(mine: &Count, other: &Count) -> bool {
    match (mine, other) {
        (Count::Always { .. } | Count::Lengths(_) | Count::Pure {}, _)
        | (Count::Fixed { .. } | Count::NotFixed { .. }, _) => true,
        (Count::Between { lower, upper }, Count::Between { lower: least, upper: most }) => {
            lower >= least && upper.unwrap_or(usize::MAX) <= most.unwrap_or(usize::MAX)
        }
        (Count::OnBoards { boards }, Count::OnBoards { boards: theirs }) => {
            includes(boards, theirs)
        }
        (Count::Between { .. } | Count::OnBoards { .. }, _) => false,
    }
}

fn formulas(mine: &Formulas, other: &Formulas) -> bool {
    let sooner = mine.least.iter().zip(&other.least).all(|(mine, theirs)| mine <= theirs);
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
    let everywhere = mine.verdict() == Verdict::Exact && mine.least.iter().all(|&n| n == 1);
    everywhere
        || sooner
            && mine.lower_order >= other.lower_order
            && within(&mine.lower_bound, &other.lower_bound, -1)
            && within(&mine.upper_bound, &other.upper_bound, 1)
            && (mine.verdict() == Verdict::Exact || other.verdict() != Verdict::Exact)
}

fn saturation(mine: &Saturation, other: &Saturation) -> bool {
    match (mine, other) {
        (Saturation::Open { excluded }, Saturation::Open { excluded: theirs }) => {
            excluded >= theirs
        }
        (Saturation::Open { .. }, _) => false,
        (Saturation::Bounded { upper, .. }, Saturation::Bounded { upper: theirs, .. }) => {
            upper <= theirs
        }
        (Saturation::Bounded { .. } | Saturation::Linear { .. }, _) => true,
    }
}

fn ending(mine: &Ending, other: &Ending) -> bool {
    match (mine, other) {
        (Ending::Length { .. } | Ending::OnBoards { complete: true, .. }, _) => true,
        (Ending::OneBoard(mine), Ending::OneBoard(theirs)) => outcome(mine, theirs),
        (
            Ending::OnBoards { rules, boards, .. },
            Ending::OnBoards { rules: others, boards: theirs, .. },
        ) => {
            includes(rules, others)
                && theirs.iter().all(|solved| boards.iter().any(|mine| mine.size == solved.size))
        }
        (
            Ending::Valued { grundy, outcome: mine, .. },
            Ending::Valued { grundy: value, outcome: theirs, .. },
        ) => grundy >= value && outcome(mine, theirs),
        (Ending::Strip(mine), Ending::Strip(theirs)) => {
            mine.repeating.is_some()
                || theirs.repeating.is_none() && mine.winners.len() >= theirs.winners.len()
        }
        _ => false,
    }
}

fn outcome(mine: &Outcome, other: &Outcome) -> bool {
    match (mine, other) {
        (Outcome::Winner { .. } | Outcome::Loser { .. }, _) | (_, Outcome::Unknown {}) => true,
        (Outcome::Coalitions { undecided, .. }, Outcome::Coalitions { undecided: theirs, .. }) => {
            includes(theirs, undecided)
        }
        (Outcome::Coalitions { undecided, .. }, _) => undecided.is_empty(),
        (Outcome::Unknown {}, _) => false,
    }
}

fn includes<T: PartialEq>(all: &[T], part: &[T]) -> bool {
    part.iter().all(|item| all.contains(item))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::claim::fixed::FixedBoard;
    use crate::claim::weights::Extreme;

    #[test]
    fn an_interval_covers_those_around_it() {
        let ex = |lower, upper| Conclusion::Extreme(Extreme { lower, upper, matrices: Vec::new() });
        let (wide, low, high, exact) = (ex(27, 33), ex(27, 30), ex(29, 33), ex(29, 29));
        assert!(covers(&low, &wide) && covers(&high, &wide) && covers(&wide, &wide));
        assert!(!covers(&wide, &low) && !covers(&low, &high) && !covers(&high, &low));
        assert!(covers(&exact, &low) && !covers(&low, &exact) && covers(&exact, &exact));
    }

    #[test]
    fn a_list_of_boards_covers_its_parts() {
        let board = |side: usize| FixedBoard {
            size: format!("{side}x{side}").parse().unwrap(),
            weight: 2 * side - 1,
        };
        let [none, few, more] = [3, 4, 5].map(|end| {
            Conclusion::Fixed(Count::OnBoards { boards: (3..end).map(board).collect() })
        });
        assert!(covers(&more, &few) && covers(&few, &none));
        assert!(!covers(&few, &more) && !covers(&none, &few));
    }
}
