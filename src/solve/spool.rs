//! A stack of proof steps that moves to disk as it grows.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use crate::error::{Error, Result};
use crate::formats::lrat::{self, Reader, Step, Steps};

const BLOCK_BYTES: usize = 1 << 22;

#[derive(Default)]
pub(super) struct Spool {
    /// The latest steps in binary LRAT, each followed by its length in four bytes.
    top: Vec<u8>,
    /// Earlier blocks, compressed end to end, and each one's size there and in memory.
    file: Option<File>,
    blocks: Vec<(usize, usize)>,
    file_length: u64,
}

impl Spool {
    pub fn push(&mut self, step: &Step) -> Result<()> {
        if self.top.len() >= BLOCK_BYTES {
            self.store().map_err(|cause| Error::writing(&std::env::temp_dir(), &cause))?;
        }
        let start = self.top.len();
        lrat::push_binary(step, &mut self.top);
        let length = (self.top.len() - start) as u32;
        self.top.extend(length.to_le_bytes());
        Ok(())
    }

    /// Takes the latest step, unless `skip` holds of its id. Returns false if there is none left.
    pub fn pop(&mut self, step: &mut Step, skip: impl Fn(u64) -> bool) -> Result<bool> {
        loop {
            if self.top.is_empty() {
                self.load().map_err(|cause| Error::reading(&std::env::temp_dir(), &cause))?;
            }
            let Some((steps, length)) = self.top.split_last_chunk() else { return Ok(false) };
            let start = steps.len() - u32::from_le_bytes(*length) as usize;
            let bytes = &steps[start..];
            let id = lrat::Scanner::new(&bytes[1..], true).number()?;
            let wanted = bytes[0] == b'd' || !skip(id.unsigned_abs());
            if wanted {
                Reader::new(bytes, true).next_step(step)?;
            }
            self.top.truncate(start);
            if wanted {
                return Ok(true);
            }
        }
    }

    fn store(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(tempfile::tempfile()?),
        };
        let block = zstd::bulk::compress(&self.top, -1)?;
        file.seek(SeekFrom::Start(self.file_length))?;
        file.write_all(&block)?;
        self.file_length += block.len() as u64;
        self.blocks.push((block.len(), self.top.len()));
        self.top.clear();
        Ok(())
    }

    fn load(&mut self) -> io::Result<()> {
        let (Some(file), Some((stored, full))) = (&mut self.file, self.blocks.pop()) else {
            return Ok(());
        };
        self.file_length -= stored as u64;
        let mut block = vec![0; stored];
        file.seek(SeekFrom::Start(self.file_length))?;
        file.read_exact(&mut block)?;
        self.top = zstd::bulk::decompress(&block, full)?;
        Ok(())
    }
}
