//! A strip's values agree with brute force on short boards, and with the plain version on long ones.

mod common;
#[path = "plain/strip.rs"]
mod plain;

use avoidsat_kernel::ErrorKind;
use avoidsat_kernel::matrix::Objective;
use avoidsat_kernel::matrix::{Board, Family, Matrix};
use avoidsat_kernel::scan::strip::{Profile, Strip};
use avoidsat_kernel::stop::Stop;
use common::oracle::{self, any_board, any_family, seeded};
use itertools::Itertools;
use proptest::prelude::*;

const OPTIMA: [Objective; 3] = [Objective::Ex, Objective::Sat, Objective::Ssat];

fn any_strip() -> impl Strategy<Value = (Family, Strip)> {
    prop_oneof![3 => Just(2), 1 => Just(3)].prop_flat_map(|d| {
        let board = if d == 2 { any_board(2, 3, 9) } else { any_board(3, 2, 8) };
        let strip = (board, 0..d).prop_map(|(board, axis)| Strip::along(&board, axis).unwrap());
        (any_family(d), strip)
    })
}

fn profile(family: &Family, strip: &Strip, objective: Objective) -> Profile {
    Profile::new(family, strip, objective, &Stop::default()).unwrap()
}

/// Whether a matrix, given by its entries, is of the kind that this objective is taken over.
fn qualifies(
    copies: &[Vec<usize>],
    cells: usize,
    one: impl Fn(usize) -> bool,
    objective: Objective,
) -> bool {
    let zeros = |copy: &Vec<usize>| copy.iter().copied().filter(|&c| !one(c)).collect_vec();
    let lacking = copies.iter().map(zeros).collect_vec();
    let avoids = || lacking.iter().all(|zeros| !zeros.is_empty());
    let blocked = || (0..cells).all(|cell| one(cell) || lacking.iter().any(|z| z[..] == [cell]));
    match objective {
        Objective::Ex => avoids(),
        Objective::Sat => avoids() && blocked(),
        Objective::Ssat => blocked(),
    }
}

fn by_brute_force(family: &Family, board: &Board, objective: Objective) -> usize {
    let (copies, cells) = (oracle::placements(family, board), board.cells());
    let fits = |ones: &u32| qualifies(&copies, cells, |cell| ones >> cell & 1 == 1, objective);
    let mut all = (0..1u32 << cells).sorted_by_key(|ones| ones.count_ones());
    let best = if objective == Objective::Ex { all.rfind(fits) } else { all.find(fits) };
    best.unwrap().count_ones() as usize
}

fn is_of_its_kind(family: &Family, matrix: &Matrix, objective: Objective) -> bool {
    let copies = oracle::placements(family, matrix.board());
    qualifies(&copies, matrix.board().cells(), |cell| matrix.get(cell), objective)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn short_boards_agree_with_brute_force((family, strip) in any_strip()) {
        for objective in OPTIMA {
            let profile = profile(&family, &strip, objective);
            for length in 1..=12 / strip.slice().cells() {
                let expected = by_brute_force(&family, &strip.board(length).unwrap(), objective);
                prop_assert_eq!(profile.at(length), expected, "{:?} at {}", objective, length);
            }
        }
    }

    #[test]
    fn long_boards_agree_with_the_plain_version((family, strip) in any_strip()) {
        for objective in OPTIMA {
            let profile = profile(&family, &strip, objective);
            let (from, longest) = (profile.linear.from, profile.linear.from + 8);
            let values = (1..=longest).map(|length| profile.at(length)).collect_vec();
            prop_assert_eq!(&values, &plain::values(&family, &strip, objective, longest).unwrap());
            let formula = (profile.linear.slope * (from - 1)) as isize + profile.linear.intercept;
            prop_assert_ne!(profile.linear.values.last().map(|&last| last as isize), Some(formula));
            for length in [1, from, longest] {
                let matrix = profile.matrix(length).unwrap();
                prop_assert_eq!(matrix.weight(), values[length - 1]);
                prop_assert!(is_of_its_kind(&family, &matrix, objective));
            }
        }
    }
}

/// With s x t ones forbidden on k rows, the value is (s - 1) n + (t - 1) C(k, s) once n is as large
/// as that constant.
#[test]
fn all_ones_patterns_follow_the_formula_of_culik() {
    for (pattern, strip, slope, intercept) in [
        ("11/11", "3xn", 1, 3),
        ("11/11", "nx5", 1, 10),
        ("111/111", "4xn", 1, 12),
        ("111/111/111", "4xn", 2, 8),
        ("111/111/111", "5xn", 2, 20),
    ] {
        let profile = profile(&pattern.parse().unwrap(), &strip.parse().unwrap(), Objective::Ex);
        assert_eq!(
            (profile.linear.slope, profile.linear.intercept),
            (slope, intercept),
            "{pattern} on {strip}"
        );
        assert_eq!(profile.linear.from, intercept as usize);
    }
}

/// Their states take 2 and 7 words. The frame's weight is that of every maximal matrix.
#[test]
fn states_of_several_words_give_the_known_weights() {
    for (pattern, height, slope, intercept) in [("10/01", 12, 1, 11), ("100/010/001", 13, 2, 22)] {
        let strip = format!("{height}xn").parse().unwrap();
        let profile = profile(&pattern.parse().unwrap(), &strip, Objective::Ex);
        assert_eq!(
            (profile.linear.slope, profile.linear.intercept),
            (slope, intercept),
            "{pattern}"
        );
    }
}

#[test]
fn a_strip_that_is_too_high_or_is_stopped_gives_no_values() {
    let (family, stop) = ("111/111/111".parse().unwrap(), Stop::default());
    let kind = |strip: &str, objective| {
        Profile::new(&family, &strip.parse().unwrap(), objective, &stop).unwrap_err().kind()
    };
    assert_eq!(kind("17xn", Objective::Ex), ErrorKind::Limit);
    assert_eq!(kind("3x3xn", Objective::Ex), ErrorKind::Input);
    stop.raise();
    assert!(OPTIMA.iter().all(|&objective| kind("7xn", objective) == ErrorKind::Stopped));
}
