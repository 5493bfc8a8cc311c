//! A table's file.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::results::Results;
use super::write;
use crate::error::{Result, fail};
use crate::matrix::Board;
use crate::store::guarded::{ADVICE, is_vacant, kept, make_beside};
use crate::store::output;

/// After so many updates, the file is rewritten only once in this time.
const EAGER_UPDATES: usize = 200;
const UPDATE_GAP: Duration = Duration::from_secs(1);
/// Far beyond the table of the longest range.
const LONGEST_TABLE: u64 = 1 << 26;

/// A table that is rewritten as it grows, so that a killed run leaves what it has. Until it says
/// all that the file does, it grows beside that. A pipe gets it once, at the end.
pub(crate) struct Growing<'a> {
    path: &'a Path,
    force: bool,
    beside: Option<PathBuf>,
    updates: usize,
    written: Instant,
    behind: bool,
}

impl<'a> Growing<'a> {
    /// Refuses a path that cannot be written, or holds what no table of these boards could replace.
    pub fn new(path: &'a Path, boards: &[Board], force: bool) -> Result<Self> {
        output::check(path)?;
        if !force && !is_vacant(path) {
            let (name, text) = (path.display(), text_of(path));
            let Some(old) = Results::read(&text) else {
                fail!(Input, "{name} has been edited, or is no table; {ADVICE}");
            };
            if let Some(place) = old.place_outside(boards) {
                fail!(Input, "{name} has a result for {place}, which this range lacks; {ADVICE}");
            }
        }
        Ok(Self { path, force, beside: None, updates: 0, written: Instant::now(), behind: false })
    }

    pub fn update(&mut self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.updates += 1;
        let due = self.updates <= EAGER_UPDATES || self.written.elapsed() > UPDATE_GAP;
        self.behind = !due || output::is_stream(self.path);
        if self.behind { Ok(()) } else { self.write(fill) }
    }

    pub fn finish(mut self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if self.behind {
            self.write(fill)?;
        }
        self.beside.map_or(Ok(()), |beside| {
            kept(self.path, "has results that are not in this table", &beside)
        })
    }

    fn write(&mut self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut table = Vec::new();
        fill(&mut table).map_err(|cause| output::failed(self.path, cause))?;
        let loses_nothing = || {
            let (new, old) = (String::from_utf8_lossy(&table), text_of(self.path));
            Results::read(&new).zip(Results::read(&old)).is_some_and(|(new, old)| new.cover(&old))
        };
        if self.force || is_vacant(self.path) || loses_nothing() {
            write(self.path, |out| out.write_all(&table))?;
            self.beside.take().into_iter().for_each(|beside| drop(fs::remove_file(beside)));
        } else {
            let beside = self.beside.take().map_or_else(|| make_beside(self.path), Ok)?;
            write(self.beside.insert(beside), |out| out.write_all(&table))?;
        }
        self.written = Instant::now();
        Ok(())
    }
}

/// Empty if the file cannot be a table.
fn text_of(path: &Path) -> String {
    let is_short = fs::metadata(path).is_ok_and(|found| found.len() <= LONGEST_TABLE);
    is_short.then(|| fs::read_to_string(path).ok()).flatten().unwrap_or_default()
}
