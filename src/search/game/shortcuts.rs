//! Strategies that need no search: parity and pairings, guessed from random games, then proved.

use std::cell::RefCell;

use fastrand::Rng;
use itertools::Itertools;

use super::contest::{Contest, Found, SMALL};
use crate::encode::game::{Partners, pairing, parity};
use crate::encode::{Containment, Formula};
use crate::error::{Attempt, Result, require};
use crate::lrat::Refutation;
use crate::matrix::{Board, Family, Matrix};
use crate::notation::involution::Involution;
use crate::rules::Known;
use crate::rules::play::{Game, Parity, Play, Strategy};
use crate::scan::game::Position;
use crate::search::copies::MOST_INCIDENCES;
use crate::search::greedy::{Filler, biased_order};
use crate::search::portfolio::Turn;
use crate::solve::Method;
use crate::solve::choices::{self, Encoding};
use crate::solve::{Context, Outcome, Tuning};
use crate::stop::Work;

/// A guess must survive this many random games, or as many as take so many steps.
const GAMES: f64 = 100.0;
const GAME_STEPS: f64 = 2e7;
/// Steps that may go into trying every cell as an opening, or every reply to every first move.
const SWEEP_STEPS: f64 = 4e8;
/// Up to this many literals, the direct pairing formula is the one with the short proof.
const DIRECT_PAIRING_LITERALS: f64 = 3e6;
/// The conflicts allowed for one of many formulas, which a search can do without.
const EASY: Option<u32> = Some(2000);

/// A short try on a small board, where it is quicker than a proof of fixed count.
pub(super) fn by_easy_parity(
    contest: &Contest,
    known: &mut Known,
    context: &Context,
) -> Result<Turn> {
    let found = Shortcuts::new(contest, context)?.by_parity(Some(5000))?;
    contest.propose(known, context, found)
}

pub(super) fn by_parity(contest: &Contest, known: &mut Known, context: &Context) -> Result<Turn> {
    let shortcuts = Shortcuts::new(contest, context)?;
    context.report("game: trying parity");
    contest.propose(known, context, shortcuts.by_parity(shortcuts.conflicts(contest.method))?)
}

pub(super) fn by_pairing(contest: &Contest, known: &mut Known, context: &Context) -> Result<Turn> {
    let shortcuts = Shortcuts::new(contest, context)?;
    if shortcuts.filler.is_none() && contest.method == Method::Auto {
        return Ok(Turn::Pass);
    }
    context.report("game: looking for a pairing");
    contest.propose(known, context, shortcuts.pairing(shortcuts.conflicts(contest.method))?)
}

/// Looks for an opening after which every game has an even number of moves.
pub(super) fn by_parity_after_opening(
    contest: &Contest,
    known: &mut Known,
    context: &Context,
) -> Result<Turn> {
    let shortcuts = Shortcuts::new(contest, context)?;
    let (start, affordable) = (shortcuts.start, (SWEEP_STEPS / shortcuts.cost / GAMES) as usize);
    for &opening in start.open.iter().take(affordable) {
        if let Some(by) = shortcuts.closure(&with_ones(&start.matrix, [opening]), &[])? {
            return contest.propose(known, context, Some((Some(opening), by)));
        }
    }
    Ok(Turn::Pass)
}

pub(super) struct Shortcuts<'a> {
    context: &'a Context,
    family: &'a Family,
    board: &'a Board,
    start: &'a Position<'a>,
    players: usize,
    /// Plays the random games, without which nothing is guessed.
    filler: Option<&'a Filler>,
    /// About how many steps one game takes.
    cost: f64,
    random: RefCell<Rng>,
}

impl<'a> Shortcuts<'a> {
    pub fn new(contest: &'a Contest, context: &'a Context) -> Result<Self> {
        let (family, board, players) =
            (contest.family, contest.game.on.board(), contest.game.players);
        let (start, filler) = (contest.start(context)?, contest.filler(context)?);
        let (cost, random) = (game_cost(family, board), context.random().into());
        Ok(Self { context, family, board, start, players, filler, cost, random })
    }

    /// How hard a formula may be before another method is the better bet.
    fn conflicts(&self, method: Method) -> Option<u32> {
        let small = self.start.open.len() <= SMALL && self.players == 2;
        (method == Method::Auto).then_some(if small { 20_000 } else { 200_000 })
    }

    fn by_parity(&self, conflicts: Option<u32>) -> Result<Found> {
        let (position, players) = (&self.start.matrix, self.players);
        let Some(moves) = self.likely_length(position, players) else {
            return self.context.stop.poll().map(|()| None);
        };
        if players > 2 {
            let parity = self.parity(position, players, moves, conflicts)?;
            return Ok(parity.map(|parity| (None, Strategy::Loser { player: moves + 1, parity })));
        }
        let opening = self.start.open.first().copied().filter(|_| moves == 1);
        let parity = self.parity(&with_ones(position, opening), 2, 0, conflicts)?;
        Ok(parity.map(|parity| (opening, Strategy::Parity(parity))))
    }

    /// The ends of random games, in which each cell is followed by its reply, if it has one.
    fn games(
        &self,
        position: &Matrix,
        reply: impl Fn(usize) -> Option<usize>,
    ) -> impl Iterator<Item = Matrix> {
        let count = (GAME_STEPS / self.cost).clamp(3.0, GAMES) as usize;
        let fillers = self.filler.iter().cycle().take(count);
        fillers.take_while(|_| self.context.stop.spend(self.cost as Work).is_ok()).map(
            move |filler| {
                let order = biased_order(self.board, &mut self.random.borrow_mut());
                let answered =
                    order.into_iter().flat_map(|cell| [Some(cell), reply(cell)]).flatten();
                filler.fill(position.ones().chain(answered))
            },
        )
    }

    /// The number of legal moves modulo `players`, if all of some random games agree on it.
    fn likely_length(&self, position: &Matrix, players: usize) -> Option<usize> {
        let length = |end: Matrix| (end.weight() - position.weight()) % players;
        self.games(position, |_| None).map(length).all_equal_value().ok()
    }

    /// Whether some random games from the start end with different players.
    pub fn lengths_differ(&self) -> bool {
        !self.games(&self.start.matrix, |_| None).map(|end| end.weight() % self.players).all_equal()
    }

    /// Proves that every game has this many legal moves, modulo `players`.
    fn parity(
        &self,
        position: &Matrix,
        players: usize,
        moves: usize,
        conflicts: Option<u32>,
    ) -> Result<Option<Parity>> {
        let Context { encoding, stop, .. } = self.context;
        let containment = choices::containment(self.family, self.board, *encoding, true, stop);
        let formula =
            parity(self.family, position, players, moves, &containment, &self.context.stop);
        let refutation = self.refute("parity", formula, conflicts)?;
        Ok(refutation.map(|refutation| Parity { containment, refutation }))
    }

    /// `None` if the formula is satisfiable, too large or too hard.
    fn refute(
        &self,
        label: &str,
        formula: Result<Formula>,
        conflicts: Option<u32>,
    ) -> Result<Option<Refutation>> {
        let tuning = Tuning { conflicts, ..Tuning::default() };
        let outcome = formula.and_then(|formula| self.context.solve(label, &formula, &tuning));
        match outcome.if_feasible()? {
            Some(Outcome::Refuted(refutation)) => Ok(Some(refutation)),
            _ => self.context.stop.poll().map(|()| None),
        }
    }

    fn candidates(&self) -> impl Iterator<Item = Partners> {
        Involution::all(self.board).into_iter().map(|involution| involution.partners(self.board))
    }

    /// Proves that the player to move loses to this pairing.
    fn mirrors(
        &self,
        position: &Matrix,
        partners: &Partners,
        conflicts: Option<u32>,
    ) -> Result<Option<Strategy>> {
        self.context.stop.poll()?;
        let replies = partners.replies(position)?;
        let answered = |end: Matrix| {
            end.ones().all(|c| position.get(c) || replies[c].is_some_and(|reply| end.get(reply)))
        };
        if !self.games(position, |cell| replies[cell]).all(answered) {
            return Ok(None);
        }
        let containment = pairing_containment(self.context, self.family, self.board);
        let formula = pairing(self.family, position, partners, &containment, &self.context.stop);
        let refutation = self.refute("pairing", formula, conflicts)?;
        let partners = partners.clone();
        Ok(refutation.map(|refutation| Strategy::Pairing { partners, containment, refutation }))
    }

    pub fn pairing(&self, conflicts: Option<u32>) -> Result<Found> {
        let start = self.start;
        require!(
            self.filler.is_some(),
            Limit,
            "the board {} has too many copies to try pairings on it: they have {:.0} cells in all, \
             and the limit is {MOST_INCIDENCES}",
            self.board,
            Filler::cost(self.family, self.board)
        );
        let sweep = self.cost * (start.open.len() * Involution::all(self.board).len()) as f64;
        for every_cell in [false, true].into_iter().take(if sweep <= SWEEP_STEPS { 2 } else { 1 }) {
            for partners in self.candidates() {
                let replies = partners.replies(&start.matrix)?;
                // The opening most likely takes a cell that would have no reply.
                let cells = start.open.iter().filter(|&&c| replies[c].is_some() == every_cell);
                let openings = cells.map(|&cell| Some(cell));
                for opening in (!every_cell).then_some(None).into_iter().chain(openings) {
                    let position = with_ones(&start.matrix, opening);
                    if let Some(closure) = self.mirrors(&position, &partners, conflicts)? {
                        return Ok(Some((opening, closure)));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Positions two moves on that a formula proves lost: at most one for each first move.
    pub fn leaves(&self, known: &mut Known) -> Result<Vec<Matrix>> {
        let (start, candidates) = (self.start, self.candidates().unique().collect_vec());
        let sweep = self.cost * (start.open.len().pow(2) * (candidates.len() + 2)) as f64;
        let mut leaves: Vec<Matrix> = Vec::new();
        if self.filler.is_none() || sweep > SWEEP_STEPS {
            return Ok(leaves);
        }
        for &first in &start.open {
            if leaves.iter().any(|leaf| leaf.get(first)) {
                continue;
            }
            for second in start.after(first, &self.context.stop)?.open {
                let position = with_ones(&start.matrix, [first, second]);
                if let Some(by) = self.closure(&position, &candidates)? {
                    let game =
                        Game { on: self.board.into(), from: Some(position.clone()), players: 2 };
                    self.context.prove(known, Play { game, opening: None, by })?;
                    leaves.push(position);
                    break;
                }
            }
        }
        Ok(leaves)
    }

    /// Proves that the player to move loses, to one of these pairings or by parity.
    fn closure(&self, position: &Matrix, candidates: &[Partners]) -> Result<Option<Strategy>> {
        let mut mirrors = candidates.iter().map(|p| self.mirrors(position, p, EASY));
        if let Some(closure) = mirrors.find_map(Result::transpose) {
            return closure.map(Some);
        }
        self.context.stop.poll()?;
        match self.likely_length(position, 2) {
            Some(0) => Ok(self.parity(position, 2, 0, EASY)?.map(Strategy::Parity)),
            _ => Ok(None),
        }
    }
}

/// About how many steps one random game takes.
fn game_cost(family: &Family, board: &Board) -> f64 {
    Filler::cost(family, board) + 20.0 * board.cells() as f64
}

/// How to encode containment in a pairing formula.
pub(super) fn pairing_containment(
    context: &Context,
    family: &Family,
    board: &Board,
) -> Containment {
    let ones = family.patterns().iter().map(Matrix::weight).max().unwrap_or(1);
    let small = game_cost(family, board) * ones as f64 <= DIRECT_PAIRING_LITERALS;
    let encoding = match context.encoding {
        Encoding::Auto if small => Encoding::Direct,
        encoding => encoding,
    };
    choices::containment(family, board, encoding, true, &context.stop)
}

pub(super) fn with_ones(position: &Matrix, cells: impl IntoIterator<Item = usize>) -> Matrix {
    let mut matrix = position.clone();
    cells.into_iter().for_each(|cell| matrix.set(cell, true));
    matrix
}
