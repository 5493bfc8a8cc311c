//! What uniform pairings say: who wins on one board, and on which kinds of board.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::position::Game;
use crate::check::every_board::Known;
use crate::encode::game::{Axis, Scheme};
use crate::error::{Result, require};
use crate::fact::game::{Outcome, Rule, Sides};
use crate::stop::Stop;

/// The least common multiple of 1 to `BLOCK_LINES`.
pub const PERIOD: usize = 840;

/// After the opening, which must be legal, the player to move loses if a pairing is respected.
pub(super) fn winner(known: &Known, game: &Game, opening: Option<usize>) -> Result<Outcome> {
    let start = game.from.into_iter().flat_map(|from| from.ones());
    let (board, ones) = (game.board, start.chain(opening).collect::<BTreeSet<_>>());
    let laid = known.pairings.iter().filter_map(|scheme| scheme.on(board)).collect_vec();
    require!(!laid.is_empty(), Rejected, "no pairing is proved for the board {board}");
    require!(
        laid.iter().any(|laid| laid.is_respected_by(&ones)),
        Rejected,
        "after the opening, if there is one, the position does not respect the pairing"
    );
    Ok(Outcome::of_two(board, opening))
}

pub fn rule(scheme: &Scheme) -> Rule {
    let uniform = scheme.uniform();
    let sides = |axis: &Axis| Sides { least: axis.side(axis.least.into()), step: axis.step() };
    Rule {
        sides: uniform.axes.iter().map(sides).collect(),
        equal: uniform.exchanged,
        winner: if uniform.opening.is_some() { 1 } else { 2 },
    }
}

/// Whether every board falls under some rule. Those that need equal sides are not counted.
pub fn cover_every_board(rules: &[Rule], stop: &Stop) -> Result<bool> {
    let free = rules.iter().filter(|rule| rule.equal.is_none());
    cover(free.map(|rule| &rule.sides[..]).collect(), stop)
}

/// Whether these kinds, which have the same number of axes left, leave out no list of sides.
fn cover(kinds: Vec<&[Sides]>, stop: &Stop) -> Result<bool> {
    let Some(largest) = kinds.iter().filter_map(|kind| Some(kind.first()?.least)).max() else {
        return Ok(!kinds.is_empty());
    };
    // Past the largest least side, the kinds that allow a side repeat with the period.
    let allowing = |side| kinds.iter().filter(|k| k[0].allow(side)).map(|k| &k[1..]).collect_vec();
    for rest in (1..=largest + PERIOD).map(allowing).unique() {
        stop.poll()?;
        if !cover(rest, stop)? {
            return Ok(false);
        }
    }
    Ok(true)
}

#[test]
fn the_period_is_a_multiple_of_every_step() {
    assert!((1..=crate::encode::game::BLOCK_LINES).all(|step| PERIOD.is_multiple_of(step)));
}
