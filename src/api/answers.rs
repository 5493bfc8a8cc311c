//! The one call that answers a request.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::answer::Answer;
use super::plan::Plan;
use super::request::Request;
use super::search::Search;
#[cfg(feature = "search")]
use super::study::Study;
use crate::claim::{Question, Scope, Verdict};
use crate::error::Error;
use crate::store::{self, Saved};

/// Once time has run out, so many more boards get what can be said without a search. That takes
/// moments for each, but a range may have very many.
const LATE_BOARDS: usize = 100;
/// How long saving waits for another writer, or checks the certificate that is there already.
const SAVING_TIME: Duration = Duration::from_secs(60);

/// The answers to a request: one for each of its sizes, in order, and each found when it is asked
/// for. They share one time limit, and what they learn. After an error, the next size is tried.
#[must_use]
pub struct Answers {
    plan: Plan,
    search: Search,
    /// None is needed to inspect a matrix.
    #[cfg(feature = "search")]
    study: Option<Study>,
    done: usize,
    late: usize,
    ended: bool,
    cut_short: Option<String>,
    /// Replaced files are removed last, since a later answer may still draw on them.
    saved: Vec<Saved>,
}

impl Search {
    /// Reads a request, and starts the clock for its answers.
    ///
    /// ```
    /// # #[cfg(feature = "search")] {
    /// use avoidsat::{Ask, Request, Search};
    ///
    /// let request = Request::new(Ask::Ex, ["11/11"]).on("2..4");
    /// let answers: Vec<_> = Search::new().answer(&request)?.collect::<Result<_, _>>()?;
    /// assert_eq!(Vec::from_iter(answers.iter().flat_map(|answer| answer.value())), [3, 6, 9]);
    /// # }
    /// # Ok::<(), avoidsat::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an argument cannot be read, or the options do not fit the question or each other.
    pub fn answer(&self, request: &Request) -> Result<Answers, Error> {
        self.carry_out(self.plan(request)?)
    }

    pub(crate) fn carry_out(&self, plan: Plan) -> Result<Answers, Error> {
        let search = self.started();
        Ok(Answers {
            #[cfg(feature = "search")]
            study: plan.needs_search().then(|| search.study_for(&plan)).transpose()?,
            plan,
            search,
            done: 0,
            late: 0,
            ended: false,
            cut_short: None,
            saved: Vec::new(),
        })
    }
}

impl Plan {
    pub fn needs_search(&self) -> bool {
        !matches!(self.questions[0], Question::Inspect(..))
    }
}

impl Answers {
    /// Whether the request names a range, even one of a single size.
    pub fn is_range(&self) -> bool {
        self.plan.is_range
    }

    /// Once the answers have ended: why some sizes have none, if the limits are the cause.
    pub fn cut_short(&self) -> Option<&str> {
        self.cut_short.as_deref()
    }

    /// The answer to a request for one size.
    ///
    /// # Errors
    ///
    /// Those of the search, and if the request names a range.
    pub fn single(mut self) -> Result<Answer, Error> {
        crate::error::require!(!self.is_range(), Input, "a range has an answer for each size");
        self.answer(0)
    }

    /// Refuses, before any work is done, a folder in which [`Self::save`] would fail.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written, or holds a certificate of another question.
    pub fn reserve(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        store::folder::require_writable(folder.as_ref())?;
        self.plan.questions.iter().try_for_each(|question| {
            store::reserve(&self.place(folder.as_ref(), question), &self.plan.patterns, question)
        })
    }

    /// As [`Answer::save`], for one of these answers. In a range, each size has a subfolder.
    ///
    /// # Errors
    ///
    /// As [`Self::reserve`].
    pub fn save(&mut self, answer: &Answer, folder: impl AsRef<Path>) -> Result<PathBuf, Error> {
        let place = self.place(folder.as_ref(), &answer.verified.fact().question);
        // What was established is saved even after an interrupt.
        let limits = Search::new().memory(u64::MAX).threads(self.search.cores());
        let saved = limits.timeout(SAVING_TIME).store(answer, &place, &[])?;
        let holder = if let Saved::Beside(beside) = &saved { beside.clone() } else { place };
        self.saved.push(saved);
        Ok(holder)
    }

    fn place(&self, root: &Path, question: &Question) -> PathBuf {
        if self.is_range() { root.join(question.scope().to_string()) } else { root.into() }
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    fn answer(&mut self, index: usize) -> Result<Answer, Error> {
        let question = &self.plan.questions[index];
        #[cfg(feature = "search")]
        if let Some(study) = &mut self.study {
            let answer = study.answer(question, self.plan.method)?;
            return if self.plan.count { study.with_counts(answer) } else { Ok(answer) };
        }
        self.search.inspection(&self.plan.patterns, question)
    }
}

impl Iterator for Answers {
    type Item = Result<Answer, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let size = self.plan.questions.get(self.done).filter(|_| !self.ended)?.scope();
        if let Err(cause) = self.search.stop.poll() {
            self.late += 1;
            if self.late > LATE_BOARDS || (self.done > 0 && self.search.stop.is_raised()) {
                self.cut_short = Some(format!("{cause}: the range has no answers from {size} on"));
                self.ended = true;
                return None;
            }
        }
        let answer = self.answer(self.done);
        self.done += 1;
        // The later strips are higher still.
        let is_open = answer.as_ref().is_ok_and(|answer| answer.verdict() == Verdict::Unknown);
        self.ended = is_open && matches!(size, Scope::Strip(_));
        Some(answer)
    }
}

impl Drop for Answers {
    fn drop(&mut self) {
        self.saved.iter().for_each(Saved::remove_stale);
    }
}
