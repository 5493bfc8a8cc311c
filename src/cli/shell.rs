//! What every command is given: the library, set up by the shared options, and somewhere to answer.

mod clock;
mod ending;

use std::process::ExitCode;

use serde_json::{Map, Value, json};

use self::clock::Clock;
use self::ending::Ending;
use super::console::Console;
use super::exit::Exit;
use super::keep::Keeper;
use super::options::Shared;
use super::progress::Progress;
use super::{describe, signals};
use crate::error::{ErrorKind, Result};
use crate::formats::stoppable::Stoppable;
use crate::report::figure::Figure;
use crate::stop::Stop;
use crate::{Answer, Checker, Drawing, Family, Matrix, Settings, Stopped, Verdict};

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
        let notes = answer.remarks().into_iter().collect();
        Self { answer, extras: Map::new(), notes, command: None, in_range: false }
    }
}

pub(super) struct Shell {
    pub shared: Shared,
    /// Raised by Ctrl-C or a request to terminate.
    pub interrupt: Stop,
    pub clock: Clock,
    pub console: Console,
    pub keeper: Keeper,
    ending: Ending,
    drawn_patterns: Option<Family>,
    /// The cause of an unknown answer that was last explained.
    explained: Option<Stopped>,
}

impl Shell {
    /// With `in_parts`, `--timeout` is for each part of the command's work.
    pub fn new(command: &str, shared: Shared, in_parts: bool) -> Self {
        let (ending, progress) = (Ending::new(command, shared.json), Progress::new());
        let interrupt = signals::watch(ending.last_words(&progress));
        let clock = Clock::start(&interrupt, shared.settings.timeout, in_parts);
        let console = Console::new(shared.json, &interrupt, progress);
        let keeper = Keeper::default();
        Self {
            shared,
            interrupt,
            clock,
            console,
            keeper,
            ending,
            drawn_patterns: None,
            explained: None,
        }
    }

    /// For the work itself: held to `--timeout`, `--memory` and Ctrl-C.
    pub fn checker(&self) -> Checker {
        self.under(self.shared.settings.clone(), self.clock.working())
    }

    /// For what comes before the work: reading the input, and checking `--using`.
    fn preparing(&self) -> Checker {
        self.until(self.clock.preparing())
    }

    /// Reads arguments, which may name files and pipes.
    pub fn read<T>(&self, read: impl FnOnce(&Checker) -> Result<T>) -> Result<T> {
        signals::while_waiting(|| read(&self.preparing()))
    }

    fn until(&self, stop: Stop) -> Checker {
        self.under(Settings { timeout: None, ..self.shared.settings.clone() }, stop)
    }

    fn under(&self, settings: Settings, stop: Stop) -> Checker {
        let progress = self.console.progress.clone();
        let mut checker = Checker::from(settings).on_progress(move |status| progress.set(status));
        checker.stop = stop;
        checker
    }

    /// The certificates at or below the folders given by `--using`, as far as there is time.
    #[cfg(feature = "search")]
    pub fn given(&self) -> Result<Vec<Answer>> {
        let (checker, mut answers) = (self.preparing(), Vec::new());
        for root in &self.shared.using {
            for path in crate::certificates(root).map_err(|error| error.within("--using"))? {
                self.console.status(format_args!("checking {}", path.display()));
                let checked =
                    checker.stop.poll().and_then(|()| self.keeper.draw_on(&checker, &path));
                match checked.map_err(|e| e.within(format_args!("--using {}", path.display()))) {
                    Ok(answer) => answers.push(answer),
                    Err(error) if error.kind() != ErrorKind::Stopped => return Err(error),
                    Err(stopped) if checker.stop.poll().is_ok() => {
                        self.console.warn(format_args!("{stopped}, so it is not used"));
                    }
                    Err(stopped) => {
                        self.console.warn(format_args!("{stopped}, so no more are used"));
                        return Ok(answers);
                    }
                }
            }
        }
        Ok(answers)
    }

    #[cfg(feature = "search")]
    pub fn search(&self) -> Result<crate::Search> {
        self.search_warning_unless(|given| given.shape().is_none())
    }

    /// As [`Self::search`], with a warning for each certificate that is of no use.
    #[cfg(feature = "search")]
    pub fn search_warning_unless(
        &self,
        is_usable: impl Fn(&Answer) -> bool,
    ) -> Result<crate::Search> {
        let given = self.given()?;
        for unused in given.iter().filter(|answer| !is_usable(answer)) {
            let (command, patterns) =
                (unused.verified.fact().question.command(), unused.patterns());
            self.console.warn(format_args!(
                "--using: the {command} certificate for {patterns} is not used"
            ));
        }
        if let Err(fault) = crate::store::require_temporary_folder() {
            self.console.warn(format_args!("{fault}; a long proof will fail"));
        }
        Ok(given.iter().fold(self.checker(), crate::Search::using))
    }

    /// Prints matrices as the whole answer of `draw`.
    pub fn draw(&mut self, matrices: Vec<Matrix>, drawing: Drawing) -> Result<Exit> {
        let stop = self.checker().start();
        if self.console.json {
            let object = json!({ "command": "draw", "verdict": "drawn", "matrices": matrices });
            self.console.print(object, "")?;
        }
        let figures: Vec<_> = matrices.into_iter().map(Figure::from).collect();
        if !self.console.json {
            let colour = self.console.colour && drawing == Drawing::Text;
            let written = self.console.write(|out| {
                let out = &mut Stoppable::new(out, &stop);
                match colour {
                    true => describe::write_painted(&drawing.render(&figures), out),
                    false => drawing.write(&figures, out),
                }
            });
            written.map_err(|error| error.within("the drawing is incomplete"))?;
        }
        self.keeper.add_figures(|| figures);
        Ok(Exit::Answered)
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
        let overtime = self.clock.saving();
        let limits = self.until(overtime);
        let saved = self.keeper.keep(&self.console, answer, *in_range, &limits);
        let mut object = answer.as_json();
        object.claim.command = command.map_or(object.claim.command, String::from);
        object.further.extend(extras.clone());
        if let Ok(Some(path)) = &saved {
            object.further.insert("certificate".into(), json!(path.to_string_lossy()));
        }
        // The answer is printed even if it cannot be saved.
        self.console.print(object, text)?;
        answer.stopped().into_iter().for_each(|cause| self.advise(cause));
        let unknown = answer.verdict() == Verdict::Unknown;
        if let Some(path) = saved?.filter(|_| !in_range) {
            let what = if unknown { "what was established is" } else { "certificate" };
            self.console.note(format_args!("{what} saved in {}", path.display()));
        }
        Ok(if answer.is_complete() { Exit::Answered } else { Exit::Unknown })
    }

    /// Says why an answer is unknown, unless that was just said.
    fn advise(&mut self, cause: Stopped) {
        let advice = match cause {
            Stopped::Interrupt => "interrupted",
            Stopped::Timeout if self.shared.settings.timeout.is_some() => {
                "time ran out; see --timeout"
            }
            Stopped::Timeout => "the default time limit was reached; --timeout 1h allows more",
            Stopped::Memory => "memory ran out; see --memory",
            Stopped::Work => "the work allowed was done; see --work",
            Stopped::Incomplete => "",
        };
        if self.explained.replace(cause) != Some(cause) && !advice.is_empty() {
            self.console.note(advice);
        }
    }

    /// The patterns as they were read, unless they were just shown.
    pub fn new_patterns(&mut self, family: &Family) -> String {
        let shown = self.drawn_patterns.replace(family.clone()).as_ref() == Some(family);
        if shown { String::new() } else { describe::patterns(self.console.colour, family) }
    }

    fn describe(&mut self, Reply { answer, notes, .. }: &Reply) -> String {
        let (patterns, shape) =
            (self.new_patterns(answer.patterns()), describe::shape(answer.shape()));
        format!("{patterns}{shape}\n{}", self.account(answer, notes))
    }

    /// A few lines, or under `--explain` the whole account, if there is time for it.
    pub fn account(&self, answer: &Answer, notes: &[String]) -> String {
        if self.shared.explain {
            match self.until(self.clock.finishing()).explain(answer) {
                Ok(whole) => return notes.iter().fold(whole, |text, note| text + note + "\n"),
                Err(cause) => self.console.warn(format_args!("--explain: {cause}")),
            }
        }
        describe::account(self.console.colour, answer, notes)
    }

    pub fn finish(self, outcome: Result<Exit>) -> ExitCode {
        self.console.progress.silence();
        let files = self.keeper.finish(&self.console, &self.clock.finishing());
        let outcome = outcome.and_then(|exit| files.map(|()| exit));
        let failed = |error| self.ending.fail(&self.console, &error, self.clock.cause());
        outcome.unwrap_or_else(failed).into()
    }
}
