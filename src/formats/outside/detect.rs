//! Tells from a result's first bytes what it is. A wrong guess can only lead to a refusal.

use std::fmt;
use std::io::{BufRead, BufReader, Cursor, Read};

use itertools::Itertools;

use super::Source;
use crate::encode::Cnf;
use crate::error::Result;
use crate::formats::lrat::{self, Scanner, Step, Steps, unreadable};

const SAMPLE_BYTES: u64 = 1 << 16;

/// What an outside solver has written. It prints as the command line names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A DRAT proof.
    Drat {
        /// It is not text.
        binary: bool,
    },
    /// An LRAT proof.
    Lrat {
        /// It is not text.
        binary: bool,
    },
    /// The solver's answer, with the values of a model.
    Model,
}

impl Format {
    pub(crate) const PROOFS: [Self; 4] = [
        Self::Drat { binary: false },
        Self::Drat { binary: true },
        Self::Lrat { binary: false },
        Self::Lrat { binary: true },
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Drat { binary: false } => "drat",
            Self::Drat { binary: true } => "drat-binary",
            Self::Lrat { binary: false } => "lrat",
            Self::Lrat { binary: true } => "lrat-binary",
            Self::Model => "model",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The format of a result for this formula, and the result again, after its opening comments.
pub(crate) fn detect(mut source: impl BufRead + 'static, cnf: &Cnf) -> Result<(Format, Source)> {
    Scanner::new(&mut source, false).upcoming()?;
    let mut sample = Vec::new();
    source.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample).map_err(|e| unreadable(&e))?;
    let format = match sample.first() {
        Some(b's' | b'v' | b'S' | b'U' | b'I') => Format::Model,
        Some(b'a') => binary(&sample, cnf),
        Some(b'd') if sample.contains(&0) => binary(&sample, cnf),
        _ => text(&sample, cnf),
    };
    Ok((format, BufReader::with_capacity(1 << 16, Box::new(Cursor::new(sample).chain(source)))))
}

/// A line of LRAT goes on after its first zero, or has a `d` in second place.
fn text(sample: &[u8], cnf: &Cnf) -> Format {
    let line = sample.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let line = String::from_utf8_lossy(line);
    let words = line.split_whitespace().take_while(|word| !word.starts_with('c')).collect_vec();
    let has_id = words.first().is_some_and(|word| word.parse::<u64>().is_ok_and(|id| id > 0));
    if has_id && (words.get(1) == Some(&"d") || words[..words.len() - 1].contains(&"0")) {
        return Format::Lrat { binary: false };
    }
    // Some solvers write a model as nothing but a line with every variable in turn.
    let listed = words.len().saturating_sub(1);
    let in_turn = (1..=listed).zip(&words).all(|(v, word)| word.trim_matches('-').parse() == Ok(v));
    let whole = listed == cnf.variables() || line.len() as u64 == SAMPLE_BYTES;
    let alone = sample.trim_ascii_end().len() <= line.len();
    if listed > 0 && in_turn && whole && alone {
        Format::Model
    } else {
        Format::Drat { binary: false }
    }
}

/// In DRAT a step follows every zero byte. In LRAT hints follow a lemma's first, and look like a
/// step only if they open with clause 50 or -48; then the ids decide.
fn binary(sample: &[u8], cnf: &Cnf) -> Format {
    let parts = sample.strip_suffix(&[0]).unwrap_or(sample).split(|&byte| byte == 0);
    let lrat = match parts.skip_while(|part| part.first() != Some(&b'a')).nth(1) {
        Some([b'a' | b'd', ..]) => ids_ascend(sample, cnf.len() as u64),
        Some(_) => true,
        None => false,
    };
    if lrat { Format::Lrat { binary: true } } else { Format::Drat { binary: true } }
}

fn ids_ascend(sample: &[u8], inputs: u64) -> bool {
    let (mut reader, mut step) = (lrat::Reader::new(sample, true), Step::default());
    let mut latest = inputs;
    while let Ok(true) = reader.next_step(&mut step) {
        if !step.deletion {
            if step.id <= latest || step.hints.iter().any(|hint| hint.unsigned_abs() > latest) {
                return false;
            }
            latest = step.id;
        }
    }
    latest > inputs
}
