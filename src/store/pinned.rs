//! Keeping hold of certificates that another writer may replace while a search draws on them.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::folder::{INDEX, PARTIAL};

/// Hard links to the files of certificates below one folder. They go when this is dropped.
pub(crate) struct Pinned {
    root: PathBuf,
    scratch: TempDir,
    count: usize,
}

impl Pinned {
    /// `None` unless `folder` is at or below `root`, and that can be written.
    pub fn if_within(root: &Path, folder: &Path) -> Option<Self> {
        let (root, folder) = (fs::canonicalize(root).ok()?, fs::canonicalize(folder).ok()?);
        if !folder.starts_with(&root) {
            return None;
        }
        let scratch = TempDir::with_prefix_in(PARTIAL, &root).ok()?;
        Some(Self { root, scratch, count: 0 })
    }

    /// A folder with the same files, if this one is below the root and the file system has links.
    pub fn pin(&mut self, folder: &Path) -> Option<PathBuf> {
        fs::canonicalize(folder).ok().filter(|folder| folder.starts_with(&self.root))?;
        self.count += 1;
        let copy = self.scratch.path().join(self.count.to_string());
        link_files(folder, &copy).ok().map(|()| copy)
    }
}

fn link_files(folder: &Path, copy: &Path) -> io::Result<()> {
    fs::create_dir(copy)?;
    // First, since its attachments are all in place before it is.
    fs::hard_link(folder.join(INDEX), copy.join(INDEX))?;
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        if name.as_encoded_bytes().ends_with(b".zst") {
            fs::hard_link(folder.join(&name), copy.join(&name))?;
        }
    }
    Ok(())
}
