//! Large files take memory in proportion, and heed the limits.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use avoidsat::{Checker, ErrorKind};

use crate::common::Scratch;

#[test]
#[cfg(feature = "search")]
fn a_pattern_before_millions_of_newlines_takes_little_memory() {
    let scratch = Scratch::new();
    std::fs::write(scratch.path("padded"), "10\n01".to_owned() + &"\n".repeat((16 << 20) - 5))
        .unwrap();
    let run = scratch.run("draw padded --format inline --memory 80M").exits(0);
    assert_eq!(run.stdout, "10/01\n");
}

#[test]
fn reading_a_large_file_stops_when_told_to() {
    let scratch = Scratch::new();
    let stopped = Checker::new().stop_when(Arc::new(AtomicBool::new(true)));
    for (open, row, close) in
        [("", "1 0\n", ""), ("[", "[1, 0],", "]"), (r"\begin{matrix}", r"1&0\\", r"\end{matrix}")]
    {
        std::fs::write(scratch.path("tall"), format!("{open}{}{close}", row.repeat(20_000)))
            .unwrap();
        let path = scratch.path("tall").to_str().unwrap().to_owned();
        assert_eq!(
            avoidsat::Checker::new().read_matrix(&path).unwrap().board().sides(),
            [20_000, 2]
        );
        assert_eq!(stopped.read_matrix(&path).unwrap_err().kind(), ErrorKind::Stopped);
    }
}

#[test]
fn a_silent_pipe_meets_the_time_limit() {
    let scratch = Scratch::new();
    let mut command = scratch.command(crate::common::BINARY);
    command.args(["draw", "-", "--timeout", "0.1"]).stdin(std::process::Stdio::piped());
    let mut child = command.stderr(std::process::Stdio::null()).spawn().unwrap();
    let _open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}
