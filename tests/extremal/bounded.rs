//! Bounded and linear saturation.

use itertools::Itertools;
use serde_json::json;

use crate::common::{Scratch, repository};

#[test]
fn the_smallest_witnesses_are_found() {
    let scratch = Scratch::new();
    let cases = [
        ("1010/1000/0001/0100", 7),
        ("1010/1000/0001/1100", 8),
        ("11001/00001/00100/10000/10011", 9),
        ("perm:3142", 9),
        ("perm:25314", 9),
    ];
    for (pattern, side) in cases {
        let answer = scratch.answer(&format!("bounded {pattern}"));
        let witness = answer["matrices"][0].as_str().unwrap();
        assert_eq!((&answer["verdict"], &answer["assumptions"]), (&json!("bounded"), &json!([])));
        assert!(witness.split('/').count() <= side, "{pattern}: {witness}");
        assert_eq!(answer["excluded"], witness.split('/').count() - 1);
        assert_eq!(answer["upper"], witness.matches('1').count());
    }
}

#[test]
fn the_stored_witnesses_verify() {
    let folder = repository("proofs/bounded");
    let answers = Scratch::new().run_args(&["verify", "--json", folder.to_str().unwrap()]);
    let answers = answers.exits(0).lines();
    assert_eq!(answers.len(), 5);
    assert!(answers.iter().all(|answer| answer["claim"]["verdict"] == "bounded"));
}

#[test]
fn linear_comes_with_its_condition_and_its_theorem() {
    let scratch = Scratch::new();
    for (pattern, condition) in [
        ("1010/1000/0001/1101", "no-isolated-one"),
        ("1010/1000/0001/0101", "no-isolated-one"),
        ("0/1", "first-row"),
        ("1/0", "last-row"),
        ("01", "first-column"),
        ("10", "last-column"),
        ("100/000/001", "decomposable"),
        ("perm:3412", "decomposable"),
    ] {
        let answer = scratch.answer(&format!("bounded {pattern}"));
        assert_eq!(
            (&answer["verdict"], &answer["condition"]),
            (&json!("linear"), &json!(condition))
        );
        assert!(answer["assumptions"][0].as_str().unwrap().contains("Fulek and Keszegh"));
        assert!(answer["reason"].is_string());
    }
}

#[test]
fn a_permutation_is_bounded_iff_it_is_indecomposable() {
    let scratch = Scratch::new();
    for word in (1..=5).flat_map(|length| (1..=length).permutations(length)) {
        let splits = |cut: usize| {
            let (left, right) = word.split_at(cut);
            left.iter().max() < right.iter().min() || left.iter().min() > right.iter().max()
        };
        let expected = if (1..word.len()).any(splits) { "linear" } else { "bounded" };
        let pattern = format!("perm:{}", word.iter().join(""));
        let answer = scratch.answer(&format!("bounded {pattern} --threads 1"));
        assert_eq!(answer["verdict"], expected, "{pattern}");
    }
}

#[test]
fn an_unknown_answer_gives_the_sizes_excluded_and_can_be_resumed() {
    let scratch = Scratch::new();
    // No theorem speaks of a family, and this one has no witness.
    let answer = scratch.run("bounded 11 1/1 --timeout 0.5 --cert first --json").exits(3).json();
    assert_eq!(answer["verdict"], "unknown");
    assert!(answer["excluded"].as_u64().unwrap() >= 2);
    scratch.run("verify first").exits(0);
    let again = scratch.run("bounded 11 1/1 --timeout 0 --using first --json").exits(3).json();
    assert_eq!(again["excluded"], answer["excluded"]);
}

#[test]
fn more_dimensions_are_not_supported() {
    let scratch = Scratch::new();
    scratch.run("bounded identity:2x2x2").refused("not supported in 3 dimensions");
    scratch.run("export witness identity:2x2x2 --size 3").refused("not supported in 3 dimensions");
}

#[test]
fn the_witness_formula_is_frozen() {
    let formula = Scratch::new().run("export witness 10/01 --size 3 --encoding direct").exits(0);
    let frozen = std::fs::read_to_string(repository("encodings/witness.cnf")).unwrap();
    assert_eq!(
        formula.stdout.lines().filter(|line| !line.starts_with('c')).join("\n") + "\n",
        frozen
    );
}
