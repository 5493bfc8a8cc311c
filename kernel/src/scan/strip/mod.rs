//! ex, sat and ssat on a strip, for every length at once. See `encodings/strips.md`.

mod avoiding;
mod blocking;
mod boards;
mod states;
mod subsets;
mod walks;

use avoiding::Avoiding;
use blocking::Blocking;
pub use boards::Strip;
use serde::Serialize;
use states::States;
use walks::{Walk, best_walks};

use super::tracks::{Scanner, Track, assemble, slice_cells, tracks};
use crate::error::{Result, fail};
use crate::matrix::{Family, Matrix, Objective};
use crate::stop::Stop;

/// A value for each length of a strip, which is linear from some length on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Linear {
    /// What each further slice adds.
    pub slope: usize,
    /// The value is `slope * n + intercept` on every length `n` from `from` on.
    pub intercept: isize,
    /// The least length from which that holds.
    pub from: usize,
    /// The values on the lengths 1 to `from - 1`.
    pub values: Vec<usize>,
}

/// The best weight on every length of a strip.
#[derive(Debug)]
pub struct Profile {
    pub linear: Linear,
    strip: Strip,
    walks: Vec<Walk>,
}

impl Profile {
    pub fn new(family: &Family, strip: &Strip, objective: Objective, stop: &Stop) -> Result<Self> {
        let (slice, axis) = (strip.slice(), strip.axis());
        family.require_dimension_of(slice)?;
        let tracks = tracks(family, slice, axis)?;
        let scanner = Scanner::new(&tracks, slice_cells(slice, axis)?, stop)?;
        let walks = match scanner.meets.len() {
            1 => walks::<1>(&tracks, &scanner, objective, stop),
            2..=4 => walks::<4>(&tracks, &scanner, objective, stop),
            5..=32 => walks::<32>(&tracks, &scanner, objective, stop),
            _ => fail!(Limit, "the patterns can be placed across {strip} in too many ways"),
        }?;
        let rays = || walks.iter().map(|walk| walk.ray);
        let score = |length| rays().filter_map(|ray| ray.at(length)).max();
        // From this length on, every ray has begun, and those that do not turn are over.
        let late = rays().map(|ray| ray.length).max().unwrap_or(0) + 1;
        let steepest = rays().filter_map(|ray| ray.slope.zip(ray.at(late))).max();
        let (Some((slope, then)), Some(best)) = (steepest, score(late)) else {
            unreachable!("every length has a maximal matrix");
        };
        // The steepest ray gains at least 1 a slice on any that is ahead of it.
        let mut scores: Vec<_> = (1..late + best - then).filter_map(score).collect();
        let intercept = then - slope * late;
        while scores.last() == Some(&(slope * scores.len() as i32 + intercept)) {
            scores.pop();
        }
        let sign = if objective == Objective::Ex { 1 } else { -1 };
        let linear = Linear {
            slope: slope.unsigned_abs() as usize,
            intercept: (sign * intercept) as isize,
            from: scores.len() + 1,
            values: scores.iter().map(|score| score.unsigned_abs() as usize).collect(),
        };
        Ok(Self { linear, strip: strip.clone(), walks })
    }

    /// The weight on a board of the strip, whose length is at least 1.
    pub fn at(&self, length: usize) -> usize {
        let Linear { slope, intercept, values, .. } = &self.linear;
        let linear = || (slope * length).saturating_add_signed(*intercept);
        values.get(length - 1).copied().unwrap_or_else(linear)
    }

    /// A best matrix of this length.
    pub fn matrix(&self, length: usize) -> Result<Matrix> {
        let board = self.strip.board(length)?;
        board.require_listable()?;
        let walk = self.walks.iter().max_by_key(|walk| walk.ray.at(length as i32));
        let slices = walk.expect("every length has a maximal matrix").stretched(length);
        assemble(&board, self.strip.axis(), &slices)
    }
}

/// With states of `N` words.
fn walks<const N: usize>(
    tracks: &[Track],
    scanner: &Scanner,
    objective: Objective,
    stop: &Stop,
) -> Result<Vec<Walk>> {
    let avoids = objective != Objective::Ssat;
    let states = States::<N>::new(tracks, scanner, avoids, stop)?;
    match objective {
        Objective::Ex => best_walks(Avoiding::new(states), stop),
        _ => best_walks(Blocking::new(states, avoids, stop)?, stop),
    }
}
