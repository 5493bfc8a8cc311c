//! On one thread, a call that ends before its limit gives the same claim, idle or under load.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{fs, hint, thread};

use serde_json::Value;

use crate::common::{Scratch, repository};

const QUESTIONS: [&str; 10] = [
    "fixed",
    "fixed --size 6",
    "game --size 5",
    "game --size 4 --players 3",
    "bounded",
    "ex --size 6",
    "sat --size 5",
    "ssat --size 4",
    "spectrum --size 4",
    "ex --size 3x30",
];

fn classes() -> Vec<String> {
    let mut table = csv::Reader::from_path(repository("proofs/census/up-to-3x4.csv")).unwrap();
    let rows = table.deserialize::<std::collections::HashMap<String, String>>().map(Result::unwrap);
    rows.filter(|row| !row["shape"].contains('4')).map(|row| row["pattern"].clone()).collect()
}

/// The whole certificates, so the methods and the matrices are compared too.
fn certificates(classes: &[String]) -> Vec<Value> {
    let scratch = Scratch::new();
    let ask = |(pattern, question): (&String, &str)| {
        let (command, size) = question.split_once(' ').unwrap_or((question, ""));
        scratch.run(&format!("{command} {pattern} {size} --threads 1 --cert c")).exits(0);
        let certificate = scratch.certificate("c");
        fs::remove_dir_all(scratch.path("c")).unwrap();
        certificate
    };
    itertools::iproduct!(classes, QUESTIONS).map(ask).collect()
}

#[test]
fn the_classes_up_to_3x3_get_the_same_certificates_under_load() {
    let (classes, done) = (classes(), AtomicBool::new(false));
    assert_eq!(classes.len(), 69);
    let idle = certificates(&classes);
    let loaded = thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !done.load(Relaxed) {
                    hint::spin_loop();
                }
            });
        }
        let outcome = scope.spawn(|| certificates(&classes)).join();
        done.store(true, Relaxed);
        outcome.unwrap()
    });
    idle.iter().zip(&loaded).for_each(|(idle, loaded)| assert_eq!(idle, loaded));
}
