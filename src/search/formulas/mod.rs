//! ex and sat as formulas in the sides. The methods are described in `docs/formulas.md`.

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
mod theorems;

use std::time::Duration;

pub(crate) use self::theorems::Theorems;

use crate::certificate::extremal::Evidence;
use crate::certificate::{self, Finding};
use crate::check::Verified;
use crate::error::{Attempt, Result};
use crate::fact::{Measure, Question};
use crate::matrix::Family;
use crate::solve::Context;

/// The best bounds on ex or sat that are found within the context's limits.
pub(crate) fn every_board(
    context: &Context,
    family: &Family,
    measure: Measure,
) -> Result<Verified> {
    let mut theorems = Theorems::given(&context.using, family, measure)?;
    if !theorems.are_exact() {
        let half = context.stop.time_left().map_or(Duration::MAX, |left| left / 2);
        let context = context.with_stop(context.stop.within(half));
        theorems.count = super::fixed::theorem(&context, family).if_feasible()?.flatten();
    }
    theorems.improve(context, true)?;
    let evidence = Evidence::Formulas { theorems: theorems.evidence(), board: None };
    let evidence = certificate::Evidence::Extremal(Box::new(evidence));
    context.certify(Finding::new(family, Question::Formulas(measure), evidence))
}

#[cfg(test)]
mod tests;
