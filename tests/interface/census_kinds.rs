//! `avoidsat census` by cropping, and of lists, permutations and light patterns.

use std::fs;

use serde_json::Value;

use crate::common::{Scratch, repository};

fn take(scratch: &Scratch, options: &str) -> Vec<Value> {
    scratch.run(&format!("census {options} --only fixed --json --timeout 5m")).exits(0).lines()
}

fn patterns(records: &[Value]) -> Vec<&str> {
    records.iter().map(|record| record["patterns"][0].as_str().unwrap()).collect()
}

/// The classes with fixed count in a table of the plain census.
fn fixed_in(table: &str) -> Vec<String> {
    let text = fs::read_to_string(repository(table)).unwrap();
    let fixed = text.lines().filter(|row| row.contains(",fixed,"));
    fixed.map(|row| row.split(',').next().unwrap().into()).collect()
}

#[test]
fn cropping_leaves_the_classes_that_the_plain_census_proves() {
    let scratch = Scratch::new();
    let records = take(&scratch, "--shape 4x3 --unrefuted --out out");
    assert_eq!(patterns(&records), fixed_in("proofs/census/up-to-3x4.csv"));
    assert!(records.iter().all(|record| record["verdict"] == "fixed"));
    let folder = "out/certificates/4x3/unrefuted";
    let verified = scratch.run(&format!("verify {folder} --json")).exits(0).lines();
    assert_eq!(verified[0]["claim"]["unrefuted"], Value::from(patterns(&records)));

    let file = scratch.path(&format!("{folder}/certificate.json"));
    let whole = fs::read_to_string(&file).unwrap();
    let mut spoilt: Value = serde_json::from_str(&whole).unwrap();
    spoilt["steps"][0]["census"]["counterexamples"].as_array_mut().unwrap().pop();
    fs::write(&file, spoilt.to_string()).unwrap();
    let rejected = scratch.run(&format!("verify {folder} --json")).exits(1).lines();
    assert!(rejected[0]["reason"].as_str().unwrap().contains("has no counterexample"));
    // Another run mends it.
    assert_eq!(take(&scratch, "--shape 4x3 --unrefuted --out out").len(), records.len());
    assert_eq!(fs::read_to_string(&file).unwrap(), whole);
}

#[test]
fn cropping_takes_empty_lines_and_further_dimensions() {
    let scratch = Scratch::new();
    let listed = take(&scratch, "--shape 2x3 --unrefuted --empty-lines --exact --ones 2 --out a");
    assert_eq!(patterns(&listed), ["100/001"]);
    let cubes = take(&scratch, "--shape 2x2x2 --unrefuted --exact --ones 2 --out b");
    assert_eq!(patterns(&cubes), ["10/00//00/01"]);
}

#[test]
fn permutations_and_light_patterns_come_once_for_each_class() {
    let scratch = Scratch::new();
    let three = ["100/001/010", "100/010/001"];
    assert_eq!(
        patterns(&take(&scratch, "--permutations 3 --out a")),
        ["1", "10/01", three[0], three[1]]
    );
    assert_eq!(patterns(&take(&scratch, "--permutations 3 --exact --out a --shard 0/1")), three);
    assert_eq!(
        patterns(&take(&scratch, "--shape 3x3 --ones 3 --exact --out a --shard 0/1")),
        three
    );
    assert_eq!(patterns(&take(&scratch, "--shape 9x9 --ones 2 --out b")), ["1", "11", "10/01"]);
}

#[test]
fn a_list_is_taken_as_it_stands() {
    let scratch = Scratch::new();
    fs::write(scratch.path("list.txt"), "01/10\n11/11/11\n01/10\n").unwrap();
    let records = take(&scratch, "--patterns list.txt identity:17 --out out");
    assert_eq!(patterns(&records)[..2], ["01/10", "11/11/11"]);
    let verdicts: Vec<_> = records.iter().map(|record| &record["verdict"]).collect();
    assert_eq!(verdicts, ["fixed", "not-fixed", "fixed"]);
    assert_eq!(scratch.run("verify out --json").exits(0).lines().len(), 3);
}

#[test]
fn options_that_do_not_go_together_are_refused_before_any_work() {
    for (options, reason) in [
        ("", "just one of --shape"),
        ("--shape 2x2 --permutations 2", "just one of --shape"),
        ("--permutations 3 --unrefuted", "--unrefuted needs --shape"),
        ("--patterns 11 --exact", "--exact needs --shape"),
        ("--shape 3x3 --unrefuted --shard 0/2", "cannot be split"),
        ("--shape 3x3 --ones 0", "at least one 1"),
        ("--permutations 0", "at least one 1"),
        ("--patterns 11 10/00//00/01", "differ in dimension"),
        ("--patterns 11 00", "has no 1"),
        ("--permutations 12", "too many patterns"),
        ("--permutations 9999999", "too many patterns"),
        ("--shape 9x9 --ones 9", "too many patterns"),
        ("--shape 12x12 --unrefuted", "too large"),
    ] {
        let scratch = Scratch::new();
        let run = scratch.run(&format!("census {options} --out out"));
        assert!(run.code != 0 && run.stderr.contains(reason), "{options}: {}", run.stderr);
        assert!(!scratch.path("out").exists(), "{options}");
    }
}
