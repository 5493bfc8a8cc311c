//! A set of files that appears in a folder only once all of them are complete.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::folder::NewFolders;
use super::output;
use crate::error::{Error, Result};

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

    /// Moves the files in, in the order in which they were written.
    pub fn publish(self) -> Result<()> {
        self.names.iter().try_for_each(|name| {
            let (staged, path) = (self.scratch.path().join(name), self.folder.join(name));
            match fs::symlink_metadata(&path) {
                Ok(_) => {
                    output::write(&path, |out| io::copy(&mut File::open(staged)?, out).map(drop))
                }
                Err(_) => fs::rename(staged, &path).map_err(|cause| Error::writing(&path, &cause)),
            }
        })
    }
}
