//! Growing lists just the heavy avoiders, each once, whichever version runs.

mod common;

use std::ops::ControlFlow;
use std::sync::Mutex;

use avoidsat_kernel::ErrorKind;
use avoidsat_kernel::matrix::{Board, Family, Matrix};
use avoidsat_kernel::scan::growing::{Growth, Part, plain};
use avoidsat_kernel::stop::Stop;
use common::oracle::{self, any_board, any_case, any_matrix, seeded};
use itertools::Itertools;
use proptest::prelude::*;

fn rows_first(board: &Board) -> Vec<usize> {
    let sides = board.sides().iter().enumerate();
    sides.flat_map(|(axis, side)| vec![axis; side - 1]).collect()
}

fn ordered(
    case: impl Strategy<Value = (Family, Board)>,
) -> impl Strategy<Value = (Family, Board, Vec<usize>)> {
    case.prop_flat_map(|(family, board)| {
        (Just(family), Just(board.clone()), Just(rows_first(&board)).prop_shuffle())
    })
}

fn listed(growth: &Growth, part: Part, threads: usize) -> Vec<Matrix> {
    let all = Mutex::new(Vec::new());
    let visit = |matrix| {
        all.lock().unwrap().push(matrix);
        ControlFlow::Continue(())
    };
    assert!(growth.each(part, threads, &Stop::default(), visit).unwrap().is_continue());
    all.into_inner().unwrap().into_iter().sorted().collect()
}

fn listed_plainly(growth: &Growth) -> Vec<Matrix> {
    let mut all = Vec::new();
    let visit = |matrix| {
        all.push(matrix);
        ControlFlow::Continue(())
    };
    assert!(plain::each(growth, &Stop::default(), visit).unwrap().is_continue());
    all.into_iter().sorted().collect()
}

fn by_brute_force(family: &Family, board: &Board, least: usize) -> Vec<Matrix> {
    let mask = |copy: &Vec<usize>| copy.iter().map(|cell| 1u32 << cell).sum();
    let copies: Vec<u32> = oracle::placements(family, board).iter().map(mask).collect();
    let heavy = (0..1u32 << board.cells()).filter(|ones| ones.count_ones() as usize >= least);
    let avoiders = heavy.filter(|ones| copies.iter().all(|copy| ones & copy != *copy));
    let matrix = |ones: u32| Matrix::from_fn(board, |cell| ones >> cell & 1 == 1).unwrap();
    avoiders.map(matrix).sorted().collect()
}

fn ex(family: &Family, board: &Board, order: &[usize]) -> usize {
    let growth = |least| Growth { family, board, least, order };
    let occurs = |&least: &usize| growth(least).any(Part::WHOLE, 1, &Stop::default()).unwrap();
    (0..=board.cells()).rfind(|least| occurs(least).is_some()).unwrap()
}

/// Boards on which looking ahead has room to prune.
fn larger_case() -> impl Strategy<Value = (Family, Board)> {
    let pattern = any_board(2, 3, 9).prop_flat_map(any_matrix);
    let family = pattern.prop_filter_map("no 1", |pattern| Family::new(vec![pattern]).ok());
    (family, (4..=5usize, 4..=5usize).prop_map(|(h, w)| Board::new(&[h, w]).unwrap()))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn both_versions_agree_with_brute_force(
        (family, board, order) in ordered(any_case(16)),
        slack in 0..4usize,
    ) {
        let least = (oracle::weights(&family, &board).last().unwrap() + 1).saturating_sub(slack);
        let growth = Growth { family: &family, board: &board, least, order: &order };
        let expected = by_brute_force(&family, &board, least);
        prop_assert_eq!(&listed(&growth, Part::WHOLE, 1), &expected);
        prop_assert_eq!(&listed_plainly(&growth), &expected);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn looking_ahead_loses_no_matrix((family, board, order) in ordered(larger_case())) {
        let least = ex(&family, &board, &order);
        let growth = Growth { family: &family, board: &board, least, order: &order };
        // With a third axis of length 1, the tuned version does not look ahead.
        let deepened = |board: &Board| Board::new(&[board.sides(), &[1]].concat()).unwrap();
        let deepen = |m: &Matrix| Matrix::new(deepened(m.board()), m.entries().to_vec()).unwrap();
        let deep_family = Family::new(family.patterns().iter().map(deepen).collect()).unwrap();
        let deep = Growth { family: &deep_family, board: &deepened(&board), ..growth };
        let flat = listed(&growth, Part::WHOLE, 1).iter().map(deepen).collect_vec();
        prop_assert!(flat == listed(&deep, Part::WHOLE, 1));
    }
}

#[test]
fn threads_and_parts_share_the_work_without_loss() {
    let (family, board) = (&"11/11".parse().unwrap(), &"6x6".parse().unwrap());
    let growth = Growth { family, board, least: 16, order: &[0, 1].repeat(5) };
    let whole = listed(&growth, Part::WHOLE, 1);
    assert_eq!(whole.len(), 64_800);
    assert!(listed(&growth, Part::WHOLE, 3) == whole);
    let parts = (0..3).map(|index| listed(&growth, Part { index, of: 3 }, 2));
    assert!(parts.inspect(|part| assert!(!part.is_empty())).kmerge().eq(whole));
}

/// Their slices need a second byte, and their tracks a second word.
#[test]
fn wide_slices_give_what_narrow_ones_do() {
    for (patterns, size) in [("101/011 1111", "2x10"), ("10/00//00/01", "3x3x2")] {
        let (family, board) = (&patterns.parse().unwrap(), &size.parse().unwrap());
        let narrow = rows_first(board);
        let (least, wide) =
            (ex(family, board, &narrow), narrow.iter().rev().copied().collect_vec());
        let by = |order| listed(&Growth { family, board, least, order }, Part::WHOLE, 1);
        assert!(by(&narrow) == by(&wide), "{patterns}");
    }
}

#[test]
fn a_board_beyond_the_tables_is_grown_plainly() {
    let (family, board) = (&"1/1 11".parse().unwrap(), &"1x30".parse().unwrap());
    let growth = Growth { family, board, least: 1, order: &[1; 29] };
    assert_eq!(listed(&growth, Part::WHOLE, 2).len(), 30);
    assert_eq!(listed(&Growth { least: 2, ..growth }, Part::WHOLE, 2), []);
}

#[test]
fn an_order_that_misses_the_board_is_rejected() {
    let (family, board) = (&"11/11".parse().unwrap(), &"3x3".parse().unwrap());
    for order in [&[0, 1, 0][..], &[0, 0, 0, 1], &[0, 1, 0, 1, 1], &[0, 1, 0, 1, 2]] {
        let growth = Growth { family, board, least: 7, order };
        let error = growth.any(Part::WHOLE, 1, &Stop::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Rejected);
        assert!(error.to_string().contains("does not lead from one cell to 3x3"), "{error}");
    }
}

#[test]
fn stopped_work_proves_nothing() {
    let (family, board) = (&"11/11".parse().unwrap(), &"12x12".parse().unwrap());
    let growth = Growth { family, board, least: 46, order: &[0, 1].repeat(11) };
    let stop = Stop::default().within(std::time::Duration::from_millis(30));
    assert_eq!(growth.any(Part::WHOLE, 2, &stop).unwrap_err().kind(), ErrorKind::Stopped);
}
