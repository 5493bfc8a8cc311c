//! Checks every question about a shaped board. See `encodings/shapes.md`.

use itertools::Itertools;

use super::extremal::{Possible, steps, weights};
use super::game::{Position, require_players, walk};
use super::{Session, fixed, matrix, query};
use crate::certificate::shaped::{Evidence, Play, Weights};
use crate::encode::Goal;
use crate::error::{Result, fail, require};
use crate::fact::fixed::Count;
use crate::fact::game::{Ending, Outcome};
use crate::fact::weights::Extreme;
use crate::fact::{Conclusion, Measure, Question};
use crate::matrix::{Copies, Family, Matrix, Shape};

/// A family on a shape, and the state of the check.
struct Shaped<'a, 's> {
    session: &'a mut Session<'s>,
    family: &'a Family,
    shape: &'a Shape,
}

pub(super) fn check(
    session: &mut Session,
    family: &Family,
    shape: &Shape,
    question: &Question,
    matrices: &[Matrix],
    evidence: &Evidence,
) -> Result<Conclusion> {
    let (board, size) = (shape.board(), question.size());
    require!(
        question.board() == Some(board),
        Rejected,
        "the shape is {board}, but the size is {size}"
    );
    let mut shaped = Shaped { session, family, shape };
    Ok(match (question, evidence) {
        (Question::Inspect(matrix), Evidence::Matrix) => {
            Conclusion::Inspect(matrix::inspect(family, shape.into(), matrix, session.stop())?)
        }
        (Question::Query(_, goal), Evidence::Query(evidence)) => Conclusion::Query(query::check(
            session,
            family,
            shape.into(),
            *goal,
            matrices,
            evidence,
        )?),
        (Question::Fixed(_), Evidence::Weights(evidence)) => {
            Conclusion::Fixed(shaped.count(matrices, evidence)?)
        }
        (Question::Weights(measure, _), Evidence::Weights(evidence)) => {
            shaped.weights(*measure, matrices, evidence)?
        }
        (Question::Ssat(_), Evidence::Weights(evidence)) => {
            Conclusion::Extreme(shaped.ssat(matrices, evidence)?)
        }
        (Question::Game { players, from, .. }, Evidence::Game(evidence)) => {
            Conclusion::Game(Ending::OneBoard(shaped.game(*players, from.as_ref(), evidence)?))
        }
        _ => fail!(
            Rejected,
            "this evidence is not of the kind that answers `{}`",
            question.command()
        ),
    })
}

impl Shaped<'_, '_> {
    /// Confirms that no matrix meets any of the goals, and returns them.
    fn refuted(&mut self, evidence: &Weights) -> Result<Vec<Goal>> {
        let goals = evidence.excluded.iter().map(|excluded| excluded.query.goal).collect_vec();
        for (&goal, excluded) in goals.iter().zip(&evidence.excluded) {
            let step = format!("{}-{}", goal.name(), goal.weight().unwrap_or(0));
            query::excluded(self.session, &step, self.family, self.shape, goal, excluded)?;
        }
        Ok(goals)
    }

    /// The weights that a maximal matrix may still have.
    fn possible(&mut self, evidence: &Weights) -> Result<Possible> {
        require!(
            evidence.on_the_box.is_empty() || self.shape.copies() == Copies::Anywhere,
            Rejected,
            "bounds on the full box hold only where copies count anywhere"
        );
        let on_the_box =
            steps::check(self.session, self.family, self.shape.board(), &evidence.on_the_box)?;
        let refuted = self.refuted(evidence)?;
        let ceilings = refuted
            .iter()
            .filter_map(|goal| if let Goal::Heavier(most) = goal { Some(*most) } else { None });
        let most = ceilings.fold(on_the_box.min(self.shape.cells().weight()), usize::min);
        Ok(Possible::new(0, most, refuted.into_iter()))
    }

    fn count(&mut self, matrices: &[Matrix], evidence: &Weights) -> Result<Count> {
        let Possible { least, most, .. } = self.possible(evidence)?;
        Ok(match matrices {
            [] if least == most => Count::Fixed { weight: least },
            [] => Count::Between { lower: Some(least), upper: Some(most) },
            _ => fixed::counterexample(self.session, self.family, self.shape.into(), matrices)?,
        })
    }

    fn weights(
        &mut self,
        measure: Measure,
        matrices: &[Matrix],
        evidence: &Weights,
    ) -> Result<Conclusion> {
        let possible = self.possible(evidence)?;
        let (family, shape, stop) = (self.family, self.shape, self.session.stop());
        let weight = |matrix: &Matrix| match measure {
            Measure::Ex => matrix::avoider(family, shape, matrix, stop).map(|_| matrix.weight()),
            Measure::Sat | Measure::Spectrum => matrix::maximal(family, shape, matrix, stop),
        };
        let found: Vec<usize> =
            matrices.iter().map(|m| stop.poll().and_then(|()| weight(m))).try_collect()?;
        match measure {
            Measure::Ex => extreme(found.first().copied().unwrap_or(0), possible.most, matrices),
            Measure::Sat => {
                extreme(possible.least, found.first().copied().unwrap_or(possible.most), matrices)
            }
            Measure::Spectrum => {
                return weights::spectrum(&possible, found, matrices.to_vec())
                    .map(Conclusion::Spectrum);
            }
        }
        .map(Conclusion::Extreme)
    }

    fn ssat(&mut self, matrices: &[Matrix], evidence: &Weights) -> Result<Extreme> {
        require!(evidence.on_the_box.is_empty(), Rejected, "bounds on ex do not bound ssat");
        let mut lower = 0;
        for goal in self.refuted(evidence)? {
            let Goal::Semisaturating(least) = goal else {
                fail!(Rejected, "a query about any {} does not bound ssat", goal.describe());
            };
            lower = lower.max(least);
        }
        let best = matrices.first().unwrap_or(self.shape.cells());
        extreme(
            lower,
            matrix::semisaturating(self.family, self.shape, best, self.session.stop())?,
            matrices,
        )
    }

    fn game(&mut self, players: usize, from: Option<&Matrix>, evidence: &Play) -> Result<Outcome> {
        require_players(players)?;
        let (board, stop) = (self.shape.board(), &self.session.stop().clone());
        let first = from.cloned().map_or_else(|| Matrix::from_fn(board, |_| false), Ok)?;
        let start = Position::on_shape(self.family, self.shape, first, stop)?;
        match evidence {
            Play::Unknown => Ok(Outcome::Unknown {}),
            Play::FixedCount(weights) => {
                let Count::Fixed { weight } = self.count(&[], weights)? else {
                    fail!(Rejected, "the evidence does not show that the count is fixed");
                };
                // The position can be completed to a maximal matrix, so it is no heavier.
                let loser = weight.saturating_sub(start.matrix.weight()) % players + 1;
                let opening = start.open.first().copied().filter(|_| loser == 2);
                Ok(if players == 2 {
                    Outcome::of_two(board, opening)
                } else {
                    Outcome::Loser { loser }
                })
            }
            Play::Table if players == 2 => walk::table_of_two(self.session, &start),
            Play::Graph { opening, steps } if players == 2 => {
                let (position, opening) = start.after_opening(opening, stop)?;
                walk::lost_by_graph(self.session, &position, &[], steps)?;
                Ok(Outcome::of_two(board, opening))
            }
            Play::Coalitions(fates) if players > 2 => {
                walk::coalitions(self.session, &start, players, fates)
            }
            _ => fail!(Rejected, "this kind of evidence is not for a game of {players} players"),
        }
    }
}

fn extreme(lower: usize, upper: usize, matrices: &[Matrix]) -> Result<Extreme> {
    require!(matrices.len() <= 1, Rejected, "the claim may list only one matrix");
    Ok(Extreme { lower, upper, matrices: matrices.to_vec() })
}
