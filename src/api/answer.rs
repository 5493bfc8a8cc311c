//! Checked answers, and the two ways to get one without a search.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::certificate::folder::{self, Saved};
use crate::certificate::{Claim, Command, Evidence, Verdict};
use crate::check::{self, Memo, Session, Verified};
use crate::error::{Error, ErrorKind};
use crate::interrupt::Interrupt;
use crate::matrix::{Board, Family, Matrix};
use crate::threads;

/// A claim that has passed the checker, with its evidence. There is no other way to make one.
///
/// It prints as the checker's own account of what was proved.
#[derive(Clone, Debug)]
pub struct Answer(pub(super) Verified);

/// Checks the certificate in a folder.
///
/// The answer reads its proofs from that folder when it is saved or used, so leave them in place.
///
/// # Errors
///
/// [`ErrorKind::Rejected`], naming the first step that fails, if it does not prove its claim.
pub fn verify(folder: impl AsRef<Path>) -> Result<Answer, Error> {
    let (memo, never) = (Memo::default(), Interrupt::default());
    let session = Session::new(&memo, &never).on_threads(threads::cores());
    check::verify_folder(session, folder.as_ref(), None).map(Answer)
}

/// Whether a matrix contains the patterns, avoids them, or is a maximal avoider.
///
/// # Errors
///
/// If the dimensions differ, or the matrix is too large to check.
pub fn inspect(patterns: &Family, matrix: &Matrix) -> Result<Answer, Error> {
    patterns.require_dimension_of(matrix.board())?;
    let question = Claim::on_board(Command::Inspect, patterns, matrix.board());
    let question = question.with("matrices", [matrix]);
    check::certify(&question, Evidence::Matrix, &Memo::default()).map(Answer)
}

impl Answer {
    /// The short answer.
    pub fn verdict(&self) -> Verdict {
        self.0.verdict()
    }

    /// The patterns that the claim is about.
    pub fn patterns(&self) -> &Family {
        &self.0.claim().patterns
    }

    /// The board that the claim is about, or `None` if it is about all boards.
    pub fn board(&self) -> Option<&Board> {
        self.0.claim().board().ok()
    }

    /// The claim's matrices: a counterexample, the best one found, a witness, or one for each weight.
    pub fn matrices(&self) -> Vec<Matrix> {
        self.0.matrices()
    }

    /// A whole number in the claim, by its JSON key: `weight`, `lower`, `upper`, `winner` or `loser`.
    pub fn number(&self, key: &str) -> Option<u64> {
        self.0.claim().values.get(key)?.as_u64()
    }

    /// The whole claim, as the JSON object that a certificate holds.
    pub fn claim_json(&self) -> String {
        serde_json::json!(self.0.claim()).to_string()
    }

    /// Saves the certificate in a folder, and returns where the best certificate for this answer
    /// now is. Nothing is lost: one that is already there and proves more stays, and if each proves
    /// something that the other does not, this one goes in a subfolder.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written, or holds a certificate of another question.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<PathBuf, Error> {
        let folder = folder.as_ref();
        let verifies = || !verify(folder).is_err_and(|error| error.kind() == ErrorKind::Rejected);
        let saved = folder::save(folder, self.0.certificate(), self.0.attachments(), verifies)?;
        saved.remove_stale();
        Ok(if let Saved::Beside(beside) = saved { beside } else { folder.to_owned() })
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.account().join("\n"))
    }
}
