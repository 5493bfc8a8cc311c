//! The weights of maximal matrices on a shape: local search finds them, and the solver excludes the rest.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::setting::Shaped;
use crate::certificate::shaped::{Evidence, Weights};
use crate::certificate::{self, extremal};
use crate::check::extremal::Possible;
use crate::check::{Verified, matrix};
use crate::encode::Goal;
use crate::error::{Attempt, Result};
use crate::fact::{Measure, Question};
use crate::matrix::{Copies, Matrix, Size};
use crate::search::copies::CopyIndex;
use crate::search::extremal::{Study, count};
use crate::search::greedy::Filler;
use crate::solve::Context;

/// Elementary steps for local search: at first, and once the solver finds the question hard.
const QUICK_STEPS: usize = 2_000_000;
const LONG_STEPS: usize = 100_000_000;
const EASY_CONFLICTS: u32 = 20_000;
/// The time for bounding ex on the whole box, if there is no deadline to take a share of.
const BOX_TIME: Duration = Duration::from_secs(30);

pub(crate) fn measure(on: Shaped, measure: Measure) -> Result<Verified> {
    let mut scale = Scale::new(on);
    let settle = |scale: &mut Scale| match measure {
        Measure::Ex => scale.maximise(),
        Measure::Sat => scale.minimise(),
        Measure::Spectrum => scale.fill_spectrum(),
    };
    scale.begin().and_then(|()| settle(&mut scale)).unless_stopped()?;
    let found = scale.gallery.into_values();
    let matrices = match measure {
        Measure::Ex => found.last().into_iter().collect_vec(),
        Measure::Sat => found.take(1).collect(),
        Measure::Spectrum => found.collect(),
    };
    on.certify(
        Question::Weights(measure, on.shape.board().clone()),
        Evidence::Weights(scale.evidence),
        matrices,
    )
}

pub(crate) fn fixed(on: Shaped) -> Result<Verified> {
    let (evidence, counterexample) = fixed_count(on, None)?;
    let question = Question::Fixed(Size::Board(on.shape.board().clone()));
    on.certify(question, Evidence::Weights(evidence), counterexample)
}

/// What is proved of the weights, or else two maximal matrices that differ in weight.
pub(super) fn fixed_count(on: Shaped, conflicts: Option<u32>) -> Result<(Weights, Vec<Matrix>)> {
    let mut scale = Scale::new(on);
    let mut search = || {
        scale.begin()?;
        for heavier in [true, false] {
            let (possible, weight) = (scale.possible(), scale.heaviest());
            if scale.gallery.len() == 1
                && (if heavier { possible.most } else { possible.least }) != weight
            {
                scale.ask(
                    if heavier { Goal::Heavier(weight) } else { Goal::Lighter(weight) },
                    conflicts,
                )?;
            }
        }
        Ok(())
    };
    search().unless_stopped()?;
    Ok(match scale.gallery.into_values().minmax_by_key(Matrix::weight) {
        itertools::MinMaxResult::MinMax(light, heavy) => (Weights::default(), vec![light, heavy]),
        _ => (scale.evidence, Vec::new()),
    })
}

/// How many maximal matrices there are of each weight. Nothing here is certified.
pub(crate) fn counts(on: Shaped) -> Result<BTreeMap<usize, u64>> {
    count::of_copies(on.context, on.shape.board(), &closed_index(on)?)
}

/// The copies, and for each cell that is not available one more that holds it alone, which keeps it 0.
fn closed_index(on: Shaped) -> Result<CopyIndex> {
    let mut index = on.index()?;
    on.shape
        .cells()
        .entries()
        .iter()
        .positions(|available| !available)
        .for_each(|cell| index.push(&[cell]));
    Ok(index)
}

/// The weights that are met, and those that are excluded.
struct Scale<'a> {
    on: Shaped<'a>,
    /// With the steps that it takes for one matrix. `None` until the copies are listed.
    filler: Option<(Filler, usize)>,
    gallery: BTreeMap<usize, Matrix>,
    evidence: Weights,
    random: fastrand::Rng,
}

impl<'a> Scale<'a> {
    fn new(on: Shaped<'a>) -> Self {
        let about_maximal =
            |goal| matches!(goal, Goal::Heavier(_) | Goal::Lighter(_) | Goal::Maximal(Some(_)));
        let excluded = on.given_refutations().filter(|refuted| about_maximal(refuted.query.goal));
        let excluded = excluded.unique_by(|refuted| refuted.query.goal.describe()).collect();
        let steps = |evidence| {
            if let Evidence::Weights(weights) = evidence { weights.on_the_box } else { Vec::new() }
        };
        let on_the_box =
            on.given_evidence().map(steps).find(|steps| !steps.is_empty()).unwrap_or_default();
        let evidence = Weights { excluded, on_the_box };
        Self { on, filler: None, gallery: BTreeMap::new(), evidence, random: on.context.random() }
    }

    fn begin(&mut self) -> Result<()> {
        let (on, index) = (self.on, closed_index(self.on)?);
        let cost = (index.mean_degree() + 20) * on.shape.board().cells();
        self.filler = Some((Filler::over(on.shape.board(), index), cost));
        let avoids =
            |given: &Matrix| matrix::avoider(on.family, on.shape, given, &on.context.stop).is_ok();
        on.given_matrices().filter(avoids).for_each(|given| self.keep(&given));
        self.wander(QUICK_STEPS, true);
        self.wander(QUICK_STEPS, false);
        Ok(())
    }

    /// Completes an avoider to a maximal matrix, and keeps that.
    fn keep(&mut self, avoider: &Matrix) {
        if let Some((filler, _)) = &self.filler {
            let maximal = filler.fill(avoider.ones().chain(0..avoider.board().cells()));
            self.gallery.entry(maximal.weight()).or_insert(maximal);
        }
    }

    /// Goes from one maximal matrix to the next, towards the heavy or the light ones.
    fn wander(&mut self, steps: usize, heavy: bool) {
        let Some((filler, cost)) = &self.filler else { return };
        let (random, cells) = (&mut self.random, self.on.shape.board().cells());
        let mut current = filler.sample(random);
        self.gallery.entry(current.weight()).or_insert(current.clone());
        for turn in (1..(steps / cost).min(50 * cells * cells))
            .take_while(|_| self.on.context.stop.poll().is_ok())
        {
            let restart = turn % (40 * cells) == 0;
            let next = if restart { filler.sample(random) } else { filler.vary(&current, random) };
            self.gallery.entry(next.weight()).or_insert_with(|| next.clone());
            let (better, worse) = if heavy { (&next, &current) } else { (&current, &next) };
            if restart || better.weight() + usize::from(random.f64() < 0.01) >= worse.weight() {
                current = next;
            }
        }
    }

    fn heaviest(&self) -> usize {
        self.gallery.keys().next_back().copied().unwrap_or(0)
    }

    fn lightest(&self) -> usize {
        self.gallery.keys().next().copied().unwrap_or(0)
    }

    fn possible(&self) -> Possible {
        let (goals, board) = (
            self.evidence.excluded.iter().map(|refuted| refuted.query.goal),
            self.on.shape.board(),
        );
        let by_solver = goals
            .clone()
            .filter_map(|goal| if let Goal::Heavier(most) = goal { Some(most) } else { None });
        let on_the_box = self
            .evidence
            .on_the_box
            .iter()
            .filter(|step| step.size == *board)
            .map(|step| step.upper);
        Possible::new(
            0,
            by_solver.chain(on_the_box).fold(self.on.shape.cells().weight(), usize::min),
            goals,
        )
    }

    fn ask(&mut self, goal: Goal, conflicts: Option<u32>) -> Result<()> {
        match self.on.ask(goal, conflicts)? {
            Ok(matrix) => self.keep(&matrix),
            Err(refuted) => self.evidence.excluded.push(refuted),
        }
        Ok(())
    }

    fn maximise(&mut self) -> Result<()> {
        let climb = |scale: &mut Self, conflicts| {
            while scale.heaviest() < scale.possible().most {
                scale.ask(Goal::Heavier(scale.heaviest()), conflicts)?;
            }
            Ok(())
        };
        if climb(self, Some(EASY_CONFLICTS)).unless_stopped()?.is_none() {
            self.wander(LONG_STEPS, true);
            self.bound_by_the_box()?;
        }
        climb(self, None)
    }

    fn minimise(&mut self) -> Result<()> {
        let descend = |scale: &mut Self, conflicts| {
            while scale.lightest() > scale.possible().least {
                scale.ask(Goal::Lighter(scale.lightest()), conflicts)?;
            }
            Ok(())
        };
        if descend(self, Some(EASY_CONFLICTS)).unless_stopped()?.is_none() {
            self.wander(LONG_STEPS, false);
        }
        descend(self, None)
    }

    fn fill_spectrum(&mut self) -> Result<()> {
        self.maximise()?;
        self.minimise()?;
        for weight in self.possible().weights().collect_vec() {
            if !self.gallery.contains_key(&weight) {
                self.ask(Goal::Maximal(Some(weight)), None)?;
            }
        }
        Ok(())
    }

    /// A shape that lacks only a few cells is often as good as its box, which has far stronger rules.
    fn bound_by_the_box(&mut self) -> Result<()> {
        let (Shaped { context, family, shape, .. }, most) = (self.on, self.possible().most);
        if shape.copies() != Copies::Anywhere
            || 4 * shape.cells().weight() < 3 * shape.board().cells()
        {
            return Ok(());
        }
        let time = context.stop.time_left().map_or(BOX_TIME, |left| left / 2);
        let context =
            Context { using: Arc::default(), ..context.with_stop(context.stop.within(time)) };
        let answer = Study::new(&context, family)?
            .answer(&context, Measure::Ex, shape.board())
            .if_feasible()?;
        if let Some(certificate::Evidence::Extremal(evidence)) =
            answer.as_ref().map(Verified::evidence)
            && let extremal::Evidence::Weights(weights) = &**evidence
            && weights.steps.iter().any(|step| step.size == *shape.board() && step.upper < most)
        {
            self.evidence.on_the_box = weights.steps.clone();
        }
        Ok(())
    }
}
