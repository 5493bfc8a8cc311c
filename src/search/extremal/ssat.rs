//! What is particular to semisaturation: witnesses, and boards that shrink. See
//! `encodings/semisaturation.md`.

use itertools::Itertools;

use super::{Weigher, is_searchable};
use crate::encode::Goal;
use crate::error::Result;
use crate::matrix::{Board, Ground, Matrix, Objective};
use crate::rules::ssat::{Cross, Growth, Shrunk, SsatWitness, shrunk};
use crate::rules::stretchable::{Stretchable, stretched};
use crate::rules::{Known, Lemma};
use crate::search::copies::CopyIndex;
use crate::search::portfolio::SECOND;
use crate::solve::Context;

/// Elementary steps for making the witness lighter, if one round takes no more.
const LIGHTENING_STEPS: f64 = 5e6;
/// With more cells in all copies together, local search gets nowhere.
const MOST_INCIDENCES: f64 = 1e7;

/// Decides whether ssat is bounded, with a light witness if it is.
pub(super) fn growth(context: &Context, known: &mut Known) -> Result<()> {
    let is_decided = known.lemmas().any(|lemma| matches!(lemma, Lemma::Ssat(_)));
    let (proved, family) = (context.prove(known, Cross {})?, known.family());
    let Lemma::Ssat(Growth::Bounded { matrices: [cross], .. }) = proved.lemma() else {
        return Ok(());
    };
    if is_decided {
        return Ok(());
    }
    let stop = &context.stop.with_budget(SECOND);
    let is_witness =
        |matrix: &Matrix| family.unblocked(matrix, stop).is_ok_and(|open| open.is_empty());
    let (mut random, mut best) = (context.random(), cross.clone());
    let round = CopyIndex::incidences(family, cross.board()) * cross.weight().max(1) as f64;
    for _ in 0..(LIGHTENING_STEPS / round).clamp(1.0, 30.0) as usize {
        let (mut matrix, mut ones) = (cross.clone(), cross.ones().collect_vec());
        random.shuffle(&mut ones);
        for cell in ones.into_iter().take_while(|_| stop.poll().is_ok()) {
            matrix.set(cell, false);
            matrix.set(cell, !is_witness(&matrix));
        }
        best = std::cmp::min_by_key(best, matrix, Matrix::weight);
    }
    let best = without_spare_lines(best, is_witness)?;
    if best != *cross {
        context.prove(known, SsatWitness(best))?;
    }
    Ok(())
}

/// Deletes empty lines for as long as the matrix stays a witness, with an empty line on each axis.
fn without_spare_lines(mut matrix: Matrix, is_witness: impl Fn(&Matrix) -> bool) -> Result<Matrix> {
    for axis in 0..matrix.board().dimension() {
        for line in empty_lines(&matrix, axis).into_iter().rev() {
            if empty_lines(&matrix, axis).len() > 1 {
                matrix =
                    Some(without_line(&matrix, axis, line)?).filter(&is_witness).unwrap_or(matrix);
            }
        }
    }
    Ok(matrix)
}

fn empty_lines(matrix: &Matrix, axis: usize) -> Vec<usize> {
    matrix.used_lines()[axis].iter().positions(|used| !used).collect()
}

fn without_line(matrix: &Matrix, axis: usize, line: usize) -> Result<Matrix> {
    let board = matrix.board().resized(axis, matrix.board().sides()[axis] - 1)?;
    Matrix::from_fn(&board, |cell| {
        let mut point = board.point(cell);
        point[axis] += usize::from(point[axis] >= line);
        matrix.get(matrix.board().cell(&point))
    })
}

impl Weigher {
    pub(super) fn is_too_large_to_walk(&self, board: &Board) -> bool {
        !is_searchable(&board.into())
            || CopyIndex::incidences(&self.family, board) > MOST_INCIDENCES
    }

    /// Raises the lower bound by one at a time, as far as a witness. The boards that are asked about
    /// then stay small.
    pub(super) fn raise_ssat(&mut self, context: &Context, board: &Board) -> Result<()> {
        let fits = |lemma: &Lemma| matches!(lemma, Lemma::Ssat(Growth::Bounded { matrices: [w], .. }) if w.board().fits_in(board));
        while self.known.lemmas().any(fits)
            && let Some(gap) = self.gap(Objective::Ssat, &board.into())?
        {
            self.ask_shrunk(context, board, gap.0 + 1, None)?;
            if self.gap(Objective::Ssat, &board.into())? == Some(gap) {
                break;
            }
        }
        Ok(())
    }

    /// Asks for a matrix with fewer ones than `least`, on the board to which it would shrink.
    pub(super) fn ask_shrunk(
        &mut self,
        context: &Context,
        board: &Board,
        least: usize,
        conflicts: Option<u32>,
    ) -> Result<()> {
        // With as many lines as `least`, a lighter matrix has an empty one, which can be repeated.
        let smaller = shrunk(&self.family, board, least + 1);
        let goal = Goal::Semisaturating(least);
        let Some(matrix) = self.solve(context, &Ground::from(&smaller), goal, conflicts)? else {
            let step = Shrunk { size: board.clone(), smaller, least };
            return context.prove(&mut self.known, step).map(drop);
        };
        let empty = (0..board.dimension()).map(|axis| empty_lines(&matrix, axis).first().copied());
        let empty = empty.collect_vec();
        if !self.is_too_large_to_walk(board) {
            let lines = empty.iter().map(|line| line.unwrap_or(0)).collect();
            let matrix = stretched(&Stretchable { matrix, lines }, board)?;
            self.keep(context, Objective::Ssat, &board.into(), matrix)?;
        } else if !empty.contains(&None) {
            context.prove(&mut self.known, SsatWitness(matrix))?;
        }
        Ok(())
    }
}
