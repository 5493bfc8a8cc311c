//! Matrices and shapes from text, and matrices as text. See `docs/notation.md`.

use std::io::Write;
use std::path::Path;

use super::answer::Answer;
use super::search::Checker;
use crate::error::Error;
use crate::formats::stoppable::Stoppable;
use crate::matrix::{Copies, Family, Matrix, Shape};
use crate::notation::read::Role;
use crate::notation::{argument, shapes};
use crate::report::figure::{Drawing, Figure};
use crate::store::output;

impl Checker {
    /// A family from arguments as the command line takes them: each is a matrix such as `101/010`,
    /// a name such as `perm:2413`, the path of a file or a certificate, or `-` for standard input.
    ///
    /// # Errors
    ///
    /// If an argument cannot be read, could mean two things, or outlasts the limits.
    pub fn read_patterns(&self, arguments: &[impl AsRef<str>]) -> Result<Family, Error> {
        argument::family(arguments, &self.start())
    }

    /// The matrices that such an argument spells, names, or points to.
    ///
    /// # Errors
    ///
    /// As [`Self::read_patterns`].
    pub fn read_matrices(&self, argument: &str) -> Result<Vec<Matrix>, Error> {
        argument::matrices(argument, Role::Matrices, &self.start())
    }

    /// The one matrix that such an argument spells, names, or points to.
    ///
    /// # Errors
    ///
    /// As [`Self::read_patterns`], and if there are several.
    pub fn read_matrix(&self, argument: &str) -> Result<Matrix, Error> {
        argument::matrix(argument, &self.start())
    }

    /// A shape from an argument as `--cells` takes it: a name such as `staircase:6`, or a matrix
    /// whose ones are the available cells.
    ///
    /// # Errors
    ///
    /// If it names no shape, and cannot be read as one matrix.
    pub fn read_shape(&self, argument: &str, copies: Copies) -> Result<Shape, Error> {
        let cells = shapes::parse(argument).unwrap_or_else(|| self.read_matrix(argument));
        cells.map(|cells| Shape::new(cells, copies))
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
        output::buffered(out, |out| drawing.write(&figures, &mut Stoppable::new(out, &stop)))
            .map_err(|cause| output::failed(Path::new("the drawing"), cause))
    }
}

impl Answer {
    /// Draws the answer's matrices. An inspected one has its copy or its open cells marked.
    pub fn draw(&self, drawing: Drawing) -> String {
        drawing.render(&Figure::all_of(&self.verified))
    }
}
