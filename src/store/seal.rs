//! A comment that shows a written file to be ours and unedited, so that replacing it loses nothing.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

const MARK: &str = "Written by avoidsat, seal ";
const DIGITS: usize = 16;

/// How a kind of file holds the comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seal {
    open: &'static str,
    close: &'static str,
    /// It is the first line, and not the last.
    leads: bool,
}

impl Seal {
    pub const DIMACS: Self = Self { open: "c ", close: "", leads: true };

    /// By the file's extension.
    pub fn of(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let (open, close) = match extension.to_str() {
            Some("tex") => ("% ", ""),
            Some("svg" | "md" | "markdown") => ("<!-- ", " -->"),
            Some("lean") => ("-- ", ""),
            _ => ("# ", ""),
        };
        Self { open, close, leads: false }
    }

    /// Writes whole lines from `fill`, which is called twice, and their seal.
    pub fn write(
        self,
        out: &mut dyn Write,
        fill: impl Fn(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let line = format!("{}{MARK}{}{}\n", self.open, Digest::of(&fill)?, self.close);
        let (before, after) = if self.leads { (&line[..], "") } else { ("", &line[..]) };
        out.write_all(before.as_bytes())?;
        fill(out)?;
        out.write_all(after.as_bytes())
    }

    /// Whether the file has a seal, and it is that of all the other lines.
    pub fn is_intact(self, path: &Path) -> io::Result<bool> {
        let (mut file, mut line) = (BufReader::new(File::open(path)?), Vec::new());
        let (opening, mut stated) = (format!("{}{MARK}", self.open), None);
        let digest = Digest::of(|rest| {
            while file.read_until(b'\n', &mut line)? > 0 {
                match line.strip_prefix(opening.as_bytes()).filter(|_| stated.is_none()) {
                    Some(digits) => stated = Some(digits.trim_ascii_end().to_vec()),
                    None => rest.write_all(&line)?,
                }
                line.clear();
            }
            Ok(())
        })?;
        Ok(stated == Some(format!("{digest}{}", self.close).into_bytes()))
    }
}

/// A short hash of text. It passes over carriage returns, which Git may add.
pub(crate) struct Digest(blake3::Hasher);

impl Digest {
    pub fn of(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<String> {
        let mut digest = Self(blake3::Hasher::new());
        super::output::buffered(&mut digest, fill)?;
        Ok(digest.0.finalize().to_hex()[..DIGITS].into())
    }

    pub fn of_file(path: &Path) -> io::Result<String> {
        Self::of(|out| io::copy(&mut File::open(path)?, out).map(drop))
    }
}

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for run in bytes.split(|&byte| byte == b'\r') {
            self.0.update(run);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
