//! Matrices and sizes from text, and matrices as text. See `docs/notation.md`.

use avoidsat_kernel::scan::strip::Strip;

use super::answer::Answer;
use super::checker::Checker;
use crate::error::Error;
use crate::matrix::{Board, Family, Matrix};
use crate::notation::argument;
use crate::notation::read::Role;
use crate::notation::sizes::{Sizes, Strips};
use crate::report::figure::{self, Figure};

/// A family from arguments as the command line takes them: each is a matrix such as `101/010`, a
/// name such as `perm:2413`, the path of a file or a certificate, or `-` for standard input.
///
/// # Errors
///
/// If an argument cannot be read, or could mean two things.
pub fn read_patterns(arguments: &[impl AsRef<str>]) -> Result<Family, Error> {
    Checker::new().memory(u64::MAX).read_patterns(arguments)
}

/// The matrices that such an argument spells, names, or points to.
///
/// # Errors
///
/// As [`read_patterns`].
pub fn read_matrices(argument: &str) -> Result<Vec<Matrix>, Error> {
    Checker::new().memory(u64::MAX).read_matrices(argument)
}

/// The one matrix that such an argument spells, names, or points to.
///
/// # Errors
///
/// As [`read_patterns`], and if there are several.
pub fn read_matrix(argument: &str) -> Result<Matrix, Error> {
    Checker::new().memory(u64::MAX).read_matrix(argument)
}

impl Checker {
    /// As [`read_patterns`], within this checker's limits.
    ///
    /// # Errors
    ///
    /// As there, and if a large file or a silent pipe outlasts the limits.
    pub fn read_patterns(&self, arguments: &[impl AsRef<str>]) -> Result<Family, Error> {
        argument::family(arguments, &self.start())
    }

    /// As [`read_matrices`], within this checker's limits.
    ///
    /// # Errors
    ///
    /// As [`Self::read_patterns`].
    pub fn read_matrices(&self, argument: &str) -> Result<Vec<Matrix>, Error> {
        argument::matrices(argument, Role::Matrices, &self.start())
    }

    /// As [`read_matrix`], within this checker's limits.
    ///
    /// # Errors
    ///
    /// As [`Self::read_patterns`], and if there are several.
    pub fn read_matrix(&self, argument: &str) -> Result<Matrix, Error> {
        argument::matrix(argument, &self.start())
    }
}

/// The boards that a size such as `6`, `4x7` or `4x3..9` names for these patterns, smallest first.
///
/// # Errors
///
/// If it is no size, or has another dimension.
pub fn boards(size: &str, patterns: &Family) -> Result<Vec<Board>, Error> {
    Sizes::parse(size, patterns).map(|sizes| sizes.boards)
}

/// The strips that a size such as `5xn` or `2..5xn` names, lowest first. `None` if no side is `n`.
///
/// # Errors
///
/// As [`boards`], and if several sides are `n`.
pub fn strips(size: &str, patterns: &Family) -> Result<Option<Vec<Strip>>, Error> {
    Ok(Strips::parse(size, patterns)?.map(|strips| strips.all))
}

/// A way to write matrices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Drawing {
    /// Side by side, for a terminal
    #[default]
    Text,
    /// One a line, as in 101/010
    Inline,
    /// A display for each, which needs only amsmath
    Latex,
    /// One picture
    Svg,
}

impl Drawing {
    pub(crate) fn render(self, figures: &[Figure]) -> String {
        match self {
            Self::Text => figure::text(figures),
            Self::Inline => figures.iter().map(|figure| figure.matrix.to_string() + "\n").collect(),
            Self::Latex => figure::latex(figures),
            Self::Svg => figure::svg(figures),
        }
    }
}

/// Writes matrices in a form that [`read_matrices`] reads back.
pub fn draw(matrices: &[Matrix], drawing: Drawing) -> String {
    drawing.render(&matrices.iter().cloned().map(Figure::from).collect::<Vec<_>>())
}

impl Answer {
    /// Draws the answer's matrices. An inspected one has its copy or its open cells marked.
    pub fn draw(&self, drawing: Drawing) -> String {
        drawing.render(&Figure::all_of(&self.verified))
    }
}
