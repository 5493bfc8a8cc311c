//! Answers and reports: what they say, that it is true, and that it compiles.

#[path = "../common/mod.rs"]
mod common;

mod evidence;
mod grid;
mod kinds;
mod latex;
mod laws;
mod reader;
mod short;

use std::path::PathBuf;

use avoidsat::ReportFormat;

fn report(folder: impl Into<PathBuf>, format: ReportFormat) -> String {
    avoidsat::verify(folder.into()).unwrap().report(format).unwrap()
}
