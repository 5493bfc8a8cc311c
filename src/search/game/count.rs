//! Games that are decided by fixed count: every game has the same length, whatever is played.

use std::time::Duration;

use itertools::Itertools;

use crate::certificate::game::{Evidence, Point};
use crate::certificate::{self, Claim, Command, fixed::Theorem};
use crate::check::{self, game::Game};
use crate::error::{Attempt, Result};
use crate::matrix::Family;
use crate::search::fixed;
use crate::solve::Context;

/// No more than this time, and half of what is left, so that other methods have their turn.
pub(super) fn share(context: &Context, time: Duration) -> Duration {
    context.budget.time_left().map_or(time, |left| time.min(left / 2))
}

/// Fixed count on every board, from a certificate in hand, or else found in no more than this time.
pub(super) fn theorem(
    context: &Context,
    family: &Family,
    time: Duration,
) -> Result<Option<Theorem>> {
    let context = context.with_budget(context.budget.within(time));
    Ok(fixed::theorem(&context, family).if_feasible()?.flatten())
}

/// The evidence from fixed count on every board, if that is proved within this time.
pub(super) fn solve(context: &Context, game: &Game, time: Duration) -> Result<Option<Evidence>> {
    let Some(theorem) = theorem(context, game.family, time)? else { return Ok(None) };
    let weight = check::fixed::theorem(&mut context.session(), game.family, &theorem)?;
    let opening = opening(game, weight.on(game.board)?)?;
    Ok(Some(Evidence::FixedCount { theorem, opening }))
}

/// The evidence from a certificate in hand that proves fixed count on just this board.
pub(super) fn in_hand(context: &Context, game: &Game) -> Result<Option<Evidence>> {
    let wanted = Claim::on_board(Command::Fixed, game.family, game.board);
    for known in context.using.iter().filter(|known| known.claim().blank() == wanted) {
        if let certificate::Evidence::Fixed(evidence) = known.evidence()
            && let certificate::fixed::Evidence::Board(proof) = &**evidence
            && let Some(weight) = known.claim().get("weight")?
        {
            let (proof, opening) = (proof.clone(), opening(game, weight)?);
            return Ok(Some(Evidence::FixedOnBoard { proof, opening }));
        }
    }
    Ok(None)
}

/// A move for Player 1 of two, if they win when every game ends at this weight.
fn opening(game: &Game, weight: usize) -> Result<Option<Point>> {
    let moves = weight.saturating_sub(game.from.map_or(0, |from| from.weight()));
    let cell = if game.players == 2 && moves % 2 == 1 { legal_move(game)? } else { None };
    Ok(cell.map(|cell| game.board.position(cell)))
}

/// The first legal move. On the empty board only patterns with a single 1 block cells, each a box,
/// so that move lies on the first lines or just past a box.
fn legal_move(game: &Game) -> Result<Option<usize>> {
    if game.from.is_some() {
        return Ok(game.start()?.open.first().copied());
    }
    let lone = game.family.patterns().iter().filter(|pattern| pattern.weight() == 1).collect_vec();
    let lines = game.board.sides().iter().enumerate().map(|(axis, &side)| {
        let past = lone.iter().filter_map(|pattern| {
            (side + pattern.points()[0][axis] + 1).checked_sub(pattern.board().sides()[axis])
        });
        past.chain([0]).filter(|&line| line < side).sorted().dedup().collect_vec()
    });
    let point = lines.multi_cartesian_product().find(|point| game.allows_alone(point));
    Ok(point.map(|point| game.board.cell(&point)))
}
