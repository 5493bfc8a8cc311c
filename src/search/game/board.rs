//! Settles one board: by parity, by a pairing, by a strategy graph, or by a table of all positions.

use std::time::Duration;

use super::shortcuts::{Shortcuts, with_ones};
use super::{Method, count, graph, uniform, unroll};
use crate::certificate::game::{Closure, Defence, Evidence, Fate};
use crate::check::every_board;
use crate::check::game::Position;
use crate::check::game::cells::with_width;
use crate::check::game::remaining::{Remaining, Turn};
use crate::check::game::table::MOST_TABLE_CELLS;
use crate::check::game::{Game, one_board};
use crate::error::{Attempt, ErrorKind, Result, fail, require};
use crate::search::OPEN_ENDED_TIME;
use crate::solve::Context;
use crate::stop::Stop;

/// With up to so many open cells, a table takes a moment, and other methods are worth little more.
const SMALL: usize = 30;
/// The work, a second's or so, that a search gets before formulas are sought for its leaves.
const PLAIN_WORK: u64 = 20_000_000;
/// The most time for a pairing of every board, while other methods wait. Most take moments.
pub(super) const RULE_TIME: Duration = Duration::from_secs(20);
/// The time that fixed count has before that. Most patterns that lack it show so at once.
pub(super) const COUNT_TIME: Duration = Duration::from_secs(10);
/// Larger boards are not listed, so only a theorem about every board can decide them.
const MOST_PAIRED_CELLS: usize = 10_000;

/// As [`solve`]. A game that is beyond its limits may still fall to fixed count, which has had only
/// a share of the time. It gets the rest, and if that runs out the game is open, not refused.
pub(super) fn settle(context: &Context, game: &Game, method: Method) -> Result<Evidence> {
    match solve(context, game, method) {
        Err(refusal) if refusal.kind() == ErrorKind::Limit && method.may_count() => {
            // On a board too large to list, it has had all the time already.
            if game.board.cells() <= MOST_PAIRED_CELLS
                && let Some(left) = context.stop.time_left()
                && let Some(evidence) = count::solve(context, game, left)?
            {
                return Ok(evidence);
            }
            context.stop.poll()?;
            require!(!context.stop.ran_out_of_memory(), Stopped, "the memory limit was reached");
            Err(refusal)
        }
        outcome => outcome,
    }
}

/// Evidence whose long checks are done. Fails as `Stopped` if nothing was established.
pub(super) fn solve(context: &Context, game: &Game, method: Method) -> Result<Evidence> {
    context.stop.poll()?;
    let counts = method.may_count();
    if counts && let Some(evidence) = count::given(context, game)? {
        return Ok(evidence);
    }
    if let Some(evidence) = by_rule(context, game, method)? {
        return Ok(evidence);
    }
    if game.board.cells() > MOST_PAIRED_CELLS {
        let time = context.stop.time_left().unwrap_or(OPEN_ENDED_TIME);
        if counts && let Some(evidence) = count::solve(context, game, time)? {
            return Ok(evidence);
        }
        context.stop.poll()?;
        let board = game.board;
        require!(
            game.from.is_some(),
            Limit,
            "the board {board} is too large: beyond {MOST_PAIRED_CELLS} cells a game is decided \
             only by a rule for every board of its kind, and none was found"
        );
    }
    let start = game.start(&context.limited_session())?;
    let shortcuts = Shortcuts::new(context, game.family, game.board);
    let solver = Solver { context, game, start: &start, shortcuts: &shortcuts, method };
    if let Some(evidence) = solver.by_formula()? {
        return Ok(evidence);
    }
    match method {
        Method::Parity | Method::Pairing | Method::Shortcuts => fail!(Stopped, "no shortcut"),
        Method::Unrolled => unroll::solve(context, &start, &shortcuts),
        _ if game.players == 2 => solver.by_search(),
        _ => solver.coalitions(),
    }
}

/// By a pairing of every board of a kind. A board that a table can hold is left to other methods.
/// Fixed count says more, so it is tried first.
fn by_rule(context: &Context, game: &Game, method: Method) -> Result<Option<Evidence>> {
    if !method.may_pair() || game.players != 2 || game.board.cells() <= MOST_TABLE_CELLS {
        return Ok(None);
    }
    if method.may_count()
        && let Some(evidence) = count::solve(context, game, count::share(context, COUNT_TIME))?
    {
        return Ok(Some(evidence));
    }
    let time = if method.may_count() { count::share(context, RULE_TIME) } else { OPEN_ENDED_TIME };
    uniform::solve(&context.with_stop(context.stop.within(time)), game)
}

/// Checks the evidence now, within the search's limits, so that certifying it is quick.
fn checked(context: &Context, game: &Game, evidence: Evidence) -> Result<Evidence> {
    let session = &mut context.limited_session();
    let known = every_board::check(session, game.family, &evidence.every_board())?;
    one_board::check(session, &known, game, &evidence).map(|_| evidence)
}

struct Solver<'a> {
    context: &'a Context,
    game: &'a Game<'a>,
    start: &'a Position<'a>,
    shortcuts: &'a Shortcuts<'a>,
    method: Method,
}

impl Solver<'_> {
    fn by_formula(&self) -> Result<Option<Evidence>> {
        match self.method {
            Method::Parity => self.by_parity(),
            Method::Pairing => self.by_pairing(),
            Method::Auto | Method::Shortcuts => {
                let ways = [Self::by_parity, Self::by_pairing, Self::by_parity_after_opening];
                let all = self.game.players == 2 && self.shortcuts.can_guess();
                let count = if all { ways.len() } else { 1 };
                ways[..count].iter().find_map(|way| way(self).transpose()).transpose()
            }
            _ => Ok(None),
        }
    }

    /// How hard a formula may be before another method is the better bet.
    fn conflicts(&self) -> Option<u32> {
        match self.method {
            Method::Parity | Method::Pairing => None,
            _ if self.start.open.len() <= SMALL && self.game.players == 2 => Some(20_000),
            _ => Some(200_000),
        }
    }

    fn strategy(&self, opening: Option<usize>, formula: Closure) -> Evidence {
        let opening = opening.map(|cell| self.game.board.position(cell));
        Evidence::Strategy { opening, defence: Defence::Formula(formula) }
    }

    fn by_pairing(&self) -> Result<Option<Evidence>> {
        self.context.report("game: looking for a pairing");
        let found = self.shortcuts.pairing(self.start, self.conflicts())?;
        Ok(found.map(|(opening, formula)| self.strategy(opening, formula)))
    }

    fn by_parity_after_opening(&self) -> Result<Option<Evidence>> {
        let found = self.shortcuts.opening_for_parity(self.start)?;
        Ok(found.map(|(opening, formula)| self.strategy(Some(opening), formula)))
    }

    fn by_parity(&self) -> Result<Option<Evidence>> {
        let (position, open) = (&self.start.matrix, self.start.open.len());
        if self.shortcuts.lengths_differ(position, self.game.players) {
            return Ok(None);
        }
        self.context.report("game: trying parity");
        if open <= SMALL
            && let Some(evidence) = self.by_parity_formula(Some(5000))?
        {
            return Ok(Some(evidence));
        }
        let time = match open {
            _ if self.method == Method::Parity => OPEN_ENDED_TIME,
            _ if open <= SMALL => Duration::from_secs(2),
            ..=MOST_TABLE_CELLS => Duration::from_secs(15),
            _ => OPEN_ENDED_TIME,
        };
        match count::solve(self.context, self.game, count::share(self.context, time))? {
            None => self.by_parity_formula(self.conflicts()),
            evidence => Ok(evidence),
        }
    }

    fn by_parity_formula(&self, conflicts: Option<u32>) -> Result<Option<Evidence>> {
        let (position, players) = (&self.start.matrix, self.game.players);
        let Some(moves) = self.shortcuts.likely_length(position, players) else { return Ok(None) };
        if players > 2 {
            let parity = self.shortcuts.parity(position, players, moves, conflicts)?;
            return Ok(parity.map(|parity| Evidence::Loser { player: moves + 1, parity }));
        }
        let opening = self.start.open.first().copied().filter(|_| moves == 1);
        let parity = self.shortcuts.parity(&with_ones(position, opening), 2, 0, conflicts)?;
        Ok(parity.map(|parity| self.strategy(opening, Closure::Parity(parity))))
    }

    /// The work that a search gets before a table takes over, if one can: a fraction of its cost.
    fn work_before_table(&self) -> Result<Option<u64>> {
        fn cells<const W: usize>(start: &Position, players: usize, stop: &Stop) -> Result<usize> {
            Ok(Remaining::<W>::of(start, players, stop)?.open.len())
        }
        let cells = with_width!(
            self.start.open.len(),
            cells(self.start, self.game.players, &self.context.stop)
        )?;
        Ok(match self.method {
            Method::Table => Some(0),
            Method::Auto if cells <= MOST_TABLE_CELLS => Some((1 << cells >> 10).max(500_000)),
            _ => None,
        })
    }

    fn by_search(&self) -> Result<Evidence> {
        let (context, before_table) = (self.context, self.work_before_table()?);
        let work = before_table.unwrap_or(if self.method == Method::Auto { PLAIN_WORK } else { 0 });
        if work > 0
            && let Some(graph) =
                graph::of_two(context, self.start, Vec::new(), work).unless_stopped()?
        {
            return self.check(graph);
        }
        context.stop.poll()?;
        if before_table.is_some() {
            context.report("game: working out every position");
            return checked(context, self.game, Evidence::Table);
        }
        let leaves = self.shortcuts.leaves(self.start)?;
        self.check(graph::of_two(context, self.start, leaves, u64::MAX)?)
    }

    fn check(&self, evidence: Evidence) -> Result<Evidence> {
        self.context.report("game: checking the strategy");
        checked(self.context, self.game, evidence)
    }

    fn coalitions(&self) -> Result<Evidence> {
        let (players, work) = (self.game.players, self.work_before_table()?);
        let mut fates = vec![Fate::Unknown; players];
        for wait in (0..players).take_while(|_| self.context.stop.poll().is_ok()) {
            self.context.report(format_args!("game: can Player {} be made to lose?", wait + 1));
            let search = |work| graph::fate(self.context, self.start, Turn { players, wait }, work);
            let fate = match work {
                None => search(u64::MAX),
                Some(0) => Ok(Fate::Table),
                Some(work) => search(work).unless_stopped().map(|fate| fate.unwrap_or(Fate::Table)),
            };
            let alone = |fate: Fate| {
                let mut only = vec![Fate::Unknown; players];
                only[wait] = fate.clone();
                checked(self.context, self.game, Evidence::Coalitions(only)).map(|_| fate)
            };
            fates[wait] = fate.and_then(alone).unless_stopped()?.unwrap_or(Fate::Unknown);
        }
        Ok(Evidence::Coalitions(fates))
    }
}
