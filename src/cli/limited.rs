//! Holding work that has no budget of its own to `--timeout` and `--memory`.

use std::path::Path;
use std::time::Instant;

use super::shell::{Shell, while_waiting};
use crate::error::{Result, require};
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
    let limit = || {
        require!(timeout.is_none_or(|most| began.elapsed() < most), Stopped, "time ran out");
        #[cfg(feature = "search")]
        budget.poll()?;
        Ok(())
    };
    let work = || interrupt.watching(|| work(interrupt));
    // Reading a pipe can block, and then nothing would heed Ctrl-C.
    interrupt.enforcing(limit, || match inputs.iter().all(|input| input.is_file()) {
        true => work(),
        false => while_waiting(work),
    })
}
