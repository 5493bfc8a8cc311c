//! What a command leaves on disk: certificates under `--cert`, and figures under `--figure`.

pub(super) mod apart;
pub(super) mod output;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::console::Console;
use super::options::Shared;
use crate::claim::{Fact, Question};
use crate::error::{Result, fail};
use crate::formats::stoppable::Stoppable;
use crate::report::figure::Figure;
use crate::stop::Stop;
use crate::store::guarded::OutputFile;
#[cfg(feature = "search")]
use crate::store::pinned::Pinned;
use crate::store::{self, Saved, folder};
use crate::threads::lock;
use crate::{Answer, Checker, Drawing, Family, Matrix, Verdict};

#[derive(Default)]
pub(super) struct Keeper {
    certificate: Option<PathBuf>,
    figure_files: Vec<OutputFile>,
    /// Some answer is unknown, so its figure may be worse than an earlier one.
    partial: bool,
    /// Replaced files are removed last, since a later answer may still draw on them by `--using`.
    saved: Vec<Saved>,
    saved_in_range: usize,
    /// What `--using` has shown, so that saving in the same folder need not check it again.
    known: Mutex<Vec<Fact>>,
    #[cfg(feature = "search")]
    pinned: Mutex<Option<Pinned>>,
    figures: Vec<Figure>,
    /// Drawn if no answer has a matrix.
    patterns: Vec<Matrix>,
}

impl Keeper {
    /// Takes on `--cert` and `--figure`, and refuses paths that no answer could be written to.
    pub fn claim(&mut self, shared: &Shared) -> Result<()> {
        self.certificate = shared.cert.clone();
        if let Some(path) = &self.certificate {
            let occupant = folder::require_writable(path).and_then(|()| store::occupant(path));
            occupant.map_err(|error| error.within("--cert"))?;
        }
        for path in &shared.figure {
            let file = drawing_for(path).and_then(|_| OutputFile::claim(path, shared.force));
            self.figure_files.push(file.map_err(|error| error.within("--figure"))?);
        }
        Ok(())
    }

    /// Checks a certificate for `--using`. If it is where this command saves, other writers may be
    /// expected there too, so its files are pinned.
    #[cfg(feature = "search")]
    pub fn draw_on(&self, checker: &Checker, folder: &Path) -> Result<Answer> {
        let Some(root) = &self.certificate else { return checker.verify(folder) };
        let mut pinned = lock(&self.pinned);
        *pinned = pinned.take().or_else(|| Pinned::if_within(root, folder));
        let copy = pinned.as_mut().and_then(|pinned| pinned.pin(folder));
        // An error is to name the user's own folder.
        let answer = copy.and_then(|copy| checker.verify(copy).ok());
        let answer = answer.map_or_else(|| checker.verify(folder), Ok)?;
        lock(&self.known).push(answer.verified.fact().clone());
        Ok(answer)
    }

    /// Refuses, before any work is done, a `--cert` folder that belongs to another question.
    pub fn reserve(&self, patterns: &Family, question: &Question) -> Result<()> {
        self.reserve_at(patterns, question, false)
    }

    /// The same for a question that may be one of a range.
    pub fn reserve_at(&self, patterns: &Family, question: &Question, in_range: bool) -> Result<()> {
        let Some(path) = self.folder_for(question, in_range) else { return Ok(()) };
        store::reserve(&path, patterns, question).map_err(|error| error.within("--cert"))
    }

    /// Within a size range, each board has a subfolder.
    fn folder_for(&self, question: &Question, in_range: bool) -> Option<PathBuf> {
        let root = self.certificate.as_ref()?;
        Some(if in_range { root.join(question.scope().to_string()) } else { root.clone() })
    }

    /// Saves the certificate, if that was asked for. Returns the folder that now holds it.
    pub fn keep(
        &mut self,
        console: &Console,
        answer: &Answer,
        in_range: bool,
        limits: &Checker,
    ) -> Result<Option<PathBuf>> {
        self.add_figures(|| Figure::all_of(&answer.verified));
        self.partial |= answer.verdict() == Verdict::Unknown;
        self.patterns = answer.patterns().patterns().to_vec();
        let Some(path) = self.folder_for(&answer.verified.fact().question, in_range) else {
            return Ok(None);
        };
        let (saved, name) = (limits.store(answer, &path, &lock(&self.known))?, path.display());
        let holder = match &saved {
            Saved::Written { .. } => Some(path.clone()),
            Saved::Kept => {
                console.warn(format_args!("the certificate in {name} proves more, so it was kept"));
                None
            }
            Saved::Beside(beside) => {
                console.warn(format_args!(
                    "the certificate in {name} may prove something that this one does not, so \
                     both were kept; `--using {name}` draws on both"
                ));
                Some(beside.clone())
            }
        };
        self.saved_in_range += usize::from(in_range && holder.is_some());
        self.saved.push(saved);
        Ok(holder)
    }

    /// Adds to what `--figure` draws.
    pub fn add_figures(&mut self, figures: impl FnOnce() -> Vec<Figure>) {
        if !self.figure_files.is_empty() {
            self.figures.extend(figures());
        }
    }

    /// Writes the figures, and clears away what replaced certificates have left.
    pub fn finish(mut self, console: &Console, stop: &Stop) -> Result<()> {
        self.saved.iter().for_each(Saved::remove_stale);
        if let Some(root) = self.certificate.as_ref().filter(|_| self.saved_in_range > 0) {
            console.note(format_args!("certificates saved in {}, by size", root.display()));
        }
        let what =
            if self.figures.is_empty() { "the answer has no matrix; pattern" } else { "figure" };
        if self.figures.is_empty() {
            self.figures.extend(self.patterns.into_iter().map(Figure::from));
        }
        let draw = |file: &OutputFile| {
            let drawing = drawing_for(&file.path)?;
            let fill =
                |out: &mut dyn Write| drawing.write(&self.figures, &mut Stoppable::new(out, stop));
            let written = output::fill(file, self.partial, fill);
            written.map_err(|error| error.within("--figure"))?;
            console.note(format_args!("{what} drawn in {}", file.path.display()));
            Ok(())
        };
        // A file that fails does not keep the others from being written.
        let files = self.figure_files.iter().filter(|_| !self.figures.is_empty());
        files.map(draw).collect::<Vec<_>>().into_iter().collect()
    }
}

fn drawing_for(path: &Path) -> Result<Drawing> {
    Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => Drawing::Svg,
        Some("tex") => Drawing::Latex,
        Some("txt") => Drawing::Text,
        // As the shell names a pipe in `>(command)`.
        None | Some("") if store::output::is_stream(path) => Drawing::Text,
        _ => fail!(Input, "{} must end in .svg, .tex or .txt", path.display()),
    })
}
