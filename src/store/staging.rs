//! A set of files that appears in a folder only once all of them are complete.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::folder::NewFolders;
use super::output;
use super::seal::Digest;
use crate::error::{Error, Result, require};

/// Dropped without [`Self::publish`], it leaves nothing, not even the folder.
pub(crate) struct Staging {
    folder: PathBuf,
    names: Vec<String>,
    scratch: TempDir,
    _made: NewFolders,
}

impl Staging {
    pub fn new(folder: &Path) -> Result<Self> {
        let (made, scratch) =
            NewFolders::with_scratch(folder).map_err(|cause| Error::writing(folder, &cause))?;
        Ok(Self { folder: folder.into(), names: Vec::new(), scratch, _made: made })
    }

    pub fn write(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.names.push(name.into());
        let written = File::create_new(self.scratch.path().join(name))
            .and_then(|file| output::buffered(&file, fill).and_then(|()| file.sync_all()));
        written.map_err(|cause| output::failed(&self.folder.join(name), cause))
    }

    /// Moves the files in, in the order in which they were written. If the folder has another file
    /// of one of their names, none is moved.
    pub fn publish(self) -> Result<()> {
        let pairs = self.names.iter().map(|n| (self.scratch.path().join(n), self.folder.join(n)));
        let (taken, free): (Vec<_>, Vec<_>) =
            pairs.partition(|(_, path)| fs::symlink_metadata(path).is_ok());
        for (staged, path) in taken {
            require!(
                path.is_file() && Digest::of_file(&path).ok() == Digest::of_file(&staged).ok(),
                Input,
                "{} holds something else; choose another folder, or remove that file",
                path.display()
            );
        }
        free.iter().try_for_each(|(staged, path)| {
            fs::rename(staged, path).map_err(|cause| Error::writing(path, &cause))
        })
    }
}
