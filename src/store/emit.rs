//! Writes accepted refutations in the formats that outside checkers read.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use rustc_hash::FxHashMap;

use crate::certificate::Attachment;
use crate::check::Accepted;
use crate::encode::Lit;
use crate::error::{Error, Result};
use crate::formats::dimacs;
use crate::formats::lrat::{self, Reader, Step, Steps};
use crate::store::folder::write_atomically;

pub(crate) struct Emitter<'a> {
    folder: &'a Path,
    /// How often each name has been asked for, so that no file takes another's place.
    uses: FxHashMap<String, usize>,
}

impl<'a> Emitter<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, uses: FxHashMap::default() }
    }

    /// Writes `NAME.cnf`, `NAME.lrat` and `NAME.drat`, all as text.
    pub fn write(&mut self, accepted: Accepted) -> Result<()> {
        let Accepted { step: name, cnf, extra, proof, has_rat } = accepted;
        fs::create_dir_all(self.folder).map_err(|cause| Error::writing(self.folder, &cause))?;
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let uses = self.uses.entry(name.clone()).and_modify(|uses| *uses += 1).or_insert(1);
        let stem = if *uses == 1 { name } else { format!("{name}_{uses}") };
        let path = |extension: &str| self.folder.join(format!("{stem}.{extension}"));
        write_atomically(&path("cnf"), |out| dimacs::write(out, &[], cnf, extra))?;
        let inputs = (cnf.len() + extra.len()) as u64;
        write_atomically(&path("lrat"), |out| {
            each_step(proof, inputs, |step| lrat::write_text(step, out))
        })?;
        let clauses = cnf.clauses().chain(extra.iter().map(Vec::as_slice));
        write_atomically(&path("drat"), |out| write_drat(out, clauses, proof, has_rat))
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
