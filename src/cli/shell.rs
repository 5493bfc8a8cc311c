//! What every command is given: the library, set up by the shared options, and somewhere to answer.

use std::process::ExitCode;

use serde_json::{Map, Value, json};

use super::console::Console;
use super::exit::Exit;
use super::keep::Keeper;
use super::options::Shared;
use super::{describe, signals};
use crate::error::Result;
use crate::stop::Stop;
use crate::{Answer, Checker, Family, Stopped, Verdict};

/// An answer, and what a command adds to it.
pub(super) struct Reply {
    pub answer: Answer,
    /// Further JSON keys, which are not certified.
    pub extras: Map<String, Value>,
    /// Further sentences for people.
    pub notes: Vec<String>,
    /// The `command` key of the JSON, if that is not the question's.
    pub command: Option<&'static str>,
    /// Within a size range, the certificate goes to a subfolder that is named after the board.
    pub in_range: bool,
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        Self { answer, extras: Map::new(), notes: Vec::new(), command: None, in_range: false }
    }
}

pub(super) struct Shell {
    pub shared: Shared,
    /// Raised by Ctrl-C or a request to terminate.
    pub interrupt: Stop,
    pub console: Console,
    pub keeper: Keeper,
    drawn_patterns: Option<Family>,
    /// The cause of an unknown answer that was last explained.
    explained: Option<Stopped>,
}

impl Shell {
    pub fn new(shared: Shared) -> Self {
        let interrupt = Stop::default();
        signals::raise_on_signal(interrupt.clone());
        let console = Console::new(shared.json, &interrupt);
        let keeper = Keeper::new(shared.cert.clone(), shared.figure.clone());
        Self { shared, interrupt, console, keeper, drawn_patterns: None, explained: None }
    }

    /// Held to `--timeout` on each call, and to `--memory` and Ctrl-C.
    pub fn checker(&self) -> Checker {
        let (shared, progress) = (&self.shared, self.console.progress.clone());
        let mut checker = Checker::new().on_progress(move |status| progress.set(status));
        checker.stop = self.interrupt.clone();
        checker = shared.timeout.into_iter().fold(checker, Checker::timeout);
        checker = shared.memory.into_iter().fold(checker, Checker::memory);
        shared.threads.map(usize::from).into_iter().fold(checker, Checker::threads)
    }

    /// The certificates at or below the folders given by `--using`.
    #[cfg(feature = "search")]
    pub fn given(&self) -> Result<Vec<Answer>> {
        let checker = self.checker().timeout(std::time::Duration::MAX);
        let mut answers = Vec::new();
        for root in &self.shared.using {
            for path in crate::certificates(root).map_err(|error| error.within("--using"))? {
                self.console.status(format_args!("checking {}", path.display()));
                let place = format!("--using {}", path.display());
                answers.push(checker.verify(path).map_err(|error| error.within(place))?);
            }
        }
        Ok(answers)
    }

    #[cfg(feature = "search")]
    pub fn search(&self) -> Result<crate::Search> {
        Ok(self.search_using(&self.given()?))
    }

    #[cfg(feature = "search")]
    pub fn search_using(&self, given: &[Answer]) -> crate::Search {
        use crate::{Search, Solver};

        let shared = &self.shared;
        let solver = if shared.solver == "varisat" { Solver::Varisat } else { Solver::Cadical };
        let search = Search::from(self.checker()).solver(solver).encoding(shared.encoding);
        given.iter().fold(search.seed(shared.seed), Search::using)
    }

    /// Prints an answer and saves its certificate.
    pub fn answer(&mut self, reply: impl Into<Reply>) -> Result<Exit> {
        let reply = reply.into();
        let text = if self.console.json { String::new() } else { self.describe(&reply) };
        self.answer_as(&reply, &text)
    }

    /// As [`Self::answer`], with the command's own text for people, such as a row of a table.
    pub fn answer_as(&mut self, reply: &Reply, text: &str) -> Result<Exit> {
        let Reply { answer, extras, command, in_range, .. } = reply;
        let saved = self.keeper.keep(&self.console, answer, *in_range, &self.interrupt);
        let mut object = answer.as_json();
        object.command = command.map_or(object.command, String::from);
        object.further.extend(extras.clone());
        if let Ok(Some(path)) = &saved {
            object.further.insert("certificate".into(), json!(path.to_string_lossy()));
        }
        // The answer is printed even if it cannot be saved.
        self.console.print(object, text)?;
        answer.stopped().into_iter().for_each(|cause| self.explain(cause));
        let unknown = answer.verdict() == Verdict::Unknown;
        if let Some(path) = saved?.filter(|_| !in_range) {
            let what = if unknown { "what was established is" } else { "certificate" };
            self.console.note(format_args!("{what} saved in {}", path.display()));
        }
        Ok(if unknown { Exit::Unknown } else { Exit::Answered })
    }

    /// Says why an answer is unknown, unless that was just said.
    fn explain(&mut self, cause: Stopped) {
        let advice = match cause {
            Stopped::Interrupt => "interrupted",
            Stopped::Timeout if self.shared.timeout.is_some() => "time ran out; see --timeout",
            Stopped::Timeout => "the default time limit was reached; --timeout 1h allows more",
            Stopped::Memory => "memory ran out; see --memory",
            Stopped::Incomplete => "",
        };
        if self.explained.replace(cause) != Some(cause) && !advice.is_empty() {
            self.console.note(advice);
        }
    }

    /// The patterns as they were understood, unless they were just shown, then the account.
    fn describe(&mut self, Reply { answer, notes, .. }: &Reply) -> String {
        let (family, colour) = (answer.patterns(), self.console.colour);
        let shown = self.drawn_patterns.replace(family.clone()).as_ref() == Some(family);
        let patterns = if shown { String::new() } else { describe::patterns(colour, family) };
        format!("{patterns}\n{}", describe::account(colour, answer, notes))
    }

    pub fn finish(self, outcome: Result<Exit>) -> ExitCode {
        self.console.progress.silence();
        let files = self.keeper.finish(&self.console);
        let exit = outcome.and_then(|exit| files.map(|()| exit)).unwrap_or_else(|error| {
            self.console.complain(&error);
            error.kind().into()
        });
        exit.into()
    }
}
