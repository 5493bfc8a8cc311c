//! What solvers print among the steps of a proof: headers, comments and the status line.
//!
//! None of it is evidence, so passing over it cannot make a proof hold. The proofs within a
//! certificate are read without this.

use std::io::BufRead;

use crate::error::{Result, fail};
use crate::formats::lrat::{Reader, Scanner, Step, Steps};

const LINE_BYTES: u64 = 1000;

/// Whether a line is the header of Glucose's proofs or of the RUP format, or says "unsatisfiable".
pub(super) fn is_remark(line: &str) -> bool {
    let status = line.strip_prefix("s ").unwrap_or(line).trim();
    ["UNSAT", "UNSATISFIABLE"].contains(&status)
        || line.starts_with("o proof ")
        || line.starts_with("%RUP")
}

/// Goes on to the next step. Returns false at the end of the proof.
#[inline]
pub(super) fn reach_step(source: &mut impl BufRead, binary: bool) -> Result<bool> {
    // No binary step starts as a comment or a blank line does.
    let first = Scanner::new(&mut *source, binary).upcoming()?;
    match first {
        Some(b'c' | b'\n' | b's' | b'S' | b'U' | b'I' | b'%') => skip(source),
        _ => Ok(first.is_some()),
    }
}

#[cold]
fn skip(source: &mut impl BufRead) -> Result<bool> {
    loop {
        let first = Scanner::new(&mut *source, false).upcoming()?;
        if !matches!(first, Some(b's' | b'S' | b'U' | b'I' | b'%')) {
            return Ok(first.is_some());
        }
        let line = super::line(source, LINE_BYTES)?;
        match line.strip_prefix("s ").unwrap_or(&line).trim() {
            "SAT" | "SATISFIABLE" => fail!(
                Input,
                "the solver says satisfiable, so this is no proof; have it write its model and its proof to different files"
            ),
            "UNKNOWN" | "INDET" | "INDETERMINATE" => {}
            _ if is_remark(&line) => {}
            _ => fail!(Input, "`{}` is no step of a proof", line.escape_debug()),
        }
    }
}

/// An LRAT proof as a solver writes it.
pub(crate) struct Lrat<R> {
    pub source: R,
    pub binary: bool,
}

impl<R: BufRead> Steps for Lrat<R> {
    fn next_step(&mut self, step: &mut Step) -> Result<bool> {
        Ok(reach_step(&mut self.source, self.binary)?
            && Reader::new(&mut self.source, self.binary).next_step(step)?)
    }
}
