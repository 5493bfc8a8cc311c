//! Writing a file that the user has named. What is there stays what it is: a pipe or a device is
//! written through, a link still leads to the new content, and a file keeps its mode and owner.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::folder::{INDEX, parent, partial_beside, require_writable};
use crate::error::{self, Error, Result, require};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;
const BUFFER: usize = 1 << 16;

type Fill<'a> = dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a;

/// Refuses, before any work is done, a path that could not be written, or belongs to a
/// certificate. Leaves no trace.
pub(crate) fn check(path: &Path) -> Result<()> {
    require!(!path.is_dir(), Input, "{} is a folder", path.display());
    let Some(file) = regular_file(path).map_err(|cause| failed(path, cause))? else {
        return Ok(());
    };
    let (folder, name) = (parent(&file), file.file_name().unwrap_or_default());
    let is_proof =
        file.extension().is_some_and(|last| last == "zst") && folder.join(INDEX).exists();
    require!(
        name != INDEX && !is_proof,
        Input,
        "{} is the name of a part of a certificate; choose another file",
        path.display()
    );
    require!(folder.is_dir(), Input, "there is no folder {}", folder.display());
    require_writable(folder).or_else(|refusal| open(&file).map(drop).map_err(|_| refusal))
}

/// Whether the path is a pipe, a device or an open descriptor, which can be written only once.
pub(crate) fn is_stream(path: &Path) -> bool {
    matches!(regular_file(path), Ok(None))
}

/// Blocks until a pipe has a reader.
pub(crate) fn open_stream(path: &Path) -> io::Result<File> {
    File::options().append(true).open(path)
}

/// A regular file changes only once `fill` has succeeded.
pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let attempt = || match regular_file(path)? {
        Some(file) => replace(&file, Box::new(fill)),
        None => buffered(open_stream(path)?, fill),
    };
    attempt().map_err(|cause| failed(path, cause))
}

pub(crate) fn buffered(
    out: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER, out);
    fill(&mut out).and_then(|()| out.flush())
}

/// A write that was ended by a stop token is no fault of the file.
pub(crate) fn failed(path: &Path, cause: io::Error) -> Error {
    stopped(&cause).unwrap_or_else(|| Error::writing(path, &cause))
}

pub(crate) fn stopped(cause: &io::Error) -> Option<Error> {
    let error = cause.get_ref()?.downcast_ref::<Error>()?;
    (error.kind() == error::ErrorKind::Stopped).then(|| error.clone())
}

/// The file, perhaps still to be made, at the end of the path's links. `None` for a stream.
pub(crate) fn regular_file(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let found = match fs::symlink_metadata(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Some(path)),
            found => found?,
        };
        // Such a name stands for a descriptor, even if that was opened on a file.
        let folder = fs::canonicalize(parent(&path))?;
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return Ok(None);
        }
        if !found.is_symlink() {
            return Ok(found.is_file().then_some(path));
        }
        path = folder.join(fs::read_link(&path)?);
    }
    Err(io::Error::other("too many links"))
}

/// Puts a new file in the old one's place or, where the new could not pass for it, copies it in.
fn replace(path: &Path, fill: Box<Fill>) -> io::Result<()> {
    let (old, new) = (fs::metadata(path).ok(), partial_beside(path));
    let passes = |new: &File| {
        old.as_ref().is_none_or(|old| {
            old.nlink() == 1
                && std::os::unix::fs::fchown(new, Some(old.uid()), Some(old.gid())).is_ok()
                && new.set_permissions(old.permissions()).is_ok()
        })
    };
    match new {
        Ok(new) if passes(new.as_file()) => {
            buffered(new.as_file(), fill)?;
            new.as_file().sync_all()?;
            new.persist(path).map(drop).map_err(|failure| failure.error)
        }
        Err(cause) if old.is_none() => Err(cause),
        _ => {
            let private = tempfile::tempfile_in(parent(path)).or_else(|_| tempfile::tempfile());
            let (mut new, mut old) = (private?, open(path)?);
            buffered(&new, fill)?;
            new.rewind()?;
            let length = io::copy(&mut new, &mut old)?;
            old.set_len(length).and_then(|()| old.sync_all())
        }
    }
}

fn open(path: &Path) -> io::Result<File> {
    File::options().write(true).open(path)
}
