//! A job folder's description: one query and its cubes. See `docs/formats.md`.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::scripts;
use crate::encode::{Cnf, Formula, Lit};
use crate::error::{Error, ErrorKind, Result, fail, require};
use crate::formats::dimacs;
use crate::limits;
use crate::solve::outside::statement::Statement;
use crate::stop::Stop;
use crate::store::folder::{is_transient, write_atomically};
use crate::store::lock::Lock;

const INDEX: &str = "job.json";
/// Lies in a new job's folder until `job.json` does, and says that the scripts there are ours.
const UNFINISHED: &str = ".partial-job";
const FORMAT: u64 = 1;
pub(crate) const MOST_CUBES: usize = 1_000_000;
/// Literals in one cube, which bounds the work of comparing cubes.
const LONGEST_CUBE: usize = 1000;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Job {
    #[serde(skip)]
    pub folder: PathBuf,
    format: u64,
    pub statement: Statement,
    /// BLAKE3 of the formula as DIMACS without comments, so that no worker solves another in vain.
    digest: String,
    /// A cube that has been split again keeps its place. Its parts are the cubes that extend it.
    pub cubes: Vec<Vec<Lit>>,
    /// The order of the axes, if the cubes are parts of a growing.
    #[serde(default)]
    pub growing: Option<Vec<usize>>,
}

impl Job {
    pub fn new(folder: &Path, statement: Statement, cnf: &Cnf, cubes: Vec<Vec<Lit>>) -> Self {
        Self {
            folder: folder.into(),
            format: FORMAT,
            statement,
            digest: digest(cnf),
            cubes,
            growing: None,
        }
    }

    /// Refuses a folder in which a new job would overwrite something.
    pub fn require_room(folder: &Path) -> Result<()> {
        let name = folder.display();
        require!(
            !folder.join(INDEX).exists(),
            Input,
            "{name} already holds a job; to split its cubes further, use --again"
        );
        let unfinished = folder.join(UNFINISHED).exists();
        let is_leftover = |entry: fs::DirEntry| {
            is_transient(&entry)
                || unfinished && scripts::NAMES.iter().any(|&n| entry.file_name() == n)
        };
        match fs::read_dir(folder).map(|mut all| all.all(|entry| entry.is_ok_and(is_leftover))) {
            Ok(empty) => require!(empty, Input, "{name} is not empty, so it cannot hold a new job"),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            Err(cause) => return Err(Error::writing(folder, &cause)),
        }
        Ok(())
    }

    pub fn require_in(folder: &Path) -> Result<()> {
        let found = folder.join(INDEX).is_file();
        require!(found, Input, "{} is no job folder: it has no {INDEX}", folder.display());
        Ok(())
    }

    pub fn read(folder: &Path) -> Result<Self> {
        Self::require_in(folder)?;
        let (path, mut text) = (folder.join(INDEX), Vec::new());
        let most = limits::CERTIFICATE_BYTES;
        let read = File::open(&path).and_then(|file| file.take(most + 1).read_to_end(&mut text));
        let length = read.map_err(|cause| Error::reading(&path, &cause))?;
        require!(length as u64 <= most, Limit, "{} is larger than {most} bytes", path.display());
        let job = Self::parse(&text).map_err(|error| error.within(path.display()))?;
        Ok(Self { folder: folder.into(), ..job })
    }

    pub fn parse(text: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }

        let malformed = |cause: serde_json::Error| Error::new(ErrorKind::Input, cause.to_string());
        let Version { format } = serde_json::from_slice(text).map_err(malformed)?;
        require!(
            format == FORMAT,
            Input,
            "the job has format {format}, and this version of avoidsat reads format {FORMAT}"
        );
        let job: Self = serde_json::from_slice(text).map_err(malformed)?;
        job.validate()?;
        Ok(job)
    }

    fn validate(&self) -> Result<()> {
        require!(!self.cubes.is_empty(), Input, "the job has no cubes");
        require!(self.cubes.len() <= MOST_CUBES, Limit, "a job has at most {MOST_CUBES} cubes");
        let mut seen = FxHashMap::default();
        for (index, cube) in self.cubes.iter().enumerate() {
            let short = cube.len() <= LONGEST_CUBE;
            require!(short, Limit, "cube {index} has more than {LONGEST_CUBE} literals");
            let distinct = cube.iter().map(|literal| literal.unsigned_abs()).all_unique();
            require!(distinct, Input, "cube {index} repeats a variable");
            if let Some(first) = seen.insert(cube, index) {
                fail!(Input, "cubes {first} and {index} are the same");
            }
        }
        Ok(())
    }

    /// Writes a new job, with scripts that pass these options to every worker. A failure leaves
    /// nothing, and a killed run nothing that is in the way of the next.
    pub fn create(&self, options: &[String], stop: &Stop) -> Result<()> {
        let (folder, marker) = (&self.folder, self.folder.join(UNFINISHED));
        let _lock = Lock::take(folder, stop)?;
        Self::require_room(folder)?;
        File::create(&marker).map_err(|cause| Error::writing(folder, &cause))?;
        let written = scripts::write(folder, self.cubes.len(), options).and_then(|()| self.write());
        if written.is_err() {
            scripts::NAMES.iter().for_each(|name| drop(fs::remove_file(folder.join(name))));
        }
        let _ = fs::remove_file(marker);
        written
    }

    /// Writes `job.json`, which is what makes the folder a job.
    pub fn write(&self) -> Result<()> {
        self.validate()?;
        write_atomically(&self.folder.join(INDEX), |out| {
            let (statement, digest) = (serde_json::json!(self.statement), &self.digest);
            writeln!(out, "{{\n  \"format\": {FORMAT},\n  \"statement\": {statement},")?;
            if let Some(order) = &self.growing {
                writeln!(out, "  \"growing\": {order:?},")?;
            }
            writeln!(out, "  \"digest\": \"{digest}\",\n  \"cubes\": [")?;
            let cubes = self.cubes.iter().map(|cube| format!("    {cube:?}"));
            writeln!(out, "{}\n  ]\n}}", cubes.format(",\n"))
        })
    }

    /// Builds the formula, and confirms that the cubes were made for it.
    pub fn formula(&self, stop: &Stop) -> Result<Formula> {
        let index = self.folder.join(INDEX);
        let formula =
            self.statement.formula(stop).map_err(|error| error.within(index.display()))?;
        require!(
            digest(&formula.cnf) == self.digest,
            Rejected,
            "{} has been edited: its query does not give the formula that was split",
            index.display()
        );
        let known =
            |lit: &Lit| (1..=formula.cnf.variables()).contains(&(lit.unsigned_abs() as usize));
        let unfit = self.cubes.iter().position(|cube| !cube.iter().all(known));
        match unfit.filter(|_| self.growing.is_none()) {
            Some(cube) => fail!(Input, "cube {cube} names a variable that is not in the formula"),
            None => Ok(formula),
        }
    }

    pub fn cube(&self, index: usize) -> Result<&[Lit]> {
        match self.cubes.get(index) {
            Some(cube) => Ok(cube),
            None => {
                fail!(Input, "there is no cube {index}: they are 0 to {}", self.cubes.len() - 1)
            }
        }
    }

    /// For each cube, the one of which it is a part.
    pub fn parents(&self) -> Vec<Option<usize>> {
        let indices: FxHashMap<&[Lit], usize> =
            self.cubes.iter().map(Vec::as_slice).zip(0..).collect();
        let parent = |cube: &Vec<Lit>| (0..cube.len()).rev().find_map(|n| indices.get(&cube[..n]));
        self.cubes.iter().map(|cube| parent(cube).copied()).collect()
    }

    /// Given which cubes are done: those that are not part of another that is done, and the cubes
    /// that still need a worker.
    pub fn progress(&self, done: impl Fn(usize) -> bool) -> (Vec<usize>, Vec<usize>) {
        let parents = self.parents();
        let mut divided = vec![false; parents.len()];
        parents.iter().flatten().for_each(|&parent| divided[parent] = true);
        let above = |cube: usize| std::iter::successors(parents[cube], |&cube| parents[cube]);
        let needed = (0..parents.len()).filter(|&cube| !above(cube).any(&done));
        needed.filter(|&cube| done(cube) || !divided[cube]).partition(|&cube| done(cube))
    }
}

fn digest(cnf: &Cnf) -> String {
    let mut hasher = blake3::Hasher::new();
    dimacs::write(&mut BufWriter::new(&mut hasher), &[], cnf, &[]).expect("hashing cannot fail");
    hasher.finalize().to_hex().to_string()
}
