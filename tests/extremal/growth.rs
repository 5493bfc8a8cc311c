//! `growth`, and what `ex` takes from it.

use avoidsat::{Board, Matrix};
use avoidsat_kernel::rules::growth::{Ending, squeezed};
use serde_json::json;

use crate::common::{Scratch, repository};

#[test]
fn classical_patterns_get_their_orders() {
    let scratch = Scratch::new();
    for (number, (patterns, verdict, lower, upper, cited)) in [
        ("11/11", "superlinear", "n^(4/3)", "n^(3/2)", 0),
        ("101/110", "superlinear", "n log n", "n log n", 0),
        ("1001/0000/1100", "superlinear", "n log n", "n log n", 0),
        ("11/11 101/110", "superlinear", "n log n", "n log n", 0),
        ("11/11 10/01", "linear", "n", "n", 0),
        ("0110/1001/0100", "linear", "n", "n", 0),
        ("identity:30", "linear", "n", "n", 0),
        ("perm:25314", "linear", "n", "n", 1),
        ("ones:30x40", "superlinear", "n^(2330/1199)", "n^(59/30)", 0),
    ]
    .into_iter()
    .enumerate()
    {
        let answer = scratch.answer(&format!("growth {patterns} --cert c{number}"));
        let found = ["verdict", "lower_order", "upper_order"].map(|key| &answer[key]);
        assert_eq!(found, [verdict, lower, upper], "{patterns}");
        assert_eq!(answer["assumptions"].as_array().unwrap().len(), cited, "{patterns}");
        scratch.run(&format!("verify c{number} --explain")).exits(0);
    }
    assert_eq!(scratch.answer("growth 1")["lower_order"], json!(null));
    scratch.run("growth 10/00//00/01").refused("growth is not supported in 3 dimensions");
}

#[test]
fn lean_refuses_the_steps_by_name() {
    let frozen = repository("tests/frozen/growth-automatic");
    let run = Scratch::new().run_args(&["verify", frozen.to_str().unwrap(), "--lean", "out"]);
    run.refused("no rule for the step `reduction`");
}

/// The search stops at a linear upper bound, so the table alone could not show a contradiction.
#[test]
fn no_class_is_both_linear_and_superlinear() {
    let table = std::fs::read_to_string(repository("proofs/growth/acyclic-up-to-4x4.csv")).unwrap();
    let with = |verdict: &str| -> Vec<Matrix> {
        let rows = table.lines().map(|line| line.split(',').collect::<Vec<_>>());
        rows.filter(|row| row[1] == verdict).map(|row| row[0].parse().unwrap()).collect()
    };
    let (linear, superlinear) = (with("linear"), with("superlinear"));
    assert!(linear.len() > 100 && superlinear.len() > 800);
    for pattern in &superlinear {
        assert!([Ending::Bars, Ending::Permutation].iter().all(|end| end.rate(pattern).is_err()));
    }
    let turns =
        || avoidsat_kernel::matrix::Symmetry::with_orders([vec![0, 1], vec![1, 0]].into_iter());
    let beyond: std::collections::HashSet<_> =
        superlinear.iter().flat_map(|pattern| turns().map(|turn| turn.image(pattern))).collect();
    for pattern in &linear {
        let (board, ones): (&Board, Vec<_>) = (pattern.board(), pattern.ones().collect());
        for chosen in 1..1 << ones.len() {
            let is_kept = |cell| {
                ones.iter().position(|&one| one == cell).is_some_and(|i| chosen >> i & 1 == 1)
            };
            let part = squeezed(&Matrix::from_fn(board, is_kept).unwrap()).unwrap();
            assert!(!beyond.contains(&part), "{pattern} contains {part}");
        }
    }
}

#[test]
fn ex_starts_from_automatic_matrices() {
    let scratch = Scratch::new();
    let bounds = |size: &str| {
        let answer = scratch.run(&format!("ex 101/110 --size {size} --timeout 5 --json")).json();
        ["lower", "upper"].map(|key| answer[key].as_u64().unwrap())
    };
    assert!(bounds("64")[0] >= 385);
    let [lower, upper] = bounds("1048576");
    assert!(lower > 20 << 20 && upper < 1 << 32);
    assert_eq!(scratch.run("ex 11/11 --timeout 1 --json").json()["lower_order"], "n^(4/3)");
}
