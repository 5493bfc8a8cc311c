//! Checks the evidence for `ssat`. See `encodings/semisaturation.md`.

use itertools::Itertools;

use super::every_board::Known;
use super::extremal::{exclusion, rank};
use super::{Session, matrix};
use crate::certificate::ssat::Evidence;
use crate::encode::Goal;
use crate::error::{Result, fail, require};
use crate::fact::Conclusion;
use crate::fact::ssat::Growth;
use crate::fact::weights::Extreme;
use crate::matrix::{Board, Family, Matrix, Size};

pub(super) fn check(
    session: &mut Session,
    known: &Known,
    size: &Size,
    matrices: &[Matrix],
    evidence: &Evidence,
) -> Result<Conclusion> {
    require!(
        evidence.smaller.is_none() || evidence.excluded.is_some(),
        Rejected,
        "`smaller` is the board of a query, but the evidence has none"
    );
    match (size, &known.ssat) {
        (Size::Board(board), _) => {
            on_board(session, known, board, matrices, evidence).map(Conclusion::Extreme)
        }
        (Size::All, Some(growth)) if evidence.rank.is_none() && evidence.excluded.is_none() => {
            Ok(Conclusion::Ssat(growth.clone()))
        }
        (Size::All, _) => fail!(Rejected, "this evidence is for one board, but the size is `all`"),
    }
}

fn on_board(
    session: &mut Session,
    known: &Known,
    board: &Board,
    matrices: &[Matrix],
    evidence: &Evidence,
) -> Result<Extreme> {
    let family = known.family;
    // A frame is maximal, and so semisaturating.
    let (mut lower, mut upper) = (0, family.frame_weight(board).unwrap_or(board.cells()));
    match &known.ssat {
        Some(Growth::Bounded { upper: weight, matrices: [witness], .. })
            if witness.board().fits_in(board) =>
        {
            upper = upper.min(*weight);
        }
        Some(Growth::Unbounded { margins }) => {
            let inner_lines =
                board.sides().iter().zip(margins).map(|(n, m)| n.saturating_sub(2 * m));
            lower = inner_lines.min().unwrap_or(0);
        }
        _ => {}
    }
    require!(matrices.len() <= 1, Rejected, "the claim may list only one matrix");
    for found in matrices {
        upper = matrix::semisaturating(family, board, found, session.stop())?;
    }
    if let Some(least) = evidence.rank {
        let shown = rank::bound(family, board, session.stop())?;
        require!(least <= shown, Rejected, "the rank shows only ssat >= {shown}, not {least}");
        lower = lower.max(least);
    }
    if let Some(excluded) = &evidence.excluded {
        let Goal::Semisaturating(least) = excluded.query.goal else {
            fail!(
                Rejected,
                "a query about any {} does not bound ssat",
                excluded.query.goal.describe()
            );
        };
        let own = evidence.smaller.as_ref().unwrap_or(board);
        family.require_dimension_of(own)?;
        require!(
            own.fits_in(board) && shrunk(family, board, least).fits_in(own),
            Rejected,
            "a matrix with fewer than {least} ones on {board} need not shrink to {own}"
        );
        exclusion::check(session, family, own, excluded)?;
        lower = lower.max(least);
    }
    Ok(Extreme { lower, upper, matrices: matrices.to_vec() })
}

/// The smallest board to which deleting empty lines is sure to bring a semisaturating matrix with
/// fewer ones than `weight`. No copy needs such a line, unless a pattern has one on that axis.
pub fn shrunk(family: &Family, board: &Board, weight: usize) -> Board {
    let side = |(axis, &side): (usize, &usize)| {
        let fills_lines = |pattern: &Matrix| {
            let used = pattern.points().iter().map(|point| point[axis]).unique().count();
            used == pattern.board().sides()[axis]
        };
        if family.patterns().iter().all(fills_lines) { side.min(weight.max(2) - 1) } else { side }
    };
    let sides = board.sides().iter().enumerate().map(side).collect_vec();
    Board::new(&sides).expect("no side is longer than the board's, or 0")
}
