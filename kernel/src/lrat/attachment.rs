//! A Zstandard-compressed file beside `certificate.json`, such as a proof.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};
use std::{fmt, ptr};

use crate::error::{Error, Result, fail, require};
use crate::matrix::serde_as_text;

/// A file may not make its reader allocate a window of more than 2^23 bytes.
const WINDOW_LOG: u32 = 23;

/// In JSON, the file's name. Clones share their data.
#[derive(Clone, Debug)]
pub struct Attachment(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    name: String,
    /// Unset while only the name is known.
    source: OnceLock<Source>,
}

/// Where an attachment's bytes are.
#[derive(Debug)]
pub enum Source {
    Memory(Arc<[u8]>),
    File(Box<dyn HeldPath>),
}

/// A path, or a guard that removes its temporary file when it is dropped.
pub trait HeldPath: AsRef<Path> + fmt::Debug + Send + Sync {}

impl<T: AsRef<Path> + fmt::Debug + Send + Sync> HeldPath for T {}

impl Attachment {
    pub fn new(name: &str, source: Source) -> Result<Self> {
        let attachment: Self = name.parse()?;
        attachment.0.source.get_or_init(|| source);
        Ok(attachment)
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Says in which folder a name that was read from JSON is to be found.
    pub fn locate_in(&self, folder: &Path) {
        self.0.source.get_or_init(|| Source::File(Box::new(folder.join(self.name()))));
    }

    /// Equal for clones, and distinct from that of any other attachment while this one lives.
    pub fn identity(&self) -> usize {
        ptr::from_ref(&*self.0).addr()
    }

    /// The compressed bytes.
    pub fn open_raw(&self) -> Result<Box<dyn Read + Send>> {
        let name = self.name();
        let path: &Path = match self.0.source.get() {
            Some(Source::Memory(bytes)) => return Ok(Box::new(Cursor::new(Arc::clone(bytes)))),
            Some(Source::File(path)) => (**path).as_ref(),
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
