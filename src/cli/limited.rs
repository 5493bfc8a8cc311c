//! Holding work that has no budget of its own to `--timeout` and `--memory`.

use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::shell::{Shell, while_waiting};
use crate::error::{ErrorKind, Result, require};
use crate::interrupt::Interrupt;

/// Runs work that heeds only an interrupt, and raises that when `--timeout` or `--memory` is passed.
/// A build without the search has no measure of memory.
pub(super) fn limited<T>(
    shell: &Shell,
    inputs: &[&Path],
    work: impl FnOnce(&Interrupt) -> Result<T>,
) -> Result<T> {
    let (interrupt, began, timeout) =
        (&shell.interrupt.child(), Instant::now(), shell.shared.timeout);
    #[cfg(feature = "search")]
    let budget = crate::solve::Budget::new(None, shell.shared.memory, Interrupt::default());
    let work = |stop: &Interrupt| stop.watching(|| work(stop));
    let watch = |running: mpsc::Receiver<()>| {
        while running.recv_timeout(Duration::from_millis(20))
            == Err(mpsc::RecvTimeoutError::Timeout)
        {
            require!(timeout.is_none_or(|most| began.elapsed() < most), Stopped, "time ran out");
            #[cfg(feature = "search")]
            budget.poll()?;
        }
        Ok(())
    };
    thread::scope(|scope| {
        let (running, receiver) = mpsc::channel();
        let watcher = scope.spawn(move || watch(receiver).inspect_err(|_| interrupt.raise()));
        // Reading a pipe can block, and then nothing would heed Ctrl-C.
        let outcome = match inputs.iter().all(|input| input.is_file()) {
            true => work(interrupt),
            false => while_waiting(|| work(interrupt)),
        };
        drop(running);
        match (outcome, watcher.join()) {
            (Err(error), Ok(Err(limit))) if error.kind() == ErrorKind::Stopped => Err(limit),
            (outcome, _) => outcome,
        }
    })
}
