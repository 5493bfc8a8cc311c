//! The results in a job folder. Each is one file, which appears whole or not at all.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::job::Job;
use crate::claim::Verified;
use crate::encode::Cnf;
use crate::error::{Error, Result, require};
use crate::limits;
use crate::lrat::{Attachment, cube_units};
use crate::rules::{Memo, Session};
use crate::solve::Context;
use crate::stop::Stop;
use crate::store;
use crate::store::folder::{PARTIAL, write_atomically};

/// The names of the files, by cube. Workers that ran at the same time may have left several proofs.
#[derive(Default)]
pub(super) struct Results {
    /// In a job of growing, the reports that stand in their place.
    pub proofs: BTreeMap<usize, Vec<String>>,
    pub matrices: BTreeMap<usize, String>,
}

pub(super) fn label(cube: usize) -> String {
    format!("cube-{cube}")
}

impl Job {
    fn results_folder(&self) -> PathBuf {
        self.folder.join("results")
    }

    pub(super) fn results(&self) -> Result<Results> {
        let (folder, mut results) = (self.results_folder(), Results::default());
        let entries = match fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<_>>>)
        {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
            entries => entries.map_err(|cause| Error::reading(&folder, &cause))?,
        };
        let proof = if self.growing.is_some() { ".none" } else { ".lrat.zst" };
        for name in entries.iter().filter_map(|entry| entry.file_name().into_string().ok()) {
            let number = name.strip_prefix("cube-").and_then(|rest| rest.split(['-', '.']).next());
            match number.and_then(|number| number.parse().ok()) {
                Some(cube) if cube >= self.cubes.len() => {}
                Some(cube) if name.ends_with(".matrix") => {
                    drop(results.matrices.insert(cube, name))
                }
                Some(cube) if name.ends_with(proof) => {
                    results.proofs.entry(cube).or_default().push(name);
                }
                _ => {}
            }
        }
        results.proofs.values_mut().for_each(|names| names.sort());
        Ok(results)
    }

    /// The cubes that still need a worker. Proofs are taken on trust here.
    pub fn missing(&self) -> Result<Vec<usize>> {
        let results = self.results()?;
        if results.matrices.values().any(|name| self.checked_matrix(name, &Stop::default()).is_ok())
        {
            return Ok(Vec::new());
        }
        Ok(self.progress(|cube| results.proofs.contains_key(&cube)).1)
    }

    pub(super) fn checked_matrix(&self, name: &str, stop: &Stop) -> Result<Verified> {
        let (path, mut text) = (self.results_folder().join(name), Vec::new());
        require!(path.is_file(), Rejected, "{name} is not a regular file");
        let most = 16 * limits::MATRIX_CELLS as u64;
        let read = fs::File::open(&path).and_then(|file| file.take(most).read_to_end(&mut text));
        read.map_err(|cause| Error::reading(&path, &cause))?;
        let matrix = String::from_utf8_lossy(&text).trim().parse();
        let verified = matrix.and_then(|m| {
            let session = Session::new(&Memo::default(), stop);
            self.statement.answer(session, Some(self.statement.satisfied_by(m)))
        });
        verified.map_err(|error| error.into_rejection().within(name))
    }

    /// The first of a cube's proofs that the checker accepts, or why the last one fails.
    pub(super) fn checked_proof(
        &self,
        context: &Context,
        cnf: &Cnf,
        cube: usize,
        names: &[String],
    ) -> Result<Attachment> {
        let check = |name: &String| {
            let proof: Attachment = name.parse()?;
            proof.locate_in(&self.results_folder());
            context.session().refuted_under(cnf, &cube_units(&self.cubes[cube]), &proof)?;
            Ok(proof)
        };
        let named = |name| check(name).map_err(|error: Error| error.into_rejection().within(name));
        names[1..].iter().fold(named(&names[0]), |outcome, name| outcome.or_else(|_| named(name)))
    }

    /// Fails now, not after hours of solving, if no proof could be logged or saved.
    pub(super) fn require_writable(&self) -> Result<()> {
        store::require_temporary_folder()?;
        let folder = self.results_folder();
        let trial = |folder: &Path| {
            fs::create_dir_all(folder)?;
            tempfile::NamedTempFile::with_prefix_in(PARTIAL, folder)?.write_all(b"\n")
        };
        trial(&folder).map_err(|cause| Error::writing(&folder, &cause))
    }

    /// Returns the file's name.
    pub(super) fn save_proof(&self, proof: &Attachment) -> Result<String> {
        let (path, mut bytes) = (self.results_folder().join(proof.name()), proof.open_raw()?);
        write_atomically(&path, |out| io::copy(&mut bytes, out).map(drop))?;
        Ok(proof.name().into())
    }

    /// Saves a matrix, or the report that growing found none. Returns the file's name.
    pub(super) fn save_line(&self, cube: usize, kind: &str, line: &dyn Display) -> Result<String> {
        let name = format!("{}.{kind}", label(cube));
        write_atomically(&self.results_folder().join(&name), |out| writeln!(out, "{line}"))?;
        Ok(name)
    }

    /// Removes a result that the checker rejected. Should that fail, it is only in nobody's way.
    pub(super) fn discard(&self, name: &str) {
        let _ = fs::remove_file(self.results_folder().join(name));
    }
}
