//! Growing as `encodings/growing.md` states it. It serves for boards that are beyond the tuned
//! version's tables, and the two are tested against each other.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::{Growth, Stage};
use crate::error::Result;
use crate::matrix::{Family, Matrix, Survey};
use crate::stop::Stop;

/// Visits each avoider once, until `visit` breaks off.
pub fn each(
    growth: &Growth,
    stop: &Stop,
    mut visit: impl FnMut(Matrix) -> ControlFlow<()>,
) -> Result<ControlFlow<()>> {
    let stages = growth.stages()?;
    let mut waiting = vec![(0, None)];
    while let Some((done, parent)) = waiting.pop() {
        match (stages.get(done), parent) {
            (Some(stage), parent) => {
                let children = children(growth.family, stage, parent.as_ref(), stop)?;
                waiting.extend(children.into_iter().map(|child| (done + 1, Some(child))));
            }
            (None, grown) if grown.as_ref().is_some_and(|m| visit(m.clone()).is_break()) => {
                return Ok(ControlFlow::Break(()));
            }
            (None, _) => {}
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// The avoiders that are heavy enough, and leave `parent` when their first lightest slice goes.
fn children(
    family: &Family,
    &Stage { axis, ref board, least }: &Stage,
    parent: Option<&Matrix>,
    stop: &Stop,
) -> Result<Vec<Matrix>> {
    let (slice_of, mut children) = (|cell| board.coordinate(cell, axis), Vec::new());
    for at in 0..board.sides()[axis] {
        let mut old = parent.into_iter().flat_map(Matrix::entries);
        let gapped = Matrix::from_fn(board, |c| slice_of(c) != at && old.next() == Some(&true))?;
        // The new slice gets its ones in rising order, so each filling comes up once.
        let mut waiting = vec![(gapped, 0)];
        while let Some((matrix, from)) = waiting.pop() {
            stop.poll()?;
            let mut weights = vec![0; board.sides()[axis]];
            matrix.ones().for_each(|cell| weights[slice_of(cell)] += 1);
            if weights.iter().position_min() == Some(at)
                && let Survey::Avoids { open } = family.survey(&matrix, stop)?
            {
                for cell in open.into_iter().filter(|&cell| cell >= from && slice_of(cell) == at) {
                    let mut heavier = matrix.clone();
                    heavier.set(cell, true);
                    waiting.push((heavier, cell + 1));
                }
                children.extend((matrix.weight() >= least).then_some(matrix));
            }
        }
    }
    Ok(children)
}
