//! Sentences about how a game ends.

use itertools::Itertools;
use serde_json::json;

use super::Account;
use crate::certificate::game::{Closure, Defence, Evidence};
use crate::certificate::{self, EveryBoard};
use crate::check::Verified;
use crate::check::game::rules::rule as rule_of;
use crate::encode::game::{Partners, Policy, Scheme};
use crate::encode::law::Weight;
use crate::fact::Question;
use crate::fact::game::{Ending, Outcome, SolvedBoard};
use crate::matrix::{Board, Matrix};
use crate::notation::involution::Involution;
use crate::notation::rule;
use crate::report::formula;

const ANY_MOVES: &str = "play any legal moves";

impl Account {
    pub(super) fn game(&mut self, verified: &Verified, ending: &Ending) {
        let Question::Game { size, players, from } = &verified.fact().question else { return };
        let company =
            if *players == 2 { String::new() } else { format!(" with {players} players") };
        match ending {
            Ending::Length { length } => self.length(length, *players, &company),
            Ending::OnBoards { rules, boards, complete } => {
                self.say(match (complete, rules.is_empty()) {
                    (true, _) => "The rules of this certificate name the winner on every board.",
                    (false, false) => {
                        "This certificate has rules for some kinds of board, but not for all."
                    }
                    (false, true) => {
                        "This certificate has no rule for how the game ends on every board."
                    }
                });
                self.pairings(verified);
                for SolvedBoard { size, outcome } in boards {
                    self.say(format!("On {size}{company}, {}.", describe(outcome)));
                }
            }
            Ending::OneBoard(outcome) => {
                let place = match from {
                    Some(from) => format!("From the {size} position {from}"),
                    None => format!("On the {size} board"),
                };
                self.say(format!("{place}{company}, {}.", describe(outcome)));
                if let (Some(board), certificate::Evidence::Game(evidence)) =
                    (size.board(), verified.evidence())
                {
                    self.strategy(board, outcome, evidence);
                    self.sentences.extend(grounds(board, from.as_ref(), *players, evidence));
                }
            }
        }
    }

    fn strategy(&mut self, board: &Board, outcome: &Outcome, evidence: &Evidence) {
        if let (Outcome::Winner { opening, .. }, Some(advice)) = (outcome, advice(board, evidence))
        {
            let opening = opening.as_ref().map(|at| format!("take {}, then ", landmark(board, at)));
            let strategy = opening.unwrap_or_default() + &advice;
            self.say(format!("Strategy: {strategy}."));
            self.text("strategy", strategy);
        }
    }

    fn pairings(&mut self, verified: &Verified) {
        let schemes = schemes(verified);
        for scheme in &schemes {
            let (rule, strategy) = (rule_of(scheme), rule::strategy(scheme));
            self.say(format!("On {}, Player {} wins: {strategy}.", rule::kind(&rule), rule.winner));
        }
        let strategies = schemes.iter().map(rule::strategy).collect_vec();
        self.texts.insert("strategies".into(), json!(strategies));
    }

    fn length(&mut self, length: &Weight, players: usize, company: &str) {
        let rule = |length: &str| match players {
            2 => format!("Player 1 wins exactly when {length} is odd"),
            _ => format!("the loser is Player 1 + (({length}) mod {players})"),
        };
        let (board, expanded) = (formula::any_board(length.dimension()), formula::expanded(length));
        let range = formula::sides_from(&length.margins());
        let exact = if range.is_none() { expanded.clone() } else { formula::general(length) };
        self.say(format!("On every {board} board{company}, {}.", rule(&exact)));
        self.say(format!("The count is fixed, so every {board} game has length {exact}."));
        if let Some(range) = range {
            self.say(format!("Where {range}, every {board} game has length {expanded}."));
        }
        self.say(on_cubes(length, players, company));
        self.text("rule", rule(&exact));
        self.text("formula", exact);
        if let Some(rules) = rule::from_length(length).filter(|_| players == 2) {
            self.texts.insert("rules".into(), json!(rules));
        }
    }
}

/// The uniform pairings on which an answer rests, in the order of its rules.
fn schemes(verified: &Verified) -> Vec<Scheme> {
    let scheme = |theorem| match theorem {
        EveryBoard::Pairing(pairing) => Scheme::new(pairing.uniform).ok(),
        _ => None,
    };
    verified.every_board().into_iter().filter_map(scheme).collect()
}

/// Ends a sentence that begins by naming the board.
pub(super) fn describe(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Unknown {} => "it was not settled how the game ends".into(),
        Outcome::Winner { winner, opening: None } => format!("Player {winner} wins"),
        Outcome::Winner { winner, opening: Some(at) } => {
            format!("Player {winner} wins, by playing ({})", at.iter().join(", "))
        }
        Outcome::Loser { loser } => {
            format!("Player {loser} loses, whatever legal moves are played")
        }
        Outcome::Coalitions { can_be_made_to_lose, cannot_be_made_to_lose, undecided } => {
            let parts = [
                (can_be_made_to_lose, "can be made to lose by all the others together"),
                (cannot_be_made_to_lose, "cannot be made to lose"),
                (undecided, "could not be decided"),
            ];
            let part = |(players, verb): (&Vec<usize>, &str)| match &players[..] {
                [] => None,
                [only] => Some(format!("Player {only} {verb}")),
                [first @ .., last] => {
                    Some(format!("each of Players {} and {last} {verb}", first.iter().join(", ")))
                }
            };
            parts.into_iter().filter_map(part).join("; ")
        }
    }
}

/// What the winner does after any opening, if it has a short description.
fn advice(board: &Board, evidence: &Evidence) -> Option<String> {
    let mirror = |partners: &Partners| {
        let named =
            Involution::behind(partners, board).map(|involution| involution.describe(board));
        named.unwrap_or(rule::UNNAMED.into())
    };
    match evidence {
        Evidence::FixedCount { .. } | Evidence::FixedOnBoard { .. } => Some(ANY_MOVES.into()),
        Evidence::Paired { pairing: Some(pairing), .. } => {
            Some(rule::reply(&Scheme::new(pairing.uniform.clone()).ok()?, Some(board)))
        }
        Evidence::Strategy { defence, .. } => match defence {
            Defence::Formula(Closure::Parity(_)) => Some(ANY_MOVES.into()),
            Defence::Formula(Closure::Pairing { partners, .. })
            | Defence::Unrolled { policy: Policy::Pairing(partners), .. } => Some(mirror(partners)),
            Defence::Graph { .. } | Defence::Unrolled { .. } => None,
        },
        _ => None,
    }
}

/// What was checked, as a sentence.
fn grounds(
    board: &Board,
    from: Option<&Matrix>,
    players: usize,
    evidence: &Evidence,
) -> Option<String> {
    let game =
        if from.is_some() { "game from that position".into() } else { format!("{board} game") };
    Some(match evidence {
        Evidence::Unknown
        | Evidence::Coalitions(_)
        | Evidence::Boards(_)
        | Evidence::Rules { .. } => return None,
        Evidence::Paired { pairing, .. } => {
            let rule = rule_of(&Scheme::new(pairing.as_ref()?.uniform.clone()).ok()?);
            let start = if from.is_some() { ", if it starts empty" } else { "" };
            format!("Player {} wins by a pairing on {}{start}.", rule.winner, rule::kind(&rule))
        }
        Evidence::FixedCount { theorem, .. } => {
            let weight = theorem.law.weight(board.dimension()).on(board).ok()?;
            let moves = weight - from.map_or(0, Matrix::weight);
            format!("The count is fixed, so every {game} has length {moves}.")
        }
        Evidence::FixedOnBoard { .. } => {
            format!("The count is fixed on {board}, so every {game} has the same length.")
        }
        Evidence::Table => format!("The checker has worked out every position of the {game}."),
        Evidence::Loser { player, .. } => {
            format!("The length of every {game} is {} modulo {players}.", player - 1)
        }
        Evidence::Strategy { defence, .. } => match defence {
            Defence::Formula(Closure::Parity(_)) => {
                format!("The winner of the {game} does not depend on those moves.")
            }
            Defence::Formula(Closure::Pairing { .. }) => {
                format!("In the {game}, that reply to a legal move is always legal.")
            }
            Defence::Graph { .. } => format!("A strategy graph answers every move of the {game}."),
            Defence::Unrolled { rounds, .. } => {
                format!(
                    "One formula covers the whole strategy for the {game}, up to round {rounds}."
                )
            }
        },
    })
}

/// A cell, by its name if it has one. Its coordinates count from 1.
fn landmark(board: &Board, at: &[usize]) -> String {
    let sides = board.sides();
    let end = |axis: usize, first, last| match at[axis] {
        1 => Some(first),
        x => (x == sides[axis]).then_some(last),
    };
    match (end(0, "top", "bottom"), end(1, "left", "right")) {
        (Some(row), Some(column)) if sides.len() == 2 => format!("the {row} {column} corner"),
        _ if at.iter().zip(sides).all(|(x, &side)| 2 * x == side + 1) => "the centre".into(),
        _ => format!("({})", at.iter().join(", ")),
    }
}

/// The rule where all sides are equal. Past the margins the length is a polynomial in the side, so
/// it depends only on the side's remainder.
fn on_cubes(weight: &Weight, players: usize, company: &str) -> String {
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
    let company = if company.is_empty() { String::new() } else { format!(" then{company}") };
    format!("If every side is n{range},{company} {rule}.")
}
