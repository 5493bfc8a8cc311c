//! Known values, and what is left when a search is cut short.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Map, Value, json};

use crate::common::{BINARY, Scratch, census, have, shared};

fn values(scratch: &Scratch, line: &str) -> Vec<u64> {
    let answers = scratch.run(&format!("{line} --json")).exits(0).lines();
    let value = |answer: &Value| {
        assert_eq!((&answer["verdict"], &answer["lower"]), (&json!("exact"), &answer["upper"]));
        answer["lower"].as_u64().unwrap()
    };
    answers.iter().map(value).collect()
}

fn weight(matrix: &Value) -> usize {
    matrix.as_str().unwrap().matches('1').count()
}

#[test]
fn the_spectrum_and_its_counts_reproduce_the_census() {
    let scratch = Scratch::new();
    for row in census() {
        let line = format!("spectrum {} --size {} --count --threads 1", row.pattern, row.size);
        let answer = scratch.answer(&line);
        let weights: Vec<u64> = row.counts.iter().map(|pair| pair.0).collect();
        let counts: Map<_, _> = row.counts.iter().map(|(w, n)| (w.to_string(), json!(n))).collect();
        let shown: Vec<usize> = answer["matrices"].as_array().unwrap().iter().map(weight).collect();
        assert_eq!(answer["weights"], json!(weights), "{line}");
        assert_eq!(json!(shown), json!(weights), "{line}");
        assert_eq!(answer["counts"], json!(counts), "{line}");
        assert_eq!(answer["counts_certified"], false);
    }
}

#[test]
fn ex_reproduces_the_zarankiewicz_numbers_up_to_9x9() {
    let Some(path) = shared("reference/zarankiewicz.csv") else { return };
    let (scratch, table) = (Scratch::new(), fs::read_to_string(path).unwrap());
    let mut compared = 0;
    for k in 2..=4 {
        let found = values(&scratch, &format!("ex ones:{k}x{k} --size 1..9x1..9 --threads 1"));
        for row in table.lines().filter(|row| row.contains(",exact,")) {
            let numbers: Vec<usize> = row.split(',').take(5).map(|n| n.parse().unwrap()).collect();
            if let [a, _, m @ ..=9, n @ ..=9, z] = numbers[..]
                && a == k
            {
                assert_eq!(found[9 * (m - 1) + n - 1], z as u64, "{row}");
                assert_eq!(found[9 * (n - 1) + m - 1], z as u64, "{row}, transposed");
                compared += 1;
            }
        }
    }
    assert!(compared >= 80, "only {compared} entries were compared");
}

#[test]
fn known_sequences_are_reproduced() {
    let scratch = Scratch::new();
    let squares = values(&scratch, "ex 11/11 --size 1..13 --cert range");
    assert_eq!(squares, [1, 3, 6, 9, 12, 16, 21, 24, 29, 34, 39, 45, 52]);
    assert_eq!(scratch.run("verify range --json").exits(0).lines().len(), 13);
    assert_eq!(values(&scratch, "ex 111/111 --size 4..9"), [12, 16, 21, 28, 33, 39]);
    assert_eq!(values(&scratch, "ex 101/110 --size 4..8"), [11, 15, 20, 24, 29]);
    assert_eq!(values(&scratch, "ex perm:1324 --size 4..8"), [15, 22, 29, 36, 43]);
    assert_eq!(values(&scratch, "sat perm:2413 --size 4..7"), [15, 19, 21, 24]);
    assert_eq!(values(&scratch, "sat 11/11 --size 14"), [27]);
    assert_eq!(values(&scratch, "sat ones:3x3 --size 9"), [32]);
    assert_eq!(values(&scratch, "sat ones:2x2x2 --size 4"), [37]);
}

#[test]
fn rows_and_columns_are_not_confused() {
    let scratch = Scratch::new();
    // Two rows may share two columns; three columns may have one full row.
    assert_eq!(values(&scratch, "ex ones:2x3 --size 2x7"), [9]);
    assert_eq!(values(&scratch, "ex ones:2x3 --size 7x2"), [14]);
    assert_eq!(values(&scratch, "ex ones:2x3 --size 7x3"), [15]);
}

#[test]
fn both_solvers_and_both_encodings_agree() {
    let scratch = Scratch::new();
    for options in ["--solver varisat", "--encoding direct", "--encoding circuit", "--threads 2"] {
        let options = format!("{options} --method solver");
        assert_eq!(values(&scratch, &format!("ex 101/110 --size 6 {options}")), [20]);
        assert_eq!(values(&scratch, &format!("sat 101/110 --size 5 {options}")), [13]);
    }
}

#[test]
fn a_law_answers_on_boards_of_any_size() {
    let scratch = Scratch::new();
    assert_eq!(values(&scratch, "ex 101/010 --size 1000000 --cert huge"), [2_999_998]);
    scratch.run("verify huge").exits(0);
    let answer = scratch.answer("sat 11/10 --size 30x40");
    assert_eq!((&answer["lower"], weight(&answer["matrices"][0])), (&json!(69), 69));
    assert_eq!(scratch.answer("spectrum 10/01 --size 100")["weights"], json!([199]));
    scratch.rejects("huge", "`upper`", |certificate, _| certificate["claim"]["upper"] = json!(7));
}

#[test]
fn an_outside_checker_accepts_the_refutations() {
    if have("rate") {
        let scratch = Scratch::new();
        scratch.answer("spectrum 101/110 --size 5 --method solver --cert proof");
        assert!(scratch.rate_accepts("proof") >= 2);
    }
}

#[test]
fn the_spectrum_takes_the_methods_that_can_give_one() {
    let scratch = Scratch::new();
    let by_solver = scratch.answer("spectrum 101/110 --size 5 --method solver --cert c");
    assert_eq!(by_solver["weights"], json!([13, 14, 15]));
    assert!(!crate::has_step(scratch.certificate("c"), "sweep"));
    assert_eq!(scratch.answer("spectrum 10/01 --size 5 --method law")["weights"], json!([9]));
    scratch.run("spectrum 101/110 --size 5 --method growing").refused("`growing` is not for");
    scratch.run("spectrum 101/110 --size 5 --method strip").refused("`strip` is not for");
    scratch.run("spectrum 11 --cells staircase:3 --method law").refused("not for a shape");
}

#[test]
fn a_timeout_leaves_a_certified_interval_and_the_best_matrix() {
    let scratch = Scratch::new();
    for (command, shown) in [("ex", "lower"), ("sat", "upper")] {
        let line = format!("{command} 101/110 --size 16 --timeout 0.3 --cert {command} --json");
        let answer = scratch.run(&line).exits(3).json();
        assert_eq!(answer["verdict"], "unknown");
        assert!(answer["lower"].as_u64() < answer["upper"].as_u64());
        assert_eq!(answer[shown], weight(&answer["matrices"][0]));
        scratch.run(&format!("verify {command}")).exits(0);
    }
    let line = "spectrum 101/110 --size 12..13 --count --timeout 0.2 --cert range --json";
    let answers = scratch.run(line).exits(3).lines();
    assert_eq!(answers.len(), 2);
    for answer in answers {
        assert_ne!(answer["undecided"], json!([]));
        assert_eq!(answer["counts"], Value::Null);
    }
    scratch.run("verify range").exits(0);
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_rows_so_far() {
    let scratch = Scratch::new();
    let arguments = "ex 101/110 --size 5..40 --json --cert range --timeout 60".split(' ');
    let mut child = scratch.command(BINARY).args(arguments).stdout(Stdio::piped()).spawn().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(rows.next().unwrap().unwrap().contains("\"exact\""));
    scratch.interrupt(&child);
    assert!(rows.count() < 30);
    crate::common::Run::from(child.wait_with_output().unwrap()).exits(crate::common::INTERRUPTED);
    scratch.run("verify range").exits(0);
}

#[test]
fn bad_input_is_refused() {
    let scratch = Scratch::new();
    scratch.run("ex 11/11 --size 3x3x3").refused("dimension");
    scratch.run("ex 11/11 --size 100 --method solver").refused("too large to search");
    scratch.run("spectrum 11/11 --size 40 --count").refused("too large for counting");
}
