//! A pairing that wins on every board of a kind. See `encodings/game-uniform.md`.

use crate::certificate::game::{PairedBoard, Pairing};
use crate::check::{Session, matrix};
use crate::encode::game::{Scheme, pairing};
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Family};

/// Confirms that, on every board of the pairing's kind, the opening is legal and the player to move
/// loses every position that respects the pairing.
pub fn check(session: &mut Session, family: &Family, proof: &Pairing) -> Result<Scheme> {
    let (scheme, mut proofs) = (Scheme::new(proof.uniform.clone())?, proof.boards.iter());
    for board in scheme.small_boards(family)? {
        session.stop().poll()?;
        let board = board?;
        let Some(proof) = proofs.next().filter(|proof| proof.size == board) else {
            fail!(Rejected, "the pairing needs a refutation on {board}, which is not the next one");
        };
        on_board(session, family, &scheme, &board, proof).map_err(|error| error.within(&board))?;
    }
    require!(proofs.next().is_none(), Rejected, "the pairing lists a board that it does not need");
    Ok(scheme)
}

fn on_board(
    session: &mut Session,
    family: &Family,
    scheme: &Scheme,
    board: &Board,
    proof: &PairedBoard,
) -> Result<()> {
    let Some(laid) = scheme.on(board) else { fail!(Rejected, "the board is not of the kind") };
    let (position, partners) = laid.listed()?;
    matrix::avoider(family, board, &position, session.stop())?;
    let formula = pairing(family, &position, &partners, &proof.containment, session.stop())?;
    session.refuted(&format!("pairing-{board}"), &formula, &proof.refutation)
}
