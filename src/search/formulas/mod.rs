//! ex and sat as formulas in the sides. The methods are described in `docs/methods.md`.

mod fit;
mod hunt;
mod lemmas;
mod lines;
mod peel;
mod pool;
mod programme;
mod prove;
mod rounds;
mod sampler;
mod stretch;
mod sums;

use itertools::Itertools;

pub(super) use self::rounds::{Depth, Rounds};
use crate::encode::law::Polynomial;
use crate::error::{Attempt, ErrorKind, Result};
use crate::matrix::Objective;
use crate::rules::example::Diagonal;
use crate::rules::rank::Boxes;
use crate::rules::stretchable::Frame;
use crate::rules::{Known, Lemma, Step};
use crate::solve::Context;

pub(super) fn prove_frame(context: &Context, known: &mut Known) -> Result<()> {
    if known.family().single().is_some() {
        context.prove(known, Frame {})?;
    }
    Ok(())
}

/// Proves the bounds on every board that are read off the patterns, where they hold.
pub(super) fn prove_written_bounds(
    context: &Context,
    known: &mut Known,
    objective: Objective,
) -> Result<()> {
    let steps: Vec<Step> = match objective {
        Objective::Ex => {
            let ways =
                (0..known.family().dimension()).map(|_| [false, true]).multi_cartesian_product();
            ways.filter(|flipped| !flipped[0]).map(|flipped| Diagonal { flipped }.into()).collect()
        }
        _ => vec![Boxes {}.into()],
    };
    for step in steps {
        match context.prove(known, step) {
            Err(error) if error.kind() == ErrorKind::Rejected => {}
            outcome => return outcome.map(drop),
        }
    }
    Ok(())
}

/// Bounds ex by the frame of a pattern that folds exactly, which takes no search.
pub(super) fn peel(context: &Context, known: &mut Known) -> Result<()> {
    if known.count().is_none() && proved(known, Objective::Ex).is_none() {
        let law = peel::inequality(context, known.family());
        if let Some(law) = law.if_feasible()?.flatten() {
            context.prove(known, law)?;
        }
    }
    context.stop.poll()
}

/// The best bound that a law gives on large boards.
fn proved(known: &Known, objective: Objective) -> Option<Polynomial> {
    let upper = objective == Objective::Ex;
    let bounds = known.lemmas().filter_map(|lemma| match lemma {
        Lemma::Bound(law) if (law.objective == Objective::Ex) == upper => sums::rounded(law).ok(),
        _ => None,
    });
    sums::best(upper, bounds)
}

/// The weight of the best matrices on large boards.
fn attained(known: &Known, objective: Objective) -> Option<Polynomial> {
    let weights = known.lemmas().filter_map(Lemma::attained).map(|a| sums::expanded(&a.weight));
    sums::best(objective != Objective::Ex, weights)
}

pub(super) fn are_exact(known: &Known, objective: Objective) -> bool {
    let proved = proved(known, objective);
    known.count().is_some() || proved.is_some() && proved == attained(known, objective)
}

/// Whether sat may be bounded, and no matrix of constant weight is known.
pub(super) fn may_gain_from_a_witness(known: &Known) -> bool {
    let grows = |sum: Polynomial| sums::growth(&sum)[1] != 0;
    known.family().dimension() == 2
        && !proved(known, Objective::Sat).is_some_and(grows)
        && attained(known, Objective::Sat).is_none_or(grows)
}

#[cfg(test)]
mod tests;
