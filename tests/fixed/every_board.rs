use std::collections::BTreeMap;

use crate::common::{Scratch, census};

const PATIENT: &str = "--timeout 10m";

#[test]
fn the_census_has_22_theorems_and_47_counterexamples() {
    let mut classes = BTreeMap::new();
    for row in census() {
        *classes.entry(row.pattern).or_insert(true) &= row.counts.len() == 1;
    }
    assert_eq!((classes.len(), classes.values().filter(|&&fixed| fixed).count()), (69, 22));
    for (pattern, fixed) in classes {
        let scratch = Scratch::new();
        let answer = scratch.answer(&format!("fixed {pattern} --cert c {PATIENT}"));
        assert_eq!(answer["verdict"], if fixed { "fixed" } else { "not-fixed" }, "{pattern}");
        assert_eq!(answer["size"] == "all", fixed);
        assert_eq!(scratch.answer("verify c")["claim"]["verdict"], answer["verdict"]);
    }
}

#[test]
fn permutations_empty_lines_and_families_are_proved() {
    for pattern in [
        "perm:1234",
        "perm:1243",
        "perm:2143",
        "101",
        "10/00/01",
        "100/110",
        "010",
        "111 1111",
        "10/01//",
    ] {
        let answer = Scratch::new().answer(&format!("fixed {pattern} {PATIENT}"));
        assert_eq!(answer["verdict"], "fixed", "{pattern}");
    }
}

#[test]
fn formulas_are_stated_for_thin_boards_too() {
    let scratch = Scratch::new();
    assert_eq!(scratch.answer("fixed 10/01")["formula"], "h + w - 1");
    assert_eq!(scratch.answer("fixed 101/010")["formula"], "h*w - (h-1)*max(0, w-2)");
    assert_eq!(
        scratch.answer("fixed identity:2x2x2")["formula"],
        "n1*n2*n3 - (n1-1)*(n2-1)*(n3-1)"
    );
}

#[test]
fn rotations_and_reflections_get_the_same_answer() {
    let fixed = [
        "110/001", "011/100", "001/110", "100/011", "10/10/01", "01/01/10", "01/10/10", "10/01/01",
    ];
    let cubes = ["01/00//00/10", "00/10//01/00", "00/01//10/00"];
    for pattern in fixed.iter().chain(&cubes) {
        let answer = Scratch::new().answer(&format!("fixed {pattern} {PATIENT}"));
        assert_eq!(answer["verdict"], "fixed", "{pattern}");
    }
    for pattern in [
        "1100/0110/0011",
        "0011/0110/1100",
        "100/110/011/001",
        "001/011/110/100",
        "1010/0101",
        "01/10/01/10",
    ] {
        let answer = Scratch::new().answer(&format!("fixed {pattern} {PATIENT}"));
        assert_eq!(answer["verdict"], "not-fixed", "{pattern}");
    }
}

#[test]
fn an_open_question_lists_its_certified_boards() {
    let scratch = Scratch::new();
    let answer =
        scratch.run("fixed perm:1432 --method law --timeout 3 --json --cert c").exits(3).json();
    assert_eq!(answer["verdict"], "unknown");
    assert_eq!(answer["boards"][0], serde_json::json!({ "size": "4x4", "weight": 15 }));
    assert_eq!(scratch.answer("verify c")["claim"]["boards"], answer["boards"]);
    scratch.rejects("c", "`verdict`", |c, _| c["claim"]["verdict"] = "fixed".into());
    scratch.rejects("c", "`boards`", |c, _| c["claim"]["boards"][0]["weight"] = 14.into());
    scratch.rejects("c", "`verdict`", |c, _| c["claim"]["size"] = "4x4".into());
    scratch.rejects("c", "`boards`", |c, _| drop(c["steps"].as_array_mut().unwrap().remove(1)));
}

#[test]
fn a_theorem_serves_whichever_question_it_was_found_for() {
    let scratch = Scratch::new();
    scratch.answer("game 101/010 --cert game");
    scratch.answer("ex 101/010 --size 100 --cert ex");
    for folder in ["game", "ex"] {
        let answer = scratch.answer(&format!("fixed 101/010 --using {folder} --timeout 0"));
        assert_eq!(answer["verdict"], "fixed", "{folder}");
        let answer =
            scratch.answer(&format!("sat 101/010 --size 500 --using {folder} --timeout 0"));
        assert_eq!(answer["lower"], 1498, "{folder}");
    }
}

#[test]
fn a_long_range_ends_soon_after_its_time_even_with_a_theorem() {
    let scratch = Scratch::new();
    scratch.answer("fixed 10/01 --cert theorem");
    for command in ["fixed", "ex", "sat", "spectrum", "game"] {
        let run = |size| {
            scratch
                .run(&format!("{command} 10/01 --size {size} --using theorem --timeout 0 --json"))
        };
        assert_eq!(run("200..90000").exits(3).lines().len(), 100, "{command}");
        assert_eq!(run("200..202").lines().len(), 3, "{command}");
    }
}

#[test]
fn an_open_question_carries_on_from_the_boards_in_hand() {
    let scratch = Scratch::new();
    for (question, key) in [("fixed perm:1432", "weight"), ("game 11/11", "winner")] {
        let name = &question[..4];
        let one = scratch.answer(&format!("{question} --size 5 --cert {name}-one"));
        let resume = |from: &str, to: &str| {
            let line =
                format!("{question} --using {name}-{from} --cert {name}-{to} --timeout 0 --json");
            scratch.run(&line).exits(3).json()["boards"].clone()
        };
        let boards = resume("one", "all");
        assert_eq!((&boards[0]["size"], &boards[0][key]), (&one["size"], &one[key]));
        assert_eq!(resume("all", "again"), boards);
        let back = scratch.answer(&format!("{question} --size 5 --using {name}-again --timeout 0"));
        assert_eq!(back[key], one[key]);
        scratch.run(&format!("verify {name}-again")).exits(0);
    }
}

#[test]
fn a_counterexample_that_sampling_misses_is_found_on_the_smaller_board() {
    let answer = Scratch::new().answer(&format!("fixed perm:1235647 {PATIENT}"));
    assert_eq!((&answer["verdict"], &answer["size"]), (&"not-fixed".into(), &"8x8".into()));
}

#[test]
fn what_is_proved_of_ex_and_sat_settles_fixed_count_and_the_game() {
    let scratch = Scratch::new();
    for (name, pattern, verdict) in [("a", "1010/0101", "fixed"), ("b", "11/11", "not-fixed")] {
        for command in ["ex", "sat"] {
            scratch.answer(&format!("{command} {pattern} --size 4 --cert {name}-{command}"));
        }
        let given = format!("{pattern} --size 4 --using {name}-ex --using {name}-sat --timeout 0");
        assert_eq!(scratch.answer(&format!("fixed {given}"))["verdict"], verdict);
        scratch.run(&format!("game {given}")).exits(if verdict == "fixed" { 0 } else { 3 });
    }
}
