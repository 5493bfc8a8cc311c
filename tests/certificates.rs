//! Certificates on disk must stay valid: the frozen ones of every kind, and the results in `proofs/`.

mod common;
#[path = "../kernel/tests/common/mutants.rs"]
mod mutants;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::time::Duration;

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
        "growth linear",
        "growth superlinear",
        "game decided",
        "census listed",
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

/// The text of a certificate, whose other files are copied to `to`.
fn copied(folder: &Path, to: &Path) -> Value {
    for file in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), to.join(file.file_name())).unwrap();
    }
    serde_json::from_slice(&fs::read(to.join("certificate.json")).unwrap()).unwrap()
}

#[test]
fn no_extreme_number_in_a_frozen_certificate_panics_or_changes_the_claim() {
    let checker = avoidsat::Checker::new().timeout(Duration::from_millis(100)).threads(1);
    let mut tried = mutants::Tried::default();
    for folder in avoidsat::certificates(repository("tests/frozen")).unwrap() {
        let [anew, scratch] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        avoidsat::verify(&folder).unwrap().save(&anew).unwrap();
        for original in [anew.path(), &folder] {
            tried.extremes(&copied(original, scratch.path()), |mutant| {
                fs::write(scratch.path().join("certificate.json"), mutant.to_string()).unwrap();
                checker.verify(&scratch).is_ok()
            });
        }
    }
    assert!(tried.len() > 200);
}

/// When its search for rules was cut short, release 2 could find one later, for a single board.
#[test]
fn a_listed_game_of_format_1_may_bring_its_own_theorem() {
    let scratch = tempfile::tempdir().unwrap();
    let frozen = |name: &str| copied(&repository("tests/frozen").join(name), scratch.path());
    let verify = |certificate: &Value| {
        fs::write(scratch.path().join("certificate.json"), certificate.to_string()).unwrap();
        avoidsat::verify(&scratch)
    };
    let opens_and_saves = |certificate: &Value| {
        let (answer, anew) = (verify(certificate).unwrap(), tempfile::tempdir().unwrap());
        answer.save(&anew).unwrap();
        assert_eq!(avoidsat::verify(&anew).unwrap().to_string(), answer.to_string());
    };

    let mut paired = frozen("game-rules");
    let (rule, pairing) =
        (paired["claim"]["rules"][0].clone(), &paired["evidence"]["game"]["rules"]["pairings"][0]);
    let sizes = ["8x8", "10x10"];
    let own = json!({"paired": {"pairing": pairing}});
    let boards = sizes.map(|size| json!({"size": size, "evidence": own}));
    paired["evidence"]["game"]["rules"] = json!({"pairings": [], "boards": boards});
    paired["claim"]["rules"] = json!([rule, rule]);
    paired["claim"]["boards"] =
        json!(sizes.map(|size| json!({"size": size, "winner": 2, "move": null})));
    opens_and_saves(&paired);
    paired["claim"]["rules"][1]["winner"] = json!(1);
    assert!(verify(&paired).unwrap_err().to_string().contains("gives `rules`"));

    let mut counted = frozen("game-fixed-count");
    let board = json!({"size": "7x7", "evidence": counted["evidence"]["game"]});
    counted["evidence"]["game"] = json!({"rules": {"pairings": [], "boards": [board]}});
    counted["claim"] = json!({"command": "game", "patterns": ["11"], "size": "all",
        "verdict": "unknown", "players": 2, "rules": [],
        "boards": [{"size": "7x7", "winner": 1, "move": [1, 1]}]});
    opens_and_saves(&counted);
    counted["claim"]["boards"][0]["winner"] = json!(2);
    assert!(verify(&counted).unwrap_err().to_string().contains("gives `boards`"));
}
