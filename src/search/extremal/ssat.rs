//! The fewest ones in a semisaturating matrix. See `docs/semisaturation.md`.

use itertools::Itertools;

use super::formulas;
use crate::certificate::extremal::Exclusion;
use crate::certificate::ssat::Evidence;
use crate::certificate::{self, EveryBoard, Finding, QueryEvidence};
use crate::check::every_board::ssat::cross;
use crate::check::extremal::rank;
use crate::check::ssat::shrunk;
use crate::check::{self, Verified};
use crate::encode::Goal;
use crate::encode::extremal::MOST_CELLS;
use crate::error::{Attempt, Result};
use crate::fact::Question;
use crate::fact::ssat::Growth;
use crate::matrix::{Board, Family, Matrix, Size};
use crate::search::copies::CopyIndex;
use crate::search::{greedy, semisaturating};
use crate::solve::{Context, Outcome, Tuning};

/// Elementary steps for local search: at first, and once the solver finds the question hard.
const QUICK_STEPS: usize = 5_000_000;
const LONG_STEPS: usize = 100_000_000;
const RANK_STEPS: f64 = 1e8;
const EASY_CONFLICTS: u32 = 2000;

/// Whether ssat is bounded, with a light witness if it is.
pub(crate) fn every_board(context: &Context, family: &Family) -> Result<Verified> {
    context.certify(finding(
        family,
        Size::All,
        Evidence { theorems: vec![theorem(context, family)?], ..Evidence::default() },
    ))
}

fn finding(family: &Family, size: Size, evidence: Evidence) -> Finding {
    Finding::new(family, Question::Ssat(size), certificate::Evidence::Ssat(evidence.into()))
}

fn theorem(context: &Context, family: &Family) -> Result<EveryBoard> {
    let cross = cross(family)?;
    if !family.unblocked(&cross, &context.stop)?.is_empty() {
        return Ok(EveryBoard::NoSsatWitness);
    }
    let is_witness =
        |matrix: &Matrix| family.unblocked(matrix, &context.stop).is_ok_and(|open| open.is_empty());
    let (mut random, mut best) = (context.random(), cross.clone());
    let rounds = (QUICK_STEPS as f64
        / CopyIndex::incidences(family, cross.board())
        / cross.weight().max(1) as f64)
        .clamp(1.0, 30.0);
    for _ in 0..rounds as usize {
        let (mut matrix, mut ones) = (cross.clone(), cross.ones().collect_vec());
        random.shuffle(&mut ones);
        for cell in ones.into_iter().take_while(|_| context.stop.poll().is_ok()) {
            matrix.set(cell, false);
            matrix.set(cell, !is_witness(&matrix));
        }
        best = std::cmp::min_by_key(best, matrix, Matrix::weight);
    }
    Ok(EveryBoard::SsatWitness(without_spare_lines(best, is_witness)?))
}

/// Deletes empty lines for as long as the matrix stays a witness, with an empty line on each axis.
fn without_spare_lines(mut matrix: Matrix, is_witness: impl Fn(&Matrix) -> bool) -> Result<Matrix> {
    for axis in 0..matrix.board().dimension() {
        for line in empty_lines(&matrix, axis).into_iter().rev() {
            let kept =
                (0..matrix.board().sides()[axis]).filter(|&other| other != line).collect_vec();
            if empty_lines(&matrix, axis).len() > 1 {
                matrix =
                    Some(with_lines(&matrix, axis, &kept)?).filter(&is_witness).unwrap_or(matrix);
            }
        }
    }
    Ok(matrix)
}

fn empty_lines(matrix: &Matrix, axis: usize) -> Vec<usize> {
    let used = matrix.ones().map(|cell| matrix.board().coordinate(cell, axis)).collect_vec();
    (0..matrix.board().sides()[axis]).filter(|line| !used.contains(line)).collect()
}

/// The matrix made of these lines on one axis, which may repeat.
fn with_lines(matrix: &Matrix, axis: usize, lines: &[usize]) -> Result<Matrix> {
    let mut sides = matrix.board().sides().to_vec();
    sides[axis] = lines.len();
    let board = Board::new(&sides)?;
    Matrix::from_fn(&board, |cell| {
        let mut point = board.point(cell);
        point[axis] = lines[point[axis]];
        matrix.get(matrix.board().cell(&point))
    })
}

/// A semisaturating matrix on a larger board, by repeating an empty line on each axis that grows.
fn stretched(matrix: &Matrix, board: &Board) -> Option<Matrix> {
    board.sides().iter().enumerate().try_fold(matrix.clone(), |matrix, (axis, &side)| {
        let own = matrix.board().sides()[axis];
        let spare = side.checked_sub(own)?;
        let repeated = if spare == 0 { 0 } else { *empty_lines(&matrix, axis).first()? };
        let lines = (0..repeated).chain(std::iter::repeat_n(repeated, spare)).chain(repeated..own);
        with_lines(&matrix, axis, &lines.collect_vec()).ok()
    })
}

/// ssat on one board. `given` are answers on a full box, of which those about ssat serve as steps.
pub(crate) fn on_board(
    context: &Context,
    family: &Family,
    board: &Board,
    given: &[Verified],
) -> Result<Verified> {
    family.require_dimension_of(board)?;
    let mut search =
        Search { context, family, board, evidence: Evidence::default(), best: None, least: 0 };
    given
        .iter()
        .filter(|verified| verified.fact().patterns == *family)
        .for_each(|verified| search.adopt(verified));
    search.run().if_feasible()?;
    context.certify(
        finding(family, Size::Board(board.clone()), search.evidence).with_matrices(search.best),
    )
}

struct Search<'a> {
    context: &'a Context,
    family: &'a Family,
    board: &'a Board,
    evidence: Evidence,
    best: Option<Matrix>,
    /// The best lower bound in the evidence.
    least: usize,
}

impl Search<'_> {
    fn run(&mut self) -> Result<()> {
        let (context, family, board) = (self.context, self.family, self.board);
        self.evidence.theorems.extend(theorem(context, family).if_feasible()?);
        let known =
            check::every_board::check(&mut context.session(), family, &self.evidence.theorems)?;
        let witness = match known.ssat {
            Some(Growth::Bounded { matrices: [witness], .. }) => {
                Some(witness).filter(|w| w.board().fits_in(board))
            }
            _ => None,
        };
        if board.cells() > MOST_CELLS
            || CopyIndex::incidences(family, board) > LONG_STEPS as f64 / 10.0
        {
            // Only the lower bound is sought, on the board to which a light matrix would shrink.
            return witness.map_or(Ok(()), |witness| self.climb(witness.weight()));
        }
        self.offer(witness.and_then(|witness| stretched(&witness, board)));
        self.offer(Some(greedy::frame(&family.patterns()[0], board)?));
        self.rank()?;
        self.lighten(QUICK_STEPS)?;
        if self.descend(Some(EASY_CONFLICTS)).unless_stopped()?.is_none() {
            self.lighten(LONG_STEPS)?;
            // A search that is cut short should have a lower bound to show.
            let cheap = (self.least + 1..self.upper()).take_while(|_| context.stop.poll().is_ok());
            for weight in cheap.step_by(2).collect_vec() {
                if weight >= self.upper()
                    || self.ask(weight, Some(EASY_CONFLICTS)).unless_stopped()?.is_none()
                {
                    break;
                }
            }
            self.descend(None)?;
        }
        Ok(())
    }

    fn upper(&self) -> usize {
        self.best.as_ref().map_or(self.board.cells(), Matrix::weight)
    }

    fn offer(&mut self, matrix: Option<Matrix>) {
        self.best = self.best.take().into_iter().chain(matrix).min_by_key(Matrix::weight);
    }

    fn descend(&mut self, conflicts: Option<u32>) -> Result<()> {
        while self.least < self.upper() {
            self.ask(self.upper(), conflicts)?;
        }
        Ok(())
    }

    /// Raises the lower bound by one at a time, as far as `most`.
    fn climb(&mut self, most: usize) -> Result<()> {
        while self.least < most && self.ask(self.least + 1, None)? {}
        Ok(())
    }

    fn rank(&mut self) -> Result<()> {
        if CopyIndex::incidences(self.family, self.board) * self.board.cells() as f64 <= RANK_STEPS
            && let Some(bound) =
                rank::bound(self.family, self.board, &self.context.stop).if_feasible()?
            && bound > self.least
        {
            (self.evidence.rank, self.least) = (Some(bound), bound);
        }
        Ok(())
    }

    fn lighten(&mut self, steps: usize) -> Result<()> {
        let (stop, full) = (&self.context.stop, Matrix::from_fn(self.board, |_| true)?);
        let (index, start) = (
            CopyIndex::new(self.family, self.board, stop)?,
            self.best.clone().unwrap_or(full.clone()),
        );
        let random = &mut fastrand::Rng::with_seed(self.context.seed ^ steps as u64);
        self.best =
            Some(semisaturating::lighten(&index, &full, start, self.least, steps, random, stop));
        stop.poll()
    }

    /// Looks for a matrix with fewer ones than this. Returns true if there is none.
    fn ask(&mut self, weight: usize, conflicts: Option<u32>) -> Result<bool> {
        // With as many lines as `weight`, a lighter matrix has an empty one, which can be repeated.
        let small = shrunk(self.family, self.board, weight + 1);
        let Some(matrix) = self.solve(&small, weight, conflicts)? else { return Ok(true) };
        if self.best.is_some() {
            let matrix = stretched(&matrix, self.board);
            self.offer(Some(matrix.expect("each axis that shrank has an empty line")));
        } else if (0..small.dimension()).all(|axis| !empty_lines(&matrix, axis).is_empty()) {
            self.evidence.theorems = vec![EveryBoard::SsatWitness(matrix)];
        }
        Ok(false)
    }

    /// The solver's matrix on this board, or else `None`, with the refutation kept.
    fn solve(
        &mut self,
        board: &Board,
        weight: usize,
        conflicts: Option<u32>,
    ) -> Result<Option<Matrix>> {
        let (context, family, goal) = (self.context, self.family, Goal::Semisaturating(weight));
        context.stop.poll()?;
        context.report(format_args!("{board}: is there any {}?", goal.describe()));
        let symmetries = formulas::symmetries(family);
        let (query, shortcuts) = formulas::narrowed(
            family,
            &symmetries,
            board,
            goal,
            context.encoding,
            Vec::new(),
            &context.stop,
        )?;
        let formula = shortcuts.encode(&query, family, board, &context.stop)?;
        match context.solve_hard(
            &format!("{board}-semisaturating"),
            &formula,
            &Tuning { conflicts, ..Tuning::COUNTING },
        )? {
            Outcome::Model(model) => return model.matrix(board).map(Some),
            Outcome::Refuted(refutation) => {
                self.exclude(board, Exclusion { query, shortcuts: Some(shortcuts), refutation })
            }
        }
        Ok(None)
    }

    fn exclude(&mut self, board: &Board, exclusion: Exclusion) {
        if let Goal::Semisaturating(weight) = exclusion.query.goal
            && weight > self.least
            && board.fits_in(self.board)
            && shrunk(self.family, self.board, weight).fits_in(board)
        {
            self.evidence.smaller = Some(board.clone()).filter(|board| board != self.board);
            (self.evidence.rank, self.evidence.excluded, self.least) =
                (None, Some(exclusion), weight);
        }
    }

    fn adopt(&mut self, verified: &Verified) {
        let (fact, stop) = (verified.fact(), &self.context.stop);
        let Some(board) = fact.question.board() else { return };
        let fits = |matrix: &&Matrix| {
            check::matrix::semisaturating(self.family, self.board, matrix, stop).is_ok()
        };
        let lightest =
            verified.matrices().iter().filter(fits).min_by_key(|matrix| matrix.weight()).cloned();
        self.offer(lightest);
        match verified.evidence().clone() {
            certificate::Evidence::Ssat(evidence) => {
                let Evidence { smaller, excluded, .. } = *evidence;
                excluded
                    .into_iter()
                    .for_each(|excluded| self.exclude(smaller.as_ref().unwrap_or(board), excluded));
            }
            certificate::Evidence::Query(evidence) => {
                if let QueryEvidence { query, refutation: Some(refutation) } = *evidence {
                    self.exclude(board, Exclusion { query, shortcuts: None, refutation });
                }
            }
            _ => {}
        }
    }
}
