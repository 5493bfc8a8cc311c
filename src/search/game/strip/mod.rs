//! The game of two on every length of a strip. See `encodings/game-strip.md`.
//!
//! The lost positions need not be regular, so the search first tries the smaller set in which the
//! winner answers each move in its own slice. That needs a slice with an even number of cells.

mod diagram;
mod learner;
mod reply;

use std::cell::Cell;

use self::learner::Learner;
pub(crate) use self::reply::reply;
use super::contest::{Contest, Methods};
use super::uniform;
use crate::claim::winners::Winners;
use crate::error::{Attempt, ErrorKind, Result};
use crate::matrix::{Board, Matrix};
use crate::rules::play::{Game, LostSet, Strategy};
use crate::rules::{Known, Lemma};
use crate::scan::automaton::Automaton;
use crate::scan::game::words::{Lost, avoiders, require_low};
use crate::scan::strip::Strip;
use crate::search::fixed::Laws;
use crate::search::portfolio::{MILLISECOND, SECOND, Turn};
use crate::solve::{Context, Method};
use crate::stop::{Stop, Work};

/// A pairing that is found for these two lengths serves for all long boards.
const LONG: [usize; 2] = [1000, 1001];
/// No automaton is learnt from longer boards.
const MOST_LENGTH: usize = 64;
/// Where the winner must answer in the same slice, so many lengths may be left undecided.
const MOST_UNDECIDED: usize = 3;

pub(super) fn settle(
    context: &Context,
    known: &mut Known,
    strip: &Strip,
    method: Method,
) -> Result<()> {
    let (family, auto) = (known.family().clone(), method == Method::Auto);
    let contest = |length| {
        let game = Game { on: strip.board(length)?.into(), from: None, players: 2 };
        Ok(Contest::new(&family, game, Method::Auto))
    };
    let winners = |known: &Known| Winners::of(known, strip, &Stop::default()).map(|(all, _)| all);
    let is_settled = |known: &mut Known| Ok(winners(known)?.repeating.is_some());
    let is_paired = |known: &Known, length| {
        strip
            .board(length)
            .is_ok_and(|on| uniform::rules(known).any(|rule| rule.covers(on.sides())))
    };
    let has_paired = Cell::new(false);
    let by_pairings = |known: &mut Known, turn: &Context| {
        for length in LONG {
            if !is_paired(known, length) {
                contest(length).and_then(|long| uniform::seek(&long, known, turn)).if_feasible()?;
                turn.stop.poll()?;
            }
        }
        has_paired.set(true);
        Ok(Turn::Pass)
    };
    // These fill the gaps that rules leave, and are all that is known of a strip that resists.
    let next_length = |known: &mut Known, turn: &Context| {
        if require_low(strip).is_err() && !LONG.iter().all(|&length| is_paired(known, length)) {
            return Ok(if has_paired.get() { Turn::Pass } else { Turn::Again });
        }
        while let Winners { winners: solved, repeating: None } = winners(known)? {
            let next: Contest = contest(solved.len() + 1)?;
            next.run(next.searches(next.formulas(Methods::new())), turn, known)?;
            if winners(known)?.winners == solved {
                break;
            }
        }
        Ok(Turn::Over)
    };
    let mut laws = Laws::new(context, &family);
    let methods = Methods::new()
        .with(auto, SECOND / 16, next_length)
        .with(auto, 2 * SECOND, |known, turn| laws.theorem(known, turn))
        .with(auto, 8 * SECOND, by_pairings);
    with_learners(methods, strip).run(context, known, is_settled)?;
    if is_settled(known)? { Ok(()) } else { require_low(strip) }
}

/// The strip along a board's longest side.
pub(super) fn around(board: &Board) -> Result<Strip> {
    let longest = (0..board.dimension()).max_by_key(|&axis| board.sides()[axis]);
    Strip::along(board, longest.unwrap_or(0))
}

/// Adds the search for all lost positions, and before it that for a smaller set.
pub(super) fn with_learners<'a>(methods: Methods<'a>, strip: &Strip) -> Methods<'a> {
    [(true, SECOND / 2), (false, SECOND)].into_iter().fold(methods, |methods, (in_slice, first)| {
        let mut seeker = Seeker {
            strip: strip.clone(),
            in_slice,
            learner: None,
            undecided: 0,
            work: 0,
            is_due: false,
        };
        methods.with(true, first, move |known, turn| seeker.seek(known, turn))
    })
}

/// Decides a game of two by the first automaton in hand that fits it.
pub(super) fn apply(contest: &Contest, known: &mut Known, context: &Context) -> Result<()> {
    let Game { on, from, .. } = &contest.game;
    let ones = || from.iter().flat_map(Matrix::ones).collect();
    let opening = known.general(Lemma::lost).find_map(|(lost, _)| reply(lost, on.board(), &ones()));
    contest.propose(known, context, opening.map(|at| (at, Strategy::Automaton))).map(drop)
}

struct Seeker {
    strip: Strip,
    /// Whether the winner must leave an even number of ones in every slice, and so answer each move
    /// in its own slice. That set is often regular where the lost positions are not.
    in_slice: bool,
    learner: Option<Learner>,
    undecided: usize,
    /// What the learner has spent. A wrong guess may be long to check, and gets about as much.
    work: Work,
    /// Whether the lengths so far have yet to be guessed from.
    is_due: bool,
}

impl Seeker {
    fn seek(&mut self, known: &mut Known, context: &Context) -> Result<Turn> {
        let (strip, stop) = (&self.strip, &context.stop);
        let learner = match &mut self.learner {
            Some(learner) => learner,
            none => {
                let legal = avoiders(known.family(), strip, stop)?;
                let next = |&even: &bool, slice: usize| {
                    Ok(even && (!self.in_slice || slice.count_ones().is_multiple_of(2)))
                };
                let allowed = Automaton::explore(legal.letters(), true, next, |&even| even, stop)?;
                none.insert(Learner::new(legal, allowed))
            }
        };
        while learner.length() <= MOST_LENGTH && self.undecided <= MOST_UNDECIDED {
            if self.is_due
                && let Some(automaton) = learner.guess(stop)?
            {
                let own = stop.with_budget(2 * self.work + 100 * MILLISECOND);
                let checked = Lost::confirm(&learner.legal, strip, &automaton, &own).if_feasible();
                match checked {
                    Ok(Some(_)) => {
                        context.prove(known, LostSet { strip: strip.clone(), automaton })?;
                        self.is_due = false;
                        return Ok(Turn::Again);
                    }
                    Err(error) if error.kind() != ErrorKind::Rejected => return Err(error),
                    _ => stop.poll()?,
                }
            }
            self.is_due = false;
            context.report(format_args!("game: the lost positions of length {}", learner.length()));
            let own = stop.with_budget(Work::MAX);
            let winner = learner.extend(&own);
            self.work += own.work_spent();
            self.undecided += usize::from(winner?.is_none());
            self.is_due = true;
        }
        Ok(Turn::Pass)
    }
}
