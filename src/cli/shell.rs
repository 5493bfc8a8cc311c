//! What every command needs around it: options, output, certificates and the exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::Instant;

use itertools::Itertools;
use serde_json::{Map, Value, json};

pub(super) use super::signals::while_waiting;

use super::keep::Kept;
use super::options::Shared;
use super::progress::Progress;
use super::{describe, signals};
use crate::certificate::{Verdict, folder};
use crate::check::{self, Memo, Session, Verified};
use crate::error::{Error, ErrorKind, Result};
use crate::interrupt::Interrupt;
use crate::matrix::Family;
use crate::threads::{self, lock};

/// How a command ended. Of several answers, the greatest decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Answered,
    Unknown,
    Rejected,
}

/// A checked answer, and what a command adds to it.
pub(super) struct Answer {
    /// The `command` key of the JSON.
    pub command: &'static str,
    pub verified: Verified,
    /// Further JSON keys, which are not certified.
    pub extras: Map<String, Value>,
    /// Further sentences for people.
    pub notes: Vec<String>,
    /// Within a size range, the certificate goes to a subfolder that is named after the board.
    pub in_range: bool,
}

impl Answer {
    pub fn new(command: &'static str, verified: Verified) -> Self {
        Self { command, verified, extras: Map::new(), notes: Vec::new(), in_range: false }
    }
}

pub(super) struct Shell {
    pub shared: Shared,
    /// Raised by Ctrl-C or a request to terminate.
    pub interrupt: Interrupt,
    pub memo: Memo,
    /// Whether standard output may be coloured.
    pub colour: bool,
    pub progress: Progress,
    /// When the previous answer was printed.
    lap: Mutex<Instant>,
    drawn_patterns: Mutex<Option<Family>>,
    using: OnceLock<Result<Vec<Verified>>>,
    kept: Mutex<Kept>,
    pipe_closed: AtomicBool,
    /// That of the latest search, which knows why it ended.
    #[cfg(feature = "search")]
    budget: Mutex<Option<crate::solve::Budget>>,
    /// The cause of an unknown answer that was last explained.
    explained: Mutex<&'static str>,
}

impl Shell {
    pub fn new(shared: Shared) -> Self {
        let interrupt = Interrupt::default();
        signals::raise_on_signal(interrupt.clone());
        Self {
            shared,
            interrupt,
            memo: Memo::default(),
            colour: describe::wants_colour(&io::stdout()),
            progress: Progress::new(),
            lap: Mutex::new(Instant::now()),
            drawn_patterns: Mutex::default(),
            using: OnceLock::new(),
            kept: Mutex::default(),
            pipe_closed: AtomicBool::new(false),
            #[cfg(feature = "search")]
            budget: Mutex::default(),
            explained: Mutex::default(),
        }
    }

    pub fn kept(&self) -> MutexGuard<'_, Kept> {
        lock(&self.kept)
    }

    /// Tells a waiting user what is being worked on. Quick work shows nothing.
    pub fn status(&self, status: impl Display) {
        self.progress.set(&status.to_string());
    }

    pub fn threads(&self) -> usize {
        self.shared.threads.map_or_else(threads::cores, usize::from)
    }

    /// For a check that only an interrupt can end.
    pub fn session(&self) -> Session<'_> {
        Session::new(&self.memo, &self.interrupt).on_threads(self.threads())
    }

    /// The certificates at or below the folders given by `--using`, checked once.
    pub fn using(&self) -> Result<Vec<Verified>> {
        let load = |path: std::path::PathBuf| {
            self.status(format_args!("checking {}", path.display()));
            check::verify_folder(self.session(), &path, None)
                .map_err(|error| error.within(format_args!("--using {}", path.display())))
        };
        let find = |root| folder::find(root).map_err(|error| error.within("--using"));
        let folders = self.shared.using.iter().map(AsRef::as_ref).map(find).flatten_ok();
        self.using.get_or_init(|| folders.map(|path| load(path?)).collect()).clone()
    }

    /// The context for a search. `open_ended` searches stop after a minute unless told otherwise.
    #[cfg(feature = "search")]
    pub fn context(&self, open_ended: bool) -> Result<crate::solve::Context> {
        use crate::solve::{Budget, Context, Solver};
        let shared = &self.shared;
        let time = shared.timeout.or(open_ended.then_some(crate::search::OPEN_ENDED_TIME));
        let (using, progress) = (self.using()?.into(), self.progress.clone());
        let budget = Budget::new(time, shared.memory, self.interrupt.clone());
        *lock(&self.budget) = Some(budget.clone());
        self.status("searching");
        Ok(Context {
            using,
            solver: if shared.solver == "varisat" { Solver::Varisat } else { Solver::Cadical },
            encoding: shared.encoding,
            seed: shared.seed,
            memo: self.memo.clone(),
            progress: Some(std::sync::Arc::new(move |status| progress.set(status))),
            ..Context::new(budget, self.threads())
        })
    }

    /// Writes to standard output.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
        match self.progress.aside(|| fill(&mut out).and_then(|()| out.flush())) {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                // Nobody is reading, so there is no point in going on.
                self.pipe_closed.store(true, Relaxed);
                self.interrupt.raise();
                Ok(())
            }
            outcome => outcome.map_err(|cause| Error::io("write to standard output", &cause)),
        }
    }

    /// Writes a line to standard error.
    pub fn warn(&self, message: impl Display) {
        self.warn_in_red(false, message);
    }

    fn warn_in_red(&self, red: bool, message: impl Display) {
        let message = describe::paint(red, describe::RED, &describe::printable(message));
        let _ = self.progress.aside(|| writeln!(io::stderr(), "avoidsat: {message}"));
    }

    /// As [`Self::warn`], for what the JSON says in a key of its own.
    pub fn note(&self, message: impl Display) {
        if !self.shared.json && !self.pipe_closed.load(Relaxed) {
            self.warn(message);
        }
    }

    /// Prints the object, with `seconds` added, under `--json`, and otherwise the text.
    pub fn print(&self, mut object: Value, text: &str) -> Result<()> {
        let seconds =
            std::mem::replace(&mut *lock(&self.lap), Instant::now()).elapsed().as_secs_f64();
        object["seconds"] = json!((seconds * 1000.0).round() / 1000.0);
        self.write(|out| match self.shared.json {
            true => writeln!(out, "{object}"),
            false => out.write_all(text.as_bytes()),
        })
    }

    /// Prints an answer and saves its certificate.
    pub fn answer(&self, answer: &Answer) -> Result<Exit> {
        self.answer_as(answer, &self.describe(answer))
    }

    /// As [`Self::answer`], with the command's own text for people, such as a row of a table.
    pub fn answer_as(&self, answer: &Answer, text: &str) -> Result<Exit> {
        let unknown = answer.verified.verdict() == Verdict::Unknown;
        let stop = unknown.then(|| self.stop());
        let (saved, mut object) = (self.keep(answer), answer_json(answer));
        if let Some((cause, _)) = stop {
            object["stopped"] = json!(cause);
        }
        if let Ok(Some(path)) = &saved {
            object["certificate"] = json!(path.to_string_lossy());
        }
        // The answer is printed even if it cannot be saved.
        self.print(object, text)?;
        if let Some((cause, advice)) = stop
            && std::mem::replace(&mut *lock(&self.explained), cause) != cause
            && !advice.is_empty()
        {
            self.note(advice);
        }
        if let Some(path) = saved?.filter(|_| !answer.in_range) {
            let what = if unknown { "what was established is" } else { "certificate" };
            self.note(format_args!("{what} saved in {}", path.display()));
        }
        Ok(if unknown { Exit::Unknown } else { Exit::Answered })
    }

    /// Why an answer is unknown: as the JSON says it, and for people.
    fn stop(&self) -> (&'static str, &'static str) {
        if self.interrupt.is_raised() {
            return ("interrupt", "interrupted");
        }
        #[cfg(feature = "search")]
        if let Some(budget) = &*lock(&self.budget) {
            return match budget.time_left() {
                Some(std::time::Duration::ZERO) if self.shared.timeout.is_none() => {
                    ("timeout", "the default time limit was reached; --timeout 1h allows more")
                }
                Some(std::time::Duration::ZERO) => ("timeout", "time ran out; see --timeout"),
                _ if budget.ran_out_of_memory() => ("memory", "memory ran out; see --memory"),
                _ => ("incomplete", ""),
            };
        }
        ("incomplete", "")
    }

    /// The patterns as they were understood, unless they were just shown, then the checker's account.
    pub fn describe(&self, answer: &Answer) -> String {
        let family = &answer.verified.claim().patterns;
        let shown = lock(&self.drawn_patterns).replace(family.clone()).as_ref() == Some(family);
        let patterns = if shown { String::new() } else { describe::patterns(self.colour, family) };
        format!("{patterns}\n{}", describe::account(self.colour, &answer.verified, &answer.notes))
    }

    pub fn finish(&self, outcome: Result<Exit>) -> ExitCode {
        self.progress.silence();
        let files = self.finish_files();
        ExitCode::from(match outcome.and_then(|exit| files.map(|()| exit)) {
            Ok(Exit::Answered) => 0,
            Ok(Exit::Rejected) => 1,
            Ok(Exit::Unknown) => 3,
            Err(error) => {
                if error.kind() != ErrorKind::Stopped || !self.pipe_closed.load(Relaxed) {
                    self.warn_in_red(describe::wants_colour(&io::stderr()), &error);
                }
                match error.kind() {
                    ErrorKind::Rejected => 1,
                    ErrorKind::Stopped => 3,
                    ErrorKind::Input | ErrorKind::Limit | ErrorKind::Io => 2,
                }
            }
        })
    }
}

/// The keys of the claim, the checker's texts, and the command's extras.
pub(super) fn answer_json(answer: &Answer) -> Value {
    let verified = &answer.verified;
    let mut object = json!(verified.claim());
    object["command"] = json!(answer.command);
    for (key, value) in verified.texts().iter().chain(&answer.extras) {
        object[key] = value.clone();
    }
    object["certified"] = json!(verified.verdict() != Verdict::Unknown);
    if object.get("assumptions").is_none() {
        object["assumptions"] = json!([]);
    }
    object
}
