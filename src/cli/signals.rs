//! Ctrl-C, and requests to terminate.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use crate::stop::Stop;

/// `timeout` and some schedulers send one request twice, which must not lose the partial answer.
const ECHO: Duration = Duration::from_millis(500);

static WAITING: AtomicBool = AtomicBool::new(false);

/// The first signal raises the flag, so that what was established is kept. A second ends the process.
pub(super) fn raise_on_signal(stop: Stop) {
    let signalled = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        // Without a handler, Ctrl-C still ends the process; only the partial answer is lost.
        let _ = signal_hook::flag::register(signal, Arc::clone(&signalled));
    }
    let mut first: Option<Instant> = None;
    let _ = std::thread::Builder::new().spawn(move || {
        loop {
            std::thread::sleep(Duration::from_millis(10));
            if !signalled.swap(false, SeqCst) {
                continue;
            }
            stop.raise();
            if WAITING.load(SeqCst) || first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                let fresh_line = if io::stderr().is_terminal() { "\n" } else { "" };
                let _ = writeln!(io::stderr(), "{fresh_line}avoidsat: interrupted");
                std::process::exit(3);
            }
        }
    });
}

/// Runs a read that may block. Nothing would notice the flag, so a signal ends the process at once.
pub(super) fn while_waiting<T>(read: impl FnOnce() -> T) -> T {
    WAITING.store(true, SeqCst);
    let outcome = read();
    WAITING.store(false, SeqCst);
    outcome
}

/// Runs work that reads these paths. Reading a pipe can block, so it then counts as waiting.
pub(super) fn while_reading<T>(paths: &[&Path], work: impl FnOnce() -> T) -> T {
    if paths.iter().all(|path| path.is_file()) { work() } else { while_waiting(work) }
}
