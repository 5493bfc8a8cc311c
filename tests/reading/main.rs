//! Matrices are read as they were meant, or refused.

#[path = "../common/mod.rs"]
mod common;

mod forms;
mod printed;
mod size;
mod surrounded;

use common::Scratch;

/// The matrices in a file with this text, or the error after a `!`.
fn read(scratch: &Scratch, text: &str) -> String {
    std::fs::write(scratch.path("matrix.txt"), text).unwrap();
    outcome(scratch.path("matrix.txt").to_str().unwrap())
}

fn outcome(argument: &str) -> String {
    match avoidsat::Checker::new().read_matrices(argument) {
        Ok(found) => found.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
        Err(error) => format!("!{error}"),
    }
}

/// Whether that is the matrices expected, or an error with the cause that follows a `!`.
fn agrees(outcome: &str, expected: &str) -> bool {
    match expected.strip_prefix('!') {
        Some(cause) => outcome.starts_with('!') && outcome.contains(cause),
        None => outcome == expected,
    }
}
