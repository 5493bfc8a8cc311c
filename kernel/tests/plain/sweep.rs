//! The sweep as it is defined, without the bounds that make it quick.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use avoidsat_kernel::scan::sweep::{Reading, fits};
use avoidsat_kernel::scan::tracks::Slice;

/// The tracks and tails of which one must fit into the remaining slices to complete a copy.
type State<'a> = BTreeSet<&'a [Slice]>;

/// The slices of a lightest maximal matrix.
pub fn lightest(reading: &Reading) -> Vec<Slice> {
    let start = reading.tracks.iter().map(Vec::as_slice).collect();
    let mut sweep =
        Sweep { height: reading.height, tails: reading.tails(), known: BTreeMap::new() };
    let endings = sweep.endings(start, reading.length);
    endings.into_iter().next().expect("every board has a maximal matrix")
}

struct Sweep<'a> {
    height: usize,
    tails: Vec<&'a [Slice]>,
    known: BTreeMap<(State<'a>, usize), Vec<Vec<Slice>>>,
}

impl<'a> Sweep<'a> {
    /// The best ways to add `left` slices that complete no copy and have only blocked zeros,
    /// the lightest first.
    fn endings(&mut self, state: State<'a>, left: usize) -> Vec<Vec<Slice>> {
        if state.contains(&[][..]) {
            return Vec::new();
        } else if left == 0 {
            return vec![Vec::new()];
        } else if let Some(known) = self.known.get(&(state.clone(), left)) {
            return known.clone();
        }
        let mut all = Vec::new();
        for slice in 0..=Slice::MAX >> (Slice::BITS as usize - self.height) {
            let zeros = (0..self.height).map(|cell| 1 << cell).filter(|bit| slice & bit == 0);
            let flipped = zeros.map(|bit| after(&state, slice | bit)).collect_vec();
            for rest in self.endings(after(&state, slice), left - 1) {
                if flipped.iter().all(|state| state.iter().any(|tail| fits(tail, &rest))) {
                    all.push([vec![slice], rest].concat());
                }
            }
        }
        all.sort_by_key(|ending| ending.iter().map(|slice| slice.count_ones()).sum::<u32>());
        let mut best: Vec<Vec<Slice>> = Vec::new();
        for ending in all {
            let offers = self.tails.iter().filter(|tail| fits(tail, &ending)).collect_vec();
            if !best.iter().any(|other| offers.iter().all(|tail| fits(tail, other))) {
                best.push(ending);
            }
        }
        self.known.insert((state, left), best.clone());
        best
    }
}

fn after<'a>(state: &State<'a>, slice: Slice) -> State<'a> {
    let matched = state.iter().filter_map(|letters| letters.split_first());
    let shortened = matched.filter(|(first, _)| *first & !slice == 0).map(|(_, rest)| rest);
    state.iter().copied().chain(shortened).collect()
}
