//! Collects a solver's lemmas, and keeps those that the empty clause needs.
//!
//! A backward pass marks the lemmas in use and finds where each is used last, so that the checker
//! can forget it there. A forward pass numbers the survivors without gaps.

use super::spool::Spool;
use crate::encode::Lit;
use crate::error::{Result, fail, require};
use crate::formats::lrat::{self, Step};
use crate::lrat::Attachment;
use crate::stop::Stop;
use crate::store::AttachmentWriter;

/// Lemmas with their hints. Input clauses are numbered from 1, and lemmas go on.
pub(crate) struct ProofLog {
    inputs: u64,
    latest: u64,
    complete: bool,
    /// Some lemma may be a RAT, which can depend on the absence of input clauses.
    beyond_propagation: bool,
    spool: Spool,
    step: Step,
}

impl ProofLog {
    pub fn new(inputs: usize) -> Self {
        let inputs = inputs as u64;
        let (spool, step) = Default::default();
        Self { inputs, latest: inputs, complete: false, beyond_propagation: false, spool, step }
    }

    /// Logs a lemma that follows by unit propagation, and returns its id. Anything after the empty
    /// clause is ignored.
    pub fn add(&mut self, literals: &[Lit], hints: impl IntoIterator<Item = u64>) -> Result<u64> {
        self.push(literals, hints.into_iter().map(|id| id as i64))
    }

    /// As [`Self::add`], for a lemma that may be a RAT.
    pub fn add_any(&mut self, literals: &[Lit], hints: impl Iterator<Item = i64>) -> Result<u64> {
        self.beyond_propagation = true;
        self.push(literals, hints)
    }

    fn push(&mut self, literals: &[Lit], hints: impl Iterator<Item = i64>) -> Result<u64> {
        if !self.complete {
            self.complete = literals.is_empty();
            self.latest += 1;
            require!(self.latest < 1 << 31, Stopped, "the proof grew too long");
            self.step.id = self.latest;
            literals.clone_into(&mut self.step.literals);
            self.step.hints.clear();
            self.step.hints.extend(hints);
            self.spool.push(&self.step)?;
        }
        Ok(self.latest)
    }

    /// Whether the empty clause has been logged.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// `label` begins the name of the proof's file.
    pub fn trim(mut self, label: &str, stop: &Stop) -> Result<Attachment> {
        require!(self.complete, Rejected, "the solver's proof ends without the empty clause");
        let mut kept = Kept::new(self.inputs as usize, self.latest as usize);
        while self.spool.pop(&mut self.step, |id| !kept.used[id as usize])? {
            stop.poll()?;
            kept.keep(&self.step)?;
        }
        kept.finish(label, self.beyond_propagation, stop)
    }
}

/// The lemmas that are needed, taken from last to first.
pub(super) struct Kept {
    inputs: usize,
    /// By id. The last is the empty clause.
    used: Vec<bool>,
    spool: Spool,
    last_uses: Step,
}

impl Kept {
    pub fn new(inputs: usize, empty_clause: usize) -> Self {
        let used = (0..=empty_clause).map(|id| id == empty_clause).collect();
        let last_uses = Step { deletion: true, ..Step::default() };
        Self { inputs, used, spool: Spool::default(), last_uses }
    }

    pub fn keep(&mut self, lemma: &Step) -> Result<()> {
        self.last_uses.hints.clear();
        let earlier = &mut self.used[..lemma.id as usize];
        for hint in lemma.hints.iter().map(|hint| hint.abs()) {
            let Some(seen) = earlier.get_mut(hint as usize).filter(|_| hint > 0) else {
                fail!(Rejected, "the solver's proof names clause {hint}, which is not there");
            };
            if !std::mem::replace(seen, true) {
                self.last_uses.hints.push(hint);
            }
        }
        if !self.last_uses.hints.is_empty() && !lemma.literals.is_empty() {
            self.spool.push(&self.last_uses)?;
        }
        self.spool.push(lemma)
    }

    /// With `delete_inputs`, input clauses too go as soon as they can, so none hinders a RAT.
    pub fn finish(self, label: &str, delete_inputs: bool, stop: &Stop) -> Result<Attachment> {
        let Self { inputs, used, mut spool, last_uses: mut step } = self;
        let mut next = 0u32;
        let rank = |(id, &used): (usize, &bool)| {
            next += u32::from(id > 0 && (used || id <= inputs));
            next
        };
        let new_ids: Vec<u32> = used.iter().enumerate().map(rank).collect();
        if delete_inputs {
            step.hints = (1..=inputs).filter(|&id| !used[id]).map(|id| id as i64).collect();
            spool.push(&step)?;
        }
        let (mut writer, mut bytes) = (AttachmentWriter::new()?, Vec::new());
        while spool.pop(&mut step, |_| false)? {
            if step.deletion && !delete_inputs {
                step.hints.retain(|&id| id as usize > inputs);
            }
            step.id = new_ids[step.id as usize].into();
            for hint in &mut step.hints {
                *hint = hint.signum() * i64::from(new_ids[hint.unsigned_abs() as usize]);
            }
            if !(step.deletion && step.hints.is_empty()) {
                lrat::push_binary(&step, &mut bytes);
            }
            if bytes.len() >= 1 << 17 {
                stop.poll()?;
                writer.write(&bytes)?;
                bytes.clear();
            }
        }
        writer.write(&bytes)?;
        writer.finish(label, "lrat")
    }
}
