//! Checks who wins on one board, for each kind of evidence.

use std::io;

use itertools::Itertools;

use super::Game;
use super::cells::with_width;
use super::graph::{self, Goal};
use super::outcome::{Finding, Outcome};
use super::rules::{Position, Rest, Turn};
use super::table::winning_moves;
use crate::certificate::fixed::Evidence as FixedEvidence;
use crate::certificate::game::{Closure, Defence, Evidence, Fate, Parity, Point};
use crate::certificate::{Attachment, Claim, Command, Verdict};
use crate::check::{Session, fixed};
use crate::encode::game::{Partners, Policy, Symmetry, pairing, parity, unrolled};
use crate::error::{Error, Result, fail, require};
use crate::matrix::Board;

const ANY_MOVES: &str = "play any legal moves";

pub(super) fn check(session: &mut Session, game: &Game, evidence: &Evidence) -> Result<Finding> {
    let players = game.players;
    let fits = match evidence {
        Evidence::Strategy { .. } | Evidence::Table => players == 2,
        Evidence::Loser { .. } | Evidence::Coalitions(_) => players > 2,
        _ => true,
    };
    require!(fits, Rejected, "this kind of evidence is not for a game of {players} players");
    let found =
        |outcome, grounds: String| Finding { outcome, advice: None, grounds: Some(grounds) };
    Ok(match evidence {
        Evidence::Unknown => {
            if game.from.is_some() {
                game.start()?;
            }
            Finding { outcome: Outcome::Unknown, advice: None, grounds: None }
        }
        Evidence::FixedCount { theorem, opening } => {
            by_count(game, fixed::theorem(session, game.family, theorem)?.on(game.board)?, opening)?
        }
        Evidence::FixedOnBoard { proof, opening } => {
            let question = Claim::on_board(Command::Fixed, game.family, game.board);
            let proved = fixed::check(session, &question, &FixedEvidence::Board(proof.clone()))?;
            let (Verdict::Fixed, Some(weight)) = (proved.verdict, proved.get("weight")?) else {
                fail!(Rejected, "the evidence does not show that the count is fixed");
            };
            by_count(game, weight, opening)?
        }
        Evidence::Strategy { opening, defence } => {
            let (mut position, opening) = (game.start()?, cell_of(opening, game.board)?);
            if let Some(cell) = opening {
                position = position.after(cell)?;
            }
            let (advice, grounds) = defends(session, &position, defence)?;
            Finding { advice, ..found(Outcome::OfTwo(opening), grounds) }
        }
        Evidence::Table => {
            let opening = by_table(session, &game.start()?, Turn::OF_TWO)?;
            found(Outcome::OfTwo(opening), "The checker has worked out every position.".into())
        }
        &Evidence::Loser { player, ref parity } => {
            require!((1..=players).contains(&player), Rejected, "there is no Player {player}");
            lasts(session, &game.start()?, players, player - 1, parity)?;
            let grounds = format!("The length of every game is {} modulo {players}.", player - 1);
            found(Outcome::Loser(player), grounds)
        }
        Evidence::Coalitions(fates) => {
            require!(fates.len() == players, Rejected, "the evidence must list {players} players");
            let start = game.start()?;
            let fate = |(wait, fate)| {
                let place = format_args!("Player {}", wait + 1);
                loses(session, &start, Turn { players, wait }, fate).map_err(|e| e.within(place))
            };
            let outcome = Outcome::Coalitions(fates.iter().enumerate().map(fate).try_collect()?);
            Finding { outcome, advice: None, grounds: None }
        }
        Evidence::Boards(_) => fail!(Rejected, "a list of boards is no evidence about one board"),
    })
}

fn cell_of(point: &Option<Point>, board: &Board) -> Result<Option<usize>> {
    let Some(point) = point else { return Ok(None) };
    let inside = |(x, &side): (&usize, &usize)| (1..=side).contains(x);
    require!(
        point.len() == board.dimension() && point.iter().zip(board.sides()).all(inside),
        Rejected,
        "the opening {point:?} is not on the board"
    );
    Ok(Some(board.cell(&point.iter().map(|x| x - 1).collect_vec())))
}

/// Every game ends in a maximal matrix, and those are known to have this weight.
fn by_count(game: &Game, weight: usize, opening: &Option<Point>) -> Result<Finding> {
    let (board, opening) = (game.board, cell_of(opening, game.board)?);
    let start = game.from.map(|_| game.start()).transpose()?;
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
    Ok(Finding {
        outcome: if game.players == 2 { Outcome::OfTwo(opening) } else { Outcome::Loser(loser) },
        advice: Some(ANY_MOVES.into()),
        grounds: Some(format!("The count is fixed, so every game has length {moves}.")),
    })
}

/// Confirms that the player to move loses. Returns the winner's advice, and the grounds.
fn defends(
    session: &mut Session,
    position: &Position,
    defence: &Defence,
) -> Result<(Option<String>, String)> {
    let Position { family, matrix, .. } = position;
    let mirror = |partners: &Partners| {
        let named = Symmetry::behind(partners, matrix.board())
            .map(|symmetry| symmetry.describe(matrix.board()));
        Some(named.unwrap_or("answer each move with its partner in the certificate".into()))
    };
    Ok(match defence {
        Defence::Formula(formula) => {
            closes(session, position, formula)?;
            match formula {
                Closure::Parity(_) => {
                    (Some(ANY_MOVES.into()), "The winner does not depend on those moves.".into())
                }
                Closure::Pairing { partners, .. } => {
                    (mirror(partners), "The reply to a legal move is always legal.".into())
                }
            }
        }
        Defence::Graph { leaves, steps } => {
            let mut lost = Vec::new();
            for (index, leaf) in leaves.iter().enumerate() {
                let within = |error: Error| error.within(format_args!("leaf {index}"));
                let position = Position::new(family, leaf.position.clone()).map_err(within)?;
                closes(session, &position, &leaf.formula).map_err(within)?;
                lost.push(position);
            }
            let goal =
                Goal { start: position, turn: Turn::OF_TWO, target_loses: true, leaves: &lost };
            let nodes = by_graph(session, &goal, steps)?;
            (None, format!("A strategy graph of size {nodes} answers every move."))
        }
        Defence::Unrolled { policy, rounds, containment, refutation } => {
            let formula = unrolled(family, matrix, policy, *rounds, containment)?;
            session.refuted("unrolled", &formula, refutation)?;
            let advice = match policy {
                Policy::Pairing(partners) => mirror(partners),
                Policy::Book(_) => None,
            };
            (advice, format!("One formula covers the whole strategy, up to round {rounds}."))
        }
    })
}

/// Confirms that the player to move loses a game of two.
fn closes(session: &mut Session, position: &Position, formula: &Closure) -> Result<()> {
    match formula {
        Closure::Parity(parity) => lasts(session, position, 2, 0, parity),
        Closure::Pairing { partners, containment, refutation } => {
            let formula = pairing(position.family, &position.matrix, partners, containment)?;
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
    let formula = parity(position.family, &position.matrix, players, moves, &proof.containment)?;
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

/// Confirms the goal, and returns the number of nodes.
fn by_graph(session: &mut Session, goal: &Goal, steps: &Attachment) -> Result<u64> {
    let stream = session.open(steps)?;
    let mut digest = subject("game graph", goal.start, goal.turn);
    let leaves = goal.leaves.iter().map(|leaf| &leaf.matrix).join(" ");
    digest.update(format!("{};{leaves};", goal.target_loses).as_bytes());
    io::copy(&mut steps.open_raw()?, &mut digest)
        .map_err(|e| Error::io("read the strategy", &e))?;
    session.once(digest.finalize(), |session| Ok(graph::check(session, goal, stream)? as u64))
}

/// A cell with which the side to move wins, if there is one.
fn by_table(session: &mut Session, start: &Position, turn: Turn) -> Result<Option<usize>> {
    fn first<const W: usize>(session: &Session, start: &Position, turn: Turn) -> Result<u64> {
        let rest = Rest::<W>::of(start, turn.players)?;
        let moves = winning_moves(&rest, turn, session.threads, session.interrupt)?;
        Ok(moves.iter().next().unwrap_or(start.open.len()) as u64)
    }
    let digest = subject("game table", start, turn).finalize();
    let index = session.once(digest, |s| with_width!(start.open.len(), first(s, start, turn)))?;
    Ok(start.open.get(index as usize).copied())
}
