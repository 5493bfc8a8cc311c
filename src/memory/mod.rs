//! How much memory the process may still take.

mod cgroup;

use std::fs;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use rlimit::Resource;
use sysinfo::{MemoryRefreshKind, System};

use crate::stop::Gauge;

/// Asking the system for the memory in use takes microseconds, so it is not done on every poll.
const POLL_MILLIS: u64 = 10;

/// The machine's memory or, in a container or a batch job, its share.
static AVAILABLE: LazyLock<u64> = LazyLock::new(|| {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let total = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let share = cgroup::limit(|path| fs::read_to_string(path).ok());
    total.into_iter().chain(share).min().unwrap_or(IF_UNKNOWN)
});
/// For a system that does not say how much it has.
const IF_UNKNOWN: u64 = 8 << 30;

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
    /// Without a limit, three quarters of what the machine or the job allows is used. With
    /// `beyond_held`, either counts from what the process holds now.
    pub fn new(limit: Option<u64>, beyond_held: bool) -> Self {
        let (held, mapped) = if beyond_held { usage() } else { (0, 0) };
        let limit = limit.unwrap_or_else(|| AVAILABLE.saturating_sub(held) / 4 * 3);
        let address_space = Resource::AS.get_soft().ok().filter(|&b| b != rlimit::INFINITY);
        Self {
            limit: held.saturating_add(limit),
            address_space: address_space
                .map_or(u64::MAX, |bytes| mapped + bytes.saturating_sub(mapped) / 4 * 3),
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
            let (resident, mapped) = usage();
            let left = self.limit.saturating_sub(resident);
            self.left.store(left.min(self.address_space.saturating_sub(mapped)), Relaxed);
        }
        self.left.load(Relaxed)
    }
}

/// The process's resident size, and the size of its address space.
fn usage() -> (u64, u64) {
    let usage = memory_stats::memory_stats();
    usage.map_or((0, 0), |usage| (usage.physical_mem as u64, usage.virtual_mem as u64))
}
