//! `avoidsat verify`

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::json;

use super::describe;
use super::exit::Exit;
use super::paint::{GREEN, RED, paint, printable};
use super::shell::Shell;
use crate::Answer;
use crate::error::{Error, ErrorKind, Result};
use crate::report::figure::Figure;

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
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        let folders: Vec<PathBuf> =
            self.folders.iter().map(crate::certificates).flatten_ok().try_collect()?;
        let (all, mut rejected) = (folders.len(), 0);
        for (number, folder) in (1..).zip(&folders) {
            shell.interrupt.poll()?;
            shell.console.status(format_args!("checking {} ({number} of {all})", folder.display()));
            let checker = shell.checker().started();
            match checker.verify(folder) {
                Ok(answer) => {
                    if let Some(out) = &self.emit {
                        let name = folder.file_name().unwrap_or_default().display();
                        checker.emit(
                            &answer,
                            if all == 1 {
                                out.clone()
                            } else {
                                out.join(format!("{number}-{name}"))
                            },
                        )?;
                    }
                    print_verified(shell, folder, &answer, all == 1)?;
                }
                Err(error) if error.kind() == ErrorKind::Rejected => {
                    print_rejected(shell, folder, &error)?;
                    rejected += 1;
                }
                Err(error) => return Err(error.within(folder.display())),
            }
        }
        if all > 1 && !shell.console.json {
            shell
                .console
                .write(|out| writeln!(out, "{} verified, {rejected} rejected", all - rejected))?;
        }
        Ok(if rejected == 0 { Exit::Answered } else { Exit::Rejected })
    }
}

/// In full if the certificate is `alone`, and otherwise briefly.
fn print_verified(shell: &mut Shell, folder: &Path, answer: &Answer, alone: bool) -> Result<()> {
    let (name, colour, patterns) =
        (folder.display().to_string(), shell.console.colour, answer.patterns());
    let object = json!({
        "command": "verify", "verdict": "verified", "folder": name,
        "claim": answer.verified.fact(), "account": answer.account(),
    });
    let account = match alone {
        true => format!(
            "{}\n{}",
            describe::patterns(colour, patterns),
            describe::account(colour, answer, &[])
        ),
        false => answer.account().iter().take(1).map(|sentence| format!("  {sentence}\n")).join(""),
    };
    let (name, verdict) = (printable(name), paint(colour, GREEN, "verified"));
    shell.console.print(object, &format!("{name}: {verdict}, for {patterns}\n{account}"))?;
    shell.keeper.add_figures(|| Figure::all_of(&answer.verified));
    Ok(())
}

fn print_rejected(shell: &Shell, folder: &Path, reason: &Error) -> Result<()> {
    let (name, reason) = (folder.display().to_string(), reason.to_string());
    let object =
        json!({ "command": "verify", "verdict": "rejected", "folder": name, "reason": reason });
    let verdict = paint(shell.console.colour, RED, "rejected");
    shell.console.print(object, &format!("{}: {verdict}: {}\n", printable(name), printable(reason)))
}
