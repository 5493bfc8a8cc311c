//! Statements about the game: by parity, and by pairings.

use itertools::Itertools;

use super::board::{Among, weight_among};
use super::pairing::Layout;
use super::statement::{PROPER, count, uncovered_evidence};
use super::syntax::{formula, list};
use super::{Script, Statement, matrices};
use crate::certificate::game::{Closure, Defence, Evidence};
use crate::certificate::{self, EveryBoard};
use crate::encode::law::Weight;
use crate::error::Result;
use crate::fact::game::{Ending, Outcome};
use crate::matrix::Board;

pub(super) fn ending(script: &mut Script, players: usize, ending: &Ending) -> Result<Statement> {
    let certificate::Evidence::Game(evidence) = script.verified.evidence() else {
        return uncovered_evidence(script);
    };
    script.import("Game");
    match (ending, script.verified.fact().question.board()) {
        (Ending::Length { length, .. }, None) => by_length(script, players, length),
        (Ending::OnBoards { .. }, None) => by_rules(script),
        (&Ending::OneBoard(Outcome::Winner { winner, .. }), Some(board)) => {
            let (note, relation) = match winner {
                1 => ("The first player wins. With which move is not stated here.", "Wins"),
                _ => ("The second player wins.", "Loses"),
            };
            let says = format!("{relation} patterns (.zero {})", list(board.sides()));
            Ok(Statement::new(note, says, wins(script, evidence, board, winner)?))
        }
        (&Ending::OneBoard(Outcome::Loser { loser }), Some(board)) => Ok(Statement::new(
            "One player loses, however the game goes.",
            format!("AlwaysLoses patterns {} {players} {loser}", list(board.sides())),
            always_loses(script, board, players, loser)?,
        )),
        _ => uncovered_evidence(script),
    }
}

fn by_length(script: &mut Script, players: usize, length: &Weight) -> Result<Statement> {
    let Some(count) = count(script, None)? else { return uncovered_evidence(script) };
    let (names, sides, length) = (script.names(), script.sides(), formula(length));
    Ok(match players {
        2 => Statement::new(
            "On every board, the first player wins if `length` is odd, and else the second.",
            format!(
                "∀ {names} length : Nat, length = {length} →
    (Wins patterns (.zero {sides}) ↔ length % 2 = 1) ∧
    (Loses patterns (.zero {sides}) ↔ length % 2 = 0)"
            ),
            format!("fun {names} _ same => same ▸ winner_of_count {PROPER} {count}"),
        ),
        _ => Statement::new(
            "On every board, and with any number of players, one of them always loses.",
            format!(
                "∀ {names} players : Nat,
    AlwaysLoses patterns {sides} players (({length}) % players + 1)"
            ),
            format!("fun {names} _ => alwaysLoses_of_count {PROPER} {count}"),
        ),
    })
}

fn uniform_pairings(script: &Script) -> Result<Vec<Layout>> {
    let layout = |theorem| match theorem {
        EveryBoard::Pairing(pairing) => Some(Layout::uniform(script, &pairing.uniform)),
        _ => None,
    };
    script.verified.every_board().into_iter().filter_map(layout).collect()
}

fn by_rules(script: &mut Script) -> Result<Statement> {
    let mut rules = Vec::new();
    for (number, layout) in (1..).zip(uniform_pairings(script)?) {
        rules.push(layout.on_every_board(script, &format!("pairing{number}"))?);
    }
    let (says, proofs): (Vec<_>, Vec<_>) = rules.into_iter().unzip();
    let Some(proof) = proofs.into_iter().rev().reduce(|rest, one| format!("⟨{one},\n    {rest}⟩"))
    else {
        return uncovered_evidence(script);
    };
    let note =
        "Who wins on these kinds of board: the first player (`Wins`) or the second (`Loses`).
Boards that the certificate solves one at a time are not stated here.";
    Ok(Statement::new(note, says.iter().map(|rule| format!("({rule})")).join(" ∧\n    "), proof))
}

/// A proof that this one of two players wins.
fn wins(script: &mut Script, evidence: &Evidence, board: &Board, winner: usize) -> Result<String> {
    if let Some(count) = count(script, Some(board))? {
        return Ok(format!("(winner_of_count {PROPER} {count}).{winner}.2 (by decide +kernel)"));
    }
    let remainder = winner % 2;
    let parity = |script: &mut Script, among| {
        weight_among(script, board, among, &format!("w % 2 = {remainder}"), |w| w % 2 == remainder)
    };
    let (opening, closure) = match evidence {
        Evidence::Strategy { opening, defence: Defence::Formula(closure) } => {
            (opening.as_ref().and_then(|point| board.cell_at(point)), Some(closure))
        }
        Evidence::FixedOnBoard { .. } => (None, None),
        _ => {
            let fits =
                |layout: &Layout| layout.winner() == winner && layout.blocks(board).is_some();
            return match uniform_pairings(script)?.into_iter().find(fits) {
                Some(layout) => layout.on_board(script, board),
                None => uncovered_evidence(script),
            };
        }
    };
    match (opening, closure) {
        (_, Some(Closure::Pairing { partners, .. })) => {
            Layout::single(script, board, partners, opening).on_board(script, board)
        }
        (Some(cell), _) => {
            let count = parity(script, Among::MaximalWith(cell))?;
            matrices::require_searchable(script, board.sides())?;
            script.import("Inspect");
            let legal = "⟨by decide +kernel, rfl, Matrix.avoids_of_lacks (by decide +kernel)⟩";
            Ok(format!("wins_of_opening {} {legal}\n    {count}", list(board.point(cell))))
        }
        (None, _) => {
            let count = parity(script, Among::Maximal)?;
            Ok(format!("(winner_of_parity (w := {remainder}) {PROPER} {count}).{winner}.2 rfl"))
        }
    }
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
