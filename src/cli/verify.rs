//! `avoidsat verify`

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::json;

use super::shell::{Answer, Exit, Shell};
use crate::certificate::folder::INDEX;
use crate::check::{self, Memo};
use crate::error::{Error, ErrorKind, Result, require};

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
        let mut folders = Vec::new();
        for root in &self.folders {
            let named_index = root.file_name().is_some_and(|name| name == INDEX);
            let root = root.parent().filter(|_| named_index).unwrap_or(root);
            let before = folders.len();
            find(if root.as_os_str().is_empty() { Path::new(".") } else { root }, &mut folders)?;
            require!(folders.len() > before, Input, "there is no {INDEX} in {}", root.display());
        }
        let mut exit = Exit::Answered;
        for (index, folder) in folders.iter().enumerate() {
            let emit = self.emit.as_ref().map(|out| match folders.len() {
                1 => out.clone(),
                _ => {
                    let name = folder.file_name().unwrap_or_default().display();
                    out.join(format!("{}-{name}", index + 1))
                }
            });
            exit = exit.max(verify(shell, folder, emit.as_deref())?);
        }
        Ok(exit)
    }
}

/// Collects the certificates at or below a folder, without following links.
fn find(folder: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
    if fs::symlink_metadata(folder.join(INDEX)).is_ok() {
        found.push(folder.into());
    }
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
    let entries = entries.map_err(|cause| Error::reading(folder, &cause))?;
    let folders = entries.iter().filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    folders.map(fs::DirEntry::path).sorted().try_for_each(|below| find(&below, found))
}

fn verify(shell: &Shell, folder: &Path, emit: Option<&Path>) -> Result<Exit> {
    let name = folder.display().to_string();
    match check::verify_folder(folder, emit, &Memo::default(), &shell.interrupt) {
        Ok(verified) => {
            let claim = verified.claim();
            let object = json!({
                "command": "verify", "verdict": "verified", "folder": name, "claim": claim,
                "account": verified.account(),
            });
            let heading = format!("{name}: verified, for {}", claim.patterns);
            let account = shell.describe(&Answer::new("verify", verified));
            shell.print(object, &format!("{heading}\n{account}\n"))?;
            Ok(Exit::Answered)
        }
        Err(error) if error.kind() == ErrorKind::Rejected => {
            let reason = error.to_string();
            let object = json!({
                "command": "verify", "verdict": "rejected", "folder": name, "reason": reason,
            });
            shell.print(object, &format!("{name}: rejected: {reason}\n"))?;
            Ok(Exit::Rejected)
        }
        Err(error) => Err(error.within(name)),
    }
}
