//! Checks a rule that names the loser on every board, or else a list of boards that were solved.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Game, one_board, question};
use crate::certificate::game::{Evidence, Solved};
use crate::certificate::{Claim, Verdict};
use crate::check::{Session, fixed};
use crate::encode::law::Weight;
use crate::error::{Result, fail, require};
use crate::matrix::{Family, Size};

pub(super) fn check(
    session: &mut Session,
    family: &Family,
    players: usize,
    evidence: &Evidence,
) -> Result<Claim> {
    let claim = question(family, Size::All, players);
    match evidence {
        Evidence::FixedCount { theorem, opening: None } => {
            let weight = fixed::theorem(session, family, theorem)?;
            tell_rule(session, &weight, players);
            let term = |(margins, factor)| json!({"coefficient": factor, "margins": margins});
            let length = weight.terms().map(term).collect_vec();
            Ok(claim.with_verdict(Verdict::Decided).with("length", length))
        }
        Evidence::Boards(boards) => {
            let check = |solved| listed(session, family, players, solved);
            let boards: Vec<Value> = boards.iter().map(check).try_collect()?;
            session.conclude("No rule is known for how the game ends on every board.");
            Ok(claim.with("boards", boards))
        }
        _ => fail!(Rejected, "this evidence is for one board, but the size is `all`"),
    }
}

/// The board's size, and the keys of its outcome.
fn listed(
    session: &mut Session,
    family: &Family,
    players: usize,
    solved: &Solved,
) -> Result<Value> {
    let board = &solved.size;
    family.require_dimension_of(board)?;
    let game = Game { family, board, from: None, players };
    let finding =
        one_board::check(session, &game, &solved.evidence).map_err(|e| e.within(board))?;
    let blank = game.question().blank().with("size", board);
    let claim = finding.outcome.stated_in(blank, board);
    require!(claim.verdict == Verdict::Decided, Rejected, "{board} is listed, but not solved");
    session.say(format!("On {board}, {}.", finding.outcome.describe(board)));
    Ok(claim.values.into())
}

fn tell_rule(session: &mut Session, weight: &Weight, players: usize) {
    let (names, margins) = (weight.side_names(), weight.margins());
    let rule = |length: &str| match players {
        2 => format!("Player 1 wins exactly when {length} is odd"),
        _ => format!("the loser is Player 1 + (({length}) mod {players})"),
    };
    let bounds = names.iter().zip(&margins).filter(|(_, margin)| **margin > 1);
    let range = bounds.map(|(name, margin)| format!("{name} >= {margin}")).join(" and ");
    let (board, expanded) = (names.join(" x "), weight.expanded());
    let exact = if range.is_empty() { expanded.clone() } else { weight.to_string() };
    session.conclude(format!("On every {board} board, {}.", rule(&exact)));
    session.say("The count is fixed, so every game has that many legal moves, whatever is played.");
    if !range.is_empty() {
        session.say(format!("Where {range}, that number is {expanded}."));
    }
    session.say(on_cubes(weight, players));
    session.text("rule", rule(&exact));
    session.text("formula", exact);
}

/// The rule where all sides are equal. Past the margins the length is a polynomial in the side, so
/// it depends only on the side's remainder.
fn on_cubes(weight: &Weight, players: usize) -> String {
    let least = weight.margins().into_iter().max().unwrap_or(0).max(1);
    let modulus = players as i64;
    let loser = |remainder: i64| {
        let term = |(margins, coefficient): (&Vec<usize>, &i64)| {
            let times = |product: i64, &m: &usize| product * (remainder - m as i64) % modulus;
            margins.iter().fold(coefficient % modulus, times)
        };
        weight.terms().map(term).sum::<i64>().rem_euclid(modulus) + 1
    };
    let losers = (0..modulus).map(loser).collect_vec();
    let rule = match losers[..] {
        [1, 1] => "Player 2 always wins".into(),
        [2, 2] => "Player 1 always wins".into(),
        [1, 2] => "Player 1 wins exactly when n is odd".into(),
        [2, 1] => "Player 1 wins exactly when n is even".into(),
        _ if losers.iter().all_equal() => format!("Player {} always loses", losers[0]),
        _ => format!(
            "as n mod {players} runs from 0 to {}, the loser is Player {}",
            players - 1,
            losers.iter().join(", ")
        ),
    };
    let range = if least > 1 { format!(" >= {least}") } else { String::new() };
    format!("If every side is n{range}, {rule}.")
}
