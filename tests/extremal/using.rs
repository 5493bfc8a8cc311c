//! Certificates in hand as steps. With no time to search, an answer can come only from them.

use std::fs;

use serde_json::json;

use crate::common::{Scratch, have};

/// Settles a query with an outside solver, and imports the result as the certificate `name`.
fn outside(scratch: &Scratch, name: &str, query: &str) {
    scratch.run(&format!("export {query} -o {name}.cnf")).exits(0);
    let (cnf, proof) = (format!("{name}.cnf"), format!("{name}.result"));
    let output = scratch.command("cadical").args(["-q", &cnf, &proof]).output().unwrap();
    if output.status.code() == Some(10) {
        fs::write(scratch.path(&proof), output.stdout).unwrap();
    }
    scratch.run(&format!("import {cnf} {proof} --cert {name}")).exits(0);
}

#[test]
fn imported_matrices_and_refutations_end_in_the_usual_certificate() {
    if !have("cadical") {
        return;
    }
    let scratch = Scratch::new();
    outside(&scratch, "heavy", "heavier 101/110 --size 5 --weight 14");
    outside(&scratch, "no-heavier", "heavier 101/110 --size 5 --weight 15");
    outside(&scratch, "no-lighter", "lighter 101/110 --size 5 --weight 13");
    outside(&scratch, "middle", "maximal 101/110 --size 5 --weight 14");
    let using = "--using heavy --using no-heavier --using no-lighter --using middle --timeout 0";
    let answer = |command: &str| {
        scratch.answer(&format!("{command} 101/110 --size 5 {using} --cert {command}"))
    };
    assert_eq!(answer("ex")["lower"], 15);
    assert_eq!(answer("sat")["upper"], 13);
    assert_eq!(answer("spectrum")["weights"], json!([13, 14, 15]));
    for name in ["no-heavier", "no-lighter"] {
        fs::remove_dir_all(scratch.path(name)).unwrap();
    }
    scratch.run("verify ex sat spectrum").exits(0);
}

#[test]
fn earlier_answers_serve_on_their_own_board_and_on_larger_ones() {
    let scratch = Scratch::new();
    scratch.answer("spectrum 1010/0101 --size 5 --cert five");
    assert_eq!(scratch.answer("sat 1010/0101 --size 5 --using five --timeout 0")["lower"], 17);
    scratch.answer("ex 101/110 --size 7 --method solver --cert seven");
    let upper = |using: &str| {
        let line = format!("ex 101/110 --size 7x8 --timeout 0 --json {using}");
        scratch.run(&line).json()["upper"].as_u64().unwrap()
    };
    assert_eq!(upper("--using seven --cert larger"), 27);
    assert!(upper("") > 27);
    scratch.run("verify larger").exits(0);
}

#[test]
fn a_theorem_on_fixed_count_serves_as_the_law() {
    let scratch = Scratch::new();
    scratch.answer("fixed 11/10 --cert theorem");
    assert_eq!(scratch.answer("sat 11/10 --size 500 --using theorem --timeout 0")["lower"], 999);
}

#[test]
fn a_certificate_about_other_patterns_is_named_and_left_out() {
    let scratch = Scratch::new();
    scratch.answer("ex 11/11 --size 5 --cert other");
    let run = scratch.run("ex 101/110 --size 5 --using other --json").exits(0);
    assert_eq!(run.json()["upper"], 15);
    assert!(run.stderr.contains("11/11 is not used"), "{}", run.stderr);
}
