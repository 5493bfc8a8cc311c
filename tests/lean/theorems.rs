//! Lean checks what is exported, with the axioms that it should need and no other.

use std::collections::HashSet;
use std::fs;

use serde_json::{Value, json};

use crate::common::{Scratch, have, repository};
use crate::export::{exported, varied};
use crate::lake::{build, build_library, lake};

/// Has Lean check each certificate, and with it the axioms that its file lists. Returns for each whether that trusted the compiler.
fn check(scratch: &Scratch, certificates: &[impl AsRef<str>]) -> HashSet<bool> {
    let trusts_compiler = |certificate: &str| {
        let theorem = exported(scratch, certificate, "out");
        build(&scratch.path("out")).exits(0);
        let text = fs::read_to_string(theorem).unwrap();
        !text.contains("depends on axioms: [propext, Classical.choice, Quot.sound] -/\n#guard_msgs")
    };
    certificates.iter().map(AsRef::as_ref).map(trusts_compiler).collect()
}

fn frozen<const N: usize>(names: [&str; N]) -> [String; N] {
    names.map(|name| format!("tests/frozen/{name}"))
}

/// Saves the answer of each command.
fn found(scratch: &Scratch, commands: &[&str]) -> Vec<String> {
    let save = |(number, command)| {
        let run = scratch.run(&format!("{command} --cert found-{number}"));
        assert!([0, 3].contains(&run.code), "{}", run.stderr);
        format!("found-{number}")
    };
    commands.iter().enumerate().map(save).collect()
}

#[test]
fn the_theorems_in_proofs_need_only_the_standard_axioms() {
    if !have("lake") {
        return;
    }
    let (scratch, mut covered) = (Scratch::new(), Vec::new());
    for folder in avoidsat::certificates(repository("proofs")).unwrap() {
        let text = fs::read_to_string(folder.join("certificate.json")).unwrap();
        let certificate: Value = serde_json::from_str(&text).unwrap();
        let claim = &certificate["claim"];
        let asked =
            ["fixed", "game", "bounded", "ex", "sat"].map(Into::into).contains(&claim["command"]);
        if asked && claim["size"] == "all" && claim["verdict"] != "linear" {
            covered.push(folder.to_str().unwrap().to_owned());
        }
    }
    for identity in ["identity-2x2", "identity-2x2x2", "identity-2x2x2x2"] {
        assert!(covered.iter().any(|folder| folder.ends_with(identity)));
    }
    assert_eq!(check(&scratch, &covered), [false].into());
}

#[test]
fn so_do_matrices_pairings_and_theorems_on_one_board() {
    if !have("lake") {
        return;
    }
    let certificates = frozen([
        "fixed-counterexample",
        "fixed-theorem-on-a-board",
        "inspect-avoids",
        "inspect-contains",
        "inspect-maximal",
        "extremal-law",
        "formulas-ex",
        "formulas-sat",
        "game-fixed-count",
        "game-paired",
        "game-pairing",
        "game-rules",
    ]);
    assert_eq!(check(&Scratch::new(), &certificates), [false].into());
}

#[test]
fn so_do_families_empty_lines_and_more_dimensions() {
    if !have("lake") {
        return;
    }
    let scratch = Scratch::new();
    let commands = [
        "fixed 1",
        "fixed 100/000/001",
        "fixed 10/01 11",
        "inspect 11/10//10/00 --matrix 110/011//101/010",
        "inspect 101/000/010 --matrix 0110/1001/0000/0110",
        "game 11 --size 1000000 --players 5",
    ];
    assert_eq!(check(&scratch, &found(&scratch, &commands)), [false].into());
}

#[test]
fn so_does_each_way_to_use_a_formula() {
    if !have("lake") {
        return;
    }
    let scratch = Scratch::new();
    let on_board = |value: usize| {
        move |certificate: &mut Value| {
            let claim = &certificate["claim"];
            certificate["claim"] = json!({
                "command": claim["command"], "patterns": claim["patterns"], "size": "10000x7000",
                "verdict": "exact", "lower": value, "upper": value, "matrices": [],
            });
        }
    };
    let from_a_larger_pattern = |certificate: &mut Value| {
        let larger = certificate["claim"]["patterns"].take();
        certificate["claim"]["patterns"] = json!(["110/001/000"]);
        certificate["evidence"]["extremal"]["formulas"]["theorems"][0]["inequality"]["larger"] =
            larger;
    };
    let the_frame_alone = |certificate: &mut Value| {
        certificate["claim"]["verdict"] = json!("unknown");
        certificate["claim"].as_object_mut().unwrap().remove("upper_bound");
        certificate["evidence"]["extremal"]["formulas"]["theorems"] = json!([]);
    };
    let from_fixed_count = |certificate: &mut Value| {
        let theorem = certificate["evidence"]["game"]["fixed-count"]["theorem"].take();
        let (patterns, count) =
            (&certificate["claim"]["patterns"], &certificate["claim"]["length"]);
        certificate["claim"] = json!({
            "command": "sat", "patterns": patterns, "size": "all", "verdict": "exact",
            "lower_bound": count, "upper_bound": count, "least": [1, 1],
        });
        certificate["evidence"] =
            json!({ "extremal": { "formulas": { "theorems": [{ "fixed-count": theorem }] } } });
    };
    let certificates = [
        // Bounds on sat of 11/11 that do not meet. Its cycle of ones has to be folded apart.
        "tests/lean/data/folded-apart".into(),
        varied(&scratch, "formulas-ex", the_frame_alone),
        varied(&scratch, "game-every-board", from_fixed_count),
        varied(&scratch, "formulas-ex", from_a_larger_pattern),
        varied(&scratch, "formulas-ex", on_board(33996)),
        varied(&scratch, "formulas-sat", on_board(26999)),
    ];
    assert_eq!(check(&scratch, &certificates), [false].into());
}

#[test]
fn refutations_on_one_board_trust_the_compiler_and_nothing_else() {
    if !have("lake") {
        return;
    }
    let certificates = frozen([
        "extremal-shortcuts",
        "extremal-rank",
        "extremal-spectrum",
        "fixed-counter-circuit",
        "fixed-no-room",
        "game-parity",
        "game-parity-players",
        "query-refutation",
    ]);
    let scratch = Scratch::new();
    let found = found(&scratch, &["game 11 --size 3 --method parity"]);
    assert_eq!(check(&scratch, &[&found[..], &certificates].concat()), [true].into());
}

#[test]
fn two_exports_join_a_project_that_has_a_main_of_its_own() {
    if !have("lake") {
        return;
    }
    let scratch = Scratch::new();
    let [a, b] = frozen(["inspect-maximal", "inspect-contains"]).map(|certificate| {
        let theorem = exported(&scratch, &certificate, "out");
        format!("Certified.{}", theorem.file_stem().unwrap().display())
    });
    let mine = format!(
        "import {a}\nimport {b}\ndef main : IO Unit := pure ()\n\
         example := And.intro {a}.main {b}.main\n"
    );
    fs::write(scratch.path("out/Certified/Mine.lean"), mine).unwrap();
    build(&scratch.path("out")).exits(0);
}

/// The module pins the axioms of its theorem, as `Avoidsat.FixedCount` does.
#[test]
fn the_characterisation_is_an_equivalence_up_to_five() {
    if !have("lake") {
        return;
    }
    build_library();
    lake(&repository("lean"), &["build", "Census.Five"]).exits(0);
}
