//! An answer says all that is known, even with no time to search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::common::Scratch;

fn bounds(answer: &Value) -> (u64, u64) {
    (answer["lower"].as_u64().unwrap(), answer["upper"].as_u64().unwrap())
}

fn at_once(scratch: &Scratch, line: &str) -> Vec<Value> {
    let answers = scratch.run(&format!("{line} --timeout 0 --json")).lines();
    assert!(!answers.is_empty(), "{line}");
    answers
}

#[test]
fn lower_bounds_on_ex_never_fall_as_the_board_grows() {
    for (patterns, solved, range) in [
        ("11/11", "9", "9..30"),
        ("11/11 10/01/10", "5", "5..70"),
        ("110/110/000 111/101", "5", "5..16"),
        ("11/11 101/010", "4x5", "4x5..40"),
        ("ones:2x2x2 10/01//01/10", "3", "3..9"),
    ] {
        let scratch = Scratch::new();
        let (ex, _) =
            bounds(&scratch.answer(&format!("ex {patterns} --size {solved} --cert small")));
        let answers =
            at_once(&scratch, &format!("ex {patterns} --size {range} --using small --cert all"));
        let lower = answers.iter().map(|answer| bounds(answer).0).collect_vec();
        assert!(lower[0] == ex && lower.is_sorted() && lower[2] > ex, "{patterns}: {lower:?}");
        for answer in &answers {
            let listed = answer["matrices"][0].as_str().map(|m| m.matches('1').count() as u64);
            assert!(listed.is_none_or(|weight| weight == bounds(answer).0), "{answer}");
        }
        scratch.run("verify all").exits(0);
    }
}

#[test]
fn a_family_has_a_matrix_on_any_board_and_passes_it_on() {
    let (scratch, family) = (Scratch::new(), "11/11 10/01/10");
    let (lower, _) =
        bounds(&at_once(&scratch, &format!("ex {family} --size 1000 --cert first"))[0]);
    assert!(lower >= 10);
    let larger = at_once(&scratch, &format!("ex {family} --size 1000000 --using first"));
    assert!(bounds(&larger[0]).0 >= lower);
    assert!(bounds(&at_once(&scratch, &format!("sat {family} --size 8"))[0]).1 < 25);
}

#[test]
fn ex_may_fall_where_empty_lines_cannot_be_added() {
    let answers = Scratch::new().run("ex 10 01 --size 1x1..3 --json").exits(0).lines();
    assert_eq!(answers.iter().map(bounds).collect_vec(), [(1, 1), (0, 0), (0, 0)]);
}

#[test]
fn sat_uses_a_witness_on_boards_of_any_size() {
    let scratch = Scratch::new();
    let constant =
        scratch.answer("bounded perm:2413 --threads 1 --cert b")["upper"].as_u64().unwrap();
    for size in ["9", "30", "100", "12x5000", "1000000"] {
        let line = format!("sat perm:2413 --size {size} --using b --cert c{size}");
        assert!(bounds(&at_once(&scratch, &line)[0]).1 <= constant, "{size}");
        scratch.run(&format!("verify c{size}")).exits(0);
    }
    let unhurried = scratch.run("sat perm:2413 --size 100 --using b --timeout 1 --json").exits(3);
    assert!(bounds(&unhurried.json()).1 <= constant);
}

#[test]
fn sat_of_an_all_ones_pattern_is_exact_on_any_board() {
    let scratch = Scratch::new();
    for (pattern, size, sat) in [
        ("11/11", "37", 73),
        ("ones:3x3", "17", 64),
        ("ones:2x3", "70x100", 238),
        ("ones:2x2x2", "100", 29_701),
        ("11/11", "1000000", 1_999_999),
    ] {
        let line = format!("sat {pattern} --size {size} --cert c{size}");
        assert_eq!(bounds(&scratch.answer(&line)), (sat, sat));
        assert_eq!(bounds(&at_once(&scratch, &line)[0]), (sat, sat));
        scratch.run(&format!("verify c{size}")).exits(0);
    }
}

#[test]
fn a_lower_bound_on_sat_grows_with_the_board() {
    let scratch = Scratch::new();
    for (patterns, side, least) in [
        ("101/010/100", 9, 9),
        ("101/010/100", 500, 500),
        ("111/111/110 ones:4x4", 40, 40),
        ("11/11 ones:3x3", 100, 199),
    ] {
        let answer = &at_once(&scratch, &format!("sat {patterns} --size {side}"))[0];
        assert!(bounds(answer).0 >= least, "{answer}");
    }
}

#[test]
fn the_best_matrices_are_found() {
    let scratch = Scratch::new();
    assert_eq!(bounds(&scratch.answer("sat 111/100/100 --size 8")), (23, 23));
    assert_eq!(bounds(&scratch.answer("ex 111/010/111 --size 8")), (38, 38));
}

#[test]
fn a_pattern_and_its_images_get_one_constant() {
    let scratch = Scratch::new();
    let constant =
        |pattern: &str| scratch.answer(&format!("bounded {pattern} --threads 1"))["upper"].clone();
    assert_eq!(constant("perm:2413"), constant("perm:3142"));
    assert!(constant("perm:2413").as_u64() <= Some(33));
    let images = [
        "1010/1000/0001/0100",
        "0101/0001/1000/0010",
        "0100/0001/1000/1010",
        "1100/0001/1000/0010",
    ];
    assert!(images.map(constant).iter().all_equal());
    for (index, pattern) in images.iter().enumerate() {
        let first = scratch.answer(&format!("bounded {pattern} --cert c{index}"));
        scratch.run(&format!("verify c{index}")).exits(0);
        let again = &at_once(&scratch, &format!("bounded {pattern} --using c{index}"))[0];
        assert_eq!((&again["upper"], &again["excluded"]), (&first["upper"], &json!(6)));
    }
}

#[test]
fn sat_on_every_board_has_the_constant_of_a_witness() {
    let scratch = Scratch::new();
    let constant = scratch.answer("bounded perm:2413 --threads 1")["upper"].clone();
    let request = avoidsat::Request::new(
        avoidsat::Ask::Sat,
        avoidsat::Search::new().read_patterns(&["perm:2413"]).unwrap().patterns(),
    );
    // The search goes on to look for a lower bound, so it is ended once it has the witness.
    let (stop, hunted) = (Arc::new(AtomicBool::new(false)), AtomicBool::new(false));
    let raised = Arc::clone(&stop);
    let search = avoidsat::Search::new().threads(1).timeout(Duration::from_secs(3600));
    let search = search.stop_when(stop).on_progress(move |status| {
        let is_hunting = status.contains("witness");
        raised.fetch_or(hunted.fetch_or(is_hunting, Relaxed) && !is_hunting, Relaxed);
    });
    let upper = search.answer(&request).unwrap().single().unwrap().upper_bound().unwrap();
    assert_eq!(json!(upper.on(&"1000x500".parse().unwrap()).unwrap()), constant);
}

#[test]
fn the_rank_gives_sat_of_an_all_ones_pattern_on_every_board() {
    let scratch = Scratch::new();
    assert_eq!(scratch.answer("sat 11/11 --cert c")["formula"], "h + w - 1");
    assert_eq!(scratch.answer("sat ones:3x3 --timeout 0")["formula"], "2*h + 2*w - 4");
    scratch.run("verify c").exits(0);
}

#[test]
fn a_board_that_the_solver_could_take_has_the_formulas_too() {
    let answer = Scratch::new().answer("ex 11/10 11/01 10/11 01/11 --size 64 --timeout 600");
    assert_eq!(bounds(&answer), (126, 126));
}

#[test]
fn a_diagonal_bounds_ex_where_no_formula_does() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch.run("ex 11 1/1 --cert c --json --timeout 0").exits(3).json()["diagonal"],
        true
    );
    scratch.run("verify c").exits(0);
    assert_eq!(bounds(&scratch.answer("ex 11 1/1 --size 1000000")), (1_000_000, 1_000_000));
    assert_eq!(bounds(&at_once(&scratch, "ex 11 1/1 --size 900x1000")[0]).0, 900);
}

#[test]
fn ssat_of_a_large_pattern_is_decided() {
    let scratch = Scratch::new();
    assert_eq!(scratch.answer("ssat identity:15 --cert c")["verdict"], "bounded");
    scratch.run("verify c").exits(0);
}
