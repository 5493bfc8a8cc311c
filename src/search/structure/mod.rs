//! Fixed count from the way one pattern is built. See `docs/methods.md`.
//!
//! A pattern that is made of pure blocks has it, and one with a part that fails has not.

mod blocks;
mod cropping;
mod obstructions;
mod whole;
mod zeros;

use itertools::Itertools;

pub(crate) use self::blocks::derive;
pub(crate) use self::cropping::{Cropping, Failure};
pub(crate) use self::whole::refute_briefly;
use crate::error::Result;
use crate::matrix::{Copies, Family, Matrix, Shape, Shapes, Symmetry};
use crate::rules::Known;
use crate::rules::purity::PureCount;
use crate::solve::Context;

/// Whether the family is one pattern whose blocks give it fixed count.
pub(crate) fn is_built(family: &Family) -> bool {
    family.single().is_some_and(|pattern| derive(pattern, Shapes::Boards).is_some())
}

/// Proves the pattern pure on these shapes, if the rules give that, and says whether they do.
pub(crate) fn prove_pure(
    context: &Context,
    known: &mut Known,
    pattern: &Matrix,
    shapes: Shapes,
) -> Result<bool> {
    let Some(steps) = derive(pattern, shapes) else { return Ok(false) };
    steps.into_iter().try_for_each(|step| context.prove(known, step).map(drop)).map(|()| true)
}

/// Proves the count on every board, if the family is one pattern of pure blocks.
pub(crate) fn prove_count(context: &Context, known: &mut Known) -> Result<()> {
    if let (Some(pattern), None) = (known.family().single().cloned(), known.count())
        && prove_pure(context, known, &pattern, Shapes::Boards)?
    {
        context.prove(known, PureCount::default())?;
    }
    Ok(())
}

/// The same on a shape that is convex, perhaps when it is read backwards along some axes.
pub(crate) fn prove_count_on(context: &Context, known: &mut Known, shape: &Shape) -> Result<()> {
    let Some(pattern) = known.family().single().cloned() else { return Ok(()) };
    let dimension = pattern.board().dimension();
    // The rules are the same after a half turn, so the first axis can stay.
    for reversed in (1..dimension).powerset() {
        let mirror = Symmetry::reversing(dimension, &reversed);
        let image = mirror.image(&pattern);
        let corners = image.get(0) && image.get(image.board().cells() - 1);
        if (shape.copies() == Copies::Inside || corners)
            && derive(&image, Shapes::Boards).is_some()
            && let Some(shapes) = Shapes::of(&mirror.image(shape.cells()))
            && prove_pure(context, known, &image, shapes)?
        {
            return context
                .prove(known, PureCount { shape: Some(shape.clone()), reversed })
                .map(drop);
        }
        context.stop.check_limits()?;
    }
    Ok(())
}

#[cfg(test)]
mod tests;
