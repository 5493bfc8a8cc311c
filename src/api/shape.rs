//! Shaped boards, as far as they need no search. See `docs/shapes.md`.

use super::answer::Answer;
use super::checker::Checker;
use crate::certificate::{Evidence, Finding, shaped};
use crate::check::{self, Memo};
use crate::error::Error;
use crate::fact::Question;
use crate::matrix::{Copies, Family, Matrix, Shape};
use crate::notation::shapes;

impl Checker {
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

    /// As [`Checker::inspect`], on a shape.
    ///
    /// # Errors
    ///
    /// Also if the matrix has a 1 outside the shape.
    pub fn inspect_on(
        &self,
        patterns: &Family,
        shape: &Shape,
        matrix: &Matrix,
    ) -> Result<Answer, Error> {
        shape.require_dimension_of(patterns)?;
        shape.require_holds(matrix)?;
        let (question, memo) = (
            Question::Shaped(shape.clone(), Question::Inspect(matrix.clone()).into()),
            Memo::default(),
        );
        let finding =
            Finding::new(patterns, question, Evidence::Shaped(shaped::Evidence::Matrix.into()));
        check::certify(self.session(&memo), finding).map(|verified| Answer::checked(verified, memo))
    }
}

impl Answer {
    /// The shape that the claim is about, unless it is about full boards.
    pub fn shape(&self) -> Option<&Shape> {
        self.verified.fact().question.shape()
    }
}
