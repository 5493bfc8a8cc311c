//! What is said when a command ends without its answer.

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use serde_json::{Value, json};

use crate::cli::console::Console;
use crate::cli::exit::Exit;
use crate::cli::progress::Progress;
use crate::{Error, ErrorKind, Stopped};

#[derive(Clone)]
pub(super) struct Ending {
    command: String,
    json: bool,
    began: Instant,
}

impl Ending {
    pub fn new(command: &str, json: bool) -> Self {
        Self { command: command.into(), json, began: Instant::now() }
    }

    /// Exit code 3 always comes with an object under `--json`, so this stands in if there is none.
    fn object(&self, cause: Stopped, reason: &str) -> Option<Value> {
        (self.json && !Console::has_written()).then(|| {
            json!({
                "command": self.command, "verdict": "unknown", "certified": false,
                "stopped": cause.to_string(), "reason": reason,
                "seconds": self.began.elapsed().as_millis() as f64 / 1000.0,
            })
        })
    }

    /// Says what went wrong. `cause` is the reason, should the command have been stopped.
    pub fn fail(&self, console: &Console, error: &Error, cause: Stopped) -> Exit {
        let (kind, message) = (error.kind(), error.to_string());
        if let Some(object) = self.object(cause, &message).filter(|_| kind == ErrorKind::Stopped) {
            let _ = console.write(|out| writeln!(out, "{object}"));
        }
        console.complain(kind, message);
        kind.into()
    }

    /// For another thread to call as it ends the process.
    pub fn last_words(&self, progress: &Progress) -> impl FnOnce(Stopped) + Send + use<> {
        let (ending, progress) = (self.clone(), progress.clone());
        move |cause| {
            progress.silence();
            let interrupted = cause == Stopped::Interrupt;
            let reason = if interrupted {
                "interrupted"
            } else {
                "time ran out while waiting for a file or pipe"
            };
            if let Some(object) = ending.object(cause, reason) {
                let _ = writeln!(io::stdout(), "{object}");
            }
            let fresh_line = if interrupted && io::stderr().is_terminal() { "\n" } else { "" };
            let _ = writeln!(io::stderr(), "{fresh_line}avoidsat: {reason}");
        }
    }
}
