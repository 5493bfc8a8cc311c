//! How much memory the process may still take.

mod cgroup;

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;
use std::{env, fs};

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
    let group = cgroup::limit(|path| fs::read_to_string(path).ok());
    let whole = total.into_iter().chain(group).min().unwrap_or(IF_UNKNOWN);
    share(whole, |name| env::var(name).ok())
});
/// For a system that does not say how much it has.
const IF_UNKNOWN: u64 = 8 << 30;

/// This process's part of the `whole`. Slurm by default only states a job's memory, and sets no
/// limit. `parallel.sh` states how many workers it runs at once.
fn share(whole: u64, variable: impl Fn(&str) -> Option<String>) -> u64 {
    // `--mem=0` asks for all of the node.
    let number = |name| variable(name)?.parse::<u64>().ok().filter(|&number| number > 0);
    let cpus = number("SLURM_CPUS_ON_NODE").unwrap_or(1);
    let by_cpu = number("SLURM_MEM_PER_CPU").map(|each| each.saturating_mul(cpus));
    let job = number("SLURM_MEM_PER_NODE").or(by_cpu).map(|mega| mega.saturating_mul(1 << 20));
    job.map_or(whole, |job| job.min(whole)) / number("AVOIDSAT_WORKERS").unwrap_or(1)
}

/// A limit on the resident size of the whole process.
#[derive(Debug)]
pub(crate) struct MemoryLimit {
    limit: u64,
    /// Three quarters of `ulimit -v` and of `ulimit -d`, where they are set.
    address_space: Option<u64>,
    data: Option<u64>,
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
        let below = |resource: Resource, used: u64| {
            let most = resource.get_soft().ok().filter(|&bytes| bytes != rlimit::INFINITY)?;
            Some(used + most.saturating_sub(used) / 4 * 3)
        };
        Self {
            limit: held.saturating_add(limit),
            address_space: below(Resource::AS, mapped),
            data: below(Resource::DATA, if beyond_held { data_size() } else { 0 }),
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
            let further = [
                self.address_space.map(|most| most.saturating_sub(mapped)),
                self.data.map(|most| most.saturating_sub(data_size())),
            ];
            let left = further.into_iter().flatten();
            self.left.store(left.fold(self.limit.saturating_sub(resident), u64::min), Relaxed);
        }
        self.left.load(Relaxed)
    }
}

/// The process's resident size, and the size of its address space.
fn usage() -> (u64, u64) {
    let usage = memory_stats::memory_stats();
    usage.map_or((0, 0), |usage| (usage.physical_mem as u64, usage.virtual_mem as u64))
}

/// What Linux holds against `ulimit -d`: all private writable memory, touched or not.
fn data_size() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        |line: &str| line.strip_prefix("VmData:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok();
    status.lines().find_map(kilobytes).unwrap_or(0) << 10
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_worker_gets_its_share_of_the_job() {
        for (variables, megabytes) in [
            ("", 9000),
            ("SLURM_MEM_PER_NODE=4000 SLURM_CPUS_ON_NODE=4", 4000),
            ("SLURM_MEM_PER_CPU=500 SLURM_CPUS_ON_NODE=4", 2000),
            ("SLURM_MEM_PER_CPU=500", 500),
            ("SLURM_MEM_PER_NODE=0", 9000),
            ("SLURM_MEM_PER_NODE=18446744073709551615", 9000),
            ("SLURM_MEM_PER_NODE=4000 AVOIDSAT_WORKERS=8", 500),
            ("AVOIDSAT_WORKERS=3", 3000),
            ("AVOIDSAT_WORKERS=0 SLURM_MEM_PER_CPU=much", 9000),
        ] {
            let value = |name: &str| {
                let mut pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
                pairs.find(|pair| pair.0 == name).map(|pair| pair.1.into())
            };
            assert_eq!(super::share(9000 << 20, value), megabytes << 20, "{variables}");
        }
    }
}
