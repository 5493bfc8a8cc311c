//! Upper bounds on the order of ex. See `encodings/growth.md`.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Order, Rate, Theorem, require_plane, squeezed, symmetries};
use crate::error::{Result, require};
use crate::matrix::{Family, Matrix};
use crate::rules::{Check, Lemma, Rule};

/// Outer lines are cut from one of the patterns, and ex is bounded for what is left.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reduction {
    pub pattern: Matrix,
    pub cuts: Vec<Cut>,
    pub then: Ending,
}

/// Removes an outer line that has a single 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cut {
    /// The 1 moves to the next line, which costs n.
    Fold(Edge),
    /// The 1 goes too, which costs a factor of log n.
    Drop(Edge),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edge {
    FirstRow,
    LastRow,
    FirstColumn,
    LastColumn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// As Kővári, Sós and Turán count.
    Counting,
    /// In some image, no 1 of the second row lies within the span of the other ones. Those are in
    /// the first row, but for at most one in a third.
    Bars,
    /// It is a permutation whose rows, or whose columns, are repeated.
    Permutation,
}

impl Rule for Reduction {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        Ok(Lemma::AtMost(self.rate(check.family)?))
    }
}

impl Reduction {
    fn rate(&self, family: &Family) -> Result<Rate> {
        require_plane(family)?;
        let is_there = family.patterns().contains(&self.pattern);
        require!(is_there, Rejected, "{} is not one of the patterns", self.pattern);
        let left = self.cuts.iter().try_fold(squeezed(&self.pattern)?, |p, cut| cut.apply(&p))?;
        let Rate { order, assumes } = self.then.rate(&left)?;
        let logs = self.cuts.iter().filter(|cut| matches!(cut, Cut::Drop(_))).count();
        Ok(Rate { order: Order { logs, ..order }, assumes })
    }
}

impl Cut {
    /// Neither the pattern nor the result has an empty line.
    pub fn apply(self, pattern: &Matrix) -> Result<Matrix> {
        let (Self::Fold(edge) | Self::Drop(edge), board) = (self, pattern.board());
        let axis = usize::from(matches!(edge, Edge::FirstColumn | Edge::LastColumn));
        let (last, stride) = (board.sides()[axis] - 1, board.stride(axis));
        let line = if matches!(edge, Edge::FirstRow | Edge::FirstColumn) { 0 } else { last };
        let ones = pattern.ones().filter(|&one| board.coordinate(one, axis) == line).collect_vec();
        require!(last > 0 && ones.len() == 1, Rejected, "that line cannot be cut from {pattern}");
        let mut cut = pattern.clone();
        cut.set(ones[0], false);
        if self == Self::Fold(edge) {
            cut.set(if line == 0 { ones[0] + stride } else { ones[0] - stride }, true);
        }
        squeezed(&cut)
    }
}

impl Ending {
    /// For a pattern with no empty line.
    pub fn rate(self, pattern: &Matrix) -> Result<Rate> {
        let some_image = |is: &dyn Fn(&Matrix) -> bool| symmetries().any(|s| is(&s.image(pattern)));
        Ok(match self {
            Self::Counting => {
                let sides = pattern.board().sides();
                Rate { order: Order::short_of_square(1, sides[0].min(sides[1])), assumes: None }
            }
            Self::Bars => {
                let has_bars = |image: &Matrix| {
                    let (bar, others): (Vec<_>, Vec<_>) =
                        image.points().into_iter().partition(|one| one[0] == 1);
                    let is_beside = |end: &Vec<usize>| {
                        others.iter().all(|one| one[1] < end[1])
                            || others.iter().all(|one| one[1] > end[1])
                    };
                    bar.iter().all(is_beside) && others.iter().filter(|one| one[0] > 1).count() <= 1
                };
                require!(some_image(&has_bars), Rejected, "{pattern} has no bar");
                Rate { order: Order::LINEAR, assumes: None }
            }
            Self::Permutation => {
                // Row by row, the ones are in distinct columns, and those of a row are adjacent.
                let repeats_columns = |image: &Matrix| {
                    let ones = image.points();
                    ones.iter().map(|one| one[1]).all_unique()
                        && ones.windows(2).all(|p| p[0][0] != p[1][0] || p[0][1] + 1 == p[1][1])
                };
                let holds = some_image(&repeats_columns);
                require!(holds, Rejected, "{pattern} is no permutation with repeated lines");
                Rate { order: Order::LINEAR, assumes: Some(Theorem::Permutation) }
            }
        })
    }
}
