//! Finds pairings that win on every board of a kind. See `encodings/game-uniform.md`.

mod named;
mod trial;

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;

use self::trial::Trial;
use super::shortcuts::pairing_containment;
use super::sketch::most_empty_lines;
use crate::certificate::EveryBoard;
use crate::certificate::game::{Evidence, PairedBoard, Pairing};
use crate::check::Verified;
use crate::check::game::Game;
use crate::check::game::rules::{self, rule};
use crate::encode::game::{Laid, Scheme, Uniform, pairing};
use crate::error::{Attempt, Result};
use crate::fact::game::{Rule, Sides};
use crate::matrix::{Board, Family, Matrix};
use crate::notation::rule::covers;
use crate::solve::{Context, Outcome, Tuning};
use crate::stop::Stop;

/// A pairing with a larger template, or with more or larger small boards, is not tried.
const TEMPLATE_CELLS: usize = 1024;
const SMALL_BOARDS: usize = 1024;
const SMALL_BOARD_CELLS: usize = 10_000;
/// The conflicts allowed on one small board.
const CONFLICTS: u32 = 200_000;

/// The pairings on which an answer rests.
fn pairings_of(answer: &Verified) -> impl Iterator<Item = Pairing> + use<> {
    answer.every_board().into_iter().filter_map(|theorem| match theorem {
        EveryBoard::Pairing(pairing) => Some(*pairing),
        _ => None,
    })
}

/// The pairings for this family in the certificates in hand.
pub(crate) fn given(context: &Context, family: &Family) -> Vec<Pairing> {
    let answers = context.using.iter().filter(|answer| answer.fact().patterns == *family);
    answers.flat_map(pairings_of).unique_by(|pairing| pairing.uniform.clone()).collect()
}

/// Adds an answer to the certificates in hand, if it holds a new pairing, which serves other boards.
pub(crate) fn keep(context: &mut Context, answer: &Verified) {
    let known = given(context, &answer.fact().patterns);
    if pairings_of(answer).any(|new| known.iter().all(|old| old.uniform != new.uniform)) {
        Arc::make_mut(&mut context.using).push(answer.clone());
    }
}

/// The evidence for a game of two from the first of these pairings that decides it.
pub(super) fn apply(
    context: &Context,
    game: &Game,
    pairings: &[Pairing],
) -> Result<Option<Evidence>> {
    if game.players != 2 || pairings.is_empty() {
        return Ok(None);
    }
    let start = Start::of(context, game)?;
    for pairing in pairings {
        if let Some(opening) = start.opening(&Scheme::new(pairing.uniform.clone())?) {
            return Ok(Some(start.evidence(pairing.clone(), opening)));
        }
    }
    Ok(None)
}

/// The evidence for a game of two from a new pairing, if one is found within the limits.
pub(super) fn solve(context: &Context, game: &Game) -> Result<Option<Evidence>> {
    let (family, start) = (game.family, Start::of(context, game)?);
    let is_strip = game.board.sides().iter().any(|&side| named::pin(side).is_some())
        && game.board.sides().iter().any(|&side| named::pin(side).is_none());
    let mut prover = Prover::new(context, family);
    let mut search = || {
        let strips = is_strip.then(|| named::all(family, Some(game.board)));
        for uniform in named::all(family, None).chain(strips.into_iter().flatten()) {
            let wanted = |scheme: &Scheme| start.opening(scheme).is_some();
            if let Some((scheme, pairing)) = prover.attempt(uniform, wanted)? {
                return Ok(start.opening(&scheme).map(|opening| start.evidence(pairing, opening)));
            }
        }
        Ok(None)
    };
    Ok(search().unless_stopped()?.flatten())
}

/// Pairings for as many kinds of board as can be found within the limits, beside those in hand.
pub(super) fn rules(context: &Context, family: &Family) -> Result<Vec<Pairing>> {
    let with_rule = |pairing: Pairing| Ok((rule_of(&pairing)?, pairing));
    let mut found: Vec<_> =
        given(context, family).into_iter().map(with_rule).collect::<Result<_>>()?;
    let mut prover = Prover::new(context, family);
    for uniform in named::all(family, None) {
        let is_new = |scheme: &Scheme| !follows(&rule(scheme), found.iter().map(|old| &old.0));
        match prover.attempt(uniform, is_new).unless_stopped()? {
            Some(new) => found.extend(new.map(|(scheme, pairing)| (rule(&scheme), pairing))),
            None => break,
        }
    }
    for index in (0..found.len()).rev() {
        let others = found[..index].iter().chain(&found[index + 1..]).map(|other| &other.0);
        if follows(&found[index].0, others) {
            found.remove(index);
        }
    }
    Ok(found.into_iter().map(|(_, pairing)| pairing).collect())
}

/// Whether these pairings leave out no board.
pub(super) fn cover_every_board(pairings: &[Pairing]) -> Result<bool> {
    let rules: Vec<Rule> = pairings.iter().map(rule_of).try_collect()?;
    rules::cover_every_board(&rules, &Stop::default())
}

fn rule_of(pairing: &Pairing) -> Result<Rule> {
    Scheme::new(pairing.uniform.clone()).map(|scheme| rule(&scheme))
}

/// Whether the others seem to cover every board that a rule does, going by its first few.
fn follows<'r>(rule: &Rule, others: impl Iterator<Item = &'r Rule> + Clone) -> bool {
    let first = |&Sides { least, step }: &Sides| (0..4).map(move |i| least + i * step).dedup();
    let boards = rule.sides.iter().map(first).multi_cartesian_product();
    boards
        .filter(|sides| covers(rule, sides))
        .all(|sides| others.clone().any(|r| covers(r, &sides)))
}

/// The first position of a game.
struct Start<'a> {
    board: &'a Board,
    ones: BTreeSet<usize>,
    /// The legal moves, unless the board is empty.
    open: Option<Vec<usize>>,
}

impl<'a> Start<'a> {
    fn of(context: &Context, game: &Game<'a>) -> Result<Self> {
        let ones = game.from.into_iter().flat_map(Matrix::ones).collect();
        let start = game.from.map(|_| game.start(&context.limited_session())).transpose()?;
        Ok(Self { board: game.board, ones, open: start.map(|start| start.open) })
    }

    /// If the pairing would decide the game: the move after which it is respected, if one is needed.
    fn opening(&self, scheme: &Scheme) -> Option<Option<usize>> {
        let opening = restoring_move(&scheme.on(self.board)?, &self.ones)?;
        let legal = |(cell, open): (usize, &Vec<usize>)| open.binary_search(&cell).is_ok();
        opening.zip(self.open.as_ref()).is_none_or(legal).then_some(opening)
    }

    fn evidence(&self, pairing: Pairing, opening: Option<usize>) -> Evidence {
        let opening = opening.map(|cell| self.board.position(cell));
        Evidence::Paired { pairing: Some(Box::new(pairing)), opening }
    }
}

/// `Some(None)` if these ones respect the pairing, and `Some(Some(cell))` if they do with one more.
pub(crate) fn restoring_move(laid: &Laid, ones: &BTreeSet<usize>) -> Option<Option<usize>> {
    let others = ones.iter().filter(|&&cell| Some(cell) != laid.opening());
    let needed = laid.opening().into_iter().chain(others.map(|&cell| laid.partner(cell)));
    let missing = needed.filter(|cell| !ones.contains(cell)).at_most_one().ok()?;
    laid.is_respected_by(&ones.iter().copied().chain(missing).collect()).then_some(missing)
}

struct Prover<'a> {
    context: &'a Context,
    family: &'a Family,
    trial: Trial<'a>,
}

impl<'a> Prover<'a> {
    fn new(context: &'a Context, family: &'a Family) -> Self {
        context.report("game: looking for a pairing of every board");
        Self { context, family, trial: Trial::new(family, &context.stop) }
    }

    /// Proves the pairing if it is wanted, or else the same on the boards that hold the patterns:
    /// where a pattern has an empty line, only smaller ones may be at fault.
    fn attempt(
        &mut self,
        uniform: Uniform,
        wanted: impl Fn(&Scheme) -> bool,
    ) -> Result<Option<(Scheme, Pairing)>> {
        let roomy = roomy(self.family, &uniform);
        for uniform in [uniform].into_iter().chain(roomy) {
            self.context.stop.poll()?;
            let scheme = Scheme::new(uniform)?;
            if wanted(&scheme)
                && let Some(boards) = small_boards(self.family, &scheme)?
                && !self.trial.fails(&scheme, &boards, true)?
                && let Some(pairing) = self.prove(&scheme, boards)?
            {
                return Ok(Some((scheme, pairing)));
            }
        }
        Ok(None)
    }

    fn prove(&self, scheme: &Scheme, sizes: Vec<Board>) -> Result<Option<Pairing>> {
        let (context, family) = (self.context, self.family);
        let mut boards = Vec::new();
        for size in sizes {
            let Some(laid) = scheme.on(&size) else { return Ok(None) };
            let (position, partners) = laid.listed()?;
            let game = Game { family, board: &size, from: None, players: 2 };
            if !position.ones().all(|cell| game.allows_alone(&size.point(cell))) {
                return Ok(None);
            }
            let containment = pairing_containment(context, family, &size);
            let tuning = Tuning { conflicts: Some(CONFLICTS), ..Tuning::default() };
            let outcome = pairing(family, &position, &partners, &containment, &context.stop)
                .and_then(|formula| context.solve(&format!("pairing-{size}"), &formula, &tuning));
            let Some(Outcome::Refuted(refutation)) = outcome.if_feasible()? else {
                return context.stop.poll().map(|()| None);
            };
            boards.push(PairedBoard { size, containment, refutation });
        }
        Ok(Some(Pairing { uniform: scheme.uniform().clone(), boards }))
    }
}

/// In the checker's order. `None` if they are too many or too large.
fn small_boards(family: &Family, scheme: &Scheme) -> Result<Option<Vec<Board>>> {
    let boards = scheme.small_boards(family)?.take(SMALL_BOARDS + 1).collect::<Result<Vec<_>>>();
    let small = |board: &Board| board.cells() <= SMALL_BOARD_CELLS;
    Ok(boards.if_feasible()?.filter(|all| all.len() <= SMALL_BOARDS && all.iter().all(small)))
}

/// The pairing for only those boards that hold every pattern, if some pattern has an empty line.
fn roomy(family: &Family, uniform: &Uniform) -> Option<Uniform> {
    (0..family.dimension()).any(|axis| most_empty_lines(family, axis) > 0).then_some(())?;
    let (mut extent, mut roomy) = (family.extent(), uniform.clone());
    if let Some([a, b]) = uniform.exchanged {
        let longer = extent[a - 1].max(extent[b - 1]);
        (extent[a - 1], extent[b - 1]) = (longer, longer);
    }
    for (axis, side) in roomy.axes.iter_mut().zip(extent).filter(|(axis, _)| axis.step() > 0) {
        axis.least = (axis.least..).find(|&blocks| axis.side(blocks.into()) >= side)?;
    }
    (roomy != *uniform).then_some(roomy)
}
