//! What every command needs around it: options, output, certificates and the exit code.

use std::cell::Cell;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::options::Shared;
use crate::certificate::{Verdict, folder};
use crate::check::{self, Memo, Verified};
use crate::error::{Error, ErrorKind, Result};
use crate::interrupt::Interrupt;
use crate::notation::draw;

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
    /// When the previous answer was printed.
    lap: Cell<Instant>,
    drew_patterns: Cell<bool>,
}

impl Shell {
    pub fn new(shared: Shared) -> Self {
        let interrupt = Interrupt::default();
        let handle = interrupt.clone();
        // Without a handler, Ctrl-C still ends the process; only the partial answer is lost.
        let _ = ctrlc::set_handler(move || handle.raise());
        let (lap, drew_patterns) = (Cell::new(Instant::now()), Cell::new(false));
        Self { shared, interrupt, memo: Memo::default(), lap, drew_patterns }
    }

    /// Checks the certificates given by `--using`.
    pub fn using(&self) -> Result<Vec<Verified>> {
        let load = |path: &PathBuf| {
            check::verify_folder(path, None, &self.memo, &self.interrupt)
                .map_err(|error| error.within(format_args!("--using {}", path.display())))
        };
        self.shared.using.iter().map(load).collect()
    }

    /// The context for a search. `open_ended` searches stop after a minute unless told otherwise.
    #[cfg(feature = "search")]
    pub fn context(&self, open_ended: bool) -> Result<crate::solve::Context> {
        use crate::solve::{Budget, Context, Solver};
        let shared = &self.shared;
        let time = shared.timeout.or(open_ended.then_some(crate::search::OPEN_ENDED_TIME));
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Ok(Context {
            using: self.using()?.into(),
            budget: Budget::new(time, shared.memory, self.interrupt.clone()),
            solver: if shared.solver == "varisat" { Solver::Varisat } else { Solver::Cadical },
            encoding: shared.encoding,
            threads: shared.threads.map_or_else(cores, usize::from),
            seed: shared.seed,
            memo: self.memo.clone(),
            progress: None,
        })
    }

    /// Writes to standard output.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
        match fill(&mut out).and_then(|()| out.flush()) {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                // Nobody is reading, so there is no point in going on.
                self.interrupt.raise();
                Ok(())
            }
            outcome => outcome.map_err(|cause| Error::io("write to standard output", &cause)),
        }
    }

    /// Writes a line to standard error.
    pub fn warn(&self, message: impl std::fmt::Display) {
        let _ = writeln!(io::stderr(), "avoidsat: {message}");
    }

    /// Prints the object, with `seconds` added, under `--json`, and otherwise the text.
    pub fn print(&self, mut object: Value, text: &str) -> Result<()> {
        let seconds = self.lap.replace(Instant::now()).elapsed().as_secs_f64();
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
        // The answer is printed even if it cannot be saved.
        let saved = self.save(answer);
        self.print(answer_json(answer), text)?;
        saved?;
        let unknown = answer.verified.verdict() == Verdict::Unknown;
        Ok(if unknown { Exit::Unknown } else { Exit::Answered })
    }

    fn save(&self, answer: &Answer) -> Result<()> {
        let (Some(mut path), verified) = (self.shared.cert.clone(), &answer.verified) else {
            return Ok(());
        };
        if answer.in_range {
            path.push(verified.claim().size.to_string());
        }
        folder::write(&path, verified.certificate(), verified.attachments())
    }

    /// The patterns as they were understood, the first time, then the checker's account.
    pub fn describe(&self, answer: &Answer) -> String {
        let verified = &answer.verified;
        let mut text = String::new();
        if !self.drew_patterns.replace(true) {
            let patterns = verified.claim().patterns.patterns();
            text += if patterns.len() == 1 { "Pattern:\n" } else { "Patterns:\n" };
            text += &draw::side_by_side(&patterns.iter().map(draw::lines).collect_vec());
        }
        text += &format!("\n{}\n", verified.account().iter().chain(&answer.notes).join("\n"));
        let titled = |matrix: &crate::Matrix| {
            [vec![format!("weight {}", matrix.weight())], draw::lines(matrix)].concat()
        };
        let drawings = verified.matrices().iter().map(titled).collect_vec();
        if !drawings.is_empty() {
            text += &format!("\n{}", draw::side_by_side(&drawings));
        }
        text
    }

    pub fn finish(&self, outcome: Result<Exit>) -> ExitCode {
        ExitCode::from(match outcome {
            Ok(Exit::Answered) => 0,
            Ok(Exit::Rejected) => 1,
            Ok(Exit::Unknown) => 3,
            Err(error) => {
                self.warn(&error);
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
