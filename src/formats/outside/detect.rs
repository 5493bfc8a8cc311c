//! Tells from a result's first bytes what it is. A wrong guess can only lead to a refusal.

use std::fmt;
use std::io::{BufRead, BufReader, Cursor, Read};

use itertools::Itertools;

use super::Source;
use super::remarks::is_remark;
use crate::encode::Cnf;
use crate::error::{Result, fail};
use crate::formats::lrat::{self, Scanner, Step, Steps, unreadable};
use crate::formats::stoppable::watched;
use crate::stop::Stop;

const SAMPLE_BYTES: u64 = 1 << 16;
const HEADER_BYTES: u64 = 1000;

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
    /// A FRAT proof, whose hints are not used.
    Frat {
        /// It is not text.
        binary: bool,
    },
}

impl Format {
    pub(crate) const PROOFS: [Self; 6] = [
        Self::Drat { binary: false },
        Self::Drat { binary: true },
        Self::Lrat { binary: false },
        Self::Lrat { binary: true },
        Self::Frat { binary: false },
        Self::Frat { binary: true },
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Drat { binary: false } => "drat",
            Self::Drat { binary: true } => "drat-binary",
            Self::Lrat { binary: false } => "lrat",
            Self::Lrat { binary: true } => "lrat-binary",
            Self::Frat { binary: false } => "frat",
            Self::Frat { binary: true } => "frat-binary",
            Self::Model => "model",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The format of a result for this formula, unless it is `given`, and the result again, after its
/// opening comments and headers.
pub(crate) fn detect(
    mut source: impl Read + 'static,
    cnf: &Cnf,
    given: Option<Format>,
    stop: &Stop,
) -> Result<(Format, Source)> {
    let (mut reader, mut sample, mut status) = (watched(&mut source, stop), Vec::new(), Vec::new());
    while let Some(first) = Scanner::new(&mut reader, false).upcoming()? {
        if !b"sUo%".contains(&first) {
            break;
        }
        reader
            .by_ref()
            .take(HEADER_BYTES)
            .read_until(b'\n', &mut sample)
            .map_err(|e| unreadable(&e))?;
        if !is_remark(&String::from_utf8_lossy(&sample)) {
            break;
        }
        status =
            Some(std::mem::take(&mut sample)).filter(|_| b"sU".contains(&first)).unwrap_or(status);
    }
    let wanted = SAMPLE_BYTES - sample.len() as u64;
    reader.by_ref().take(wanted).read_to_end(&mut sample).map_err(|e| unreadable(&e))?;
    // With no proof after it, a status line is the solver's whole answer.
    if sample.is_empty() {
        sample = status;
    }
    let format = given.map_or_else(|| guess(&sample, cnf), Ok)?;
    sample.extend(reader.buffer());
    Ok((format, BufReader::with_capacity(1 << 16, Box::new(Cursor::new(sample).chain(source)))))
}

fn guess(sample: &[u8], cnf: &Cnf) -> Result<Format> {
    if let Some(name) = foreign(sample, cnf) {
        fail!(Input, "this is {name}; the proofs that are read are DRAT, LRAT and FRAT");
    }
    Ok(match sample.first() {
        Some(b's' | b'v' | b'S' | b'U' | b'I' | b'[') => Format::Model,
        Some(b'o') => Format::Frat { binary: sample.contains(&0) },
        Some(b'a' | b'd') if sample.contains(&0) => binary(without_report(sample), cnf),
        Some(b'a') if sample.get(1) == Some(&b' ') => Format::Frat { binary: false },
        Some(b'a') => binary(sample, cnf),
        _ => text(sample, cnf),
    })
}

/// A binary proof, less the status line and comments that may follow it.
fn without_report(sample: &[u8]) -> &[u8] {
    let end = sample.iter().rposition(|&byte| byte == 0).map_or(0, |last| last + 1);
    let reports = [&b"s "[..], b"c ", b"c\n"].iter().any(|start| sample[end..].starts_with(start));
    if reports { &sample[..end] } else { sample }
}

/// The name of a format that is known, but not read.
fn foreign(sample: &[u8], cnf: &Cnf) -> Option<&'static str> {
    let openings = [
        ("pseudo-Boolean proof", "a VeriPB proof"),
        ("p cnf", "a formula in DIMACS CNF, which comes before its proof"),
        ("p qrp", "a QRP proof of a quantified formula"),
        ("p bqrp", "a QRP proof of a quantified formula"),
        ("p idrup", "an incremental proof in IDRUP"),
        ("p lidrup", "an incremental proof in LIDRUP"),
        ("i ", "an incremental proof in IDRUP or LIDRUP"),
        ("CL:", "a resolution trace of zChaff"),
        ("%RES", "a resolution proof in the RES format"),
        ("(", "an SMT proof, such as Alethe or LFSC"),
    ];
    let line = String::from_utf8_lossy(sample.split(|&byte| byte == b'\n').next()?);
    let words = line.split_whitespace().collect_vec();
    // A trace lists input clauses under their own ids, with no hints.
    let of_input = words.first()?.parse().is_ok_and(|id: usize| (1..=cnf.len()).contains(&id));
    let traced =
        words.get(1) == Some(&"*") || (of_input && words.len() > 3 && words.ends_with(&["0", "0"]));
    let named = openings.iter().find(|(opening, _)| line.starts_with(opening));
    named.map(|&(_, name)| name).or(traced.then_some("a TraceCheck resolution trace"))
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
    if is_bare_model(sample, cnf) { Format::Model } else { Format::Drat { binary: false } }
}

/// Some solvers write nothing but the variables in turn. With a closing 0 that is a clause of DRAT
/// too, unless it has them all.
fn is_bare_model(sample: &[u8], cnf: &Cnf) -> bool {
    let text = String::from_utf8_lossy(sample).replace(',', " ");
    let mut words = text.split_whitespace().collect_vec();
    let is_closed = words.last() == Some(&"0");
    let is_cut = sample.len() as u64 == SAMPLE_BYTES;
    words.truncate(words.len().saturating_sub(usize::from(is_closed || is_cut)));
    let in_turn = (1_usize..).zip(&words).all(|(v, word)| word.trim_matches('-').parse() == Ok(v));
    !words.is_empty() && in_turn && (!is_closed || words.len() == cnf.variables())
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
