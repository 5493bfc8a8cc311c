//! Files that the user names as output. None takes the place of anything that would be missed: it
//! is refused before the work starts or, if that shows only later, goes beside.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::output::{self, write};
use super::seal::{Digest, Seal};
use crate::error::{Error, Result, fail, require};

pub(crate) const ADVICE: &str = "choose another file, or give --force to replace it";

/// A file for a figure, a report or a formula. It gets a seal, which is a comment with a hash, and
/// replaces only a file whose seal is intact.
#[derive(Debug)]
pub struct OutputFile {
    pub(crate) path: PathBuf,
    /// `None` if the file may hold no comment. It can then only be replaced by itself.
    seal: Option<Seal>,
    force: bool,
}

impl OutputFile {
    /// Refuses a path that cannot be written, or holds anything but an unedited output. With
    /// `force`, only a part of a certificate is spared.
    pub fn claim(path: &Path, force: bool) -> Result<Self> {
        Self::claim_sealed(path, Some(Seal::of(path)), force)
    }

    pub(crate) fn claim_sealed(path: &Path, seal: Option<Seal>, force: bool) -> Result<Self> {
        output::check(path)?;
        let this = Self { path: path.into(), seal, force };
        require!(
            seal.is_none() || this.is_replaceable(),
            Input,
            "{} has been edited, or is no output of this kind; {ADVICE}",
            path.display()
        );
        Ok(this)
    }

    fn is_replaceable(&self) -> bool {
        let is_intact = |seal: Seal| seal.is_intact(&self.path).unwrap_or(false);
        self.force || is_vacant(&self.path) || self.seal.is_some_and(is_intact)
    }

    /// `fill` writes whole lines, and may be called more than once. If the file has been edited
    /// meanwhile, they go to a file beside it, which the error names.
    pub fn write(&self, fill: impl Fn(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.write_unless(!self.is_replaceable(), "holds something else", fill)
    }

    /// The same for what shows an unknown answer, which may be worse than what is there.
    pub fn write_partial(&self, fill: impl Fn(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.write_unless(!self.force && !is_vacant(&self.path), "may show a better answer", fill)
    }

    fn write_unless(
        &self,
        is_taken: bool,
        because: &str,
        fill: impl Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let path = &self.path;
        let whole = |out: &mut dyn Write| match self.seal.filter(|_| !output::is_stream(path)) {
            Some(seal) => seal.write(out, &fill),
            None => fill(out),
        };
        let is_there =
            || Digest::of(whole).is_ok_and(|new| Digest::of_file(path).ok() == Some(new));
        if !is_taken || is_there() {
            return write(path, whole);
        }
        let beside = make_beside(path)?;
        write(&beside, whole).inspect_err(|_| drop(fs::remove_file(&beside)))?;
        kept(path, because, &beside)
    }
}

/// Whether writing there can replace nothing.
pub(crate) fn is_vacant(path: &Path) -> bool {
    output::is_stream(path) || fs::metadata(path).map_or(true, |found| found.len() == 0)
}

/// Makes an empty `NAME.also-N.EXTENSION`.
pub(crate) fn make_beside(path: &Path) -> Result<PathBuf> {
    let make = |number: u64| {
        let mut extension = OsString::from(format!("also-{number}"));
        path.extension().into_iter().for_each(|last| extension.extend([".".as_ref(), last]));
        let beside = path.with_extension(extension);
        match fs::File::create_new(&beside) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => None,
            made => Some(made.map_err(|cause| Error::writing(&beside, &cause)).map(|_| beside)),
        }
    };
    (1..).find_map(make).expect("the names never run out")
}

/// An error, so that no script takes the old file for this run's.
pub(crate) fn kept(path: &Path, because: &str, beside: &Path) -> Result<()> {
    let (path, beside) = (path.display(), beside.display());
    fail!(Input, "{path} {because}, so it was kept, and {beside} was written")
}
