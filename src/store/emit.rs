//! Writes accepted refutations in the formats that outside checkers read.

use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::claim::{Question, Scope};
use crate::encode::Lit;
use crate::error::Result;
use crate::formats::dimacs;
use crate::formats::lrat::{self, Reader, Step, Steps};
use crate::formats::stoppable::Stoppable;
use crate::lrat::Attachment;
use crate::rules::Accepted;
use crate::stop::Stop;
use crate::store::staging::Staging;

/// Nothing appears in the folder before [`Self::finish`].
pub(crate) struct Emitter<'a> {
    folder: &'a Path,
    /// The question is about one formula of each goal on one board, so names need say no more.
    is_brief: bool,
    stop: &'a Stop,
    /// Made for the first refutation.
    staging: Option<Staging>,
    /// How often each name has been asked for, so that no file takes another's place.
    uses: FxHashMap<String, usize>,
}

impl<'a> Emitter<'a> {
    pub fn new(folder: &'a Path, question: &Question, stop: &'a Stop) -> Self {
        let is_brief = matches!(question, Question::Fixed(Scope::One(_)) | Question::Query(..));
        Self { folder, is_brief, stop, staging: None, uses: FxHashMap::default() }
    }

    /// Writes `NAME.cnf`, `NAME.lrat` and `NAME.drat`, all as text.
    pub fn write(&mut self, accepted: Accepted) -> Result<()> {
        let Accepted { step: name, cnf, extra, proof, has_rat } = accepted;
        let staging = match &mut self.staging {
            Some(staging) => staging,
            None => self.staging.insert(Staging::new(self.folder)?),
        };
        let words = name.split(|c: char| !c.is_ascii_alphanumeric()).collect_vec();
        let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
        let name = match (self.is_brief, &words[..]) {
            (true, [board, goal, weight, cube @ ..]) if is_number(board) && is_number(weight) => {
                [goal].into_iter().chain(cube).join("-")
            }
            (true, [board, rest @ ..]) if is_number(board) => rest.join("-"),
            _ => words.join("-"),
        };
        let uses = self.uses.entry(name.clone()).and_modify(|uses| *uses += 1).or_insert(1);
        let (stem, stop) = (if *uses == 1 { name } else { format!("{name}_{uses}") }, self.stop);
        staging.write(&format!("{stem}.cnf"), |out| {
            dimacs::write(&mut Stoppable::new(out, stop), &[], cnf, extra)
        })?;
        staging.write(&format!("{stem}.lrat"), |out| {
            let (inputs, mut out) = ((cnf.len() + extra.len()) as u64, Stoppable::new(out, stop));
            each_step(proof, inputs, |step| lrat::write_text(step, &mut out))
        })?;
        staging.write(&format!("{stem}.drat"), |out| {
            let clauses = cnf.clauses().chain(extra.iter().map(Vec::as_slice));
            write_drat(&mut Stoppable::new(out, stop), clauses, proof, has_rat)
        })
    }

    /// Returns how many refutations there are.
    pub fn finish(self) -> Result<usize> {
        self.staging.map_or(Ok(()), Staging::publish)?;
        Ok(self.uses.values().sum())
    }
}

/// Checkers disagree about deleting a clause that propagates, so the DRAT deletes nothing unless it
/// may have to: an imported RAT step can hold only once other clauses are gone.
fn write_drat<'c>(
    out: &mut impl Write,
    inputs: impl Iterator<Item = &'c [Lit]>,
    proof: &Attachment,
    deletes: bool,
) -> io::Result<()> {
    let inputs = inputs.filter(|_| deletes).map(<[Lit]>::to_vec);
    let mut live: FxHashMap<i64, Vec<Lit>> = (1..).zip(inputs).collect();
    each_step(proof, 0, |step| {
        if step.deletion {
            return step.hints.iter().filter_map(|id| live.remove(id)).try_for_each(|clause| {
                out.write_all(b"d ")?;
                dimacs::write_clause(out, &clause)
            });
        }
        if deletes {
            live.insert(step.id as i64, step.literals.clone());
        }
        dimacs::write_clause(out, &step.literals)
    })
}

/// Visits the steps, each deletion under the id of the latest clause.
fn each_step(
    proof: &Attachment,
    mut latest: u64,
    mut visit: impl FnMut(&Step) -> io::Result<()>,
) -> io::Result<()> {
    let mut reader = Reader::new(proof.open().map_err(io::Error::other)?, true);
    let mut step = Step::default();
    while reader.next_step(&mut step).map_err(io::Error::other)? {
        if step.deletion {
            step.id = latest;
        }
        latest = step.id;
        visit(&step)?;
    }
    Ok(())
}
