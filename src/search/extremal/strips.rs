//! Strips: as answers for every length, as answers for one board, and as bounds for larger ones.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::study::is_worth_showing;
use super::{Method, Study};
use crate::certificate::extremal::Evidence;
use crate::certificate::{self, Finding};
use crate::check::Verified;
use crate::check::extremal::scanned;
use crate::encode::extremal::MOST_CELLS;
use crate::error::{Attempt, Result};
use crate::fact::{Measure, Question};
use crate::matrix::{Board, Family, Matrix};
use crate::solve::Context;
use avoidsat_kernel::scan::strip::{Optimum, Profile, Strip};

/// Strips of the same height take turns, which start at this length and grow fourfold.
const FIRST_TURN: Duration = Duration::from_millis(100);

/// The best weight on every length, or `unknown` if a limit is reached.
pub(crate) fn every_length(
    context: &Context,
    family: &Family,
    strip: &Strip,
    optimum: Optimum,
) -> Result<Verified> {
    context.report(format_args!("{strip}: walking through the states"));
    let (mut evidence, mut shown) = (Evidence::Nothing, None);
    let profile = scanned::profile(&context.limited_session(), family, strip, optimum);
    if let Some(profile) = profile.unless_stopped()? {
        evidence = Evidence::Strip { axis: strip.axis() };
        // Long enough for the slice that repeats to stand out.
        let board = strip.board(profile.from() + 3)?;
        shown = best_matrix(family, &profile, strip, &board)?;
    }
    let evidence = certificate::Evidence::Extremal(Box::new(evidence));
    let finding = Finding::new(family, Question::Strip(optimum, strip.clone()), evidence);
    context.certify(finding.with_matrices(shown))
}

/// `None` if it is too large to list, or checking it would take long.
fn best_matrix(
    family: &Family,
    profile: &Profile,
    strip: &Strip,
    board: &Board,
) -> Result<Option<Matrix>> {
    let shown = board.cells() <= MOST_CELLS && is_worth_showing(family, board);
    shown.then(|| profile.matrix(board.sides()[strip.axis()])).transpose()
}

/// The strips that hold a board and are the least high.
pub(super) fn lowest_strips(board: &Board) -> Result<Vec<Strip>> {
    let axes = (0..board.dimension()).rev().max_set_by_key(|&axis| board.sides()[axis]);
    axes.into_iter().map(|axis| Strip::along(board, axis)).collect()
}

impl Study {
    /// Works out a strip, and keeps it for the boards that it holds.
    pub(super) fn scan(
        &mut self,
        context: &Context,
        strip: &Strip,
        optimum: Optimum,
    ) -> Result<()> {
        if !self.strips.iter().any(|known| (&known.0, known.1) == (strip, optimum)) {
            context.stop.poll()?;
            context.report(format_args!("{strip}: walking through the states"));
            let session = context.limited_session();
            let profile = scanned::profile(&session, &self.family, strip, optimum)?;
            if optimum == Optimum::Avoiding {
                self.ledger.add_strip(strip, &profile);
            }
            self.strips.push((strip.clone(), optimum, profile));
        }
        Ok(())
    }

    /// Takes the strip on which an answer about ex or sat rests, if it rests on one.
    pub(super) fn adopt_strip(&mut self, context: &Context, verified: &Verified) -> Result<()> {
        let certificate::Evidence::Extremal(evidence) = verified.evidence() else { return Ok(()) };
        let (strip, optimum) = match (&verified.fact().question, &**evidence) {
            (Question::Strip(optimum, strip), Evidence::Strip { .. }) => (strip.clone(), *optimum),
            (Question::Weights(measure, board), &Evidence::Strip { axis }) => {
                (Strip::along(board, axis)?, scanned::optimum(*measure)?)
            }
            _ => return Ok(()),
        };
        // It has been worked out once, so no time limit applies.
        let unhurried = context.with_stop(context.stop.flag_only());
        self.scan(&unhurried, &strip, optimum).unless_stopped().map(drop)
    }

    /// A strip that holds the board and has been worked out.
    pub(super) fn strip_of(
        &self,
        board: &Board,
        optimum: Optimum,
    ) -> Option<(Strip, Arc<Profile>)> {
        let mut known = self.strips.iter().filter(|known| known.1 == optimum);
        let (strip, _, profile) = known.find(|known| known.0.holds(board))?;
        Some((strip.clone(), Arc::clone(profile)))
    }

    /// Works out a strip that holds the board.
    pub(super) fn scan_for(
        &mut self,
        context: &Context,
        board: &Board,
        optimum: Optimum,
    ) -> Result<()> {
        let strips = lowest_strips(board)?;
        let mut turn = if strips.len() == 1 { Duration::MAX } else { FIRST_TURN };
        while self.strip_of(board, optimum).is_none() {
            for strip in &strips {
                let brief = context.with_stop(context.stop.within(turn));
                match self.scan(&brief, strip, optimum) {
                    Err(_) if brief.stop.time_left() == Some(Duration::ZERO) => {
                        context.stop.poll()?
                    }
                    outcome => return outcome,
                }
            }
            turn = turn.saturating_mul(4);
        }
        Ok(())
    }

    /// Settles ex on a board from a strip, unless that is stopped or beyond a limit.
    pub(super) fn settle_by_strip(&mut self, context: &Context, board: &Board) -> Result<()> {
        self.scan_for(context, board, Optimum::Avoiding).if_feasible()?;
        match self.strip_of(board, Optimum::Avoiding) {
            Some((strip, profile)) => {
                self.keep(context, profile.matrix(board.sides()[strip.axis()])?)
            }
            None => Ok(()),
        }
    }

    /// Works out ever higher strips within the board until it is stopped. They bound ex on it.
    pub(super) fn scan_within(&mut self, context: &Context, board: &Board) -> Result<()> {
        for height in 2..board.sides().iter().copied().max().unwrap_or(0) {
            for axis in (0..board.dimension()).rev() {
                let sides = board.sides().iter().map(|&side| side.min(height)).collect_vec();
                let strip = Strip::along(&Board::new(&sides)?, axis)?;
                if self.scan(context, &strip, Optimum::Avoiding).if_feasible()?.is_none() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// The answer on one board, if a strip that holds it has been worked out.
    pub(super) fn answer_by_strip(
        &self,
        context: &Context,
        measure: Measure,
        board: &Board,
    ) -> Result<Option<Verified>> {
        let wanted = matches!(self.method, Method::Auto | Method::Strip);
        let optimum = scanned::optimum(measure).ok().filter(|_| wanted);
        let known = optimum.and_then(|optimum| self.strip_of(board, optimum));
        let Some((strip, profile)) = known else { return Ok(None) };
        let evidence = Box::new(Evidence::Strip { axis: strip.axis() });
        let question = Question::Weights(measure, board.clone());
        let finding =
            Finding::new(&self.family, question, certificate::Evidence::Extremal(evidence));
        let shown = best_matrix(&self.family, &profile, &strip, board)?;
        context.certify(finding.with_matrices(shown)).map(Some)
    }
}
