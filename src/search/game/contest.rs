//! One game: what its methods share, and the order in which they are tried.

use std::cell::{OnceCell, RefCell};

use super::{count, graph, outcome, shortcuts, strip, uniform, unroll};
use crate::error::{Attempt, Result, require};
use crate::matrix::Family;
use crate::rules::Known;
use crate::rules::play::{Fate, Game, Play, Strategy};
use crate::scan::game::Position;
use crate::scan::game::table::MOST_TABLE_CELLS;
use crate::scan::game::words::require_low;
use crate::search::fixed::Laws;
use crate::search::greedy::Filler;
use crate::search::portfolio::{Portfolio, SECOND, Turn};
use crate::solve::Context;
use crate::solve::Method;
use crate::stop::Work;

/// Larger boards are not listed, so only a theorem about every board can decide them.
const MOST_LISTED_CELLS: usize = 10_000;
/// With up to so many open cells, a table takes a moment, and other methods are worth little more.
pub(super) const SMALL: usize = 30;
/// The first budget of a method that limits itself, and mostly needs far less.
const AMPLE: Work = 10 * SECOND;

pub(super) type Methods<'a> = Portfolio<'a, Known>;

pub(super) struct Contest<'a> {
    pub family: &'a Family,
    pub game: Game,
    pub method: Method,
    start: OnceCell<Position<'a>>,
    filler: OnceCell<Option<Filler>>,
    /// With more than two players, what is proved so far of each.
    pub fates: RefCell<Vec<Fate>>,
}

impl<'a> Contest<'a> {
    pub fn new(family: &'a Family, game: Game, method: Method) -> Self {
        let fates = vec![Fate::Unknown; game.players].into();
        Self { family, game, method, start: OnceCell::new(), filler: OnceCell::new(), fates }
    }

    /// Adds the methods whose lemmas decide many games at once. Fixed count says more than a pairing.
    pub fn rules<'s>(&'s self, methods: Methods<'s>, context: &Context) -> Result<Methods<'s>> {
        let (counts, cells) = (self.allows(Method::Parity), self.game.on.available());
        let mut laws = Laws::new(context, self.family);
        let for_the_count = if cells <= SMALL { 2 * SECOND } else { 8 * SECOND };
        // A board that a table can hold is left to other methods.
        let pairs = self.may_pair() && cells > MOST_TABLE_CELLS;
        let strip = strip::around(self.game.on.board())?;
        // An automaton is learnt from boards that are some times as long as they are high.
        let is_long = require_low(&strip).is_ok()
            && cells >= (2 * strip.slice().cells().pow(2)).max(MOST_TABLE_CELLS + 1);
        let methods = methods
            .with(counts && self.is_full() && cells <= SMALL, AMPLE, |known, turn| {
                shortcuts::by_easy_parity(self, known, turn)
            })
            .with(counts, for_the_count, move |known, turn| {
                count::seek(self, &mut laws, known, turn)
            })
            .with(pairs, AMPLE, |known, turn| uniform::seek(self, known, turn));
        let learns = self.may_learn() && (is_long || self.method == Method::Strip);
        Ok(if learns { strip::with_learners(methods, &strip) } else { methods })
    }

    /// Adds the strategies that one formula proves.
    pub fn formulas<'s>(&'s self, methods: Methods<'s>) -> Methods<'s> {
        let (parity, auto) =
            (self.is_full() && self.allows(Method::Parity), self.method == Method::Auto);
        methods
            .with(parity, AMPLE, |known, turn| shortcuts::by_parity(self, known, turn))
            .with(self.may_pair(), AMPLE, |known, turn| shortcuts::by_pairing(self, known, turn))
            .with(self.may_pair() && auto, AMPLE, |known, turn| {
                shortcuts::by_parity_after_opening(self, known, turn)
            })
    }

    /// Adds the methods that play the game out. A table is sure to end, so nothing cuts it short.
    pub fn searches<'s>(&'s self, methods: Methods<'s>) -> Methods<'s> {
        let (method, mut leaves) = (self.method, None);
        methods
            .with(method == Method::Auto, AMPLE, |known, turn| {
                graph::by_easy_graph(self, known, turn)
            })
            .with(self.allows(Method::Table), Work::MAX, |known, turn| {
                graph::by_table(self, known, turn)
            })
            .with(self.allows(Method::Graph), AMPLE, move |known, turn| {
                graph::by_graph(self, &mut leaves, known, turn)
            })
            .with(method == Method::Unrolled, AMPLE, |known, turn| unroll::solve(self, known, turn))
    }

    pub fn run(&self, methods: Methods, context: &Context, known: &mut Known) -> Result<()> {
        methods.run(context, known, |known| self.follows(context, known))
    }

    /// Whether the game is decided, once what is known of its ground has been applied to it.
    pub fn follows(&self, context: &Context, known: &mut Known) -> Result<bool> {
        let is_decided = |known: &Known| outcome(known, &self.game).is_some();
        // This is no search, so it is done even when the time is up.
        let context = &context.with_stop(context.stop.flag_only());
        if !is_decided(known) && self.allows(Method::Parity) {
            count::apply(self, known, context)?;
        }
        if !is_decided(known) && self.may_pair() {
            uniform::apply(self, known, context)?;
        }
        if !is_decided(known) && self.may_learn() {
            strip::apply(self, known, context)?;
        }
        Ok(is_decided(known))
    }

    fn allows(&self, method: Method) -> bool {
        self.method == method || self.method == Method::Auto
    }

    pub fn is_full(&self) -> bool {
        self.game.on.shape().is_none()
    }

    fn may_learn(&self) -> bool {
        self.allows(Method::Strip) && self.game.players == 2 && self.is_full()
    }

    fn may_pair(&self) -> bool {
        self.allows(Method::Pairing) && self.game.players == 2 && self.is_full()
    }

    /// The first position. An empty board that is too large to list is beyond a limit.
    pub fn start(&self, context: &Context) -> Result<&Position<'a>> {
        if let Some(start) = self.start.get() {
            return Ok(start);
        }
        let board = self.game.on.board();
        require!(
            board.cells() <= MOST_LISTED_CELLS || self.game.from.is_some() || !self.is_full(),
            Limit,
            "the board {board} is too large: beyond {MOST_LISTED_CELLS} cells a game is decided \
             only by a rule for every board of its kind, and none was found"
        );
        let start = self.game.start(self.family, &context.limited_session())?;
        Ok(self.start.get_or_init(|| start))
    }

    /// Plays random games on the full board, unless the copies are too many to list.
    pub fn filler(&self, context: &Context) -> Result<Option<&Filler>> {
        if self.filler.get().is_none() {
            let filler =
                Filler::new(self.family, self.game.on.board(), &context.stop).if_feasible()?;
            self.filler.get_or_init(|| filler);
        }
        Ok(self.filler.get().and_then(Option::as_ref))
    }

    pub fn step(&self, opening: Option<usize>, by: Strategy) -> Play {
        let opening = opening.map(|cell| self.game.on.board().position(cell));
        Play { game: self.game.clone(), opening, by }
    }

    /// Has a strategy checked, if one was found, whose long checks are done.
    pub fn propose(&self, known: &mut Known, context: &Context, found: Found) -> Result<Turn> {
        if let Some((opening, by)) = found {
            context.prove(known, self.step(opening, by))?;
        }
        Ok(Turn::Pass)
    }
}

/// An opening, or none if Player 2 wins, and why the player to move then loses.
pub(super) type Found = Option<(Option<usize>, Strategy)>;
