//! Jobs whose cubes are parts of one growing, not cases of a formula.
//!
//! A cube's literals are the low bits of the numbers of its nodes, so cubes nest as usual. Growing
//! leaves no proof: a worker reports that its part has no matrix, and `collect` works it out again.

use std::collections::VecDeque;

use super::job::Job;
use super::work::Worked;
use crate::encode::{Goal, Lit};
use crate::error::{Result, fail, require};
use crate::rules::ceiling::{Ceiling, Reason};
use crate::rules::{Step, scanned};
use crate::scan::growing::{Growth, Part};
use crate::solve::Context;

/// There are not many more nodes at the cut than this many bits can number.
const MOST_BITS: usize = 24;

/// Halves a cube until there are `count` parts, the largest first.
pub(crate) fn divide(cube: &[Lit], count: usize) -> Vec<Vec<Lit>> {
    let mut parts = VecDeque::from([cube.to_vec()]);
    while parts.len() < count && parts[0].len() < MOST_BITS {
        let whole = parts.pop_front().unwrap_or_default();
        let bit = whole.len() as Lit + 1;
        parts.extend([-bit, bit].map(|literal| [&whole[..], &[literal]].concat()));
    }
    parts.into()
}

impl Job {
    /// The weight that the job's matrices are to exceed.
    fn upper(&self) -> Result<usize> {
        match self.statement.query.goal {
            Goal::Heavier(weight) => Ok(weight.min(self.statement.size.cells())),
            _ => fail!(Input, "growing answers only the query `heavier`"),
        }
    }

    /// Also returns the name under which the result was saved.
    pub(super) fn grow(
        &self,
        context: &Context,
        cube: usize,
        order: &[usize],
    ) -> Result<(Worked, String)> {
        let bits = &self.cubes[cube];
        let numbered = bits.iter().zip(1..).all(|(literal, bit)| literal.unsigned_abs() == bit);
        require!(numbered && bits.len() <= MOST_BITS, Input, "cube {cube} is no part of a growing");
        let index = bits.iter().rev().fold(0, |index, &bit| 2 * index + usize::from(bit > 0));
        context.report(format_args!("growing cube {cube}"));
        let (family, board) = (&self.statement.patterns, &self.statement.size);
        let growth = Growth { family, board, least: self.upper()? + 1, order };
        Ok(match growth.any(Part { index, of: 1 << bits.len() }, 1, &context.stop)? {
            Some(matrix) => self.found(context, cube, matrix)?,
            None => (Worked::Unsatisfiable, self.save_line(cube, "none", &"none")?),
        })
    }

    /// Grows the whole tree, as no report can stand in for that.
    pub(super) fn regrow(&self, context: &Context, order: &[usize]) -> Result<Step> {
        let (family, size, upper) = (&self.statement.patterns, &self.statement.size, self.upper()?);
        context.report("every cube is reported done: growing them again");
        if let Some(matrix) =
            scanned::heavier(&mut context.limited_session(), family, size, upper, order)?
        {
            return Ok(self.statement.satisfied_by(matrix));
        }
        let by = Reason::Growing { order: order.to_vec() };
        Ok(Ceiling { size: size.clone(), upper, by }.into())
    }
}
