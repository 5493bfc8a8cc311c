//! The scripts in a job folder. They hold no path to the folder and no list of cubes, so they are
//! written once and the user may edit them.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::error::Result;
use crate::store::folder::write_atomically;

pub(super) const NAMES: [&str; 3] = ["work.sh", "slurm.sh", "parallel.sh"];
/// Slurm's default `MaxArraySize` allows no more.
const MOST_TASKS: usize = 1000;

/// What starts the command, if this process is an interpreter that runs it.
pub(crate) static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// `options` are passed to every `avoidsat work`.
pub(super) fn write(folder: &Path, cubes: usize, options: &[String]) -> Result<()> {
    let program = PROGRAM.get().cloned().or_else(|| std::env::current_exe().ok());
    let program = program.as_deref().and_then(Path::to_str).unwrap_or("avoidsat");
    let options: String = options.iter().map(|option| format!(" {}", quoted(option))).collect();
    let tasks = cubes.min(MOST_TASKS);
    let work =
        format!(include_str!("scripts/work.sh"), program = quoted(program), options = options);
    let slurm = include_str!("scripts/slurm.sh").replace("@LAST@", &(tasks - 1).to_string());
    let parallel = include_str!("scripts/parallel.sh").to_owned();
    for (name, text) in NAMES.into_iter().zip([work, slurm, parallel]) {
        write_atomically(&folder.join(name), |out| {
            // Whoever may read it may run it. Where that cannot be set, `sh` still runs it.
            let mode = out.get_ref().metadata()?.permissions().mode();
            let _ = out
                .get_ref()
                .set_permissions(fs::Permissions::from_mode(mode | (mode & 0o444) >> 2));
            out.write_all(text.as_bytes())
        })?;
    }
    Ok(())
}

/// The text as one word for `sh`.
pub(crate) fn quoted(text: &str) -> String {
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte);
    match !text.is_empty() && text.bytes().all(plain) {
        true => text.into(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
