//! From Python's text to the library's types, and from its errors to exceptions.

use avoidsat::{Error, ErrorKind};
use clap::ValueEnum;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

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

fn refusal(message: impl ToString) -> Error {
    Error::new(ErrorKind::Input, message.to_string())
}

/// Reads a JSON object of keywords. An error names the keyword that it is about.
pub fn keywords<T: DeserializeOwned>(json: &str) -> Result<T> {
    let object: Map<String, Value> = serde_json::from_str(json).map_err(refusal)?;
    T::deserialize(&object).map_err(|cause| {
        let fails_alike = |(key, value): &(&String, &Value)| {
            T::deserialize(json!({ *key: value }))
                .is_err_and(|own| own.to_string() == cause.to_string())
        };
        match object.iter().find(fails_alike) {
            Some((key, _)) => refusal(&cause).within(key),
            None => refusal(&cause),
        }
    })
}

/// The value of an option, by the name that it has on the command line.
pub fn named<T: ValueEnum>(option: &str, name: &str) -> Result<T> {
    avoidsat::named(name).map_err(|error| error.within(option))
}
