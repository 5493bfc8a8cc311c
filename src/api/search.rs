//! The settings of a search, and the study in which its questions share their work.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::answer::Answer;
use super::checker::Checker;
use crate::check::{Memo, Verified};
use crate::error::Error;
use crate::matrix::Family;
use crate::search::{OPEN_ENDED_TIME, extremal, fixed, is_about_avoiders_on_a_box};
use crate::solve::choices::Encoding;
use crate::solve::{Context, Solver};
use crate::stop::Stop;

/// Settings for a search, and a method for each question.
///
/// Running out of time or memory is no error: the answer's verdict is then
/// [`Unknown`](crate::Verdict::Unknown), and it holds what was established. An error means that the
/// input was bad or beyond a limit, or that a temporary file could not be written.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Search {
    pub(super) checker: Checker,
    pub(super) seed: u64,
    pub(super) solver: Solver,
    /// What the checker has worked out for those answers, and need not work out again.
    worked_out: Memo,
    pub(super) encoding: Encoding,
    pub(super) using: Vec<Verified>,
}

/// Takes over the checker's limits.
impl From<Checker> for Search {
    fn from(checker: Checker) -> Self {
        Self { checker, ..Self::default() }
    }
}

impl Search {
    /// CaDiCaL on all cores, with three quarters of the machine's memory. A question about one
    /// board has no time limit, and one about all boards stops after a minute.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up after this long, on each question or [`Study`].
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { checker: self.checker.timeout(timeout), ..self }
    }

    /// Gives up when the whole process holds this many bytes.
    pub fn memory(self, bytes: u64) -> Self {
        Self { checker: self.checker.memory(bytes), ..self }
    }

    /// Whether the memory limit leaves out what the process holds when a question or [`Study`]
    /// begins. See [`Checker::exclude_held_memory`].
    pub fn exclude_held_memory(self, exclude: bool) -> Self {
        Self { checker: self.checker.exclude_held_memory(exclude), ..self }
    }

    /// Splits hard work over this many cores.
    pub fn threads(self, threads: usize) -> Self {
        Self { checker: self.checker.threads(threads), ..self }
    }

    /// Gives up once another thread sets this flag.
    pub fn stop_when(self, flag: Arc<AtomicBool>) -> Self {
        Self { checker: self.checker.stop_when(flag), ..self }
    }

    /// Calls this, from any thread, with a few words on what is being worked on.
    pub fn on_progress(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { checker: self.checker.on_progress(listener), ..self }
    }

    /// Seeds the search's random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Chooses the solver.
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Chooses how containment is encoded.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Takes an earlier answer as a step already done, where it helps. May be repeated.
    pub fn using(mut self, answer: &Answer) -> Self {
        self.using.push(answer.verified.clone());
        self.worked_out = self.worked_out.joined(&answer.memo);
        self
    }

    /// Begins a series of questions about one family, and starts its clock.
    pub fn study(&self, patterns: &Family) -> Study {
        let context = self.context(self.checker.start());
        let on_a_box = self
            .using
            .iter()
            .filter(|given| given.fact().question.shape().is_none())
            .cloned()
            .collect();
        Study { patterns: patterns.clone(), context, on_a_box, weights: None }
    }

    pub(super) fn context(&self, stop: Stop) -> Context {
        Context {
            solver: self.solver,
            encoding: self.encoding,
            seed: self.seed,
            memo: Memo::default().joined(&self.worked_out),
            using: Arc::new(
                self.using
                    .iter()
                    .filter(|given| is_about_avoiders_on_a_box(&given.fact().question))
                    .cloned()
                    .collect(),
            ),
            progress: self.checker.progress.clone(),
            ..Context::new(stop, self.checker.cores())
        }
    }
}

/// Questions about one family that share one time limit, and what they learn: a theorem that is
/// found for one board answers the next at once, and smaller boards bound larger ones.
#[must_use]
pub struct Study {
    pub(super) patterns: Family,
    pub(super) context: Context,
    /// The answers about full boards that ssat may draw on, its own among them.
    pub(super) on_a_box: Vec<Verified>,
    /// Made by the first question about ex, sat or the spectrum.
    pub(super) weights: Option<extremal::Study>,
}

impl Study {
    /// Fails, saying why, once the time or the memory has run out or the flag is raised. Later
    /// questions get only what can be said without a search.
    ///
    /// # Errors
    ///
    /// Of the kind [`Stopped`](crate::ErrorKind::Stopped).
    pub fn poll(&self) -> Result<(), Error> {
        self.context.stop.poll()
    }

    /// Answers a question that has a natural end.
    pub(super) fn ask(
        &mut self,
        search: impl FnOnce(&Context, &Family) -> Result<Verified, Error>,
    ) -> Result<Answer, Error> {
        self.ask_within(Duration::MAX, search)
    }

    /// Answers a question that has none, and so gets a minute unless the study has a time limit.
    pub(super) fn ask_open_ended(
        &mut self,
        search: impl FnOnce(&Context, &Family) -> Result<Verified, Error>,
    ) -> Result<Answer, Error> {
        self.ask_within(self.context.stop.time_left().unwrap_or(OPEN_ENDED_TIME), search)
    }

    fn ask_within(
        &mut self,
        time: Duration,
        search: impl FnOnce(&Context, &Family) -> Result<Verified, Error>,
    ) -> Result<Answer, Error> {
        let context = self.context.with_stop(self.context.stop.within(time));
        context.report("searching");
        let verified = search(&context, &self.patterns)?;
        fixed::keep_theorem(&mut self.context, &verified);
        let solver = Some(context.solver.name_and_version());
        let memo = Memo::default().joined(&context.memo);
        Ok(Answer { solver, memo, ..Answer::found(verified, &context.stop) })
    }
}
