//! Reading what outside programs write: DIMACS, models and proofs.

pub(crate) mod detect;
pub(crate) mod drat;
pub(crate) mod model;
pub(crate) mod remarks;

#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;

pub(crate) use crate::lrat::dimacs::{self, line};

use crate::error::{Error, Result, fail, require};
use crate::formats::stoppable::watched;
use crate::stop::Stop;

pub(crate) type Source = BufReader<Box<dyn Read>>;

const OTHER_COMPRESSION: [(&[u8], &str); 9] = [
    (b"\x1f\x8b", "gzip"),
    (b"\xfd7zXZ", "xz"),
    (b"BZh", "bzip2"),
    (b"\x04\x22\x4d\x18", "lz4"),
    (b"\x5d\x00\x00", "lzma"),
    (b"LZIP", "lzip"),
    (b"7z\xbc\xaf", "7-Zip"),
    (b"PK\x03\x04", "zip"),
    (b"\x1f\x9d", "compress"),
];
/// The largest window that Zstandard has, which `zstd --long=31` uses.
const WINDOW_BITS: u32 = if usize::BITS > 32 { 31 } else { 30 };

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
    require!(
        !matches!(magic[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]),
        Input,
        "{} is in UTF-16, as PowerShell's `>` writes it: have the solver write the file itself",
        path.display()
    );
    // A frame of data, or one to be skipped, with which `pzstd` begins.
    let compressed =
        matches!(magic[..], [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..]);
    let start = magic.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&magic).to_vec();
    raw = Box::new(Cursor::new(start).chain(raw));
    if compressed {
        let mut decoder = zstd::Decoder::new(raw).map_err(failed)?;
        decoder.window_log_max(WINDOW_BITS).map_err(failed)?;
        raw = Box::new(decoder);
    }
    Ok(BufReader::with_capacity(1 << 16, raw))
}

/// Reads a formula from a file that [`open`] can open.
pub(crate) fn read_formula(path: &Path, stop: &Stop) -> Result<dimacs::Dimacs> {
    dimacs::read(watched(open(path)?, stop), stop).map_err(|error| error.within(path.display()))
}
