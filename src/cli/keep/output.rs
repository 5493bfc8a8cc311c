//! Files that the user names as output, which may be pipes.

mod growing;
mod results;

use std::io::{self, Write};
use std::path::Path;

pub(crate) use self::growing::Growing;
use crate::cli::signals::Wait;
use crate::error::Result;
use crate::store::guarded::OutputFile;
use crate::store::output;

/// As [`OutputFile::write`], or [`OutputFile::write_partial`] for an answer that `is_partial`.
pub(crate) fn fill(
    file: &OutputFile,
    is_partial: bool,
    fill: impl Fn(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    match is_partial {
        _ if output::is_stream(&file.path) => write(&file.path, fill),
        true => file.write_partial(fill),
        false => file.write(fill),
    }
}

/// As [`output::write`], but a pipe that nobody reads does not outlast `--timeout` or Ctrl-C.
fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if !output::is_stream(path) {
        return output::write(path, fill);
    }
    let stream = Wait::Reader.during(|| output::open_stream(path));
    let written = stream.and_then(|stream| output::buffered(Wait::Reader.on(stream), fill));
    written.map_err(|cause| output::failed(path, cause))
}
