//! A census's folder. See `docs/formats.md` for its layout, which is kept for ever.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::folder::{self, INDEX};
use super::lock::Lock;
use super::seal::Digest;
use super::{Saved, Saving, output};
use crate::claim::{Question, Scope, Verified};
use crate::error::{Error, ErrorKind, Result, fail, require};
use crate::matrix::{Board, Family, Matrix};
use crate::rules::Session;
use crate::stop::Stop;

/// The version of the folder's layout and of its tables.
pub(crate) const FORMAT: u32 = 1;
const MARKER: &str = "census.json";
const CERTIFICATES: &str = "certificates";
pub(crate) const CSV: &str = "census.csv";
pub(crate) const JSON_LINES: &str = "census.jsonl";
pub(crate) const ATLAS: &str = "atlas.html";
/// The digests that each table may have if nobody has edited it.
const SEALS: &str = "seals.json";
/// Lies beside a partial answer whose search ran its course.
const ATTEMPT: &str = "attempt.json";
/// Lies beside a certificate whose search can be repeated.
const SEARCH: &str = "search.json";
/// The name to which a certificate that does not verify is moved.
const SET_ASIDE: &str = "rejected.json";
/// File systems allow no longer name, so such a pattern is named by its hash.
const LONGEST_NAME: usize = 255;

#[derive(Serialize, Deserialize)]
struct Marker {
    census_format: u32,
}

#[derive(Serialize, Deserialize)]
struct Attempt {
    milliseconds_allowed: u128,
}

#[derive(Serialize, Deserialize)]
struct Search {
    arguments: String,
    /// Another certificate, or another version's search, has another.
    seal: String,
}

/// The folder of a question's certificate, within the census's.
pub(crate) fn slot(pattern: &Matrix, question: &Question) -> String {
    let (shape, name) = (pattern.board(), pattern.to_string().replace('/', "-"));
    let name = match name.len() > LONGEST_NAME {
        true => blake3::hash(pattern.to_string().as_bytes()).to_string(),
        false => name,
    };
    match (question.command(), question.scope()) {
        (command, Scope::All) => format!("{CERTIFICATES}/{shape}/{name}/{command}"),
        (command, size) => format!("{CERTIFICATES}/{shape}/{name}/{command}-{size}"),
    }
}

/// That of the certificate that all unlisted patterns up to a shape fail.
pub(crate) fn unrefuted_slot(shape: &Board, empty_lines: bool) -> String {
    format!(
        "{CERTIFICATES}/{shape}/unrefuted{}",
        if empty_lines { "-with-empty-lines" } else { "" }
    )
}

/// A folder that belongs to a census. Several processes may work in it at once.
pub(crate) struct Store(PathBuf);

impl Store {
    /// Refuses a folder in which the census would overwrite what is not its own.
    pub fn open(root: &Path) -> Result<Self> {
        folder::require_writable(root)?;
        let present = |name: &&str| fs::symlink_metadata(root.join(name)).is_ok();
        // In this order, since another shard may make the marker and then the rest at any moment.
        let taken = [CERTIFICATES, CSV, JSON_LINES, ATLAS].into_iter().find(present);
        let marker = root.join(MARKER);
        if present(&MARKER) {
            let Some(Marker { census_format }) = read_json(&marker) else {
                fail!(
                    Input,
                    "{} was not written by a census; choose another folder",
                    marker.display()
                );
            };
            require!(
                census_format == FORMAT,
                Input,
                "the census in {} has format {census_format}, and this version reads format {FORMAT}",
                root.display()
            );
        } else if let Some(name) = taken {
            fail!(
                Input,
                "{} is not a census, but has a {name}; choose another folder",
                root.display()
            );
        } else {
            write_json(&marker, &Marker { census_format: FORMAT })?;
        }
        Ok(Self(root.into()))
    }

    /// Refuses, before any work is done, a census whose tables would replace edited ones, or ones
    /// with an answer that is in none of its slots.
    pub fn reserve_tables(&self, slots: impl Iterator<Item = Result<String>>) -> Result<()> {
        for name in [JSON_LINES, CSV, ATLAS] {
            self.require_unedited(name, &self.seals())?;
        }
        let mut listed = BTreeSet::new();
        let file = fs::File::open(self.0.join(JSON_LINES));
        for line in
            file.into_iter().flat_map(|file| BufReader::new(file).lines().map_while(|l| l.ok()))
        {
            collect_slots(&serde_json::from_str(&line).unwrap_or_default(), &mut listed);
        }
        for slot in slots {
            if listed.is_empty() {
                break;
            }
            listed.remove(&slot?);
        }
        let Some(first) = listed.first() else { return Ok(()) };
        fail!(
            Input,
            "the tables in {} have answers that this census does not ask for, such as {first}; \
             choose another folder, add `--shard 0/1` to leave the tables alone, or remove {JSON_LINES}",
            self.0.display()
        )
    }

    fn seals(&self) -> BTreeMap<String, Vec<String>> {
        read_json(&self.0.join(SEALS)).unwrap_or_default()
    }

    /// Returns the table's digest, if it is there. Release 2 noted none.
    fn require_unedited(
        &self,
        name: &str,
        seals: &BTreeMap<String, Vec<String>>,
    ) -> Result<Option<String>> {
        let path = self.0.join(name);
        let digest = path.is_file().then(|| Digest::of_file(&path).ok()).flatten();
        let is_ours = digest.as_ref().zip(seals.get(name)).is_none_or(|(d, ours)| ours.contains(d));
        require!(is_ours, Input, "{} has been edited; rename or remove it", path.display());
        Ok(digest)
    }

    pub fn write_table(&self, name: &str, text: &str) -> Result<()> {
        let (path, fill) =
            (self.0.join(name), |out: &mut dyn Write| out.write_all(text.as_bytes()));
        let _lock = Lock::take(&self.0, &Stop::default())?;
        let mut seals = self.seals();
        // Both are noted, since the process may be killed before the table is in place.
        let old = self.require_unedited(name, &seals)?;
        seals.insert(name.into(), old.into_iter().chain(Digest::of(fill)).collect());
        write_json(&self.0.join(SEALS), &seals)?;
        output::write(&path, fill)
    }

    /// The answer in a slot, if it verifies and is about this question. Any other is set aside.
    pub(crate) fn load<'a>(
        &self,
        session: impl Fn() -> Session<'a>,
        slot: &str,
        patterns: &Family,
        question: &Question,
    ) -> Result<Option<Verified>> {
        let path = self.0.join(slot);
        if fs::symlink_metadata(path.join(INDEX)).is_err() {
            return Ok(None);
        }
        let answers = |found: &Verified| {
            let fact = found.fact();
            super::answers((&fact.patterns, &fact.question, found.verdict()), patterns, question)
        };
        let check = || match super::folder::verify(session(), &path) {
            Err(error) if matches!(error.kind(), ErrorKind::Stopped | ErrorKind::Io) => Err(error),
            outcome => Ok(outcome.ok().filter(answers)),
        };
        if let Ok(Some(verified)) = check() {
            return Ok(Some(verified));
        }
        // Another shard may have been replacing it, so it is looked at again under the lock.
        let _lock = Lock::take(&path, session().stop())?;
        if fs::symlink_metadata(path.join(INDEX)).is_err() {
            return Ok(None);
        }
        let found = check()?;
        if found.is_none() {
            fs::rename(path.join(INDEX), path.join(SET_ASIDE))
                .map_err(|cause| Error::writing(&path, &cause))?;
        }
        Ok(found)
    }

    /// Saves an answer, unless the slot's own says something more.
    pub(crate) fn save(&self, slot: &str, saving: &Saving) -> Result<Saved> {
        saving.save(&self.0.join(slot))
    }

    /// Whether a search has already failed in that much time.
    pub(crate) fn was_tried(&self, slot: &str, time: Duration) -> bool {
        let attempt = read_json::<Attempt>(&self.0.join(slot).join(ATTEMPT));
        attempt.is_some_and(|attempt| attempt.milliseconds_allowed >= time.as_millis())
    }

    pub(crate) fn note_attempt(&self, slot: &str, time: Duration) -> Result<()> {
        let attempt = Attempt { milliseconds_allowed: time.as_millis() };
        write_json(&self.0.join(slot).join(ATTEMPT), &attempt)
    }

    /// The arguments with which this version finds the slot's certificate, if they are known.
    pub(crate) fn arguments(&self, slot: &str) -> Option<String> {
        let Search { arguments, seal } = read_json(&self.0.join(slot).join(SEARCH))?;
        (self.seal(slot, &arguments)? == seal).then_some(arguments)
    }

    pub(crate) fn note_arguments(&self, slot: &str, arguments: String) -> Result<()> {
        let Some(seal) = self.seal(slot, &arguments) else { return Ok(()) };
        write_json(&self.0.join(slot).join(SEARCH), &Search { arguments, seal })
    }

    fn seal(&self, slot: &str, arguments: &str) -> Option<String> {
        let certificate = Digest::of_file(&self.0.join(slot).join(INDEX)).ok()?;
        let version = env!("CARGO_PKG_VERSION");
        Digest::of(|out| write!(out, "{version} {certificate} {arguments}")).ok()
    }
}

fn collect_slots(record: &Value, slots: &mut BTreeSet<String>) {
    slots.extend(record["certificate"].as_str().map(String::from));
    let members = record.as_object().into_iter().flat_map(|object| object.values());
    members
        .chain(record.as_array().into_iter().flatten())
        .for_each(|part| collect_slots(part, slots));
}

fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Option<T> {
    fs::metadata(path).ok().filter(|found| found.is_file() && found.len() < 1 << 16)?;
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    fs::create_dir_all(folder::parent(path)).map_err(|cause| Error::writing(path, &cause))?;
    folder::write_atomically(path, |out| writeln!(out, "{}", serde_json::to_string(value)?))
}
