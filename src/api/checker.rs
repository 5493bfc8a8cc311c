//! Everything that needs no search: checking certificates and matrices, within limits.

mod files;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::answer::Answer;
use crate::certificate::{Evidence, Finding};
use crate::check::{self, Accepted, Memo, Session};
use crate::error::Error;
use crate::fact::Question;
use crate::matrix::{Family, Matrix};
use crate::memory::MemoryLimit;
use crate::progress::Progress;
use crate::stop::Stop;
use crate::store::emit::Emitter;
use crate::store::folder;
use crate::threads;

/// Limits for work that needs no solver, and a method for each kind of it.
///
/// A check that runs out of time or memory, or whose flag is raised, fails with
/// [`ErrorKind::Stopped`](crate::ErrorKind::Stopped).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Checker {
    pub(super) timeout: Option<Duration>,
    memory: Option<u64>,
    beyond_held: bool,
    threads: Option<usize>,
    pub(crate) stop: Stop,
    pub(super) progress: Progress,
}

/// Checks the certificate in a folder, with no time limit. See [`Checker::verify`].
///
/// # Errors
///
/// [`ErrorKind::Rejected`](crate::ErrorKind::Rejected) if it does not prove its claim.
pub fn verify(folder: impl AsRef<Path>) -> Result<Answer, Error> {
    Checker::new().memory(u64::MAX).verify(folder)
}

/// Whether a matrix contains the patterns, avoids them, or is a maximal avoider.
///
/// # Errors
///
/// If the dimensions differ, or the matrix is too large to check.
pub fn inspect(patterns: &Family, matrix: &Matrix) -> Result<Answer, Error> {
    Checker::new().memory(u64::MAX).inspect(patterns, matrix)
}

/// The folders at or below this one that hold a certificate.
///
/// # Errors
///
/// If there is none, or a folder cannot be read.
pub fn certificates(root: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
    folder::find(root.as_ref())
}

impl Checker {
    /// On all cores, with three quarters of the machine's memory and no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up after this long, on each call.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Gives up when the whole process holds this many bytes.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Whether the memory limit leaves out what the process holds when a call begins, as it should
    /// inside a larger program. The default limit is then three quarters of what is left.
    pub fn exclude_held_memory(self, exclude: bool) -> Self {
        Self { beyond_held: exclude, ..self }
    }

    /// Works on this many cores.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.clamp(1, 1024)), ..self }
    }

    /// Gives up once another thread sets this flag.
    pub fn stop_when(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: Stop::following(flag), ..self }
    }

    /// Calls this, from any thread, with a few words on what is being worked on.
    pub fn on_progress(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { progress: Progress::to(listener), ..self }
    }

    /// Checks the certificate in a folder.
    ///
    /// The answer reads its proofs from that folder when it is saved or used, so leave them in place.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Rejected`](crate::ErrorKind::Rejected), naming the first step that fails, if it
    /// does not prove its claim.
    pub fn verify(&self, folder: impl AsRef<Path>) -> Result<Answer, Error> {
        let (folder, memo) = (folder.as_ref(), Memo::default());
        let checker = self.started();
        folder::require_memory_to_read(folder, &checker.stop)?;
        let verified =
            folder::read_steadily(folder, || check::verify(checker.session(&memo), folder));
        verified.map(|verified| Answer::checked(verified, memo))
    }

    /// Writes each refutation behind an answer to a folder, as `NAME.cnf`, `NAME.lrat` and
    /// `NAME.drat`, for outside checkers. Returns how many there are. The files appear only once
    /// all are complete.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written.
    pub fn emit(&self, answer: &Answer, folder: impl AsRef<Path>) -> Result<usize, Error> {
        let checker = self.started();
        let mut emitter = Emitter::new(folder.as_ref(), &checker.stop);
        let mut write = |accepted: Accepted| emitter.write(accepted);
        let session = checker.session(&answer.memo).observed_by(&mut write);
        check::certify(session, answer.verified.finding().clone())?;
        emitter.finish()
    }

    /// Whether a matrix contains the patterns, avoids them, or is a maximal avoider.
    ///
    /// # Errors
    ///
    /// If the dimensions differ, or the matrix is too large to check.
    pub fn inspect(&self, patterns: &Family, matrix: &Matrix) -> Result<Answer, Error> {
        patterns.require_dimension_of(matrix.board())?;
        let (question, memo) = (Question::Inspect(matrix.clone()), Memo::default());
        let finding = Finding::new(patterns, question, Evidence::Matrix);
        check::certify(self.session(&memo), finding).map(|verified| Answer::checked(verified, memo))
    }

    pub(super) fn cores(&self) -> usize {
        self.threads.unwrap_or_else(threads::cores)
    }

    /// The flag and the memory limit, for work that has a time limit of its own for each part.
    pub(super) fn untimed(&self) -> Stop {
        self.stop.gauged_by(MemoryLimit::new(self.memory, self.beyond_held))
    }

    /// Starts the clock.
    pub(crate) fn start(&self) -> Stop {
        self.untimed().within(self.timeout.unwrap_or(Duration::MAX))
    }

    /// This checker, with one clock from now on for all its calls.
    pub(crate) fn started(&self) -> Self {
        Self { stop: self.start(), ..self.clone() }
    }

    pub(super) fn session<'a>(&self, memo: &Memo) -> Session<'a> {
        Session::new(memo, &self.start()).on_threads(self.cores())
    }
}
