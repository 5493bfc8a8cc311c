//! Lemmas as a whole: any question may use any, and an answer keeps just those that it needs.

use itertools::Itertools;
use proptest::prelude::*;
use serde_json::{Value, json};

use avoidsat_kernel::claim::{self, Question};
use avoidsat_kernel::matrix::{Board, Family, Ground, Matrix, Objective};
use avoidsat_kernel::rules::{Known, Memo, Session, lines, rank};

use crate::common::oracle;
use crate::support::*;
use crate::weights::arithmetic;

#[test]
fn an_answer_keeps_the_steps_that_it_needs_and_their_premises() {
    let known = arithmetic().verify(&never()).unwrap().known().clone();
    let kept = |board: &str| {
        let question = Question::Extreme(Objective::Ex, parse::<Board>(board).into());
        let answer =
            claim::answer(&known, question, &Session::new(&Memo::default(), &never())).unwrap();
        answer.steps().iter().map(|step| known.place(step).unwrap()).collect_vec()
    };
    assert_eq!(kept("4x4"), [0, 2, 3, 4, 5]);
    assert_eq!(kept("3x4"), [0, 2]);
    assert!(kept("5x5").is_empty());
}

#[test]
fn lemmas_are_learnt_only_about_the_same_patterns() {
    let theirs = arithmetic().verify(&never()).unwrap().known().clone();
    let learnt = |family: &str| {
        let mut known = Known::new(&parse(family));
        known.learn(&theirs);
        known.learn(&theirs);
        known.steps().len()
    };
    assert_eq!([learnt("11/11"), learnt("111/111"), learnt("11/11 1")], [6, 0, 0]);
}

#[test]
fn boxes_bound_sat_on_every_board() {
    let sum =
        json!([{"coefficient": 1, "margins": [0, 0]}, {"coefficient": -1, "margins": [1, 1]}]);
    let good = Case::good(
        json!({"command": "sat", "patterns": ["11/11"], "size": "all", "verdict": "exact",
            "lower_bound": sum, "upper_bound": sum, "least": [1, 1]}),
        json!([{"boxes": {}}, {"frame": {}}]),
    );
    good.set("/claim/patterns/0", "11/10").rejected("11/10 lacks a 1 where two of its lines");
    good.set("/claim/command", "ex").rejected("gives `verdict`");
}

#[test]
fn a_diagonal_must_avoid_the_patterns() {
    let good = Case::good(
        json!({"command": "ex", "patterns": ["11", "01/10"], "size": "all", "verdict": "unknown",
            "least": [1, 1], "diagonal": true}),
        json!([{"diagonal": {"flipped": [false, false]}}]),
    );
    let flipped = "/steps/0/diagonal/flipped";
    good.set(flipped, [true, true]).accepted();
    good.set(flipped, [false, true]).rejected("the ones of 01/10 run along the diagonal");
    good.set(flipped, [false]).rejected("must run one way on each axis");
    good.set("/claim/patterns/0", "010").rejected("the ones of 010 run along the diagonal");
    good.set("/claim/command", "sat").rejected("the unknown key `diagonal`");
}

/// Steps that need no solver. Many do not hold of a given family.
fn candidates(family: &Family, board: &Board, matrix: &Matrix, flipped: &[bool]) -> Vec<Value> {
    let mut steps = vec![
        json!({"frame": {}}),
        json!({"boxes": {}}),
        json!({"cross": {}}),
        json!({"diagonal": {"flipped": flipped}}),
        json!({"no-room": {"size": board}}),
        json!({"witness": matrix}),
        json!({"ssat-witness": matrix}),
        json!({"lines": {"size": board, "least": lines::bound(family, board, &never()).unwrap()}}),
        json!({"rank": {"size": board, "least": rank::bound(family, board, &never()).unwrap()}}),
    ];
    let strip =
        board.sides()[1..].iter().fold("n".to_owned(), |text, side| format!("{text}x{side}"));
    for objective in ["ex", "sat", "ssat"] {
        steps.push(example(objective, &matrix.to_string()));
        if board.cells() / board.sides()[0] <= 3 {
            steps.push(json!({"strip": {"strip": strip, "objective": objective}}));
        }
    }
    steps
}

proptest! {
    #![proptest_config(oracle::seeded(300))]

    #[test]
    fn every_interval_holds_the_true_value((family, board) in oracle::any_case(12), seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let matrix = Matrix::from_fn(&board, |_| random.bool()).unwrap();
        let flipped = board.sides().iter().map(|_| random.bool()).collect_vec();
        let mut known = Known::new(&family);
        for step in candidates(&family, &board, &matrix, &flipped) {
            if let Some(Ok(one)) = random.bool().then(|| proved(&family, [step])) {
                known.learn(&one);
            }
        }
        let (weights, copies) = (oracle::weights(&family, &board), oracle::placements(&family, &board));
        let masks = copies.iter().map(|copy| copy.iter().map(|cell| 1 << cell).sum::<u32>()).collect_vec();
        let is_semisaturating = |&ones: &u32| {
            (0..board.cells()).all(|c| ones >> c & 1 == 1 || masks.iter().any(|m| m & !ones == 1 << c))
        };
        let ssat = (0..1 << board.cells()).filter(is_semisaturating).map(u32::count_ones).min();
        for (objective, value) in [
            (Objective::Ex, *weights.last().unwrap()),
            (Objective::Sat, *weights.first().unwrap()),
            (Objective::Ssat, ssat.unwrap() as usize),
        ] {
            let interval = known.interval(objective, &Ground::from(&board));
            prop_assert!((interval.lower.weight..=interval.upper.weight).contains(&value), "{objective}");
        }
    }
}
