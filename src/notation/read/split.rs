//! From a row's line to its fields.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::entry;
use super::line::Line;
use super::token::fields;

/// In order of precedence: a comma may be a decimal one.
const SEPARATORS: [u8; 4] = *b"\t;|,";

/// Finds out what separates the fields of some rows.
#[derive(Default)]
pub(super) struct Separators {
    /// Which stand between two fields, and which before the first.
    inner: [bool; 4],
    leading: [bool; 4],
    /// The bytes before the first field of the first row, and whether another row differs in them.
    margin: Option<usize>,
    uneven: bool,
    /// Whether bars part blocks of entries, and not cells.
    blocks: bool,
}

impl Separators {
    pub fn note(&mut self, line: &Line) {
        let is_edge = |byte: &u8| matches!(byte, b' ' | b'\t' | b';' | b'|' | b',');
        let bytes = line.body.as_bytes();
        let start = bytes.iter().position(|byte| !is_edge(byte)).unwrap_or(0);
        let end = bytes.iter().rposition(|byte| !is_edge(byte)).map_or(start, |last| last + 1);
        let (margin, mut inner) = (&bytes[..start], &bytes[start..end]);
        if inner.starts_with(b"[") {
            inner = &inner[inner.iter().position(|&byte| byte == b']').unwrap_or(0)..];
        }
        let mut before = 0;
        for &byte in inner {
            match byte {
                b'\t' if before == b',' || before == b';' => {}
                b'\t' => self.inner[0] = true,
                b';' => self.inner[1] = true,
                b'|' => self.inner[2] = true,
                b',' => self.inner[3] = true,
                _ => {}
            }
            before = byte;
        }
        let mut count = 0;
        for index in margin.iter().filter_map(|byte| SEPARATORS.iter().position(|s| s == byte)) {
            self.leading[index] = true;
            count += 1;
        }
        self.uneven |= *self.margin.get_or_insert(count) != count;
        if self.inner[2] && !self.blocks {
            let is_block = |cell: &str| fields(cell).take(2).filter_map(entry::value).count() == 2;
            self.blocks = line.bracketed || line.body.split('|').any(is_block);
        }
    }

    /// `None` if it is spaces.
    pub fn separator(&self) -> Option<u8> {
        let inner = (0..4).find(|&index| self.inner[index] && !(index == 2 && self.blocks));
        let leading = (0..4).find(|&index| self.leading[index] && self.uneven);
        inner.or(leading).map(|index| SEPARATORS[index])
    }
}

/// Splits lines. It is kept from one grid to the next, since a CSV reader is slow to build.
#[derive(Default)]
pub(super) struct Splitter {
    readers: [Option<Box<Reader>>; 4],
    buffer: Vec<u8>,
}

impl Splitter {
    pub fn split(&mut self, line: &str, separator: Option<u8>, mut take: impl FnMut(&str)) {
        let Some(separator) = separator else {
            return words(line).for_each(|word| take(word.trim_matches(['"', '\''])));
        };
        let index = SEPARATORS.iter().position(|&known| known == separator).unwrap_or(0);
        let reader = self.readers[index]
            .get_or_insert_with(|| Box::new(ReaderBuilder::new().delimiter(separator).build()));
        let line = match separator {
            b'|' => {
                line.trim().strip_prefix('|').map_or(line, |l| l.strip_suffix('|').unwrap_or(l))
            }
            b',' => line.trim_end().trim_end_matches(';'),
            _ => line,
        };
        reader.reset();
        self.buffer.resize(self.buffer.len().max(64), 0);
        let (mut input, mut length) = (line.as_bytes(), 0);
        loop {
            let (result, read, written) = reader.read_field(input, &mut self.buffer[length..]);
            (input, length) = (&input[read..], length + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull => self.buffer.resize(2 * length, 0),
                ReadFieldResult::End => return,
                ReadFieldResult::Field { .. } => {
                    let field = str::from_utf8(&self.buffer[..length]).unwrap_or_default();
                    take(if length == 1 && field != " " { field } else { undecorated(field) });
                    length = 0;
                }
            }
        }
    }

    pub fn fields(&mut self, line: &str, separator: Option<u8>) -> Vec<String> {
        let mut all = Vec::new();
        self.split(line, separator, |field| all.push(field.to_owned()));
        all
    }
}

/// The fields of a row that spaces part.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let line = line.trim_matches([' ', '\t', ',', ';']);
    line.split([' ', '\t', '|']).filter(|word| !word.is_empty())
}

/// Without spaces, and without the quotes or Markdown's emphasis that spaces had hidden.
fn undecorated(field: &str) -> &str {
    let field = field.trim_ascii();
    let inner = field.trim_matches(['*', '_', '`', '$', '"', '\'']);
    if inner.is_empty() || field.starts_with("np.") { field } else { inner }
}
