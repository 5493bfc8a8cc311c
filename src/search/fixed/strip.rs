//! Fixed count on every length of a strip.

use std::sync::Arc;

use super::sampling::{enlarge, sample_briefly};
use super::{Laws, crop, is_refuted, refute, refuted_on, refuted_within};
use crate::claim::{self, Question, Scope, Verdict};
use crate::error::{Attempt, Result};
use crate::matrix::Objective;
use crate::rules::Known;
use crate::rules::scanned::{self, EveryLength};
use crate::scan::strip::{Profile, Strip};
use crate::search::portfolio::{Portfolio, SECOND, Turn};
use crate::search::structure::{self, Cropping};
use crate::solve::{Context, Method};

/// Matrices are sampled on so many lengths, from the longest pattern's on.
const SAMPLED_LENGTHS: usize = 6;

pub(super) fn settle(
    context: &Context,
    known: &mut Known,
    strip: &Strip,
    method: Method,
) -> Result<()> {
    let (scope, mut laws) =
        (Scope::Strip(strip.clone()), Laws::by(context, known.family(), method));
    let is_settled = |known: &mut Known| {
        let read = claim::answer(known, Question::Fixed(scope.clone()), &context.last_session())?;
        Ok(read.verdict() == Verdict::Fixed || refuted_within(known, &scope).is_some())
    };
    let is_built = structure::is_built(known.family());
    let by_graph = method == Method::Strip || method == Method::Auto && !is_built;
    Portfolio::new()
        .with(!is_built, SECOND, |known, turn| sample_lengths(known, turn, strip))
        .with(by_graph, SECOND, |known, turn| compare_extremes(known, turn, strip))
        .with(!is_built, SECOND, |known, turn| enlarge_a_failure(known, turn, strip))
        .with(method != Method::Strip, 2 * SECOND, |known, turn| laws.theorem(known, turn))
        .run(context, known, is_settled)
}

fn sample_lengths(known: &mut Known, context: &Context, strip: &Strip) -> Result<Turn> {
    for length in (known.family().extent()[strip.axis()]..).take(SAMPLED_LENGTHS) {
        let on = &strip.board(length)?.into();
        sample_briefly(known, context, on)?;
        if is_refuted(known, on) {
            break;
        }
    }
    Ok(Turn::Pass)
}

/// A counterexample elsewhere rules out a law, and may show again on a board of the strip around it.
fn enlarge_a_failure(known: &mut Known, context: &Context, strip: &Strip) -> Result<Turn> {
    if let Some(pattern) = known.family().single().filter(|_| refuted_on(known).is_none()) {
        let (mut parts, moment) =
            (Cropping::new(context, pattern), context.with_budget(SECOND / 4));
        crop(&mut parts, known, &moment, Method::Auto).if_feasible()?;
    }
    let Some(small) = refuted_on(known) else { return Ok(Turn::Pass) };
    let board = strip.board(small.sides()[strip.axis()])?;
    if small.fits_in(&board) { enlarge(known, context, &board) } else { Ok(Turn::Pass) }
}

/// Works out ex and sat on every length. The first length on which they differ is a counterexample.
fn compare_extremes(known: &mut Known, context: &Context, strip: &Strip) -> Result<Turn> {
    context.report(format_args!("{strip}: walking through the states"));
    let mut profile = |objective| -> Result<Arc<Profile>> {
        let found = scanned::profile(&context.limited_session(), known.family(), strip, objective)?;
        context.prove(known, EveryLength { strip: strip.clone(), objective }).map(|_| found)
    };
    let (most, least) = (profile(Objective::Ex)?, profile(Objective::Sat)?);
    // Two lines that agree twice are one.
    let mut lengths = 1..=most.linear.from.max(least.linear.from) + 1;
    if let Some(length) = lengths.find(|&length| most.at(length) != least.at(length)) {
        let on = &strip.board(length)?.into();
        refute(context, known, on, [&least.matrix(length)?, &most.matrix(length)?])?;
    }
    Ok(Turn::Over)
}
