//! Which patterns a census takes, what it asks of them, and for how long.

use std::time::Duration;

use clap::ValueEnum;
use itertools::Itertools;
use serde::Deserialize;

use super::classes::{Scope, Source};
use crate::claim::{self, Question};
use crate::error::{Error, fail, require};
use crate::matrix::{Board, Family, Matrix, Objective};
use crate::notation::read::Role;
use crate::notation::sizes::Sizes;
use crate::notation::{argument, name_of, named};
use crate::scan::strip::Strip;
use crate::search::OPEN_ENDED_TIME;
use crate::stop::Stop;

const OBJECTIVES: [Objective; 2] = [Objective::Ex, Objective::Sat];
/// The default boards after the first have at most this many cells, so that games end soon.
const SMALL_BOARD: usize = 27;
/// The greatest default height of a strip, in two dimensions and in more. Higher ones cost far more.
const PLANE_HEIGHT: usize = 4;
const SPACE_HEIGHT: usize = 2;
/// The parts of a pattern's work that are held back from fixed count for the other questions.
const BOUNDED_SHARE: f64 = 0.05;
const GROWTH_SHARE: f64 = 0.05;
const RULES_SHARE: f64 = 0.05;
const BOARDS_SHARE: f64 = 0.33;
const STRIPS_SHARE: f64 = 0.05;
const GAME_STRIPS_SHARE: f64 = 0.02;
const FORMULAS_SHARE: f64 = 0.1;

pub(super) type Plan = Vec<(Question, Duration)>;

/// Which patterns a census takes, one for each symmetry class, and what it asks of them.
/// Later releases add fields, so end a literal with `..Census::default()`.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(about = None, long_about = None)]
pub struct Census {
    /// The largest shape of a pattern, such as 3x3 or 2x2x2
    #[arg(long, default_value = "", hide_default_value = true)]
    pub shape: String,
    /// Instead of a shape: the patterns in a file, or any that are named here
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub patterns: Vec<String>,
    /// Instead of a shape: the permutations up to this length
    #[arg(long, value_name = "K")]
    pub permutations: Option<usize>,
    /// Only patterns with at most K ones
    #[arg(long, value_name = "K")]
    pub ones: Option<usize>,
    /// List only classes whose count is fixed or unknown, and certify that all others fail
    #[arg(long)]
    pub unrefuted: bool,
    /// Leave out patterns of smaller shapes
    #[arg(long)]
    pub exact: bool,
    /// Include patterns that have an empty line
    #[arg(long)]
    pub empty_lines: bool,
    /// Ask only these, split by commas; fixed count is always asked
    #[arg(long, value_name = "QUESTIONS", value_delimiter = ',')]
    pub only: Vec<CensusQuestion>,
    /// The boards for ex, sat and the game [default: the next one or two squares]
    #[arg(long, value_name = "S", action = clap::ArgAction::Set)]
    pub size: Vec<String>,
    /// The height of the strips [default: at most 4]
    #[arg(long, value_name = "H")]
    pub height: Option<usize>,
    /// Take every Nth class from the Ith, counting from 0, and write no tables
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<(usize, usize)>,
}

fn shard(text: &str) -> Result<(usize, usize), String> {
    match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
        Some((Ok(index), Ok(count))) if index < count => Ok((index, count)),
        _ => Err("expected I/N, with I from 0 to N-1".into()),
    }
}

/// A question that a census can ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    /// Whether ex is linear
    Growth,
    /// Who wins on every length of a strip, along each axis
    GameStrips,
}

impl Census {
    pub(super) fn scope(&self, stop: &Stop) -> Result<Scope, Error> {
        let Self { exact, empty_lines, ones, unrefuted, .. } = *self;
        let (has_shape, has_list) = (!self.shape.is_empty(), !self.patterns.is_empty());
        let named = [has_shape, has_list, self.permutations.is_some()];
        require!(
            named.iter().filter(|&&given| given).count() == 1,
            Input,
            "a census takes just one of --shape, --patterns and --permutations"
        );
        let needing_shape = [
            ("--unrefuted", unrefuted),
            ("--ones", ones.is_some()),
            ("--empty-lines", empty_lines),
            ("--exact", exact && has_list),
        ];
        for (option, given) in needing_shape {
            require!(has_shape || !given, Input, "{option} needs --shape");
        }
        require!(
            !unrefuted || self.shard.is_none(),
            Input,
            "--unrefuted cannot be split by --shard"
        );
        require!(ones.or(self.permutations) != Some(0), Input, "a pattern has at least one 1");
        let (shape, source) = match self.permutations {
            Some(length) => (Board::new(&[length; 2])?, Source::Permutations),
            None if has_list => self.list(stop)?,
            None if unrefuted => (named::shape(&self.shape)?, Source::Unrefuted),
            None => (named::shape(&self.shape)?, Source::All),
        };
        Ok(Scope { shape, exact, empty_lines, ones, source })
    }

    /// The least shape that holds the user's patterns, and those without repeats.
    fn list(&self, stop: &Stop) -> Result<(Board, Source), Error> {
        let each = self.patterns.iter().map(|text| argument::matrices(text, Role::Patterns, stop));
        let patterns: Vec<Matrix> = each.flatten_ok().try_collect()?;
        let Some(first) = patterns.first() else { fail!(Input, "there is no pattern") };
        let mut sides = first.board().sides().to_vec();
        for pattern in &patterns {
            // A family refuses an unfit pattern, and two of different dimensions.
            let extent = Family::new(vec![first.clone(), pattern.clone()])?.extent();
            sides.iter_mut().zip(extent).for_each(|(side, own)| *side = own.max(*side));
        }
        Ok((Board::new(&sides)?, Source::List(patterns.into_iter().unique().collect())))
    }

    /// The boards that were asked for, if any.
    fn boards(&self, shape: &Board) -> Result<Vec<Board>, Error> {
        let boards = |size: &String| {
            let full = Family::new(vec![Matrix::from_fn(shape, |_| true)?])?;
            Ok(Sizes::parse(size, &full)?.boards)
        };
        self.size.iter().map(boards).flatten_ok().try_collect()
    }

    /// Each question, with the part of a pattern's work that it is sure to get, stated as a time.
    /// Fixed count is first.
    pub(super) fn plan(&self, shape: &Board, time: Duration) -> Result<Plan, Error> {
        let (dimension, longest) =
            (shape.dimension(), shape.sides().iter().copied().fold(0, usize::max));
        let asks_all = self.only.is_empty() && !self.unrefuted;
        let asks = |question| asks_all || self.only.contains(&question);
        require!(
            dimension == 2 || !self.only.contains(&CensusQuestion::Bounded),
            Input,
            "bounded saturation is supported in two dimensions only"
        );
        require!(
            dimension == 2 || !self.only.contains(&CensusQuestion::Growth),
            Input,
            "growth is supported in two dimensions only"
        );
        let cube = |extra: usize| Board::new(&vec![longest + extra; dimension]);
        let second = cube(2).ok().filter(|board| board.cells() <= SMALL_BOARD);
        let mut boards = self.boards(shape)?;
        if boards.is_empty() {
            boards = [cube(1)?].into_iter().chain(second).collect();
        }
        let game = |scope| Question::Game { scope, players: 2, from: None, grundy: false };
        let on = |(question, board): (CensusQuestion, Board)| {
            let scope = claim::Scope::One(board.into());
            match question {
                CensusQuestion::Ex => Question::Extreme(Objective::Ex, scope),
                CensusQuestion::Sat => Question::Extreme(Objective::Sat, scope),
                _ => game(scope),
            }
        };
        let asked = [CensusQuestion::Ex, CensusQuestion::Sat, CensusQuestion::Game]
            .into_iter()
            .filter(|&question| asks(question));
        let on_boards = asked.cartesian_product(boards).map(on).collect();
        let along =
            |name| if asks(name) { self.strips(dimension, longest) } else { Ok(Vec::new()) };
        let on_strips = OBJECTIVES.into_iter().cartesian_product(along(CensusQuestion::Strips)?);
        let on_strips = on_strips.map(|(objective, strip)| Question::Extreme(objective, strip));
        let if_asked = |name, questions| if asks(name) { questions } else { Vec::new() };
        let in_the_plane = |question| (dimension == 2).then_some(question).into_iter().collect();
        let formulas =
            OBJECTIVES.map(|objective| Question::Extreme(objective, claim::Scope::All)).into();
        let mut plan = Plan::new();
        for (group, share) in [
            (if_asked(CensusQuestion::Bounded, in_the_plane(Question::Bounded)), BOUNDED_SHARE),
            (if_asked(CensusQuestion::Game, vec![game(claim::Scope::All)]), RULES_SHARE),
            (on_boards, BOARDS_SHARE),
            (on_strips.collect(), STRIPS_SHARE),
            (along(CensusQuestion::GameStrips)?.into_iter().map(game).collect(), GAME_STRIPS_SHARE),
            (if_asked(CensusQuestion::Formulas, formulas), FORMULAS_SHARE),
            (if_asked(CensusQuestion::Growth, in_the_plane(Question::Growth)), GROWTH_SHARE),
        ] {
            let each = share / group.len() as f64;
            plan.extend(group.into_iter().map(|question| (question, time.mul_f64(each))));
        }
        let rest = time.saturating_sub(plan.iter().map(|(_, time)| *time).sum());
        plan.insert(0, (Question::Fixed(claim::Scope::All), rest));
        Ok(plan)
    }

    /// A class stands for its turned patterns too, so there is a strip along each axis.
    fn strips(&self, dimension: usize, longest: usize) -> Result<Vec<claim::Scope>, Error> {
        let usual = if dimension == 2 { PLANE_HEIGHT.min(longest + 1) } else { SPACE_HEIGHT };
        let height = self.height.unwrap_or(usual);
        require!(height > 0, Input, "a strip's height is at least 1");
        let strip = |axis| {
            let sides = (0..dimension).map(|other| if other == axis { 1 } else { height });
            Strip::along(&Board::new(&sides.collect_vec())?, axis).map(claim::Scope::Strip)
        };
        (0..dimension).rev().map(strip).collect()
    }

    /// The command that takes this census again, without its folder.
    pub(super) fn command(&self, scope: &Scope, time: Duration) -> Result<String, Error> {
        let Scope { shape, exact, empty_lines, ones, source } = scope;
        let which = match source {
            Source::All => format!("--shape {shape}"),
            Source::Unrefuted => format!("--shape {shape} --unrefuted"),
            Source::Permutations => format!("--permutations {}", shape.sides()[0]),
            Source::List(_) => "--patterns FILE".into(),
        };
        let only = self.only.iter().map(name_of).join(",");
        let options = [
            exact.then(|| "--exact".into()),
            empty_lines.then(|| "--empty-lines".into()),
            ones.map(|ones| format!("--ones {ones}")),
            (!only.is_empty()).then(|| format!("--only {only}")),
            spanning(&self.boards(shape)?).map(|size| format!("--size {size}")),
            self.height.map(|height| format!("--height {height}")),
            (time != OPEN_ENDED_TIME).then(|| format!("--timeout {}", time.as_secs_f64())),
        ];
        let options = options.into_iter().flatten();
        Ok([format!("avoidsat census {which}")].into_iter().chain(options).join(" "))
    }
}

impl Scope {
    pub(super) fn title(&self) -> String {
        let Scope { shape, exact, empty_lines, ones, source } = self;
        let (extent, sides) =
            (if *exact { "of shape" } else { "up to" }, shape.sides().iter().join("×"));
        let kind = match source {
            Source::All => "Patterns",
            Source::Permutations => "Permutations",
            Source::Unrefuted => "Unrefuted patterns",
            Source::List(_) => return "A list of patterns".into(),
        };
        let ones = ones.map(|ones| format!(" of weight at most {ones}")).unwrap_or_default();
        let lines = if *empty_lines { ", empty lines included" } else { "" };
        format!("{kind} {extent} {sides}{ones}{lines}")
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
