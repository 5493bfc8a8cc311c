//! Which patterns up to a shape may have fixed count.

use serde::Serialize;

use super::Reader;
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Matrix};
use crate::rules::Lemma;

/// A pattern that fits the shape in some orientation, and has fixed count, is an image of one of
/// these once its outer empty lines are gone. Nothing is claimed of the patterns that are listed,
/// nor, unless the question takes them in, of patterns with an empty line.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Survivors {
    pub unrefuted: Vec<Matrix>,
}

impl Reader<'_, '_> {
    pub(super) fn census(&mut self, shape: &Board, empty_lines: bool) -> Result<Survivors> {
        // So the claim's `patterns` says the same as its `shape`.
        let is_full =
            |pattern: &Matrix| pattern.board() == shape && pattern.weight() == shape.cells();
        let names_shape = self.known.family().single().is_some_and(is_full);
        require!(names_shape, Rejected, "the pattern of a census is its shape, filled with ones");
        let found = self.known.general(|lemma| match lemma {
            Lemma::Unrefuted { shape: own, classes } if own == shape => Some(classes),
            _ => None,
        });
        let Some(classes) = self.cite(found.last()) else {
            fail!(Rejected, "no step is a census of {shape}");
        };
        let asked = classes.iter().filter(|class| empty_lines || !class.has_empty_line());
        Ok(Survivors { unrefuted: asked.cloned().collect() })
    }
}
