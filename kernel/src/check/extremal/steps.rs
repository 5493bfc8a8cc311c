//! Upper bounds on ex, each from earlier ones. See `encodings/bounds.md`.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{exclusion, scanned};
use crate::certificate::extremal::{Evidence, Rule, Step, Weights};
use crate::check::Session;
use crate::encode::Goal;
use crate::encode::extremal::Bound;
use crate::error::{Result, fail, require};
use crate::fact::matrix::Existence;
use crate::matrix::{Board, Family};
use crate::scan::strip::Optimum;

/// Checks the steps in order, and returns the least bound that they give for the board.
pub(in crate::check) fn check(
    session: &mut Session,
    family: &Family,
    board: &Board,
    steps: &[Step],
) -> Result<usize> {
    let mut proved: FxHashMap<&Board, usize> = FxHashMap::default();
    for Step { size, upper, by } in steps {
        session.stop().poll()?;
        family.require_dimension_of(size)?;
        let name = format!("ex({size}) <= {upper}");
        for premise in by.premises() {
            family.require_dimension_of(&premise.size)?;
            require!(
                proved.get(&premise.size).map_or(premise.size.cells(), |&u| u) <= premise.upper,
                Rejected,
                "the step {name} uses ex({}) <= {}, which no earlier step proves",
                premise.size,
                premise.upper
            );
        }
        let shown = match by {
            Rule::Growing { order } => scanned::heavier(session, family, size, *upper, order)
                .and_then(|found| match found {
                    Some(matrix) => fail!(Rejected, "growing finds the heavier avoider {matrix}"),
                    None => Ok(*upper),
                }),
            &Rule::Strip { axis } => {
                scanned::on_board(session, family, size, axis, Optimum::Avoiding)
            }
            by => conclusion(family, size, by),
        };
        let shown = shown.map_err(|error| error.within(format!("the step {name}")))?;
        require!(shown <= *upper, Rejected, "the step {name} shows only ex({size}) <= {shown}");
        if let Rule::Refuted(exclusion) = by {
            exclusion::check(session, family, size, exclusion)?;
        }
        let least = proved.entry(size).or_insert(size.cells());
        *least = (*least).min(*upper);
    }
    Ok(proved.get(board).map_or(board.cells(), |&upper| upper))
}

/// Confirms, by steps alone, that no avoider on the board has more than this weight.
pub(in crate::check) fn exclude(
    session: &mut Session,
    family: &Family,
    board: &Board,
    weight: usize,
    evidence: &Evidence,
) -> Result<Existence> {
    let steps = match evidence {
        // Every field is named, so that none can be reported as checked without being read.
        Evidence::Weights(Weights {
            steps,
            rank: None,
            lines: None,
            sweep: None,
            padded: None,
            excluded,
        }) if excluded.is_empty() => steps,
        _ => fail!(Rejected, "this evidence is not of the kind that answers `query`"),
    };
    let most = check(session, family, board, steps)?;
    require!(most <= weight, Rejected, "the steps show only ex({board}) <= {most}");
    Ok(Existence::Refuted {})
}

/// The bound that a rule gives, once its premises and its refutation are accepted.
pub fn conclusion(family: &Family, board: &Board, rule: &Rule) -> Result<usize> {
    Ok(match rule {
        Rule::Average(part) => {
            let side = board.sides()[cut_axis(board, part)?];
            let shorter = part.size.cells() + board.cells() / side == board.cells();
            require!(shorter, Rejected, "{} is not one line shorter than {board}", part.size);
            part.upper.saturating_add(part.upper / (side - 1))
        }
        Rule::Split(first, second) => {
            require!(
                cut_axis(board, first)? == cut_axis(board, second)?
                    && first.size.cells() + second.size.cells() == board.cells(),
                Rejected,
                "{} and {} do not make up {board}",
                first.size,
                second.size
            );
            first.upper.saturating_add(second.upper)
        }
        Rule::Symmetry { from, symmetry } => {
            symmetry.validate(family)?;
            let image = symmetry.board(&from.size)?;
            require!(image == *board, Rejected, "the symmetry turns {} into {image}", from.size);
            from.upper
        }
        Rule::Counting => {
            let &[rows, columns] = board.sides() else {
                fail!(Rejected, "the counting rule is for two dimensions");
            };
            let shapes = family.patterns().iter().map(|pattern| pattern.board().sides());
            let bounds = shapes.flat_map(|k| {
                [counted(rows, columns, k[0], k[1]), counted(columns, rows, k[1], k[0])]
            });
            bounds.flatten().fold(board.cells(), usize::min)
        }
        // These show nothing until they are worked out.
        Rule::Growing { .. } | Rule::Strip { .. } => board.cells(),
        Rule::Refuted(exclusion) => match exclusion.query.goal {
            Goal::Heavier(weight) => weight,
            goal => fail!(Rejected, "its query is about any {}", goal.describe()),
        },
    })
}

/// The one axis on which the part differs from the board.
fn cut_axis(board: &Board, part: &Bound) -> Result<usize> {
    let differing = board.sides().iter().zip(part.size.sides()).positions(|(n, k)| n != k);
    match differing.exactly_one() {
        Ok(axis) if part.size.fits_in(board) => Ok(axis),
        _ => fail!(Rejected, "{} is not {board} cut short on one axis", part.size),
    }
}

/// The most ones in `lines` lines of this `length`, if no `across` of them have ones in the same
/// `along` places. `None` if the numbers grow too large.
///
/// A line of weight w fills C(w, along) sets of places, and each set may be filled `across - 1`
/// times. As C(w, along) is convex in w, ones are cheapest when they are spread evenly.
fn counted(lines: usize, length: usize, across: usize, along: usize) -> Option<usize> {
    let room = choose(length, along)?.checked_mul(across as u128 - 1)?;
    let filled = |ones: usize| {
        let (each, fuller) = (ones / lines, ones % lines);
        let by_fuller = choose(each + 1, along)?.checked_mul(fuller as u128)?;
        choose(each, along)?.checked_mul((lines - fuller) as u128)?.checked_add(by_fuller)
    };
    let (mut fits, mut too_many) = (0, lines * length + 1);
    while fits + 1 < too_many {
        let middle = fits.midpoint(too_many);
        *(if filled(middle)? <= room { &mut fits } else { &mut too_many }) = middle;
    }
    Some(fits)
}

fn choose(n: usize, k: usize) -> Option<u128> {
    (0..k)
        .try_fold(1u128, |c, i| Some(c.checked_mul(n.saturating_sub(i) as u128)? / (i as u128 + 1)))
}
