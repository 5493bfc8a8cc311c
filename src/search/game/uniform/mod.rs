//! Finds pairings that win on every board of a kind. See `encodings/game-uniform.md`.

mod named;
mod trial;

use std::collections::BTreeSet;

use itertools::Itertools;

use self::trial::Trial;
use super::contest::Contest;
use super::shortcuts::pairing_containment;
use super::sketch::most_empty_lines;
use crate::claim::game::{Rule, Sides, rule};
use crate::encode::game::{Laid, Scheme, Uniform, pairing};
use crate::error::{Attempt, Result};
use crate::matrix::{Board, Family, Matrix};
use crate::rules::play::{Strategy, allows_alone};
use crate::rules::uniform::{PairedBoard, Pairing};
use crate::rules::{Known, Lemma};
use crate::search::portfolio::Turn;
use crate::solve::{Context, Outcome, Tuning};

/// A pairing with a larger template, or with more or larger small boards, is not tried.
const TEMPLATE_CELLS: usize = 1024;
const SMALL_BOARDS: usize = 1024;
const SMALL_BOARD_CELLS: usize = 10_000;
/// The conflicts allowed on one small board.
const CONFLICTS: u32 = 200_000;

/// The pairings that are proved.
pub(crate) fn schemes(known: &Known) -> impl Iterator<Item = &Scheme> {
    let pairings = known.general(|lemma| match lemma {
        Lemma::Pairing(scheme) => Some(scheme),
        _ => None,
    });
    pairings.map(|(scheme, _)| scheme)
}

pub(super) fn rules(known: &Known) -> impl Iterator<Item = Rule> {
    schemes(known).map(rule)
}

/// Decides a game of two by the first pairing in hand that fits it.
pub(super) fn apply(contest: &Contest, known: &mut Known, context: &Context) -> Result<()> {
    if schemes(known).next().is_none() {
        return Ok(());
    }
    let start = Start::of(contest, context)?;
    let opening = schemes(known).find_map(|scheme| start.opening(scheme));
    contest.propose(known, context, opening.map(|opening| (opening, Strategy::Uniform))).map(drop)
}

/// Looks for a pairing that fits a game of two.
pub(super) fn seek(contest: &Contest, known: &mut Known, context: &Context) -> Result<Turn> {
    let (family, start) = (contest.family, Start::of(contest, context)?);
    let is_strip = !start.board.sides().iter().map(|&side| named::pin(side).is_some()).all_equal();
    let mut prover = Prover::new(context, family);
    let strips = is_strip.then(|| named::all(family, Some(start.board)));
    for uniform in named::all(family, None).chain(strips.into_iter().flatten()) {
        if let Some((_, pairing)) =
            prover.attempt(uniform, |scheme| start.opening(scheme).is_some())?
        {
            context.prove(known, pairing)?;
            break;
        }
    }
    Ok(Turn::Pass)
}

/// Looks for pairings for as many kinds of board as it can.
pub(super) fn seek_all(known: &mut Known, context: &Context) -> Result<Turn> {
    let (family, old) = (&known.family().clone(), rules(known).collect_vec());
    let (mut prover, mut found) = (Prover::new(context, family), Vec::<(Rule, Pairing)>::new());
    let searched = named::all(family, None).try_for_each(|uniform| {
        let is_new =
            |scheme: &Scheme| !follows(&rule(scheme), found.iter().map(|new| &new.0).chain(&old));
        let new = prover.attempt(uniform, is_new)?;
        found.extend(new.map(|(scheme, pairing)| (rule(&scheme), pairing)));
        Ok(())
    });
    for index in (0..found.len()).rev() {
        let others = found[..index].iter().chain(&found[index + 1..]).map(|other| &other.0);
        if follows(&found[index].0, others.chain(&old)) {
            found.remove(index);
        }
    }
    found.into_iter().try_for_each(|(_, pairing)| context.prove(known, pairing).map(drop))?;
    searched.map(|()| Turn::Over)
}

/// Whether the others seem to cover every board that a rule does, going by its first few.
fn follows<'r>(rule: &Rule, others: impl Iterator<Item = &'r Rule> + Clone) -> bool {
    let first = |&Sides { least, step }: &Sides| (0..4).map(move |i| least + i * step).dedup();
    let boards = rule.sides.iter().map(first).multi_cartesian_product();
    boards.filter(|sides| rule.covers(sides)).all(|sides| others.clone().any(|r| r.covers(&sides)))
}

/// The first position of a game.
struct Start<'a> {
    board: &'a Board,
    ones: BTreeSet<usize>,
    /// The legal moves, unless the board is empty.
    open: Option<&'a [usize]>,
}

impl<'a> Start<'a> {
    fn of(contest: &'a Contest, context: &Context) -> Result<Self> {
        let (board, from) = (contest.game.on.board(), contest.game.from.as_ref());
        let ones = from.into_iter().flat_map(Matrix::ones).collect();
        let start = from.map(|_| contest.start(context)).transpose()?;
        Ok(Self { board, ones, open: start.map(|start| &start.open[..]) })
    }

    /// If the pairing would decide the game: the move after which it is respected, if one is needed.
    fn opening(&self, scheme: &Scheme) -> Option<Option<usize>> {
        let opening = restoring_move(&scheme.on(self.board)?, &self.ones)?;
        let legal = |(cell, open): (usize, &[usize])| open.binary_search(&cell).is_ok();
        opening.zip(self.open).is_none_or(legal).then_some(opening)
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
                && !self.trial.fails(&scheme, &boards)?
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
            if !position.ones().all(|cell| allows_alone(family, &size, &size.point(cell))) {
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
