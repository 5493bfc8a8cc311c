//! The limits and settings under which all work is done.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::answer::Answer;
use super::settings::{MOST_THREADS, Settings};
use crate::claim::Verified;
use crate::memory::MemoryLimit;
use crate::progress::Progress;
use crate::rules::{Memo, Session};
use crate::solve::choices::Encoding;
use crate::stop::Stop;

/// Limits and settings, and a method for each kind of work under them.
///
/// For a question, running out of time or memory is no error: the answer's verdict is then
/// [`Unknown`](crate::Verdict::Unknown), and it holds what was established. An error means that the
/// input was bad or beyond a limit, or that a temporary file could not be written. Work that has no
/// partial answer, such as a check, fails with [`ErrorKind::Stopped`](crate::ErrorKind::Stopped).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Search {
    pub(super) settings: Settings,
    beyond_held: bool,
    pub(crate) stop: Stop,
    pub(super) progress: Progress,
    pub(super) using: Vec<Verified>,
    /// What the checker has worked out for those answers, and need not work out again.
    pub(super) worked_out: Memo,
}

/// The name of a [`Search`] where it only checks, reads or writes.
pub type Checker = Search;

impl From<Settings> for Search {
    fn from(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }
}

impl Search {
    /// CaDiCaL on all cores, with three quarters of the machine's memory. A question about all
    /// boards stops after a minute, and other work has no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up after this long, on each call.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout = Some(timeout);
        self
    }

    /// Gives up when the whole process holds this many bytes.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.settings.memory = Some(bytes);
        self
    }

    /// Whether the memory limit leaves out what the process holds when a call begins, as it should
    /// inside a larger program. The default limit is then three quarters of what is left.
    pub fn exclude_held_memory(self, exclude: bool) -> Self {
        Self { beyond_held: exclude, ..self }
    }

    /// Works on this many cores.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = Some(threads);
        self
    }

    /// Seeds the search's random choices.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Chooses the solver.
    #[cfg(feature = "search")]
    pub fn solver(mut self, solver: crate::Solver) -> Self {
        self.settings.solver = solver;
        self
    }

    /// Chooses how containment is encoded.
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.settings.encoding = encoding;
        self
    }

    /// Gives up once another thread sets this flag.
    pub fn stop_when(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: Stop::following(flag), ..self }
    }

    /// Calls this, from any thread, with a few words on what is being worked on.
    pub fn on_progress(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { progress: Progress::to(listener), ..self }
    }

    /// Takes an earlier answer as a step already done, where it helps. May be repeated.
    pub fn using(mut self, answer: &Answer) -> Self {
        self.using.push(answer.verified.clone());
        self.worked_out = self.worked_out.joined(&answer.memo);
        self
    }

    pub(super) fn cores(&self) -> usize {
        let all = || std::thread::available_parallelism().map_or(1, usize::from);
        self.settings.threads.map_or_else(all, |cores| cores.clamp(1, MOST_THREADS))
    }

    /// The flag and the memory limit, for work that has a time limit of its own for each part.
    pub(super) fn untimed(&self) -> Stop {
        self.stop.gauged_by(MemoryLimit::new(self.settings.memory, self.beyond_held))
    }

    /// Starts the clock.
    pub(crate) fn start(&self) -> Stop {
        self.untimed().within(self.settings.timeout.unwrap_or(Duration::MAX))
    }

    /// These settings, with one clock from now on for all calls.
    pub(crate) fn started(&self) -> Self {
        Self { stop: self.start(), ..self.clone() }
    }

    pub(super) fn session<'a>(&self, memo: &Memo) -> Session<'a> {
        Session::new(memo, &self.start()).on_threads(self.cores())
    }
}
