//! The one token by which long work is ended: by a flag, a deadline, a want of memory, or a
//! budget of work. Work is counted and not timed, so on one thread a budget always ends at the same
//! point, whatever the machine and its load.

use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::error::{Result, fail, require};

/// A number of elementary steps, each of about two nanoseconds.
pub type Work = u64;

/// What a poll is charged, as one turn of a loop that does not count its steps.
const WORK_PER_POLL: Work = 1 << 10;
/// Elementary steps between two polls of a [`Pacer`]: well under a millisecond's work.
const STEPS_PER_POLL: usize = 1 << 16;

/// Says when work should end. Clones share their flag. By default only that flag ends it.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    flag: Arc<Flag>,
    deadline: Option<Instant>,
    memory: Option<Arc<Memory>>,
    meter: Option<Arc<Meter>>,
}

/// What is charged to a meter is also charged to the one it was derived from.
#[derive(Debug)]
struct Meter {
    spent: AtomicU64,
    budget: Work,
    parent: Option<Arc<Meter>>,
}

/// A flag also counts as raised when the one it was derived from is.
#[derive(Debug, Default)]
struct Flag {
    raised: Arc<AtomicBool>,
    parent: Option<Arc<Flag>>,
}

/// Measures memory. It is asked on every poll, so it must be quick.
pub trait Gauge: Debug + Send + Sync {
    /// Bytes that may still be allocated.
    fn bytes_left(&self, now: Instant) -> u64;
}

#[derive(Debug)]
struct Memory {
    gauge: Box<dyn Gauge>,
    ran_out: AtomicBool,
}

impl Flag {
    fn is_raised(&self) -> bool {
        self.raised.load(Relaxed) || self.parent.as_ref().is_some_and(|parent| parent.is_raised())
    }
}

impl Stop {
    /// Follows a flag that someone else holds.
    pub fn following(raised: Arc<AtomicBool>) -> Self {
        Self { flag: Arc::new(Flag { raised, parent: None }), ..Self::default() }
    }

    /// This token, with a flag of its own that can be raised without raising this one's.
    pub fn child(&self) -> Self {
        let flag = Flag { raised: Arc::default(), parent: Some(Arc::clone(&self.flag)) };
        Self { flag: Arc::new(flag), ..self.clone() }
    }

    /// This token, for no longer than `time` from now.
    pub fn within(&self, time: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        Self { deadline, ..self.clone() }
    }

    /// This token, for no more than this much further work, on all threads together.
    pub fn with_budget(&self, budget: Work) -> Self {
        let meter = Meter { spent: AtomicU64::new(0), budget, parent: self.meter.clone() };
        Self { meter: Some(Arc::new(meter)), ..self.clone() }
    }

    /// This token without its budgets, for finishing what was found within them.
    pub fn unmetered(&self) -> Self {
        Self { meter: None, ..self.clone() }
    }

    /// This token, until the gauge has no bytes left.
    pub fn gauged_by(&self, gauge: impl Gauge + 'static) -> Self {
        let memory = Memory { gauge: Box::new(gauge), ran_out: AtomicBool::new(false) };
        Self { memory: Some(Arc::new(memory)), ..self.clone() }
    }

    /// This token's flag without its limits, for finishing what was found in time.
    pub fn flag_only(&self) -> Self {
        Self { flag: Arc::clone(&self.flag), ..Self::default() }
    }

    pub fn raise(&self) {
        self.flag.raised.store(true, Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.flag.is_raised()
    }

    /// Fails with a `Stopped` error that says why, once the work should end. Takes some 30 ns.
    pub fn poll(&self) -> Result<()> {
        self.spend(WORK_PER_POLL)
    }

    /// A poll after this much work.
    pub fn spend(&self, work: Work) -> Result<()> {
        self.charge(work);
        self.check_limits()?;
        require!(self.work_left() > 0, Stopped, "the budget of work was spent");
        Ok(())
    }

    /// Notes work that has been done.
    pub fn charge(&self, work: Work) {
        self.meters().for_each(|meter| _ = meter.spent.fetch_add(work, Relaxed));
    }

    /// What has been charged since the latest [`Self::with_budget`].
    pub fn work_spent(&self) -> Work {
        self.meter.as_ref().map_or(0, |meter| meter.spent.load(Relaxed))
    }

    /// Zero once a budget is spent, and immense if there is none.
    pub fn work_left(&self) -> Work {
        let left = |meter: &Meter| meter.budget.saturating_sub(meter.spent.load(Relaxed));
        self.meters().map(left).min().unwrap_or(Work::MAX)
    }

    fn meters(&self) -> impl Iterator<Item = &Meter> {
        std::iter::successors(self.meter.as_deref(), |meter| meter.parent.as_deref())
    }

    /// A poll of the flag, the deadline and the memory, which takes no notice of budgets.
    pub fn check_limits(&self) -> Result<()> {
        require!(!self.is_raised(), Stopped, "interrupted");
        if self.deadline.is_none() && self.memory.is_none() {
            return Ok(());
        }
        let now = Instant::now();
        require!(self.deadline.is_none_or(|deadline| now < deadline), Stopped, "time ran out");
        self.require_memory_at(1, now)
    }

    /// For a loop whose turns are too short for a poll each.
    pub fn pacer(&self) -> Pacer<'_> {
        Pacer { stop: self, steps: 0 }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Bytes that may still be allocated. Ask before a large allocation, such as growing a table.
    pub fn memory_left(&self) -> u64 {
        self.memory.as_ref().map_or(u64::MAX, |memory| memory.gauge.bytes_left(Instant::now()))
    }

    /// Fails with a `Stopped` error unless this many more bytes may be allocated.
    pub fn require_memory(&self, bytes: u64) -> Result<()> {
        self.require_memory_at(bytes, Instant::now())
    }

    fn require_memory_at(&self, bytes: u64, now: Instant) -> Result<()> {
        if let Some(memory) = self.memory.as_ref().filter(|m| m.gauge.bytes_left(now) < bytes) {
            memory.ran_out.store(true, Relaxed);
            fail!(Stopped, "the memory limit was reached");
        }
        Ok(())
    }

    /// Whether any work under this token's gauge has been stopped for want of memory.
    pub fn ran_out_of_memory(&self) -> bool {
        self.memory.as_ref().is_some_and(|memory| memory.ran_out.load(Relaxed))
    }
}

/// Polls a [`Stop`] once in so many steps. Work that is over in a moment is never stopped.
pub struct Pacer<'a> {
    stop: &'a Stop,
    steps: usize,
}

impl Pacer<'_> {
    /// Notes this many elementary steps.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        if self.steps < STEPS_PER_POLL {
            return Ok(());
        }
        self.stop.spend(std::mem::take(&mut self.steps) as Work)
    }
}

impl Drop for Pacer<'_> {
    fn drop(&mut self) {
        self.stop.charge(self.steps as Work);
    }
}
