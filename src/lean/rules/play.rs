//! The game on one board, for `lean/Avoidsat/Game.lean`: by parity, and by pairings.

use super::pairing::Layout;
use super::{Rule, name, uncovered};
use crate::claim::game::{Outcome, rule as kind_of};
use crate::error::Result;
use crate::lean::boards::Boards;
use crate::lean::claim::{PROPER, count};
use crate::lean::matrices;
use crate::lean::refutation::{Among, weight_among};
use crate::lean::script::Script;
use crate::lean::syntax::list;
use crate::matrix::Board;
use crate::rules::Lemma;
use crate::rules::play::{Play, Strategy};

impl Rule for Play {
    fn prove(&self, script: &mut Script, lemma: &Lemma, boards: Boards) -> Result<String> {
        let (board, players) = (self.game.on.board(), self.game.players);
        let opening = self.opening.as_ref().and_then(|point| board.cell_at(point));
        let winner = if opening.is_some() { 1 } else { 2 };
        match (&self.by, lemma) {
            (_, &Lemma::Outcome { outcome: Outcome::Loser { loser }, .. }) => {
                always_loses(script, board, players, loser)
            }
            (Strategy::Count, _) => match count(script, Some(board))? {
                Some(count) => {
                    Ok(format!("(winner_of_count {PROPER} {count}).{winner}.2 (by decide +kernel)"))
                }
                None => by_parity(script, board, winner, None),
            },
            (Strategy::Parity(_), _) => by_parity(script, board, winner, opening),
            (Strategy::Pairing { partners, .. }, _) => {
                Layout::single(script, board, partners, opening).on_board(script, board.sides())
            }
            (Strategy::Uniform, _) => {
                // With another opening than the pairing's, the position is one for the other player.
                let mut pairings = script.known.general(|lemma| match lemma {
                    Lemma::Pairing(scheme) if scheme.on(board).is_some() => Some(kind_of(scheme)),
                    _ => None,
                });
                match pairings.find(|(kind, _)| kind.winner == winner) {
                    Some((_, pairing)) => super::prove(script, pairing, boards),
                    None => uncovered("a pairing that is entered by another opening"),
                }
            }
            (by, _) => uncovered(&format!("the strategy `{}`", name(&serde_json::json!(by)))),
        }
    }
}

/// All games, or all that begin with the opening, have a length of the winner's parity.
fn by_parity(
    script: &mut Script,
    board: &Board,
    winner: usize,
    opening: Option<usize>,
) -> Result<String> {
    let (remainder, among) = (winner % 2, opening.map_or(Among::Maximal, Among::MaximalWith));
    let property = format!("w % 2 = {remainder}");
    let count = weight_among(script, board, among, &property, |w| w % 2 == remainder)?;
    let Some(cell) = opening else {
        return Ok(format!(
            "(winner_of_parity (w := {remainder}) {PROPER} {count}).{winner}.2 rfl"
        ));
    };
    matrices::require_searchable(script.patterns, board.sides())?;
    script.import("Inspect");
    let legal = "⟨by decide +kernel, rfl, Matrix.avoids_of_lacks (by decide +kernel)⟩";
    Ok(format!("wins_of_opening {} {legal}\n    {count}", list(board.point(cell))))
}

fn always_loses(
    script: &mut Script,
    board: &Board,
    players: usize,
    loser: usize,
) -> Result<String> {
    if let Some(count) = count(script, Some(board))? {
        return Ok(format!("alwaysLoses_of_count (players := {players}) {PROPER} {count}"));
    }
    let (r, property) = (loser - 1, format!("w % {players} = {}", loser - 1));
    let count = weight_among(script, board, Among::Maximal, &property, |w| w % players == r)?;
    Ok(format!("alwaysLoses_of_remainder (r := {r}) {PROPER} {count}"))
}
