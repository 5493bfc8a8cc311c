//! Saving and drawing, within a checker's limits.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::Checker;
use crate::api::{Answer, Drawing};
use crate::claim::Fact;
use crate::error::Error;
use crate::formats::stoppable::Stoppable;
use crate::matrix::Matrix;
use crate::report::figure::{self, Figure};
use crate::store::{Saved, Saving, output};

impl Checker {
    /// As [`Answer::save`]. The limits end the wait for another writer and the check of a
    /// certificate that is there already; both certificates are then kept.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written, or holds a certificate of another question.
    pub fn save(&self, answer: &Answer, folder: impl AsRef<Path>) -> Result<PathBuf, Error> {
        let folder = folder.as_ref();
        let saved = self.store(answer, folder, &[])?;
        saved.remove_stale();
        Ok(if let Saved::Beside(beside) = saved { beside } else { folder.to_owned() })
    }

    pub(crate) fn store(
        &self,
        answer: &Answer,
        folder: &Path,
        known: &[Fact],
    ) -> Result<Saved, Error> {
        let (verified, solver, stop) = (&answer.verified, answer.solver(), &self.start());
        Saving { verified, solver, known, stop, threads: self.cores() }.save(folder)
    }

    /// Writes matrices in a form that [`Checker::read_matrices`] reads back.
    ///
    /// # Errors
    ///
    /// Those of the writer, and [`ErrorKind::Stopped`](crate::ErrorKind::Stopped) at a limit.
    pub fn draw(
        &self,
        matrices: &[Matrix],
        drawing: Drawing,
        out: impl Write,
    ) -> Result<(), Error> {
        let (figures, stop) =
            (Vec::from_iter(matrices.iter().cloned().map(Figure::from)), self.start());
        output::buffered(out, |out| drawing.writer()(&figures, &mut Stoppable::new(out, &stop)))
            .map_err(|cause| output::failed(Path::new("the drawing"), cause))
    }
}

impl Drawing {
    pub(crate) fn writer(self) -> figure::Writer {
        match self {
            Self::Text => figure::write_text,
            Self::Inline => figure::write_inline,
            Self::Latex => figure::write_latex,
            Self::Svg => figure::write_svg,
        }
    }
}
