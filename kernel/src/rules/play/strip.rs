//! A strategy for every length of a strip. See `encodings/game-strip.md`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Check, Game, Lemma, Rule};
use crate::error::{Result, require};
use crate::matrix::Matrix;
use crate::scan::automaton::Automaton;
use crate::scan::game::words::{Lost, avoiders};
use crate::scan::strip::Strip;

/// In a game of two, the player to move loses every position that the automaton accepts.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LostSet {
    pub strip: Strip,
    pub automaton: Automaton,
}

impl Rule for LostSet {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let legal = avoiders(check.family, &self.strip, &check.stop)?;
        let lost = Lost::confirm(&legal, &self.strip, &self.automaton, &check.stop)?;
        Ok(Lemma::Lost(Arc::new(lost)))
    }
}

pub(super) fn is_in_a_lost_set(
    check: &mut Check,
    game: &Game,
    opening: Option<usize>,
) -> Result<()> {
    let board = game.on.full()?;
    let ones = game.from.iter().flat_map(Matrix::ones).chain(opening).collect();
    let holding = check.known.general(Lemma::lost).find(|(lost, _)| lost.holds(board, &ones));
    require!(
        holding.is_some(),
        Rejected,
        "after the opening, if there is one, no earlier automaton accepts the position"
    );
    check.premises.extend(holding.map(|(_, step)| step));
    Ok(())
}
