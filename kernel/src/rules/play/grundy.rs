//! The Grundy value of a game of two, and all its winning moves. See `encodings/game-graph.md`.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Check, Game, Goal, Lemma, Point, Rule, Turn, walk};
use crate::error::{Result, require};
use crate::lrat::Attachment;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grundy {
    pub game: Game,
    pub value: usize,
    /// In row-major order.
    pub winning_moves: Vec<Point>,
    pub steps: Attachment,
}

impl Rule for Grundy {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let Self { game, value, winning_moves, steps } = self.clone();
        require!(game.players == 2, Rejected, "only a game of two has a Grundy value");
        game.on.require_dimension_of(check.family)?;
        let start = game.start(check.family, check.session)?;
        let legal = start.open.iter().map(|&cell| game.on.board().position(cell));
        let mut listed = winning_moves.iter().peekable();
        let wins = legal.map(|point| listed.next_if_eq(&&point).is_some()).collect_vec();
        require!(listed.next().is_none(), Rejected, "a winning move is illegal, or out of order");
        let goal = Goal { heap: value, wins: &wins, ..Goal::new(&start, Turn::OF_TWO, true) };
        walk::by_graph(check.session, &goal, &steps)?;
        Ok(Lemma::Grundy { game, value, winning_moves })
    }
}
