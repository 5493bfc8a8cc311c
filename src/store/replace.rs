//! Saving into a folder that may already hold something, without losing it.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::covers::Covers;
use super::folder::{INDEX, require_writable, write};
use crate::certificate::folder::read;
use crate::certificate::{Attachment, Certificate, Stated};
use crate::check::Verified;
use crate::error::{Error, ErrorKind, Result, require};
use crate::fact::{Conclusion, Fact, Question, Verdict};
use crate::matrix::{Family, Size};

/// What became of a certificate that was to be saved.
#[derive(Debug)]
pub(crate) enum Saved {
    /// It is in the folder. Only the certificate that it replaced needed the `stale` files.
    Written { stale: Vec<PathBuf> },
    /// The folder's certificate proves all that this one does and more, so it stays.
    Kept,
    /// Each of the two proves something that the other does not, so this one is in a subfolder.
    Beside(PathBuf),
}

impl Saved {
    /// Call this once nothing reads the replaced certificate any more.
    pub fn remove_stale(&self) {
        if let Self::Written { stale } = self {
            // A file that stays is merely unused.
            stale.iter().for_each(|path| drop(fs::remove_file(path)));
        }
    }
}

/// The folder's certificate, unchecked. Fails if its `certificate.json` is something else.
pub(crate) fn occupant(folder: &Path) -> Result<Option<Certificate>> {
    let path = folder.join(INDEX);
    if fs::symlink_metadata(&path).is_err() {
        return Ok(None);
    }
    read(folder).map(Some).map_err(|error| {
        let message = format!(
            "{} is not a certificate that this version can read ({error}); \
             choose another folder, or remove that file",
            path.display()
        );
        Error::new(ErrorKind::Input, message)
    })
}

/// Fails now if the answer to this question could not be saved in the folder later.
pub(crate) fn reserve(folder: &Path, patterns: &Family, question: &Question) -> Result<()> {
    require_writable(folder)?;
    occupant(folder)?.map_or(Ok(()), |old| require_same(folder, &old.claim, patterns, question))
}

/// Saves a certificate, unless that would lose something. `proved` checks the certificate that is
/// now in the folder; it is called only if that one may say more.
pub(crate) fn save(
    folder: &Path,
    verified: &Verified,
    proved: impl FnOnce() -> Result<Conclusion>,
) -> Result<Saved> {
    let (mut replaced, attachments) = (BTreeSet::new(), verified.attachments());
    if let Some(Certificate { claim: old, evidence, .. }) = occupant(folder)? {
        let Fact { patterns, question, conclusion: new } = verified.fact();
        // Two counterexamples, on whatever boards, both answer the question about every board.
        let every_board = Question::Fixed(Size::All);
        if new.verdict() != Verdict::NotFixed || !states_answer(&old, patterns, &every_board) {
            require_same(folder, &old, patterns, question)?;
        }
        // Of two proofs that sat is bounded, one may give the better constant.
        let is_final = !matches!(new.verdict(), Verdict::Unknown | Verdict::Bounded);
        match (!is_final).then(proved) {
            None => {}
            Some(Ok(old)) if new.covers(&old) => {}
            Some(Ok(old)) if old.covers(new) => return Ok(Saved::Kept),
            Some(Err(error)) if error.kind() == ErrorKind::Rejected => {}
            // A certificate whose check is cut short gets the benefit of the doubt.
            Some(Err(_))
                if old.verdict != Verdict::Unknown && new.verdict() == Verdict::Unknown =>
            {
                return Ok(Saved::Kept);
            }
            Some(_) => {
                let names = (1..).map(|number| folder.join(format!("also-{number}")));
                let beside = names.into_iter().find(|path| fs::symlink_metadata(path).is_err());
                let beside = beside.expect("the names never run out");
                return write(&beside, verified, attachments).map(|()| Saved::Beside(beside));
            }
        }
        collect_names(&json!(evidence), &mut replaced);
    }
    let mut missing = Vec::new();
    for attachment in attachments {
        let (ours, path) = (replaced.remove(attachment.name()), folder.join(attachment.name()));
        let taken = fs::symlink_metadata(&path).is_ok();
        if !taken || !holds(&path, attachment)? {
            require!(ours || !taken, Input, "{} is in the way of a proof", path.display());
            missing.push(attachment.clone());
        }
    }
    write(folder, verified, &missing)?;
    Ok(Saved::Written { stale: replaced.iter().map(|name| folder.join(name)).collect() })
}

fn require_same(folder: &Path, old: &Stated, patterns: &Family, question: &Question) -> Result<()> {
    let inputs = || {
        let Value::Object(keys) = json!(old.question) else { return String::new() };
        keys.iter().map(|(key, value)| format!(", {key} {value}")).collect()
    };
    require!(
        states_answer(old, patterns, question),
        Input,
        "{} holds the certificate of another question ({} {}, size {}{}); \
         choose another folder, or remove that one",
        folder.display(),
        old.question.command(),
        old.patterns,
        old.question.size(),
        inputs()
    );
    Ok(())
}

fn states_answer(old: &Stated, patterns: &Family, question: &Question) -> bool {
    answers((&old.patterns, &old.question, old.verdict), patterns, question)
}

/// Whether a verdict on one question about some patterns answers this one, perhaps in part.
pub(crate) fn answers(
    (about, asked, verdict): (&Family, &Question, Verdict),
    patterns: &Family,
    question: &Question,
) -> bool {
    let set = |family: &Family| BTreeSet::from_iter(family.patterns().to_vec());
    let refutes = verdict == Verdict::NotFixed && *question == Question::Fixed(Size::All);
    set(about) == set(patterns) && (asked == question || refutes)
}

fn collect_names(evidence: &Value, names: &mut BTreeSet<String>) {
    match evidence {
        Value::String(name) if name.parse::<Attachment>().is_ok() => names.extend([name.clone()]),
        Value::Array(items) => items.iter().for_each(|item| collect_names(item, names)),
        Value::Object(items) => items.values().for_each(|item| collect_names(item, names)),
        _ => {}
    }
}

/// Whether the path is a regular file with the attachment's bytes.
fn holds(path: &Path, attachment: &Attachment) -> Result<bool> {
    let digest = |bytes: &mut dyn Read| {
        let mut hasher = blake3::Hasher::new();
        hasher.update_reader(bytes).map_err(|cause| Error::reading(path, &cause))?;
        Ok::<_, Error>(hasher.finalize())
    };
    if !fs::symlink_metadata(path).is_ok_and(|found| found.is_file()) {
        return Ok(false);
    }
    let file = fs::File::open(path).map_err(|cause| Error::reading(path, &cause))?;
    Ok(digest(&mut BufReader::new(file))? == digest(&mut attachment.open_raw()?)?)
}
