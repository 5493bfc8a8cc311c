//! An answer with its proof, written out for people.

use std::path::Path;

use super::{Answer, Checker};
use crate::error::{Error, fail};
use crate::report::paper::{self, Record, Refuted};
use crate::report::typeset::{latex, markdown};
use crate::report::{Statement, Style};
use crate::rules::Accepted;

/// What a report is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum ReportFormat {
    /// A whole document for `pdflatex`, whose body can also be pasted into a paper.
    Latex,
    /// Markdown, with its mathematics between dollars.
    Markdown,
}

impl ReportFormat {
    /// The format that a file's name asks for.
    ///
    /// # Errors
    ///
    /// Unless the name ends in `.tex` or `.md`.
    pub fn of_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        match path.extension().map(|e| e.to_ascii_lowercase()).as_ref().and_then(|e| e.to_str()) {
            Some("tex") => Ok(Self::Latex),
            Some("md") => Ok(Self::Markdown),
            _ => fail!(Input, "a report's name must end in .tex or .md, but is {}", path.display()),
        }
    }
}

impl Answer {
    /// The account as HTML, with its mathematics typeset. It needs no script and no style sheet.
    pub fn html(&self) -> String {
        self.statement().sentences(Style::Html).join("<br>\n")
    }

    /// The account as LaTeX, with its mathematics between dollars.
    pub fn latex(&self) -> String {
        self.statement().sentences(Style::Latex).join("\n")
    }

    pub(crate) fn statement(&self) -> Statement<'_> {
        Statement::of(&self.verified)
    }

    /// The answer as a theorem, with its proof in words. See [`Checker::report`].
    ///
    /// ```
    /// use avoidsat::{ReportFormat, inspect};
    ///
    /// let answer = inspect(&"10/01".parse()?, &"11/10".parse()?)?;
    /// assert!(answer.report(ReportFormat::Markdown)?.contains("is a maximal avoider"));
    /// # Ok::<(), avoidsat::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the answer's proofs are needed, and can no longer be read.
    pub fn report(&self, format: ReportFormat) -> Result<String, Error> {
        Checker::new().memory(u64::MAX).report(self, format)
    }
}

impl Checker {
    /// The whole account of an answer, as `--explain` prints it.
    ///
    /// # Errors
    ///
    /// If a limit is reached.
    pub fn explain(&self, answer: &Answer) -> Result<String, Error> {
        paper::explain(&answer.verified, &self.started().stop)
    }

    /// Writes an answer out for a paper's appendix: the definitions, the theorem, its proof, what was
    /// machine-checked, and the commands that repeat it.
    ///
    /// It builds the answer's formulas again, to list them. An answer that comes from a search, and
    /// not from [`Checker::verify`], may be checked once more in full.
    ///
    /// # Errors
    ///
    /// If the answer's proofs are needed and can no longer be read, or a limit is reached.
    pub fn report(&self, answer: &Answer, format: ReportFormat) -> Result<String, Error> {
        let (checker, mut refuted) = (self.started(), Vec::new());
        let mut note = |accepted: Accepted| {
            Refuted::note(&mut refuted, &accepted);
            Ok(())
        };
        let verified = &answer.verified;
        verified.recheck(checker.session(&answer.memo).observed_by(&mut note))?;
        #[cfg(feature = "search")]
        let lean = checker.lean_covers(answer);
        #[cfg(not(feature = "search"))]
        let lean = None;
        let record = Record { refuted, hash: paper::hash(verified, &checker.stop)?, lean };
        let document = paper::write(verified, &record, &checker.stop)?;
        Ok(match format {
            ReportFormat::Latex => latex::render(&document),
            ReportFormat::Markdown => markdown::render(&document),
        })
    }
}
