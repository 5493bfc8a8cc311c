//! Games that are decided by fixed count: every game has the same length, whatever is played.

use itertools::Itertools;

use super::contest::Contest;
use super::shortcuts::Shortcuts;
use crate::error::{Attempt, Result};
use crate::matrix::Matrix;
use crate::rules::Known;
use crate::rules::play::{Strategy, allows_alone};
use crate::scan::game::table::MOST_TABLE_CELLS;
use crate::search::fixed::{self, Laws};
use crate::search::portfolio::Turn;
use crate::solve::Context;
use crate::solve::Method;

/// Tries to prove fixed count: on the shape, or else on every board.
pub(super) fn seek(
    contest: &Contest,
    laws: &mut Laws,
    known: &mut Known,
    context: &Context,
) -> Result<Turn> {
    let on = &contest.game.on;
    if !contest.is_full() {
        fixed::settle(context, known, &on.clone().into(), Method::Auto).if_feasible()?;
        return context.stop.poll().map(|()| Turn::Pass);
    }
    if on.available() <= MOST_TABLE_CELLS && Shortcuts::new(contest, context)?.lengths_differ() {
        return Ok(Turn::Pass);
    }
    laws.theorem(known, context)
}

/// Decides the game, if the count is known to be fixed on its ground.
pub(super) fn apply(contest: &Contest, known: &mut Known, context: &Context) -> Result<()> {
    let game = &contest.game;
    let Some(weight) = known.possible(&game.on).only() else { return Ok(()) };
    let moves = weight.saturating_sub(game.from.as_ref().map_or(0, Matrix::weight));
    let opening =
        if game.players == 2 && moves % 2 == 1 { legal_move(contest, context)? } else { None };
    context.prove(known, contest.step(opening, Strategy::Count)).map(drop)
}

/// The first legal move. On the empty board only patterns with a single 1 block cells, each a box,
/// so that move lies on the first lines or just past a box.
fn legal_move(contest: &Contest, context: &Context) -> Result<Option<usize>> {
    let (family, board) = (contest.family, contest.game.on.board());
    if contest.game.from.is_some() || !contest.is_full() {
        return Ok(contest.start(context)?.open.first().copied());
    }
    let lone = family.patterns().iter().filter(|pattern| pattern.weight() == 1).collect_vec();
    let lines = board.sides().iter().enumerate().map(|(axis, &side)| {
        let past = lone.iter().filter_map(|pattern| {
            (side + pattern.points()[0][axis] + 1).checked_sub(pattern.board().sides()[axis])
        });
        past.chain([0]).filter(|&line| line < side).sorted().dedup().collect_vec()
    });
    let point = lines.multi_cartesian_product().find(|point| allows_alone(family, board, point));
    Ok(point.map(|point| board.cell(&point)))
}
