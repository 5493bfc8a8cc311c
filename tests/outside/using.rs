//! Outside work ends in the usual certificate.

use std::fs;

use serde_json::Value;

use crate::common::{Scratch, have};
use crate::jobs::{REFUTABLE, split};

/// Answers a question with the certificates in `steps`, and asserts that it kept their proofs.
fn answer_using(scratch: &Scratch, question: &str, steps: &[&str]) -> Value {
    let using: String = steps.iter().map(|step| format!(" --using {step}")).collect();
    let answer = scratch.answer(&format!("{question}{using} --cert final"));
    for step in steps {
        for file in fs::read_dir(scratch.path(step)).unwrap().map(|f| f.unwrap().file_name()) {
            assert!(scratch.path("final").join(&file).exists(), "{question} lacks {file:?}");
        }
        fs::remove_dir_all(scratch.path(step)).unwrap();
    }
    scratch.run("verify final").exits(0);
    answer
}

fn refute(scratch: &Scratch, query: &str, folder: &str) {
    scratch.run(&format!("export {query} -o q.cnf")).exits(0);
    scratch.sh("cadical q.cnf proof").exits(20);
    scratch.answer(&format!("import q.cnf proof --cert {folder}"));
}

#[test]
fn imported_proofs_settle_ex_and_sat() {
    if !have("cadical") {
        return;
    }
    for (command, query, pattern, value) in
        [("ex", "heavier", "11/11", 12), ("sat", "lighter", "101/110", 13)]
    {
        let scratch = Scratch::new();
        refute(&scratch, &format!("{query} {pattern} --size 5 --weight {value}"), "step");
        let answer = answer_using(&scratch, &format!("{command} {pattern} --size 5"), &["step"]);
        assert_eq!((&answer["lower"], &answer["upper"]), (&value.into(), &value.into()));
    }
}

#[test]
fn imported_proofs_settle_fixed_count() {
    if !have("cadical") {
        return;
    }
    let scratch = Scratch::new();
    for query in ["heavier", "lighter"] {
        refute(&scratch, &format!("{query} perm:1432 --size 5"), query);
    }
    let answer = answer_using(&scratch, "fixed perm:1432 --size 5", &["heavier", "lighter"]);
    assert_eq!((&answer["verdict"], &answer["weight"]), (&"fixed".into(), &21.into()));
}

#[test]
fn a_collected_job_settles_ex() {
    let scratch = split(REFUTABLE, 3);
    scratch.work(0..3);
    scratch.answer("collect j --cert step");
    assert_eq!(answer_using(&scratch, "ex 11/11 --size 5", &["step"])["upper"], 12);
}
