//! Nothing is lost, and everything stops: racing writers, named outputs, limits and signals.

#![cfg(feature = "search")]

#[path = "../common/mod.rs"]
mod common;

mod jobs;
mod keeping;
mod memory;
mod outputs;
mod racing;
mod stopping;
mod surroundings;
mod verifying;

use std::collections::BTreeSet;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use common::{BINARY, Run, Scratch};

/// Far longer than anything here takes on a busy machine. Only a hang reaches it.
const FOR_EVER: Duration = Duration::from_secs(120);

#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < FOR_EVER, "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

/// Waits for a command that prints little, and leaves its standard input open meanwhile.
#[track_caller]
fn ended(mut child: Child) -> Run {
    let (_input, began) = (child.stdin.take(), Instant::now());
    wait_until(|| {
        if began.elapsed() > FOR_EVER / 2 {
            child.kill().unwrap();
        }
        child.try_wait().unwrap().is_some()
    });
    child.wait_with_output().unwrap().into()
}

impl Scratch {
    fn start(&self, line: &str) -> Child {
        let mut command = self.command(BINARY);
        command.args(line.split(' ')).stdin(Stdio::piped());
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Runs a line of `sh`, in which `$A` is the program.
    fn shell(&self, line: &str) -> Run {
        self.command("sh").args(["-c", line]).env("A", BINARY).output().unwrap().into()
    }

    fn signal(&self, child: &Child, signal: &str) {
        self.shell(&format!("kill -s {signal} {}", child.id())).exits(0);
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self, folder: &str) -> BTreeSet<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    /// Writes a square matrix to a file.
    fn square(&self, name: &str, side: usize, entry: impl Fn(usize, usize) -> bool) {
        let row =
            |r| (0..side).map(|c| b'0' + u8::from(entry(r, c))).chain(*b"\n").collect::<Vec<_>>();
        fs::write(self.path(name), (0..side).flat_map(row).collect::<Vec<_>>()).unwrap();
    }
}
