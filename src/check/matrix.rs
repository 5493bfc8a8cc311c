//! Checks on single matrices, made without SAT.

use itertools::Itertools;

use super::Session;
use crate::certificate::{Claim, Command, Verdict};
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Family, Matrix, Survey};

/// Confirms that the matrix is on this board and avoids the family. Returns its open cells.
pub(super) fn avoider(family: &Family, board: &Board, matrix: &Matrix) -> Result<Vec<usize>> {
    let shape = matrix.board();
    require!(shape == board, Rejected, "a matrix is {shape}, but the board is {board}");
    match family.survey(matrix)? {
        Survey::Avoids { open } => Ok(open),
        Survey::Contains { pattern, cells } => fail!(
            Rejected,
            "a matrix contains the pattern {} at {}",
            family.patterns()[pattern],
            cells.iter().map(|&cell| board.name(cell)).join(" ")
        ),
    }
}

/// Confirms that the matrix is on this board and is a maximal avoider. Returns its weight.
pub(super) fn maximal(family: &Family, board: &Board, matrix: &Matrix) -> Result<usize> {
    match avoider(family, board, matrix)?.first() {
        Some(&cell) => {
            fail!(Rejected, "a matrix is not maximal: the zero at {} is open", board.name(cell))
        }
        None => Ok(matrix.weight()),
    }
}

/// The claim's one matrix.
pub(super) fn only(stated: &Claim) -> Result<Matrix> {
    match stated.matrices()?.into_iter().exactly_one() {
        Ok(matrix) => Ok(matrix),
        Err(_) => fail!(Rejected, "the claim must list exactly one matrix"),
    }
}

/// Says what the claim's matrix is.
pub(super) fn inspect(session: &mut Session, stated: &Claim) -> Result<Claim> {
    let (family, matrix) = (&stated.patterns, only(stated)?);
    let (board, weight) = (matrix.board(), matrix.weight());
    let claim = Claim::on_board(Command::Inspect, family, board)
        .with("matrices", [&matrix])
        .with("weight", weight);
    let positions = |cells: &[usize]| cells.iter().map(|&c| board.position(c)).collect_vec();
    let names = |cells: &[usize]| {
        let shown = cells.iter().take(20).map(|&cell| board.name(cell));
        shown.chain((cells.len() > 20).then(|| "...".into())).join(" ")
    };
    let subject = format!("This {board} matrix of weight {weight}");
    Ok(match family.survey(&matrix)? {
        Survey::Contains { pattern, cells } => {
            let pattern = &family.patterns()[pattern];
            session.conclude(format!("{subject} contains {pattern} at {}.", names(&cells)));
            claim.with_verdict(Verdict::Contains).with("copy", positions(&cells))
        }
        Survey::Avoids { open } if open.is_empty() => {
            session.conclude(format!("{subject} is a maximal avoider: every zero is blocked."));
            claim.with_verdict(Verdict::Maximal).with("open", positions(&open))
        }
        Survey::Avoids { open } => {
            session.conclude(format!("{subject} is an avoider, but not a maximal one."));
            session.say(format!("Open cells ({}): {}", open.len(), names(&open)));
            claim.with_verdict(Verdict::Avoids).with("open", positions(&open))
        }
    })
}
