//! Statements about the game.

use itertools::Itertools;

use super::boards::Boards;
use super::claim::{PROPER, count};
use super::rules::{self, uncovered};
use super::script::{Script, Statement};
use super::syntax::{formula, list};
use crate::claim::game::{Ending, Outcome, Rule, Sides, rule};
use crate::encode::law::Weight;
use crate::error::Result;
use crate::rules::Lemma;

pub(super) fn ending(script: &mut Script, players: usize, ending: &Ending) -> Result<Statement> {
    script.import("Game");
    match ending {
        Ending::Length { length, .. } => by_length(script, players, length),
        Ending::OnBoards { .. } => by_rules(script),
        Ending::OneBoard(outcome) => on_board(script, players, outcome),
        Ending::Valued { .. } => uncovered("a Grundy value"),
        Ending::Strip(_) => uncovered("the game on a strip"),
    }
}

fn on_board(script: &mut Script, players: usize, outcome: &Outcome) -> Result<Statement> {
    // The game's own step comes after all that it rests on.
    let (Some(board), Some(step)) = (script.fact.question.board(), script.known.steps().last())
    else {
        return uncovered("a game that is not decided");
    };
    let (proof, sides) =
        (rules::prove(script, step, Boards::One(board.sides()))?, list(board.sides()));
    let (note, says) = match outcome {
        Outcome::Winner { winner: 1, .. } => (
            "The first player wins. With which move is not stated here.",
            format!("Wins patterns (.zero {sides})"),
        ),
        Outcome::Winner { .. } => {
            ("The second player wins.", format!("Loses patterns (.zero {sides})"))
        }
        Outcome::Loser { loser } => (
            "One player loses, however the game goes.",
            format!("AlwaysLoses patterns {sides} {players} {loser}"),
        ),
        Outcome::Coalitions { .. } | Outcome::Unknown {} => return uncovered("coalitions"),
    };
    Ok(Statement::new(note, says, proof))
}

fn by_length(script: &mut Script, players: usize, length: &Weight) -> Result<Statement> {
    let Some(count) = count(script, None)? else { return uncovered("this count") };
    let (names, sides, length) = (script.names(), script.sides(), formula(length));
    Ok(match players {
        2 => Statement::new(
            "On every board, the first player wins if `length` is odd, and else the second.",
            format!(
                "∀ {names} length : Nat, length = {length} →
    (Wins patterns (.zero {sides}) ↔ length % 2 = 1) ∧
    (Loses patterns (.zero {sides}) ↔ length % 2 = 0)"
            ),
            format!("fun {names} _ same => same ▸ winner_of_count {PROPER} {count}"),
        ),
        _ => Statement::new(
            "On every board, and with any number of players, one of them always loses.",
            format!(
                "∀ {names} players : Nat,
    AlwaysLoses patterns {sides} players (({length}) % players + 1)"
            ),
            format!("fun {names} _ => alwaysLoses_of_count {PROPER} {count}"),
        ),
    })
}

fn by_rules(script: &mut Script) -> Result<Statement> {
    let (mut says, mut proofs, known) = (Vec::new(), Vec::new(), script.known);
    let kind_of =
        |lemma: &Lemma| if let Lemma::Pairing(scheme) = lemma { Some(rule(scheme)) } else { None };
    for (rule, step) in known.general(kind_of) {
        says.push(format!("({})", kind(&rule)));
        proofs.push(rules::prove(script, step, Boards::From(&vec![1; rule.sides.len()]))?);
    }
    let Some(proof) = proofs.into_iter().rev().reduce(|rest, one| format!("⟨{one},\n    {rest}⟩"))
    else {
        return uncovered("an answer that only lists some boards");
    };
    let note =
        "Who wins on these kinds of board: the first player (`Wins`) or the second (`Loses`).
Boards that the certificate solves one at a time are not stated here.";
    Ok(Statement::new(note, says.join(" ∧\n    "), proof))
}

/// For each axis whose side varies, the variable that counts its steps. Equal sides share one.
pub(super) fn variables(rule: &Rule) -> Vec<Option<char>> {
    let variable = |(axis, sides): (usize, &Sides)| {
        let equal = rule.equal.filter(|pair| pair.contains(&(axis + 1)));
        let first = equal.map_or(axis, |[a, b]| a.min(b) - 1);
        (sides.step > 0).then_some(char::from(b'a' + first as u8))
    };
    rule.sides.iter().enumerate().map(variable).collect()
}

/// Says who wins on every board of the rule's kind.
fn kind(rule: &Rule) -> String {
    let variables = variables(rule);
    let side = |(Sides { least, step }, variable): (&Sides, &Option<char>)| match (step, variable) {
        (_, None) => least.to_string(),
        (1, Some(variable)) => format!("{variable} + {least}"),
        (_, Some(variable)) => format!("{step} * {variable} + {least}"),
    };
    let sides = list(rule.sides.iter().zip(&variables).map(side));
    let says = format!("{} patterns (.zero {sides})", ["Wins", "Loses"][rule.winner - 1]);
    match variables.iter().flatten().unique().join(" ") {
        none if none.is_empty() => says,
        variables => format!("∀ {variables} : Nat, {says}"),
    }
}
