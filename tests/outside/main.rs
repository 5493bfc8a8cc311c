//! Outside solvers and clusters: export, import, check-proof, split, work and collect.

#[path = "../common/mod.rs"]
mod common;

mod import;
#[cfg(feature = "search")]
mod jobs;
mod proofs;
#[cfg(feature = "search")]
mod scripts;
#[cfg(feature = "search")]
mod using;

use std::fs;

use common::{Run, Scratch};

impl Scratch {
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn put(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Runs a line of `sh`, in which `$A` is the program.
    fn sh(&self, line: &str) -> Run {
        self.command("sh").args(["-c", line]).env("A", common::BINARY).output().unwrap().into()
    }

    /// Asserts that a command's verdict is `rejected`, for this reason.
    #[track_caller]
    fn rejected(&self, line: &str, reason: &str) -> serde_json::Value {
        let answer = self.run(&format!("{line} --json")).exits(1).json();
        assert_eq!(answer["verdict"], "rejected");
        assert!(answer["reason"].as_str().unwrap().contains(reason), "{answer}");
        answer
    }
}
