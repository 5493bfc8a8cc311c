//! Reading LRAT proofs, a step at a time, in text or binary.

use std::io::{self, BufRead};

use crate::encode::Lit;
use crate::error::{Error, ErrorKind, Result, fail, require};
use crate::limits;

/// A lemma with its hints or, if `deletion` is set, clauses to delete, which are in `hints`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    pub deletion: bool,
    pub id: u64,
    pub literals: Vec<Lit>,
    /// A negative hint opens the part of a RAT step that concerns that clause.
    pub hints: Vec<i64>,
}

/// Anything that yields the steps of a proof.
pub trait Steps {
    /// Overwrites `step` with the next one. Returns false at the end of the proof.
    fn next_step(&mut self, step: &mut Step) -> Result<bool>;
}

/// Reads numbers in the text or binary form that DRAT and LRAT share.
pub struct Scanner<R> {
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

    /// Takes a `d`, or in binary an `a`, and returns whether it was a `d`.
    pub fn deletion_mark(&mut self) -> Result<bool> {
        let mark = self.upcoming()?;
        match mark {
            Some(b'd') => self.advance(),
            Some(b'a') if self.binary => self.advance(),
            Some(byte) if self.binary => {
                fail!(Input, "a step starts with `{}`, not `a` or `d`", byte.escape_ascii())
            }
            _ => {}
        }
        Ok(mark == Some(b'd'))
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
                return Ok(signed(code));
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
            if self.buffered_list(into, most)? {
                return Ok(());
            }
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

    /// The quick way through the ordinary numbers that lie whole in the buffer. It stops before
    /// anything else, which [`Self::number`] then judges. Returns whether it took the closing zero.
    fn buffered_list<T: TryFrom<i64>>(&mut self, into: &mut Vec<T>, most: i64) -> Result<bool> {
        let buffer = self.source.fill_buf().map_err(|cause| unreadable(&cause))?;
        let (mut rest, mut closed) = (buffer, false);
        while !closed
            && let Some((number, after)) =
                if self.binary { short_binary(rest) } else { short_text(rest) }
        {
            match T::try_from(number) {
                _ if number == 0 => closed = true,
                Ok(item) if number.abs() <= most => into.push(item),
                _ => break,
            }
            rest = after;
        }
        let taken = buffer.len() - rest.len();
        self.source.consume(taken);
        Ok(closed)
    }

    pub fn literals(&mut self, into: &mut Vec<Lit>) -> Result<()> {
        self.list(into, Lit::MAX.into())
    }
}

/// A number of up to five bytes, and what follows it.
#[inline]
fn short_binary(bytes: &[u8]) -> Option<(i64, &[u8])> {
    let mut code = 0;
    for (index, &byte) in bytes.iter().take(5).enumerate() {
        code |= i64::from(byte & 0x7f) << (7 * index);
        if byte < 0x80 {
            return (code != 1).then(|| (signed(code), &bytes[index + 1..]));
        }
    }
    None
}

fn signed(code: i64) -> i64 {
    if code & 1 == 1 { -(code >> 1) } else { code >> 1 }
}

/// A number of up to ten digits after any spaces, and what follows it, which starts with a space.
#[inline]
fn short_text(bytes: &[u8]) -> Option<(i64, &[u8])> {
    let bytes = bytes.trim_ascii_start();
    let (sign, digits) = bytes.strip_prefix(b"-").map_or((1, bytes), |digits| (-1, digits));
    let mut value = 0;
    for (index, &byte) in digits.iter().take(11).enumerate() {
        match byte {
            b'0'..=b'9' => value = value * 10 + i64::from(byte - b'0'),
            b' ' | b'\n' if index > 0 && (value > 0 || sign > 0) => {
                return Some((sign * value, &digits[index..]));
            }
            _ => break,
        }
    }
    None
}

const CUT_SHORT: &str = "the file is cut short: it ends before a closing 0";

/// A failure that the system did not report comes from decompression, so the data is at fault.
pub fn unreadable(cause: &io::Error) -> Error {
    // A source that was told to stop passes on why.
    if let Some(error) = cause.get_ref().and_then(|inner| inner.downcast_ref::<Error>()) {
        return error.clone();
    }
    match cause.raw_os_error() {
        Some(_) => Error::io("read the file", cause),
        None => Error::new(ErrorKind::Input, format!("the file is cut short or damaged: {cause}")),
    }
}

pub struct Reader<R>(Scanner<R>);

impl<R: BufRead> Reader<R> {
    pub fn new(source: R, binary: bool) -> Self {
        Self(Scanner::new(source, binary))
    }

    /// Reads a step as far as its literals: whether it deletes, and its id.
    fn opening(&mut self) -> Result<(bool, i64)> {
        let scanner = &mut self.0;
        if scanner.binary {
            let deletion = scanner.deletion_mark()?;
            return Ok((deletion, if deletion { 0 } else { scanner.number()? }));
        }
        let id = scanner.number()?;
        Ok((scanner.deletion_mark()?, id))
    }
}

impl<R: BufRead> Steps for Reader<R> {
    fn next_step(&mut self, step: &mut Step) -> Result<bool> {
        if self.0.upcoming()?.is_none() {
            return Ok(false);
        }
        let (deletion, id) = self.opening()?;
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
