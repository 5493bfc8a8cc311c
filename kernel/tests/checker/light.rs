//! Bounds on sat by the sweep, by lines and by the rank of boxes, and on ex from a smaller avoider.

use itertools::Itertools;
use proptest::prelude::*;
use serde_json::{Value, json};

use avoidsat_kernel::ErrorKind::{Limit, Stopped};
use avoidsat_kernel::matrix::{Board, Family, Ground, Matrix};
use avoidsat_kernel::rules::{example, lines, rank};
use avoidsat_kernel::scan::sweep::{Reading, tuned};

use crate::common::oracle;
use crate::plain;
use crate::support::*;

fn swept(reading: &Reading, below: usize) -> Option<Matrix> {
    let slices = tuned::lightest(reading, below, &never(), &mut |_| Ok(())).unwrap();
    slices.map(|slices| reading.matrix(slices).unwrap())
}

fn maximal_weight(family: &Family, board: &Board, matrix: &Matrix) -> Option<usize> {
    Ground::from(board).avoider(family, matrix, &never()).ok()?.is_empty().then(|| matrix.weight())
}

/// The tuned sweep must find this weight with any room to spare, and nothing below it.
fn assert_sweep_finds(family: &Family, board: &Board, reading: &Reading, sat: usize) {
    assert!(swept(reading, sat).is_none(), "{family} on {board}");
    for below in [sat + 1, sat + 3, usize::MAX] {
        let found = swept(reading, below).unwrap();
        assert_eq!(maximal_weight(family, board, &found), Some(sat), "{family} on {board}");
    }
}

fn one_pattern(rows: usize, columns: usize) -> impl Strategy<Value = Family> {
    let pattern = oracle::any_matrix(Board::new(&[rows, columns]).unwrap());
    pattern.prop_filter_map("no 1", |pattern| Family::new(vec![pattern]).ok())
}

proptest! {
    #![proptest_config(oracle::seeded(300))]

    #[test]
    fn both_sweeps_agree_with_the_oracle(
        (family, board) in oracle::any_case(15), axis in 0..4usize, reversed: bool,
    ) {
        let sat = *oracle::weights(&family, &board).first().unwrap();
        let axis = axis % board.dimension();
        let reading = Reading::new(&family, &board, axis, reversed).unwrap();
        assert_sweep_finds(&family, &board, &reading, sat);
        if board.cells() / board.sides()[axis] <= 5 {
            let found = reading.matrix(plain::lightest(&reading)).unwrap();
            prop_assert_eq!(maximal_weight(&family, &board, &found), Some(sat));
        }
    }

    #[test]
    fn lines_and_boxes_never_claim_too_much((family, board) in oracle::any_case(15)) {
        let sat = *oracle::weights(&family, &board).first().unwrap();
        prop_assert!(lines::bound(&family, &board, &never()).unwrap() <= sat);
        prop_assert!(rank::of_boxes(&family, &board) <= Some(sat));
    }

    #[test]
    fn lines_are_counted_as_defined((family, board) in oracle::any_case(25)) {
        let copies = oracle::placements(&family, &board);
        let along = |axis: usize| {
            let line = |cell: usize| cell - board.coordinate(cell, axis) * board.stride(axis);
            let need = |cell: usize| {
                let through = copies.iter().filter(|copy| copy.contains(&cell));
                let others = |copy: &Vec<usize>| copy.iter().filter(|&&c| line(c) == line(cell)).count() - 1;
                through.map(others).min().unwrap_or(usize::MAX)
            };
            let weight = |cells: Vec<usize>| {
                (0..).find(|&w| cells.iter().filter(|&&cell| need(cell) > w).count() <= w).unwrap()
            };
            (0..board.cells()).into_group_map_by(|&cell| line(cell)).into_values().map(weight).sum()
        };
        prop_assert_eq!(lines::bound(&family, &board, &never()).ok(), (0..board.dimension()).map(along).max());
    }

    #[test]
    fn a_padded_avoider_avoids((family, small) in oracle::any_case(9), more in [0..3usize, 0..3]) {
        let sides = small.sides().iter().zip(more.iter().cycle()).map(|(side, more)| side + more);
        let board = Board::new(&sides.collect_vec()).unwrap();
        if let Some(offsets) = example::offsets(&family, &small, &board) {
            let moved = |point: &Vec<usize>| board.cell(&point.iter().zip(&offsets).map(|(x, by)| x + by).collect_vec());
            for avoider in oracle::maximal_matrices(&family, &small).iter().take(3) {
                let ones = avoider.points().iter().map(moved).collect_vec();
                let large = Matrix::from_fn(&board, |cell| ones.contains(&cell)).unwrap();
                prop_assert!(!oracle::contains(&family, &large));
            }
        }
    }
}

proptest! {
    #![proptest_config(oracle::seeded(40))]

    #[test]
    fn the_tuned_sweep_agrees_with_the_plain_one_beyond_the_oracle(
        family in prop_oneof![one_pattern(3, 3), one_pattern(3, 4), one_pattern(2, 4)], reversed: bool,
    ) {
        let board = parse("4x7");
        let reading = Reading::new(&family, &board, 1, reversed).unwrap();
        let sat = reading.matrix(plain::lightest(&reading)).unwrap().weight();
        assert_sweep_finds(&family, &board, &reading, sat);
    }
}

/// Across the long side these have more than 64 and more than 128 tails, and across the short one few.
#[test]
fn wide_sets_of_tails_give_the_same_value() {
    for (family, board) in [("1000/0110/0001", "4x8"), ("101/010/100", "3x11")] {
        let (family, board): (Family, Board) = (parse(family), parse(board));
        let along = |axis| Reading::new(&family, &board, axis, false).unwrap();
        let sat = swept(&along(1), usize::MAX).unwrap().weight();
        assert_sweep_finds(&family, &board, &along(0), sat);
    }
    let (family, board): (Family, Board) = (parse("1000/0111/0001"), parse("3x12"));
    let along = |axis| Reading::new(&family, &board, axis, false).unwrap();
    assert_sweep_finds(&family, &board, &along(0), swept(&along(1), usize::MAX).unwrap().weight());
}

fn sat(pattern: &str, size: &str, (lower, upper): (u64, u64), step: Value) -> Case {
    let verdict = if lower == upper { "exact" } else { "unknown" };
    Case::good(
        json!({"command": "sat", "patterns": [pattern], "size": size, "verdict": verdict,
            "lower": lower, "upper": upper, "matrices": []}),
        json!([step, {"frame": {}}]),
    )
}

#[test]
fn a_sweep_may_not_claim_more_than_it_shows() {
    let sweep = json!({"sweep": {"size": "5x5", "axis": 1, "reversed": true, "least": 14}});
    let good = sat("110/001/010", "5x5", (14, 16), sweep);
    let at = |key: &str| format!("/steps/0/sweep/{key}");
    good.set(&at("least"), 15).rejected("the sweep shows only sat >= 14, not 15");
    good.set(&at("least"), u64::MAX).rejected("the sweep shows only sat >= 14");
    good.set(&at("least"), 13).rejected("gives `lower` as 14, but the evidence shows 13");
    good.set(&at("axis"), 2).rejected("the board 5x5 has no axis 2");
    good.set("/claim/patterns/0", "110/101/001").rejected("the sweep shows only sat >= 12");
    good.renamed("5x5", "17x5").fails(Limit, "a slice of 17 cells is too large");
    good.renamed("5x5", "5x1000").fails(Limit, "a sweep takes at most 4096 cells");
    good.renamed("5x5", "16x5").set("/claim/patterns/0", "111/111/111").fails(Limit, "tails");
}

#[test]
fn a_long_sweep_can_be_stopped() {
    let reading = Reading::new(&parse("111/101/111"), &parse("8x8"), 0, false).unwrap();
    let stop = never();
    stop.raise();
    assert_fails(tuned::lightest(&reading, 28, &stop, &mut |_| Ok(())), Stopped, "interrupted");
}

#[test]
fn lines_and_boxes_bound_a_board_of_any_size() {
    let (size, frame) = ("1000000x2000000", 5_999_996);
    let good = sat(
        "111/101/111",
        size,
        (2_000_002, frame),
        json!({"lines": {"size": size, "least": 2_000_002}}),
    );
    good.set("/steps/0/lines/least", 2_000_003)
        .rejected("the lines show only sat >= 2000002, not 2000003");
    let good =
        sat("111/111/111", size, (frame, frame), json!({"rank": {"size": size, "least": frame}}));
    good.set("/steps/0/rank/least", frame + 1).rejected("the rank shows only");
    good.set("/claim/patterns/0", "111/101/111").fails(Limit, "the rank bound needs at most");
    sat(
        "101/000/101",
        size,
        (2_999_999, frame),
        json!({"rank": {"size": size, "least": 2_999_999}}),
    );
}

#[test]
fn a_padded_matrix_must_avoid_and_have_room_for_empty_lines() {
    let good = Case::good(
        json!({"command": "ex", "patterns": ["11/11", "111"], "size": "3x4", "verdict": "unknown",
            "lower": 6, "upper": 12, "matrices": []}),
        json!([{"padded": {"size": "3x4", "matrix": "110/101/011"}}]),
    );
    let with = |matrix: &str| good.set("/steps/0/padded/matrix", matrix);
    with("110/110/011").rejected("a matrix contains the pattern 11/11");
    with("110/101/011/000").rejected("cannot be added to a 4x3 avoider");
    with("1//1").rejected("dimension");
    good.set("/claim/patterns", ["1110", "0111"]).rejected("cannot be added to a 3x3 avoider");
    good.set("/claim/patterns", ["11/11", "0111"]).accepted();
    good.set("/claim/command", "sat").rejected("gives `lower` as 6, but the evidence shows 0");
}

#[test]
fn a_board_without_a_witness_may_be_excluded_for_an_image() {
    let (by, turn) =
        (&refuted("1/1", "2x2", json!("witness"))["refuted"], "/steps/0/no-witness/image");
    let image = json!({"axes": [1, 0], "flipped": [false, true]});
    let good = Case::good(
        json!({"command": "bounded", "patterns": ["11"], "size": "all", "verdict": "unknown",
            "excluded": 2}),
        json!([{"no-witness": {"side": 2, "image": image, "query": by["query"], "refutation": by["refutation"]}}]),
    );
    good.set(&format!("{turn}/axes"), [0, 1]).rejected("step `2x2-witness`");
    good.set("/steps/0/no-witness/side", 0).rejected("side must be at least 1");
    good.set("/steps/0/no-witness/query", query("2x2", json!({"heavier": 2})))
        .rejected("not a witness");
    good.set("/claim/patterns/0", "1//1").rejected("not supported in 3 dimensions");
    good.set(&format!("{turn}/axes"), [0, 0]).rejected("no reflection or rotation");
    good.set(&format!("{turn}/flipped"), [true]).rejected("no reflection or rotation");
}
