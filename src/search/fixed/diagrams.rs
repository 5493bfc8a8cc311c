//! Fixed count on every Ferrers shape, or on every skew shape.

use fastrand::Rng;
use itertools::Itertools;

use super::sampling::{any_maximal, sample};
use super::{is_refuted, refute, refuted_within};
use crate::claim::{Diagrams, Scope};
use crate::error::{Attempt, Result};
use crate::matrix::{Board, Copies, Family, Ground, Matrix, Shape, Shapes};
use crate::rules::Known;
use crate::search::portfolio::{MILLISECOND, Portfolio, SECOND, Turn};
use crate::search::structure::{self, Cropping, Failure};
use crate::solve::Context;

const SAMPLING_STEPS: f64 = 2e5;
/// So many random shapes are tried before their box grows.
const SHAPES_OF_A_SIZE: usize = 200;

pub(super) fn settle(context: &Context, known: &mut Known, diagrams: Diagrams) -> Result<()> {
    let (shapes, pattern) = (diagrams.shapes(), known.family().single().cloned());
    let mut portfolio = Portfolio::new();
    if let Some(pattern) = &pattern {
        if structure::prove_pure(context, known, pattern, shapes)? {
            return Ok(());
        }
        // A board is a shape too. A pattern that fails on none is tried as a block of a sum.
        let is_whole = structure::derive(pattern, Shapes::Boards).is_none();
        let sum = if is_whole { pattern.clone() } else { between_ones(pattern, shapes)? };
        let mut cropping = Cropping::new(context, &sum);
        portfolio = portfolio.with(true, 4 * SECOND, move |known, turn| {
            let Some(failure) = cropping.run(turn)? else { return Ok(Turn::Pass) };
            let matrix = failure.padded(&sum)?;
            match is_whole {
                true => on_the_board(turn, known, &failure, matrix.board())?,
                false => within(turn, known, &matrix, shapes)?,
            }
            Ok(Turn::Again)
        });
    }
    let (mut random, mut tried) = (context.random(), 0);
    portfolio
        .with(true, 500 * MILLISECOND, |known, turn| {
            loop {
                let on = random_shape(known.family(), shapes, tried, &mut random)?;
                tried += 1;
                if sample(known, turn, &on, SAMPLING_STEPS, &mut random)? {
                    return Ok(Turn::Over);
                }
                turn.stop.spend(MILLISECOND / 10)?;
            }
        })
        .run(
            context,
            known,
            |known| Ok(refuted_within(known, &Scope::Diagrams(diagrams)).is_some()),
        )
}

fn on_the_board(turn: &Context, known: &mut Known, failure: &Failure, board: &Board) -> Result<()> {
    let on = Shape::new(Matrix::from_fn(board, |_| true)?, Copies::Inside).into();
    failure.steps(&on)?.into_iter().try_for_each(|step| turn.prove(known, step).map(drop))
}

/// P ⊕ 1, which has fixed count if P is pure on down-sets, or else 1 ⊕ P ⊕ 1.
fn between_ones(pattern: &Matrix, shapes: Shapes) -> Result<Matrix> {
    let (size, before) = (pattern.board(), usize::from(!shapes.down()));
    let board = Board::new(&size.sides().iter().map(|side| before + side + 1).collect_vec())?;
    let first = board.cell(&vec![before; size.dimension()]);
    let mut sum = Matrix::from_fn(&board, |cell| cell < before || cell + 1 == board.cells())?;
    pattern.points().iter().for_each(|point| sum.set(first + board.cell(point), true));
    Ok(sum)
}

/// A maximal matrix for that sum is maximal for P on the cells that have a 1 strictly after them,
/// and one strictly before if the sum begins with a 1. Its excess of zeros lies there.
fn within(turn: &Context, known: &mut Known, matrix: &Matrix, shapes: Shapes) -> Result<()> {
    let (board, before) = (matrix.board(), usize::from(!shapes.down()));
    let inner = Board::new(&board.sides().iter().map(|side| side - before - 1).collect_vec())?;
    let shifted = |matrix: &Matrix, by| matrix.part(&vec![by; inner.dimension()], &inner);
    let (led, followed) = (matrix.closure(true), matrix.closure(false));
    let (led, followed) = (shifted(&led, 0)?, shifted(&followed, before + 1)?);
    let cells = Matrix::from_fn(&inner, |c| followed.get(c) && (before == 0 || led.get(c)))?;
    let entries = shifted(matrix, before)?;
    let filling = Matrix::from_fn(&inner, |cell| cells.get(cell) && entries.get(cell))?;
    let on = &Shape::new(cells, Copies::Inside).into();
    refute(turn, known, on, [&any_maximal(turn, known.family(), on)?, &filling])?;
    if !is_refuted(known, on) {
        sample(known, turn, on, SAMPLING_STEPS, &mut turn.random()).if_feasible()?;
    }
    Ok(())
}

/// A box that is a little larger than the patterns, less a few random corners.
fn random_shape(family: &Family, shapes: Shapes, tried: usize, random: &mut Rng) -> Result<Ground> {
    let room = 1 + (1 + tried / SHAPES_OF_A_SIZE).ilog2() as usize;
    let sides = family.extent().iter().map(|side| side + random.usize(1..=room)).collect_vec();
    let board = Board::new(&sides)?;
    let mut cut = |is_last: bool, corners: usize| {
        let mut tips = Matrix::from_fn(&board, |_| false)?;
        for _ in 0..random.usize(..=corners) {
            let depths = sides.iter().map(|&side| random.usize(..room.min(side))).collect_vec();
            let cell = board.cell(&depths);
            tips.set(if is_last { board.cells() - 1 - cell } else { cell }, true);
        }
        Ok::<_, crate::error::Error>(tips.closure(is_last))
    };
    let (last, first) = (cut(true, room)?, cut(false, if shapes.down() { 0 } else { room })?);
    let cells = Matrix::from_fn(&board, |cell| !last.get(cell) && !first.get(cell))?;
    Ok(Shape::new(cells, Copies::Inside).into())
}
