//! Progress on standard error: a status line on a terminal, and a line now and then in a log.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::{Duration, Instant};
use std::{env, thread};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const TICK: Duration = Duration::from_millis(250);
/// Quick work shows nothing.
const TERMINAL_DELAY: Duration = Duration::from_secs(1);
/// A log gets its first line after the shorter time, and the gaps double up to the longer.
const LOG_GAPS: [Duration; 2] = [Duration::from_secs(15), Duration::from_secs(600)];

/// Clones share their state. It is silent until it is given a status.
#[derive(Clone)]
pub(super) struct Progress(Arc<Mutex<State>>);

struct State {
    status: Option<String>,
    ticking: bool,
    silenced: bool,
    terminal: bool,
    /// The status line, while it is on the screen. Dropping it clears the line.
    line: Option<ProgressBar>,
    began: Instant,
    last_output: Instant,
    gap: Duration,
}

impl Progress {
    pub fn new() -> Self {
        let terminal =
            io::stderr().is_terminal() && env::var_os("TERM").is_none_or(|t| t != "dumb");
        Self(Arc::new(Mutex::new(State {
            status: None,
            ticking: false,
            silenced: false,
            terminal,
            line: None,
            began: Instant::now(),
            last_output: Instant::now(),
            gap: if terminal { TERMINAL_DELAY } else { LOG_GAPS[0] },
        })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        crate::threads::lock(&self.0)
    }

    pub fn set(&self, status: &str) {
        let mut state = self.state();
        state.status = Some(super::paint::printable(status));
        if !state.silenced && !std::mem::replace(&mut state.ticking, true) {
            let shared = Arc::downgrade(&self.0);
            // If no thread can be had, the work goes on without a display.
            let _ = thread::Builder::new().stack_size(1 << 17).spawn(move || Self::tick(&shared));
        }
    }

    /// Shows nothing from now on.
    pub fn silence(&self) {
        self.aside(|| ());
        self.state().silenced = true;
    }

    /// Keeps the status line out of the way of other output.
    pub fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        let status = {
            let mut state = self.state();
            state.line = None;
            state.status.take()
        };
        let outcome = write();
        let mut state = self.state();
        state.status = state.status.take().or(status);
        state.last_output = Instant::now();
        outcome
    }

    fn tick(shared: &Weak<Mutex<State>>) {
        while let Some(progress) = shared.upgrade().map(Self) {
            progress.state().show();
            drop(progress);
            thread::sleep(TICK);
        }
    }
}

impl State {
    fn show(&mut self) {
        let due = !self.silenced && self.last_output.elapsed() >= self.gap;
        let Some(status) = self.status.as_ref().filter(|_| due) else { return };
        let seconds = self.began.elapsed().as_secs();
        let text = format!("[{}:{:02}] {status}", seconds / 60, seconds % 60);
        if self.terminal {
            self.line.get_or_insert_with(status_line).set_message(text);
        } else {
            (self.last_output, self.gap) = (Instant::now(), LOG_GAPS[1].min(2 * self.gap));
            let _ = writeln!(io::stderr(), "avoidsat: {text}");
        }
    }
}

/// It is clipped to the terminal's width.
fn status_line() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
    let line = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr());
    line.with_style(style).with_finish(ProgressFinish::AndClear)
}
