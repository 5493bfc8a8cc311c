//! `avoidsat verify`

use std::path::{Path, PathBuf};
use std::time::Instant;

use itertools::Itertools;
use serde::Serialize;
use serde_json::json;

use super::describe;
use super::exit::Exit;
use super::keep::output;
use super::paint::{GREEN, RED, paint, printable};
use super::shell::Shell;
use crate::claim::{Fact, Question};
use crate::error::{Error, ErrorKind, Result, require};
use crate::report::figure::Figure;
use crate::{Answer, OutputFile, ReportFormat};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  avoidsat verify proof\n  avoidsat verify proof --emit formulas\n  avoidsat verify proof --report proof.tex"
)]
pub(super) struct Args {
    /// A certificate's folder, or a folder with certificates below it
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Write each refutation here as NAME.cnf, NAME.lrat and NAME.drat, for outside checkers
    #[arg(long, value_name = "OUT")]
    emit: Option<PathBuf>,
    /// Write the theorem and its proof out for people, as LaTeX (.tex) or Markdown (.md)
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Add each claim as a theorem to the Lean package here, which `lake build` checks
    #[cfg(feature = "search")]
    #[arg(long, value_name = "OUT")]
    lean: Option<PathBuf>,
}

impl Args {
    pub fn run(self, shell: &mut Shell) -> Result<Exit> {
        let folders: Vec<PathBuf> =
            self.folders.iter().map(crate::certificates).flatten_ok().try_collect()?;
        let (all, mut rejected, mut unchecked, mut exit) = (folders.len(), 0, 0, Exit::Answered);
        let report = self.report.as_deref().map(|path| claim_report(path, all, shell.shared.force));
        let report = report.transpose()?;
        for (number, folder) in (1..).zip(&folders) {
            if let Err(interrupted) = shell.interrupt.poll() {
                return if rejected > 0 { Ok(Exit::Rejected) } else { Err(interrupted) };
            }
            shell.console.status(format_args!("checking {} ({number} of {all})", folder.display()));
            let (began, checker) = (Instant::now(), shell.checker().started());
            match checker.verify(folder) {
                Ok(answer) => {
                    let name = folder.file_name().unwrap_or_default().display();
                    let place = |out: &PathBuf| match all {
                        1 => out.clone(),
                        _ => out.join(format!("{number}-{name}")),
                    };
                    let emitted = self.emit.as_ref().map(|out| checker.emit(&answer, place(out)));
                    let count = emitted.clone().and_then(Result::ok);
                    print_verified(shell, folder, &answer, all == 1, count)?;
                    exit = exit.max(explain_emitted(shell, folder, emitted));
                    if let Some((file, format)) = &report {
                        let text = checker.report(&answer, *format)?;
                        output::fill(file, false, |out| out.write_all(text.as_bytes()))?;
                        shell
                            .console
                            .note(format_args!("report written to {}", file.path.display()));
                    }
                    #[cfg(feature = "search")]
                    if let Some(out) = &self.lean {
                        exit =
                            exit.max(explain_lean(shell, folder, out, checker.lean(&answer, out)));
                    }
                }
                Err(error) if error.kind() == ErrorKind::Rejected => {
                    print_rejected(shell, folder, &error)?;
                    rejected += 1;
                }
                Err(error) if all == 1 => return Err(error.within(folder.display())),
                Err(error) => {
                    print_unchecked(shell, folder, &error, began)?;
                    (unchecked, exit) = (unchecked + 1, exit.max(error.kind().into()));
                }
            }
        }
        if all > 1 && !shell.console.json {
            let rest =
                if unchecked == 0 { String::new() } else { format!(", {unchecked} not checked") };
            let verified = all - rejected - unchecked;
            shell
                .console
                .write(|out| writeln!(out, "{verified} verified, {rejected} rejected{rest}"))?;
        }
        Ok(if rejected == 0 { exit } else { Exit::Rejected })
    }
}

/// Refuses, before any certificate is checked, a report that could not be written.
fn claim_report(path: &Path, found: usize, force: bool) -> Result<(OutputFile, ReportFormat)> {
    let format = ReportFormat::of_file(path)?;
    require!(
        found == 1,
        Input,
        "--report is for one certificate, but {found} were found; name the folder of one"
    );
    Ok((OutputFile::claim(path, force)?, format))
}

/// Says why nothing was emitted, if that was asked for.
fn explain_emitted(shell: &Shell, folder: &Path, emitted: Option<Result<usize>>) -> Exit {
    let name = folder.display();
    match emitted {
        Some(Ok(0)) => shell
            .console
            .warn(format_args!("--emit: {name} has no SAT proof: the checker works it out itself")),
        Some(Err(error)) => {
            shell.console.complain(error.kind(), format_args!("--emit: {name}: {error}"));
            return error.kind().into();
        }
        Some(Ok(_)) | None => {}
    }
    Exit::Answered
}

/// The claim can be too long to hold as a JSON value.
#[derive(Serialize)]
struct Accepted<'a> {
    command: &'a str,
    verdict: &'a str,
    folder: &'a str,
    claim: &'a Fact,
    account: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    emitted: Option<usize>,
}

/// One certificate that Lean cannot check does not keep the others from it.
#[cfg(feature = "search")]
fn explain_lean(
    shell: &Shell,
    folder: &Path,
    out: &Path,
    written: Result<crate::LeanTheorem>,
) -> Exit {
    match written {
        Ok(theorem) => {
            let trust = if theorem.trusts_compiler() { ", trusting Lean's compiler" } else { "" };
            let (out, module, statement) = (out.display(), theorem.module(), theorem.statement());
            shell
                .console
                .note(format_args!("`lake build {module}` in {out} checks{trust}: {statement}"));
            Exit::Answered
        }
        Err(error) => {
            shell.console.complain(error.kind(), format_args!("{}: {error}", folder.display()));
            error.kind().into()
        }
    }
}

/// In full if the certificate is `alone`, and otherwise briefly.
fn print_verified(
    shell: &mut Shell,
    folder: &Path,
    answer: &Answer,
    alone: bool,
    emitted: Option<usize>,
) -> Result<()> {
    let (name, colour, patterns) =
        (folder.display().to_string(), shell.console.colour, answer.patterns());
    let object = Accepted {
        command: "verify",
        verdict: "verified",
        folder: &name,
        claim: answer.verified.fact(),
        account: answer.account(),
        emitted,
    };
    let (subject, drawn) = match &answer.verified.fact().question {
        Question::Census { shape, .. } => (format!("the patterns up to {shape}"), String::new()),
        _ => (patterns.to_string(), describe::patterns(colour, patterns)),
    };
    let account = match alone || shell.shared.explain {
        true => {
            format!("{drawn}{}\n{}", describe::shape(answer.shape()), shell.account(answer, &[]))
        }
        false => answer.account().iter().take(1).map(|sentence| format!("  {sentence}\n")).join(""),
    };
    let (name, verdict) = (printable(&name), paint(colour, GREEN, "verified"));
    shell.console.print(object, &format!("{name}: {verdict}, for {subject}\n{account}"))?;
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

/// For a certificate that is beyond a limit or cannot be read, among others.
fn print_unchecked(shell: &Shell, folder: &Path, reason: &Error, began: Instant) -> Result<()> {
    let name = folder.display().to_string();
    let mut object = json!({ "command": "verify", "verdict": "unknown", "folder": name, "reason": reason.to_string() });
    if reason.kind() == ErrorKind::Stopped {
        object["stopped"] = json!(shell.clock.cause_since(began).to_string());
    }
    shell.console.complain(reason.kind(), format_args!("{name}: {reason}"));
    shell.console.print(object, &format!("{}: not checked\n", printable(&name)))
}
