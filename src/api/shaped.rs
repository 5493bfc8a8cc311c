//! Asking about a shaped board. See `docs/shapes.md`.

use std::collections::BTreeMap;

use super::answer::Answer;
use super::game::GameMethod;
use super::search::Search;
use crate::check::Verified;
use crate::error::Error;
use crate::fact::Measure;
use crate::matrix::{Family, Matrix, Shape};
use crate::search::extremal;
use crate::search::shaped::{self, Shaped};
use crate::solve::{Context, choices};

/// Questions about one family on one shape, which share one time limit and what they learn.
#[must_use]
pub struct ShapedStudy {
    context: Context,
    patterns: Family,
    shape: Shape,
    given: Vec<Verified>,
}

impl Search {
    /// Begins a series of questions about a shaped board, and starts its clock. Of the answers
    /// given with [`Search::using`], it takes only those about this very shape.
    ///
    /// # Errors
    ///
    /// If the shape and the patterns differ in dimension.
    pub fn shaped(&self, patterns: &Family, shape: &Shape) -> Result<ShapedStudy, Error> {
        shape.require_dimension_of(patterns)?;
        choices::require_direct(self.encoding)?;
        let is_about = |given: &&Verified| {
            given.fact().patterns == *patterns && given.fact().question.shape() == Some(shape)
        };
        let given = self.using.iter().filter(is_about).cloned().collect();
        let context = Context { using: Default::default(), ..self.context(self.checker.start()) };
        Ok(ShapedStudy { context, patterns: patterns.clone(), shape: shape.clone(), given })
    }
}

impl ShapedStudy {
    /// Do all maximal matrices on the shape have the same weight?
    pub fn fixed(&mut self) -> Result<Answer, Error> {
        self.ask(shaped::fixed)
    }

    /// The most ones in an avoider.
    pub fn ex(&mut self) -> Result<Answer, Error> {
        self.ask(|on| shaped::measure(on, Measure::Ex))
    }

    /// The fewest ones in a maximal matrix.
    pub fn sat(&mut self) -> Result<Answer, Error> {
        self.ask(|on| shaped::measure(on, Measure::Sat))
    }

    /// The fewest ones in a semisaturating matrix.
    pub fn ssat(&mut self) -> Result<Answer, Error> {
        self.ask(shaped::ssat)
    }

    /// The weights of maximal matrices, with a matrix for each.
    pub fn spectrum(&mut self) -> Result<Answer, Error> {
        self.ask(|on| shaped::measure(on, Measure::Spectrum))
    }

    /// How many maximal matrices there are of each weight. These counts are not certified.
    pub fn counts(&self) -> Result<BTreeMap<usize, u64>, Error> {
        shaped::counts(self.setting())
    }

    /// How the game ends, from a position or else from the empty shape. Pairings and unrolled
    /// strategies are refused, as they are for a full box.
    pub fn game(
        &mut self,
        from: Option<&Matrix>,
        players: usize,
        method: GameMethod,
    ) -> Result<Answer, Error> {
        self.ask(|on| shaped::game(on, from, players, method.into()))
    }

    /// As [`Study::list`](crate::Study::list).
    pub fn list(&self, value: &Answer) -> Result<Answer, Error> {
        extremal::list(&self.context, &value.verified)
            .map(|list| Answer::found(list, &self.context.stop))
    }

    fn setting(&self) -> Shaped<'_> {
        Shaped {
            context: &self.context,
            family: &self.patterns,
            shape: &self.shape,
            given: &self.given,
        }
    }

    fn ask(
        &mut self,
        search: impl FnOnce(Shaped) -> Result<Verified, Error>,
    ) -> Result<Answer, Error> {
        let verified = search(self.setting())?;
        self.given.push(verified.clone());
        Ok(Answer::found(verified, &self.context.stop))
    }
}
