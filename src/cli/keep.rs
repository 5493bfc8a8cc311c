//! What a command leaves on disk: certificates under `--cert`, and figures under `--figure`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::describe;
use super::draw::Format;
use super::shell::{Answer, Shell};
use crate::certificate::Claim;
use crate::certificate::folder::{self, Saved};
use crate::check;
use crate::error::{ErrorKind, Result, require};
use crate::matrix::{Matrix, Size};
use crate::notation::figure::Figure;
use crate::notation::sizes::Sizes;

/// What is left to do when the command ends.
#[derive(Default)]
pub(super) struct Kept {
    /// Replaced files are removed last, since a later answer may still draw on them by `--using`.
    saved: Vec<Saved>,
    in_range: usize,
    figures: Vec<Figure>,
    /// Drawn if no answer has a matrix.
    patterns: Vec<Matrix>,
}

impl Shell {
    /// Refuses output paths that no answer could be written to.
    pub(super) fn check_paths(&self) -> Result<()> {
        if let Some(path) = &self.shared.cert {
            let usable = folder::require_writable(path).and_then(|()| folder::occupant(path));
            usable.map_err(|error| error.within("--cert"))?;
        }
        for path in &self.shared.figure {
            Format::of_file(path)?;
            let parent = folder::parent(path);
            require!(parent.is_dir(), Input, "--figure: there is no folder {}", parent.display());
            require!(!path.is_dir(), Input, "--figure: {} is a folder", path.display());
            folder::require_writable(parent)?;
        }
        Ok(())
    }

    /// Refuses, before any work is done, a `--cert` folder that belongs to another question.
    /// `sizes`, if given, take the place of the question's size.
    pub fn reserve(&self, question: &Claim, sizes: Option<&Sizes>) -> Result<()> {
        let Some(root) = &self.shared.cert else { return Ok(()) };
        let reserve = |path: &Path, question: &Claim| {
            folder::reserve(path, question).map_err(|error| error.within("--cert"))
        };
        let Some(sizes) = sizes else { return reserve(root, question) };
        sizes.boards.iter().try_for_each(|board| {
            let path = if sizes.is_range { root.join(board.to_string()) } else { root.clone() };
            reserve(&path, &Claim { size: Size::Board(board.clone()), ..question.clone() })
        })
    }

    /// Saves the certificate, if that was asked for. Returns the folder that now holds it.
    pub(super) fn keep(&self, answer: &Answer) -> Result<Option<PathBuf>> {
        let verified = &answer.verified;
        let mut kept = self.kept();
        if !self.shared.figure.is_empty() {
            kept.figures.extend(describe::figures(verified));
            kept.patterns = verified.claim().patterns.patterns().to_vec();
        }
        let Some(mut path) = self.shared.cert.clone() else { return Ok(None) };
        if answer.in_range {
            path.push(verified.claim().size.to_string());
        }
        // A certificate whose check is cut short gets the benefit of the doubt.
        let verifies = || {
            let outcome = check::verify_folder(self.session(), &path, None);
            !outcome.is_err_and(|error| error.kind() == ErrorKind::Rejected)
        };
        let saved = folder::save(&path, verified.certificate(), verified.attachments(), verifies)?;
        let name = path.display();
        let holder = match &saved {
            Saved::Written { .. } => Some(path),
            Saved::Kept => {
                self.warn(format_args!("the certificate in {name} proves more, so it was kept"));
                None
            }
            Saved::Beside(beside) => {
                self.warn(format_args!(
                    "the certificate in {name} proves something that this one does not, so both \
                     were kept; `--using {name}` draws on both"
                ));
                Some(beside.clone())
            }
        };
        kept.in_range += usize::from(answer.in_range && holder.is_some());
        kept.saved.push(saved);
        Ok(holder)
    }

    /// Writes the figures, and clears away what replaced certificates have left.
    pub(super) fn finish_files(&self) -> Result<()> {
        let Kept { saved, in_range, mut figures, patterns } = std::mem::take(&mut *self.kept());
        saved.iter().for_each(Saved::remove_stale);
        if let Some(root) = self.shared.cert.as_ref().filter(|_| in_range > 0) {
            self.note(format_args!("certificates saved in {}, by size", root.display()));
        }
        let what = if figures.is_empty() { "the answer has no matrix; pattern" } else { "figure" };
        if figures.is_empty() {
            figures.extend(patterns.into_iter().map(Figure::from));
        }
        for path in self.shared.figure.iter().filter(|_| !figures.is_empty()) {
            let text = Format::of_file(path)?.render(&figures);
            folder::write_atomically(path, |out| out.write_all(text.as_bytes()))?;
            self.note(format_args!("{what} drawn in {}", path.display()));
        }
        Ok(())
    }

    /// Adds to what `--figure` draws.
    pub(super) fn add_figures(&self, figures: &[Figure]) {
        self.kept().figures.extend_from_slice(figures);
    }
}
