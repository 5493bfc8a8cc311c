//! What the certificates given with `--using` say about fixed count.

use std::sync::Arc;

use itertools::Itertools;

use crate::certificate::fixed::{Evidence, ProvedBoard, Theorem};
use crate::certificate::{self, EveryBoard};
use crate::check::Verified;
use crate::fact::Verdict;
use crate::matrix::Family;
use crate::solve::Context;

/// The evidence about fixed count of this family among the certificates given.
pub(super) fn given<'c>(
    context: &'c Context,
    family: &Family,
) -> impl Iterator<Item = (&'c Verified, &'c Evidence)> {
    context.using.iter().filter_map(move |verified| match verified.evidence() {
        certificate::Evidence::Fixed(evidence) if verified.fact().patterns == *family => {
            Some((verified, &**evidence))
        }
        _ => None,
    })
}

/// The boards on which the certificates given prove fixed count, one at a time.
pub(super) fn given_boards(context: &Context, family: &Family) -> Vec<ProvedBoard> {
    let boards = given(context, family).flat_map(|(verified, evidence)| {
        match (evidence, verified.fact().question.board()) {
            (Evidence::Boards(boards), _) => boards.clone(),
            (Evidence::Board(proof), Some(size)) if verified.verdict() == Verdict::Fixed => {
                vec![ProvedBoard { size: size.clone(), proof: proof.clone() }]
            }
            _ => Vec::new(),
        }
    });
    boards.unique_by(|board| board.size.clone()).collect()
}

/// The proof of fixed count on every board on which an answer rests, whatever its question.
pub(crate) fn theorem_of(answer: &Verified) -> Option<Theorem> {
    answer.every_board().into_iter().find_map(|theorem| match theorem {
        EveryBoard::FixedCount(theorem) => Some(*theorem),
        _ => None,
    })
}

pub(super) fn given_theorem(context: &Context, family: &Family) -> Option<Theorem> {
    let answers = context.using.iter().filter(|answer| answer.fact().patterns == *family);
    answers.filter_map(theorem_of).next()
}

/// Adds an answer to the certificates in hand, if it holds a theorem that serves other boards too.
pub(crate) fn keep_theorem(context: &mut Context, answer: &Verified) {
    if theorem_of(answer).is_some() && given_theorem(context, &answer.fact().patterns).is_none() {
        Arc::make_mut(&mut context.using).push(answer.clone());
    }
}
