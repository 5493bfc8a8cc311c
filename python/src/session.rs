//! The limits and settings of one call from Python, and the work that is done under them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use avoidsat::{Census, Checker, Copies, Encoding, Matrix, ReportFormat, Search, Shape, Solver};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::convert::{Result, chosen, exception, family, named, refusal, released};
use crate::study::{ShapedStudy, Study};

const SOLVERS: &[(&str, Solver)] = &[("cadical", Solver::Cadical), ("varisat", Solver::Varisat)];
const ENCODINGS: &[(&str, Encoding)] =
    &[("auto", Encoding::Auto), ("direct", Encoding::Direct), ("circuit", Encoding::Circuit)];
const COPIES: &[(&str, Copies)] = &[("anywhere", Copies::Anywhere), ("inside", Copies::Inside)];
const REPORTS: &[(&str, ReportFormat)] =
    &[("markdown", ReportFormat::Markdown), ("latex", ReportFormat::Latex)];

#[pyclass(frozen, module = "avoidsat._native")]
pub struct Session {
    flag: Arc<AtomicBool>,
    checker: Checker,
    search: Search,
}

/// The attributes of `_census.Plan`.
#[derive(FromPyObject)]
struct Plan {
    shape: String,
    exact: bool,
    empty_lines: bool,
    only: Vec<String>,
    boards: Option<Vec<String>>,
    height: Option<usize>,
    shard: Option<(usize, usize)>,
}

fn texts(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

fn shape(cells: &str, copies: &str) -> Result<Shape> {
    Ok(Shape::new(cells.parse()?, chosen("copies", copies, COPIES)?))
}

#[pymethods]
impl Session {
    #[new]
    fn new(
        timeout: Option<f64>,
        memory: Option<u64>,
        threads: Option<usize>,
        seed: u64,
        solver: &str,
        encoding: &str,
    ) -> PyResult<Self> {
        let flag = Arc::new(AtomicBool::new(false));
        let checker = Checker::new().exclude_held_memory(true).stop_when(Arc::clone(&flag));
        let timeout =
            timeout.map(|time| Duration::try_from_secs_f64(time).unwrap_or(Duration::MAX));
        let checker = timeout.into_iter().fold(checker, Checker::timeout);
        let checker = memory.into_iter().fold(checker, Checker::memory);
        let checker = threads.into_iter().fold(checker, Checker::threads);
        let search = Search::from(checker.clone())
            .seed(seed)
            .solver(chosen("solver", solver, SOLVERS).map_err(exception)?)
            .encoding(chosen("encoding", encoding, ENCODINGS).map_err(exception)?);
        Ok(Self { flag, checker, search })
    }

    /// The same session, whose searches take these answers as steps already done.
    fn using(&self, answers: Vec<Py<Answer>>) -> Self {
        let search =
            answers.iter().map(|given| &given.get().0).fold(self.search.clone(), Search::using);
        Self { flag: Arc::clone(&self.flag), checker: self.checker.clone(), search }
    }

    /// The same session, whose checks have no time limit.
    fn untimed(&self) -> Self {
        let checker = self.checker.clone().timeout(Duration::MAX);
        Self { flag: Arc::clone(&self.flag), checker, search: self.search.clone() }
    }

    fn interrupt(&self) {
        self.flag.store(true, Relaxed);
    }

    fn is_interrupted(&self) -> bool {
        self.flag.load(Relaxed)
    }

    fn read_patterns(&self, py: Python<'_>, arguments: Vec<String>) -> PyResult<Vec<String>> {
        released(py, || Ok(texts(self.checker.read_patterns(&arguments)?.patterns())))
    }

    fn read_matrix(&self, py: Python<'_>, argument: &str) -> PyResult<String> {
        released(py, || Ok(self.checker.read_matrix(argument)?.to_string()))
    }

    fn read_cells(&self, py: Python<'_>, argument: &str) -> PyResult<String> {
        released(py, || {
            Ok(self.checker.read_shape(argument, Copies::Anywhere)?.cells().to_string())
        })
    }

    fn boards(&self, py: Python<'_>, size: &str, patterns: Vec<String>) -> PyResult<Vec<String>> {
        released(py, || Ok(texts(&avoidsat::boards(size, &family(&patterns)?)?)))
    }

    fn strips(
        &self,
        py: Python<'_>,
        size: &str,
        patterns: Vec<String>,
    ) -> PyResult<Option<Vec<String>>> {
        released(py, || Ok(avoidsat::strips(size, &family(&patterns)?)?.as_deref().map(texts)))
    }

    fn draw(&self, py: Python<'_>, matrices: Vec<String>, format: &str) -> PyResult<String> {
        released(py, || {
            let matrices =
                matrices.iter().map(|text| text.parse()).collect::<Result<Vec<Matrix>>>();
            let mut drawing = Vec::new();
            self.checker.draw(&matrices?, named("format", format)?, &mut drawing)?;
            Ok(String::from_utf8_lossy(&drawing).into_owned())
        })
    }

    fn on_every_board(
        &self,
        py: Python<'_>,
        question: &str,
        patterns: Vec<String>,
        players: usize,
    ) -> PyResult<Answer> {
        let ask = || {
            let (search, patterns) = (&self.search, &family(&patterns)?);
            match question {
                "fixed" => search.fixed_on_every_board(patterns),
                "ex" => search.ex_on_every_board(patterns),
                "sat" => search.sat_on_every_board(patterns),
                "ssat" => search.ssat_on_every_board(patterns),
                "bounded" => search.bounded(patterns),
                "game" => search.game_on_every_board(patterns, players),
                "pairings" => search.game_pairings(patterns),
                _ => Err(refusal(format!("{question} needs a size or cells"))),
            }
        };
        released(py, ask).map(Answer)
    }

    fn study(&self, py: Python<'_>, patterns: Vec<String>) -> PyResult<Study> {
        released(py, || Ok(Study(Mutex::new(self.search.study(&family(&patterns)?)))))
    }

    fn shaped(
        &self,
        py: Python<'_>,
        patterns: Vec<String>,
        cells: &str,
        copies: &str,
    ) -> PyResult<ShapedStudy> {
        released(py, || self.search.shaped(&family(&patterns)?, &shape(cells, copies)?))
            .map(|study| ShapedStudy(Mutex::new(study)))
    }

    fn inspect(
        &self,
        py: Python<'_>,
        patterns: Vec<String>,
        matrix: &str,
        cells: Option<&str>,
        copies: &str,
    ) -> PyResult<Answer> {
        let ask = || {
            let (patterns, matrix) = (&family(&patterns)?, &matrix.parse()?);
            match cells {
                Some(cells) => self.checker.inspect_on(patterns, &shape(cells, copies)?, matrix),
                None => self.checker.inspect(patterns, matrix),
            }
        };
        released(py, ask).map(Answer)
    }

    fn certificates(&self, py: Python<'_>, root: PathBuf) -> PyResult<Vec<OsString>> {
        released(py, || Ok(avoidsat::certificates(root)?.into_iter().map(Into::into).collect()))
    }

    fn verify(&self, py: Python<'_>, folder: PathBuf) -> PyResult<Answer> {
        released(py, || self.checker.verify(folder)).map(Answer)
    }

    fn save(&self, py: Python<'_>, answer: &Answer, folder: PathBuf) -> PyResult<OsString> {
        released(py, || self.checker.save(&answer.0, folder).map(Into::into))
    }

    fn emit(&self, py: Python<'_>, answer: &Answer, folder: PathBuf) -> PyResult<usize> {
        released(py, || self.checker.emit(&answer.0, folder))
    }

    fn report(&self, py: Python<'_>, answer: &Answer, format: &str) -> PyResult<String> {
        released(py, || self.checker.report(&answer.0, chosen("format", format, REPORTS)?))
    }

    /// The theorem's statement, and whether it trusts Lean's compiler.
    fn lean(&self, py: Python<'_>, answer: &Answer, folder: PathBuf) -> PyResult<(String, bool)> {
        let theorem = released(py, || self.checker.lean(&answer.0, folder))?;
        Ok((theorem.statement().into(), theorem.trusts_compiler()))
    }

    /// Each class's JSON, the summary, how many classes are left, and the atlas.
    fn census(
        &self,
        py: Python<'_>,
        plan: Plan,
        out: PathBuf,
    ) -> PyResult<(Vec<String>, String, usize, Option<OsString>)> {
        released(py, || {
            let mut records = Vec::new();
            let summary = self.search.census(&plan.census()?, out, |entry| {
                records.push(entry.json());
                Ok(())
            })?;
            Ok((records, summary.to_string(), summary.left(), summary.atlas().map(Into::into)))
        })
    }
}

impl Plan {
    fn census(&self) -> Result<Census> {
        let only = self.only.iter().map(|name| named("only", name)).collect::<Result<Vec<_>>>()?;
        let mut census = Census::up_to(&self.shape.parse()?)
            .exact(self.exact)
            .empty_lines(self.empty_lines)
            .only(&only);
        if let Some(boards) = &self.boards {
            let boards = boards.iter().map(|board| board.parse()).collect::<Result<Vec<_>>>()?;
            census = census.boards(&boards);
        }
        let census = self.height.into_iter().fold(census, Census::height);
        Ok(self.shard.into_iter().fold(census, |census, (index, count)| census.shard(index, count)))
    }
}
