//! A query about weight, narrowed by symmetry and by bounds on smaller boards. Satisfiable iff the
//! plain query is, provided that the bounds are true. See `encodings/shortcuts.md`.

use serde::{Deserialize, Serialize};

use super::tally::Tally;
use crate::encode::{Builder, Counter, Formula, Lit, Query, TRUE};
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Family, Symmetry};
use crate::stop::Stop;

/// The largest board on which weights are bounded by anything but a counting law or a plain query.
pub const MOST_CELLS: usize = 4096;

/// No avoider on the board `size` has more than `upper` ones.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bound {
    pub size: Board,
    pub upper: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shortcuts {
    /// Axes along which the slices are in falling order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sorted: Vec<usize>,
    /// The matrix is no less than its image under each of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub symmetries: Vec<Symmetry>,
    /// Taken as true here: the checker must have proved them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bounds: Vec<Bound>,
    /// Counters besides the query's own, which bring other submatrices under the bounds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<Counter>,
}

impl Shortcuts {
    /// Variables 1 to N are the cells in row-major order.
    pub fn encode(
        &self,
        query: &Query,
        family: &Family,
        board: &Board,
        stop: &Stop,
    ) -> Result<Formula> {
        require!(board.cells() <= MOST_CELLS, Limit, "shortcuts need at most {MOST_CELLS} cells");
        let Some(counter) = &query.counter else { fail!(Input, "the query has no counter") };
        let (mut builder, cells) = Builder::over(board, stop)?;
        let tally = Tally::new(board, &cells, query.goal, &self.bounds)?;
        query.require_kind(&mut builder, family, board, &cells)?;
        for counter in [counter].into_iter().chain(&self.counters) {
            tally.require(&mut builder, counter)?;
        }
        self.break_symmetry(&mut builder, family, board, &cells)?;
        builder.finish("shortcuts", 1)
    }

    /// The greatest matrix of an orbit, read in row-major order, meets all of these at once.
    fn break_symmetry(
        &self,
        builder: &mut Builder,
        family: &Family,
        board: &Board,
        cells: &[Lit],
    ) -> Result<()> {
        for &axis in &self.sorted {
            builder.stop().poll()?;
            require!(
                family.ignores_order_along(axis),
                Input,
                "axis {axis} may not be sorted: the slices of a pattern along it are not all equal"
            );
            for line in 1..board.sides()[axis] {
                let slice = (0..cells.len()).filter(|&cell| board.coordinate(cell, axis) == line);
                no_less(builder, slice.map(|cell| (cells[cell - board.stride(axis)], cells[cell])));
                builder.expect(0.0)?;
            }
        }
        for symmetry in &self.symmetries {
            builder.stop().poll()?;
            symmetry.validate(family)?;
            let image = symmetry.board(board)?;
            require!(image == *board, Input, "a symmetry turns the board {board} into {image}");
            let pair = |cell: usize| (cells[cell], cells[symmetry.source(board, board, cell)]);
            no_less(builder, (0..cells.len()).map(pair).filter(|(own, other)| own != other));
            builder.expect(0.0)?;
        }
        Ok(())
    }
}

/// Requires the first pair that differs, if any does, to be 1 and 0.
fn no_less(builder: &mut Builder, pairs: impl Iterator<Item = (Lit, Lit)>) {
    let mut tied = TRUE;
    for (first, second) in pairs {
        builder.clause([-tied, first, -second]);
        let still = builder.fresh();
        builder.clause([-tied, first, still]);
        builder.clause([-tied, -second, still]);
        tied = still;
    }
}
