//! Witnesses of bounded saturation. See `encodings/witness.md`.

use itertools::Itertools;

use crate::certificate::extremal::NoWitness;
use crate::certificate::{Claim, Command, Verdict};
use crate::check::{Session, matrix, query};
use crate::encode::Goal;
use crate::encode::extremal::{require_plane, run_lengths};
use crate::error::{Result, fail};
use crate::matrix::{Board, Family, Matrix, Size};

const LINES: [&str; 2] = ["row", "column"];

pub(super) fn check(
    session: &mut Session,
    stated: &Claim,
    excluded: Option<&NoWitness>,
) -> Result<Claim> {
    let family = &stated.patterns;
    require_plane(family)?;
    let mut side = 0;
    if let Some(excluded) = excluded {
        side = excluded.side;
        let board = Board::new(&[side, side])?;
        query::excluded(session, "witness", family, &board, Goal::Witness, &excluded.by)?;
    }
    let claim = Claim::about(Command::Bounded, family, Size::All).with("excluded", side);
    let none_smaller = format!("No board up to {side}x{side} has a witness.");
    if stated.matrices()?.is_empty() {
        let reason = if side > 0 { &none_smaller } else { "No board has been excluded." };
        session.conclude("It was not settled whether sat is bounded.");
        session.say(reason);
        session.text("reason", reason);
        return Ok(claim);
    }
    let matrix = matrix::only(stated)?;
    let board = matrix.board();
    let [rows, columns] = witness(family, board, &matrix)?;
    let upper = matrix::maximal(family, board, &matrix)?;
    session
        .conclude(format!("sat is bounded: it is at most {upper} on every board from {board} on."));
    let reason = format!("In this maximal matrix, {rows} and {columns} can be repeated for ever.");
    session.say(&reason);
    session.text("reason", reason);
    if board.sides() == [side + 1; 2] {
        session.say("No smaller square board has a witness.");
    } else if side > 0 {
        session.say(none_smaller);
    }
    Ok(claim.with_verdict(Verdict::Bounded).with("upper", upper).with("matrices", [&matrix]))
}

/// Confirms that the matrix is a witness on this board, and names its expandable lines.
pub(crate) fn witness(family: &Family, board: &Board, matrix: &Matrix) -> Result<[String; 2]> {
    require_plane(family)?;
    let open = matrix::avoider(family, board, matrix)?;
    let lengths = run_lengths(family);
    let run = |axis: usize| {
        let mut expandable = vec![true; board.sides()[axis]];
        for cell in matrix.ones().chain(open.iter().copied()) {
            expandable[board.coordinate(cell, axis)] = false;
        }
        let (name, length) = (LINES[axis], lengths[axis]);
        match (expandable.windows(length).position(|run| !run.contains(&false)), length) {
            (Some(at), 1) => Ok(format!("{name} {}", at + 1)),
            (Some(at), _) => Ok(format!("{name}s {} to {}", at + 1, at + length)),
            (None, 1) => Err(format!("no expandable {name}")),
            (None, _) => Err(format!("no {length} adjacent expandable {name}s")),
        }
    };
    match [run(0), run(1)] {
        [Ok(rows), Ok(columns)] => Ok([rows, columns]),
        halves => {
            let lacks = halves.into_iter().filter_map(|half| half.err()).join(" and ");
            fail!(Rejected, "the matrix is no witness: it has {lacks}")
        }
    }
}
