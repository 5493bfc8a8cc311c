//! Reading what outside programs write: DIMACS, models and DRAT.

pub(crate) mod detect;
pub(crate) mod drat;
pub(crate) mod model;

#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;

pub(crate) use avoidsat_kernel::formats::dimacs::{self, line};

use crate::error::{Error, Result, fail};
use crate::stop::Stop;

pub(crate) type Source = BufReader<Box<dyn Read>>;

const ZSTANDARD: &[u8] = b"\x28\xb5\x2f\xfd";
const OTHER_COMPRESSION: [(&[u8], &str); 3] =
    [(b"\x1f\x8b", "gzip"), (b"\xfd7zXZ", "xz"), (b"BZh", "bzip2")];

/// Opens a file or a pipe, or standard input for `-`, and undoes Zstandard compression.
pub(crate) fn open(path: &Path) -> Result<Source> {
    let failed = |cause| Error::reading(path, &cause);
    let mut raw: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(failed)?),
    };
    let mut magic = Vec::new();
    raw.by_ref().take(5).read_to_end(&mut magic).map_err(failed)?;
    if let Some((_, tool)) = OTHER_COMPRESSION.iter().find(|(known, _)| magic.starts_with(known)) {
        fail!(Input, "{} is compressed with {tool}: unpack it first", path.display());
    }
    let compressed = magic.starts_with(ZSTANDARD);
    raw = Box::new(Cursor::new(magic).chain(raw));
    if compressed {
        raw = Box::new(zstd::Decoder::new(raw).map_err(failed)?);
    }
    Ok(BufReader::with_capacity(1 << 16, raw))
}

/// Reads a formula from a file that [`open`] can open.
pub(crate) fn read_formula(path: &Path, stop: &Stop) -> Result<dimacs::Dimacs> {
    dimacs::read(open(path)?, stop).map_err(|error| error.within(path.display()))
}
