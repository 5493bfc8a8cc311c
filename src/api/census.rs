//! Every question, for every pattern up to a shape. See `docs/census.md`.

use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use super::answer::Answer;
use super::search::Search;
use crate::census::{self, Entry};
pub use crate::census::{Census, CensusQuestion, CensusSummary};
use crate::error::Error;
use crate::matrix::Family;
use crate::rules::Memo;
use crate::search::OPEN_ENDED_TIME;

/// What was found about one class.
#[derive(Debug)]
pub struct CensusEntry {
    patterns: Family,
    answers: Vec<Answer>,
    time: Duration,
    pub(crate) record: Value,
}

impl Search {
    /// Takes a census in a folder, which gets the certificates, the tables and the atlas. It resumes
    /// from what the folder holds. The timeout, or else a minute, is the time for each pattern.
    /// `each` is shown the classes in order, as they are done.
    pub fn census(
        &self,
        census: &Census,
        folder: impl AsRef<Path>,
        mut each: impl FnMut(&CensusEntry) -> Result<(), Error>,
    ) -> Result<CensusSummary, Error> {
        let time = self.settings.timeout.unwrap_or(OPEN_ENDED_TIME);
        let show = |entry, record: &Value| each(&CensusEntry::of(entry, record.clone()));
        census::take(&self.context(self.untimed()), census, folder.as_ref(), time, show)
    }
}

impl CensusEntry {
    fn of(entry: Entry, record: Value) -> Self {
        let answers = entry.slots.into_iter().filter_map(|slot| slot.answer);
        let answers = answers.map(|verified| Answer::checked(verified, Memo::default())).collect();
        Self { patterns: entry.patterns, answers, time: entry.time, record }
    }

    /// The class's pattern.
    pub fn patterns(&self) -> &Family {
        &self.patterns
    }

    /// The answers, with that about fixed count first. A question beyond a limit has none.
    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    /// How long the class took.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// All the answers as one JSON object, which is the class's line in `census.jsonl`.
    pub fn json(&self) -> String {
        self.record.to_string()
    }
}
