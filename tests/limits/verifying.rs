//! `verify` with several certificates, and with `--emit`.

use std::fs;

use serde_json::json;

use crate::common::Scratch;

#[test]
fn a_rejected_certificate_emits_nothing() {
    let scratch = Scratch::new();
    scratch.run("fixed 10/01 --size 3 --method counter --cert c").exits(0);
    assert_eq!(scratch.answer("verify c --emit good")["emitted"], 2);
    assert_eq!(scratch.names("good").len(), 6);
    let forged = scratch.text("c/certificate.json").replace("\"weight\": 5", "\"weight\": 6");
    fs::write(scratch.path("c/certificate.json"), forged).unwrap();
    scratch.run("verify c --emit out").exits(1);
    assert!(!scratch.path("out").exists());
}

#[test]
fn it_is_said_when_there_is_no_proof_to_emit() {
    let scratch = Scratch::new();
    scratch.run("game 11/11 --size 3 --method graph --cert c").exits(0);
    assert!(scratch.run("verify c --emit out").exits(0).stderr.contains("has no SAT proof"));
    assert!(!scratch.path("out").exists());
}

#[test]
fn one_certificate_beyond_the_limits_does_not_hide_the_others() {
    let scratch = Scratch::new();
    for folder in ["all/b", "all/c"] {
        scratch.run(&format!("inspect 11 --matrix 10 --cert {folder}")).exits(0);
    }
    fs::create_dir(scratch.path("all/a")).unwrap();
    fs::File::create(scratch.path("all/a/certificate.json")).unwrap().set_len(1 << 30).unwrap();
    let verdicts = |code| {
        let lines = scratch.run("verify all --json").exits(code).lines();
        json!(lines.iter().map(|line| &line["verdict"]).collect::<Vec<_>>())
    };
    assert_eq!(verdicts(2), json!(["unknown", "verified", "verified"]));
    fs::write(scratch.path("all/b/certificate.json"), "{}").unwrap();
    assert_eq!(verdicts(1), json!(["unknown", "rejected", "verified"]));
    assert!(scratch.run("verify all").stdout.ends_with("1 verified, 1 rejected, 1 not checked\n"));
}
