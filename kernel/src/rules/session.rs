//! The state of one check: where files are, and what has been read.

use std::collections::BTreeMap;
use std::io::BufRead;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use blake3::{Hash, Hasher};
use rustc_hash::FxHashMap;

use crate::encode::{Cnf, Formula, Lit};
use crate::error::{ErrorKind, Result, require};
use crate::lrat::read::Reader;
use crate::lrat::{self, Attachment, Refutation, cube_negations, cube_units};
use crate::matrix::{Family, Ground, Matrix, Objective};
use crate::scan::strip::{Profile, Strip};
use crate::stop::Stop;

/// Which proof has been accepted for which clauses, so that a search can check each proof when it
/// is found and need not read it again. Clones share their contents.
#[derive(Clone, Debug, Default)]
pub struct Memo(Arc<Mutex<Remembered>>);

#[derive(Debug, Default)]
struct Remembered {
    /// By the proof's identity, which stays unique because it is held here, and the clauses' hash.
    /// With each is whether it has a RAT step.
    proofs: FxHashMap<(usize, Hash), (Attachment, bool)>,
    results: FxHashMap<Hash, u64>,
    profiles: FxHashMap<(Family, Strip, Objective), Arc<Profile>>,
    /// The latest avoider that was surveyed, with its open cells.
    avoider: Option<(Family, Matrix, Vec<usize>)>,
}

impl Memo {
    /// A new memo of what either has seen worked out, with none of their proofs.
    pub fn joined(&self, other: &Self) -> Self {
        let mut all = Remembered::default();
        for memo in [self, other] {
            let known = memo.lock();
            all.results.extend(known.results.clone());
            all.profiles.extend(known.profiles.clone());
        }
        Self(Arc::new(Mutex::new(all)))
    }

    fn lock(&self) -> std::sync::MutexGuard<'_, Remembered> {
        crate::threads::lock(&self.0)
    }
}

/// A proof that has just been accepted, with the clauses that it refutes.
pub struct Accepted<'a> {
    pub step: &'a str,
    pub cnf: &'a Cnf,
    pub extra: &'a [Vec<Lit>],
    pub proof: &'a Attachment,
    pub has_rat: bool,
}

type Observer<'a> = &'a mut dyn FnMut(Accepted) -> Result<()>;

pub struct Session<'a> {
    memo: Memo,
    stop: Stop,
    threads: usize,
    folder: Option<PathBuf>,
    observer: Option<Observer<'a>>,
    attachments: BTreeMap<String, Attachment>,
}

impl<'a> Session<'a> {
    pub fn new(memo: &Memo, stop: &Stop) -> Self {
        let (memo, stop, attachments) = (memo.clone(), stop.clone(), BTreeMap::new());
        Self { memo, stop, threads: 1, folder: None, observer: None, attachments }
    }

    /// Lets what the checker works out itself be shared among so many threads.
    pub fn on_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Looks for attachments in this folder.
    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Shows each accepted proof to the observer.
    pub fn observed_by(self, observer: Observer<'a>) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// Every long loop polls this.
    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The files that were read since this was last called.
    pub(super) fn take_attachments(&mut self) -> Vec<Attachment> {
        std::mem::take(&mut self.attachments).into_values().collect()
    }

    /// The result of a long check, which is made once for each digest of all that it depends on.
    pub(super) fn once(
        &mut self,
        digest: Hash,
        check: impl FnOnce(&mut Self) -> Result<u64>,
    ) -> Result<u64> {
        let known = self.memo.lock().results.get(&digest).copied();
        let result = known.map_or_else(|| check(self), Ok)?;
        self.memo.lock().results.insert(digest, result);
        Ok(result)
    }

    /// Confirms that the matrix avoids the family, and returns its open cells. Asking twice running
    /// costs no more than asking once.
    pub(super) fn open_cells(&self, family: &Family, matrix: &Matrix) -> Result<Vec<usize>> {
        if let Some((theirs, known, open)) = &self.memo.lock().avoider
            && (theirs, known) == (family, matrix)
        {
            return Ok(open.clone());
        }
        let open = Ground::from(matrix.board()).avoider(family, matrix, &self.stop)?;
        self.memo.lock().avoider = Some((family.clone(), matrix.clone(), open.clone()));
        Ok(open)
    }

    /// The same for a strip.
    pub(super) fn profile_once(
        &self,
        key: (Family, Strip, Objective),
        work: impl FnOnce() -> Result<Profile>,
    ) -> Result<Arc<Profile>> {
        let known = self.memo.lock().profiles.get(&key).cloned();
        let profile = known.map_or_else(|| work().map(Arc::new), Ok)?;
        self.memo.lock().profiles.insert(key, Arc::clone(&profile));
        Ok(profile)
    }

    /// Reads an attachment, and notes that it belongs to the certificate.
    pub(super) fn open(&mut self, attachment: &Attachment) -> Result<impl BufRead + use<>> {
        self.adopt(attachment);
        attachment.open()
    }

    fn adopt(&mut self, attachment: &Attachment) {
        if let Some(folder) = &self.folder {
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
        let digest = absorb(Hasher::new(), cnf.clauses());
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
        outcome.map_err(|error| match error.kind() {
            ErrorKind::Rejected if !by.cubes.is_empty() => {
                error.within("the cubes do not cover all cases")
            }
            _ => error,
        })
    }

    /// Confirms that the proof refutes the formula under a cube, as [`Self::refuted`] will.
    pub fn refuted_under(&mut self, cnf: &Cnf, extra: &[Vec<Lit>], by: &Attachment) -> Result<()> {
        self.proof("cube", cnf, &absorb(Hasher::new(), cnf.clauses()), extra, by)
    }

    fn proof(
        &mut self,
        name: &str,
        cnf: &Cnf,
        digest: &Hasher,
        extra: &[Vec<Lit>],
        proof: &Attachment,
    ) -> Result<()> {
        self.adopt(proof);
        let digest = absorb(digest.clone(), extra.iter().map(Vec::as_slice));
        let key = (proof.identity(), digest.finalize());
        let known = self.memo.lock().proofs.get(&key).map(|entry| entry.1);
        let check = || lrat::check(cnf, extra, &mut Reader::new(proof.open()?, true), &self.stop);
        let rat = known.map_or_else(check, Ok)?;
        self.memo.lock().proofs.insert(key, (proof.clone(), rat));
        let accepted = Accepted { step: name, cnf, extra, proof, has_rat: rat };
        self.observer.as_mut().map_or(Ok(()), |observe| observe(accepted))
    }
}

fn absorb<'c>(mut digest: Hasher, clauses: impl Iterator<Item = &'c [Lit]>) -> Hasher {
    let mut bytes = Vec::new();
    for clause in clauses {
        bytes.extend(clause.iter().chain(&[0]).flat_map(|literal| literal.to_le_bytes()));
        if bytes.len() >= 1 << 16 {
            digest.update(&bytes);
            bytes.clear();
        }
    }
    digest.update(&bytes);
    digest
}
