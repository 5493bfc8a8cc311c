//! Lean checks what is exported, with the axioms that it should need and no other.

use std::collections::HashSet;
use std::fs;

use serde_json::{Value, json};

use crate::common::{Scratch, have, repository};
use crate::export::{exported, varied};
use crate::lake::build;

/// Has Lean check the certificates in one build, and with each the axioms that its file lists.
/// Returns for each whether that trusted the compiler.
fn check(scratch: &Scratch, certificates: &[impl AsRef<str>]) -> HashSet<bool> {
    let mut written = HashSet::new();
    let trusts_compiler = |certificate: &str| {
        let theorem = exported(scratch, certificate, "out");
        // A later certificate of the same claim would replace this one.
        assert!(written.insert(theorem.clone()), "{certificate} repeats a claim");
        let text = fs::read_to_string(theorem).unwrap();
        !text.contains("depends on axioms: [propext, Classical.choice, Quot.sound] -/\n#guard_msgs")
    };
    let trusted = certificates.iter().map(AsRef::as_ref).map(trusts_compiler).collect();
    build(&scratch.path("out")).exits(0);
    trusted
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
fn so_do_blocks_crops_and_censuses() {
    if !have("lake") {
        return;
    }
    let scratch = Scratch::new();
    let structure = [
        "fixed 1",
        "fixed 0000/0100/0010/0000/0000",
        "fixed 010/110/010/011",
        "fixed 1000/0011/0100//0000/0000/0000",
        "fixed 1/0//0/0//0/1",
        "fixed 1//0//1",
        "fixed 10000/01000/01110/00010/00001 --size 9x100",
        // Only its rows are few enough for Lean to choose from.
        "fixed 100000000000/111111111101/000000000010",
        "fixed 11/11//00/10",
    ];
    let structure = structure.map(|command| format!("{command} --method structure"));
    let others =
        ["ex perm:54321678", "sat perm:54321678 --size 50", "game perm:54321678 --players 3"];
    let commands = structure.iter().map(String::as_str).chain(others).collect::<Vec<_>>();
    let mut certificates = found(&scratch, &commands);
    certificates.extend(frozen(["fixed-pure", "fixed-pure-layers", "fixed-cropped"]));
    scratch.run("census --shape 4x3 --unrefuted --empty-lines --out census").exits(0);
    certificates.push("census/certificates/4x3/unrefuted-with-empty-lines".into());
    let steps_that_no_search_takes = |certificate: &mut Value| {
        let pure =
            |pattern, by| json!({ "pure": { "pattern": pattern, "on": "shapes", "by": by } });
        certificate["claim"]["patterns"] = json!(["1/0/1/1//"]);
        certificate["claim"]["count"][1]["margins"] = json!([0, 3, 0]);
        certificate["steps"] = json!([
            pure("1/0/1/1", json!("line")),
            pure("1//0//1//1", json!({ "layer": { "axis": 2 } })),
            pure("1/1/0/1//", json!({ "image": { "axes": [1, 2, 0], "flipped": [true, true, true] } })),
            { "pure-count": { "reversed": [1] } },
        ]);
    };
    let an_unused_mistake = |certificate: &mut Value| {
        let pairs = certificate["steps"][0]["census"]["counterexamples"].as_array_mut().unwrap();
        pairs.extend([json!(["10/01", "000/000"]), json!(["1//1", "0//0"])]);
    };
    certificates.push(varied(&scratch, "fixed-pure-layers", steps_that_no_search_takes));
    certificates.push(varied(&scratch, "census-unrefuted", an_unused_mistake));
    assert_eq!(check(&scratch, &certificates), [false].into());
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
    let a_bound_by_cropping = |certificate: &mut Value| {
        let claim = &certificate["claim"];
        certificate["claim"] = json!({
            "command": "sat", "patterns": claim["patterns"], "size": "7x7",
            "verdict": "unknown", "lower": 0, "upper": 36, "matrices": [claim["matrices"][0]],
        });
    };
    let mut found = found(&scratch, &["game 11 --size 3 --method parity"]);
    found.push(varied(&scratch, "fixed-cropped", a_bound_by_cropping));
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
