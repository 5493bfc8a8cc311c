//! How much memory the process may still take.

use std::fs;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use crate::stop::Gauge;

/// Asking the system for the memory in use takes microseconds, so it is not done on every poll.
const POLL_MILLIS: u64 = 10;

/// A limit on the resident size of the whole process.
#[derive(Debug)]
pub(crate) struct MemoryLimit {
    limit: u64,
    address_space: u64,
    began: Instant,
    /// Milliseconds after `began`, and the bytes then left.
    next_poll: AtomicU64,
    left: AtomicU64,
}

impl MemoryLimit {
    /// Without a limit, three quarters of what the machine or the job allows is used.
    pub fn new(limit: Option<u64>) -> Self {
        Self {
            limit: limit.unwrap_or_else(|| machine_memory() / 4 * 3),
            address_space: system_number("/proc/self/limits", "Max address space")
                .map_or(u64::MAX, |bytes| bytes / 4 * 3),
            began: Instant::now(),
            next_poll: AtomicU64::new(0),
            left: AtomicU64::new(u64::MAX),
        }
    }
}

impl Gauge for MemoryLimit {
    fn bytes_left(&self, now: Instant) -> u64 {
        let millis = now.saturating_duration_since(self.began).as_millis() as u64;
        if millis >= self.next_poll.load(Relaxed) {
            self.next_poll.store(millis + POLL_MILLIS, Relaxed);
            let (resident, mapped) = memory_stats::memory_stats()
                .map_or((0, 0), |usage| (usage.physical_mem as u64, usage.virtual_mem as u64));
            let left = self.limit.saturating_sub(resident);
            self.left.store(left.min(self.address_space.saturating_sub(mapped)), Relaxed);
        }
        self.left.load(Relaxed)
    }
}

/// The machine's memory or, in a container or a batch job, its share. Elsewhere than Linux, 8 GiB.
fn machine_memory() -> u64 {
    let group = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = group.lines().find_map(|line| line.strip_prefix("0::")).unwrap_or("/");
    let shares = std::path::Path::new(group).ancestors().filter_map(|group| {
        system_number(&format!("/sys/fs/cgroup{}/memory.max", group.display()), "")
    });
    let total = system_number("/proc/meminfo", "MemTotal:").map(|kib| kib.saturating_mul(1024));
    shares.chain(total).min().unwrap_or(8 << 30)
}

/// The number that follows `label` at the start of a line.
fn system_number(path: &str, label: &str) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}
