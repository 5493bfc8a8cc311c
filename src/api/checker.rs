//! Everything that needs no search: checking and saving certificates, and checking matrices.

use std::path::{Path, PathBuf};

use super::answer::Answer;
use super::search::Checker;
use crate::claim::{self, Fact, Question};
use crate::error::Error;
use crate::matrix::{Family, Matrix};
use crate::rules::{Accepted, Known, Memo};
use crate::store::emit::Emitter;
use crate::store::{Saved, Saving, folder};

/// Checks the certificate in a folder, with no time limit. See [`Checker::verify`].
///
/// # Errors
///
/// [`ErrorKind::Rejected`](crate::ErrorKind::Rejected) if it does not prove its claim.
pub fn verify(folder: impl AsRef<Path>) -> Result<Answer, Error> {
    Checker::new().memory(u64::MAX).verify(folder)
}

/// Whether a matrix contains the patterns, avoids them, or is a maximal avoider.
///
/// # Errors
///
/// If the dimensions differ, or the matrix is too large to check.
pub fn inspect(patterns: &Family, matrix: &Matrix) -> Result<Answer, Error> {
    Checker::new().memory(u64::MAX).inspect(patterns, matrix)
}

/// The folders at or below this one that hold a certificate.
///
/// # Errors
///
/// If there is none, or a folder cannot be read.
pub fn certificates(root: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
    folder::find(root.as_ref())
}

impl Checker {
    /// Checks the certificate in a folder.
    ///
    /// The answer reads its proofs from that folder when it is saved or used, so leave them in place.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Rejected`](crate::ErrorKind::Rejected), naming the first step that fails, if it
    /// does not prove its claim.
    pub fn verify(&self, folder: impl AsRef<Path>) -> Result<Answer, Error> {
        let (folder, memo) = (folder.as_ref(), Memo::default());
        let checker = self.started();
        folder::require_memory_to_read(folder, &checker.stop)?;
        let verified =
            folder::read_steadily(folder, || folder::verify(checker.session(&memo), folder));
        verified.map(|verified| Answer::checked(verified, memo))
    }

    /// As [`Answer::save`]. The limits end the wait for another writer and the check of a
    /// certificate that is there already; both certificates are then kept.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written, or holds a certificate of another question.
    pub fn save(&self, answer: &Answer, folder: impl AsRef<Path>) -> Result<PathBuf, Error> {
        let folder = folder.as_ref();
        let saved = self.store(answer, folder, &[])?;
        saved.remove_stale();
        Ok(if let Saved::Beside(beside) = saved { beside } else { folder.to_owned() })
    }

    pub(crate) fn store(
        &self,
        answer: &Answer,
        folder: &Path,
        known: &[Fact],
    ) -> Result<Saved, Error> {
        let (verified, solver, stop) = (&answer.verified, answer.solver(), &self.start());
        Saving { verified, solver, known, stop, threads: self.cores() }.save(folder)
    }

    /// Writes each refutation behind an answer to a folder, as `NAME.cnf`, `NAME.lrat` and
    /// `NAME.drat`, for outside checkers. Returns how many there are. The files appear only once
    /// all are complete.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written.
    pub fn emit(&self, answer: &Answer, folder: impl AsRef<Path>) -> Result<usize, Error> {
        let checker = self.started();
        let mut emitter =
            Emitter::new(folder.as_ref(), &answer.verified.fact().question, &checker.stop);
        let mut write = |accepted: Accepted| emitter.write(accepted);
        let session = checker.session(&answer.memo).observed_by(&mut write);
        answer.verified.recheck(session)?;
        emitter.finish()
    }

    /// Whether a matrix contains the patterns, avoids them, or is a maximal avoider.
    ///
    /// # Errors
    ///
    /// If the dimensions differ, or the matrix is too large to check.
    pub fn inspect(&self, patterns: &Family, matrix: &Matrix) -> Result<Answer, Error> {
        patterns.require_dimension_of(matrix.board())?;
        self.inspection(patterns, &Question::Inspect(matrix.board().into(), matrix.clone()))
    }

    pub(super) fn inspection(&self, patterns: &Family, asked: &Question) -> Result<Answer, Error> {
        let verified =
            claim::answer(&Known::new(patterns), asked.clone(), &self.session(&Memo::default()))?;
        Ok(Answer::checked(verified, Memo::default()))
    }
}
