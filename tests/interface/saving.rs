//! `--cert` loses nothing.

use std::fs;

use crate::common::Scratch;

#[test]
fn another_question_is_refused_and_its_certificate_stays() {
    let scratch = Scratch::new();
    scratch.run("inspect 11 --matrix 10 --cert proof").exits(0);
    let before = scratch.certificate("proof");
    for other in ["inspect 11 --matrix 01", "inspect 111 --matrix 10"] {
        let run = scratch.run(&format!("{other} --cert proof"));
        assert_eq!(run.stdout, "");
        run.refused("holds the certificate of another question");
    }
    assert_eq!(scratch.certificate("proof"), before);
    assert_eq!(scratch.answer("inspect 11 --matrix 10 --cert proof")["certificate"], "proof");
}

#[test]
fn a_foreign_file_is_never_overwritten() {
    let scratch = Scratch::new();
    fs::write(scratch.path("certificate.json"), "{\"issuer\": \"me\"}").unwrap();
    scratch.run("inspect 11 --matrix 10 --cert .").refused("is not a certificate");
    scratch.run("inspect 11 --matrix 10 --cert certificate.json").refused("is not a folder");
    scratch.run("inspect 11 --matrix 10 --cert certificate.json/a").refused("is not a folder");
    assert_eq!(scratch.certificate(".")["issuer"], "me");
    assert_eq!(fs::read_dir(scratch.path(".")).unwrap().count(), 1);
}

#[test]
fn a_command_that_saves_nothing_says_so() {
    Scratch::new().run("draw 11 --cert proof").refused("takes no --cert");
}
