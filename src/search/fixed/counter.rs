//! Fixed count on one board without a law: look for two weights, or refute "heavier" and "lighter".

use fastrand::Rng;
use itertools::Itertools;

use super::grouping;
use crate::certificate::fixed::{self, BoardProof};
use crate::certificate::{Evidence, RefutedQuery};
use crate::encode::{Counter, Goal, Query};
use crate::error::{Attempt, Result, require};
use crate::matrix::{Board, Family, Matrix, Survey};
use crate::search::greedy::{self, Filler};
use crate::solve::{Context, Outcome, Tuning, choices};

/// Beyond this, a survey for each 1 would take hours.
const MOST_FILLED_CELLS: usize = 1 << 16;
const ENLARGEMENTS: usize = 8;
/// Conflicts for a first try at a board, before any effort goes into the counter's shape.
pub(super) const SHORT_TRY: u32 = 3000;

/// Two maximal matrices, the lighter first.
pub(super) type Pair = [Matrix; 2];

fn pair(first: Matrix, second: Matrix) -> Option<Pair> {
    let differ = first.weight() != second.weight();
    let mut pair = [first, second];
    pair.sort_by_key(Matrix::weight);
    differ.then_some(pair)
}

/// Looks for two weights among random maximal matrices, for about this many steps.
pub(super) fn sample(
    context: &Context,
    family: &Family,
    board: &Board,
    steps: f64,
    random: &mut Rng,
) -> Result<Option<Pair>> {
    let Ok(filler) = Filler::new(family, board, &context.stop) else { return Ok(None) };
    let first = greedy::any_maximal(context, family, board)?;
    let count = steps / (Filler::cost(family, board) + 30.0 * board.cells() as f64);
    let mut latest = first.clone();
    for turn in 0..(count as usize).max(4) {
        context.stop.poll()?;
        latest = if turn % 4 == 0 { filler.sample(random) } else { filler.vary(&latest, random) };
        if latest.weight() != first.weight() {
            return Ok(pair(first, latest));
        }
    }
    Ok(None)
}

/// Looks for two weights on a large board by filling it around the matrices of a small pair, which
/// often passes on a difference that random matrices would not show.
pub(super) fn enlarge(
    context: &Context,
    family: &Family,
    board: &Board,
    small: &Pair,
) -> Result<Option<Pair>> {
    require!(
        board.cells() <= MOST_FILLED_CELLS,
        Limit,
        "the board {board} is too large to build a formula or matrices for"
    );
    let (filler, mut random) = (Filler::new(family, board, &context.stop).ok(), context.random());
    let mut first = family.single().map(|pattern| greedy::frame(pattern, board)).transpose()?;
    let unusual = |m: &&Matrix| family.frame_weight(m.board()) != Some(m.weight());
    for (attempt, seed) in small.iter().filter(unusual).cycle().take(ENLARGEMENTS).enumerate() {
        let placed = |point: Vec<usize>| {
            let sides = board.sides().iter().zip(seed.board().sides());
            let shift = |(x, (n, k)): (usize, (&usize, &usize))| x + (n - k) / 2;
            board.cell(&point.into_iter().zip(sides).map(shift).collect_vec())
        };
        let fits = seed.board().fits_in(board);
        let mut order = seed.points().into_iter().filter(|_| fits).map(placed).collect_vec();
        match attempt {
            0 => order.extend(0..board.cells()),
            _ => order.extend(greedy::biased_order(board, &mut random)),
        }
        let matrix = match &filler {
            Some(filler) => filler.fill(order),
            None => {
                greedy::complete(family, Matrix::from_fn(board, |_| false)?, &order, &context.stop)?
            }
        };
        if let Some(pair) = pair(first.get_or_insert_with(|| matrix.clone()).clone(), matrix) {
            return Ok(Some(pair));
        }
        context.stop.poll()?;
    }
    Ok(None)
}

/// The two halves of the question on one board, and those already refuted.
pub(super) struct Halves<'a> {
    family: &'a Family,
    pub board: Board,
    /// A maximal matrix, whose weight the others must share.
    known: Matrix,
    /// Chosen once the plain counter has proved too slow.
    counter: Option<Counter>,
    heavier: Option<RefutedQuery>,
    lighter: Option<RefutedQuery>,
}

enum Half {
    Refuted(RefutedQuery),
    Found(Matrix),
}

impl<'a> Halves<'a> {
    pub fn new(context: &Context, family: &'a Family, board: &Board) -> Result<Self> {
        let known = greedy::any_maximal(context, family, board)?;
        let given =
            |goal: Goal| refuted_queries(context, family, board).find(|r| r.query.goal == goal);
        let (heavier, lighter) =
            (given(Goal::Heavier(known.weight())), given(Goal::Lighter(known.weight())));
        Ok(Self { family, board: board.clone(), known, counter: None, heavier, lighter })
    }

    /// A matrix of another weight among the certificates given, completed to a maximal one.
    pub fn given_counterexample(&self, context: &Context) -> Result<Option<Pair>> {
        let same = context.using.iter().filter(|verified| verified.fact().patterns == *self.family);
        for matrix in
            same.flat_map(|verified| verified.matrices()).filter(|m| *m.board() == self.board)
        {
            let avoids =
                matches!(self.family.survey(matrix, &context.stop)?, Survey::Avoids { .. });
            if avoids && let Some(pair) = self.against(context, matrix.clone())? {
                return Ok(Some(pair));
            }
        }
        Ok(None)
    }

    fn against(&self, context: &Context, avoider: Matrix) -> Result<Option<Pair>> {
        let order = (0..self.board.cells()).collect_vec();
        Ok(pair(self.known.clone(), greedy::complete(self.family, avoider, &order, &context.stop)?))
    }

    pub fn is_settled(&self) -> bool {
        self.heavier.is_some() && self.lighter.is_some()
    }

    pub fn proof(&self) -> BoardProof {
        BoardProof::Counter { heavier: self.heavier.clone(), lighter: self.lighter.clone() }
    }

    /// Works on the open halves, side by side, until the time or the `conflicts` of each run out.
    pub fn solve(&mut self, context: &Context, conflicts: Option<u32>) -> Result<Option<Pair>> {
        let weight = self.known.weight();
        if self.counter.is_none() && conflicts.is_none_or(|conflicts| conflicts > SHORT_TRY) {
            let chosen = grouping::quickest(context, self.family, &self.board);
            self.counter = chosen.if_feasible()?.flatten();
        }
        let work = |context: &Context, done: bool, goal: Goal| {
            let half =
                if done { Ok(None) } else { self.half(context, goal, conflicts).unless_stopped() };
            if matches!(half, Ok(Some(Half::Found(_))) | Err(_)) {
                context.stop.raise();
            }
            half
        };
        let (heavier, lighter) = context.side_by_side(
            |context| work(context, self.heavier.is_some(), Goal::Heavier(weight)),
            |context| work(context, self.lighter.is_some(), Goal::Lighter(weight)),
        );
        for half in [heavier?, lighter?].into_iter().flatten() {
            match half {
                Half::Found(matrix) => return self.against(context, matrix),
                Half::Refuted(half) if half.query.goal == Goal::Heavier(weight) => {
                    self.heavier = Some(half)
                }
                Half::Refuted(half) => self.lighter = Some(half),
            }
        }
        Ok(None)
    }

    fn half(&self, context: &Context, goal: Goal, conflicts: Option<u32>) -> Result<Half> {
        let (family, board) = (self.family, &self.board);
        let query = choices::query(family, board, goal, context.encoding, &context.stop)?;
        let query = Query { counter: self.counter.clone().or(query.counter), ..query };
        let (formula, tuning) =
            (query.encode(family, board, &context.stop)?, Tuning { conflicts, ..Tuning::COUNTING });
        let outcome = match conflicts {
            Some(_) => context.solve(goal.name(), &formula, &tuning)?,
            None => context.solve_hard(goal.name(), &formula, &tuning)?,
        };
        Ok(match outcome {
            Outcome::Model(model) => Half::Found(model.matrix(board)?),
            Outcome::Refuted(refutation) => Half::Refuted(RefutedQuery { query, refutation }),
        })
    }
}

/// The refutations about this board among the certificates given.
fn refuted_queries(
    context: &Context,
    family: &Family,
    board: &Board,
) -> impl Iterator<Item = RefutedQuery> {
    let about = context.using.iter().filter(move |verified| {
        verified.fact().patterns == *family && verified.fact().question.board() == Some(board)
    });
    about.flat_map(|verified| match verified.evidence() {
        Evidence::Query(evidence) => {
            let refuted = |refutation| RefutedQuery { query: evidence.query.clone(), refutation };
            evidence.refutation.clone().map(refuted).into_iter().collect()
        }
        Evidence::Fixed(evidence) => match &**evidence {
            fixed::Evidence::Board(BoardProof::Counter { heavier, lighter }) => {
                heavier.iter().chain(lighter).cloned().collect()
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    })
}
