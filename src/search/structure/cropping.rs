//! Looks for a small part of a pattern that has no fixed count.

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{derive, obstructions, zeros};
use crate::error::Result;
use crate::matrix::{Board, Ground, Matrix, Shapes};
use crate::rules::cropped::{Cropped, padded};
use crate::search::greedy;
use crate::search::portfolio::MILLISECOND;
use crate::solve::Context;
use crate::stop::{Stop, Work};

/// In the first round: how many least parts are drawn, how often each is widened, and the work on
/// each board.
const DRAWS: usize = 4;
const WIDENINGS: usize = 2;
const WALK: Work = MILLISECOND;
/// The first round tries boards that exceed the part by up to so many lines in all.
const ROOM: usize = 4;
/// The constructions come before the boards with so many more lines.
const LATE: usize = 4;
/// A part is widened to take in one of so many ones.
const CANDIDATES: usize = 256;

/// A part of a pattern, and a maximal matrix for it whose zeros are not as many as its boxes.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    /// The part's first cell in the pattern.
    pub at: Vec<usize>,
    pub part: Matrix,
    pub matrix: Matrix,
}

impl Failure {
    /// The matrix as a maximal one for the whole pattern.
    pub fn padded(&self, pattern: &Matrix) -> Result<Matrix> {
        padded(pattern.board(), &self.at, self.part.board(), &self.matrix)
    }

    /// Two maximal matrices of different weight on the padded board: this one and the part's frame.
    pub fn steps(&self, on: &Ground) -> Result<[Cropped; 2]> {
        let (at, part) = (&self.at, self.part.board());
        let step = |matrix| Cropped { on: on.clone(), at: at.clone(), part: part.clone(), matrix };
        Ok([self.matrix.clone(), greedy::frame(&self.part, self.matrix.board())?].map(step))
    }
}

/// A contiguous part of the pattern, without outer empty lines.
#[derive(Clone)]
struct Part {
    at: Vec<usize>,
    matrix: Matrix,
}

/// Each round tries more parts, larger ones, and larger boards, for longer.
pub(crate) struct Cropping {
    pattern: Matrix,
    random: Rng,
    round: usize,
}

impl Cropping {
    pub fn new(context: &Context, pattern: &Matrix) -> Self {
        Self { pattern: pattern.clone(), random: context.random(), round: 0 }
    }

    /// `None` if the pattern is made of pure blocks. Otherwise this runs until it finds a failure
    /// or is stopped, and may then be run again.
    pub fn run(&mut self, context: &Context) -> Result<Option<Failure>> {
        let (at, matrix) = self.pattern.trimmed()?;
        if derive(&matrix, Shapes::Boards).is_some() {
            return Ok(None);
        }
        let whole = Part { at, matrix };
        context.report("looking for a part of the pattern that fails");
        loop {
            if let Some(failure) = self.try_round(&whole, &context.stop)? {
                return Ok(Some(failure));
            }
            self.round += 1;
        }
    }

    /// Boards with less room come first, since the padded board has as much room as the part's.
    fn try_round(&mut self, whole: &Part, stop: &Stop) -> Result<Option<Failure>> {
        let (parts, work) = (self.suspects(whole, stop)?, WALK << self.round.min(30));
        for room in 2..=ROOM + self.round {
            let failure = |part: &Part, matrix| {
                Some(Failure { at: part.at.clone(), part: part.matrix.clone(), matrix })
            };
            for part in parts.iter().filter(|_| room == LATE) {
                if let Some(matrix) = obstructions::irregular(&part.matrix, stop)? {
                    return Ok(failure(part, matrix));
                }
            }
            for part in &parts {
                for board in zeros::boards(part.matrix.board(), room) {
                    stop.poll()?;
                    let found =
                        zeros::irregular(&part.matrix, &board, work, &mut self.random, stop);
                    if let Some(matrix) = found? {
                        return Ok(failure(part, matrix));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Parts that are not made of pure blocks, those with the fewest ones first. One with empty
    /// lines may still have fixed count, so wider ones are tried too.
    fn suspects(&mut self, whole: &Part, stop: &Stop) -> Result<Vec<Part>> {
        let (mut parts, mut seen) = (Vec::new(), FxHashSet::default());
        for _ in 0..DRAWS << self.round.min(8) {
            let mut part = self.narrowed(whole.clone(), stop)?;
            for _ in 0..=WIDENINGS + self.round {
                let wider = self.widened(&part, stop)?;
                parts.extend(seen.insert(part.matrix.clone()).then_some(part));
                let Some(wider) = wider else { break };
                part = wider;
            }
        }
        parts.sort_by_cached_key(|part| (part.matrix.weight(), part.matrix.board().cells()));
        Ok(parts)
    }

    /// Crops at random, by ever fewer lines, until any further crop is made of pure blocks.
    fn narrowed(&mut self, mut part: Part, stop: &Stop) -> Result<Part> {
        let size = part.matrix.board();
        let mut faces = (0..size.dimension()).cartesian_product([false, true]).collect_vec();
        let mut lines = size.sides().iter().max().map_or(1, |side| side.div_ceil(2));
        'cropping: while lines > 0 {
            self.random.shuffle(&mut faces);
            for &(axis, is_front) in &faces {
                let (mut at, size) = (part.at.clone(), part.matrix.board());
                let Some(side @ 1..) = size.sides()[axis].checked_sub(lines) else { continue };
                stop.spend(20_000 + 30 * size.cells() as Work)?;
                at[axis] += if is_front { lines } else { 0 };
                let smaller = self.part(&at, &size.resized(axis, side)?)?;
                if smaller.matrix.weight() > 0 && derive(&smaller.matrix, Shapes::Boards).is_none()
                {
                    part = smaller;
                    continue 'cropping;
                }
            }
            lines /= 2;
        }
        Ok(part)
    }

    /// The part with a further 1 that brings few others with it, unless it has all.
    fn widened(&mut self, part: &Part, stop: &Stop) -> Result<Option<Part>> {
        let (mut points, sides) = (self.pattern.points(), part.matrix.board().sides());
        self.random.shuffle(&mut points);
        stop.spend((4 * points.len() * points.len().min(CANDIDATES)) as Work)?;
        let span = |point: &Vec<usize>| {
            let along = |(axis, &x): (usize, &usize)| {
                x.min(part.at[axis])..(x + 1).max(part.at[axis] + sides[axis])
            };
            point.iter().enumerate().map(along).collect_vec()
        };
        let spans = points
            .iter()
            .map(span)
            .filter(|span| span.iter().zip(sides).any(|(lines, &side)| lines.len() > side));
        let lightest = spans.take(CANDIDATES).min_by_key(|span| {
            let inside = |point: &&Vec<usize>| span.iter().zip(*point).all(|(s, x)| s.contains(x));
            points.iter().filter(inside).count() + self.random.usize(..=self.round)
        });
        let Some(span) = lightest else { return Ok(None) };
        let (at, sides): (Vec<_>, Vec<_>) = span.iter().map(|s| (s.start, s.len())).unzip();
        self.part(&at, &Board::new(&sides)?).map(Some)
    }

    fn part(&self, at: &[usize], size: &Board) -> Result<Part> {
        let (offset, matrix) = self.pattern.part(at, size)?.trimmed()?;
        Ok(Part { at: at.iter().zip(offset).map(|(x, more)| x + more).collect(), matrix })
    }
}
