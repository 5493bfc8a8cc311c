//! Every question, for every pattern up to a shape. See `docs/census.md`.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use avoidsat_kernel::scan::strip::{Optimum, Strip};
use clap::ValueEnum;
use itertools::Itertools;
use serde_json::Value;

use super::answer::Answer;
use super::search::Search;
use crate::census::record::record;
use crate::census::{self, Entry, Plan, Scope};
use crate::check::Memo;
use crate::error::{Error, require};
use crate::fact::{Measure, Question};
use crate::matrix::{Board, Family, Size};
use crate::report::atlas::{self, Tally};
use crate::search::OPEN_ENDED_TIME;
use crate::store::census::{ATLAS, CSV, JSON_LINES, Store};

/// The default boards after the first have at most this many cells, so that games end soon.
const SMALL_BOARD: usize = 27;
/// The greatest default height of a strip, in two dimensions and in more. Higher ones cost far more.
const PLANE_HEIGHT: usize = 4;
const SPACE_HEIGHT: usize = 2;

/// Which patterns a census takes, one for each symmetry class, and what it asks of them.
#[derive(Clone, Debug)]
#[must_use]
pub struct Census {
    scope: Scope,
    only: Vec<CensusQuestion>,
    boards: Option<Vec<Board>>,
    height: Option<usize>,
    shard: Option<(usize, usize)>,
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

/// What was found about one class.
#[derive(Debug)]
pub struct CensusEntry {
    patterns: Family,
    answers: Vec<Answer>,
    time: Duration,
    pub(crate) record: Value,
}

/// How many classes have each verdict on fixed count. It prints as a sentence.
#[derive(Debug)]
pub struct CensusSummary {
    tally: Tally,
    left: usize,
    atlas: Option<PathBuf>,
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

    fn plan(&self, time: Duration) -> Result<Plan, Error> {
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
        let bounded = dimension == 2 && asks(CensusQuestion::Bounded);
        let on_strips = match asks(CensusQuestion::Strips) {
            true => self.on_strips(dimension, longest)?,
            false => Vec::new(),
        };
        let measures = [Measure::Ex, Measure::Sat].into_iter();
        let formulas =
            measures.filter(|_| asks(CensusQuestion::Formulas)).map(Question::Formulas).collect();
        let rules = asks(CensusQuestion::Game);
        Ok(Plan { bounded, rules, on_boards, on_strips, formulas, time })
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
    fn command(&self, time: Duration) -> String {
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

    fn title(&self) -> String {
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

impl Search {
    /// Takes a census in a folder, which gets the certificates, the tables and the atlas. It resumes
    /// from what the folder holds. The timeout, or else a minute, is the time for each pattern.
    /// `each` is shown the classes in order, as they are done.
    pub fn census(
        &self,
        census: &Census,
        folder: impl AsRef<Path>,
        mut each: impl FnMut(&CensusEntry) -> Result<(), Error>,
    ) -> Result<CensusSummary, Error> {
        let (folder, scope, (first, step)) =
            (folder.as_ref(), &census.scope, census.shard.unwrap_or((0, 1)));
        require!(first < step, Input, "there is no shard {first} of {step}: they count from 0");
        let (shapes, plan) =
            (scope.shapes()?, census.plan(self.checker.timeout.unwrap_or(OPEN_ENDED_TIME))?);
        let (store, context) = (Store::open(folder)?, self.context(self.checker.untimed()));
        context.report("listing the classes");
        let classes = scope.classes(&shapes, (first, step), &context.stop)?;
        let (mut records, mut early, mut tally) = (Vec::new(), BTreeMap::new(), Tally::default());
        let report = |tally: &Tally| {
            context.report(format_args!(
                "{} of {} classes: {tally}",
                tally.classes(),
                classes.len()
            ))
        };
        report(&tally);
        let mut shown = 0;
        census::run(&context, &store, &plan, &classes, |index, entry| {
            let entry = CensusEntry::from(entry);
            tally.add(&entry.record);
            report(&tally);
            early.insert(index, entry);
            while let Some(entry) = early.remove(&shown) {
                each(&entry)?;
                shown += 1;
                records.extend(census.shard.is_none().then_some(entry.record));
            }
            Ok(())
        })?;
        early.values().try_for_each(each)?;
        let left = classes.len() - tally.classes();
        let atlas = (left == 0 && census.shard.is_none()).then(|| folder.join(ATLAS));
        if atlas.is_some() {
            store.write_table(JSON_LINES, &records.iter().map(|r| format!("{r}\n")).join(""))?;
            store.write_table(CSV, &atlas::csv(&records))?;
            let page = atlas::html(&census.title(), &census.command(plan.time), &records);
            store.write_table(ATLAS, &page)?;
        }
        Ok(CensusSummary { tally, left, atlas })
    }
}

impl CensusEntry {
    fn from(entry: Entry) -> Self {
        let record = record(&entry);
        let answers = entry.slots.into_iter().filter_map(|slot| slot.answer);
        let answers = answers.map(|verified| Answer::checked(verified, Memo::default())).collect();
        Self { patterns: entry.patterns, answers, time: entry.time, record }
    }

    /// The class's pattern.
    pub fn patterns(&self) -> &Family {
        &self.patterns
    }

    /// The answers, with that about fixed count first. A question beyond a limit has none.
    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    /// How long the class took.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// All the answers as one JSON object, which is the class's line in `census.jsonl`.
    pub fn json(&self) -> String {
        self.record.to_string()
    }
}

impl CensusSummary {
    /// How many classes were done.
    pub fn classes(&self) -> usize {
        self.tally.classes()
    }

    /// Of how many of those it is not known whether the count is fixed.
    pub fn unknown(&self) -> usize {
        self.tally.unknown
    }

    /// How many classes were not reached, because the flag was raised.
    pub fn left(&self) -> usize {
        self.left
    }

    /// The web page, which is written with the tables once every class is done.
    pub fn atlas(&self) -> Option<&Path> {
        self.atlas.as_deref()
    }
}

impl fmt::Display for CensusSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.tally.summary())
    }
}
