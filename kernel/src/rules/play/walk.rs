//! The checks that play a game out, move by move or by a table, and so hold on a shape too.

use std::io::{self, Read};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Game, Outcome};
use crate::error::{Error, Result, require};
use crate::lrat::Attachment;
use crate::matrix::Family;
use crate::matrix::cells::with_width;
use crate::rules::Session;
use crate::scan::game::Position;
use crate::scan::game::graph::{self, Goal};
use crate::scan::game::remaining::{Remaining, Turn};
use crate::scan::game::table::winning_moves;

/// The bytes that are hashed between two polls.
const PIECE: u64 = 1 << 20;

/// What becomes of one player against all the others.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Unknown,
    /// The checker works out every position itself.
    Table,
    /// The steps of the others' strategy.
    Loses(Attachment),
    /// The steps of this player's strategy.
    Survives(Attachment),
}

pub(super) fn coalitions(
    session: &mut Session,
    family: &Family,
    game: &Game,
    fates: &[Fate],
) -> Result<Outcome> {
    let (start, players) = (&game.start(family, session)?, game.players);
    require!(fates.len() == players, Rejected, "the step must list {players} players");
    let fate = |(wait, fate)| {
        let (turn, place) = (Turn { players, wait }, format!("Player {}", wait + 1));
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

/// Whether the others can make the target lose, if the step says.
fn loses(session: &mut Session, start: &Position, turn: Turn, fate: &Fate) -> Result<Option<bool>> {
    Ok(match fate {
        Fate::Unknown => None,
        Fate::Table => Some(by_table(session, start, turn)?.is_some() != turn.is_targets()),
        Fate::Loses(steps) | Fate::Survives(steps) => {
            let target_loses = matches!(fate, Fate::Loses(_));
            by_graph(session, &Goal::new(start, turn, target_loses), steps)?;
            Some(target_loses)
        }
    })
}

/// Names a check in the memo by all that it depends on. The open cells follow from the rest.
fn subject(check: &str, start: &Position, turn: Turn) -> blake3::Hasher {
    let mut digest = blake3::Hasher::new();
    let Position { family, on, matrix, .. } = start;
    digest.update(format!("{check};{family};{on:?};{matrix};{turn:?};").as_bytes());
    digest
}

/// Confirms the goal by walking a strategy graph.
pub(super) fn by_graph(session: &mut Session, goal: &Goal, steps: &Attachment) -> Result<()> {
    let stream = session.open(steps)?;
    let mut digest = subject("game graph", goal.start, goal.turn);
    let leaves = goal.leaves.iter().map(|leaf| &leaf.matrix).join(" ");
    digest.update(
        format!("{};{leaves};{};{:?};", goal.target_loses, goal.heap, goal.wins).as_bytes(),
    );
    let (mut bytes, unread) = (steps.open_raw()?, |e| Error::io("read the strategy", &e));
    while io::copy(&mut bytes.by_ref().take(PIECE), &mut digest).map_err(unread)? == PIECE {
        session.stop().check_limits()?;
    }
    session
        .once(digest.finalize(), |session| graph::check(session.stop(), goal, stream).map(|()| 0))
        .map(drop)
}

/// A cell with which the side to move wins, if there is one.
pub(super) fn by_table(
    session: &mut Session,
    start: &Position,
    turn: Turn,
) -> Result<Option<usize>> {
    fn first<const W: usize>(session: &Session, start: &Position, turn: Turn) -> Result<u64> {
        let game = Remaining::<W>::of(start, turn.players, session.stop())?;
        let moves = winning_moves(&game, turn, session.threads(), session.stop())?;
        Ok(moves.iter().next().unwrap_or(start.open.len()) as u64)
    }
    let digest = subject("game table", start, turn).finalize();
    let index = session.once(digest, |s| with_width!(start.open.len(), first(s, start, turn)))?;
    Ok(start.open.get(index as usize).copied())
}
