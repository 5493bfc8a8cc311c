//! What a step can prove about a family, and what that says of one ground.

use std::ops::Range;
use std::sync::Arc;

use super::growth::{Digits, Rate};
use super::linear::Condition;
use super::play::{Game, Outcome, Point};
use super::ssat::Growth;
use crate::encode::Goal;
use crate::encode::game::Scheme;
use crate::encode::law::{Relation, Weight};
use crate::error::Result;
use crate::matrix::{Board, Ground, Matrix, Objective, Shapes};
use crate::scan::game::words::Lost;
use crate::scan::strip::{Profile, Strip};

/// Only one that is held by a [`Proved`](super::Proved) is known to be true.
#[derive(Clone, Debug)]
pub enum Lemma {
    /// No matrix on the ground meets the goal.
    Excluded {
        on: Ground,
        goal: Goal,
    },
    /// The ground has a matrix of this objective's kind and this weight, which may be unlisted.
    Example {
        on: Ground,
        kind: Objective,
        weight: usize,
        matrix: Option<Matrix>,
    },
    /// Every maximal matrix on the ground has this weight.
    Fixed {
        on: Ground,
        weight: usize,
    },
    /// These matrices of the objective's kind have one weight, and no two are images of each other.
    /// With a `total`, they are optimal and their classes hold all so many optimal matrices.
    Classes {
        on: Ground,
        objective: Objective,
        matrices: Vec<Matrix>,
        total: Option<u64>,
    },
    /// The matrix is a witness of bounded sat, if perhaps no maximal one.
    Expandable {
        on: Ground,
        matrix: Matrix,
    },
    /// How a game ends.
    Outcome {
        game: Game,
        outcome: Outcome,
    },
    /// The best weight on each length of a strip.
    Strip {
        strip: Strip,
        objective: Objective,
        profile: Arc<Profile>,
    },
    /// On every board, every maximal matrix has this weight.
    Count(Weight),
    /// This pattern, which need not be the family's, is pure on all these shapes.
    Pure {
        pattern: Matrix,
        on: Shapes,
    },
    Bound(Summed),
    Attained(Attained),
    /// On every board, ex is at least the shortest side.
    Diagonal,
    /// This maximal matrix stays maximal, at its weight, when these rows and columns are repeated.
    Witness {
        matrix: Matrix,
        lines: [Range<usize>; 2],
        attained: Attained,
    },
    /// The pattern meets a condition under which sat is linear, by a published theorem.
    Linear(Condition),
    /// On large squares, ex has at least this order. Any corner of these matrices is an
    /// avoider.
    AtLeast(Rate, Option<Digits>),
    /// On large squares, ex has at most this order.
    AtMost(Rate),
    /// Whether ssat is bounded.
    Ssat(Growth),
    /// This pairing wins the game of two on every board of its kind.
    Pairing(Scheme),
    /// Every pattern up to the shape that has fixed count is in one of these classes, once its outer
    /// empty lines are gone. The family plays no part.
    Unrefuted {
        shape: Board,
        classes: Vec<Matrix>,
    },
    /// In a game of two, the player to move loses these positions of a strip.
    Lost(Arc<Lost>),
    /// The Grundy value of a game of two, and all its winning moves.
    Grundy {
        game: Game,
        value: usize,
        winning_moves: Vec<Point>,
    },
}

/// On every board, the scaled weight of every matrix of the objective's kind stands in this
/// relation to the sum: at most for ex, and at least otherwise.
#[derive(Clone, Debug)]
pub struct Summed {
    pub objective: Objective,
    pub relation: Relation,
    pub sum: Weight,
}

/// Every board in which `least` fits has a maximal matrix of this weight.
#[derive(Clone, Debug)]
pub struct Attained {
    pub least: Board,
    pub weight: Weight,
}

/// What a lemma says of the weights on one ground.
pub(super) enum Says<'a> {
    Excluded(Goal),
    /// A matrix of this objective's kind has this weight.
    Example(Objective, usize, Option<&'a Matrix>),
}

impl Lemma {
    /// The ground, if it is about just one.
    pub fn ground(&self) -> Option<&Ground> {
        match self {
            Self::Excluded { on, .. }
            | Self::Example { on, .. }
            | Self::Fixed { on, .. }
            | Self::Classes { on, .. }
            | Self::Expandable { on, .. }
            | Self::Grundy { game: Game { on, .. }, .. }
            | Self::Outcome { game: Game { on, .. }, .. } => Some(on),
            _ => None,
        }
    }

    pub fn lost(&self) -> Option<&Lost> {
        if let Self::Lost(lost) = self { Some(lost) } else { None }
    }

    /// The maximal matrices that it gives on all large boards.
    pub fn attained(&self) -> Option<&Attained> {
        match self {
            Self::Attained(attained) | Self::Witness { attained, .. } => Some(attained),
            _ => None,
        }
    }

    /// The ground must have the patterns' dimension.
    pub(super) fn says(&self, ground: &Ground) -> Vec<Says<'_>> {
        let fixed = |weight| {
            let bounds = [Goal::Heavier(weight), Goal::Lighter(weight)].map(Says::Excluded);
            bounds.into_iter().chain([Says::Example(Objective::Sat, weight, None)]).collect()
        };
        let unlisted = |kind, weight| vec![Says::Example(kind, weight, None)];
        match (self, ground) {
            (Self::Excluded { on, goal }, _) if on == ground => vec![Says::Excluded(*goal)],
            (Self::Example { on, kind, weight, matrix }, _) if on == ground => {
                vec![Says::Example(*kind, *weight, matrix.as_ref())]
            }
            (Self::Fixed { on, weight }, _) if on == ground => fixed(*weight),
            // The others are about full boards.
            (_, Ground::Shape(_)) => Vec::new(),
            (Self::Count(count), Ground::Board(board)) => count.on(board).map_or(Vec::new(), fixed),
            (Self::Bound(law), Ground::Board(board)) => {
                vec![Says::Excluded(law.objective.goal(law.on(board)))]
            }
            (Self::Strip { strip, objective, profile }, Ground::Board(board))
                if strip.holds(board) =>
            {
                let best = profile.at(board.sides()[strip.axis()]);
                // A heaviest avoider is maximal.
                let kind = if *objective == Objective::Ex { Objective::Sat } else { *objective };
                vec![Says::Excluded(objective.goal(best)), Says::Example(kind, best, None)]
            }
            (Self::Attained(attained) | Self::Witness { attained, .. }, Ground::Board(board))
                if attained.least.fits_in(board) =>
            {
                attained.weight.on(board).map_or(Vec::new(), |w| unlisted(Objective::Sat, w))
            }
            (Self::AtLeast(_, Some(matrices)), Ground::Board(board)) => {
                unlisted(Objective::Ex, matrices.weight(board))
            }
            (Self::Diagonal, Ground::Board(board)) => {
                unlisted(Objective::Ex, board.sides().iter().copied().min().unwrap_or(0))
            }
            (
                Self::Ssat(Growth::Bounded { upper, matrices: [witness], .. }),
                Ground::Board(board),
            ) if witness.board().fits_in(board) => unlisted(Objective::Ssat, *upper),
            (Self::Ssat(Growth::Unbounded { margins }), Ground::Board(board)) => {
                let inner = board.sides().iter().zip(margins).map(|(n, m)| n.saturating_sub(2 * m));
                vec![Says::Excluded(Goal::Semisaturating(inner.min().unwrap_or(0)))]
            }
            _ => Vec::new(),
        }
    }
}

impl Summed {
    /// The bound on one board.
    pub fn on(&self, board: &Board) -> usize {
        self.whole_part(self.sum.value(board)).clamp(0, board.cells() as i128) as usize
    }

    /// The bound with whole coefficients, for the boards in which `least` fits. No margin of the sum
    /// may exceed its side of `least`.
    pub fn rounded(&self, least: &Board) -> Result<Weight> {
        let mut polynomial = self.sum.polynomial(least);
        // The variables are positive, so rounding their coefficients outwards only weakens the bound.
        for (axes, coefficient) in &mut polynomial {
            *coefficient = match axes.is_empty() {
                true => self.whole_part(*coefficient),
                false => -self.whole_part(-*coefficient),
            };
        }
        Weight::from_polynomial(&polynomial, least)
    }

    /// Divides by the scale, and rounds as a bound on a whole number may be rounded.
    fn whole_part(&self, scaled: i128) -> i128 {
        let scale = self.relation.scale().into();
        match self.relation {
            Relation::AtLeast(_) => -(-scaled).div_euclid(scale),
            Relation::AtMost(_) | Relation::Equal => scaled.div_euclid(scale),
        }
    }
}
