//! Finding and writing certificates' folders.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;

pub(crate) use crate::certificate::folder::INDEX;
use crate::certificate::{Attachment, FORMAT};
use crate::check::Verified;
use crate::error::{Error, Result, require};

/// Begins the name of a file that is still being written.
const PARTIAL: &str = ".partial-";

/// The certificates at or below a folder, of which there must be one. Links below it are not
/// followed. The path of a `certificate.json` stands for its folder.
pub(crate) fn find(root: &Path) -> Result<Vec<PathBuf>> {
    let root = if root.ends_with(INDEX) { parent(root) } else { root };
    let (mut found, mut pending) = (Vec::new(), vec![root.to_owned()]);
    while let Some(folder) = pending.pop() {
        let entries = fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let entries = entries.map_err(|cause| Error::reading(&folder, &cause))?;
        let below = entries.iter().filter(|e| e.file_type().is_ok_and(|kind| kind.is_dir()));
        // Shorter names first, so that 9x9 comes before 10x10.
        let below =
            below.map(fs::DirEntry::path).sorted_by_key(|p| (p.as_os_str().len(), p.clone()));
        pending.extend(below.rev());
        if entries.iter().any(|entry| entry.file_name() == INDEX) {
            found.push(folder);
        }
    }
    require!(!found.is_empty(), Input, "there is no {INDEX} in {}", root.display());
    Ok(found)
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

/// Writes the attachments and then `certificate.json`, so a reader never meets half a certificate.
/// For a folder that the user names, see [`super::save`].
pub(crate) fn write(folder: &Path, verified: &Verified, attachments: &[Attachment]) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, &cause))?;
    for attachment in attachments {
        let mut bytes = attachment.open_raw()?;
        write_atomically(&folder.join(attachment.name()), |out| {
            io::copy(&mut bytes, out).map(drop)
        })?;
    }
    // The claim is for people to read; the evidence can be long.
    write_atomically(&folder.join(INDEX), |out| {
        let claim = serde_json::to_string_pretty(verified.fact())?.replace('\n', "\n  ");
        write!(out, "{{\n  \"format\": {FORMAT},\n  \"claim\": {claim},\n  \"evidence\": ")?;
        serde_json::to_writer(&mut *out, verified.evidence())?;
        out.write_all(b"\n}\n")
    })
}

/// The file appears whole or not at all, even if the process is killed or the disk is full.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&fs::File>) -> io::Result<()>,
) -> Result<()> {
    let attempt = || {
        // Opened by hand, so that the file gets the usual permissions and not private ones.
        let file = tempfile::Builder::new()
            .prefix(PARTIAL)
            .make_in(parent(path), |path| fs::File::create_new(path))?;
        let mut out = BufWriter::with_capacity(1 << 16, file.as_file());
        fill(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    attempt().map_err(|cause| Error::writing(path, &cause))
}
