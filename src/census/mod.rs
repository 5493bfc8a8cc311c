//! Every question, for one pattern from each symmetry class up to a shape. See `docs/census.md`.

mod classes;
mod plan;
mod record;
mod runner;
mod unrefuted;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use serde_json::Value;

use self::classes::Source;
pub use self::plan::{Census, CensusQuestion};
pub(crate) use self::runner::Entry;
use crate::error::{Result, require};
use crate::report::atlas::{self, Tally};
use crate::solve::Context;
use crate::store::census::{ATLAS, CSV, JSON_LINES, Store, slot, unrefuted_slot};

/// How many classes have each verdict on fixed count. It prints as a sentence.
#[derive(Debug)]
pub struct CensusSummary {
    tally: Tally,
    left: usize,
    atlas: Option<PathBuf>,
    certificate: Option<PathBuf>,
}

/// Takes a census in a folder, with this time for each pattern. `show` gets the classes in order,
/// each with its record, as they are done.
pub(crate) fn take(
    context: &Context,
    census: &Census,
    folder: &Path,
    time: Duration,
    mut show: impl FnMut(Entry, &Value) -> Result<()>,
) -> Result<CensusSummary> {
    let (first, step) = census.shard.unwrap_or((0, 1));
    require!(first < step, Input, "there is no shard {first} of {step}: they count from 0");
    let scope = census.scope(&context.stop)?;
    let (shapes, plan) = (scope.shapes()?, census.plan(&scope.shape, time)?);
    let store = Store::open(folder)?;
    context.report("listing the classes");
    let mut given = match &scope.source {
        Source::Unrefuted => unrefuted::certify(context, &store, &plan, &scope)?,
        Source::List(patterns) => patterns.clone(),
        Source::All | Source::Permutations => Vec::new(),
    };
    given.retain(|pattern| scope.admits(pattern));
    let classes = scope.classes(&shapes, &given, (first, step), &context.stop)?;
    if census.shard.is_none() {
        let asked = classes.iter().cartesian_product(&plan);
        store.reserve_tables(asked.map(|(class, asked)| Ok(slot(&class.pattern()?, &asked.0))))?;
    }
    let (mut records, mut early, mut tally) = (Vec::new(), BTreeMap::new(), Tally::default());
    let report = |tally: &Tally| {
        context.report(format_args!("{} of {} classes: {tally}", tally.classes(), classes.len()))
    };
    report(&tally);
    let mut shown = 0;
    runner::run(context, &store, &plan, &classes, census.unrefuted, |index, entry| {
        let record = record::record(&entry);
        tally.add(&record);
        report(&tally);
        early.insert(index, (entry, record));
        while let Some((entry, record)) = early.remove(&shown) {
            show(entry, &record)?;
            shown += 1;
            records.extend(census.shard.is_none().then_some(record));
        }
        Ok(())
    })?;
    early.into_values().try_for_each(|(entry, record)| show(entry, &record))?;
    let left = classes.len() - tally.classes();
    let atlas = (left == 0 && census.shard.is_none()).then(|| folder.join(ATLAS));
    if atlas.is_some() {
        store.write_table(JSON_LINES, &records.iter().map(|r| format!("{r}\n")).join(""))?;
        store.write_table(CSV, &atlas::csv(&records))?;
        store.write_table(
            ATLAS,
            &atlas::html(&scope.title(), &census.command(&scope, time)?, &records),
        )?;
    }
    let certificate =
        census.unrefuted.then(|| folder.join(unrefuted_slot(&scope.shape, scope.empty_lines)));
    Ok(CensusSummary { tally, left, atlas, certificate })
}

impl CensusSummary {
    /// How many classes were done.
    pub fn classes(&self) -> usize {
        self.tally.classes()
    }

    /// Of how many of those it is not known whether the count is fixed.
    pub fn unknown(&self) -> usize {
        self.tally.unknown
    }

    /// How many classes were not reached, because the flag was raised.
    pub fn left(&self) -> usize {
        self.left
    }

    /// The web page, which is written with the tables once every class is done.
    pub fn atlas(&self) -> Option<&Path> {
        self.atlas.as_deref()
    }

    /// With [`Census::unrefuted`], the folder of the certificate that all unlisted patterns fail.
    pub fn certificate(&self) -> Option<&Path> {
        self.certificate.as_deref()
    }
}

impl fmt::Display for CensusSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.tally.summary())?;
        let others =
            |folder: &Path| write!(f, "\nAll others have no fixed count: see {}", folder.display());
        self.certificate().filter(|_| self.left == 0).map_or(Ok(()), others)
    }
}
