//! From Python's text to the library's types, and from its errors to exceptions.

use avoidsat::{Error, ErrorKind, Family};
use clap::ValueEnum;
use pyo3::prelude::*;

mod exceptions {
    pyo3::import_exception!(avoidsat._errors, FileError);
    pyo3::import_exception!(avoidsat._errors, InputError);
    pyo3::import_exception!(avoidsat._errors, LimitError);
    pyo3::import_exception!(avoidsat._errors, RejectedError);
    pyo3::import_exception!(avoidsat._errors, StoppedError);
}

pub type Result<T> = std::result::Result<T, Error>;

/// Runs the work with the interpreter's lock released.
pub fn released<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    py.detach(work).map_err(exception)
}

pub fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        ErrorKind::Io => exceptions::FileError::new_err(message),
        ErrorKind::Limit => exceptions::LimitError::new_err(message),
        ErrorKind::Rejected => exceptions::RejectedError::new_err(message),
        ErrorKind::Stopped => exceptions::StoppedError::new_err(message),
        _ => exceptions::InputError::new_err(message),
    }
}

pub fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Input, message)
}

pub fn family(patterns: &[String]) -> Result<Family> {
    Family::new(patterns.iter().map(|pattern| pattern.parse()).collect::<Result<_>>()?)
}

/// The value of an option, by the name that it has on the command line.
pub fn named<T: ValueEnum>(option: &str, name: &str) -> Result<T> {
    T::from_str(name, false).map_err(|_| {
        let values = Vec::from_iter(T::value_variants().iter().filter_map(T::to_possible_value));
        none_of(option, name, values.iter().map(|value| value.get_name()))
    })
}

pub fn chosen<T: Copy>(option: &str, name: &str, choices: &[(&str, T)]) -> Result<T> {
    let choice = choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1);
    choice.ok_or_else(|| none_of(option, name, choices.iter().map(|choice| choice.0)))
}

fn none_of<'a>(option: &str, name: &str, names: impl Iterator<Item = &'a str>) -> Error {
    refusal(format!("{option} must be one of {}, not `{name}`", Vec::from_iter(names).join(", ")))
}

#[pyfunction]
pub fn seconds(text: &str) -> Option<f64> {
    let time = || humantime::parse_duration(&text.to_ascii_lowercase()).ok();
    text.parse().ok().or_else(|| time().map(|time| time.as_secs_f64()))
}

#[pyfunction]
pub fn byte_count(text: &str) -> Option<u64> {
    parse_size::Config::new().with_binary().parse_size(text).ok()
}
