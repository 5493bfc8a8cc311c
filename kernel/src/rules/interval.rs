//! What all the lemmas together say of the weights on one ground.

use std::collections::BTreeMap;

use super::lemma::Says;
use super::{Check, Known, Proved};
use crate::encode::Goal;
use crate::error::{Result, require};
use crate::matrix::{Copies, Ground, Matrix, Objective};

/// A bound on a weight, and the steps that give it. A trivial one needs none.
#[derive(Clone, Debug)]
pub struct Bound<'a> {
    pub weight: usize,
    pub by: Vec<&'a Proved>,
}

/// The weights that a maximal matrix may still have: `least` to `most`, but for the gaps.
#[derive(Clone, Debug)]
pub struct Possible<'a> {
    pub least: Bound<'a>,
    pub most: Bound<'a>,
    pub gaps: BTreeMap<usize, &'a Proved>,
}

/// ex, sat or ssat lies between these bounds.
#[derive(Clone, Debug)]
pub struct Interval<'a> {
    pub lower: Bound<'a>,
    pub upper: Bound<'a>,
    /// The best matrix known, if that is a listed one.
    pub matrix: Option<&'a Matrix>,
}

impl Possible<'_> {
    pub fn weights(&self) -> impl Iterator<Item = usize> + '_ {
        (self.least.weight..=self.most.weight).filter(|weight| !self.gaps.contains_key(weight))
    }

    /// The weight of every maximal matrix, if only one is left.
    pub fn only(&self) -> Option<usize> {
        (self.least.weight == self.most.weight).then_some(self.least.weight)
    }
}

impl Interval<'_> {
    pub fn exact(&self) -> Option<usize> {
        (self.lower.weight == self.upper.weight).then_some(self.lower.weight)
    }
}

impl Known {
    /// All that is said of the ground. Fixed count comes first, so that of equal bounds it is taken.
    fn said<'a>(&'a self, on: &Ground) -> Vec<(Says<'a>, &'a Proved)> {
        if on.require_dimension_of(self.family()).is_err() {
            return Vec::new();
        }
        let steps = self.count().map(|(_, proved)| proved).into_iter().chain(self.about(on));
        let says = |step: &'a Proved| step.lemma().says(on).into_iter().map(move |s| (s, step));
        let mut said: Vec<_> = steps.flat_map(says).collect();
        // Where copies count anywhere, an avoider on the shape is one on its box too.
        if on.shape().is_some_and(|shape| shape.copies() == Copies::Anywhere) {
            let on_the_box = self.said(&on.board().into()).into_iter();
            said.extend(on_the_box.filter(|(s, _)| matches!(s, Says::Excluded(Goal::Heavier(_)))));
        }
        said
    }

    /// Each goal that a lemma rules out on the ground.
    pub fn excluded(&self, on: &Ground) -> impl Iterator<Item = (Goal, &Proved)> + use<'_> {
        self.said(on).into_iter().filter_map(|(says, step)| match says {
            Says::Excluded(goal) => Some((goal, step)),
            Says::Example(..) => None,
        })
    }

    /// Each matrix of the objective's kind on the ground: its weight, and itself if it is listed.
    pub fn examples(
        &self,
        objective: Objective,
        on: &Ground,
    ) -> impl Iterator<Item = (usize, Option<&Matrix>, &Proved)> + use<'_> {
        self.said(on).into_iter().filter_map(move |(says, step)| match says {
            Says::Example(kind, weight, matrix) if objective.admits(kind) => {
                Some((weight, matrix, step))
            }
            _ => None,
        })
    }

    /// The weight that no matrix of the objective's kind beats, by one lemma alone.
    fn unbeaten(&self, objective: Objective, on: &Ground) -> Bound<'_> {
        let trivial = if objective == Objective::Ex { on.available() } else { 0 };
        let mut best = Bound { weight: trivial, by: Vec::new() };
        for (goal, step) in self.excluded(on) {
            let weight = match (objective, goal) {
                (Objective::Ex, Goal::Heavier(weight))
                | (Objective::Sat, Goal::Lighter(weight))
                | (Objective::Sat | Objective::Ssat, Goal::Semisaturating(weight)) => weight,
                _ => continue,
            };
            if objective.prefers(best.weight, weight) || (best.by.is_empty() && weight == trivial) {
                best = Bound { weight, by: vec![step] };
            }
        }
        best
    }

    pub fn possible(&self, on: &Ground) -> Possible<'_> {
        let mut gaps = BTreeMap::new();
        for (goal, step) in self.excluded(on) {
            if let Goal::Maximal(Some(weight)) = goal {
                gaps.entry(weight).or_insert(step);
            }
        }
        let (mut least, mut most) =
            (self.unbeaten(Objective::Sat, on), self.unbeaten(Objective::Ex, on));
        while let Some(&gap) = gaps.get(&least.weight).filter(|_| least.weight < most.weight) {
            least.weight += 1;
            least.by.push(gap);
        }
        while let Some(&gap) = gaps.get(&most.weight).filter(|_| least.weight < most.weight) {
            most.weight -= 1;
            most.by.push(gap);
        }
        Possible { least, most, gaps }
    }

    pub fn interval(&self, objective: Objective, on: &Ground) -> Interval<'_> {
        let Possible { least, most, .. } = self.possible(on);
        // Some matrix is maximal, so a bound on all of those is one on the best matrix too.
        let (limit, mut reached) = match objective {
            Objective::Ex => (most, least),
            Objective::Sat => (least, most),
            Objective::Ssat => (self.unbeaten(objective, on), most),
        };
        let mut matrix = None;
        for (weight, listed, step) in self.examples(objective, on) {
            let now_listed = weight == reached.weight && matrix.is_none() && listed.is_some();
            if objective.prefers(weight, reached.weight) || now_listed {
                (reached, matrix) = (Bound { weight, by: vec![step] }, listed);
            }
        }
        let (lower, upper) =
            if objective == Objective::Ex { (reached, limit) } else { (limit, reached) };
        Interval { lower, upper, matrix }
    }

    /// The steps by which no matrix on the ground meets the goal, if that follows from any.
    pub fn excludes(&self, on: &Ground, goal: Goal) -> Option<Vec<&Proved>> {
        let Possible { least, most, .. } = self.possible(on);
        let semisaturating = self.unbeaten(Objective::Ssat, on);
        match goal {
            Goal::Heavier(weight) if most.weight <= weight => Some(most.by),
            Goal::Lighter(weight) if least.weight >= weight => Some(least.by),
            Goal::Semisaturating(weight) if semisaturating.weight >= weight => {
                Some(semisaturating.by)
            }
            _ => self.excluded(on).find(|(other, _)| *other == goal).map(|(_, step)| vec![step]),
        }
    }
}

impl Check<'_, '_> {
    /// Requires earlier steps to rule out the goal.
    pub fn require_excluded(&mut self, on: &Ground, goal: Goal) -> Result<()> {
        on.require_dimension_of(self.family)?;
        let (steps, board) = (self.known.excludes(on, goal), on.board());
        let sought = goal.describe();
        require!(steps.is_some(), Rejected, "no earlier step proves that {board} has no {sought}");
        self.premises.extend(steps.into_iter().flatten());
        Ok(())
    }
}
