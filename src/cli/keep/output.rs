//! Files that the user names as output, which may be pipes.

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::cli::signals::Wait;
use crate::error::Result;
use crate::store::output;

/// After so many updates, a growing file is rewritten only once in this time.
const EAGER_UPDATES: usize = 200;
const UPDATE_GAP: Duration = Duration::from_secs(1);

/// As [`output::write`], but a pipe that nobody reads does not outlast `--timeout` or Ctrl-C.
pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    if !output::is_stream(path) {
        return output::write(path, fill);
    }
    let stream = Wait::Reader.during(|| output::open_stream(path));
    let written = stream.and_then(|stream| output::buffered(Wait::Reader.on(stream), fill));
    written.map_err(|cause| output::failed(path, cause))
}

/// A file that is rewritten as its content grows, so that a killed run leaves what it has. A pipe
/// gets the content once, at the end.
pub(crate) struct Growing<'a> {
    path: &'a Path,
    updates: usize,
    written: Instant,
    behind: bool,
}

impl<'a> Growing<'a> {
    /// Refuses a path that cannot be written. What is there stays until the first update.
    pub fn new(path: &'a Path) -> Result<Self> {
        output::check(path)?;
        Ok(Self { path, updates: 0, written: Instant::now(), behind: false })
    }

    pub fn update(&mut self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.updates += 1;
        let due = self.updates <= EAGER_UPDATES || self.written.elapsed() > UPDATE_GAP;
        self.behind = !due || output::is_stream(self.path);
        if !self.behind {
            write(self.path, fill)?;
            self.written = Instant::now();
        }
        Ok(())
    }

    pub fn finish(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if self.behind { write(self.path, fill) } else { Ok(()) }
    }
}
