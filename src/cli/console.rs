//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use serde::Serialize;

use super::paint::{RED, paint, printable, wants_colour};
use super::progress::Progress;
use super::signals::Wait;
use crate::error::{Error, ErrorKind, Result};
use crate::stop::Stop;
use crate::store::output;
use crate::threads::lock;

static WRITTEN: AtomicBool = AtomicBool::new(false);

pub(super) struct Console {
    pub json: bool,
    /// Whether standard output may be coloured.
    pub colour: bool,
    pub progress: Progress,
    /// When the previous answer was printed.
    lap: Mutex<Instant>,
    pipe_closed: AtomicBool,
    /// Raised when nobody is reading any more.
    stop: Stop,
}

impl Console {
    pub fn new(json: bool, stop: &Stop, progress: Progress) -> Self {
        Self {
            json,
            colour: wants_colour(&io::stdout()),
            progress,
            lap: Mutex::new(Instant::now()),
            pipe_closed: AtomicBool::new(false),
            stop: stop.clone(),
        }
    }

    /// Whether anything has gone to standard output.
    pub fn has_written() -> bool {
        WRITTEN.load(Relaxed)
    }

    /// Tells a waiting user what is being worked on. Quick work shows nothing.
    pub fn status(&self, status: impl Display) {
        self.progress.set(&status.to_string());
    }

    /// Writes to standard output.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        WRITTEN.store(true, Relaxed);
        match self.progress.aside(|| output::buffered(Wait::Pager.on(io::stdout().lock()), fill)) {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                self.pipe_closed.store(true, Relaxed);
                self.stop.raise();
                Ok(())
            }
            outcome => outcome.map_err(|cause| {
                output::stopped(&cause)
                    .unwrap_or_else(|| Error::io("write to standard output", &cause))
            }),
        }
    }

    /// Prints the object, with `seconds` added, under `--json`, and otherwise the text.
    pub fn print(&self, object: impl Serialize, text: &str) -> Result<()> {
        #[derive(Serialize)]
        struct Timed<T> {
            #[serde(flatten)]
            object: T,
            seconds: f64,
        }

        let lap = std::mem::replace(&mut *lock(&self.lap), Instant::now()).elapsed();
        let seconds = (lap.as_secs_f64() * 1000.0).round() / 1000.0;
        self.write(|out| match self.json {
            true => {
                serde_json::to_writer(&mut *out, &Timed { object, seconds })?;
                writeln!(out)
            }
            false => out.write_all(text.as_bytes()),
        })
    }

    /// Writes a line to standard error.
    pub fn warn(&self, message: impl Display) {
        self.warn_in_red(false, message);
    }

    /// As [`Self::warn`], for what the JSON says in a key of its own.
    pub fn note(&self, message: impl Display) {
        if !self.json && !self.pipe_closed.load(Relaxed) {
            self.warn(message);
        }
    }

    /// Says what went wrong, unless it is only that nobody is reading.
    pub fn complain(&self, kind: ErrorKind, message: impl Display) {
        if kind != ErrorKind::Stopped || !self.pipe_closed.load(Relaxed) {
            self.warn_in_red(wants_colour(&io::stderr()), message);
        }
    }

    fn warn_in_red(&self, red: bool, message: impl Display) {
        let message = paint(red, RED, &printable(message));
        let _ = self.progress.aside(|| writeln!(io::stderr(), "avoidsat: {message}"));
    }
}
