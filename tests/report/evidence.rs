//! Evidence that a search seldom writes, in certificates made by hand.

use std::fs;

use avoidsat::ReportFormat;
use serde_json::{Value, json};

use crate::common::{Scratch, have, repository};
use crate::{latex, laws, report};

fn report_of(claim: Value, weights: Value) -> String {
    let scratch = Scratch::new();
    let evidence = json!({ "extremal": { "weights": weights } });
    let certificate = json!({ "format": 1, "claim": claim, "evidence": evidence });
    fs::write(scratch.path("certificate.json"), certificate.to_string()).unwrap();
    if have("pdflatex") {
        latex::compiles(&report(scratch.path(""), ReportFormat::Latex));
    }
    report(scratch.path(""), ReportFormat::Markdown)
}

#[test]
fn each_lower_bound_on_sat_is_explained() {
    let claim = json!({
        "command": "sat", "patterns": ["11/11"], "size": "4x4", "verdict": "exact",
        "lower": 7, "upper": 7, "matrices": [],
    });
    let sweep = json!({ "axis": 1, "reversed": true, "least": 7 });
    let text = report_of(claim, json!({ "rank": 6, "lines": 4, "sweep": sweep }));
    for words in [
        "which leaves at least 6 ones of the 16 cells",
        "they add up to at least 4",
        "Read the columns of a matrix one at a time, from the last",
        "The *frame* is the matrix",
        "sat is at least 7 by step",
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }
}

#[test]
fn a_padded_matrix_is_shown() {
    let claim = json!({
        "command": "ex", "patterns": ["11/11", "111"], "size": "3x4", "verdict": "unknown",
        "lower": 6, "upper": 12, "matrices": [],
    });
    let text = report_of(claim, json!({ "padded": "110/101/011" }));
    assert!(text.contains(r"$6 \le \operatorname{ex}(3 \times 4, P) \le 12$"), "{text}");
    assert!(text.contains("This smaller matrix is an avoider, and has 6 ones."), "{text}");
    assert!(!text.contains("frame"), "a family has no frame: {text}");
}

#[test]
fn a_law_about_larger_patterns_is_stated_for_those() {
    let scratch = Scratch::new();
    for file in fs::read_dir(repository("tests/frozen/formulas-ex")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), scratch.path("").join(file.file_name())).unwrap();
    }
    // Patterns of one shape have frames of one weight, so the rest of the claim stands.
    let mut certificate = scratch.certificate("");
    let larger = std::mem::replace(&mut certificate["claim"]["patterns"], json!(["110/001/000"]));
    certificate["evidence"]["extremal"]["formulas"]["theorems"][0]["inequality"]["larger"] = larger;
    fs::write(scratch.path("certificate.json"), certificate.to_string()).unwrap();
    let text = report(scratch.path(""), ReportFormat::Markdown);
    assert!(text.contains("Let $X$ be a maximal matrix for $Q$"), "{text}");
    // The law is not said to hold in the maximal matrices of the patterns asked about.
    let answer = avoidsat::verify(scratch.path("")).unwrap();
    assert!(answer.to_string().contains("for larger patterns"), "{answer}");
    assert!(answer.json().contains(", in a maximal matrix for 110/001/010\""), "{}", answer.json());
    laws::check(&scratch.path(""));
}
