//! `ex` and `sat` as formulas on every board, as a user runs them.

#![cfg(feature = "search")]

mod common;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use avoidsat::{Answer, Board, Count, Family, Search, Verdict};
use common::{Scratch, census, repository};
use serde_json::{Value, json};

fn frozen(name: &str) -> String {
    repository("tests/frozen").join(name).to_str().unwrap().into()
}

/// A formula in the form of `count`, on one board.
fn value(formula: &Value, sides: &[i64]) -> i64 {
    let term = |term: &Value| {
        let margins = term["margins"].as_array().unwrap().iter().map(|m| m.as_i64().unwrap());
        let factors = sides.iter().zip(margins).map(|(side, margin)| (side - margin).max(0));
        term["coefficient"].as_i64().unwrap() * factors.product::<i64>()
    };
    formula.as_array().unwrap().iter().map(term).sum()
}

#[track_caller]
fn assert_exact(answer: &Value, formula: impl Fn(i64, i64) -> i64) {
    assert_eq!((&answer["verdict"], &answer["size"]), (&json!("exact"), &json!("all")), "{answer}");
    let least = |axis: usize| answer["least"][axis].as_i64().unwrap();
    for (h, w) in [(least(0), least(1)), (least(0), 50), (70, least(1)), (1000, 33)] {
        for bound in ["lower_bound", "upper_bound"] {
            assert_eq!(value(&answer[bound], &[h, w]), formula(h, w), "{answer}");
        }
    }
}

#[test]
fn a_pattern_that_folds_has_the_ex_of_its_frame_in_any_orientation() {
    let s = Scratch::new();
    for pattern in ["110/001/010", "011/100/010", "010/101/001", "111/100/100", "001/001/111"] {
        assert_exact(&s.answer(&format!("ex {pattern}")), |h, w| 2 * h + 2 * w - 4);
    }
    assert_exact(&s.answer("ex 0100/1001/0010 --cert proof"), |h, w| 3 * h + 2 * w - 6);
    s.run("verify proof").exits(0);
    assert_exact(&s.answer("ex 111/000/100/100"), |h, w| 2 * h + 3 * w - 6);
    let cube = s.answer("ex 11/10//10/00");
    assert_eq!(value(&cube["upper_bound"], &[5, 6, 7]), 5 * 6 * 7 - 4 * 5 * 6);
}

#[test]
fn sat_is_exact_where_a_law_meets_a_stretchable_matrix() {
    let s = Scratch::new();
    assert_exact(&s.answer("sat 010/101/001 --cert proof --timeout 3600"), |h, w| h + 2 * w - 1);
    s.run("verify proof").exits(0);
}

#[test]
fn fixed_count_gives_both_bounds_on_all_boards() {
    let s = Scratch::new();
    let count = s.answer("fixed 101/010")["count"].clone();
    for command in ["ex", "sat"] {
        let answer = s.answer(&format!("{command} 101/010"));
        assert_eq!([&answer["lower_bound"], &answer["upper_bound"]], [&count, &count]);
        assert_eq!(answer["least"], json!([1, 1]));
    }
}

#[test]
fn patterns_that_are_not_linear_get_no_upper_bound() {
    for pattern in ["101/110", "011/101", "11/11", "1010/0101"] {
        let answer = Scratch::new().run(&format!("ex {pattern} --json")).exits(3).json();
        assert!(answer.get("upper_bound").is_none() && answer.get("lower_bound").is_some());
    }
}

#[test]
fn a_family_is_bounded_by_its_pattern_that_folds() {
    let s = Scratch::new();
    let answer = s.run("ex 11/11 110/001/010 --json --cert proof").json();
    assert!(value(&answer["upper_bound"], &[100, 100]) <= 396, "{answer}");
    assert!(value(&answer["lower_bound"], &[100, 100]) >= 199, "{answer}");
    assert_eq!(avoidsat::verify(s.path("proof")).unwrap().least().map(<[_]>::len), Some(2));
}

#[test]
fn theorems_answer_for_one_board_of_any_size() {
    let s = Scratch::new();
    let interval = |answer: Value| [answer["lower"].clone(), answer["upper"].clone()];
    assert_eq!(interval(s.answer("ex 111/100/100 --size 1000000 --cert huge")), [3_999_996; 2]);
    assert_eq!(interval(s.answer("ex 111/100/100 --size 4 --method law --cert small")), [12; 2]);
    s.run("verify huge small").exits(0);
    let using = format!("--using {} --timeout 0", frozen("formulas-sat"));
    for (size, sat) in [("1000000", 2_999_999), ("9x12", 29)] {
        let answer = s.answer(&format!("sat 110/001/010 --size {size} {using}"));
        assert_eq!(interval(answer), [sat; 2]);
    }
    assert_eq!(s.answer(&format!("sat 110/001/010 {using}"))["formula"], "2*h + w - 1");
}

#[test]
fn a_witness_bounds_sat_by_a_constant() {
    let (s, witness) = (Scratch::new(), repository("proofs/bounded/q2"));
    let ask = format!("sat 1010/1000/0001/0100 --using {} --timeout 0 --json", witness.display());
    assert_eq!(value(&s.run(&ask).exits(3).json()["upper_bound"], &[50, 900]), 26);
    assert_eq!(s.run(&format!("{ask} --size 1000000")).exits(3).json()["upper"], 26);
}

#[test]
fn the_frozen_certificates_keep_their_formulas() {
    for (name, formula) in [("formulas-ex", "2*h + 2*w - 4"), ("formulas-sat", "2*h + w - 1")] {
        let answer = avoidsat::verify(frozen(name)).unwrap();
        assert_eq!(answer.verdict(), Verdict::Exact);
        assert_eq!(answer.upper_bound().unwrap().expanded(), formula);
    }
}

#[test]
fn a_weaker_answer_does_not_replace_a_better_one() {
    let s = Scratch::new();
    s.answer("ex 111/100/100 --cert proof");
    s.run("ex 111/100/100 --cert proof --timeout 0");
    assert_eq!(s.certificate("proof")["claim"]["verdict"], "exact");
}

/// Every tenth class of the table of brute-force weights.
#[test]
fn the_bounds_enclose_the_values_found_by_brute_force() {
    // A search is ended after the thorough round's matrices and first law, as the rest is slow.
    let (stop, thorough) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicUsize::new(0)));
    let (raised, begun, attempts) = (Arc::clone(&stop), Arc::clone(&thorough), AtomicUsize::new(0));
    let search = Search::new().timeout(Duration::from_secs(3600)).stop_when(Arc::clone(&stop));
    let search = search.on_progress(move |status| match status {
        "searching" => attempts.store(0, Relaxed),
        "beginning the thorough round" => {
            begun.fetch_add(1, Relaxed);
            attempts.store(1, Relaxed);
        }
        "looking for an inequality" if attempts.load(Relaxed) > 0 => {
            raised.store(attempts.fetch_add(1, Relaxed) > 1, Relaxed);
        }
        _ => {}
    });
    let rows = census();
    let mut compared = [0, 0];
    for rows in rows.chunk_by(|a, b| a.pattern == b.pattern).step_by(10).take(7) {
        let family: Family = rows[0].pattern.parse().unwrap();
        let ex = search.ex_on_every_board(&family).unwrap();
        stop.store(false, Relaxed);
        let sat = search.sat_on_every_board(&family).unwrap();
        stop.store(false, Relaxed);
        for row in rows {
            let board: Board = row.size.parse().unwrap();
            let mut compare = |answer: &Answer, value: u64| {
                if board.sides().iter().zip(answer.least().unwrap()).all(|(n, least)| n >= least) {
                    let on = |bound: Option<Count>| bound.and_then(|bound| bound.on(&board).ok());
                    let (lower, upper) = (on(answer.lower_bound()), on(answer.upper_bound()));
                    assert!(lower <= Some(value) && upper.is_none_or(|u| value <= u), "{answer}");
                    compared[0] += lower.iter().len();
                    compared[1] += upper.iter().len();
                }
            };
            compare(&sat, row.counts[0].0);
            compare(&ex, row.counts.last().unwrap().0);
        }
    }
    assert!(compared.iter().all(|&count| count >= 8), "{compared:?}");
    assert!(thorough.load(Relaxed) >= 4, "{thorough:?}");
}
