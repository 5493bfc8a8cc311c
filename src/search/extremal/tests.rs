//! The searches, the shortcuts and the theory of witnesses, against brute force.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use serde_json::json;

use super::bounded::CONDITIONS;
use super::{ask, count};
use crate::claim::{Fact, Question, Scope, Verdict};
use crate::encode::Goal;
use crate::encode::extremal::{Bound, run_lengths};
use crate::matrix::{Board, Family, Ground, Matrix, Objective, Survey};
use crate::oracle::{self, any_board, any_case, any_family, any_matrix, context, seeded};
use crate::rules::{linear, rank, witness::expandable_lines};
use crate::search::Study;
use crate::solve::choices::{self, Encoding};
use crate::solve::{Incremental, Method, Tuning};
use crate::stop::Stop;

fn matrices(fact: &Fact) -> Vec<Matrix> {
    serde_json::from_value(json!(fact)["matrices"].take()).unwrap()
}

/// The spectrum, after ex and sat have been found to be its ends.
fn answers(family: &Family, board: &Board) -> Vec<usize> {
    let context = context();
    let extreme = |objective| Question::Extreme(objective, Scope::One(board.into()));
    let questions =
        [extreme(Objective::Ex), extreme(Objective::Sat), Question::Spectrum(board.into())];
    let answers = questions.map(|q| Study::new(family).answer(&context, &q, Method::Auto).unwrap());
    assert!(answers.iter().all(|answer| answer.verdict() == Verdict::Exact));
    let weights: Vec<usize> = matrices(answers[2].fact()).iter().map(Matrix::weight).collect();
    assert_eq!(json!(answers[0].fact())["upper"], json!(weights.last()));
    assert_eq!(json!(answers[1].fact())["lower"], json!(weights.first()));
    weights
}

fn model(cnf: &crate::encode::Cnf, board: &Board) -> Option<Matrix> {
    let mut solver = Incremental::new(&context(), cnf, &Tuning::default()).unwrap();
    solver.solve(&[], None).unwrap().then(|| solver.model(board.cells()).matrix(board).unwrap())
}

/// Every goal on the board, with all shortcuts and the sharpest bounds there are.
fn assert_shortcuts_change_nothing(family: &Family, board: &Board) {
    let (weights, symmetries) = (oracle::weights(family, board), ask::symmetries(family));
    let cuts = board.sides().iter().enumerate().flat_map(|(axis, &n)| iproduct!([axis], 1..n));
    let bound =
        |size: Board| Bound { upper: *oracle::weights(family, &size).last().unwrap(), size };
    let bounds = cuts.map(|(axis, k)| bound(board.resized(axis, k).unwrap())).collect_vec();
    let (least, most) = (*weights.first().unwrap(), *weights.last().unwrap());
    for w in least.saturating_sub(2)..=most + 1 {
        for (goal, expected, bounds) in [
            (Goal::Heavier(w), most > w, bounds.clone()),
            (Goal::Lighter(w), least < w, Vec::new()),
            (Goal::Maximal(Some(w)), weights.contains(&w), Vec::new()),
        ] {
            let (query, shortcuts) = ask::narrowed(
                family,
                &symmetries,
                board,
                goal,
                Encoding::Auto,
                bounds,
                &Stop::default(),
            )
            .unwrap();
            let found = model(
                &shortcuts.encode(&query, family, board, &Stop::default()).unwrap().cnf,
                board,
            );
            assert_eq!(found.is_some(), expected, "{family} on {board}: {goal:?}");
        }
    }
}

/// The definition: the first lines of a long enough run of expandable rows, and of columns.
fn expandable_runs(family: &Family, matrix: &Matrix, lengths: [usize; 2]) -> Option<[usize; 2]> {
    let (board, copies) = (matrix.board(), oracle::placements(family, matrix.board()));
    let full_with =
        |cell: usize| copies.iter().any(|c| c.iter().all(|&o| o == cell || matrix.get(o)));
    let run = |axis: usize| {
        let on = |cell: usize, at| (at..at + lengths[axis]).contains(&board.coordinate(cell, axis));
        let starts = 0..(board.sides()[axis] + 1).saturating_sub(lengths[axis]);
        starts.into_iter().find(|&at| (0..board.cells()).all(|c| !on(c, at) || full_with(c)))
    };
    if full_with(usize::MAX) { None } else { Some([run(0)?, run(1)?]) }
}

/// The matrix with more empty rows and columns at these places.
fn pumped(matrix: &Matrix, at: [usize; 2], extra: [usize; 2]) -> Matrix {
    let sides = matrix.board().sides();
    let board = Board::new(&[sides[0] + extra[0], sides[1] + extra[1]]).unwrap();
    let moved = |p: &Vec<usize>| {
        board.cell(&[0, 1].map(|a| p[a] + if p[a] < at[a] { 0 } else { extra[a] }))
    };
    let ones = matrix.points().iter().map(moved).collect_vec();
    Matrix::from_fn(&board, |cell| ones.contains(&cell)).unwrap()
}

fn assert_pumps(family: &Family, maximal: &Matrix) {
    let at = expandable_runs(family, maximal, run_lengths(family)).unwrap();
    for extra in [[0, 1], [1, 0], [3, 2]] {
        let survey = family.survey(&pumped(maximal, at, extra), &Stop::default()).unwrap();
        assert_eq!(survey, Survey::Avoids { open: Vec::new() }, "{family}: {maximal}");
    }
}

fn has_witness(family: &Family, board: &Board) -> bool {
    let query =
        choices::query(family, board, Goal::Witness, Encoding::Auto, &Stop::default()).unwrap();
    let found = model(&query.encode(family, board, &Stop::default()).unwrap().cnf, board);
    found
        .inspect(|matrix| assert!(expandable_lines(family, matrix, &Stop::default()).is_ok()))
        .is_some()
}

/// Patterns with a single 1 give witnesses on boards that brute force can cover.
fn family_with_lone_ones() -> impl Strategy<Value = Family> {
    let lone = (any_board(2, 3, 3), 0..9usize).prop_map(|(shape, at)| {
        Matrix::from_fn(&shape, |cell| cell == at % shape.cells()).unwrap()
    });
    (any_family(2), prop::collection::vec(lone, 1..=3))
        .prop_map(|(family, lone)| Family::new([family.patterns(), &lone].concat()).unwrap())
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn answers_and_counts_agree_with_brute_force((family, board) in any_case(16)) {
        let matrices = oracle::maximal_matrices(&family, &board);
        let counts = matrices.iter().counts_by(Matrix::weight).into_iter().map(|(w, n)| (w, n as u64));
        let counts: BTreeMap<usize, u64> = counts.collect();
        prop_assert_eq!(answers(&family, &board), counts.keys().copied().collect_vec());
        prop_assert!(rank::bound(&family, &board, &Stop::default()).unwrap() <= *counts.keys().next().unwrap());
        prop_assert_eq!(count::counts(&context(), &family, &(&board).into()).unwrap(), counts);
    }

    #[test]
    fn shortcuts_keep_every_query_as_it_was((family, board) in any_case(16)) {
        assert_shortcuts_change_nothing(&family, &board);
    }

    #[test]
    fn witnesses_are_as_defined_and_can_be_pumped(
        family in family_with_lone_ones(),
        board in any_board(2, 4, 16),
    ) {
        let mut any = false;
        for matrix in oracle::maximal_matrices(&family, &board) {
            let defined = expandable_runs(&family, &matrix, run_lengths(&family)).is_some();
            prop_assert_eq!(expandable_lines(&family, &matrix, &Stop::default()).is_ok(), defined);
            if defined {
                assert_pumps(&family, &matrix);
            }
            any |= defined;
        }
        prop_assert_eq!(has_witness(&family, &board), any);
    }

    #[test]
    fn a_pattern_that_is_called_linear_has_no_witness(
        pattern in any_board(2, 4, 16).prop_flat_map(|shape| (any_matrix(shape.clone()), any_matrix(shape)))
            .prop_map(|(a, b)| Matrix::from_fn(a.board(), |cell| a.get(cell) && b.get(cell)).unwrap())
            .prop_filter("no 1", |pattern| pattern.weight() > 0),
    ) {
        if CONDITIONS.into_iter().any(|condition| linear::holds(&pattern, condition)) {
            let family = Family::new(vec![pattern]).unwrap();
            prop_assert!(!has_witness(&family, &"7x7".parse().unwrap()));
        }
    }
}

#[test]
fn patterns_that_are_sortable_on_one_axis_agree_with_brute_force() {
    let families = ["110/110", "101/101", "11/00/11", "11/11/00", "110/110 1/1/1", "11/11 101/110"];
    for (family, board) in iproduct!(families, ["3x5", "4x4", "5x3"]) {
        let (family, board): (Family, Board) = (family.parse().unwrap(), board.parse().unwrap());
        assert_shortcuts_change_nothing(&family, &board);
        assert!(oracle::weights(&family, &board).into_iter().eq(answers(&family, &board)));
    }
}

/// Smaller boards come into play only beyond brute force, so the count, which uses no SAT and no
/// bound, is the oracle here.
#[test]
fn answers_that_rest_on_smaller_boards_agree_with_the_count() {
    let cases = [
        ("101/110", "4x7"),
        ("110/011/101", "6x5"),
        ("1010/0101", "5x6"),
        ("1100/0110/0011", "5x6"),
        ("101/000/011", "7x4"),
        ("110/110 10/01/10", "5x6"),
        ("11/10//10/01", "3x3x3"),
    ];
    for (family, board) in cases {
        let (family, board): (Family, Board) = (family.parse().unwrap(), board.parse().unwrap());
        let counts = count::counts(&context(), &family, &(&board).into()).unwrap();
        assert_eq!(answers(&family, &board), counts.into_keys().collect_vec(), "{family}");
    }
}

#[test]
fn witnesses_for_patterns_with_empty_lines_can_be_pumped() {
    for pattern in ["0010/1000/0000/0001/0100", "0010/1000/0000/0000/0001/0100"] {
        let family: Family = pattern.parse().unwrap();
        let verified =
            Study::new(&family).answer(&context(), &Question::Bounded, Method::Auto).unwrap();
        assert_eq!(verified.verdict(), Verdict::Bounded);
        assert_pumps(&family, &matrices(verified.fact())[0]);
    }
}

#[test]
fn one_expandable_row_is_too_few_for_two_adjacent_empty_rows() {
    let family: Family = "1/0/0/1 0/1/0".parse().unwrap();
    let matrix: Matrix = "1/0/1".parse().unwrap();
    // Its middle row is expandable, and yet repeating that row makes a copy.
    assert_eq!(
        family.survey(&matrix, &Stop::default()).unwrap(),
        Survey::Avoids { open: Vec::new() }
    );
    assert!(oracle::contains(&family, &pumped(&matrix, [1, 0], [1, 0])));
    let reason = expandable_lines(&family, &matrix, &Stop::default()).unwrap_err().to_string();
    assert!(reason.contains("no 2 adjacent expandable rows"), "{reason}");
}

#[test]
fn copies_are_not_listed_without_the_memory_for_them() {
    use crate::search::greedy::Filler;
    let (family, board): (Family, Board) = ("11/11".parse().unwrap(), "60x60".parse().unwrap());
    let stop = crate::stop::Stop::default()
        .gauged_by(crate::memory::MemoryLimit::new(Some(100 << 20), false));
    assert!(crate::search::walk::Walk::new(&family, &Ground::from(&board), &stop).is_err());
    let refusal = Filler::new(&family, &board, &stop).err().unwrap();
    assert_eq!(refusal.kind(), crate::ErrorKind::Stopped);
}
