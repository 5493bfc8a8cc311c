//! How long a search may run, and how much memory the process may hold.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::error::{Result, fail, require};
use crate::interrupt::{self, Interrupt};

/// Asking the system for the memory in use takes microseconds, so it is not done on every poll.
const MEMORY_POLL_MILLIS: u64 = 10;

#[derive(Clone, Debug)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    pub interrupt: Interrupt,
    memory: Arc<Memory>,
}

#[derive(Debug)]
struct Memory {
    limit: u64,
    address_space: u64,
    began: Instant,
    /// Milliseconds after `began`, and the bytes then left.
    next_poll: AtomicU64,
    left: AtomicU64,
    ran_out: AtomicBool,
}

impl Budget {
    /// Without a memory limit, three quarters of what the machine or the job allows is used.
    pub fn new(time: Option<Duration>, memory: Option<u64>, interrupt: Interrupt) -> Self {
        let began = Instant::now();
        let memory = Memory {
            limit: memory.unwrap_or_else(|| machine_memory() / 4 * 3),
            address_space: system_number("/proc/self/limits", "Max address space")
                .map_or(u64::MAX, |bytes| bytes / 4 * 3),
            began,
            next_poll: AtomicU64::new(0),
            left: AtomicU64::new(u64::MAX),
            ran_out: AtomicBool::new(false),
        };
        let deadline = time.and_then(|time| began.checked_add(time));
        Self { deadline, interrupt, memory: Arc::new(memory) }
    }

    /// This budget, with a flag of its own that can end the work early.
    pub fn child(&self) -> Self {
        Self { interrupt: self.interrupt.child(), ..self.clone() }
    }

    /// This budget, for no longer than `time` from now.
    pub fn within(&self, time: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        Self { deadline, ..self.clone() }
    }

    /// Runs `work` while [watching](interrupt::watching) this budget.
    pub fn watching<T>(&self, work: impl FnOnce() -> T) -> T {
        let budget = self.clone();
        interrupt::watching(move || budget.poll(), work)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Bytes that may still be allocated. Ask before a large allocation, such as growing a table.
    pub fn memory_left(&self) -> u64 {
        self.memory.left_at(Instant::now())
    }

    /// Fails with a `Stopped` error that says why, once the work should end. Takes some 30 ns.
    pub fn poll(&self) -> Result<()> {
        self.interrupt.poll()?;
        let now = Instant::now();
        require!(self.deadline.is_none_or(|deadline| now < deadline), Stopped, "time ran out");
        self.memory.require(1, now)
    }

    /// Fails with a `Stopped` error unless this many more bytes may be allocated.
    pub fn require_memory(&self, bytes: u64) -> Result<()> {
        self.memory.require(bytes, Instant::now())
    }

    /// Whether any work under this budget has been stopped for want of memory.
    pub fn ran_out_of_memory(&self) -> bool {
        self.memory.ran_out.load(Relaxed)
    }
}

impl Memory {
    fn require(&self, bytes: u64, now: Instant) -> Result<()> {
        if self.left_at(now) < bytes {
            self.ran_out.store(true, Relaxed);
            fail!(Stopped, "the memory limit was reached");
        }
        Ok(())
    }

    fn left_at(&self, now: Instant) -> u64 {
        let millis = now.saturating_duration_since(self.began).as_millis() as u64;
        if millis >= self.next_poll.load(Relaxed) {
            self.next_poll.store(millis + MEMORY_POLL_MILLIS, Relaxed);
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
