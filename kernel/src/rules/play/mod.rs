//! Who wins one game. See `encodings/game.md`, and the page of each strategy.

mod game;
mod grundy;
mod strip;
mod walk;

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use game::{Game, Outcome, Point, allows_alone, require_players};
pub use grundy::Grundy;
pub use strip::LostSet;
pub use walk::Fate;

use super::{Check, Lemma, Rule};
use crate::encode::Containment;
use crate::encode::game::{Partners, Policy, pairing, parity, unrolled};
use crate::error::{Result, fail, require};
use crate::lrat::{Attachment, Refutation};
use crate::matrix::Matrix;
use crate::scan::game::Position;
use crate::scan::game::graph::Goal;
use crate::scan::game::remaining::Turn;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Play {
    pub game: Game,
    /// A move with which Player 1 of two wins. A table finds its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<Point>,
    pub by: Strategy,
}

/// Unless it says otherwise: why, after the opening if there is one, whoever of two is to move loses.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Strategy {
    /// Any number of players: the count is fixed on the ground, so all games have one length.
    Count,
    /// The position respects a pairing that an earlier step proves for boards of this kind.
    Uniform,
    /// The position is in a set that an earlier step proves lost on every length of a strip.
    Automaton,
    Parity(Parity),
    Pairing {
        partners: Partners,
        containment: Containment,
        refutation: Refutation,
    },
    Unrolled {
        policy: Policy,
        rounds: usize,
        containment: Containment,
        refutation: Refutation,
    },
    Graph {
        /// The graph's first nodes: positions on full boards, which earlier steps prove lost.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        leaves: Vec<Matrix>,
        steps: Attachment,
    },
    /// The checker works out every position itself.
    Table,
    /// More players: this one loses, however the game goes.
    Loser {
        player: usize,
        parity: Parity,
    },
    /// More players: for each in turn, whether all the others together can make them lose.
    Coalitions(Vec<Fate>),
}

/// Every game from a position has the same length, modulo the number of players.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parity {
    pub containment: Containment,
    pub refutation: Refutation,
}

impl Rule for Play {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (Self { game, by, .. }, players) = (self, self.game.players);
        require_players(players)?;
        game.on.require_dimension_of(check.family)?;
        let for_more = matches!(by, Strategy::Loser { .. } | Strategy::Coalitions(_));
        let fits = matches!(by, Strategy::Count) || for_more == (players > 2);
        require!(fits, Rejected, "this strategy is not for a game of {players} players");
        let may_open = players == 2 && !matches!(by, Strategy::Table);
        require!(may_open || self.opening.is_none(), Rejected, "this strategy takes no opening");
        let outcome = self.outcome(check)?;
        Ok(Lemma::Outcome { game: game.clone(), outcome })
    }
}

impl Play {
    fn outcome(&self, check: &mut Check) -> Result<Outcome> {
        let (game, family, stop) = (&self.game, check.family, &check.stop.clone());
        let (players, opening) = (game.players, self.legal_opening(check)?);
        let position = |check: &Check| {
            let start = game.start(family, check.session)?;
            opening.map_or(Ok(start.clone()), |cell| start.after(cell, stop))
        };
        // The strategy formulas speak of a full board.
        let listed = |check: &Check| game.on.full().and_then(|_| Ok(position(check)?.matrix));
        match &self.by {
            Strategy::Count => return by_count(check, game, opening),
            Strategy::Table => {
                let start = game.start(family, check.session)?;
                let winning = walk::by_table(check.session, &start, Turn::OF_TWO)?;
                return Ok(Outcome::of_two(game.on.board(), winning));
            }
            Strategy::Coalitions(fates) => {
                return walk::coalitions(check.session, family, game, fates);
            }
            &Strategy::Loser { player, ref parity } => {
                require!((1..=players).contains(&player), Rejected, "there is no Player {player}");
                parity.confirm(check, &listed(check)?, players, player - 1)?;
                return Ok(Outcome::Loser { loser: player });
            }
            Strategy::Uniform => respects_a_pairing(check, game, opening)?,
            Strategy::Automaton => strip::is_in_a_lost_set(check, game, opening)?,
            Strategy::Parity(parity) => parity.confirm(check, &listed(check)?, 2, 0)?,
            Strategy::Pairing { partners, containment, refutation } => {
                let formula = pairing(family, &listed(check)?, partners, containment, stop)?;
                check.session.refuted("pairing", &formula, refutation)?;
            }
            Strategy::Unrolled { policy, rounds, containment, refutation } => {
                let formula =
                    unrolled(family, &listed(check)?, policy, *rounds, containment, stop)?;
                check.session.refuted("unrolled", &formula, refutation)?;
            }
            Strategy::Graph { leaves, steps } => {
                let leaves: Vec<_> = leaves.iter().map(|leaf| lost(check, leaf)).try_collect()?;
                let position = position(check)?;
                let goal = Goal { leaves: &leaves, ..Goal::new(&position, Turn::OF_TWO, true) };
                walk::by_graph(check.session, &goal, steps)?;
            }
        }
        Ok(Outcome::of_two(game.on.board(), opening))
    }

    /// Confirms that the first position is an avoider, and that the opening, if any, is legal in it.
    /// An empty board is not listed, so it may be of any size.
    fn legal_opening(&self, check: &Check) -> Result<Option<usize>> {
        let (game, board) = (&self.game, self.game.on.board());
        let is_listed = game.from.is_some() || game.on.shape().is_some();
        let start = is_listed.then(|| game.start(check.family, check.session)).transpose()?;
        let Some(point) = &self.opening else { return Ok(None) };
        let Some(cell) = board.cell_at(point) else {
            fail!(Rejected, "the opening {point:?} is not on the board");
        };
        let alone = || allows_alone(check.family, board, &board.point(cell));
        let legal = start.map_or_else(alone, |start| start.open.contains(&cell));
        require!(legal, Rejected, "the move {} is not legal", board.name(cell));
        Ok(Some(cell))
    }
}

/// Every game ends in a maximal matrix, and those are known to have one weight.
fn by_count(check: &mut Check, game: &Game, opening: Option<usize>) -> Result<Outcome> {
    let possible = check.known.possible(&game.on);
    let Some(weight) = possible.only() else {
        fail!(Rejected, "no earlier step shows that the count is fixed");
    };
    check.premises.extend([possible.least.by, possible.most.by].concat());
    let Some(moves) = weight.checked_sub(game.from.as_ref().map_or(0, Matrix::weight)) else {
        fail!(Rejected, "the position has more than {weight} ones");
    };
    let loser = moves % game.players + 1;
    require!(
        opening.is_some() == (game.players == 2 && loser == 2),
        Rejected,
        "the step must name an opening exactly if Player 1 wins a game of two"
    );
    let of_two = Outcome::of_two(game.on.board(), opening);
    Ok(if game.players == 2 { of_two } else { Outcome::Loser { loser } })
}

fn respects_a_pairing(check: &mut Check, game: &Game, opening: Option<usize>) -> Result<()> {
    let board = game.on.full()?;
    let ones: BTreeSet<_> = game.from.iter().flat_map(Matrix::ones).chain(opening).collect();
    let laid = check.known.general(|lemma| match lemma {
        Lemma::Pairing(scheme) => scheme.on(board).map(|laid| laid.is_respected_by(&ones)),
        _ => None,
    });
    match laid.min_by_key(|&(respected, _)| !respected) {
        Some((true, step)) => check.premises.push(step),
        Some(_) => fail!(
            Rejected,
            "after the opening, if there is one, the position does not respect the pairing"
        ),
        None => fail!(Rejected, "no pairing is proved for the board {board}"),
    }
    Ok(())
}

/// A position in which, by an earlier step, the player to move loses a game of two.
fn lost<'a>(check: &mut Check<'a, '_>, leaf: &Matrix) -> Result<Position<'a>> {
    check.stop.poll()?;
    let leaf = Game { on: leaf.board().into(), from: Some(leaf.clone()), players: 2 };
    let proof = check.known.about(&leaf.on).find(|step| match step.lemma() {
        Lemma::Outcome { game, outcome: Outcome::Winner { winner: 2, .. } } => *game == leaf,
        _ => false,
    });
    require!(proof.is_some(), Rejected, "no earlier step shows that a leaf is lost");
    check.premises.extend(proof);
    leaf.start(check.family, check.session)
}

impl Parity {
    /// Confirms that every game has this many legal moves, modulo the number of players.
    fn confirm(
        &self,
        check: &mut Check,
        from: &Matrix,
        players: usize,
        moves: usize,
    ) -> Result<()> {
        let formula = parity(check.family, from, players, moves, &self.containment, &check.stop)?;
        check.session.refuted("parity", &formula, &self.refutation)
    }
}
