//! `avoidsat verify --report`

use std::path::Path;

use crate::cli::keep::output;
use crate::error::{Result, require};
use crate::{Answer, Checker, ReportFormat, store};

pub(super) struct Report<'a> {
    path: &'a Path,
    format: ReportFormat,
}

impl<'a> Report<'a> {
    /// Refuses, before any certificate is checked, a report that could not be written.
    pub fn new(path: &'a Path, certificates: usize) -> Result<Self> {
        let format = ReportFormat::of_file(path)?;
        require!(
            certificates == 1,
            Input,
            "--report is for one certificate, but {certificates} were found; name the folder of one"
        );
        store::output::check(path)?;
        Ok(Self { path, format })
    }

    pub fn write(&self, checker: &Checker, answer: &Answer) -> Result<()> {
        let text = checker.report(answer, self.format)?;
        output::write(self.path, |out| out.write_all(text.as_bytes()))
    }
}
