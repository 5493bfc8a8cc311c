//! How a game ends.

use itertools::Itertools;
use serde_json::json;

use super::Statement;
use crate::claim::game::{Ending, Outcome, Point, Rule, SolvedBoard};
use crate::claim::winners::{Repeating, Winners};
use crate::claim::{Question, Scope};
use crate::encode::law::Weight;
use crate::matrix::{Board, Ground, Matrix};
use crate::notation::rule;
use crate::report::formula::{self, any_size, size};
use crate::report::proof;
use crate::report::words::{listed, needs, place};

/// On no more boards is the length worked out, to see whether one player always loses.
const MOST_BOARDS: usize = 100_000;
const MOST_NAMED_MOVES: usize = 9;

const WINNERS_IN_A_LINE: usize = 10;

impl Statement<'_> {
    pub(super) fn game(&mut self, ending: &Ending) {
        let Question::Game { players, from, .. } = &self.fact.question else { return };
        match (ending, self.fact.question.ground()) {
            (Ending::Length { length }, _) => self.length(length, *players),
            (Ending::OnBoards { rules, boards, complete }, _) => {
                match (complete, rules.is_empty()) {
                    (true, _) => self.claim("these rules name the winner on every board"),
                    (false, false) => self.leave_open(
                        "Unknown: rules were found for some kinds of board, but not for all",
                    ),
                    (false, true) => self.leave_open(
                        "Unknown: no rule was found for how the game ends on every board",
                    ),
                }
                self.rules(rules);
                self.boards(boards, *players);
            }
            (Ending::OneBoard(result), Some(ground)) => {
                let clause = outcome(ground, *players, from.as_ref(), result);
                if *result == (Outcome::Unknown {}) {
                    return self.leave_open(clause);
                }
                self.claim(clause);
                self.strategy(ground.board(), result);
            }
            (Ending::Valued { outcome: result, grundy, winning_moves }, Some(ground)) => {
                match grundy.zip(winning_moves.as_ref()) {
                    Some((value, moves)) => {
                        self.claims.extend(valued(ground, from.as_ref(), value, moves))
                    }
                    None if *result == (Outcome::Unknown {}) => {
                        self.leave_open(outcome(ground, 2, from.as_ref(), result))
                    }
                    None => {
                        self.leave_open("Unknown: the Grundy value was not found");
                        self.claim(outcome(ground, 2, from.as_ref(), result));
                    }
                }
            }
            (Ending::Strip(winners), _) => self.winners(winners),
            (Ending::OneBoard(_) | Ending::Valued { .. }, None) => {}
        }
    }

    fn winners(&mut self, Winners { winners, repeating }: &Winners) {
        let Scope::Strip(strip) = self.fact.question.scope() else { return };
        let size = formula::strip_size(&strip);
        match repeating {
            None => self.leave_open(format!(
                "Unknown: no rule was found for who wins on every ${size}$ board"
            )),
            Some(Repeating { from, cycle }) => {
                let rule = match cycle[..] {
                    [only] => format!("Player {only} wins"),
                    [first, _] if (first + from) % 2 == 0 => {
                        "Player 1 wins exactly when $n$ is odd".into()
                    }
                    [_, _] => "Player 1 wins exactly when $n$ is even".into(),
                    _ => format!(
                        "the winners are Players {} in turn, over and over",
                        cycle.iter().join(", ")
                    ),
                };
                self.claim(format!(r"on the ${size}$ boards with $n \ge {from}$, {rule}"));
            }
        }
        let clause = |(first, some): (usize, &[usize])| match some {
            [only] => format!("on the ${size}$ board with $n = {first}$, Player {only} wins"),
            _ => format!(
                "on the ${size}$ boards with $n = {first}$ to {}, the winners are Players {}",
                first + some.len() - 1,
                some.iter().join(", ")
            ),
        };
        let firsts = (1..).step_by(WINNERS_IN_A_LINE);
        let mut clauses = firsts.zip(winners.chunks(WINNERS_IN_A_LINE)).map(clause);
        self.claims.extend(clauses.next());
        self.cases.extend(clauses);
    }

    fn strategy(&mut self, board: &Board, outcome: &Outcome) {
        if let (Outcome::Winner { opening, .. }, Some(advice)) =
            (outcome, proof::advice(self.verified))
        {
            let opening = opening.as_ref().map(|at| format!("take {}, then ", landmark(board, at)));
            let strategy = opening.unwrap_or_default() + &advice;
            self.text("strategy", &strategy);
            self.remarks.extend(self.why.replace(format!("strategy: {strategy}")));
        }
    }

    fn rules(&mut self, rules: &[Rule]) {
        let strategies =
            rules.iter().map(|rule| proof::strategy(self.verified, rule)).collect_vec();
        let case = |(rule, strategy)| format!("{}: {strategy}", winner(rule));
        self.cases.extend(rules.iter().zip(&strategies).map(case));
        self.texts.insert("strategies".into(), json!(strategies));
    }

    /// Those with one result stand together.
    fn boards(&mut self, boards: &[SolvedBoard], players: usize) {
        let results = boards.iter().map(|board| result(&board.outcome)).collect_vec();
        for shared in results.iter().unique() {
            let sharing = boards.iter().zip(&results).filter(|(_, own)| *own == shared);
            let sizes = listed(sharing.map(|(board, _)| format!("${}$", size(&board.size))), "and");
            self.cases.push(format!("on {sizes}{}, {shared}", company(players)));
        }
    }

    fn length(&mut self, length: &Weight, players: usize) {
        let (size, expanded) = (any_size(length.dimension()), formula::expanded(length));
        let range = needs(&length.margins());
        let moves = if range.is_none() { expanded.clone() } else { formula::general(length) };
        let constant = constant_loser(length, players);
        let rule = match (players, constant) {
            (2, Some(loser)) => format!("Player {} wins", 3 - loser),
            (_, Some(loser)) => format!("Player {loser} loses"),
            (2, None) => format!("Player 1 wins exactly when ${moves}$ is odd"),
            (_, None) => format!(r"the loser is Player $1 + (({moves}) \bmod {players})$"),
        };
        self.claim(format!("on every ${size}$ board{}, {rule}", company(players)));
        self.claim(format!("the count is fixed, so every ${size}$ game has length ${moves}$"));
        if let Some(range) = range {
            self.claim(format!("where {range}, every ${size}$ game has length ${expanded}$"));
        }
        self.claims.extend(constant.is_none().then(|| on_cubes(length, players)));
        self.text("rule", &rule);
        self.text("formula", &format!("${moves}$"));
        if let Some(rules) = rule::from_length(length).filter(|_| players == 2) {
            self.texts.insert("rules".into(), json!(rules));
        }
    }
}

fn company(players: usize) -> String {
    if players == 2 { String::new() } else { format!(" with {players} players") }
}

/// Who wins on a kind of board.
pub(in crate::report) fn winner(rule: &Rule) -> String {
    format!("on {}, Player {} wins", rule::kind(rule), rule.winner)
}

/// How one game ends.
pub(in crate::report) fn outcome(
    ground: &Ground,
    players: usize,
    from: Option<&Matrix>,
    outcome: &Outcome,
) -> String {
    let position = from.map(|from| {
        let named = formula::matrix(from).map_or("that was given".into(), |m| format!("${m}$"));
        format!("${}$ position {named}", size(from.board()))
    });
    let start = match (position, ground.shape()) {
        (None, _) => format!("on {}", place(ground)),
        (Some(position), None) => format!("from the {position}"),
        (Some(position), Some(_)) => format!("on {}, from the {position}", place(ground)),
    };
    let opening = match outcome {
        Outcome::Winner { opening: Some(at), .. } => {
            format!(", by playing ({})", at.iter().join(", "))
        }
        _ => String::new(),
    };
    format!("{start}{}, {}{opening}", company(players), result(outcome))
}

/// How a game of two ends, by its Grundy value and all its winning moves.
pub(in crate::report) fn valued(
    ground: &Ground,
    from: Option<&Matrix>,
    value: usize,
    moves: &[Point],
) -> Vec<String> {
    let winner = Outcome::Winner { winner: if value > 0 { 1 } else { 2 }, opening: None };
    let named = moves.iter().map(|at| format!("({})", at.iter().join(", ")));
    let moves = match moves.len() {
        0 => "no move wins".into(),
        1 => format!("the only winning move is {}", listed(named, "and")),
        2..=MOST_NAMED_MOVES => format!("the winning moves are {}", listed(named, "and")),
        count => format!("exactly {count} moves win"),
    };
    vec![format!("{}, and the Grundy value is {value}", outcome(ground, 2, from, &winner)), moves]
}

fn result(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Unknown {} => "it was not settled how the game ends".into(),
        Outcome::Winner { winner, .. } => format!("Player {winner} wins"),
        Outcome::Loser { loser } => {
            format!("Player {loser} loses, whatever legal moves are played")
        }
        Outcome::Coalitions { can_be_made_to_lose, cannot_be_made_to_lose, undecided } => {
            let parts = [
                (can_be_made_to_lose, "can be made to lose by all the others together"),
                (cannot_be_made_to_lose, "cannot be made to lose"),
                (undecided, "could not be decided"),
            ];
            let part = |(players, fate): (&Vec<usize>, &str)| match &players[..] {
                [] => None,
                [only] => Some(format!("Player {only} {fate}")),
                _ => Some(format!("each of Players {} {fate}", listed(players, "and"))),
            };
            parts.into_iter().filter_map(part).join("; ")
        }
    }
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

/// The player who loses on every board, if one does. From its margin on, the length is linear in a
/// side, so two sides there stand for all longer ones.
fn constant_loser(length: &Weight, players: usize) -> Option<usize> {
    let ends = length.margins().into_iter().map(|margin| margin.max(1) + 1).collect_vec();
    ends.iter().try_fold(1, |n: usize, &end| n.checked_mul(end).filter(|&n| n <= MOST_BOARDS))?;
    let loser = |sides: Vec<usize>| Some(1 + length.on(&Board::new(&sides).ok()?).ok()? % players);
    ends.iter().map(|&end| 1..=end).multi_cartesian_product().map(loser).all_equal_value().ok()?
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
        [1, 2] => "Player 1 wins exactly when $n$ is odd".into(),
        [2, 1] => "Player 1 wins exactly when $n$ is even".into(),
        _ if losers.iter().all_equal() => format!("Player {} always loses", losers[0]),
        _ => format!(
            r"as $n \bmod {players}$ runs from 0 to {}, the loser is Player {}",
            players - 1,
            losers.iter().join(", ")
        ),
    };
    let range = if least > 1 { format!(r" \ge {least}") } else { String::new() };
    let company = if players == 2 { String::new() } else { format!(" then{}", company(players)) };
    format!("if every side is $n{range}$,{company} {rule}")
}
