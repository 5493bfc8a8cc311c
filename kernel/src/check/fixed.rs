//! Checks the evidence about fixed count.

use itertools::Itertools;

use super::every_board::Known;
use super::matrix::{self, Ground};
use super::{Session, query};
use crate::certificate::RefutedQuery;
use crate::certificate::fixed::{BoardProof, Evidence, ProvedBoard};
use crate::encode::Goal;
use crate::error::{Result, fail, require};
use crate::fact::fixed::{Count, FixedBoard};
use crate::matrix::{Board, Family, Matrix, Size};

pub(super) fn check(
    session: &mut Session,
    known: &Known,
    size: &Size,
    matrices: &[Matrix],
    evidence: &Evidence,
) -> Result<Count> {
    let family = known.family;
    Ok(match (evidence, size) {
        (Evidence::Theorem(_), Size::All) => Count::Always { count: known.count()?.clone() },
        (Evidence::Theorem(_), Size::Board(board)) => {
            Count::Fixed { weight: known.count()?.on(board)? }
        }
        (Evidence::Counterexample, Size::Board(board)) => {
            counterexample(session, family, board.into(), matrices)?
        }
        (Evidence::Board(proof), Size::Board(board)) => {
            on_board(session, "", family, board, proof)?
        }
        (Evidence::Counterexample | Evidence::Board(_), Size::All) => {
            fail!(Rejected, "this evidence is for one board, but the size is `all`")
        }
        (Evidence::Boards(boards), Size::All) => {
            let check = |board| listed(session, family, board);
            Count::OnBoards { boards: boards.iter().map(check).try_collect()? }
        }
        (Evidence::Boards(_), Size::Board(_)) => {
            fail!(Rejected, "a list of boards needs the size `all`")
        }
    })
}

pub(super) fn counterexample(
    session: &Session,
    family: &Family,
    on: Ground,
    matrices: &[Matrix],
) -> Result<Count> {
    let [first, second] = matrices else {
        fail!(Rejected, "a counterexample must list exactly two matrices");
    };
    let weight = matrix::maximal(family, on, first, session.stop())?;
    let other = matrix::maximal(family, on, second, session.stop())?;
    require!(weight != other, Rejected, "both matrices have weight {weight}");
    Ok(Count::NotFixed { matrices: [first.clone(), second.clone()] })
}

fn listed(session: &mut Session, family: &Family, board: &ProvedBoard) -> Result<FixedBoard> {
    let ProvedBoard { size, proof } = board;
    session.stop().poll()?;
    family.require_dimension_of(size)?;
    match on_board(session, &format!("{size}-"), family, size, proof)? {
        Count::Fixed { weight } => Ok(FixedBoard { size: size.clone(), weight }),
        _ => fail!(Rejected, "the evidence does not settle the board {size}"),
    }
}

/// What the proof shows on this board. `prefix` begins the names of its steps.
pub(super) fn on_board(
    session: &mut Session,
    prefix: &str,
    family: &Family,
    board: &Board,
    proof: &BoardProof,
) -> Result<Count> {
    Ok(match bounds(session, prefix, family, board, proof)? {
        (Some(weight), Some(upper)) if weight == upper => Count::Fixed { weight },
        (lower, upper) => Count::Between { lower, upper },
    })
}

/// The least and the most ones that the proof allows a maximal matrix on this board.
fn bounds(
    session: &mut Session,
    prefix: &str,
    family: &Family,
    board: &Board,
    proof: &BoardProof,
) -> Result<(Option<usize>, Option<usize>)> {
    let weight = match proof {
        BoardProof::NoRoom => {
            let fits = family.patterns().iter().any(|pattern| pattern.board().fits_in(board));
            require!(!fits, Rejected, "a pattern does fit on the {board} board");
            board.cells()
        }
        BoardProof::Law { signals, law, blocking, refutation } => {
            let formula = law.encode_on_board(signals, blocking, family, board, session.stop())?;
            session.refuted(&format!("{prefix}law"), &formula, refutation)?;
            law.weight(board.dimension()).on(board)?
        }
        BoardProof::Counter { heavier, lighter } => {
            let mut half = |half: &Option<RefutedQuery>, goal: fn(usize) -> Goal| {
                let Some(half) = half else { return Ok(None) };
                let goal = goal(half.query.goal.weight().unwrap_or(0));
                let step = format!("{prefix}{}", goal.name());
                query::excluded(session, &step, family, board, goal, half).map(|()| goal.weight())
            };
            let upper = half(heavier, Goal::Heavier)?;
            return Ok((half(lighter, Goal::Lighter)?, upper));
        }
    };
    Ok((Some(weight), Some(weight)))
}
