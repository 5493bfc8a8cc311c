//! `avoidsat verify`

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{process, thread};

use itertools::Itertools;
use serde_json::json;

use super::describe::{self, GREEN, RED};
use super::limited::limited;
use super::shell::{Exit, Shell};
use crate::certificate::folder;
use crate::check::{self, Memo, Session};
use crate::error::{ErrorKind, Result};
use crate::interrupt::Interrupt;

/// How long the checker may take to notice that it should stop.
const GRACE: Duration = Duration::from_millis(400);

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  avoidsat verify proof\n  avoidsat verify proof --emit formulas"
)]
pub(super) struct Args {
    /// A certificate's folder, or a folder with certificates below it
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Write each refutation here as NAME.cnf, NAME.lrat and NAME.drat, for outside checkers
    #[arg(long, value_name = "OUT")]
    emit: Option<PathBuf>,
}

impl Args {
    pub fn run(self, shell: &Shell) -> Result<Exit> {
        let found = self.folders.iter().map(|root| folder::find(root));
        let folders: Vec<PathBuf> = found.flatten_ok().try_collect()?;
        let mut rejected = 0;
        for (index, folder) in folders.iter().enumerate() {
            let emit = self.emit.as_ref().map(|out| match folders.len() {
                1 => out.clone(),
                _ => {
                    let name = folder.file_name().unwrap_or_default().display();
                    out.join(format!("{}-{name}", index + 1))
                }
            });
            let (number, all) = (index + 1, folders.len());
            shell.status(format_args!("checking {} ({number} of {all})", folder.display()));
            rejected += usize::from(!verify(shell, folder, emit.as_deref(), all == 1)?);
        }
        if folders.len() > 1 && !shell.shared.json {
            let verified = folders.len() - rejected;
            shell.write(|out| writeln!(out, "{verified} verified, {rejected} rejected"))?;
        }
        Ok(if rejected == 0 { Exit::Answered } else { Exit::Rejected })
    }
}

/// Runs a check. Parts of one, such as surveying a matrix, do not look at the flag, and a certificate
/// can make them long; a check has nothing to save, so the process then ends without it.
fn or_exit<T>(shell: &Shell, stop: &Interrupt, check: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let (_running, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let runs_on = |time| done.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            while runs_on(GRACE / 8) {
                if stop.is_raised() && runs_on(GRACE) {
                    shell.warn(match shell.interrupt.is_raised() {
                        true => "interrupted",
                        false => "the check was given up: time or memory ran out",
                    });
                    process::exit(3);
                }
            }
        });
        check()
    })
}

/// Says whether the certificate proves its claim: in full if it is `alone`, and otherwise briefly.
fn verify(shell: &Shell, folder: &Path, emit: Option<&Path>, alone: bool) -> Result<bool> {
    shell.interrupt.poll()?;
    let name = folder.display().to_string();
    let colour = shell.colour;
    let shown = describe::printable(&name);
    let outcome = limited(shell, &[&folder.join(folder::INDEX)], |stop| {
        let memo = Memo::default();
        let session = Session::new(&memo, stop).on_threads(shell.threads());
        or_exit(shell, stop, || check::verify_folder(session, folder, emit))
    });
    match outcome {
        Ok(verified) => {
            let claim = verified.claim();
            let object = json!({
                "command": "verify", "verdict": "verified", "folder": name, "claim": claim,
                "account": verified.account(),
            });
            let verdict = describe::paint(colour, GREEN, "verified");
            let account = match alone {
                true => {
                    let patterns = describe::patterns(colour, &claim.patterns);
                    format!("{patterns}\n{}", describe::account(colour, &verified, &[]))
                }
                false => verified.account().iter().take(1).map(|s| format!("  {s}\n")).join(""),
            };
            shell
                .print(object, &format!("{shown}: {verdict}, for {}\n{account}", claim.patterns))?;
            if !shell.shared.figure.is_empty() {
                shell.add_figures(&describe::figures(&verified));
            }
            Ok(true)
        }
        Err(error) if error.kind() == ErrorKind::Rejected => {
            let reason = error.to_string();
            let object = json!({
                "command": "verify", "verdict": "rejected", "folder": name, "reason": reason,
            });
            let reason = describe::printable(reason);
            let verdict = describe::paint(colour, RED, "rejected");
            shell.print(object, &format!("{shown}: {verdict}: {reason}\n"))?;
            Ok(false)
        }
        Err(error) => Err(error.within(name)),
    }
}
