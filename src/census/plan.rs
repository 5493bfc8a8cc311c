//! Which patterns a census takes, what it asks of them, and for how long.

use std::time::Duration;

use avoidsat_kernel::scan::strip::{Optimum, Strip};
use clap::ValueEnum;
use itertools::Itertools;

use super::classes::Scope;
use crate::error::{Error, require};
use crate::fact::{Measure, Question};
use crate::matrix::{Board, Size};
use crate::search::{OPEN_ENDED_TIME, game};

/// The default boards after the first have at most this many cells, so that games end soon.
const SMALL_BOARD: usize = 27;
/// The greatest default height of a strip, in two dimensions and in more. Higher ones cost far more.
const PLANE_HEIGHT: usize = 4;
const SPACE_HEIGHT: usize = 2;
/// The parts of a pattern's time that are held back from fixed count for the other questions.
const BOUNDED_SHARE: f64 = 0.05;
const RULES_SHARE: f64 = 0.05;
const BOARDS_SHARE: f64 = 0.35;
const STRIPS_SHARE: f64 = 0.05;
const FORMULAS_SHARE: f64 = 0.1;

pub(super) type Plan = Vec<(Question, Duration)>;

/// Which patterns a census takes, one for each symmetry class, and what it asks of them.
#[derive(Clone, Debug)]
#[must_use]
pub struct Census {
    pub(super) scope: Scope,
    only: Vec<CensusQuestion>,
    boards: Option<Vec<Board>>,
    height: Option<usize>,
    pub(super) shard: Option<(usize, usize)>,
}

/// A question that a census can ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum CensusQuestion {
    /// Fixed count on every board
    Fixed,
    /// Whether sat is bounded
    Bounded,
    /// The most ones in an avoider
    Ex,
    /// The fewest ones in a maximal matrix
    Sat,
    /// Who wins the game, on kinds of board and on single ones
    Game,
    /// ex and sat on every length of a strip, along each axis
    Strips,
    /// Formulas that bound ex and sat on every board
    Formulas,
}

impl Census {
    /// All questions, for the patterns up to this shape that have no empty line.
    pub fn up_to(shape: &Board) -> Self {
        let scope = Scope { shape: shape.clone(), exact: false, empty_lines: false };
        Self { scope, only: Vec::new(), boards: None, height: None, shard: None }
    }

    /// Whether to leave out patterns of smaller shapes.
    pub fn exact(self, exact: bool) -> Self {
        Self { scope: Scope { exact, ..self.scope }, ..self }
    }

    /// Whether to include patterns that have an empty line.
    pub fn empty_lines(self, empty_lines: bool) -> Self {
        Self { scope: Scope { empty_lines, ..self.scope }, ..self }
    }

    /// Asks only these. Fixed count is always asked.
    pub fn only(self, questions: &[CensusQuestion]) -> Self {
        Self { only: questions.into(), ..self }
    }

    /// The boards for ex, sat and the game, in place of the next one or two squares.
    pub fn boards(self, boards: &[Board]) -> Self {
        Self { boards: Some(boards.into()), ..self }
    }

    /// The length of a strip's other sides, in place of at most 4.
    pub fn height(self, height: usize) -> Self {
        Self { height: Some(height), ..self }
    }

    /// Takes every `count`th class from the `index`th, counting from 0, and writes no tables.
    pub fn shard(self, index: usize, count: usize) -> Self {
        Self { shard: Some((index, count)), ..self }
    }

    /// Each question, with the part of a pattern's time that it is sure to get. Fixed count is first.
    pub(super) fn plan(&self, time: Duration) -> Result<Plan, Error> {
        let shape = &self.scope.shape;
        let (dimension, longest) =
            (shape.dimension(), shape.sides().iter().copied().fold(0, usize::max));
        let asks = |question| self.only.is_empty() || self.only.contains(&question);
        require!(
            dimension == 2 || !self.only.contains(&CensusQuestion::Bounded),
            Input,
            "bounded saturation is supported in two dimensions only"
        );
        let cube = |extra: usize| Board::new(&vec![longest + extra; dimension]);
        let second = cube(2).ok().filter(|board| board.cells() <= SMALL_BOARD);
        let boards = self
            .boards
            .clone()
            .map_or_else(|| cube(1).map(|first| [first].into_iter().chain(second).collect()), Ok)?;
        let on = |(question, board): (CensusQuestion, Board)| match question {
            CensusQuestion::Ex => Some(Question::Weights(Measure::Ex, board)),
            CensusQuestion::Sat => Some(Question::Weights(Measure::Sat, board)),
            CensusQuestion::Game => {
                Some(Question::Game { size: Size::Board(board), players: 2, from: None })
            }
            _ => None,
        };
        let asked = [CensusQuestion::Ex, CensusQuestion::Sat, CensusQuestion::Game]
            .into_iter()
            .filter(|&question| asks(question));
        let on_boards = asked.cartesian_product(boards).filter_map(on).collect();
        let on_strips = asks(CensusQuestion::Strips).then(|| self.on_strips(dimension, longest));
        let if_asked = |name, questions| if asks(name) { questions } else { Vec::new() };
        let bounded = (dimension == 2).then_some(Question::Bounded).into_iter().collect();
        let formulas = [Measure::Ex, Measure::Sat].map(Question::Formulas).into();
        let mut plan = Plan::new();
        // Boards come before strips and formulas, so that their answers do not rest on those.
        for (group, share) in [
            (if_asked(CensusQuestion::Bounded, bounded), BOUNDED_SHARE),
            (if_asked(CensusQuestion::Game, vec![game::ON_EVERY_BOARD]), RULES_SHARE),
            (on_boards, BOARDS_SHARE),
            (on_strips.transpose()?.unwrap_or_default(), STRIPS_SHARE),
            (if_asked(CensusQuestion::Formulas, formulas), FORMULAS_SHARE),
        ] {
            let each = share / group.len() as f64;
            plan.extend(group.into_iter().map(|question| (question, time.mul_f64(each))));
        }
        let rest = time.saturating_sub(plan.iter().map(|(_, time)| *time).sum());
        plan.insert(0, (Question::Fixed(Size::All), rest));
        Ok(plan)
    }

    /// A class stands for its turned patterns too, so there is a strip along each axis.
    fn on_strips(&self, dimension: usize, longest: usize) -> Result<Vec<Question>, Error> {
        let usual = if dimension == 2 { PLANE_HEIGHT.min(longest + 1) } else { SPACE_HEIGHT };
        let height = self.height.unwrap_or(usual);
        require!(height > 0, Input, "a strip's height is at least 1");
        let strip = |(optimum, axis)| {
            let sides = (0..dimension).map(|other| if other == axis { 1 } else { height });
            Ok(Question::Strip(optimum, Strip::along(&Board::new(&sides.collect_vec())?, axis)?))
        };
        let optima = [Optimum::Avoiding, Optimum::Saturating];
        optima.into_iter().cartesian_product((0..dimension).rev()).map(strip).collect()
    }

    /// The command that takes this census again, without its folder.
    pub(super) fn command(&self, time: Duration) -> String {
        let Scope { shape, exact, empty_lines } = &self.scope;
        let names = self.only.iter().filter_map(ValueEnum::to_possible_value);
        let only = names.map(|name| name.get_name().to_owned()).join(",");
        let options = [
            exact.then(|| "--exact".into()),
            empty_lines.then(|| "--empty-lines".into()),
            (!only.is_empty()).then(|| format!("--only {only}")),
            self.boards.as_deref().and_then(spanning).map(|size| format!("--size {size}")),
            self.height.map(|height| format!("--height {height}")),
            (time != OPEN_ENDED_TIME).then(|| format!("--timeout {}", time.as_secs_f64())),
        ];
        let options = options.into_iter().flatten();
        [format!("avoidsat census --shape {shape}")].into_iter().chain(options).join(" ")
    }

    pub(super) fn title(&self) -> String {
        let Scope { shape, exact, empty_lines } = &self.scope;
        let (extent, lines) = (if *exact { "of shape" } else { "up to" }, ", empty lines included");
        format!(
            "Patterns {extent} {}{}",
            shape.sides().iter().join("×"),
            if *empty_lines { lines } else { "" }
        )
    }
}

/// The least `--size` that names all of these boards.
fn spanning(boards: &[Board]) -> Option<String> {
    let span = |axis: usize| {
        let sides = boards.iter().filter_map(|board| board.sides().get(axis));
        sides.minmax().into_option().map(|(least, most)| [least, most].iter().dedup().join(".."))
    };
    if boards.iter().all(|board| board.sides().iter().all_equal()) {
        return span(0);
    }
    Some((0..).map_while(span).join("x"))
}
