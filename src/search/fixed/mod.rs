//! Whether all maximal matrices have one weight. The methods are described in `docs/fixed.md`.

mod counter;
mod given;
mod grouping;
mod larger_boards;
mod one_board;

use std::sync::mpsc;
use std::time::Duration;

pub(crate) use given::{keep_theorem, theorem_of};
pub use one_board::Method;

pub(crate) use one_board::on_board;

use self::counter::Pair;
use self::given::{given, given_boards, given_theorem};
use crate::certificate::fixed::{Evidence, Theorem};
use crate::certificate::{self, Finding};
use crate::check::Verified;
use crate::error::{Attempt, Result};
use crate::fact::Question;
use crate::fact::Verdict;
use crate::matrix::{Family, Size};
use crate::search::law::{features, prover::Prover};
use crate::solve::Context;

/// A law that passes its first tests is nearly always true, and its proof should not share a core.
const THEOREM_HEAD_START: Duration = Duration::from_secs(8);

fn by_proof(family: &Family, size: Size, evidence: Evidence) -> Finding {
    Finding::new(family, Question::Fixed(size), certificate::Evidence::Fixed(Box::new(evidence)))
}

fn by_counterexample(family: &Family, pair: Pair) -> Finding {
    let size = Size::Board(pair[0].board().clone());
    by_proof(family, size, Evidence::Counterexample).with_matrices(pair)
}

/// A checked proof of fixed count on every board, if one is found within the context's limits.
/// Returns `None` within milliseconds for most patterns that have a small counterexample.
pub(crate) fn theorem(context: &Context, family: &Family) -> Result<Option<Theorem>> {
    let search = || match given_theorem(context, family) {
        Some(theorem) => Ok(Some(theorem)),
        None if features::folds(family, &context.stop)?.is_none() => Ok(None),
        None if larger_boards::glance(context, family)?.is_some() => Ok(None),
        None => Prover::new(context, family).theorem(context),
    };
    Ok(search().unless_stopped()?.flatten())
}

/// Fixed count on every board. Without a deadline this may never end.
pub(crate) fn every_board(context: &Context, family: &Family) -> Result<Verified> {
    let finding = match given(context, family).find(|(v, _)| v.verdict() == Verdict::NotFixed) {
        Some((refuted, _)) => return Ok(refuted.clone()),
        None => match given_theorem(context, family) {
            Some(theorem) => by_proof(family, Size::All, Evidence::Theorem(theorem)),
            None => search_every_board(context, family)?,
        },
    };
    context.certify(finding)
}

fn search_every_board(context: &Context, family: &Family) -> Result<Finding> {
    if let Some(pair) = larger_boards::glance(context, family).unless_stopped()?.flatten() {
        return Ok(by_counterexample(family, pair));
    }
    let mut boards = given_boards(context, family);
    let proved = |theorem| by_proof(family, Size::All, Evidence::Theorem(theorem));
    let refuted = |pair| by_counterexample(family, pair);
    let found = race(
        context,
        THEOREM_HEAD_START,
        |context| Ok(Prover::new(context, family).theorem(context)?.map(proved)),
        |context| Ok(larger_boards::search(context, family, &mut boards)?.map(refuted)),
    )?;
    boards.sort_by(|a, b| a.size.cmp(&b.size));
    Ok(found.unwrap_or_else(|| by_proof(family, Size::All, Evidence::Boards(boards))))
}

/// Runs two searches side by side until one finds something. The favourite usually needs only
/// moments, so the other waits until it has given up or used its head start.
fn race(
    context: &Context,
    head_start: Duration,
    favourite: impl FnOnce(&Context) -> Result<Option<Finding>> + Send,
    other: impl FnOnce(&Context) -> Result<Option<Finding>>,
) -> Result<Option<Finding>> {
    let finish = |context: &Context, outcome: Result<Option<Finding>>| {
        let outcome = outcome.if_feasible().map(Option::flatten);
        if !matches!(outcome, Ok(None)) {
            context.stop.raise();
        }
        outcome
    };
    let head_start = head_start.min(context.stop.time_left().map_or(head_start, |left| left / 4));
    let (running, ended) = mpsc::channel::<()>();
    let (first, second) = context.side_by_side(
        move |context| {
            let _until_this_ends = running;
            finish(context, favourite(context))
        },
        |shared| {
            let _ = ended.recv_timeout(head_start);
            let context = &Context { threads: context.threads, ..shared.clone() };
            finish(context, context.stop.poll().and_then(|()| other(context)))
        },
    );
    Ok(second?.or(first?))
}

#[cfg(test)]
mod tests;
