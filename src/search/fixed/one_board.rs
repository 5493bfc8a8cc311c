//! Fixed count on one board, by whichever method gets there first.

use std::time::Duration;

use super::counter::{self, Halves, Pair};
use super::{by_counterexample, by_proof, given, given_boards, given_theorem, larger_boards, race};
use crate::certificate::Finding;
use crate::certificate::fixed::{BoardProof, Evidence, Theorem};
use crate::check::Verified;
use crate::error::{Attempt, ErrorKind, Result, fail};
use crate::fact::Verdict;
use crate::matrix::{Board, Family, Size};
use crate::search::OPEN_ENDED_TIME;
use crate::search::greedy::Filler;
use crate::search::law::prover::Prover;
use crate::solve::Context;

const SAMPLING_STEPS: f64 = 3e6;
/// Up to this many cells, a short try with the counter is quicker than any law.
const TINY_BOARD: usize = 30;
/// The larger the board, the more the counter costs and the less it can hope for.
const HEAD_START_PER_CELL: Duration = Duration::from_millis(5);

/// How fixed count is proved on one board. Counterexamples are looked for in any case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Method {
    /// Whichever is quickest
    #[default]
    Auto,
    /// A counting law, proved for every board
    Theorem,
    /// A counting law, proved on this board
    Law,
    /// Count the ones: no avoider is heavier, and no maximal matrix is lighter
    Counter,
}

impl Method {
    fn allows(self, wanted: Self) -> bool {
        self == wanted || self == Self::Auto
    }
}

pub(crate) fn on_board(
    context: &Context,
    family: &Family,
    board: &Board,
    method: Method,
) -> Result<Verified> {
    family.require_dimension_of(board)?;
    let settled =
        |v: &Verified| v.fact().question.board() == Some(board) && v.verdict() != Verdict::Unknown;
    if let Some((verified, _)) = given(context, family).find(|(v, _)| settled(v)) {
        return Ok(verified.clone());
    }
    if let Some(known) =
        given_boards(context, family).into_iter().find(|known| known.size == *board)
    {
        return context.certify(by_board_proof(family, board, known.proof));
    }
    let mut search = Search { family, board, method, halves: None };
    let finding = search.run(context).unless_stopped()?.flatten();
    let so_far = || {
        let nothing = BoardProof::Counter { heavier: None, lighter: None };
        by_board_proof(family, board, search.halves.as_ref().map_or(nothing, Halves::proof))
    };
    context.certify(finding.unwrap_or_else(so_far))
}

fn by_board_proof(family: &Family, board: &Board, proof: BoardProof) -> Finding {
    by_proof(family, Size::Board(board.clone()), Evidence::Board(proof))
}

fn by_theorem(family: &Family, board: &Board, theorem: Theorem) -> Finding {
    by_proof(family, Size::Board(board.clone()), Evidence::Theorem(theorem))
}

struct Search<'a> {
    family: &'a Family,
    board: &'a Board,
    method: Method,
    /// What the counter has established, which is kept should the search end early.
    halves: Option<Halves<'a>>,
}

impl<'a> Search<'a> {
    fn run(&mut self, context: &Context) -> Result<Option<Finding>> {
        if let Some(finding) = self.at_once(context)? {
            return Ok(Some(finding));
        }
        let (family, board, method) = (self.family, self.board, self.method);
        // A law would hold on small boards too, so two weights there rule it out.
        let small = larger_boards::glance(context, family)?;
        let mut refusals = [None, None];
        let [law_refusal, counter_refusal] = &mut refusals;
        let limit = |outcome: &Result<_>| {
            outcome.as_ref().err().filter(|e| e.kind() == ErrorKind::Limit).cloned()
        };
        let found = race(
            context,
            HEAD_START_PER_CELL.saturating_mul(board.cells().min(2000) as u32),
            |context| {
                let outcome =
                    if small.is_some() { Ok(None) } else { by_law(context, family, board, method) };
                *law_refusal = limit(&outcome);
                outcome
            },
            |context| {
                let outcome = self.by_counter(context, small.as_ref());
                *counter_refusal = limit(&outcome);
                outcome
            },
        )?;
        match refusals.into_iter().flatten().next_back() {
            Some(refusal) if found.is_none() && context.stop.poll().is_ok() => {
                fail!(Limit, "{refusal}; and no proof for every board was found to stand in")
            }
            _ => Ok(found),
        }
    }

    /// What takes no more than moments.
    fn at_once(&mut self, context: &Context) -> Result<Option<Finding>> {
        let (family, board) = (self.family, self.board);
        if !family.patterns().iter().any(|pattern| pattern.board().fits_in(board)) {
            return Ok(Some(by_board_proof(family, board, BoardProof::NoRoom)));
        }
        if let Some(theorem) = given_theorem(context, family) {
            return Ok(Some(by_theorem(family, board, theorem)));
        }
        if Filler::cost(family, board) <= SAMPLING_STEPS {
            let steps = SAMPLING_STEPS.min(1e3 * (board.cells() as f64).powi(2));
            if let Some(pair) =
                counter::sample(context, family, board, steps, &mut context.random())?
            {
                return Ok(Some(by_counterexample(family, pair)));
            }
        }
        let tiny = board.cells() <= TINY_BOARD && self.method.allows(Method::Counter);
        if !tiny && context.using.iter().all(|given| given.fact().question.board() != Some(board)) {
            return Ok(None);
        }
        let Some(halves) = self.halves(context).if_feasible()? else { return Ok(None) };
        let mut found = halves.given_counterexample(context)?;
        if found.is_none() && tiny {
            found = halves.solve(context, Some(counter::SHORT_TRY))?;
        }
        Ok(counted(family, halves, found))
    }

    fn halves(&mut self, context: &Context) -> Result<&mut Halves<'a>> {
        let halves =
            self.halves.take().map_or_else(|| Halves::new(context, self.family, self.board), Ok)?;
        Ok(self.halves.insert(halves))
    }

    fn by_counter(&mut self, context: &Context, small: Option<&Pair>) -> Result<Option<Finding>> {
        let (family, board) = (self.family, self.board);
        board.require_listable()?;
        if let Some(small) = small {
            context.report(format_args!("filling {board} matrices at random"));
            if let Some(pair) = counter::enlarge(context, family, board, small)? {
                return Ok(Some(by_counterexample(family, pair)));
            }
        }
        if !self.method.allows(Method::Counter) {
            return Ok(None);
        }
        context.report(format_args!("counting ones on {board}"));
        let halves = self.halves(context)?;
        let found = halves.solve(context, None)?;
        Ok(counted(family, halves, found))
    }
}

fn counted(family: &Family, halves: &Halves, found: Option<Pair>) -> Option<Finding> {
    let proof = halves.is_settled().then(|| by_board_proof(family, &halves.board, halves.proof()));
    found.map(|pair| by_counterexample(family, pair)).or(proof)
}

/// The theorem first and, if that fails or takes half the time, the law on this board alone.
fn by_law(
    context: &Context,
    family: &Family,
    board: &Board,
    method: Method,
) -> Result<Option<Finding>> {
    let mut prover = Prover::new(context, family);
    let fallback = method.allows(Method::Law) && board.require_listable().is_ok();
    if method.allows(Method::Theorem) {
        let time = context.stop.time_left().unwrap_or(OPEN_ENDED_TIME);
        let share = context.with_stop(context.stop.within(if fallback { time / 2 } else { time }));
        if let Some(theorem) = prover.theorem(&share).unless_stopped()?.flatten() {
            return Ok(Some(by_theorem(family, board, theorem)));
        }
    }
    let proof = if fallback { prover.on_board(context, board)? } else { None };
    Ok(proof.map(|proof| by_board_proof(family, board, proof)))
}
