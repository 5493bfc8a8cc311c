//! `avoidsat verify`

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::json;

use super::describe::{self, GREEN, RED};
use super::export::query::limited;
use super::shell::{Exit, Shell};
use crate::certificate::folder;
use crate::check::{self, Memo};
use crate::error::{ErrorKind, Result};
use crate::interrupt::Interrupt;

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

/// Says whether the certificate proves its claim: in full if it is `alone`, and otherwise briefly.
fn verify(shell: &Shell, folder: &Path, emit: Option<&Path>, alone: bool) -> Result<bool> {
    shell.interrupt.poll()?;
    let name = folder.display().to_string();
    let colour = shell.colour;
    let check = |stop: &Interrupt| check::verify_folder(folder, emit, &Memo::default(), stop);
    let outcome = match shell.shared.timeout.is_some() || shell.shared.memory.is_some() {
        true => limited(shell, [&*folder.join(folder::INDEX); 2], check),
        false => check(&shell.interrupt),
    };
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
                .print(object, &format!("{name}: {verdict}, for {}\n{account}", claim.patterns))?;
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
            // The reason may quote the certificate, which must not get to drive the terminal.
            let reason = reason.replace(char::is_control, "\u{fffd}");
            let verdict = describe::paint(colour, RED, "rejected");
            shell.print(object, &format!("{name}: {verdict}: {reason}\n"))?;
            Ok(false)
        }
        Err(error) => Err(error.within(name)),
    }
}
