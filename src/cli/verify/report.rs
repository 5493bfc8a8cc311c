//! `avoidsat verify --report`

use std::path::Path;

use crate::cli::keep::output;
use crate::error::{Result, require};
use crate::store::guarded::OutputFile;
use crate::{Answer, Checker, ReportFormat};

pub(super) struct Report {
    file: OutputFile,
    format: ReportFormat,
}

impl Report {
    /// Refuses, before any certificate is checked, a report that could not be written.
    pub fn new(path: &Path, certificates: usize, force: bool) -> Result<Self> {
        let format = ReportFormat::of_file(path)?;
        require!(
            certificates == 1,
            Input,
            "--report is for one certificate, but {certificates} were found; name the folder of one"
        );
        Ok(Self { file: OutputFile::claim(path, force)?, format })
    }

    pub fn write(&self, checker: &Checker, answer: &Answer) -> Result<()> {
        let text = checker.report(answer, self.format)?;
        output::fill(&self.file, false, |out| out.write_all(text.as_bytes()))
    }
}
