//! The order in which the methods are tried. Their limits count work, not time, so a search that is
//! not stopped finds the same on any machine.

use std::time::Duration;

use itertools::Itertools;

use super::fit::Allowance;
use super::hunt::{Effort, Hunt};
use super::prove::{Bench, LADDER};
use super::{Theorems, lines, peel, stretch, sums};
use crate::encode::law::Polynomial;
use crate::error::{Attempt, Result};
use crate::fact::Measure;
use crate::matrix::Family;
use crate::search::law::features::{Breadth, root_folds};
use crate::search::law::rewrite::Turn;
use crate::search::{OPEN_ENDED_TIME, extremal};
use crate::solve::Context;

/// The thorough round seldom gains much, so it is begun only with this much time left.
const THOROUGH_TIME: Duration = Duration::from_secs(30);

const QUICK: Effort = Effort {
    breadth: Breadth::Regions,
    allowance: Allowance { cost: 15.0, pivots: 1000 },
    corrections: 3,
    rungs: LADDER.split_at(1).0,
    sharpens: false,
};
/// For when only the constants of the two bounds differ.
const CLOSING: Effort = Effort {
    breadth: Breadth::Subsets,
    allowance: Allowance { cost: 20.0, pivots: 12_000 },
    corrections: 6,
    rungs: LADDER.split_at(2).0,
    sharpens: true,
};
const THOROUGH: Effort = Effort {
    breadth: Breadth::Subsets,
    allowance: Allowance { cost: 40.0, pivots: 12_000 },
    corrections: 10,
    rungs: &LADDER,
    sharpens: true,
};

impl Theorems {
    /// Looks for better matrices and laws. What was found before a limit was reached is kept.
    pub fn improve(&mut self, context: &Context, thoroughly: bool) -> Result<()> {
        self.quickly(context).if_feasible()?;
        if thoroughly && context.stop.time_left().is_none_or(|left| left >= THOROUGH_TIME) {
            self.thoroughly(context).if_feasible()?;
        }
        Ok(())
    }

    fn quickly(&mut self, context: &Context) -> Result<()> {
        self.peel(context)?;
        if !self.upper && !self.are_exact() {
            let law = lines::inequality(context, &self.family).if_feasible()?.flatten();
            law.into_iter().try_for_each(|law| self.offer_law(law))?;
        }
        self.stretch(context, 0, 500)?;
        if !self.upper || self.matrix.is_none() && self.family.single().is_none() {
            self.stretch(context, 1, 200)?;
        }
        self.hunt(context, QUICK, |hunt, attained, best| hunt.tighten(attained, best))?;
        let slopes = |sum: &Polynomial| sums::growth(sum)[1];
        if self
            .proved()
            .is_some_and(|sum| Some(slopes(sum)) == self.attained().as_ref().map(slopes))
        {
            self.stretch(context, 1, 5000)?;
            self.hunt(context, CLOSING, exactly)?;
        }
        Ok(())
    }

    fn thoroughly(&mut self, context: &Context) -> Result<()> {
        (0..=2).try_for_each(|spare| self.stretch(context, spare, 10_000))?;
        self.witness(context).if_feasible()?;
        let sharp = Effort { breadth: Breadth::Regions, ..THOROUGH };
        self.hunt(context, Effort { rungs: CLOSING.rungs, ..sharp }, |hunt, a, best| {
            hunt.tighten(a, best)
        })?;
        self.hunt(context, THOROUGH, exactly)?;
        self.hunt(context, THOROUGH, |hunt, attained, best| hunt.tighten(attained, best))
    }

    /// Bounds ex by the frame of a pattern that folds exactly, which takes no search.
    pub fn peel(&mut self, context: &Context) -> Result<()> {
        if !self.upper || self.count.is_some() || self.law.is_some() {
            return Ok(());
        }
        let law = peel::inequality(context, &self.family).if_feasible()?.flatten();
        law.map_or(Ok(()), |law| self.offer_law(law))
    }

    /// Asks whether sat is bounded, since a witness beats every matrix whose weight grows. That search
    /// has no natural end, so it gets a third of the time.
    fn witness(&mut self, context: &Context) -> Result<()> {
        let constant = self.attained().is_some_and(|sum| sums::growth(&sum)[1] == 0);
        if self.upper || self.are_exact() || constant || self.family.dimension() != 2 {
            return Ok(());
        }
        let time = context.stop.time_left().unwrap_or(OPEN_ENDED_TIME) / 3;
        let answer =
            extremal::bounded(&context.with_stop(context.stop.within(time)), &self.family)?;
        let found = Self::given(&[answer], &self.family, Measure::Sat)?.matrix;
        found.map_or(Ok(()), |(matrix, _)| self.offer_matrix(matrix))
    }

    /// The matrix has so many more lines on each side of a marked one than a frame can have.
    fn stretch(&mut self, context: &Context, spare: usize, conflicts: u32) -> Result<()> {
        if self.are_exact() {
            return Ok(());
        }
        let turn = Turn::standard(&self.family);
        let standard = turn.family(&self.family);
        let known = self.matrix.as_ref().map(|(matrix, _)| turn.reversed().stretchable(matrix));
        let mut best = known.or_else(|| stretch::frame(&standard));
        let reach = standard.extent().iter().map(|k| k - 1 + spare).collect_vec();
        let outcome =
            stretch::improve(context, &standard, self.upper, &reach, conflicts, &mut best);
        best.into_iter().try_for_each(|matrix| self.offer_matrix(turn.stretchable(&matrix)))?;
        outcome.if_feasible().and_then(|_| context.stop.poll())
    }

    /// `aim` is given the weight that is attained and the best bound, in the standard orientation.
    fn hunt(&mut self, context: &Context, effort: Effort, aim: Aim) -> Result<()> {
        // With no exact root, a window cannot tell an avoider from the matrix of all ones.
        if self.are_exact() || self.upper && !has_exact_root(context, &self.family)? {
            return Ok(());
        }
        context.stop.poll()?;
        context.report("looking for an inequality");
        let mut bench = Bench::new(context, &self.family, self.upper)?;
        let turned = |sum: &Polynomial| bench.turn.reversed().polynomial(sum);
        let (attained, best) = (self.attained().as_ref().map(turned), self.proved().map(turned));
        let mut hunt = Hunt::new(context, &mut bench, self.upper, effort)?;
        let outcome = aim(&mut hunt, attained.as_ref(), best.as_ref());
        hunt.proved.into_iter().try_for_each(|law| self.offer_law(law)).and(outcome)
    }
}

type Aim = fn(&mut Hunt, Option<&Polynomial>, Option<&Polynomial>) -> Result<()>;

fn exactly(hunt: &mut Hunt, attained: Option<&Polynomial>, _: Option<&Polynomial>) -> Result<()> {
    attained.map_or(Ok(()), |sum| hunt.exactly(sum))
}

fn has_exact_root(context: &Context, family: &Family) -> Result<bool> {
    Ok(root_folds(family, false, &context.stop)?.iter().flatten().any(Option::is_some))
}
