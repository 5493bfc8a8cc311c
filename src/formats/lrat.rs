//! Reading and writing LRAT proofs, a step at a time, in text or binary.

use std::io::{self, BufRead, Write};

use crate::encode::Lit;
use crate::error::{Error, ErrorKind, Result, fail, require};
use crate::limits;

/// A lemma with its hints or, if `deletion` is set, clauses to delete, which are in `hints`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Step {
    pub deletion: bool,
    pub id: u64,
    pub literals: Vec<Lit>,
    /// A negative hint opens the part of a RAT step that concerns that clause.
    pub hints: Vec<i64>,
}

/// Anything that yields the steps of a proof.
pub(crate) trait Steps {
    /// Overwrites `step` with the next one. Returns false at the end of the proof.
    fn next_step(&mut self, step: &mut Step) -> Result<bool>;
}

/// Reads numbers in the text or binary form that DRAT and LRAT share.
pub(crate) struct Scanner<R> {
    source: R,
    pub binary: bool,
}

impl<R: BufRead> Scanner<R> {
    pub fn new(source: R, binary: bool) -> Self {
        Self { source, binary }
    }

    pub fn peek(&mut self) -> Result<Option<u8>> {
        match self.source.fill_buf() {
            Ok(buffer) => Ok(buffer.first().copied()),
            Err(cause) => Err(unreadable(&cause)),
        }
    }

    pub fn advance(&mut self) {
        self.source.consume(1);
    }

    /// The next byte that matters, unconsumed. In text, spaces and comments are passed over.
    pub fn upcoming(&mut self) -> Result<Option<u8>> {
        loop {
            match self.peek()? {
                byte if self.binary => return Ok(byte),
                Some(b'c') => drop(self.source.skip_until(b'\n').map_err(|e| unreadable(&e))?),
                Some(byte) if byte.is_ascii_whitespace() => self.advance(),
                byte => return Ok(byte),
            }
        }
    }

    pub fn number(&mut self) -> Result<i64> {
        if self.binary { self.binary_number() } else { self.text_number() }
    }

    fn binary_number(&mut self) -> Result<i64> {
        let mut code = 0;
        for shift in (0..63).step_by(7) {
            let Some(byte) = self.peek()? else { fail!(Input, "{CUT_SHORT}") };
            self.advance();
            code |= i64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                require!(code != 1, Input, "-0 is not a number");
                return Ok(if code & 1 == 1 { -(code >> 1) } else { code >> 1 });
            }
        }
        fail!(Input, "a number is too large")
    }

    fn text_number(&mut self) -> Result<i64> {
        let negative = self.upcoming()? == Some(b'-');
        if negative {
            self.advance();
        }
        let mut value: Option<i64> = None;
        loop {
            match (self.peek()?, value) {
                (Some(digit @ b'0'..=b'9'), _) => {
                    let shifted = value.unwrap_or(0).checked_mul(10);
                    value = shifted.and_then(|v| v.checked_add(i64::from(digit - b'0')));
                    require!(value.is_some(), Input, "a number is too large");
                    self.advance();
                }
                (None | Some(b' ' | b'\t' | b'\r' | b'\n'), Some(value)) => {
                    require!(!(negative && value == 0), Input, "-0 is not a number");
                    return Ok(if negative { -value } else { value });
                }
                (None, None) => fail!(Input, "{CUT_SHORT}"),
                (Some(byte), _) => {
                    fail!(Input, "expected a number, found `{}`", byte.escape_ascii())
                }
            }
        }
    }

    /// Reads numbers up to a zero, in place of what `into` held.
    pub fn list<T: TryFrom<i64>>(&mut self, into: &mut Vec<T>, most: i64) -> Result<()> {
        into.clear();
        loop {
            let number = self.number()?;
            if number == 0 {
                return Ok(());
            }
            match T::try_from(number) {
                Ok(item) if number.abs() <= most => into.push(item),
                _ => fail!(Input, "the number {number} is too large"),
            }
            let longest = limits::PROOF_STEP_NUMBERS;
            require!(into.len() <= longest, Limit, "a step has more than {longest} numbers");
        }
    }

    pub fn literals(&mut self, into: &mut Vec<Lit>) -> Result<()> {
        self.list(into, Lit::MAX.into())
    }
}

const CUT_SHORT: &str = "the file is cut short: it ends inside a step";

/// A failure that the system did not report comes from decompression, so the data is at fault.
fn unreadable(cause: &io::Error) -> Error {
    match cause.raw_os_error() {
        Some(_) => Error::io("read the proof", cause),
        None => Error::new(ErrorKind::Input, format!("the file is cut short or damaged: {cause}")),
    }
}

pub(crate) struct Reader<R>(Scanner<R>);

impl<R: BufRead> Reader<R> {
    pub fn new(source: R, binary: bool) -> Self {
        Self(Scanner::new(source, binary))
    }

    /// Reads a step as far as its literals: whether it deletes, and its id.
    fn opening(&mut self, first: u8) -> Result<(bool, i64)> {
        let scanner = &mut self.0;
        if scanner.binary {
            scanner.advance();
            return match first {
                b'a' => Ok((false, scanner.number()?)),
                b'd' => Ok((true, 0)),
                _ => fail!(Input, "a step starts with `{}`, not `a` or `d`", first.escape_ascii()),
            };
        }
        let id = scanner.number()?;
        let deletion = scanner.upcoming()? == Some(b'd');
        if deletion {
            scanner.advance();
        }
        Ok((deletion, id))
    }
}

impl<R: BufRead> Steps for Reader<R> {
    fn next_step(&mut self, step: &mut Step) -> Result<bool> {
        let Some(first) = self.0.upcoming()? else { return Ok(false) };
        let (deletion, id) = self.opening(first)?;
        require!(id > 0 || (deletion && id == 0), Input, "{id} is not a clause id");
        (step.deletion, step.id) = (deletion, id.unsigned_abs());
        step.literals.clear();
        if !deletion {
            self.0.literals(&mut step.literals)?;
        }
        self.0.list(&mut step.hints, i64::MAX)?;
        let negative = deletion && step.hints.iter().any(|&id| id < 0);
        require!(!negative, Input, "a deletion names a negative id");
        Ok(true)
    }
}

/// Appends a number in the binary form: doubled, plus one if negative, in groups of seven bits.
pub(crate) fn push_number(out: &mut Vec<u8>, number: i64) {
    let mut code = number.unsigned_abs() << 1 | u64::from(number < 0);
    while code >= 0x80 {
        out.push(code as u8 | 0x80);
        code >>= 7;
    }
    out.push(code as u8);
}

impl Step {
    pub fn push_binary(&self, out: &mut Vec<u8>) {
        out.push(if self.deletion { b'd' } else { b'a' });
        if !self.deletion {
            push_number(out, self.id as i64);
            self.literals.iter().for_each(|&literal| push_number(out, literal.into()));
            out.push(0);
        }
        self.hints.iter().for_each(|&hint| push_number(out, hint));
        out.push(0);
    }

    /// A deletion is written under `self.id`, which should be that of the latest lemma.
    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{} ", self.id)?;
        for literal in &self.literals {
            write!(out, "{literal} ")?;
        }
        out.write_all(if self.deletion { b"d " } else { b"0 " })?;
        for hint in &self.hints {
            write!(out, "{hint} ")?;
        }
        out.write_all(b"0\n")
    }
}
