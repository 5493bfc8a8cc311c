//! Games that are decided by fixed count: every game has the same length, whatever is played.

use std::time::Duration;

use itertools::Itertools;

use crate::certificate::game::Evidence;
use crate::certificate::{self, fixed::Theorem};
use crate::check::{self, game::Game};
use crate::error::{Attempt, Result};
use crate::fact::game::Point;
use crate::fact::{Conclusion, Fact, fixed::Count};
use crate::matrix::Family;
use crate::search::fixed;
use crate::solve::Context;

/// No more than this time, and half of what is left, so that other methods have their turn.
pub(super) fn share(context: &Context, time: Duration) -> Duration {
    context.stop.time_left().map_or(time, |left| time.min(left / 2))
}

/// Fixed count on every board, from a certificate in hand, or else found in no more than this time.
pub(super) fn theorem(
    context: &Context,
    family: &Family,
    time: Duration,
) -> Result<Option<Theorem>> {
    let context = context.with_stop(context.stop.within(time));
    Ok(fixed::theorem(&context, family).if_feasible()?.flatten())
}

/// The evidence from fixed count on every board, if that is proved within this time.
pub(super) fn solve(context: &Context, game: &Game, time: Duration) -> Result<Option<Evidence>> {
    let Some(theorem) = theorem(context, game.family, time)? else { return Ok(None) };
    let weight = check::every_board::law::check(&mut context.session(), game.family, &theorem)?;
    let opening = opening(context, game, weight.on(game.board)?)?;
    Ok(Some(Evidence::FixedCount { theorem, opening }))
}

/// The evidence from a certificate in hand that proves fixed count on just this board.
pub(super) fn given(context: &Context, game: &Game) -> Result<Option<Evidence>> {
    for known in context.using.iter() {
        let Fact { patterns, question, conclusion } = known.fact();
        if (patterns, question.board()) == (game.family, Some(game.board))
            && let certificate::Evidence::Fixed(evidence) = known.evidence()
            && let certificate::fixed::Evidence::Board(proof) = &**evidence
            && let &Conclusion::Fixed(Count::Fixed { weight }) = conclusion
        {
            let (proof, opening) = (proof.clone(), opening(context, game, weight)?);
            return Ok(Some(Evidence::FixedOnBoard { proof, opening }));
        }
    }
    Ok(None)
}

/// A move for Player 1 of two, if they win when every game ends at this weight.
fn opening(context: &Context, game: &Game, weight: usize) -> Result<Option<Point>> {
    let moves = weight.saturating_sub(game.from.map_or(0, |from| from.weight()));
    let cell = if game.players == 2 && moves % 2 == 1 { legal_move(context, game)? } else { None };
    Ok(cell.map(|cell| game.board.position(cell)))
}

/// The first legal move. On the empty board only patterns with a single 1 block cells, each a box,
/// so that move lies on the first lines or just past a box.
fn legal_move(context: &Context, game: &Game) -> Result<Option<usize>> {
    if game.from.is_some() {
        return Ok(game.start(&context.limited_session())?.open.first().copied());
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
