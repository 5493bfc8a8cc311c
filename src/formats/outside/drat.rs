//! Reading DRAT proofs, a step at a time, in text or binary.

use std::io::BufRead;

use crate::encode::Lit;
use crate::error::Result;
use crate::formats::lrat::Scanner;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Add,
    Delete,
}

pub(crate) struct Reader<R>(Scanner<R>);

impl<R: BufRead> Reader<R> {
    pub fn new(source: R, binary: bool) -> Self {
        Self(Scanner::new(source, binary))
    }

    /// Overwrites `clause` with that of the next step. Returns `None` at the end of the proof.
    pub fn next_step(&mut self, clause: &mut Vec<Lit>) -> Result<Option<Action>> {
        if self.0.upcoming()?.is_none() {
            return Ok(None);
        }
        let action = if self.0.deletion_mark()? { Action::Delete } else { Action::Add };
        self.0.literals(clause)?;
        Ok(Some(action))
    }
}
