//! Writing LRAT proofs, a step at a time, in text or binary. The kernel reads them.

use std::io::{self, Write};

pub(crate) use crate::lrat::read::{Reader, Scanner, Step, Steps, unreadable};

/// Appends a number in the binary form: doubled, plus one if negative, in groups of seven bits.
pub(crate) fn push_number(out: &mut Vec<u8>, number: i64) {
    let mut code = number.unsigned_abs() << 1 | u64::from(number < 0);
    while code >= 0x80 {
        out.push(code as u8 | 0x80);
        code >>= 7;
    }
    out.push(code as u8);
}

pub(crate) fn push_binary(step: &Step, out: &mut Vec<u8>) {
    out.push(if step.deletion { b'd' } else { b'a' });
    if !step.deletion {
        push_number(out, step.id as i64);
        step.literals.iter().for_each(|&literal| push_number(out, literal.into()));
        out.push(0);
    }
    step.hints.iter().for_each(|&hint| push_number(out, hint));
    out.push(0);
}

/// A deletion is written under `step.id`, which should be that of the latest lemma.
pub(crate) fn write_text(step: &Step, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{} ", step.id)?;
    for literal in &step.literals {
        write!(out, "{literal} ")?;
    }
    out.write_all(if step.deletion { b"d " } else { b"0 " })?;
    for hint in &step.hints {
        write!(out, "{hint} ")?;
    }
    out.write_all(b"0\n")
}
