//! `--cert` loses nothing.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::common::{BINARY, Scratch};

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

fn files(scratch: &Scratch, folder: &str) -> BTreeSet<String> {
    let entries = fs::read_dir(scratch.path(folder)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn every_search_refuses_another_question_before_it_starts() {
    let scratch = Scratch::new();
    scratch.run("inspect 11 --matrix 10 --cert proof").exits(0);
    scratch.run("inspect 11 --matrix 10 --cert range/4x4").exits(0);
    for line in [
        "fixed 11/11 --cert proof",
        "fixed 11/11 --size 3..4 --cert range",
        "ex 11/11 --size 3 --cert proof",
        "sat 11/11 --size 3..4 --cert range",
        "spectrum 11/11 --size 3 --cert proof",
        "bounded 11/11 --cert proof",
        "game 11/11 --size 3 --cert proof",
        "game 11 --cert proof",
    ] {
        let run = scratch.run(line);
        assert_eq!(run.stdout, "", "{line}");
        run.refused("another question");
    }
    scratch.run("game 11 --size 3 --cert game").exits(0);
    scratch.run("game 11 --size 3 --players 3 --cert game").refused("another question");
    scratch.run("game 11 --from 100/000/000 --cert game").refused("another question");
}

#[test]
fn a_partial_answer_never_replaces_a_good_certificate() {
    let (scratch, command) = (Scratch::new(), "ex 11/11 --size 6 --cert proof");
    let partial = scratch.run(&format!("{command} --timeout 0 --json")).exits(3).json();
    assert_eq!(
        (&partial["stopped"], &partial["certificate"]),
        (&json!("timeout"), &json!("proof"))
    );
    assert!(scratch.run(command).exits(0).stderr.contains("certificate saved in proof"));
    let good = scratch.certificate("proof");
    let run = scratch.run(&format!("{command} --timeout 0")).exits(3);
    assert!(
        run.stderr.contains("proves more, so it was kept") && run.stderr.contains("time ran out")
    );
    assert_eq!(scratch.certificate("proof"), good);

    let mut spoiled = good;
    spoiled["claim"]["upper"] = json!(3);
    fs::write(scratch.path("proof/certificate.json"), spoiled.to_string()).unwrap();
    scratch.run(&format!("{command} --timeout 0")).exits(3);
    assert_eq!(scratch.answer("verify proof")["claim"]["verdict"], "unknown");
}

#[test]
fn only_the_replaced_certificates_files_are_removed() {
    let (scratch, command) = (Scratch::new(), "fixed 10/01 --size 4");
    scratch.run(&format!("{command} --cert proof --solver varisat")).exits(0);
    let first = files(&scratch, "proof");
    let mine = ["notes.txt", "mine-0123456789abcdef.lrat.zst"];
    mine.iter().for_each(|name| fs::write(scratch.path("proof").join(name), "mine").unwrap());
    scratch.run(&format!("{command} --cert proof")).exits(0);
    let named = scratch.certificate("proof").to_string();
    let left = files(&scratch, "proof");
    assert!(!first.is_subset(&left), "the two solvers give different proofs");
    let unnamed = left.iter().filter(|name| *name != "certificate.json" && !named.contains(*name));
    assert_eq!(BTreeSet::from_iter(unnamed.map(String::as_str)), BTreeSet::from(mine));
    scratch.run("verify proof").exits(0);
}

#[test]
fn a_folder_can_be_drawn_on_and_saved_into_at_once() {
    let scratch = Scratch::new();
    scratch.run("ex 11/11 --size 4..5 --cert table").exits(0);
    scratch.run("ex 11/11 --size 3..6 --using table --cert table").exits(0);
    scratch.run("ex 11/11 --size 6 --using table/6x6 --cert table/6x6").exits(0);
    assert_eq!(scratch.run("verify table --json").exits(0).lines().len(), 4);
}

#[test]
fn a_counterexample_answers_the_question_about_every_board() {
    let scratch = Scratch::new();
    scratch.run("fixed 11/11 --size 5 --cert proof").exits(0);
    scratch.run("fixed 11/11 --size 6 --cert proof").refused("another question");
    assert_eq!(scratch.answer("fixed 11/11 --cert proof")["verdict"], "not-fixed");
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_what_was_established() {
    let scratch = Scratch::new();
    let mut command = scratch.command(BINARY);
    command.args("ex 11/11 --size 2..40 --cert table --json --threads 1 --timeout 1h".split(' '));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.nth(3).unwrap();
    scratch.interrupt(&child);
    let last = lines.last();
    crate::common::Run::from(child.wait_with_output().unwrap()).exits(crate::common::INTERRUPTED);
    assert!(last.is_none_or(|line| line.contains("\"stopped\":\"interrupt\"") || line.contains("exact")));
    assert!(scratch.run("verify table --json").exits(0).lines().len() >= 4);
}
