//! Looks for a counterexample on growing boards, rectangles included, and certifies those it passes.

use itertools::Itertools;

use super::counter::{Counting, SHORT_TRY};
use super::sampling::{any_maximal, completed, sample};
use super::{is_proved, is_refuted, refute, refuted_on};
use crate::error::{Attempt, Result};
use crate::matrix::{Board, Family, Ground, Objective};
use crate::rules::Known;
use crate::search::greedy::Filler;
use crate::search::portfolio::Turn;
use crate::solve::{Context, Incremental, Tuning, choices};

/// Each board of the first look gets this many steps of sampling.
const GLANCE_STEPS: f64 = 4e5;
const GLANCE_BOARDS: usize = 24;
/// After this many boards in a row resist, the larger ones wait for the next round.
const PATIENCE: usize = 4;

/// Boards by how far they pass the smallest on which a pattern fits, then by their number of cells.
fn boards(family: &Family) -> impl Iterator<Item = Board> {
    let shortest =
        |axis| family.patterns().iter().map(|p| p.board().sides()[axis]).min().unwrap_or(1);
    let least = (0..family.dimension()).map(shortest).collect_vec();
    let shell = move |excess: usize| {
        let all = least.iter().map(|&k| k..=k + excess).multi_cartesian_product();
        let outer = all.filter(|sides| sides.iter().zip(&least).any(|(n, k)| n - k == excess));
        outer.filter_map(|sides| Board::new(&sides).ok()).sorted_by_key(Board::cells)
    };
    (0..).flat_map(shell).filter(|board| family.patterns().iter().any(|p| p.board().fits_in(board)))
}

/// A quick look by sampling alone, which refutes most patterns in milliseconds.
pub(super) fn glance(known: &mut Known, context: &Context) -> Result<()> {
    if refuted_on(known).is_some() {
        return Ok(());
    }
    let (family, mut random) = (&known.family().clone(), context.random());
    let cheap = |board: &Board| Filler::cost(family, board) <= GLANCE_STEPS;
    for board in boards(family).take(GLANCE_BOARDS).filter(cheap) {
        if sample(known, context, &board.into(), GLANCE_STEPS, &mut random)? {
            break;
        }
    }
    Ok(())
}

/// Sampling can miss a rare matrix, so the solver has a short look at the boards that are smaller
/// than the counterexample's. It writes no proofs.
pub(super) fn try_smaller(known: &mut Known, context: &Context) -> Result<()> {
    let (Some(refuted), family) = (refuted_on(known), &known.family().clone()) else {
        return Ok(());
    };
    let earlier = boards(family).take(2 * GLANCE_BOARDS).take_while(|board| *board != refuted);
    for board in earlier.filter(|board| board.cells() < refuted.cells()) {
        let (on, stop) = (&Ground::from(&board), &context.stop);
        let mut look = |objective: Objective| {
            let first = any_maximal(context, family, on)?;
            let goal = objective.goal(first.weight());
            let query = choices::query(family, &board, goal, context.encoding, stop)?;
            let formula = query.encode(family, &board, stop)?;
            let mut solver = Incremental::new(context, &formula.cnf, &Tuning::COUNTING)?;
            if !solver.solve(&[], Some(SHORT_TRY))? {
                return Ok(false);
            }
            let other =
                completed(context, family, on, &solver.model(board.cells()).matrix(&board)?)?;
            refute(context, known, on, [&first, &other])
        };
        for objective in [Objective::Sat, Objective::Ex] {
            if look(objective).if_feasible()? == Some(true) {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Goes round the boards that are open. Every round triples the effort on each, so that a hard
/// board without a counterexample cannot hide a larger one with an easy one.
pub(super) struct Hunt {
    random: fastrand::Rng,
    open: Vec<Counting>,
    /// How many boards have been taken up.
    reached: usize,
    round: u32,
    /// How many boards of this round have resisted, and how many were proved.
    resisted: usize,
    passed: usize,
}

impl Hunt {
    pub fn new(context: &Context) -> Self {
        Self {
            random: context.random(),
            open: Vec::new(),
            reached: 0,
            round: 0,
            resisted: 0,
            passed: 0,
        }
    }

    /// Runs until it finds a counterexample or is stopped, and then carries on from that board.
    pub fn run(&mut self, known: &mut Known, context: &Context) -> Result<Turn> {
        let family = known.family().clone();
        let mut upcoming = boards(&family).skip(self.reached);
        loop {
            if self.resisted > PATIENCE + self.round as usize || self.passed == 2 * GLANCE_BOARDS {
                (self.round, self.resisted, self.passed) = (self.round + 1, 0, 0);
            }
            if self.resisted == self.open.len() {
                let Some(board) = upcoming.next() else { return Ok(Turn::Pass) };
                self.open.push(Counting::new(board.into()));
                self.reached += 1;
            }
            let counting = &mut self.open[self.resisted];
            let on = &counting.on.clone();
            if !is_proved(known, on) {
                context.report(format_args!("looking for a counterexample on {}", on.board()));
                let conflicts = SHORT_TRY.saturating_mul(3u32.saturating_pow(self.round));
                sample(known, context, on, 300.0 * f64::from(conflicts), &mut self.random)?;
                counting.both(known, context, conflicts)?;
            }
            if is_refuted(known, on) {
                return Ok(Turn::Over);
            } else if is_proved(known, on) {
                self.open.remove(self.resisted);
                self.passed += 1;
            } else {
                self.resisted += 1;
            }
        }
    }
}
