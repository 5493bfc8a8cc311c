//! A query on a shaped board, with a clause or a gate for each copy. See `encodings/shapes.md`.

use itertools::Itertools;

use super::{Builder, Containment, Formula, Goal, Lit, Query};
use crate::error::{Result, fail, require};
use crate::matrix::{Family, Objective, Shape};
use crate::stop::Stop;

/// Satisfiable iff some matrix on the shape meets the goal. Variables 1 to N are the cells of its
/// box in row-major order, and the counter numbers the available ones from 1.
pub fn encode(query: &Query, family: &Family, shape: &Shape, stop: &Stop) -> Result<Formula> {
    require!(
        query.containment == Containment::Direct,
        Input,
        "the circuit encoding is for a full box, not for a shape"
    );
    let (mut builder, cells) = Builder::over(shape.board(), stop)?;
    for absent in shape.cells().entries().iter().positions(|available| !available) {
        builder.clause([-cells[absent]]);
    }
    if query.goal == Goal::Witness {
        fail!(Input, "a witness of bounded saturation lies on a full box, not on a shape");
    }
    if query.goal.kind() != Objective::Ssat {
        shape.each_copy(family, stop, |_, copy| {
            builder.clause(copy.iter().map(|&cell| -cells[cell]))
        })?;
    }
    if query.goal.kind() != Objective::Ex {
        let blocked = blocked(&mut builder, family, shape, &cells)?;
        shape.cells().ones().for_each(|cell| builder.clause([cells[cell], blocked[cell]]));
    }
    let available = shape.cells().ones().map(|cell| cells[cell]).collect_vec();
    query.require_weight(&mut builder, &available)?;
    builder.finish(&format!("shaped-{}", query.goal.name()), 1)
}

/// For each cell, a literal that is true iff the other cells of some copy through it are all 1.
pub fn blocked(
    builder: &mut Builder,
    family: &Family,
    shape: &Shape,
    cells: &[Lit],
) -> Result<Vec<Lit>> {
    let mut reasons = vec![Vec::new(); cells.len()];
    shape.each_copy(family, &builder.stop(), |_, copy| {
        // A formula that has grown too large is refused when it is finished.
        if builder.is_overflowed() {
            return;
        }
        for &cell in copy {
            let others = copy.iter().filter(|&&other| other != cell);
            reasons[cell].push(builder.and(others.map(|&other| cells[other])));
        }
    })?;
    Ok(reasons.into_iter().map(|reasons| builder.or(reasons)).collect())
}
