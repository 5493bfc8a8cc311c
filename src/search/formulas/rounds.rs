//! The order in which matrices and laws are looked for: a quick round, and then a thorough one.

use itertools::Itertools;

use super::fit::Allowance;
use super::hunt::{Effort, Hunt};
use super::prove::{Bench, LADDER};
use super::{are_exact, attained, lines, peel, prove_written_bounds, proved, stretch, sums};
use crate::encode::law::Polynomial;
use crate::error::{ErrorKind, Result};
use crate::matrix::{Family, Objective};
use crate::rules::law::Inequality;
use crate::rules::stretchable::Stretchable;
use crate::rules::{Known, Step};
use crate::search::law::features::{Breadth, root_folds};
use crate::search::law::rewrite::Turn as Orientation;
use crate::search::portfolio::Turn;
use crate::solve::Context;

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
const SHARP: Effort = Effort { breadth: Breadth::Regions, rungs: CLOSING.rungs, ..THOROUGH };

type Stage = fn(&mut Seeker) -> Result<()>;

const QUICK_ROUND: [Stage; 6] = [
    |seeker| seeker.write_down(),
    |seeker| seeker.stretch(0, 500),
    |seeker| if seeker.needs_a_larger_matrix() { seeker.stretch(1, 200) } else { Ok(()) },
    |seeker| seeker.hunt(QUICK, tighten),
    |seeker| if seeker.has_the_slopes() { seeker.stretch(1, 5000) } else { Ok(()) },
    |seeker| if seeker.has_the_slopes() { seeker.hunt(CLOSING, exactly) } else { Ok(()) },
];
const THOROUGH_ROUND: [Stage; 6] = [
    |seeker| seeker.stretch(0, 10_000),
    |seeker| seeker.stretch(1, 10_000),
    |seeker| seeker.stretch(2, 10_000),
    |seeker| seeker.hunt(SHARP, tighten),
    |seeker| seeker.hunt(THOROUGH, exactly),
    |seeker| seeker.hunt(THOROUGH, tighten),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) enum Depth {
    Quick,
    Thorough,
}

/// How far the search for the formulas of ex, or of sat, has come.
pub(in crate::search) struct Rounds {
    objective: Objective,
    done: usize,
}

impl Rounds {
    pub fn new(objective: Objective) -> Self {
        Self { objective, done: 0 }
    }

    /// Goes on to the end of a round. A stage that is stopped starts over, with what it has proved.
    pub fn advance(&mut self, context: &Context, known: &mut Known, depth: Depth) -> Result<Turn> {
        let objective = self.objective;
        let thorough = THOROUGH_ROUND.iter().filter(|_| depth == Depth::Thorough);
        for stage in QUICK_ROUND.iter().chain(thorough).skip(self.done) {
            if self.done == QUICK_ROUND.len() {
                context.report("beginning the thorough round");
            }
            let upper = objective == Objective::Ex;
            match stage(&mut Seeker { context, known, objective, upper }) {
                Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
                _ => self.done += 1,
            }
            if self.done == QUICK_ROUND.len() || are_exact(known, objective) {
                return Ok(Turn::Again);
            }
        }
        Ok(Turn::Pass)
    }
}

struct Seeker<'a> {
    context: &'a Context,
    known: &'a mut Known,
    objective: Objective,
    /// It is about ex, so a law bounds from above.
    upper: bool,
}

impl Seeker<'_> {
    fn write_down(&mut self) -> Result<()> {
        prove_written_bounds(self.context, self.known, self.objective)?;
        match self.upper {
            true => peel(self.context, self.known),
            false if are_exact(self.known, self.objective) => Ok(()),
            false => lines::inequality(self.context, self.known.family())?
                .into_iter()
                .try_for_each(|law| self.offer(law)),
        }
    }

    fn needs_a_larger_matrix(&self) -> bool {
        !self.upper || attained(self.known, self.objective).is_none()
    }

    /// Whether only the constants of the two bounds differ.
    fn has_the_slopes(&self) -> bool {
        let slopes = |sum: Polynomial| sums::growth(&sum)[1];
        let proved = proved(self.known, self.objective).map(slopes);
        proved.is_some() && proved == attained(self.known, self.objective).map(slopes)
    }

    fn offer(&mut self, law: Inequality) -> Result<()> {
        let sum = sums::of_law(law.entry, &law.proof.law, self.known.family().dimension())?;
        if sums::beats(self.upper, &sum, proved(self.known, self.objective).as_ref()) {
            self.context.prove(self.known, law)?;
        }
        Ok(())
    }

    /// The best stretchable matrix in hand, unless a frame or a witness is as good.
    fn best_matrix(&self) -> Option<&Stretchable> {
        let best = attained(self.known, self.objective);
        self.known.steps().iter().find_map(|proved| match proved.step() {
            Step::Stretchable(matrix) if stretch::weight(matrix).ok() == best => Some(matrix),
            _ => None,
        })
    }

    /// The matrix has so many more lines on each side of a marked one than a frame can have.
    fn stretch(&mut self, spare: usize, conflicts: u32) -> Result<()> {
        let turn = Orientation::standard(self.known.family());
        let standard = turn.family(self.known.family());
        let in_hand = self.best_matrix().map(|matrix| turn.reversed().stretchable(matrix));
        let mut best = in_hand.or_else(|| stretch::frame(&standard));
        let reach = standard.extent().iter().map(|k| k - 1 + spare).collect_vec();
        let outcome =
            stretch::improve(self.context, &standard, self.upper, &reach, conflicts, &mut best);
        if let Some(matrix) = best.map(|matrix| turn.stretchable(&matrix)) {
            let old = attained(self.known, self.objective);
            if sums::beats(!self.upper, &stretch::weight(&matrix)?, old.as_ref()) {
                self.context.prove(self.known, matrix)?;
            }
        }
        outcome
    }

    /// `aim` is given the weight that is attained and the best bound, in the standard orientation.
    fn hunt(&mut self, effort: Effort, aim: Aim) -> Result<()> {
        let (context, family) = (self.context, self.known.family());
        // With no exact root, a window cannot tell an avoider from the matrix of all ones.
        if self.upper && !has_exact_root(context, family)? {
            return Ok(());
        }
        context.stop.poll()?;
        context.report("looking for an inequality");
        let mut bench = Bench::new(context, family, self.upper)?;
        let turned = |sum: Polynomial| bench.turn.reversed().polynomial(&sum);
        let attained = attained(self.known, self.objective).map(turned);
        let best = proved(self.known, self.objective).map(turned);
        let mut hunt = Hunt::new(context, &mut bench, self.upper, effort)?;
        let outcome = aim(&mut hunt, attained.as_ref(), best.as_ref());
        hunt.proved.into_iter().try_for_each(|law| self.offer(law)).and(outcome)
    }
}

type Aim = fn(&mut Hunt, Option<&Polynomial>, Option<&Polynomial>) -> Result<()>;

fn tighten(
    hunt: &mut Hunt,
    attained: Option<&Polynomial>,
    best: Option<&Polynomial>,
) -> Result<()> {
    hunt.tighten(attained, best)
}

fn exactly(hunt: &mut Hunt, attained: Option<&Polynomial>, _: Option<&Polynomial>) -> Result<()> {
    attained.map_or(Ok(()), |sum| hunt.exactly(sum))
}

fn has_exact_root(context: &Context, family: &Family) -> Result<bool> {
    Ok(root_folds(family, false, &context.stop)?.iter().flatten().any(Option::is_some))
}
