//! Lean refuses a package in which one thing is changed.

use std::fs;

use itertools::Itertools;

use crate::common::{Scratch, have};
use crate::export::exported;
use crate::lake::build;

/// Changes both files alike, so that it is the proof that fails, and not just their agreement.
#[track_caller]
fn refuses(certificate: &str, reason: &str, spoil: impl Fn(&str) -> String) {
    if !have("lake") {
        return;
    }
    let scratch = Scratch::new();
    let theorem = exported(&scratch, certificate, "out");
    let changed = [theorem.with_extension("").join("Evidence.lean"), theorem].map(|path| {
        let text = fs::read_to_string(&path).unwrap();
        fs::write(path, spoil(&text)).unwrap();
        spoil(&text) != text
    });
    assert!(changed.contains(&true));
    let output = build(&scratch.path("out")).exits(1).stdout;
    assert!(
        output.split_whitespace().join(" ").contains(reason),
        "expected `{reason}` in: {output}"
    );
}

const IDENTITY: &str = "proofs/fixed/identity-2x2";
const FALSE: &str = "= true is false";

#[test]
fn a_changed_constant() {
    refuses(IDENTITY, "`grind` failed", |text| text.replace("(h - 1)", "(h - 2)"));
}

#[test]
fn evidence_that_is_an_axiom() {
    refuses("tests/frozen/inspect-contains", "`#guard_msgs` does not match", |text| {
        let axiom = "axiom anything : False\n\ntheorem result";
        text.replace("theorem result", axiom).replace("And.intro claim", "And.intro anything.elim")
    });
}

#[test]
fn a_changed_law() {
    refuses(IDENTITY, FALSE, |text| {
        text.replace("upperLaw : Law := ⟨-1,", "upperLaw : Law := ⟨-2,")
    });
}

#[test]
fn another_pattern() {
    refuses(IDENTITY, FALSE, |text| text.replace("[1, 0,\n", "[1, 1,\n"));
}

#[test]
fn another_pattern_in_the_statement_alone() {
    refuses(IDENTITY, "Type mismatch", |text| match text.contains("theorem main") {
        true => text.replace("[1, 0,\n", "[1, 1,\n"),
        false => text.into(),
    });
}

#[test]
fn a_dropped_lemma() {
    refuses(IDENTITY, FALSE, |text| {
        text.lines().filter(|line| !line.ends_with("step2_1),")).join("\n")
    });
}

#[test]
fn a_reversed_sweep() {
    refuses(IDENTITY, FALSE, |text| {
        text.replace("⟨[⟨0, true⟩, ⟨1, true⟩]", "⟨[⟨0, false⟩, ⟨1, false⟩]")
    });
}

#[test]
fn a_witness_stretched_at_other_lines() {
    refuses("proofs/bounded/q2", FALSE, |text| text.replace("\n  [3, 3], ", "\n  [2, 3], "));
}

#[test]
fn a_refutation_of_another_board() {
    refuses("tests/frozen/fixed-counter-direct", FALSE, |text| {
        text.replace("true,\n  [], ", "false,\n  [], ")
    });
}
