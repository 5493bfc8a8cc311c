//! Making a new attachment, such as a proof.

use std::io::{self, Write};

use tempfile::NamedTempFile;

use crate::error::{Error, Result};
use crate::lrat::{Attachment, Source};

/// A new attachment moves from memory to a temporary file at this size.
const SPILL_BYTES: usize = 1 << 20;

/// Fails unless the temporary folder, to which long proofs go, can be written.
pub(crate) fn require_temporary_folder() -> Result<()> {
    let trial = tempfile::tempfile().and_then(|mut file| file.write_all(b"\n"));
    trial.map_err(|cause| AttachmentWriter::failed(cause.kind().into()).within("TMPDIR"))
}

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
        let source = match sink.file {
            Some(file) => Source::File(Box::new(file.into_temp_path())),
            None => Source::Memory(sink.memory.into()),
        };
        Attachment::new(&format!("{label}-{}.{extension}.zst", &hash[..16]), source)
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
