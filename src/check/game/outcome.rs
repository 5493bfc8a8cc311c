//! How a game on one board ends, as keys of a claim and as sentences.

use itertools::Itertools;

use super::Game;
use crate::certificate::{Claim, Verdict};
use crate::check::Session;
use crate::matrix::Board;

pub(super) enum Outcome {
    Unknown,
    /// Of two players, the first wins with this move, or else the second wins.
    OfTwo(Option<usize>),
    /// Of more players, this one loses whatever legal moves are played.
    Loser(usize),
    /// For each of more players, whether the others can make them lose, if that is known.
    Coalitions(Vec<Option<bool>>),
}

/// An outcome that has been checked.
pub(super) struct Finding {
    pub outcome: Outcome,
    /// What the winner does after any opening, if it has a short description.
    pub advice: Option<String>,
    /// What was checked, as a sentence.
    pub grounds: Option<String>,
}

impl Outcome {
    pub fn stated_in(&self, claim: Claim, board: &Board) -> Claim {
        let decided = claim.clone().with_verdict(Verdict::Decided);
        match self {
            Self::Unknown => claim,
            Self::OfTwo(opening) => decided
                .with("winner", if opening.is_some() { 1 } else { 2 })
                .with("move", opening.map(|cell| board.position(cell))),
            Self::Loser(player) => decided.with("loser", player),
            Self::Coalitions(fates) => if fates.contains(&None) { claim } else { decided }
                .with("can_be_made_to_lose", those(fates, Some(true)))
                .with("cannot_be_made_to_lose", those(fates, Some(false))),
        }
    }

    /// Ends a sentence that begins by naming the board.
    pub fn describe(&self, board: &Board) -> String {
        match self {
            Self::Unknown => "it was not settled how the game ends".into(),
            Self::OfTwo(Some(cell)) => format!("Player 1 wins, by playing {}", board.name(*cell)),
            Self::OfTwo(None) => "Player 2 wins".into(),
            Self::Loser(player) => {
                format!("Player {player} loses, whatever legal moves are played")
            }
            Self::Coalitions(fates) => {
                let parts = [
                    (Some(true), "can be made to lose by all the others together"),
                    (Some(false), "cannot be made to lose"),
                    (None, "could not be decided"),
                ];
                let part = |(fate, verb): (Option<bool>, &str)| match &those(fates, fate)[..] {
                    [] => None,
                    [only] => Some(format!("Player {only} {verb}")),
                    [first @ .., last] => Some(format!(
                        "each of Players {} and {last} {verb}",
                        first.iter().join(", ")
                    )),
                };
                parts.into_iter().filter_map(part).join("; ")
            }
        }
    }
}

/// The players who have this fate.
fn those(fates: &[Option<bool>], fate: Option<bool>) -> Vec<usize> {
    fates.iter().positions(|&theirs| theirs == fate).map(|index| index + 1).collect()
}

impl Finding {
    pub fn tell(&self, session: &mut Session, game: &Game) {
        let board = game.board;
        let place = match game.from {
            Some(from) => format!("From the {board} position {from}"),
            None => format!("On the {board} board"),
        };
        let company = match game.players {
            2 => String::new(),
            players => format!(" with {players} players"),
        };
        session.conclude(format!("{place}{company}, {}.", self.outcome.describe(board)));
        if let (Outcome::OfTwo(opening), Some(advice)) = (&self.outcome, &self.advice) {
            let opening = opening.map(|cell| format!("take {}, then ", landmark(board, cell)));
            let strategy = opening.unwrap_or_default() + advice;
            session.say(format!("Strategy: {strategy}."));
            session.text("strategy", strategy);
        }
        self.grounds.iter().for_each(|grounds| session.say(grounds));
    }
}

/// A cell, by its name if it has one.
fn landmark(board: &Board, cell: usize) -> String {
    let (point, sides) = (board.point(cell), board.sides());
    let end = |axis: usize, first, last| match point[axis] {
        0 => Some(first),
        x => (x + 1 == sides[axis]).then_some(last),
    };
    match (end(0, "top", "bottom"), end(1, "left", "right")) {
        (Some(row), Some(column)) if sides.len() == 2 => format!("the {row} {column} corner"),
        _ if point.iter().zip(sides).all(|(x, &side)| 2 * x + 1 == side) => "the centre".into(),
        _ => board.name(cell),
    }
}
