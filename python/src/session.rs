//! The limits and settings of one call from Python, and the work that is done under them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use avoidsat::{Census, Copies, Matrix, Search, Settings};
use pyo3::prelude::*;

use crate::answer::{Answer, Answers};
use crate::convert::{Result, exception, keywords, named, released};

#[pyclass(frozen, module = "avoidsat._native")]
pub struct Session {
    flag: Arc<AtomicBool>,
    search: Search,
}

#[pymethods]
impl Session {
    #[new]
    fn new(settings: &str) -> PyResult<Self> {
        let settings: Settings = keywords(settings).map_err(exception)?;
        let flag = Arc::new(AtomicBool::new(false));
        let search = Search::from(settings).exclude_held_memory(true).stop_when(Arc::clone(&flag));
        Ok(Self { flag, search })
    }

    /// The same session, whose searches take these answers as steps already done.
    fn using(&self, answers: Vec<Py<Answer>>) -> Self {
        let search =
            answers.iter().map(|given| &given.get().0).fold(self.search.clone(), Search::using);
        Self { flag: Arc::clone(&self.flag), search }
    }

    /// The same session, with no time limit.
    fn untimed(&self) -> Self {
        Self { flag: Arc::clone(&self.flag), search: self.search.clone().timeout(Duration::MAX) }
    }

    fn interrupt(&self) {
        self.flag.store(true, Relaxed);
    }

    fn read_patterns(&self, py: Python<'_>, arguments: Vec<String>) -> PyResult<Vec<String>> {
        let family = released(py, || self.search.read_patterns(&arguments))?;
        Ok(family.patterns().iter().map(Matrix::to_string).collect())
    }

    fn read_matrix(&self, py: Python<'_>, argument: &str) -> PyResult<String> {
        released(py, || Ok(self.search.read_matrix(argument)?.to_string()))
    }

    fn read_cells(&self, py: Python<'_>, argument: &str) -> PyResult<String> {
        released(py, || Ok(self.search.read_shape(argument, Copies::Anywhere)?.cells().to_string()))
    }

    fn draw(&self, py: Python<'_>, matrices: Vec<String>, format: &str) -> PyResult<String> {
        released(py, || {
            let matrices =
                matrices.iter().map(|text| text.parse()).collect::<Result<Vec<Matrix>>>();
            let mut drawing = Vec::new();
            self.search.draw(&matrices?, named("format", format)?, &mut drawing)?;
            Ok(String::from_utf8_lossy(&drawing).into_owned())
        })
    }

    fn answer(&self, py: Python<'_>, request: &str) -> PyResult<Answers> {
        released(py, || Ok(Answers(Mutex::new(self.search.answer(&keywords(request)?)?))))
    }

    fn certificates(&self, py: Python<'_>, root: PathBuf) -> PyResult<Vec<OsString>> {
        released(py, || Ok(avoidsat::certificates(root)?.into_iter().map(Into::into).collect()))
    }

    fn verify(&self, py: Python<'_>, folder: PathBuf) -> PyResult<Answer> {
        released(py, || self.search.verify(folder)).map(Answer)
    }

    fn save(&self, py: Python<'_>, answer: &Answer, folder: PathBuf) -> PyResult<OsString> {
        released(py, || self.search.save(&answer.0, folder).map(Into::into))
    }

    fn emit(&self, py: Python<'_>, answer: &Answer, folder: PathBuf) -> PyResult<usize> {
        released(py, || self.search.emit(&answer.0, folder))
    }

    fn explain(&self, py: Python<'_>, answer: &Answer) -> PyResult<String> {
        released(py, || self.search.explain(&answer.0))
    }

    fn report(&self, py: Python<'_>, answer: &Answer, format: &str) -> PyResult<String> {
        released(py, || self.search.report(&answer.0, named("format", format)?))
    }

    /// The theorem's module and statement, and whether it trusts Lean's compiler.
    fn lean(
        &self,
        py: Python<'_>,
        answer: &Answer,
        folder: PathBuf,
    ) -> PyResult<(String, String, bool)> {
        let theorem = released(py, || self.search.lean(&answer.0, folder))?;
        Ok((theorem.module().into(), theorem.statement().into(), theorem.trusts_compiler()))
    }

    /// Each class's JSON, the summary, how many classes are left, and the atlas.
    fn census(
        &self,
        py: Python<'_>,
        plan: &str,
        out: PathBuf,
    ) -> PyResult<(Vec<String>, String, usize, Option<OsString>)> {
        released(py, || {
            let mut records = Vec::new();
            let summary = self.search.census(&keywords::<Census>(plan)?, out, |entry| {
                records.push(entry.json());
                Ok(())
            })?;
            Ok((records, summary.to_string(), summary.left(), summary.atlas().map(Into::into)))
        })
    }
}
