//! Writing that a stop token can end.

use std::io::{self, Write};

use crate::stop::{Pacer, Stop};

/// Fails once the work should stop.
pub(crate) struct Stoppable<'a, W> {
    out: W,
    pacer: Pacer<'a>,
}

impl<'a, W> Stoppable<'a, W> {
    pub fn new(out: W, stop: &'a Stop) -> Self {
        Self { out, pacer: stop.pacer() }
    }
}

impl<W: Write> Write for Stoppable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pacer.spend(bytes.len()).map_err(io::Error::other)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
