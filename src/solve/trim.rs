//! Collects a solver's lemmas, and keeps those that the empty clause needs.
//!
//! A backward pass marks the lemmas in use and finds where each is used last, so that the checker
//! can forget it there. A forward pass numbers the survivors without gaps.

use super::spool::Spool;
use crate::certificate::{Attachment, AttachmentWriter};
use crate::encode::Lit;
use crate::error::{Result, fail, require};
use crate::formats::lrat::Step;
use crate::interrupt::Interrupt;

/// Lemmas that follow by unit propagation. Input clauses are numbered from 1, and lemmas go on.
pub(crate) struct ProofLog {
    inputs: u64,
    latest: u64,
    complete: bool,
    spool: Spool,
    step: Step,
}

/// A trimmed proof, and which input clauses it uses.
pub(crate) struct Trimmed {
    pub proof: Attachment,
    /// By index from 0.
    pub core: Vec<bool>,
}

impl ProofLog {
    pub fn new(inputs: usize) -> Self {
        let inputs = inputs as u64;
        let (spool, step) = Default::default();
        Self { inputs, latest: inputs, complete: false, spool, step }
    }

    /// Logs a lemma, and returns its id. Anything after the empty clause is ignored.
    pub fn add(&mut self, literals: &[Lit], hints: impl IntoIterator<Item = u64>) -> Result<u64> {
        if !self.complete {
            self.complete = literals.is_empty();
            self.latest += 1;
            self.step.id = self.latest;
            literals.clone_into(&mut self.step.literals);
            self.step.hints.clear();
            self.step.hints.extend(hints.into_iter().map(|id| id as i64));
            self.spool.push(&self.step)?;
        }
        Ok(self.latest)
    }

    /// Whether the empty clause has been logged.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// `label` begins the name of the proof's file.
    pub fn trim(mut self, label: &str, interrupt: &Interrupt) -> Result<Trimmed> {
        require!(self.complete, Rejected, "the solver's proof ends without the empty clause");
        let mut used = vec![false; self.latest as usize + 1];
        used[self.latest as usize] = true;
        let (mut kept, mut step) = (Spool::default(), Step::default());
        let mut last_uses = Step { deletion: true, ..Step::default() };
        while self.spool.pop(&mut step, |id| !used[id as usize])? {
            interrupt.poll()?;
            last_uses.hints.clear();
            for &hint in &step.hints {
                let Some(seen) = used[..step.id as usize].get_mut(hint as usize) else {
                    fail!(Rejected, "the solver's proof names clause {hint}, which is not there");
                };
                if !std::mem::replace(seen, true) && hint as u64 > self.inputs {
                    last_uses.hints.push(hint);
                }
            }
            if !last_uses.hints.is_empty() && step.id != self.latest {
                kept.push(&last_uses)?;
            }
            kept.push(&step)?;
        }
        let proof =
            renumber(kept, &used, self.inputs as usize, interrupt)?.finish(label, "lrat")?;
        Ok(Trimmed { proof, core: used[1..=self.inputs as usize].to_vec() })
    }
}

fn renumber(
    mut kept: Spool,
    used: &[bool],
    inputs: usize,
    interrupt: &Interrupt,
) -> Result<AttachmentWriter> {
    let mut next = 0u32;
    let rank = |(id, &used): (usize, &bool)| {
        next += u32::from(id > 0 && (used || id <= inputs));
        next
    };
    let new_ids: Vec<u32> = used.iter().enumerate().map(rank).collect();
    let (mut writer, mut bytes, mut step) = (AttachmentWriter::new()?, Vec::new(), Step::default());
    while kept.pop(&mut step, |_| false)? {
        step.id = new_ids[step.id as usize].into();
        for hint in &mut step.hints {
            *hint = new_ids[*hint as usize].into();
        }
        step.push_binary(&mut bytes);
        if bytes.len() >= 1 << 17 {
            interrupt.poll()?;
            writer.write(&bytes)?;
            bytes.clear();
        }
    }
    writer.write(&bytes)?;
    Ok(writer)
}
