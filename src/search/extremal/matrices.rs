//! The matrices that have been found, and the steps that are made of the best.

use itertools::Itertools;

use super::{Weigher, is_searchable};
use crate::error::{Attempt, Result};
use crate::matrix::{Board, Family, Ground, Matrix, Objective, Survey};
use crate::rules::example::{Example, Padded, offsets};
use crate::rules::ssat::Growth;
use crate::rules::stretchable::{Stretchable, stretched};
use crate::rules::{Lemma, Proved, Step};
use crate::search::copies::{MOST_INCIDENCES, choices};
use crate::search::greedy::{self, Filler};
use crate::search::growth::corner;
use crate::search::walk::{Gallery, Walk};
use crate::solve::Context;
use crate::stop::Stop;

/// Elementary steps that may go into checking a matrix whose weight is known without it.
const SHOWN_MATRIX_STEPS: f64 = 1e8;
/// Elementary steps that may go into a matrix after the time has run out, on each board of a range.
const FILLING_STEPS: f64 = 5e5;

/// What has been found on one ground.
#[derive(Default)]
pub(super) struct Findings {
    pub maximal: Gallery,
    pub semisaturating: Gallery,
    /// Local search for ex has had its full first turn.
    pub climbed: bool,
}

impl Weigher {
    pub(super) fn on(&mut self, on: &Ground) -> &mut Findings {
        self.findings.entry(on.clone()).or_default()
    }

    pub(super) fn best(&self, objective: Objective, on: &Ground) -> Option<&Matrix> {
        let Findings { maximal, semisaturating, .. } = self.findings.get(on)?;
        let best = match objective {
            Objective::Ex => maximal.last_key_value(),
            Objective::Sat => maximal.first_key_value(),
            Objective::Ssat => maximal.first_key_value().into_iter().chain(semisaturating).min(),
        };
        best.map(|(_, matrix)| matrix)
    }

    pub(super) fn has_two_weights(&mut self, on: &Ground) -> bool {
        self.on(on).maximal.len() > 1
    }

    /// The best matrices on the other full boards that fit in this one.
    pub(super) fn within(&self, objective: Objective, board: &Board) -> Vec<&Matrix> {
        let fits = |on: &&Ground| matches!(on, Ground::Board(b) if b != board && b.fits_in(board));
        self.findings.keys().filter(fits).filter_map(|on| self.best(objective, on)).collect()
    }

    /// Notes a matrix of the objective's kind. An avoider is first made maximal.
    pub(super) fn keep(
        &mut self,
        context: &Context,
        kind: Objective,
        on: &Ground,
        mut matrix: Matrix,
    ) -> Result<()> {
        while kind == Objective::Ex
            && let Survey::Avoids { open } = on.survey(&self.family, &matrix, &Stop::default())?
            && let Some(&cell) = open.first()
        {
            if let Some(mut walk) = Walk::new(&self.family, on, &context.stop).if_feasible()? {
                walk.complete(&matrix, &mut self.on(on).maximal);
                return Ok(());
            }
            context.stop.poll()?;
            matrix.set(cell, true);
        }
        let Findings { maximal, semisaturating, .. } = self.on(on);
        let gallery = if kind == Objective::Ssat { semisaturating } else { maximal };
        gallery.entry(matrix.weight()).or_insert(matrix);
        Ok(())
    }

    /// Notes the matrix of a step that was proved elsewhere, for local search to start from.
    pub(super) fn collect(&mut self, context: &Context, proved: &Proved) -> Result<()> {
        let (kind, on, matrix) = match (proved.lemma(), proved.step()) {
            (Lemma::Example { on, kind, matrix: Some(matrix), .. }, _) => {
                (*kind, on.clone(), matrix)
            }
            (_, Step::Padded(Padded { matrix, .. })) => {
                (Objective::Ex, matrix.board().into(), matrix)
            }
            _ => return Ok(()),
        };
        if is_searchable(&on) {
            self.keep(context, kind, &on, matrix.clone()).unless_stopped()?;
        }
        Ok(())
    }

    /// Finds a first few maximal matrices.
    pub(super) fn sample(&mut self, context: &Context, on: &Ground) -> Result<()> {
        let Some(mut walk) = Walk::new(&self.family, on, &context.stop).if_feasible()? else {
            return on.full().map_or(Ok(()), |board| self.any_matrix(context, board));
        };
        let mut random = self.random.fork();
        for _ in 0..16 {
            walk.sample(&mut random, &mut self.on(on).maximal);
            walk.poll(&context.stop)?;
        }
        Ok(())
    }

    /// Finds one maximal matrix, unless checking it would take long.
    pub(super) fn any_matrix(&mut self, context: &Context, board: &Board) -> Result<()> {
        if self.family.single().is_none() {
            context.stop.poll()?;
        }
        if is_worth_showing(&self.family, board) {
            let matrix = greedy::any_maximal(context, &self.family, board)?;
            self.keep(context, Objective::Sat, &board.into(), matrix)?;
        }
        Ok(())
    }

    /// Writes out the best matrix that a lemma about many boards puts on this one.
    pub(super) fn write_out(
        &mut self,
        context: &Context,
        objective: Objective,
        on: &Ground,
    ) -> Result<()> {
        let found = self.found(objective, on);
        let is_listed = self.best(objective, on).is_some_and(|best| best.weight() == found);
        let Ground::Board(board) = on else { return Ok(()) };
        if is_listed || !is_worth_showing(&self.family, board) {
            return Ok(());
        }
        let examples = self.known.examples(objective, on).filter(|example| example.0 == found);
        for proved in examples.map(|(.., proved)| proved.clone()).collect_vec() {
            let stretch = |matrix: &Matrix, lines| {
                stretched(&Stretchable { matrix: matrix.clone(), lines }, board)
            };
            let (kind, matrix) = match (proved.step(), proved.lemma()) {
                (Step::Stretchable(matrix), _) => (Objective::Sat, stretched(matrix, board)?),
                (_, Lemma::Witness { matrix, lines, .. }) => {
                    (Objective::Sat, stretch(matrix, lines.iter().map(|run| run.start).collect())?)
                }
                (_, Lemma::Ssat(Growth::Bounded { matrices: [matrix], lines, .. })) => {
                    (Objective::Ssat, stretch(matrix, lines.clone())?)
                }
                (_, Lemma::Strip { strip, objective, profile }) => {
                    (*objective, profile.matrix(board.sides()[strip.axis()])?)
                }
                (_, Lemma::AtLeast(_, Some(matrices))) => (Objective::Ex, corner(matrices, board)?),
                (Step::Frame(_), _) | (_, Lemma::Count(_) | Lemma::Fixed { .. }) => {
                    return self.any_matrix(context, board).if_feasible().map(drop);
                }
                _ => continue,
            };
            // Its weight is known without it, so an avoider need not be completed in time.
            return self.keep(context, kind, on, matrix).unless_stopped().map(drop);
        }
        Ok(())
    }

    /// Proves all that the answer needs of what has been found, however early that was cut short.
    pub(super) fn publish(
        &mut self,
        context: &Context,
        objective: Objective,
        on: &Ground,
    ) -> Result<()> {
        self.write_out(context, objective, on)?;
        self.inherit(context, objective, on)?;
        if objective == Objective::Ex && on.shape().is_none() && is_searchable(on) {
            self.ledger.prove(context, &mut self.known, on.board())?;
        }
        self.prove_best(context, objective, on)
    }

    pub(super) fn prove_best(
        &mut self,
        context: &Context,
        objective: Objective,
        on: &Ground,
    ) -> Result<()> {
        let found = self.found(objective, on);
        let best = self.best(objective, on).filter(|best| best.weight() == found).cloned();
        best.map_or(Ok(()), |matrix| self.prove_example(context, objective, on, matrix))
    }

    pub(super) fn publish_spectrum(&mut self, context: &Context, on: &Ground) -> Result<()> {
        [Objective::Ex, Objective::Sat]
            .iter()
            .try_for_each(|&end| self.publish(context, end, on))?;
        let matrices = self.on(on).maximal.values().cloned().collect_vec();
        matrices.into_iter().try_for_each(|m| self.prove_example(context, Objective::Sat, on, m))
    }

    fn prove_example(
        &mut self,
        context: &Context,
        objective: Objective,
        on: &Ground,
        matrix: Matrix,
    ) -> Result<()> {
        let is_there = |(_, listed, _): (_, Option<&Matrix>, _)| listed == Some(&matrix);
        if !self.known.examples(objective, on).any(is_there) {
            context.prove(&mut self.known, Example { on: on.clone(), objective, matrix })?;
        }
        Ok(())
    }

    /// Gives the ground a matrix that is as heavy as those of smaller boards, or else any that is cheap.
    fn inherit(&mut self, context: &Context, objective: Objective, on: &Ground) -> Result<()> {
        let has_own = self.best(objective, on).is_some();
        let Ground::Board(board) = on else {
            return if has_own {
                Ok(())
            } else {
                self.sample(context, on).unless_stopped().map(drop)
            };
        };
        if self.gap(objective, on)?.is_none() && (has_own || !self.is_cheap(board)) {
            return Ok(());
        }
        let is_cheap = self.is_cheap(board);
        if objective != Objective::Ex {
            return if is_cheap && !has_own { self.fill(board, None) } else { Ok(()) };
        }
        if !is_cheap && self.family.single().is_none() && self.within(objective, board).is_empty() {
            let mut small = board.clone();
            while !self.is_cheap(&small) && small.cells() > 1 {
                let longest = small.sides().iter().copied().max().unwrap_or(1);
                let cut = small.sides().iter().map(|&side| side.min(longest * 3 / 4));
                small = Board::new(&cut.collect_vec())?;
            }
            self.fill(&small, None)?;
        }
        // Filling may lose some of the ones, where padding is not possible.
        let usable = |m: &&Matrix| is_cheap || offsets(&self.family, m.board(), board).is_some();
        let smaller = self.within(objective, board).into_iter().filter(usable);
        let smaller = smaller.max_by_key(|&matrix| (matrix.weight(), matrix)).cloned();
        let found = self.found(objective, on);
        match smaller {
            smaller
                if is_cheap
                    && (!has_own || smaller.as_ref().map(Matrix::weight) >= Some(found)) =>
            {
                self.fill(board, smaller.as_ref())
            }
            Some(matrix) if !is_cheap && matrix.weight() > found => {
                context.prove(&mut self.known, Padded { size: board.clone(), matrix }).map(drop)
            }
            _ => Ok(()),
        }
    }

    fn is_cheap(&self, board: &Board) -> bool {
        Filler::cost(&self.family, board) + 128.0 * board.cells() as f64 <= FILLING_STEPS
    }

    /// Keeps a maximal matrix with as many ones of the smaller avoider as it can take.
    fn fill(&mut self, board: &Board, smaller: Option<&Matrix>) -> Result<()> {
        let mut first = Vec::new();
        if let Some(smaller) = smaller {
            let offsets = offsets(&self.family, smaller.board(), board);
            let corner = offsets.map_or(0, |offsets| board.cell(&offsets));
            first.extend(smaller.points().iter().map(|point| corner + board.cell(point)));
        }
        let filler = Filler::new(&self.family, board, &Stop::default())?;
        let matrix = filler.fill(first.into_iter().chain(0..board.cells()));
        self.on(&board.into()).maximal.entry(matrix.weight()).or_insert(matrix);
        Ok(())
    }
}

/// Whether a matrix whose weight is known without it can be checked in a moment.
fn is_worth_showing(family: &Family, board: &Board) -> bool {
    is_searchable(&board.into())
        && (Filler::cost(family, board) <= MOST_INCIDENCES
            || checking_steps(family, board) <= SHOWN_MATRIX_STEPS)
}

/// Roughly how long the checker takes over one matrix: it tries all lines but those of the last axis.
fn checking_steps(family: &Family, board: &Board) -> f64 {
    let last = board.dimension() - 1;
    let of = |pattern: &Matrix| {
        let sides = board.sides().iter().zip(pattern.board().sides()).take(last);
        sides.map(choices).product::<f64>() * (board.sides()[last] * pattern.weight()) as f64
    };
    family.patterns().iter().map(of).sum()
}
