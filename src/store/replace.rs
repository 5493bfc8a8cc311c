//! Saving into a folder that may already hold something, without losing it.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::covers::covers;
use super::folder::{INDEX, read, require_writable, verify, write_atomically, write_index};
use super::lock::Lock;
use crate::claim::{Conclusion, Fact, Question, Scope, Stated, Verdict, Verified};
use crate::error::{Attempt, Error, ErrorKind, Result, require};
use crate::lrat::Attachment;
use crate::matrix::Family;
use crate::rules::{Memo, Session, Step};
use crate::stop::Stop;

/// What became of a certificate that was to be saved.
#[derive(Debug)]
pub(crate) enum Saved {
    /// It is in the folder. Only the certificate that it replaced needed the `stale` files.
    Written { folder: PathBuf, stale: BTreeSet<String> },
    /// The folder's certificate proves all that this one does and more, so it stays.
    Kept,
    /// The folder's certificate may prove something that this one does not, so this one is in a
    /// subfolder.
    Beside(PathBuf),
}

impl Saved {
    /// Call this once nothing reads the replaced certificate any more.
    pub fn remove_stale(&self) {
        let Self::Written { folder, stale } = self else { return };
        // A file that stays is merely unused, so nothing here is worth a long wait or an error.
        let hurried = Stop::default().within(std::time::Duration::ZERO);
        let Some(Ok(_lock)) = (!stale.is_empty()).then(|| Lock::take(folder, &hurried)) else {
            return;
        };
        // Another writer may since have saved a certificate that needs some of them.
        if let Ok((_, now)) = read(folder) {
            stale
                .difference(&file_names(&now))
                .for_each(|name| drop(fs::remove_file(folder.join(name))));
        }
    }
}

/// An answer that is to be saved, and what is needed to compare it with one that is there.
pub(crate) struct Saving<'a> {
    pub verified: &'a Verified,
    /// The solver with which it was found, if that is known.
    pub solver: Option<&'a str>,
    /// Facts that have been checked, so that a certificate that states one need not be.
    pub known: &'a [Fact],
    /// Ends the wait for the lock and the check of the other certificate, but never the writing.
    pub stop: &'a Stop,
    pub threads: usize,
}

/// The folder's certificate, unchecked. Fails if its `certificate.json` is something else.
pub(crate) fn occupant(folder: &Path) -> Result<Option<(Stated, Vec<Step>)>> {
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
    occupant(folder)?.map_or(Ok(()), |(old, _)| require_same(folder, &old, patterns, question))
}

impl Saving<'_> {
    /// Saves the certificate, unless that would lose something.
    pub fn save(&self, folder: &Path) -> Result<Saved> {
        let Some(lock) = Lock::take(folder, self.stop).unless_stopped()? else {
            let Fact { patterns, question, .. } = self.verified.fact();
            return reserve(folder, patterns, question).and_then(|()| self.save_beside(folder));
        };
        let Some((stated, steps)) = occupant(folder)? else {
            return self.replace(folder, BTreeSet::new(), Some(&lock));
        };
        let Fact { patterns, question, conclusion: new } = self.verified.fact();
        // Two counterexamples, on whatever boards, both answer the question about every board.
        let every_board = Question::Fixed(Scope::All);
        if new.verdict() != Verdict::NotFixed || !states_answer(&stated, patterns, &every_board) {
            require_same(folder, &stated, patterns, question)?;
        }
        // Of two proofs that sat is bounded, one may give the better constant, and of two
        // censuses, one may list less.
        let is_final =
            !matches!(new.verdict(), Verdict::Unknown | Verdict::Bounded | Verdict::Listed);
        match (!is_final).then(|| self.proved(folder, &stated)) {
            None => {}
            Some(Ok(old)) if covers(new, &old) => {}
            Some(Ok(old)) if covers(&old, new) => return Ok(Saved::Kept),
            Some(Err(error)) if error.kind() == ErrorKind::Rejected => {}
            // A certificate whose check is cut short gets the benefit of the doubt.
            Some(Err(_))
                if stated.verdict != Verdict::Unknown && new.verdict() == Verdict::Unknown =>
            {
                return Ok(Saved::Kept);
            }
            Some(_) => return self.save_beside(folder),
        }
        self.replace(folder, file_names(&steps), Some(&lock))
    }

    /// What the certificate in the folder, which has this claim, proves.
    fn proved(&self, folder: &Path, claim: &Stated) -> Result<Conclusion> {
        let states = |f: &&Fact| f.question == claim.question && claim.require_states(f).is_ok();
        if let Some(fact) = self.known.iter().find(states) {
            return Ok(fact.conclusion.clone());
        }
        let session = Session::new(&Memo::default(), self.stop).on_threads(self.threads);
        verify(session, folder).map(|old| old.fact().conclusion.clone())
    }

    /// Needs no lock, since only one writer can make each subfolder.
    fn save_beside(&self, folder: &Path) -> Result<Saved> {
        let make = |number: u64| {
            let path = folder.join(format!("also-{number}"));
            match fs::create_dir(&path) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => None,
                made => Some(made.map_err(|cause| Error::writing(&path, &cause)).map(|()| path)),
            }
        };
        let beside = (1..).find_map(make).expect("the names never run out")?;
        self.replace(&beside, BTreeSet::new(), None)
            .inspect_err(|_| drop(fs::remove_dir(&beside)))?;
        Ok(Saved::Beside(beside))
    }

    /// Takes the place of a certificate that has these files. A failure adds nothing to the folder.
    fn replace(
        &self,
        folder: &Path,
        mut stale: BTreeSet<String>,
        lock: Option<&Lock>,
    ) -> Result<Saved> {
        let mut added = Vec::new();
        let mut write = || {
            for attachment in self.verified.attachments() {
                let (ours, path) =
                    (stale.remove(attachment.name()), folder.join(attachment.name()));
                let taken = fs::symlink_metadata(&path).is_ok();
                if !taken || !holds(&path, &attachment)? {
                    require!(ours || !taken, Input, "{} is in the way of a proof", path.display());
                    let mut bytes = attachment.open_raw()?;
                    write_atomically(&path, |out| io::copy(&mut bytes, out).map(drop))?;
                    added.extend((!taken).then_some(path));
                }
            }
            lock.map_or(Ok(()), Lock::confirm)?;
            write_index(folder, self.verified, self.solver)
        };
        let written = write();
        // Whoever has broken the lock may already rely on the files.
        if written.is_err() && lock.is_none_or(|lock| lock.confirm().is_ok()) {
            added.iter().for_each(|path| drop(fs::remove_file(path)));
        }
        written?;
        // So that a crash cannot keep the removal of the old proofs, and lose the new names.
        let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
        Ok(Saved::Written { folder: folder.into(), stale })
    }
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
        old.question.scope(),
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
    let within = |a: &Family, b: &Family| a.patterns().iter().all(|p| b.patterns().contains(p));
    let refutes = verdict == Verdict::NotFixed && *question == Question::Fixed(Scope::All);
    within(about, patterns) && within(patterns, about) && (asked == question || refutes)
}

/// A file's name is a string of its own in a step's JSON, and has no character that is escaped.
fn file_names(steps: &[Step]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for json in steps.iter().map(Step::json) {
        let is_name = |text: &&str| text.ends_with(".zst") && text.parse::<Attachment>().is_ok();
        names.extend(json.split('"').filter(is_name).map(String::from));
    }
    names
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
