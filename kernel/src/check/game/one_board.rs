//! Checks who wins on one board, for each kind of evidence.

use std::io;

use itertools::Itertools;

use super::cells::with_width;
use super::graph::{self, Goal};
use super::position::{Game, Position};
use super::remaining::{Remaining, Turn};
use super::table::winning_moves;
use crate::certificate::Attachment;
use crate::certificate::game::{Closure, Defence, Evidence, Fate, Parity};
use crate::check::every_board::Known;
use crate::check::{Session, fixed};
use crate::encode::game::{pairing, parity, unrolled};
use crate::error::{Error, Result, fail, require};
use crate::fact::fixed::Count;
use crate::fact::game::{Outcome, Point};
use crate::matrix::Board;

/// Long checks are kept in the session's memo, so a search may call this early.
pub fn check(
    session: &mut Session,
    known: &Known,
    game: &Game,
    evidence: &Evidence,
) -> Result<Outcome> {
    let (players, board, stop) = (game.players, game.board, &session.stop().clone());
    let fits = match evidence {
        Evidence::Strategy { .. } | Evidence::Table => players == 2,
        Evidence::Loser { .. } | Evidence::Coalitions(_) => players > 2,
        _ => true,
    };
    require!(fits, Rejected, "this kind of evidence is not for a game of {players} players");
    Ok(match evidence {
        Evidence::Unknown => {
            if game.from.is_some() {
                game.start(stop)?;
            }
            Outcome::Unknown {}
        }
        Evidence::FixedCount { opening, .. } => {
            by_count(session, game, known.count()?.on(board)?, opening)?
        }
        Evidence::FixedOnBoard { proof, opening } => {
            let Count::Fixed { weight } = fixed::on_board(session, "", game.family, board, proof)?
            else {
                fail!(Rejected, "the evidence does not show that the count is fixed");
            };
            by_count(session, game, weight, opening)?
        }
        Evidence::Strategy { opening, defence } => {
            let (mut position, opening) = (game.start(stop)?, cell_of(opening, board)?);
            if let Some(cell) = opening {
                position = position.after(cell, stop)?;
            }
            defends(session, &position, defence)?;
            Outcome::of_two(board, opening)
        }
        Evidence::Table => {
            Outcome::of_two(board, by_table(session, &game.start(stop)?, Turn::OF_TWO)?)
        }
        &Evidence::Loser { player, ref parity } => {
            require!((1..=players).contains(&player), Rejected, "there is no Player {player}");
            lasts(session, &game.start(stop)?, players, player - 1, parity)?;
            Outcome::Loser { loser: player }
        }
        Evidence::Coalitions(fates) => {
            require!(fates.len() == players, Rejected, "the evidence must list {players} players");
            coalitions(session, &game.start(stop)?, fates)?
        }
        Evidence::Boards(_) => fail!(Rejected, "a list of boards is no evidence about one board"),
    })
}

fn cell_of(point: &Option<Point>, board: &Board) -> Result<Option<usize>> {
    let Some(point) = point else { return Ok(None) };
    let cell = board.cell_at(point);
    require!(cell.is_some(), Rejected, "the opening {point:?} is not on the board");
    Ok(cell)
}

/// Every game ends in a maximal matrix, and those are known to have this weight.
fn by_count(
    session: &Session,
    game: &Game,
    weight: usize,
    opening: &Option<Point>,
) -> Result<Outcome> {
    let (board, opening) = (game.board, cell_of(opening, game.board)?);
    let start = game.from.map(|_| game.start(session.stop())).transpose()?;
    let Some(moves) = weight.checked_sub(start.as_ref().map_or(0, |s| s.matrix.weight())) else {
        fail!(Rejected, "the position has more than {weight} ones");
    };
    let loser = moves % game.players + 1;
    require!(
        opening.is_some() == (game.players == 2 && loser == 2),
        Rejected,
        "the evidence must name an opening exactly if Player 1 wins a game of two"
    );
    if let Some(cell) = opening {
        let legal = start.map_or(game.allows_alone(&board.point(cell)), |s| s.open.contains(&cell));
        require!(legal, Rejected, "the move {} is not legal", board.name(cell));
    }
    Ok(if game.players == 2 { Outcome::of_two(board, opening) } else { Outcome::Loser { loser } })
}

/// Confirms that the player to move loses.
fn defends(session: &mut Session, position: &Position, defence: &Defence) -> Result<()> {
    let Position { family, matrix, .. } = position;
    match defence {
        Defence::Formula(formula) => closes(session, position, formula),
        Defence::Graph { leaves, steps } => {
            let mut lost = Vec::new();
            for (index, leaf) in leaves.iter().enumerate() {
                let within = |error: Error| error.within(format_args!("leaf {index}"));
                let position =
                    Position::new(family, leaf.position.clone(), session.stop()).map_err(within)?;
                closes(session, &position, &leaf.formula).map_err(within)?;
                lost.push(position);
            }
            let goal =
                Goal { start: position, turn: Turn::OF_TWO, target_loses: true, leaves: &lost };
            by_graph(session, &goal, steps)
        }
        Defence::Unrolled { policy, rounds, containment, refutation } => {
            let formula = unrolled(family, matrix, policy, *rounds, containment, session.stop())?;
            session.refuted("unrolled", &formula, refutation)
        }
    }
}

fn coalitions(session: &mut Session, start: &Position, fates: &[Fate]) -> Result<Outcome> {
    let fate = |(wait, fate)| {
        let (turn, place) = (Turn { players: fates.len(), wait }, format!("Player {}", wait + 1));
        loses(session, start, turn, fate).map_err(|error| error.within(place))
    };
    let fates: Vec<Option<bool>> = fates.iter().enumerate().map(fate).try_collect()?;
    let those = |fate| fates.iter().positions(|&theirs| theirs == fate).map(|i| i + 1).collect();
    Ok(Outcome::Coalitions {
        can_be_made_to_lose: those(Some(true)),
        cannot_be_made_to_lose: those(Some(false)),
        undecided: those(None),
    })
}

/// Confirms that the player to move loses a game of two.
fn closes(session: &mut Session, position: &Position, formula: &Closure) -> Result<()> {
    match formula {
        Closure::Parity(parity) => lasts(session, position, 2, 0, parity),
        Closure::Pairing { partners, containment, refutation } => {
            let formula =
                pairing(position.family, &position.matrix, partners, containment, session.stop())?;
            session.refuted("pairing", &formula, refutation)
        }
    }
}

/// Confirms that every game has this many legal moves, modulo the number of players.
fn lasts(
    session: &mut Session,
    position: &Position,
    players: usize,
    moves: usize,
    proof: &Parity,
) -> Result<()> {
    let formula = parity(
        position.family,
        &position.matrix,
        players,
        moves,
        &proof.containment,
        session.stop(),
    )?;
    session.refuted("parity", &formula, &proof.refutation)
}

/// Whether the others can make the target lose, if the evidence says.
fn loses(session: &mut Session, start: &Position, turn: Turn, fate: &Fate) -> Result<Option<bool>> {
    Ok(match fate {
        Fate::Unknown => None,
        Fate::Table => Some(by_table(session, start, turn)?.is_some() != turn.is_targets()),
        Fate::Loses(steps) | Fate::Survives(steps) => {
            let target_loses = matches!(fate, Fate::Loses(_));
            by_graph(session, &Goal { start, turn, target_loses, leaves: &[] }, steps)?;
            Some(target_loses)
        }
    })
}

/// Names a check in the memo by what it is about.
fn subject(check: &str, start: &Position, turn: Turn) -> blake3::Hasher {
    let mut digest = blake3::Hasher::new();
    digest.update(format!("{check};{};{};{turn:?};", start.family, start.matrix).as_bytes());
    digest
}

fn by_graph(session: &mut Session, goal: &Goal, steps: &Attachment) -> Result<()> {
    let stream = session.open(steps)?;
    let mut digest = subject("game graph", goal.start, goal.turn);
    let leaves = goal.leaves.iter().map(|leaf| &leaf.matrix).join(" ");
    digest.update(format!("{};{leaves};", goal.target_loses).as_bytes());
    io::copy(&mut steps.open_raw()?, &mut digest)
        .map_err(|e| Error::io("read the strategy", &e))?;
    session
        .once(digest.finalize(), |session| graph::check(session.stop(), goal, stream).map(|()| 0))
        .map(drop)
}

/// A cell with which the side to move wins, if there is one.
fn by_table(session: &mut Session, start: &Position, turn: Turn) -> Result<Option<usize>> {
    fn first<const W: usize>(session: &Session, start: &Position, turn: Turn) -> Result<u64> {
        let game = Remaining::<W>::of(start, turn.players, session.stop())?;
        let moves = winning_moves(&game, turn, session.threads(), session.stop())?;
        Ok(moves.iter().next().unwrap_or(start.open.len()) as u64)
    }
    let digest = subject("game table", start, turn).finalize();
    let index = session.once(digest, |s| with_width!(start.open.len(), first(s, start, turn)))?;
    Ok(start.open.get(index as usize).copied())
}
