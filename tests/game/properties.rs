//! Random games from random positions, against a plain minimax.

use std::cell::Cell;
use std::collections::HashMap;

use avoidsat::{Board, Matrix};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::common::Scratch;
use crate::minimax::{Minimax, cell};
use crate::strips::winner_at;

#[derive(Clone, Debug)]
struct Case {
    patterns: Vec<Matrix>,
    board: Board,
    /// Cells that are turned to 1 beforehand, where that is legal.
    tried: Vec<usize>,
}

fn patterns(shapes: &'static [&'static str]) -> impl Strategy<Value = Vec<Matrix>> {
    let pattern = proptest::sample::select(shapes).prop_flat_map(|shape| {
        let board: Board = shape.parse().unwrap();
        vec(proptest::bool::weighted(0.65), board.sides().iter().product::<usize>())
            .prop_map(move |entries| Matrix::new(board.clone(), entries).unwrap())
    });
    vec(pattern.prop_filter("no 1", |pattern| pattern.weight() > 0), 1..=2)
}

fn cases() -> impl Strategy<Value = Case> {
    let on = |shapes, boards: &'static [&'static str]| {
        (patterns(shapes), proptest::sample::select(boards), vec(0..16usize, 0..4)).prop_map(
            |(patterns, board, tried)| Case { patterns, board: board.parse().unwrap(), tried },
        )
    };
    prop_oneof![
        2 => on(&["1x3", "2x2", "2x3", "3x2", "3x3"], &["1x4", "2x5", "3x3", "3x4", "5x3", "4x4"]),
        1 => on(&["1x2x2", "2x1x2", "2x2x2"], &["2x2x2", "2x2x3", "3x2x2", "2x4x2"]),
    ]
}

fn strips() -> impl Strategy<Value = (Vec<Matrix>, &'static str)> {
    let on = |shapes, strips: &'static [&'static str]| {
        (patterns(shapes), proptest::sample::select(strips))
    };
    prop_oneof![
        on(&["1x3", "2x2", "2x3"], &["1xn", "2xn"]),
        on(&["3x1", "2x2", "3x2"], &["nx2"]),
        on(&["1x2", "2x2"], &["3xn", "nx3"]),
        on(&["1x2x2", "2x1x2"], &["2x1xn", "1xnx2", "nx2x1"]),
    ]
}

impl Case {
    /// The minimax, the position, and the command's answer with these options.
    fn ask(&self, options: &str) -> (Minimax, u32, Value) {
        let (minimax, cells) = (Minimax::new(&self.patterns, &self.board), self.cells());
        let play = |at, cell| if minimax.is_legal(at, cell) { at | 1 << cell } else { at };
        let position = self.tried.iter().map(|cell| cell % cells).fold(0, play);
        let entries = (0..cells).map(|cell| position >> cell & 1 == 1).collect();
        let from = Matrix::new(self.board.clone(), entries).unwrap();
        let (scratch, patterns) = (Scratch::new(), self.patterns.iter().join(" "));
        let run = scratch.run(&format!("game {patterns} --from {from} {options} --json --cert c"));
        assert!(run.code == 0 || run.code == 3, "{}", run.stderr);
        scratch.run("verify c").exits(0);
        (minimax, position, run.json())
    }

    fn cells(&self) -> usize {
        self.board.sides().iter().product()
    }

    /// Returns whether there was an answer, which only `--method pairing` may lack.
    fn agrees_for_two(&self, options: &str) -> bool {
        let (minimax, position, answer) = self.ask(options);
        if answer["verdict"] == "unknown" && options.ends_with("pairing") {
            return false;
        }
        assert_eq!(answer["winner"], if minimax.loses(position, 2, 0) { 2 } else { 1 });
        assert_eq!(answer["move"].is_null(), answer["winner"] == 2);
        if let Some(point) = answer["move"].as_array() {
            let cell = cell(&self.board, point.iter().map(|x| x.as_u64().unwrap() as usize - 1));
            assert!(minimax.is_legal(position, cell) && minimax.loses(position | 1 << cell, 2, 0));
        }
        true
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(4);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

#[test]
fn pairings_name_the_winner_of_many_games() {
    let paired = Cell::new(0);
    let count = |case: Case| {
        paired.set(paired.get() + usize::from(case.agrees_for_two("--method pairing")));
        Ok(())
    };
    TestRunner::new(seeded(60)).run(&cases(), count).unwrap();
    assert!(paired.get() >= 20, "only {} of 60 games had a pairing", paired.get());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_method_names_the_winner_and_a_winning_move(case in cases()) {
        for method in ["auto", "graph", "table"] {
            case.agrees_for_two(&format!("--method {method}"));
        }
        case.agrees_for_two("--encoding circuit --solver varisat");
    }

    #[test]
    fn every_method_knows_who_can_be_made_to_lose(case in cases(), players in 3..=4usize) {
        for method in ["auto", "graph", "table"] {
            let (minimax, position, answer) = case.ask(&format!("--players {players} --method {method}"));
            let losers = (1..=players).filter(|p| minimax.loses(position, players, p - 1)).collect_vec();
            let stated = answer.get("loser").map(|loser| json!([loser]));
            assert_eq!(stated.as_ref().unwrap_or(&answer["can_be_made_to_lose"]), &json!(losers));
        }
    }

    #[test]
    fn the_grundy_value_and_the_winning_moves_are_right(case in cases()) {
        let (minimax, position, answer) = case.ask("--grundy");
        let known = &mut HashMap::new();
        assert_eq!(answer["grundy"], minimax.grundy(position, known));
        let points = case.board.sides().iter().map(|&side| 1..=side).multi_cartesian_product();
        let winning = points.enumerate().filter(|&(cell, _)| {
            minimax.is_legal(position, cell) && minimax.grundy(position | 1 << cell, known) == 0
        });
        assert_eq!(answer["winning_moves"], json!(winning.map(|(_, point)| point).collect_vec()));
    }

    #[test]
    fn a_strip_has_the_winners_of_its_boards((patterns, strip) in strips()) {
        let (scratch, named) = (Scratch::new(), patterns.iter().join(" "));
        let answer = scratch.answer(&format!("game {named} --size {strip} --method strip --cert c"));
        scratch.run("verify c").exits(0);
        let boards = (1..).map(|n| (n, strip.replace('n', &n.to_string()).parse::<Board>().unwrap()));
        for (length, board) in boards.take_while(|(_, on)| on.sides().iter().product::<usize>() <= 14) {
            let loses = Minimax::new(&patterns, &board).loses(0, 2, 0);
            assert_eq!(winner_at(&answer, length), if loses { 2 } else { 1 }, "{board}");
        }
    }

    #[test]
    fn an_unrolled_strategy_names_the_winner(case in cases().prop_filter("large", |c| c.cells() <= 12)) {
        case.agrees_for_two("--unroll");
    }
}
