//! ex and sat as formulas in the sides. The methods are described in `docs/formulas.md`.

mod fit;
mod hunt;
mod pool;
mod programme;
mod stretch;
mod sums;
mod theorems;

use std::time::Duration;

use itertools::Itertools;

pub(crate) use self::theorems::Theorems;

use self::fit::Allowance;
use self::hunt::{Effort, Hunt, Proved};
use self::pool::Pool;
use super::fixed::features::{self, Breadth, Features};
use super::fixed::rewrite::Turn;
use crate::certificate::extremal::Evidence;
use crate::certificate::formulas::Inequality;
use crate::certificate::{self, Finding};
use crate::check::Verified;
use crate::encode::law::Polynomial;
use crate::error::{Attempt, Result};
use crate::fact::{Measure, Question};
use crate::matrix::Family;
use crate::solve::Context;

/// The thorough round seldom succeeds, so it is begun only with this much time left.
const THOROUGH_TIME: Duration = Duration::from_secs(20);

/// One pass of the search. Its limits count work, so it finds the same on any machine.
struct Round {
    /// Stretchable matrices have this many more lines on each side of the marked one than a frame.
    spare_lines: &'static [usize],
    conflicts: u32,
    breadth: Breadth,
    effort: Effort,
}

const QUICK: Round = Round {
    spare_lines: &[0],
    conflicts: 500,
    breadth: Breadth::Regions,
    effort: Effort { allowance: Allowance { cost: 25.0, pivots: 3000 }, rungs: 2 },
};
const THOROUGH: Round = Round {
    spare_lines: &[0, 1, 2],
    conflicts: 10_000,
    breadth: Breadth::Subsets,
    effort: Effort { allowance: Allowance { cost: 40.0, pivots: 10_000 }, rungs: 4 },
};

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
    theorems.improve(context)?;
    let evidence = Evidence::Formulas { theorems: theorems.evidence(), board: None };
    let evidence = certificate::Evidence::Extremal(Box::new(evidence));
    context.certify(Finding::new(family, Question::Formulas(measure), evidence))
}

impl Theorems {
    /// Looks for better matrices and laws. What was found before a limit was reached is kept.
    pub fn improve(&mut self, context: &Context) -> Result<()> {
        self.round(context, &QUICK).if_feasible()?;
        if context.stop.time_left().is_none_or(|left| left >= THOROUGH_TIME) {
            self.round(context, &THOROUGH).if_feasible()?;
        }
        Ok(())
    }

    fn round(&mut self, context: &Context, round: &Round) -> Result<()> {
        let turn = Turn::standard(&self.family);
        let standard = turn.family(&self.family);
        for spare in round.spare_lines {
            if self.are_exact() {
                break;
            }
            let known = self.matrix.as_ref().map(|(matrix, _)| turn.reversed().stretchable(matrix));
            let mut best = known.or_else(|| stretch::frame(&standard));
            let reach = standard.extent().iter().map(|k| k - 1 + spare).collect_vec();
            let outcome = stretch::improve(
                context,
                &standard,
                self.upper,
                &reach,
                round.conflicts,
                &mut best,
            );
            best.into_iter().try_for_each(|matrix| self.offer_matrix(turn.stretchable(&matrix)))?;
            outcome.if_feasible()?;
        }
        // With no exact root a window cannot tell an avoider from the matrix of all ones.
        let hopeless = self.upper
            && !features::root_folds(&standard, false).concat().iter().any(Option::is_some);
        if self.are_exact() || hopeless {
            return Ok(());
        }
        context.stop.poll()?;
        context.report("looking for an inequality");
        let turned = |sum: &Polynomial| turn.reversed().polynomial(sum);
        let (attained, proved) = (self.attained().as_ref().map(turned), self.proved().map(turned));
        let mut pool = Pool::draw(&standard, self.upper, &mut context.random(), &context.stop)?;
        let features = Features::new(&standard, round.breadth, true, &context.stop)?;
        let mut hunt =
            Hunt::new(context, (&standard, &turn), self.upper, features, &mut pool, round.effort);
        let mut found = attained.as_ref().map(|sum| hunt.exactly(sum)).transpose()?.flatten();
        if found.is_none() {
            found = hunt.tighten(attained.as_ref(), proved.as_ref())?;
        }
        let law =
            |Proved { relation, proof, .. }| Inequality { entry: relation, larger: None, proof };
        found.map(law).into_iter().try_for_each(|law| self.offer_law(law))
    }
}
