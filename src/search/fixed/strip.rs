//! Fixed count on every length of a strip.

use std::sync::Arc;

use super::sampling::sample_briefly;
use super::{Laws, is_refuted, refute, refuted_within};
use crate::claim::{self, Question, Scope, Verdict};
use crate::error::Result;
use crate::matrix::Objective;
use crate::rules::Known;
use crate::rules::scanned::{self, EveryLength};
use crate::scan::strip::{Profile, Strip};
use crate::search::portfolio::{Portfolio, SECOND, Turn};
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
    Portfolio::new()
        .with(true, SECOND, |known, turn| sample_lengths(known, turn, strip))
        .with(method != Method::Strip, 2 * SECOND, |known, turn| laws.theorem(known, turn))
        .with(matches!(method, Method::Auto | Method::Strip), 2 * SECOND, |known, turn| {
            compare_extremes(known, turn, strip)
        })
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

/// Works out ex and sat on every length. The first length on which they differ is a counterexample.
fn compare_extremes(known: &mut Known, context: &Context, strip: &Strip) -> Result<Turn> {
    context.report(format_args!("{strip}: walking through the states"));
    let mut profile = |objective| -> Result<Arc<Profile>> {
        let found = scanned::profile(&context.limited_session(), known.family(), strip, objective)?;
        context.prove(known, EveryLength { strip: strip.clone(), objective }).map(|_| found)
    };
    let (most, least) = (profile(Objective::Ex)?, profile(Objective::Sat)?);
    // Two lines that agree twice are one.
    let mut lengths = 1..=most.from().max(least.from()) + 1;
    if let Some(length) = lengths.find(|&length| most.at(length) != least.at(length)) {
        let on = &strip.board(length)?.into();
        refute(context, known, on, [&least.matrix(length)?, &most.matrix(length)?])?;
    }
    Ok(Turn::Over)
}
