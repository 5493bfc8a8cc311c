//! What one more slice does to a state, worked out for all slices at once.

use itertools::Itertools;

use super::{Reading, fits};
use crate::matrix::cells::Cells;
use crate::scan::tracks::Slice;

/// A set of tails, by their numbers. Number 0 is the empty tail.
pub type Tails<const W: usize> = Cells<W>;

/// With a tail, a state here holds every tail that it fits into, and it leaves out the tracks
/// themselves, which every state has.
pub struct Steps<const W: usize> {
    pub start: Tails<W>,
    height: usize,
    /// For each tail: its first letter, the number of its rest, and all that the rest fits into.
    tails: Vec<(Slice, usize, Tails<W>)>,
    /// For each letter: what the tracks that begin with it add to a state.
    begun: Vec<Tails<W>>,
    /// For each slice: the tails whose first letter lies within it.
    matching: Vec<Tails<W>>,
    /// For each number: the tails that are no longer.
    short: Vec<Tails<W>>,
    /// For each slice: the state after it, from the state that was last entered.
    after: Vec<Tails<W>>,
    /// The slices that may follow that state.
    pub viable: Vec<Slice>,
    /// All slices, the lightest first, and for each weight how many are lighter.
    slices: Vec<Slice>,
    lighter: Vec<usize>,
}

impl<const W: usize> Steps<W> {
    pub fn new(reading: &Reading) -> Self {
        let all = reading.tails();
        let such_that =
            |test: &dyn Fn(&[Slice]) -> bool| Tails::of(all.iter().positions(|t| test(t)));
        let above = all.iter().map(|tail| such_that(&|other| fits(tail, other))).collect_vec();
        let split = |letters: &[Slice]| {
            let (&first, rest) = letters.split_first().unwrap_or((&0, &[]));
            let rest = all.partition_point(|tail| *tail < rest);
            (first, rest, above[rest])
        };
        let tails = all.iter().map(|tail| split(tail)).collect_vec();
        let after = vec![Tails::NONE; 1 << reading.height];
        let (mut begun, mut matching) = (after.clone(), after.clone());
        for (first, _, above) in reading.tracks.iter().map(|track| split(track)) {
            begun[usize::from(first)] = begun[usize::from(first)] | above;
        }
        for (number, &(first, ..)) in tails.iter().enumerate() {
            matching[usize::from(first)] = matching[usize::from(first)] | Tails::of([number]);
        }
        gather(&mut matching);
        let start = such_that(&|tail| reading.tracks.iter().any(|track| fits(track, tail)));
        let short = (0..reading.length).map(|left| such_that(&|tail| tail.len() <= left)).collect();
        let height = reading.height;
        let slices = (0..after.len()).map(|slice| slice as Slice);
        let slices = slices.sorted_by_key(|slice| slice.count_ones()).collect_vec();
        let lighter = |weight| slices.partition_point(|c| (c.count_ones() as usize) < weight);
        let (lighter, viable) = ((0..height + 2).map(lighter).collect(), Vec::new());
        Self { start, height, tails, begun, matching, short, after, viable, slices, lighter }
    }

    /// About how many elementary steps entering a state takes.
    pub fn cost(&self) -> usize {
        W * self.after.len() * self.height + 32 * self.viable.len()
    }

    /// Prepares the step from this state by a slice that is lighter than `below` and that `left`
    /// others follow. A slice is viable if it completes no copy, and a 1 in place of any of its
    /// zeros would add to the state: otherwise nothing could block that zero.
    pub fn enter(&mut self, state: Tails<W>, left: usize, below: usize) {
        let (short, after) = (self.short[left], &mut self.after[..]);
        after.iter_mut().zip(&self.begun).for_each(|(after, &begun)| *after = begun & short);
        after[0] = after[0] | state & short;
        for &(first, _, above) in state.iter().map(|tail| &self.tails[tail]) {
            after[usize::from(first)] = after[usize::from(first)] | above & short;
        }
        gather(after);
        self.viable.clear();
        self.viable.extend(&self.slices[..self.lighter[below.min(self.height + 1)]]);
        sift(&mut self.viable, |slice| !after[usize::from(slice)].has(0));
        for bit in (0..self.height).map(|cell| 1 << cell) {
            sift(&mut self.viable, |slice| {
                (slice & bit != 0) | (after[usize::from(slice | bit)] != after[usize::from(slice)])
            });
        }
    }

    pub fn after(&self, slice: Slice) -> Tails<W> {
        self.after[usize::from(slice)]
    }

    /// The states after the viable slices.
    pub fn successors(&self) -> impl Iterator<Item = Tails<W>> {
        self.viable.iter().map(|&slice| self.after(slice))
    }

    /// Whether all zeros of the slice are blocked, if these tails fit into the slices after it.
    pub fn blocks(&self, slice: Slice, offers: Tails<W>) -> bool {
        let mut zeros = (0..self.height).map(|cell| 1 << cell).filter(|bit| slice & bit == 0);
        zeros.all(|bit| !(self.after(slice | bit) & offers).is_empty())
    }

    /// The tails that fit into this slice and those after it, into which `offers` fit.
    pub fn offers(&self, slice: Slice, offers: Tails<W>) -> Tails<W> {
        let new = (self.matching[usize::from(slice)] - offers).iter();
        offers | Tails::of(new.filter(|&tail| offers.has(self.tails[tail].1)))
    }
}

/// Adds to each slice's set those of the slices that lie within it.
fn gather<const W: usize>(sets: &mut [Tails<W>]) {
    let mut half = 1;
    // The three lowest bits in one pass, where the loops below would be too short to be quick.
    for block in sets.as_chunks_mut::<8>().0 {
        for bit in [1, 2, 4] {
            (0..8).for_each(|slice| block[slice | bit] = block[slice | bit] | block[slice]);
        }
        half = 8;
    }
    while half < sets.len() {
        for block in sets.chunks_exact_mut(2 * half) {
            let (without, with) = block.split_at_mut(half);
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *with | *without);
        }
        half *= 2;
    }
}

/// As `retain`, but without a branch, which the processor could not predict.
fn sift(slices: &mut Vec<Slice>, keep: impl Fn(Slice) -> bool) {
    let (mut kept, list) = (0, &mut slices[..]);
    for index in 0..list.len() {
        list[kept] = list[index];
        kept += usize::from(keep(list[kept]));
    }
    slices.truncate(kept);
}
