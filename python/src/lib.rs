//! The private module `avoidsat._native`: the library's calls, with names and matrices as text.
//!
//! Every call that can take long releases the interpreter's lock. Requests come as JSON. Ctrl-C is
//! the business of the Python sources, and `_native.pyi` declares what is here.

mod answer;
mod convert;
mod output;
mod session;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use pyo3::prelude::*;

/// Takes over the process's signals and may end it, so only the `avoidsat` script calls this.
#[pyfunction]
fn run_command_line(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let program = arguments.first().map(Into::into);
    let exit = py.detach(|| avoidsat::run_command_line(arguments, program));
    // Python ends the process, and knows nothing of this buffer.
    let _ = io::stdout().flush();
    (0..u8::MAX).find(|&code| ExitCode::from(code) == exit).unwrap_or(u8::MAX)
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<answer::Answer>()?;
    module.add_class::<output::Output>()?;
    module.add_class::<session::Session>()?;
    module.add_class::<answer::Answers>()?;
    module.add_function(wrap_pyfunction!(run_command_line, module)?)
}
