//! A Zstandard-compressed file beside `certificate.json`, such as a proof.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Arc, OnceLock};
use std::{fmt, ptr};

use tempfile::{NamedTempFile, TempPath};

use crate::error::{Error, Result, fail, require};
use crate::matrix::serde_as_text;

/// A file may not make its reader allocate a window of more than 2^23 bytes.
const WINDOW_LOG: u32 = 23;
/// A new attachment moves from memory to a temporary file at this size.
const SPILL_BYTES: usize = 1 << 20;

/// In JSON, the file's name. Clones share their data.
#[derive(Clone, Debug)]
pub(crate) struct Attachment(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    name: String,
    /// Unset while only the name is known.
    source: OnceLock<Source>,
}

#[derive(Debug)]
enum Source {
    Memory(Arc<[u8]>),
    Temporary(TempPath),
    File(PathBuf),
}

impl Attachment {
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Says in which folder a name that was read from JSON is to be found.
    pub fn locate_in(&self, folder: &Path) {
        self.0.source.get_or_init(|| Source::File(folder.join(self.name())));
    }

    /// Equal for clones, and distinct from that of any other attachment while this one lives.
    pub fn identity(&self) -> usize {
        ptr::from_ref(&*self.0).addr()
    }

    /// The compressed bytes.
    pub fn open_raw(&self) -> Result<Box<dyn Read>> {
        let name = self.name();
        let path: &Path = match self.0.source.get() {
            Some(Source::Memory(bytes)) => return Ok(Box::new(Cursor::new(Arc::clone(bytes)))),
            Some(Source::Temporary(path)) => path,
            Some(Source::File(path)) => path,
            None => fail!(Input, "the file {name} is missing"),
        };
        match fs::symlink_metadata(path) {
            // A link could lead out of the folder, and a pipe could block for ever.
            Ok(found) => require!(found.is_file(), Input, "{name} is not a regular file"),
            Err(e) if e.kind() == io::ErrorKind::NotFound => {
                fail!(Input, "the file {name} is missing")
            }
            Err(cause) => return Err(Error::reading(path, &cause)),
        }
        Ok(Box::new(File::open(path).map_err(|cause| Error::reading(path, &cause))?))
    }

    /// The decompressed bytes.
    pub fn open(&self) -> Result<impl BufRead + use<>> {
        let failed = |cause| Error::reading(Path::new(self.name()), &cause);
        let mut decoder = zstd::Decoder::new(self.open_raw()?).map_err(failed)?;
        decoder.window_log_max(WINDOW_LOG).map_err(failed)?;
        Ok(BufReader::with_capacity(1 << 16, decoder))
    }
}

impl fmt::Display for Attachment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Attachment {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
        require!(
            plain && name.len() <= 200 && !name.starts_with('.') && name.ends_with(".zst"),
            Input,
            "`{}` is not a plain file name that ends in .zst",
            name.escape_debug()
        );
        Ok(Self(Arc::new(Shared { name: name.into(), source: OnceLock::new() })))
    }
}

serde_as_text!(Attachment);

/// Compresses what is written to it into a new attachment. Write in large pieces.
pub(crate) struct AttachmentWriter(zstd::Encoder<'static, Sink>);

#[derive(Default)]
struct Sink {
    memory: Vec<u8>,
    file: Option<NamedTempFile>,
    hasher: blake3::Hasher,
}

impl AttachmentWriter {
    pub fn new() -> Result<Self> {
        let mut encoder = zstd::Encoder::new(Sink::default(), 1).map_err(Self::failed)?;
        encoder.include_checksum(true).map_err(Self::failed)?;
        Ok(Self(encoder))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.0.write_all(bytes).map_err(Self::failed)
    }

    /// Names the file `LABEL-HASH.EXTENSION.zst`, so that different contents never share a name.
    pub fn finish(self, label: &str, extension: &str) -> Result<Attachment> {
        let sink = self.0.finish().map_err(Self::failed)?;
        let hash = sink.hasher.finalize().to_hex();
        let attachment: Attachment = format!("{label}-{}.{extension}.zst", &hash[..16]).parse()?;
        attachment.0.source.get_or_init(|| match sink.file {
            Some(file) => Source::Temporary(file.into_temp_path()),
            None => Source::Memory(sink.memory.into()),
        });
        Ok(attachment)
    }

    fn failed(cause: io::Error) -> Error {
        Error::writing(&std::env::temp_dir(), &cause)
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.hasher.update(bytes);
        self.memory.extend_from_slice(bytes);
        if self.file.is_none() && self.memory.len() > SPILL_BYTES {
            self.file = Some(NamedTempFile::with_prefix("avoidsat-")?);
        }
        if let Some(file) = &mut self.file {
            file.write_all(&self.memory)?;
            self.memory.clear();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
