//! What all the questions share: their options, their help, and showing what was asked.

use crate::common::Scratch;

const QUESTIONS: [&str; 9] =
    ["fixed", "ex", "sat", "ssat", "spectrum", "bounded", "growth", "game", "inspect"];

#[test]
fn every_answer_shows_the_pattern_once() {
    let scratch = Scratch::new();
    let ranges =
        ["fixed", "ex", "sat", "ssat", "spectrum", "game"].map(|name| (name, "--size 2..3"));
    let others = [
        ("ex", "--size 2..3xn"),
        ("ex", "--size 2..3 --list"),
        ("ex", "--size 2..3 --explain"),
        ("ex", "--size 2..3 --table csv -o ex.csv"),
        ("game", "--size 2..3 --table csv -o game.csv"),
        ("sat", "--cells staircase:3"),
    ];
    for (name, options) in ranges.into_iter().chain(others) {
        let text = scratch.run(&format!("{name} perm:21 {options}")).exits(0).stdout;
        assert!(text.starts_with("Pattern:\n  . 1\n  1 .\n\n"), "{name} {options}: {text}");
        assert_eq!(text.matches("Pattern:").count(), 1, "{name} {options}: {text}");
    }
}

#[test]
fn a_printed_table_has_its_pattern_beside_it() {
    for name in ["ex", "game"] {
        for format in ["csv", "latex", "bfile"] {
            let run = Scratch::new().run(&format!("{name} perm:21 --size 2..3 --table {format}"));
            assert!(run.exits(0).stderr.contains("the table is for 01/10"));
        }
    }
}

#[test]
fn a_question_takes_just_the_options_that_its_help_shows() {
    let scratch = Scratch::new();
    let options = ["size 2", "matrix 11/00", "from 10/00", "list", "count", "players 3", "unroll"];
    for name in QUESTIONS {
        let help = scratch.run(&format!("{name} --help")).exits(0).stdout;
        for option in options {
            let flag = format!("--{}", option.split(' ').next().unwrap());
            let is_shown = help.lines().any(|line| line.split_whitespace().next() == Some(&flag));
            let run = scratch.run(&format!("{name} 10/01 --{option} --timeout 0"));
            let is_refused = run.code == 2 && run.stderr.contains(&format!("takes no {flag}"));
            assert_ne!(is_shown, is_refused, "{name} {flag}: {}", run.stderr);
        }
    }
}

#[test]
fn the_help_begins_with_the_main_job() {
    let help = Scratch::new().run("--help").exits(0).stdout;
    assert!(help.contains("\n\nProve and check:\n  fixed "), "{help}");
}
