//! A pairing that wins on every board of a kind. See `encodings/game-uniform.md`.

use serde::{Deserialize, Serialize};

use super::{Check, Lemma, Rule};
use crate::encode::Containment;
use crate::encode::game::{Scheme, Uniform, pairing};
use crate::error::{Result, fail, require};
use crate::lrat::Refutation;
use crate::matrix::Board;

/// On every board of its kind the opening is legal, and the player to move loses every position
/// that respects the pairing.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pairing {
    pub uniform: Uniform,
    /// One for each small board that the checker asks for, in its order.
    pub boards: Vec<PairedBoard>,
}

/// The pairing formula of one board, refuted.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PairedBoard {
    pub size: Board,
    pub containment: Containment,
    pub refutation: Refutation,
}

impl Rule for Pairing {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (scheme, mut proofs) = (Scheme::new(self.uniform.clone())?, self.boards.iter());
        for board in scheme.small_boards(check.family)? {
            check.stop.poll()?;
            let board = board?;
            let Some(proof) = proofs.next().filter(|proof| proof.size == board) else {
                fail!(
                    Rejected,
                    "the pairing needs a refutation on {board}, which is not the next one"
                );
            };
            proof.confirm(check, &scheme).map_err(|error| error.within(&board))?;
        }
        require!(
            proofs.next().is_none(),
            Rejected,
            "the pairing lists a board that it does not need"
        );
        Ok(Lemma::Pairing(scheme))
    }
}

impl PairedBoard {
    fn confirm(&self, check: &mut Check, scheme: &Scheme) -> Result<()> {
        let Self { size, containment, refutation } = self;
        let Some(laid) = scheme.on(size) else { fail!(Rejected, "the board is not of the kind") };
        let (position, partners) = laid.listed()?;
        check.board(size)?.avoider(check.family, &position, &check.stop)?;
        let formula = pairing(check.family, &position, &partners, containment, &check.stop)?;
        check.session.refuted(&format!("pairing-{size}"), &formula, refutation)
    }
}
