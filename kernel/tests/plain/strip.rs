//! A strip's graph as `encodings/strips.md` defines it, walked one length after another. The tuned
//! version is tested against this.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, izip};

use avoidsat_kernel::error::Result;
use avoidsat_kernel::matrix::Family;
use avoidsat_kernel::matrix::Objective;
use avoidsat_kernel::scan::strip::Strip;
use avoidsat_kernel::scan::tracks::{Slice, Track, slice_cells, tracks};

/// For each track, how many of its slices have been seen, but never all.
type State = Vec<usize>;

/// The best weights on the lengths 1 to `longest`.
pub fn values(
    family: &Family,
    strip: &Strip,
    objective: Objective,
    longest: usize,
) -> Result<Vec<usize>> {
    let (cells, tracks) =
        (slice_cells(strip.slice(), strip.axis())?, tracks(family, strip.slice(), strip.axis())?);
    let reversed = tracks.iter().map(|track| track.iter().rev().copied().collect()).collect_vec();
    let (start, slices) = (vec![0; tracks.len()], (0..1usize << cells).map(|s| s as Slice));
    // For each state read from the right: the slice that led to it, and the state before that.
    let mut sources = BTreeMap::from([(start.clone(), BTreeSet::new())]);
    let mut waiting = vec![start.clone()];
    while let Some(after) = waiting.pop() {
        for slice in slices.clone() {
            let rest = read(&reversed, &after, slice);
            waiting.extend((!sources.contains_key(&rest)).then(|| rest.clone()));
            sources.entry(rest).or_default().insert((slice, after.clone()));
        }
    }
    let better = if objective == Objective::Ex { usize::max } else { usize::min };
    let mut layer: BTreeMap<_, _> = sources.keys().map(|rest| ((start.clone(), rest), 0)).collect();
    let mut values = Vec::new();
    for _ in 0..longest {
        let mut next = BTreeMap::new();
        for ((before, rest), weight) in layer {
            for (slice, after) in &sources[rest] {
                let lacking = lacking(&tracks, &before, *slice, after);
                let blocked =
                    |cell: usize| slice >> cell & 1 == 1 || lacking.contains(&(1 << cell));
                if (objective == Objective::Ssat || !lacking.contains(&0))
                    && (objective == Objective::Ex || (0..cells).all(blocked))
                {
                    let weight = weight + slice.count_ones() as usize;
                    let held =
                        next.entry((read(&tracks, &before, *slice), after)).or_insert(weight);
                    *held = better(*held, weight);
                }
            }
        }
        let ended = next.iter().filter(|((_, rest), _)| **rest == start);
        values.extend(ended.map(|(_, &weight)| weight).reduce(better));
        layer = next;
    }
    Ok(values)
}

/// The state after one more slice.
fn read(tracks: &[Track], state: &State, slice: Slice) -> State {
    let advance = |(track, &seen): (&Track, &usize)| {
        seen + usize::from(seen + 1 < track.len() && track[seen] & !slice == 0)
    };
    tracks.iter().zip(state).map(advance).collect()
}

/// For each copy that is complete outside this slice, the ones that it lacks in it.
fn lacking(tracks: &[Track], before: &State, slice: Slice, after: &State) -> Vec<Slice> {
    let possible = izip!(tracks, before, after).flat_map(|(track, &before, &after)| {
        track.iter().take(before + 1).skip(track.len() - 1 - after)
    });
    possible.map(|needs| needs & !slice).collect()
}
