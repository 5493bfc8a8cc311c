//! Satisfiable iff the board has a witness of bounded saturation. See `encodings/witness.md`.

use itertools::Itertools;

use crate::encode::{Builder, Containment, Lit};
use crate::error::{Result, require};
use crate::matrix::{Board, Family};

pub fn require_plane(family: &Family) -> Result<()> {
    require!(
        family.dimension() == 2,
        Input,
        "bounded saturation is not supported in {} dimensions, only in 2",
        family.dimension()
    );
    Ok(())
}

/// How many adjacent expandable rows, and columns, a witness needs: as many as any pattern has
/// adjacent empty ones, and at least one.
pub fn run_lengths(family: &Family) -> [usize; 2] {
    [0, 1].map(|axis| {
        let runs = family.patterns().iter().flat_map(|pattern| {
            pattern.used_lines()[axis].split(|&used| used).map(<[bool]>::len).collect_vec()
        });
        runs.fold(1, usize::max)
    })
}

/// Requires the cells to form a witness of bounded saturation.
pub(in crate::encode) fn witness(
    builder: &mut Builder,
    containment: &Containment,
    family: &Family,
    board: &Board,
    cells: &[Lit],
) -> Result<()> {
    require_plane(family)?;
    let blocked = containment.blocked(builder, family, board, cells)?;
    for (one, blocked) in cells.iter().zip(&blocked) {
        builder.clause([-one, -blocked]);
    }
    for (axis, length) in run_lengths(family).into_iter().enumerate() {
        let mut lines = vec![Vec::new(); board.sides()[axis]];
        for (cell, &blocked) in blocked.iter().enumerate() {
            lines[board.coordinate(cell, axis)].push(blocked);
        }
        let expandable = lines.into_iter().map(|line| builder.and(line)).collect_vec();
        let runs = expandable.windows(length).map(|run| builder.and(run.iter().copied()));
        let runs = runs.collect_vec();
        builder.clause(runs);
    }
    Ok(())
}
