//! Finding and writing certificates' folders.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::{Value, json};
use tempfile::{NamedTempFile, TempDir};

use super::lock::LOCK;
use super::{format1, output};
pub(crate) use crate::claim::INDEX;
use crate::claim::{self, FORMAT, Question, Stated, Verified};
use crate::error::{Error, ErrorKind, Result, require};
use crate::limits::CERTIFICATE_BYTES;
use crate::rules::{Proved, Session, Step};
use crate::stop::Stop;

/// Begins the name of a file or folder that is still being written.
pub(crate) const PARTIAL: &str = ".partial-";
/// The claim about a larger inspected matrix can list too many cells for a line each.
const READABLE_CELLS: usize = 4096;
/// A check holds the claim, the fact, and its text twice.
const MEMORY_PER_BYTE: u64 = 4;
/// How often to start again when another writer changes a folder under us.
const TRIES: usize = 20;

/// The certificates at or below a folder, of which there must be one. Links below it are not
/// followed. The path of a `certificate.json` stands for its folder.
pub(crate) fn find(root: &Path) -> Result<Vec<PathBuf>> {
    let root = if root.ends_with(INDEX) { parent(root) } else { root };
    let (mut found, mut pending) = (Vec::new(), vec![root.to_owned()]);
    while let Some(folder) = pending.pop() {
        let entries = match fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<_>>>)
        {
            // A writer that failed has taken its folder away again.
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && folder != root => continue,
            entries => entries.map_err(|cause| Error::reading(&folder, &cause))?,
        };
        let below = entries.iter().filter(|e| e.file_type().is_ok_and(|kind| kind.is_dir()));
        let below = below.filter(|entry| !is_transient(entry)).map(fs::DirEntry::path);
        // Shorter names first, so that 9x9 comes before 10x10.
        pending.extend(below.sorted_by_key(|p| (p.as_os_str().len(), p.clone())).rev());
        if entries.iter().any(|entry| entry.file_name() == INDEX) {
            found.push(folder);
        }
    }
    require!(!found.is_empty(), Input, "there is no {INDEX} in {}", root.display());
    Ok(found)
}

/// Checks the certificate in a folder, whichever release wrote it.
pub(crate) fn verify(session: Session, folder: &Path) -> Result<Verified> {
    claim::verify(session, folder, format1::translate)
}

/// Its claim and its steps, unchecked.
pub(crate) fn read(folder: &Path) -> Result<(Stated, Vec<Step>)> {
    claim::load(folder, format1::translate)
}

/// Whether it belongs to a writer that is at work, or was killed.
pub(crate) fn is_transient(entry: &fs::DirEntry) -> bool {
    let name = entry.file_name();
    name == LOCK || name.as_encoded_bytes().starts_with(PARTIAL.as_bytes())
}

/// Runs a check of the folder's certificate, and again if it fails because a writer has replaced
/// the certificate meanwhile. So readers need no lock, nor leave to write.
pub(crate) fn read_steadily<T>(folder: &Path, mut check: impl FnMut() -> Result<T>) -> Result<T> {
    let stamp = || {
        let found = fs::symlink_metadata(folder.join(INDEX)).ok()?;
        Some((found.ino(), found.len(), found.modified().ok()))
    };
    for _ in 1..TRIES {
        let before = stamp();
        match check() {
            Err(error) if error.kind() != ErrorKind::Stopped && stamp() != before => {}
            outcome => return outcome,
        }
    }
    check()
}

/// Fails as `Stopped` if the folder's `certificate.json` is too long to check within the limit.
pub(crate) fn require_memory_to_read(folder: &Path, stop: &Stop) -> Result<()> {
    let bytes = fs::symlink_metadata(folder.join(INDEX)).map_or(0, |found| found.len());
    // A short one is always read, and an overlong one is refused for that.
    match (1 << 20..=CERTIFICATE_BYTES).contains(&bytes) {
        true => stop.require_memory(MEMORY_PER_BYTE * bytes),
        false => Ok(()),
    }
}

/// The folder that a file is in.
pub(crate) fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Fails unless files can be made in this folder, which need not exist yet. Leaves no trace.
pub(crate) fn require_writable(folder: &Path) -> Result<()> {
    let nearest = folder.ancestors().find(|path| fs::symlink_metadata(path).is_ok());
    let nearest = nearest.unwrap_or(Path::new("."));
    require!(nearest.is_dir(), Input, "{} is not a folder", nearest.display());
    let probe = tempfile::Builder::new().prefix(PARTIAL).tempfile_in(nearest);
    probe.map(drop).map_err(|cause| Error::writing(folder, &cause.kind().into()))
}

/// Folders that were made for some work, innermost first. Those still empty go when it is dropped.
pub(crate) struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    /// Makes the folder if need be, and a scratch folder in it, which is to be dropped first.
    pub fn with_scratch(folder: &Path) -> io::Result<(Self, TempDir)> {
        let missing = folder.ancestors().take_while(|path| fs::symlink_metadata(path).is_err());
        let made = Self(missing.map(Path::to_owned).collect());
        let attempt =
            |_| fs::create_dir_all(folder).and_then(|()| TempDir::with_prefix_in(PARTIAL, folder));
        // Until the scratch folder is in it, another writer that fails may remove the folder.
        let scratch = (1..TRIES).find_map(|n| attempt(n).ok()).map_or_else(|| attempt(0), Ok)?;
        Ok((made, scratch))
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        let _ = self.0.iter().try_for_each(fs::remove_dir);
    }
}

/// Writes `certificate.json`. Its attachments must be in place, so that a reader never meets half
/// a certificate.
pub(super) fn write_index(folder: &Path, verified: &Verified, solver: Option<&str>) -> Result<()> {
    let fact = verified.fact();
    let mut made_by = json!({ "program": concat!("avoidsat ", env!("CARGO_PKG_VERSION")) });
    solver.into_iter().for_each(|solver| made_by["solver"] = json!(solver));
    write_atomically(&folder.join(INDEX), |out| {
        write!(out, "{{\n  \"format\": {FORMAT},\n  \"claim\": ")?;
        // The claim is for people to read; a step can be long.
        if matches!(&fact.question, Question::Inspect(_, m) if m.board().cells() > READABLE_CELLS) {
            serde_json::to_writer(out as &mut dyn Write, fact)?;
        } else {
            let pretty = format!("{:#}", fact.json().parse::<Value>()?);
            out.write_all(pretty.replace('\n', "\n  ").as_bytes())?;
        }
        write!(out, ",\n  \"made_by\": {made_by},\n  \"steps\": [")?;
        for (index, step) in verified.steps().iter().map(Proved::step).enumerate() {
            out.write_all(if index == 0 { b"\n    " } else { b",\n    " })?;
            out.write_all(step.json().as_bytes())?;
        }
        out.write_all(b"\n  ]\n}\n")
    })
}

/// The file appears whole or not at all, even if the process is killed or the disk is full. It
/// keeps the mode of a file that it replaces. For a path that the user names, see [`output`].
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<()> {
    let attempt = || {
        let file = partial_beside(path)?;
        if let Some(old) = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file) {
            // Some file systems have no modes.
            let _ = file.as_file().set_permissions(old.permissions());
        }
        let mut out = BufWriter::with_capacity(1 << 16, file.as_file());
        fill(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    attempt().map_err(|cause| output::failed(path, cause))
}

/// Opened by hand, so that the file gets the usual permissions and not private ones.
pub(super) fn partial_beside(path: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(PARTIAL).make_in(parent(path), |path| File::create_new(path))
}
