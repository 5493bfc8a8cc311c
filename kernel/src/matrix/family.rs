//! The patterns that a matrix must avoid.

use std::{fmt, str::FromStr};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Board, Matrix};
use crate::error::{Error, Result, fail, require};
use crate::limits;

/// One or more patterns of one dimension. A matrix avoids the family if it avoids them all.
///
/// It parses from, and prints as, its patterns split by spaces.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Matrix>", into = "Vec<Matrix>")]
pub struct Family {
    patterns: Vec<Matrix>,
}

impl Family {
    /// A family of these patterns, each of which must have a 1.
    pub fn new(patterns: Vec<Matrix>) -> Result<Self> {
        let Some(first) = patterns.first() else { fail!(Input, "there is no pattern") };
        let most = limits::FAMILY_PATTERNS;
        require!(patterns.len() <= most, Limit, "a family may have at most {most} patterns");
        for pattern in &patterns {
            let shape = pattern.board();
            require!(
                shape.cells() <= limits::PATTERN_CELLS
                    && shape.sides().iter().sum::<usize>() <= limits::PATTERN_LINES,
                Limit,
                "a {shape} pattern is too large: the limits are {} cells and sides that sum to {}",
                limits::PATTERN_CELLS,
                limits::PATTERN_LINES
            );
            require!(pattern.weight() > 0, Input, "the pattern has no 1: {pattern}");
            require!(
                shape.dimension() == first.board().dimension(),
                Input,
                "the patterns {first} and {pattern} differ in dimension"
            );
        }
        Ok(Self { patterns })
    }

    /// The patterns, in the order given.
    pub fn patterns(&self) -> &[Matrix] {
        &self.patterns
    }
}

// For `avoidsat` itself, and no part of its stable interface.
#[doc(hidden)]
impl Family {
    pub fn dimension(&self) -> usize {
        self.patterns[0].board().dimension()
    }

    /// The pattern, if there is only one.
    pub fn single(&self) -> Option<&Matrix> {
        self.patterns.iter().exactly_one().ok()
    }

    /// Whether all slices of each pattern along this axis are equal, so that their order on the board
    /// does not matter.
    pub fn ignores_order_along(&self, axis: usize) -> bool {
        axis < self.dimension()
            && self.patterns.iter().all(|pattern| pattern.is_constant_along(axis))
    }

    /// The longest side of any pattern, on each axis.
    pub fn extent(&self) -> Vec<usize> {
        let longest = |axis: usize| self.patterns.iter().map(|p| p.board().sides()[axis]).max();
        (0..self.dimension()).filter_map(longest).collect()
    }

    pub fn require_dimension_of(&self, board: &Board) -> Result<()> {
        require!(
            board.dimension() == self.dimension(),
            Input,
            "the size {board} has dimension {}, but the pattern has dimension {}",
            board.dimension(),
            self.dimension()
        );
        Ok(())
    }

    /// The weight of a single pattern's frame, which some maximal matrix always has.
    pub fn frame_weight(&self, board: &Board) -> Option<usize> {
        let sides = board.sides().iter().zip(self.single()?.board().sides());
        Some(board.cells() - sides.map(|(n, k)| (n + 1).saturating_sub(*k)).product::<usize>())
    }
}

impl TryFrom<Vec<Matrix>> for Family {
    type Error = Error;

    fn try_from(patterns: Vec<Matrix>) -> Result<Self> {
        Self::new(patterns)
    }
}

impl From<Family> for Vec<Matrix> {
    fn from(family: Family) -> Self {
        family.patterns
    }
}

impl FromStr for Family {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(text.split_whitespace().map(str::parse).try_collect()?)
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.patterns.iter().join(" "))
    }
}
