//! What is known about one family on several boards, and the answers that are drawn from it.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::findings::Findings;
use super::formulas;
use super::ledger::Ledger;
use super::local::Walk;
use super::methods::{Allowance, Method};
use super::theorems::General;
use crate::certificate::extremal::{Evidence, Exclusion, Rule, Step};
use crate::certificate::fixed::Theorem;
use crate::certificate::{self, Finding};
use crate::check::Verified;
use crate::encode::Goal;
use crate::encode::extremal::{Bound, MOST_CELLS};
use crate::error::{Attempt, ErrorKind, Result, require};
use crate::fact::{Measure, Question};
use crate::matrix::Symmetry;
use crate::matrix::{Board, Family, Matrix, Survey};
use crate::search::{fixed, greedy};
use crate::solve::{Context, Outcome, Tuning};
use crate::stop::Stop;
use avoidsat_kernel::scan::strip::{Optimum, Profile, Strip};

/// On boards up to this size the solver gets a moment before a law is looked for.
const SMALL_CELLS: usize = 36;
const MOMENT: Duration = Duration::from_millis(300);
const LAW_TIME: Duration = Duration::from_secs(15);
/// Steps that may go into checking a matrix whose weight is known without it.
const SHOWN_MATRIX_STEPS: f64 = 1e8;

/// Answers `ex`, `sat` and `spectrum`, and keeps what it learns for the next board.
pub(crate) struct Study {
    pub(super) family: Family,
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) ledger: Ledger,
    pub(super) random: Rng,
    pub(super) law: Option<Theorem>,
    pub(super) general: General,
    pub method: Method,
    pub(super) allowance: Allowance,
    pub(super) strips: Vec<(Strip, Optimum, Arc<Profile>)>,
    law_sought: bool,
    pub(super) boards: FxHashMap<Board, Findings>,
}

impl Study {
    /// Starts from the certificates in `context.using`.
    pub fn new(context: &Context, family: &Family) -> Result<Self> {
        let symmetries = formulas::symmetries(family);
        let mut study = Self {
            family: family.clone(),
            ledger: Ledger::new(family, &symmetries),
            symmetries,
            random: context.random(),
            law: None,
            general: General::given(context, family)?,
            method: Method::Auto,
            allowance: Allowance::default(),
            strips: Vec::new(),
            law_sought: false,
            boards: FxHashMap::default(),
        };
        context.using.iter().try_for_each(|verified| study.adopt(context, verified))?;
        Ok(study)
    }

    /// Answers `Ex`, `Sat` or `Spectrum`. When a limit is reached, the answer is what is known.
    pub fn answer(
        &mut self,
        context: &Context,
        measure: Measure,
        board: &Board,
    ) -> Result<Verified> {
        self.family.require_dimension_of(board)?;
        let by_frame = self.settled_by_frame(context, measure, board)?;
        if !by_frame && !self.is_settled_by_theorems(measure, board) {
            match self.apply(context, measure, board).unless_stopped() {
                Err(refusal)
                    if refusal.kind() == ErrorKind::Limit
                        && self.is_bounded_by_theorems(measure, board) => {}
                outcome => _ = outcome?,
            }
        }
        if self.method == Method::Law {
            self.seek_theorems(context, measure, board)?;
        }
        if let Some(answer) = self.answer_by_strip(context, measure, board)? {
            let optimal = answer.matrices().iter().map(|matrix| (matrix.weight(), matrix.clone()));
            self.on(board).gallery.extend(optimal);
            return Ok(answer);
        }
        self.inherit(measure, board)?;
        self.certify(context, measure, board)
    }

    pub(super) fn pursue(
        &mut self,
        context: &Context,
        measure: Measure,
        board: &Board,
    ) -> Result<()> {
        let searchable = board.cells() <= MOST_CELLS;
        if searchable && self.law.is_none() {
            self.sample(context, board)?;
        }
        if self.law.is_none() && !self.law_sought && self.on(board).gallery.len() <= 1 {
            let moment = context.with_stop(context.stop.within(MOMENT));
            let small = board.cells() <= SMALL_CELLS;
            if searchable && self.settled_without_solver(context, measure, board)?
                || small && self.settle(&moment, measure, board).unless_stopped()?.is_some()
            {
                return Ok(());
            }
            self.seek_law(context, searchable)?;
        }
        self.seek_theorems(context, measure, board)?;
        if self.law.is_some() || self.is_settled_by_theorems(measure, board) {
            return Ok(());
        }
        context.stop.poll()?;
        require!(
            searchable,
            Limit,
            "the board {board} is too large to search: no law was found for the \
             patterns, and without one the limit is {MOST_CELLS} cells"
        );
        self.settle(context, measure, board)
    }

    fn settled_without_solver(
        &mut self,
        context: &Context,
        measure: Measure,
        board: &Board,
    ) -> Result<bool> {
        Ok(match measure {
            Measure::Ex => Some(self.most(board)?) == self.on(board).heaviest(),
            Measure::Sat => Some(self.rank(context, board)?) == self.on(board).lightest(),
            Measure::Spectrum => false,
        })
    }

    pub(super) fn seek_law(&mut self, context: &Context, searchable: bool) -> Result<()> {
        if self.boards.values().any(|findings| findings.gallery.len() > 1) {
            return Ok(());
        }
        context.stop.poll()?;
        context.report("looking for a counting law");
        // Where the board is beyond the solver, a law is the only hope.
        let time = match (context.stop.time_left(), searchable) {
            (Some(left), true) => LAW_TIME.min(left / 3),
            (None, true) => LAW_TIME,
            (left, false) => left.unwrap_or(crate::search::OPEN_ENDED_TIME),
        };
        self.law_sought = true;
        let context = context.with_stop(context.stop.within(time));
        self.law = fixed::theorem(&context, &self.family).if_feasible()?.flatten();
        Ok(())
    }

    fn settle(&mut self, context: &Context, measure: Measure, board: &Board) -> Result<()> {
        match measure {
            Measure::Ex => self.settle_ex(context, board),
            Measure::Sat => self.minimise(context, board),
            Measure::Spectrum => self.fill_spectrum(context, board),
        }
    }

    fn fill_spectrum(&mut self, context: &Context, board: &Board) -> Result<()> {
        self.descend(context, board, 1);
        self.settle_ex(context, board)?;
        self.minimise(context, board)?;
        let most = self.most(board)?;
        for weight in self.on(board).possible(most).weights().collect_vec() {
            if !self.on(board).gallery.contains_key(&weight) {
                self.ask(context, board, Goal::Maximal(Some(weight)), Vec::new(), None)?;
            }
        }
        Ok(())
    }

    fn certify(&mut self, context: &Context, measure: Measure, board: &Board) -> Result<Verified> {
        let searchable = board.cells() <= MOST_CELLS;
        let evidence = match &self.law {
            Some(theorem) => Evidence::Law(Box::new(theorem.clone())),
            None if !searchable || measure == Measure::Sat => {
                Evidence::Weights(self.on(board).evidence(measure, Vec::new(), board.cells()))
            }
            None => {
                let (steps, most) =
                    (self.ledger.steps_for(board)?, self.ledger.bound(board)?.upper);
                Evidence::Weights(self.on(board).evidence(measure, steps, most))
            }
        };
        let evidence = self.with_theorems(evidence, measure, board)?;
        if self.law.is_some() && searchable && self.on(board).gallery.is_empty() {
            self.any_matrix(context, board).if_feasible()?;
        }
        let question = Question::Weights(measure, board.clone());
        let matrices = self.on(board).shown(measure);
        let evidence = certificate::Evidence::Extremal(Box::new(evidence));
        context.certify(Finding::new(&self.family, question, evidence).with_matrices(matrices))
    }

    pub(super) fn on(&mut self, board: &Board) -> &mut Findings {
        self.boards.entry(board.clone()).or_default()
    }

    /// The lightest matrix on the largest other board that fits in this one.
    pub(super) fn light_seed(&self, board: &Board) -> Option<Matrix> {
        let smaller =
            self.boards.iter().filter(|(other, _)| *other != board && other.fits_in(board));
        let lightest = smaller.filter_map(|(_, findings)| findings.gallery.values().next());
        lightest.max_by_key(|matrix| (matrix.board().cells(), matrix.board())).cloned()
    }

    /// The least upper bound on ex that is proved.
    pub(super) fn most(&mut self, board: &Board) -> Result<usize> {
        let upper = self.ledger.bound(board)?.upper;
        Ok(self.on(board).possible(upper).most)
    }

    /// Finds one maximal matrix, unless checking it would take long.
    pub(super) fn any_matrix(&mut self, context: &Context, board: &Board) -> Result<()> {
        if self.family.single().is_none() {
            context.stop.poll()?;
        }
        if is_worth_showing(&self.family, board) {
            let matrix = greedy::any_maximal(context, &self.family, board)?;
            self.on(board).gallery.entry(matrix.weight()).or_insert(matrix);
        }
        Ok(())
    }

    /// Finds a first few maximal matrices.
    fn sample(&mut self, context: &Context, board: &Board) -> Result<()> {
        if self.family.single().is_some() || Walk::is_too_large(&self.family, board) {
            self.any_matrix(context, board)?;
        }
        context.stop.poll()?;
        if let Some(mut walk) = Walk::new(&self.family, board, &context.stop) {
            let gallery = &mut self.boards.entry(board.clone()).or_default().gallery;
            for _ in 0..16 {
                walk.sample(&mut self.random, gallery);
                context.stop.poll()?;
            }
        }
        Ok(())
    }

    /// Adds ones to an avoider until it is maximal, and keeps it.
    pub(super) fn keep(&mut self, context: &Context, mut matrix: Matrix) -> Result<()> {
        while let Survey::Avoids { open } = self.family.survey(&matrix, &Stop::default())?
            && let Some(&cell) = open.first()
        {
            if let Some(mut walk) = Walk::new(&self.family, matrix.board(), &context.stop) {
                walk.complete(&matrix, &mut self.on(matrix.board()).gallery);
                return Ok(());
            }
            context.stop.poll()?;
            matrix.set(cell, true);
        }
        let board = matrix.board().clone();
        self.on(&board).gallery.entry(matrix.weight()).or_insert(matrix);
        Ok(())
    }

    /// Has the solver settle one query, and keeps the matrix or the refutation.
    pub(super) fn ask(
        &mut self,
        context: &Context,
        board: &Board,
        goal: Goal,
        bounds: Vec<Bound>,
        conflicts: Option<u32>,
    ) -> Result<()> {
        context.stop.poll()?;
        context.report(format_args!("{board}: is there any {}?", goal.describe()));
        let (query, shortcuts) = formulas::narrowed(
            &self.family,
            &self.symmetries,
            board,
            goal,
            context.encoding,
            bounds,
            &context.stop,
        )?;
        let formula = shortcuts.encode(&query, &self.family, board, &context.stop)?;
        let label = format!("{board}-{}", goal.name());
        let tuning = Tuning { conflicts, ..Tuning::COUNTING };
        match context.solve_hard(&label, &formula, &tuning)? {
            Outcome::Model(model) => self.keep(context, model.matrix(board)?),
            Outcome::Refuted(refutation) => {
                self.exclude(board, Exclusion { query, shortcuts: Some(shortcuts), refutation })
            }
        }
    }

    pub(super) fn exclude(&mut self, board: &Board, exclusion: Exclusion) -> Result<()> {
        if let Goal::Heavier(upper) = exclusion.query.goal {
            let by = Rule::Refuted(Box::new(exclusion));
            return self.ledger.prefer(Step { size: board.clone(), upper, by });
        }
        self.on(board).excluded.push(exclusion);
        Ok(())
    }
}

/// Whether a matrix whose weight is known without it can be checked in a moment.
pub(super) fn is_worth_showing(family: &Family, board: &Board) -> bool {
    !Walk::is_too_large(family, board) || checking_steps(family, board) <= SHOWN_MATRIX_STEPS
}

/// Roughly how long the checker takes over one matrix: it tries all lines but those of the last axis.
fn checking_steps(family: &Family, board: &Board) -> f64 {
    let last = board.dimension() - 1;
    let of = |pattern: &Matrix| {
        let sides = board.sides().iter().zip(pattern.board().sides()).take(last);
        let choices = sides
            .flat_map(|(&n, &k)| (0..k).map(move |i| n.saturating_sub(i) as f64 / (i + 1) as f64));
        choices.product::<f64>() * (board.sides()[last] * pattern.weight()) as f64
    };
    family.patterns().iter().map(of).sum()
}
