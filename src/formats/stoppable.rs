//! Reading and writing that a stop token can end.

use std::io::{self, BufReader, Read, Write};

use crate::stop::{Pacer, Stop};

/// Fails once the work should stop.
pub(crate) struct Stoppable<'a, S> {
    stream: S,
    pacer: Pacer<'a>,
}

impl<'a, S> Stoppable<'a, S> {
    pub fn new(stream: S, stop: &'a Stop) -> Self {
        Self { stream, pacer: stop.pacer() }
    }
}

/// The source, which fails once the work should stop, even if it holds nothing but remarks.
pub(crate) fn watched<R: Read>(source: R, stop: &Stop) -> BufReader<Stoppable<'_, R>> {
    BufReader::with_capacity(1 << 16, Stoppable::new(source, stop))
}

impl<R: Read> Read for Stoppable<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.pacer.spend(buffer.len()).map_err(io::Error::other)?;
        self.stream.read(buffer)
    }
}

impl<W: Write> Write for Stoppable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pacer.spend(bytes.len()).map_err(io::Error::other)?;
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
