//! Certificates on disk must stay valid: the frozen ones of every kind, and the results in `proofs/`.

mod common;

use std::collections::BTreeSet;
use std::fs;

use common::{Scratch, repository};
use serde_json::{Value, json};

fn claims(folder: &str) -> Vec<Value> {
    let run = Scratch::new().run_args(&["verify", "--json", repository(folder).to_str().unwrap()]);
    run.exits(0).lines().into_iter().map(|line| line["claim"].clone()).collect()
}

#[test]
fn frozen_certificates_of_every_kind_verify() {
    let kind =
        |claim: &Value| format!("{} {}", claim["command"], claim["verdict"]).replace('"', "");
    let kinds: BTreeSet<String> = claims("tests/frozen").iter().map(kind).collect();
    for wanted in [
        "fixed fixed",
        "fixed not-fixed",
        "fixed unknown",
        "inspect contains",
        "inspect avoids",
        "inspect maximal",
        "ex exact",
        "sat exact",
        "spectrum exact",
        "ssat exact",
        "ssat bounded",
        "ssat linear",
        "bounded bounded",
        "bounded linear",
        "game decided",
        "query satisfiable",
        "query unsatisfiable",
    ] {
        assert!(kinds.contains(wanted), "no frozen certificate of the kind `{wanted}`");
    }
}

#[test]
fn every_result_in_proofs_verifies() {
    let claims = claims("proofs");
    for pattern in ["10/01", "10/00//00/01", "10/00//00/00///00/00//00/01"] {
        let is_theorem = |claim: &&Value| {
            (&claim["command"], &claim["patterns"], &claim["size"])
                == (&json!("fixed"), &json!([pattern]), &json!("all"))
        };
        let theorem = claims.iter().find(is_theorem).expect(pattern);
        // These certificates were written without `count`, and `verify` reports it all the same.
        let dimension = theorem["count"][0]["margins"].as_array().unwrap().len();
        let term = |coefficient: i32, margin: usize| json!({ "coefficient": coefficient, "margins": vec![margin; dimension] });
        assert_eq!(theorem["count"], json!([term(1, 0), term(-1, 1)]));
    }
}

#[test]
fn the_identity_theorems_give_the_published_weights() {
    for (name, formula) in [
        ("identity-2x2", "has h + w - 1 ones"),
        ("identity-2x2x2", "has n1 n2 n3 - (n1-1)(n2-1)(n3-1) ones"),
        ("identity-2x2x2x2", "has n1 n2 n3 n4 - (n1-1)(n2-1)(n3-1)(n4-1) ones"),
    ] {
        let answer = avoidsat::verify(repository("proofs/fixed").join(name)).unwrap();
        assert!(answer.to_string().contains(formula), "{answer}");
    }
}

/// Key for key and in the same order, but for the keys that later releases have added.
#[test]
fn a_frozen_certificate_of_any_format_has_the_claim_that_it_states() {
    let mut formats = BTreeSet::new();
    for folder in avoidsat::certificates(repository("tests/frozen")).unwrap() {
        let stored = fs::read(folder.join("certificate.json")).unwrap();
        let stored: Value = serde_json::from_slice(&stored).unwrap();
        let answer = avoidsat::verify(&folder).unwrap();
        let mut claim: Value = serde_json::from_str(&answer.claim_json()).unwrap();
        claim.as_object_mut().unwrap().retain(|key, _| stored["claim"].get(key).is_some());
        assert_eq!(claim.to_string(), stored["claim"].to_string(), "{}", folder.display());
        formats.insert(stored["format"].as_u64().unwrap());

        let anew = tempfile::tempdir().unwrap();
        answer.save(&anew).unwrap();
        assert_eq!(avoidsat::verify(&anew).unwrap().claim_json(), answer.claim_json());
    }
    assert_eq!(formats, BTreeSet::from([1, 2]));
}
