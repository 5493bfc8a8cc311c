//! A checked answer.

use pyo3::prelude::*;

use crate::convert::{named, released};

#[pyclass(frozen, module = "avoidsat._native")]
pub struct Answer(pub avoidsat::Answer);

#[pymethods]
impl Answer {
    fn json(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.json())
    }

    fn account(&self, py: Python<'_>) -> Vec<String> {
        py.detach(|| self.0.account())
    }

    fn draw(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        released(py, || Ok(self.0.draw(named("format", format)?)))
    }
}
