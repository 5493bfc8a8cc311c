//! Saving into a folder that may already hold something, without losing it.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{INDEX, read, require_writable, write};
use crate::certificate::{Attachment, Certificate, Claim, Command, Verdict};
use crate::error::{Error, Result, require};
use crate::matrix::Size;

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
        Error::new(crate::ErrorKind::Input, message)
    })
}

/// Fails now if the answer to this question could not be saved in the folder later.
pub(crate) fn reserve(folder: &Path, question: &Claim) -> Result<()> {
    require_writable(folder)?;
    occupant(folder)?
        .map_or(Ok(()), |old| require_same(folder, &old.claim, answers(&old.claim, question)))
}

/// Saves a certificate, unless that would lose something. `verifies` says whether the certificate
/// that is now in the folder is good; it is asked only if that one claims more.
pub(crate) fn save(
    folder: &Path,
    certificate: &Certificate,
    attachments: &[Attachment],
    verifies: impl FnOnce() -> bool,
) -> Result<Saved> {
    let mut replaced = BTreeSet::new();
    if let Some(Certificate { claim: old, evidence, .. }) = occupant(folder)? {
        let new = &certificate.claim;
        // Two counterexamples, on whatever boards, both answer the question about every board.
        let every_board = Claim { size: Size::All, ..new.clone() };
        let refutes = new.verdict == Verdict::NotFixed && answers(&old, &every_board);
        require_same(folder, &old, refutes || answers(&old, new))?;
        if !covers(new, &old) && verifies() {
            if covers(&old, new) {
                return Ok(Saved::Kept);
            }
            let names = (1..).map(|number| folder.join(format!("also-{number}")));
            let beside = names.into_iter().find(|path| fs::symlink_metadata(path).is_err());
            let beside = beside.expect("the names never run out");
            return write(&beside, certificate, attachments).map(|()| Saved::Beside(beside));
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
    write(folder, certificate, &missing)?;
    Ok(Saved::Written { stale: replaced.iter().map(|name| folder.join(name)).collect() })
}

fn require_same(folder: &Path, old: &Claim, same: bool) -> Result<()> {
    let inputs: String =
        inputs(old).iter().map(|(key, value)| format!(", {key} {value}")).collect();
    require!(
        same,
        Input,
        "{} holds the certificate of another question ({} {}, size {}{inputs}); \
         choose another folder, or remove that one",
        folder.display(),
        old.command,
        old.patterns,
        old.size
    );
    Ok(())
}

/// The keys that, with the command, patterns and size, make up the question.
fn inputs(claim: &Claim) -> Vec<(&'static str, &Value)> {
    let keys: &[&str] = match claim.command {
        Command::Game => &["players", "from"],
        Command::Query => &["query", "weight"],
        Command::Inspect => &["matrices"],
        _ => &[],
    };
    let given = keys.iter().filter_map(|&key| Some((key, claim.values.get(key)?)));
    given
        .filter(|&(key, value)| !value.is_null() && (key, value) != ("players", &json!(2)))
        .collect()
}

/// Whether the claim is an answer, perhaps a partial one, to the question.
pub(crate) fn answers(claim: &Claim, question: &Claim) -> bool {
    let patterns = |claim: &Claim| BTreeSet::from_iter(claim.patterns.patterns().to_vec());
    let refutes = claim.verdict == Verdict::NotFixed && question.size == Size::All;
    claim.command == question.command
        && patterns(claim) == patterns(question)
        && (claim.size == question.size || refutes)
        && inputs(claim) == inputs(question)
}

/// Whether the first of two answers to one question says all that the second does.
fn covers(first: &Claim, second: &Claim) -> bool {
    let says = |key: &str, theirs: &Value| match (key, first.values.get(key), theirs) {
        ("matrices", ..) | (_, _, Value::Null) => true,
        ("undecided", mine, Value::Array(theirs)) => {
            mine.and_then(Value::as_array).into_iter().flatten().all(|item| theirs.contains(item))
        }
        (_, Some(Value::Number(mine)), Value::Number(theirs)) => match key {
            "upper" => mine.as_u64() <= theirs.as_u64(),
            _ => mine.as_u64() >= theirs.as_u64(),
        },
        (_, Some(Value::Array(mine)), Value::Array(theirs)) => {
            theirs.iter().all(|item| mine.contains(item))
        }
        (_, None, Value::Array(theirs)) => theirs.is_empty(),
        (_, mine, _) => mine == Some(theirs),
    };
    match (first.verdict == Verdict::Unknown, second.verdict == Verdict::Unknown) {
        (true, true) => second.values.iter().all(|(key, value)| says(key, value)),
        // Of two proofs that sat is bounded, one may give the better constant.
        (false, false) => second.values.get("upper").is_none_or(|upper| says("upper", upper)),
        (_, second_is_partial) => second_is_partial,
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    fn ex(verdict: Verdict, lower: u64, upper: u64) -> Claim {
        let (family, board) = ("11/11".parse().unwrap(), "9x9".parse().unwrap());
        let claim = Claim::on_board(Command::Ex, &family, &board).with_verdict(verdict);
        claim.with("lower", lower).with("upper", upper)
    }

    #[test]
    fn an_interval_covers_those_around_it() {
        let wide = ex(Verdict::Unknown, 27, 33);
        let (low, high) = (ex(Verdict::Unknown, 27, 30), ex(Verdict::Unknown, 29, 33));
        assert!(covers(&low, &wide) && covers(&high, &wide) && covers(&wide, &wide));
        assert!(!covers(&wide, &low) && !covers(&low, &high) && !covers(&high, &low));
        let exact = ex(Verdict::Exact, 29, 29);
        assert!(covers(&exact, &low) && !covers(&low, &exact) && covers(&exact, &exact));
    }

    #[test]
    fn a_list_of_boards_covers_its_parts() {
        let open = Claim::about(Command::Fixed, &"10/01".parse().unwrap(), Size::All);
        let few = open.clone().with("boards", ["3x3"]);
        let more = open.clone().with("boards", ["3x3", "4x4"]);
        assert!(covers(&more, &few) && covers(&few, &open));
        assert!(!covers(&few, &more) && !covers(&open, &few));
    }
}
