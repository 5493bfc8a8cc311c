//! Checks who wins on one board, for each kind of evidence.

use super::position::{Game, Position, cell_of};
use super::{rules, walk};
use crate::certificate::game::{Closure, Defence, Evidence, Parity};
use crate::check::every_board::Known;
use crate::check::{Session, fixed};
use crate::encode::game::{pairing, parity, unrolled};
use crate::error::{Error, Result, fail, require};
use crate::fact::fixed::Count;
use crate::fact::game::{Outcome, Point};
use crate::matrix::Matrix;

/// Long checks are kept in the session's memo, so a search may call this early.
pub fn check(
    session: &mut Session,
    known: &Known,
    game: &Game,
    evidence: &Evidence,
) -> Result<Outcome> {
    let (players, board, stop) = (game.players, game.board, &session.stop().clone());
    let fits = match evidence {
        Evidence::Strategy { .. } | Evidence::Paired { .. } | Evidence::Table => players == 2,
        Evidence::Loser { .. } | Evidence::Coalitions(_) => players > 2,
        _ => true,
    };
    require!(fits, Rejected, "this kind of evidence is not for a game of {players} players");
    Ok(match evidence {
        Evidence::Unknown => {
            if game.from.is_some() {
                game.start(session)?;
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
            let (position, opening) = game.start(session)?.after_opening(opening, stop)?;
            defends(session, &position, defence)?;
            Outcome::of_two(board, opening)
        }
        Evidence::Paired { opening, .. } => {
            rules::winner(known, game, legal_opening(session, game, opening)?)?
        }
        Evidence::Table => walk::table_of_two(session, &game.start(session)?)?,
        &Evidence::Loser { player, ref parity } => {
            require!((1..=players).contains(&player), Rejected, "there is no Player {player}");
            lasts(session, &game.start(session)?, players, player - 1, parity)?;
            Outcome::Loser { loser: player }
        }
        Evidence::Coalitions(fates) => {
            walk::coalitions(session, &game.start(session)?, players, fates)?
        }
        Evidence::Boards(_) | Evidence::Rules { .. } => {
            fail!(Rejected, "a list of boards is no evidence about one board")
        }
    })
}

/// Confirms that the first position is an avoider, and that the opening, if any, is legal in it.
/// An empty board is not listed, so it may be of any size.
fn legal_opening(session: &Session, game: &Game, opening: &Option<Point>) -> Result<Option<usize>> {
    let (board, opening) = (game.board, cell_of(opening, game.board)?);
    let start = game.from.map(|_| game.start(session)).transpose()?;
    if let Some(cell) = opening {
        let legal = start.map_or(game.allows_alone(&board.point(cell)), |s| s.open.contains(&cell));
        require!(legal, Rejected, "the move {} is not legal", board.name(cell));
    }
    Ok(opening)
}

/// Every game ends in a maximal matrix, and those are known to have this weight.
fn by_count(
    session: &Session,
    game: &Game,
    weight: usize,
    opening: &Option<Point>,
) -> Result<Outcome> {
    let (board, opening) = (game.board, legal_opening(session, game, opening)?);
    let Some(moves) = weight.checked_sub(game.from.map_or(0, Matrix::weight)) else {
        fail!(Rejected, "the position has more than {weight} ones");
    };
    let loser = moves % game.players + 1;
    require!(
        opening.is_some() == (game.players == 2 && loser == 2),
        Rejected,
        "the evidence must name an opening exactly if Player 1 wins a game of two"
    );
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
                session.stop().poll()?;
                let within = |error: Error| error.within(format_args!("leaf {index}"));
                let position =
                    Position::new(family, leaf.position.clone(), session.stop()).map_err(within)?;
                closes(session, &position, &leaf.formula).map_err(within)?;
                lost.push(position);
            }
            walk::lost_by_graph(session, position, &lost, steps)
        }
        Defence::Unrolled { policy, rounds, containment, refutation } => {
            let formula = unrolled(family, matrix, policy, *rounds, containment, session.stop())?;
            session.refuted("unrolled", &formula, refutation)
        }
    }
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
