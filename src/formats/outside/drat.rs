//! Reading DRAT proofs, a step at a time, in text or binary. FRAT is read as the DRAT within it.

use std::io::BufRead;

use super::remarks::reach_step;
use crate::encode::Lit;
use crate::error::{Result, fail, require};
use crate::formats::lrat::{Scanner, unreadable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Add,
    Delete,
}

pub(crate) struct Reader<R> {
    pub source: R,
    pub binary: bool,
    pub frat: bool,
}

impl<R: BufRead> Reader<R> {
    /// Overwrites `clause` with that of the next step. Returns `None` at the end of the proof.
    pub fn next_step(&mut self, clause: &mut Vec<Lit>) -> Result<Option<Action>> {
        while reach_step(&mut self.source, self.binary)? {
            if !self.frat {
                let mut scanner = Scanner::new(&mut self.source, self.binary);
                let action = if scanner.deletion_mark()? { Action::Delete } else { Action::Add };
                scanner.literals(clause)?;
                return Ok(Some(action));
            }
            if let Some(action) = self.frat_step(clause)? {
                return Ok(Some(action));
            }
        }
        Ok(None)
    }

    /// Only lemmas and deletions count. The formula stands for the original clauses, and the ids
    /// and hints are not needed.
    fn frat_step(&mut self, clause: &mut Vec<Lit>) -> Result<Option<Action>> {
        let mut scanner = Scanner::new(&mut self.source, self.binary);
        let mark = scanner.peek()?.unwrap_or_default();
        scanner.advance();
        require!(
            self.binary || (mark != b'i' && scanner.upcoming()? != Some(b'x')),
            Input,
            "this is FRAT with XOR steps, which is not read; turn the solver's XOR reasoning off"
        );
        let action = match mark {
            b'a' => Action::Add,
            b'd' => Action::Delete,
            b'o' | b'f' | b'l' | b'r' | b't' if self.binary => {
                self.source.skip_until(0).map_err(|cause| unreadable(&cause))?;
                return Ok(None);
            }
            b'o' | b'f' | b'l' | b'r' | b't' => {
                while scanner.number()? != 0 {}
                return Ok(None);
            }
            _ => fail!(Input, "no step of FRAT starts with `{}`", mark.escape_ascii()),
        };
        if self.binary {
            // The id has no sign, and ends at the first byte below 128.
            while let Some(byte) = scanner.peek()? {
                scanner.advance();
                if byte < 0x80 {
                    break;
                }
            }
        } else {
            scanner.number()?;
        }
        scanner.literals(clause).map(|()| Some(action))
    }
}
