//! The state of one check: where files are, what has been read, and what has been shown.

use std::collections::BTreeMap;
use std::io::BufRead;
use std::path::Path;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::{emit::Emitter, lrat};
use crate::certificate::{Attachment, Refutation, cube_negations, cube_units};
use crate::encode::{Cnf, Formula, Lit};
use crate::error::{Result, require};
use crate::formats::lrat::Reader;
use crate::interrupt::Interrupt;

/// Which proof has been accepted for which clauses, so that a search can check each proof when it
/// is found and need not read it again. Clones share their contents.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memo(Arc<Mutex<Remembered>>);

#[derive(Debug, Default)]
struct Remembered {
    /// By the proof's identity, which stays unique because it is held here, and the clauses' hash.
    /// With each is whether it has a RAT step.
    proofs: FxHashMap<(usize, blake3::Hash), (Attachment, bool)>,
    findings: FxHashMap<blake3::Hash, u64>,
}

impl Memo {
    fn lock(&self) -> std::sync::MutexGuard<'_, Remembered> {
        crate::threads::lock(&self.0)
    }
}

pub(crate) struct Session<'a> {
    memo: &'a Memo,
    pub(super) interrupt: &'a Interrupt,
    pub(super) threads: usize,
    folder: Option<&'a Path>,
    emitter: Option<Emitter<'a>>,
    pub(super) attachments: BTreeMap<String, Attachment>,
    pub(super) account: Vec<String>,
    pub(super) texts: Map<String, Value>,
}

impl<'a> Session<'a> {
    pub fn new(memo: &'a Memo, interrupt: &'a Interrupt) -> Self {
        let (attachments, account, texts) = Default::default();
        let (folder, emitter) = (None, None);
        Self { memo, interrupt, threads: 1, folder, emitter, attachments, account, texts }
    }

    /// Lets a game's table be worked out on so many threads.
    pub fn on_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Looks for attachments in this folder.
    pub fn in_folder(self, folder: &'a Path) -> Self {
        Self { folder: Some(folder), ..self }
    }

    pub(super) fn emitting_to(self, folder: Option<&'a Path>) -> Self {
        Self { emitter: folder.map(Emitter::new), ..self }
    }

    /// Fails if the user has asked to stop. Call it inside long loops.
    pub fn poll(&self) -> Result<()> {
        self.interrupt.poll()
    }

    /// The finding of a long check, which is made once for each digest of all that it depends on.
    pub(super) fn once(
        &mut self,
        digest: blake3::Hash,
        check: impl FnOnce(&mut Self) -> Result<u64>,
    ) -> Result<u64> {
        let known = self.memo.lock().findings.get(&digest).copied();
        let finding = known.map_or_else(|| check(self), Ok)?;
        self.memo.lock().findings.insert(digest, finding);
        Ok(finding)
    }

    /// Adds a sentence to the account of what was proved.
    pub fn say(&mut self, sentence: impl Into<String>) {
        self.account.push(sentence.into());
    }

    /// Puts the sentence that gives the verdict at the head of the account.
    pub fn conclude(&mut self, sentence: impl Into<String>) {
        self.account.insert(0, sentence.into());
    }

    /// Sets a JSON key of the answer that holds text for people.
    pub fn text(&mut self, key: &str, text: impl Into<String>) {
        self.texts.insert(key.into(), Value::String(text.into()));
    }

    /// Reads an attachment, and notes that it belongs to the certificate.
    pub fn open(&mut self, attachment: &Attachment) -> Result<impl BufRead + use<>> {
        self.adopt(attachment);
        attachment.open()
    }

    fn adopt(&mut self, attachment: &Attachment) {
        if let Some(folder) = self.folder {
            attachment.locate_in(folder);
        }
        self.attachments.insert(attachment.name().into(), attachment.clone());
    }

    /// Confirms that the formula is unsatisfiable. `step` names it in messages and emitted files.
    pub fn refuted(&mut self, step: &str, formula: &Formula, by: &Refutation) -> Result<()> {
        self.refutation(step, formula, by).map_err(|e| e.within(format_args!("step `{step}`")))
    }

    fn refutation(&mut self, step: &str, formula: &Formula, by: &Refutation) -> Result<()> {
        let (built, named, cnf) = (&formula.encoding, &by.encoding, &formula.cnf);
        require!(
            built == named,
            Rejected,
            "the proof is for the encoding `{}` version {}, not `{}` version {}",
            named.name,
            named.version,
            built.name,
            built.version
        );
        let mut digest = blake3::Hasher::new();
        absorb(&mut digest, cnf.clauses());
        for (index, cube) in by.cubes.iter().enumerate() {
            let known = |lit: &Lit| (1..=cnf.variables()).contains(&(lit.unsigned_abs() as usize));
            require!(
                cube.literals.iter().all(known),
                Rejected,
                "cube {index} names a variable that is not in the formula"
            );
            let units = cube_units(&cube.literals);
            self.proof(&format!("{step}-cube-{index}"), cnf, &digest, &units, &cube.proof)
                .map_err(|error| error.within(format_args!("cube {index}")))?;
        }
        let outcome = self.proof(step, cnf, &digest, &cube_negations(&by.cubes), &by.proof);
        match by.cubes.is_empty() {
            true => outcome,
            false => outcome.map_err(|error| error.within("the cubes do not cover all cases")),
        }
    }

    /// Confirms that the proof refutes the formula under a cube, as [`Self::refuted`] will.
    pub fn refuted_under(&mut self, cnf: &Cnf, extra: &[Vec<Lit>], by: &Attachment) -> Result<()> {
        let mut digest = blake3::Hasher::new();
        absorb(&mut digest, cnf.clauses());
        self.proof("cube", cnf, &digest, extra, by)
    }

    fn proof(
        &mut self,
        name: &str,
        cnf: &Cnf,
        digest: &blake3::Hasher,
        extra: &[Vec<Lit>],
        proof: &Attachment,
    ) -> Result<()> {
        self.adopt(proof);
        let mut digest = digest.clone();
        absorb(&mut digest, extra.iter().map(Vec::as_slice));
        let key = (proof.identity(), digest.finalize());
        let known = self.memo.lock().proofs.get(&key).map(|entry| entry.1);
        let check = || {
            lrat::check_noting_rat(
                cnf,
                extra,
                &mut Reader::new(proof.open()?, true),
                self.interrupt,
            )
        };
        let rat = known.map_or_else(check, Ok)?;
        self.memo.lock().proofs.insert(key, (proof.clone(), rat));
        self.emitter.as_mut().map_or(Ok(()), |emitter| emitter.write(name, cnf, extra, proof, rat))
    }
}

fn absorb<'c>(digest: &mut blake3::Hasher, clauses: impl Iterator<Item = &'c [Lit]>) {
    let mut bytes = Vec::new();
    for clause in clauses {
        bytes.extend(clause.iter().chain(&[0]).flat_map(|literal| literal.to_le_bytes()));
        if bytes.len() >= 1 << 16 {
            digest.update(&bytes);
            bytes.clear();
        }
    }
    digest.update(&bytes);
}
