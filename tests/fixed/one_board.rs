use serde_json::json;

use crate::common::{Scratch, census, have};

fn agrees_with_the_census(options: &str) {
    let scratch = Scratch::new();
    for row in census() {
        let answer =
            scratch.answer(&format!("fixed {} --size {} {options}", row.pattern, row.size));
        let case = format!("{} on {}", row.pattern, row.size);
        if let [(weight, _)] = row.counts[..] {
            assert_eq!(
                (&answer["verdict"], &answer["weight"]),
                (&json!("fixed"), &json!(weight)),
                "{case}"
            );
        } else {
            assert_eq!(answer["verdict"], "not-fixed", "{case}");
            for matrix in answer["matrices"].as_array().unwrap() {
                let ones = matrix.as_str().unwrap().matches('1').count() as u64;
                assert!(row.counts.iter().any(|&(weight, _)| weight == ones), "{case}");
            }
        }
    }
}

// The counter is forced, since a theorem would use neither encoding.
#[test]
fn census_by_cadical_and_the_direct_encoding() {
    agrees_with_the_census("--solver cadical --encoding direct --method counter");
}

#[test]
fn census_by_cadical_and_the_circuit() {
    agrees_with_the_census("--solver cadical --encoding circuit --method counter");
}

#[test]
fn census_by_varisat_and_the_direct_encoding() {
    agrees_with_the_census("--solver varisat --encoding direct --method counter");
}

#[test]
fn census_by_varisat_and_the_circuit() {
    agrees_with_the_census("--solver varisat --encoding circuit --method counter");
}

#[test]
fn census_by_default() {
    agrees_with_the_census("");
}

#[test]
fn each_method_gives_the_known_weights_and_a_certificate() {
    for options in [
        "--method theorem",
        "--method theorem --solver varisat",
        "--method law",
        "--method law --encoding direct --solver varisat",
        "--method law --encoding circuit",
        "--method counter",
    ] {
        let scratch = Scratch::new();
        let run = scratch.run(&format!("fixed 10/01 --size 1..3x4..6 --json --cert c {options}"));
        let weights: Vec<_> =
            run.exits(0).lines().iter().map(|line| line["weight"].clone()).collect();
        assert_eq!(json!(weights), json!([4, 5, 6, 5, 6, 7, 6, 7, 8]), "{options}");
        assert_eq!(scratch.run("verify c --json").exits(0).lines().len(), 9);
        let cube = scratch.answer(&format!("fixed identity:2x2x2 --size 3x4x2 {options}"));
        assert_eq!(cube["weight"], 24 - 2 * 3);
    }
}

#[test]
fn the_identity_in_four_dimensions() {
    let answer = Scratch::new().answer("fixed identity:2x2x2x2 --size 3x3x2x4 --method law");
    assert_eq!(answer["weight"], 72 - 2 * 2 * 3);
}

#[test]
fn small_boards_mislead() {
    let scratch = Scratch::new();
    for (case, verdict) in [
        ("1010/0101 --size 4", "fixed"),
        ("1010/0101 --size 5", "not-fixed"),
        ("1100/0110/0011 --size 5", "fixed"),
        ("1100/0110/0011 --size 4x6", "fixed"),
        ("1100/0110/0011 --size 5x6", "not-fixed"),
    ] {
        assert_eq!(scratch.answer(&format!("fixed {case}"))["verdict"], verdict, "{case}");
    }
}

#[test]
fn a_pattern_without_a_law_falls_back_to_the_counter() {
    let answer = Scratch::new().answer("fixed perm:1432 ones:5x5 --size 6");
    assert_eq!((&answer["weight"], answer.get("law")), (&json!(27), None));
}

#[test]
fn large_boards_cost_no_more_than_their_reason() {
    let scratch = Scratch::new();
    assert_eq!(scratch.answer("fixed 101/010 --size 1000000 --cert c")["weight"], 2_999_998);
    assert_eq!(scratch.answer("verify c")["claim"]["size"], "1000000x1000000");
    assert_eq!(scratch.answer("fixed perm:1432 --size 3x1000000000")["weight"], 3_000_000_000u64);
    assert_eq!(scratch.answer("fixed 11/11 --size 30")["verdict"], "not-fixed");
    assert_eq!(scratch.answer("fixed perm:2413 --size 14")["verdict"], "not-fixed");
}

#[test]
fn running_out_of_time_is_unknown() {
    for solver in ["cadical", "varisat"] {
        let scratch = Scratch::new();
        let run = scratch.run(&format!(
            "fixed perm:1432 ones:5x5 --size 14 --timeout 0.5 --solver {solver} --json --cert c"
        ));
        let answer = run.exits(3).json();
        assert_eq!((&answer["verdict"], &answer["certified"]), (&json!("unknown"), &json!(false)));
        assert_eq!(scratch.answer("verify c")["claim"]["verdict"], "unknown");
    }
}

#[test]
fn a_certificate_in_hand_is_a_step() {
    let scratch = Scratch::new();
    scratch.answer("fixed 101/010 --cert theorem");
    let answer = scratch.answer("fixed 101/010 --size 50 --using theorem --cert board");
    assert_eq!(answer["weight"], 148);
    assert_eq!(scratch.certificate("board")["steps"], scratch.certificate("theorem")["steps"]);
    assert_eq!(scratch.answer("fixed 11/11 --size 3 --using theorem")["verdict"], "not-fixed");
}

#[test]
fn people_get_drawings_a_sentence_and_a_reason() {
    let scratch = Scratch::new();
    let text = scratch.run("fixed 10/01 --size 9").exits(0).stdout;
    for part in ["1 .\n  . 1", "every maximal 9x9 matrix has exactly 17 ones", "a counting law"] {
        assert!(text.contains(part), "{text}");
    }
    let text = scratch.run("fixed 11/11 --size 3").exits(0).stdout;
    assert!(text.lines().any(|l| l.contains("weight 5") && l.contains("weight 6")), "{text}");
}

#[test]
fn inspect_says_what_a_matrix_is() {
    let inspect = |matrix: &str| Scratch::new().answer(&format!("inspect 10/01 --matrix {matrix}"));
    assert_eq!(inspect("010/000/001")["copy"], json!([[1, 2], [3, 3]]));
    assert_eq!(inspect("10/00")["open"], json!([[1, 2], [2, 1]]));
    let maximal = inspect("111/100/100");
    assert_eq!((&maximal["verdict"], &maximal["weight"]), (&json!("maximal"), &json!(5)));
}

#[test]
fn rate_accepts_what_is_emitted() {
    if !have("rate") {
        return;
    }
    let scratch = Scratch::new();
    for (folder, options, least, name) in [
        ("counter", "--size 5 --method counter", 2, "lighter"),
        ("varisat", "--size 5 --method counter --solver varisat", 2, "lighter"),
        ("trivial", "--size 2x3 --method counter", 2, "lighter"),
        ("law", "--size 7 --method law", 1, "law"),
        ("theorem", "", 2, "law"),
    ] {
        scratch.answer(&format!("fixed 101/010 {options} --cert {folder}"));
        assert!(scratch.rate_accepts(folder) >= least);
        for extension in ["lrat", "drat"] {
            let stem = format!("{folder}-emitted/{name}");
            scratch.run(&format!("check-proof {stem}.cnf {stem}.{extension}")).exits(0);
        }
    }
}
