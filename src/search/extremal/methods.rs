//! The methods for a weight on one ground, and the portfolio in which `auto` runs them.

use super::{Weigher, is_searchable, ssat};
use crate::encode::Goal;
use crate::encode::extremal::MOST_CELLS;
use crate::error::{Attempt, Result, require};
use crate::matrix::{Board, Copies, Ground, Objective};
use crate::rules::ceiling::{Ceiling, Reason};
use crate::rules::lines::{self, Lines};
use crate::rules::rank::{self, Rank};
use crate::rules::{Known, Step};
use crate::scan::strip::Strip;
use crate::search::fixed;
use crate::search::formulas::{self, Depth, Rounds};
use crate::search::growth;
use crate::search::portfolio::{MILLISECOND, Portfolio, SECOND, Turn};
use crate::solve::{Context, Method};
use crate::stop::Work;

/// The first turn of the solver and its helpers. They lose the most by starting over.
const MAIN_TURN: Work = 8 * SECOND;
/// What a search for theorems gets in all: if the solver can take over, and if it is the only hope.
const THEOREM_WORK: [Work; 2] = [16 * SECOND, 60 * SECOND];
/// On boards up to this size the solver gets a moment before a law is looked for.
const SMALL_CELLS: usize = 36;
const MOMENT: Work = 300 * MILLISECOND;
/// Above these sizes, formulas are looked for: quickly, and then thoroughly.
const LARGE_CELLS: usize = 100;
const HOPELESS_CELLS: usize = 256;
/// With less work than this, the search for formulas ends after its quick round.
const THOROUGH_WORK: Work = 10 * SECOND;
/// A board is long if it has more cells than this, and twice as many slices as a slice has cells.
const SHORT_CELLS: usize = 48;

/// A search that starts over each time, and whose outcome is the same for many boards.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Venture {
    Count,
    Strips(Vec<Strip>, Objective),
    Witness,
}

impl Weigher {
    /// Proves what needs no search, and so belongs in every answer.
    pub(super) fn prove_what_is_free(
        &mut self,
        context: &Context,
        objective: Objective,
        on: &Ground,
    ) -> Result<()> {
        let Ground::Board(board) = on else { return Ok(()) };
        formulas::prove_frame(context, &mut self.known)?;
        match objective {
            Objective::Ex => formulas::prove_written_bounds(context, &mut self.known, objective)?,
            Objective::Sat => {}
            Objective::Ssat => ssat::growth(context, &mut self.known)?,
        }
        if objective != Objective::Ex && matches!(self.method, Method::Auto | Method::Solver) {
            let by_lines = lines::bound(&self.family, board, &context.stop).if_feasible()?;
            if let Some(least) = by_lines.filter(|_| by_lines > self.limit(objective, on).ok()) {
                context.prove(&mut self.known, Lines { size: board.clone(), least })?;
            }
            let by_boxes = rank::of_boxes(&self.family, board);
            if let Some(least) = by_boxes.filter(|_| by_boxes > self.limit(objective, on).ok()) {
                context.prove(&mut self.known, Rank { size: board.clone(), least })?;
            }
        }
        Ok(())
    }

    pub(super) fn by_method(
        &mut self,
        context: &Context,
        objective: Objective,
        on: &Ground,
    ) -> Result<()> {
        match (self.method, on) {
            (_, Ground::Shape(_)) => self.on_a_shape(context, objective, on),
            (Method::Growing, Ground::Board(board)) => self.by_growing(context, board),
            (Method::Strip, Ground::Board(board)) => self.scan_for(context, board, objective),
            (Method::Solver, Ground::Board(board)) => {
                self.on_a_board(context, objective, board)?;
                self.insist_on_a_refutation(context, objective, on)
            }
            (_, Ground::Board(board)) => self.on_a_board(context, objective, board),
        }
    }

    fn on_a_board(&mut self, context: &Context, objective: Objective, board: &Board) -> Result<()> {
        let (on, cells, method) = (&Ground::from(board), board.cells(), self.method);
        let length = board.sides().iter().copied().max().unwrap_or(1);
        let is_long = cells > SHORT_CELLS && length >= 2 * (cells / length);
        let only_hope = method == Method::Law || cells > MOST_CELLS;
        let by_theorems = objective != Objective::Ssat && method != Method::Solver;
        let is_above = |size: usize| by_theorems && (only_hope || cells > size);
        let theorem_work = THEOREM_WORK[usize::from(only_hope)];
        let depth = if is_above(HOPELESS_CELLS) { Depth::Thorough } else { Depth::Quick };
        let is_settled = |weigher: &mut Self| match method {
            Method::Law => Ok(weigher.known.interval(objective, on).exact().is_some()),
            _ => Ok(weigher.gap(objective, on)?.is_none()),
        };
        let is_large = is_above(HOPELESS_CELLS) && !is_long && method == Method::Auto;
        if is_large && objective == Objective::Ex && !is_settled(self)? {
            self.start_from_growth(context, board)?;
        }
        let searched = Portfolio::<Self>::new()
            .with(self.may_scan && (is_long || only_hope), 2 * SECOND, |weigher, turn| {
                let strips = Venture::Strips(super::strips::lowest(board)?, objective);
                weigher
                    .venture(turn, strips, Work::MAX, |w, turn| w.scan_for(turn, board, objective))
            })
            .with(!only_hope && objective != Objective::Ssat, MAIN_TURN, |weigher, turn| {
                weigher.glance(turn, objective, on).map(|()| Turn::Pass)
            })
            .with(objective != Objective::Ssat, 4 * SECOND, |weigher, turn| {
                weigher.seek_count(turn, theorem_work)
            })
            .with(is_above(SMALL_CELLS) && objective == Objective::Ex, SECOND, |weigher, turn| {
                formulas::peel(turn, &mut weigher.known).map(|()| Turn::Pass)
            })
            .with(is_above(LARGE_CELLS) && !only_hope, MAIN_TURN, |weigher, turn| {
                weigher.wander(turn, objective, on, 1).map(|()| Turn::Pass)
            })
            .with(is_above(LARGE_CELLS), 2 * SECOND, |weigher, turn| {
                let (rounds, known) = weigher.rounds_of(objective);
                rounds.advance(turn, known, depth)
            })
            .with(is_above(HOPELESS_CELLS) && objective == Objective::Sat, 4 * SECOND, |w, turn| {
                w.seek_witness(context, turn, theorem_work)
            })
            .with(method != Method::Law, MAIN_TURN, |weigher, turn| {
                weigher.optimise(turn, objective, on).map(|()| Turn::Over)
            })
            .run(context, self, is_settled);
        // Where the solver refuses, bounds that some theorem gives are still worth reporting.
        match objective != Objective::Ex || self.known.interval(objective, on).upper.weight < cells
        {
            true => searched.if_feasible().and_then(|_| context.stop.poll()),
            false => searched,
        }
    }

    /// Where ex is superlinear: an automatic matrix from below, and counting from above.
    fn start_from_growth(&mut self, context: &Context, board: &Board) -> Result<()> {
        if growth::glance(context, &mut self.known)? {
            let (on, by) = (&Ground::from(board), Reason::Counting);
            let upper = by.arithmetic(&self.family, board)?;
            if upper < self.limit(Objective::Ex, on)? {
                context.prove(&mut self.known, Ceiling { size: board.clone(), upper, by })?;
            }
            let found = self.found(Objective::Ex, on);
            growth::fill(context, &mut self.known, board, found)?;
        }
        Ok(())
    }

    /// A shape that lacks only a few cells is often as good as its box, which has far stronger rules.
    fn on_a_shape(&mut self, context: &Context, objective: Objective, on: &Ground) -> Result<()> {
        let is_like_its_box = on.shape().is_some_and(|shape| shape.copies() == Copies::Anywhere)
            && 4 * on.available() >= 3 * on.board().cells();
        Portfolio::<Self>::new()
            .with(true, 2 * SECOND, |weigher, turn| {
                weigher.optimise(turn, objective, on).map(|()| Turn::Over)
            })
            .with(is_like_its_box && objective == Objective::Ex, 2 * SECOND, |weigher, turn| {
                weigher.extreme(turn, objective, &on.board().into())?;
                turn.stop.poll().map(|()| Turn::Over)
            })
            .run(context, self, |weigher| Ok(weigher.gap(objective, on)?.is_none()))
    }

    /// Formulas for ex or sat on every board.
    pub(super) fn formulas(&mut self, context: &Context, objective: Objective) -> Result<()> {
        formulas::prove_frame(context, &mut self.known)?;
        // Where ex is superlinear, no longer search can find it exactly.
        let is_superlinear = (objective, self.method) == (Objective::Ex, Method::Auto)
            && growth::glance(context, &mut self.known).unless_stopped()? == Some(true);
        let is_hurried = context.stop.work_left() < THOROUGH_WORK;
        let depth = if is_superlinear || is_hurried { Depth::Quick } else { Depth::Thorough };
        Portfolio::<Self>::new()
            .with(!is_superlinear, 8 * SECOND, |weigher, turn| weigher.seek_count(turn, Work::MAX))
            .with(true, 4 * SECOND, |weigher, turn| {
                let (rounds, known) = weigher.rounds_of(objective);
                rounds.advance(turn, known, depth)
            })
            .with(objective == Objective::Sat && !is_hurried, 8 * SECOND, |weigher, turn| {
                weigher.seek_witness(context, turn, Work::MAX)
            })
            .run(context, self, |weigher| Ok(formulas::are_exact(&weigher.known, objective)))
            .if_feasible()?;
        formulas::prove_written_bounds(context, &mut self.known, objective)
    }

    /// The spectrum from fixed count alone.
    pub(super) fn by_count(&mut self, context: &Context, on: &Ground) -> Result<()> {
        self.seek_count(context, THEOREM_WORK[1]).if_feasible()?;
        context.stop.poll()?;
        if self.known.count().is_none() && self.method != Method::Law {
            require_searchable(on)?;
        }
        Ok(())
    }

    /// Finds a first few matrices and the cheapest bounds. Two weights rule out fixed count.
    fn glance(&mut self, context: &Context, objective: Objective, on: &Ground) -> Result<()> {
        self.write_out(context, objective, on)?;
        self.sample(context, on)?;
        self.rank(context, objective, on, false)?;
        if on.board().cells() <= SMALL_CELLS && !self.has_two_weights(on) {
            self.optimise(&context.with_budget(MOMENT), objective, on).unless_stopped()?;
        }
        Ok(())
    }

    fn seek_count(&mut self, turn: &Context, most: Work) -> Result<Turn> {
        let differ = |on: &Ground| on.shape().is_none() && self.findings[on].maximal.len() > 1;
        if self.findings.keys().any(differ) {
            return Ok(Turn::Pass);
        }
        self.venture(turn, Venture::Count, most, |weigher, turn| {
            turn.report("looking for a counting law");
            fixed::seek_theorem_by(turn, &mut weigher.known, weigher.method)
        })
    }

    /// A witness of bounded sat beats every matrix whose weight grows.
    fn seek_witness(&mut self, context: &Context, turn: &Context, most: Work) -> Result<Turn> {
        if !formulas::may_gain_from_a_witness(&self.known) {
            return Ok(Turn::Pass);
        }
        self.venture(turn, Venture::Witness, most, |weigher, turn| {
            super::bounded::settle(context, turn, &mut weigher.known)
        })
    }

    fn rounds_of(&mut self, objective: Objective) -> (&mut Rounds, &mut Known) {
        (&mut self.rounds[usize::from(objective == Objective::Sat)], &mut self.known)
    }

    /// Gives a venture a turn of at most `most`, unless it has failed with as much before, perhaps
    /// on an earlier board of a range.
    fn venture(
        &mut self,
        turn: &Context,
        venture: Venture,
        most: Work,
        run: impl FnOnce(&mut Self, &Context) -> Result<()>,
    ) -> Result<Turn> {
        let tried = self.ventured.get(&venture).copied().unwrap_or(0);
        let turn = &turn.with_budget(most);
        let budget = turn.stop.work_left();
        if tried >= most {
            return Ok(Turn::Pass);
        } else if tried >= budget {
            return Ok(Turn::Needs(tried.saturating_mul(2)));
        }
        let outcome = run(self, turn);
        let is_spent = outcome.is_err() && turn.stop.work_left() == 0;
        // One that the clock ends may have more time for the next question.
        turn.stop.check_limits()?;
        self.ventured.insert(venture, if is_spent { budget } else { Work::MAX });
        if is_spent { Ok(Turn::Again) } else { outcome.if_feasible().map(|_| Turn::Pass) }
    }

    /// The method `solver` gives a SAT proof of ex even where arithmetic alone would do.
    fn insist_on_a_refutation(
        &mut self,
        context: &Context,
        objective: Objective,
        on: &Ground,
    ) -> Result<()> {
        if objective != Objective::Ex || self.known.count().is_some() || !is_searchable(on) {
            return Ok(());
        }
        let most = self.limit(objective, on)?;
        // A trial copy, since arithmetic that came first would be the evidence.
        let (mut trial, mut ledger) = (self.known.clone(), self.ledger.clone());
        ledger.prove(context, &mut trial, on.board())?;
        let evidence = trial.keeping(trial.possible(on).most.by);
        let is_refuted = evidence.steps().iter().any(|p| matches!(p.step(), Step::Refuted(_)));
        if most < on.available() && !is_refuted {
            self.ask(context, on, Goal::Heavier(most), None)?;
        }
        Ok(())
    }
}

pub(super) fn require_searchable(on: &Ground) -> Result<()> {
    require!(
        is_searchable(on),
        Limit,
        "the board {} is too large to search: no law was found for the patterns, and without one \
         the limit is {MOST_CELLS} cells",
        on.board()
    );
    Ok(())
}
