//! Whether all maximal matrices have one weight. The methods are described in `docs/fixed.md`.

mod counter;
mod examples;
mod extras;
mod features;
mod grouping;
mod growing;
mod guess;
mod in_hand;
mod induction;
mod one_board;
mod prover;
mod rewrite;
mod samples;
mod sparse;
mod vocabulary;

use std::sync::mpsc;
use std::time::Duration;

pub(crate) use in_hand::{keep_theorem, theorem_of};
pub(crate) use one_board::{Method, on_board};

use self::counter::Pair;
use self::in_hand::{given, given_boards, given_theorem};
use self::prover::Prover;
use crate::certificate::fixed::{Evidence, Theorem};
use crate::certificate::{self, Claim, Command, Verdict};
use crate::check::Verified;
use crate::error::{Attempt, Result};
use crate::matrix::{Family, Size};
use crate::solve::Context;

/// A law that passes its first tests is nearly always true, and its proof should not share a core.
const THEOREM_HEAD_START: Duration = Duration::from_secs(8);

/// What a search ends with.
enum Finding {
    Counterexample(Pair),
    Proof(Evidence),
}

impl Finding {
    fn theorem(theorem: Theorem) -> Self {
        Self::Proof(Evidence::Theorem(theorem))
    }

    fn certify(self, context: &Context, family: &Family, size: Size) -> Result<Verified> {
        let (question, evidence) = match self {
            Self::Counterexample(pair) => {
                let question = Claim::on_board(Command::Fixed, family, pair[0].board());
                (question.with("matrices", &pair), Evidence::Counterexample)
            }
            Self::Proof(evidence) => (Claim::about(Command::Fixed, family, size), evidence),
        };
        context.certify(&question, certificate::Evidence::Fixed(Box::new(evidence)))
    }
}

/// A checked proof of fixed count on every board, if one is found within the context's budget.
/// Returns `None` within milliseconds for most patterns that have a small counterexample.
pub(crate) fn theorem(context: &Context, family: &Family) -> Result<Option<Theorem>> {
    let search = || match given_theorem(context, family) {
        Some(theorem) => Ok(Some(theorem)),
        None if features::folds(family).is_none() => Ok(None),
        None if growing::glance(context, family)?.is_some() => Ok(None),
        None => Prover::new(context, family).theorem(context),
    };
    Ok(context.attempt(search)?.flatten())
}

/// Fixed count on every board. Without a deadline this may never end.
pub(crate) fn every_board(context: &Context, family: &Family) -> Result<Verified> {
    let finding = match given(context, family).find(|(v, _)| v.verdict() == Verdict::NotFixed) {
        Some((refuted, _)) => return Ok(refuted.clone()),
        None => match given_theorem(context, family) {
            Some(theorem) => Finding::theorem(theorem),
            None => search_every_board(context, family)?,
        },
    };
    finding.certify(context, family, Size::All)
}

fn search_every_board(context: &Context, family: &Family) -> Result<Finding> {
    if let Some(pair) = context.attempt(|| growing::glance(context, family))?.flatten() {
        return Ok(Finding::Counterexample(pair));
    }
    let mut boards = given_boards(context, family);
    let found = race(
        context,
        THEOREM_HEAD_START,
        |context| Ok(Prover::new(context, family).theorem(context)?.map(Finding::theorem)),
        |context| Ok(growing::search(context, family, &mut boards)?.map(Finding::Counterexample)),
    )?;
    boards.sort_by(|a, b| a.size.cmp(&b.size));
    Ok(found.unwrap_or(Finding::Proof(Evidence::Boards(boards))))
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
            context.budget.interrupt.raise();
        }
        outcome
    };
    let head_start = head_start.min(context.budget.time_left().map_or(head_start, |left| left / 4));
    let (running, ended) = mpsc::channel::<()>();
    let (first, second) = context.side_by_side(
        move |context| {
            let _until_this_ends = running;
            finish(context, favourite(context))
        },
        |shared| {
            let _ = ended.recv_timeout(head_start);
            let context = &Context { threads: context.threads, ..shared.clone() };
            finish(context, context.budget.poll().and_then(|()| other(context)))
        },
    );
    Ok(second?.or(first?))
}

#[cfg(test)]
mod tests;
