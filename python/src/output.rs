//! A figure or a report, which replaces nothing that would be missed.

use std::io::Write;
use std::path::PathBuf;

use pyo3::prelude::*;

use crate::convert::released;

#[pyclass(frozen, module = "avoidsat._native")]
pub struct Output(avoidsat::OutputFile);

#[pymethods]
impl Output {
    #[new]
    fn new(py: Python<'_>, path: PathBuf, force: bool) -> PyResult<Self> {
        released(py, || avoidsat::OutputFile::claim(&path, force)).map(Self)
    }

    /// `partial` says that the text shows an unknown answer.
    fn write(&self, py: Python<'_>, text: &str, partial: bool) -> PyResult<()> {
        let fill = |out: &mut dyn Write| out.write_all(text.as_bytes());
        released(py, || if partial { self.0.write_partial(fill) } else { self.0.write(fill) })
    }
}
