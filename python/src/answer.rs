//! A checked answer, and those that a request has yet to give.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;

use crate::convert::{named, released};

#[pyclass(frozen, module = "avoidsat._native")]
pub struct Answer(pub avoidsat::Answer);

#[pymethods]
impl Answer {
    fn json(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.json())
    }

    fn value(&self) -> Option<usize> {
        self.0.value()
    }

    fn account(&self, py: Python<'_>) -> Vec<String> {
        py.detach(|| self.0.account())
    }

    fn html(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.html())
    }

    fn latex(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.latex())
    }

    fn draw(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        released(py, || Ok(self.0.draw(named("format", format)?)))
    }
}

#[pyclass(frozen, module = "avoidsat._native")]
pub struct Answers(pub Mutex<avoidsat::Answers>);

impl Answers {
    fn lock(&self) -> MutexGuard<'_, avoidsat::Answers> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Answers {
    fn next(&self, py: Python<'_>) -> PyResult<Option<Answer>> {
        released(py, || Ok(self.lock().next().transpose()?.map(Answer)))
    }

    fn is_range(&self) -> bool {
        self.lock().is_range()
    }

    fn cut_short(&self) -> Option<String> {
        self.lock().cut_short().map(String::from)
    }

    fn reserve(&self, py: Python<'_>, folder: PathBuf) -> PyResult<()> {
        released(py, || self.lock().reserve(folder))
    }

    fn save(&self, py: Python<'_>, answer: &Answer, folder: PathBuf) -> PyResult<OsString> {
        released(py, || self.lock().save(&answer.0, folder).map(Into::into))
    }
}
