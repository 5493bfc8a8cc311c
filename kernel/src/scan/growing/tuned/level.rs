//! The insertion of one slice, by tables and bit sets.

use std::array::from_fn;

use itertools::izip;
use rustc_hash::FxHashMap;

use crate::error::{Result, require};
use crate::matrix::Family;
use crate::scan::growing::Stage;
use crate::scan::growing::outlook::{Choice, LONGEST_SIDE, choice};
use crate::scan::tracks::{SLICE_CELLS, Scanner, Slice, locate, slice_cells, tracks};
use crate::stop::Stop;

/// The choices that a thread remembers before it forgets them all.
const MOST_REMEMBERED: usize = 1 << 17;
/// Sums of these say how many lines have each weight, in five bits for each.
const TALLY: [u128; LONGEST_SIDE + 1] = {
    let (mut units, mut weight) = ([1; _], 1);
    while weight <= LONGEST_SIDE {
        units[weight] = units[weight - 1] << 5;
        weight += 1;
    }
    units
};

type Slices = [Slice; LONGEST_SIDE];

/// A matrix on the way, as its slices across the axis that grows next.
#[derive(Clone, Copy, Default)]
pub struct Node {
    pub(super) slices: Slices,
    pub weight: usize,
}

/// What one thread keeps from node to node.
#[derive(Default)]
pub struct Scratch {
    /// By word and by place for the new slice: the scanner's bits that it must not meet.
    threats: Vec<[u128; LONGEST_SIDE]>,
    /// By level, and by the tallies of the slices' weights and of the weights across them.
    choices: FxHashMap<(usize, u128, u128), Box<[Choice]>>,
}

pub(super) struct Level {
    /// The slices that are there already, and the cells of each.
    count: usize,
    cells: usize,
    /// The ones that are needed after this insertion, and after the last.
    least: [usize; 2],
    /// For each later insertion, whether it is on this one's axis.
    later: Vec<bool>,
    is_plane: bool,
    scanner: Scanner,
    /// By a byte and by a weight: the slices of that weight whose low byte lies within that one.
    within: Vec<[Vec<Slice>; SLICE_CELLS + 1]>,
    /// For each slice, its weight and its entries.
    weights: Vec<u8>,
    entries: Vec<[u8; SLICE_CELLS]>,
    /// By slice of the grown matrix, and for each of its two bytes: where its ones lie in a node.
    places: Vec<[Vec<Slices>; 2]>,
}

impl Level {
    /// The first of these stages.
    pub fn new(family: &Family, stages: &[Stage], stop: &Stop) -> Result<Self> {
        let Stage { axis, ref board, least } = stages[0];
        let next = stages.get(1).map_or(axis, |stage| stage.axis);
        let short = board.sides().iter().all(|&side| side <= LONGEST_SIDE);
        require!(short, Limit, "{board} has a side of more than {LONGEST_SIDE}");
        slice_cells(board, next)?;
        let (cells, side) = (slice_cells(board, axis)?, board.sides()[axis]);
        let mut tracks = tracks(family, board, axis)?;
        tracks.retain(|track| track.len() <= side);
        let all = || (0..1usize << cells).map(|slice| slice as Slice);
        let mut within: Vec<[Vec<_>; _]> = vec![Default::default(); 1 << cells.min(8)];
        for slice in all() {
            let (low, mut byte) = (usize::from(slice & 255), usize::from(slice & 255));
            while let Some(lists) = within.get_mut(byte) {
                lists[slice.count_ones() as usize].push(slice);
                byte = (byte + 1) | low;
            }
        }
        let mut places = vec![from_fn(|_| vec![Slices::default()]); side];
        // The cells of a slice come in rising order, so each doubles its byte's table.
        for cell in 0..board.cells() {
            let ((slice, own), (to, bit)) = (locate(board, axis, cell), locate(board, next, cell));
            let table = &mut places[slice][own / 8];
            table.extend_from_within(..);
            table[1 << (own % 8)..].iter_mut().for_each(|slices| slices[to] |= 1 << bit);
        }
        Ok(Self {
            count: side - 1,
            cells,
            least: [least, stages[stages.len() - 1].least],
            later: stages[1..].iter().map(|stage| stage.axis == axis).collect(),
            is_plane: board.dimension() == 2,
            scanner: Scanner::new(&tracks, cells, stop)?,
            within,
            weights: all().map(|slice| slice.count_ones() as u8).collect(),
            entries: all().map(|slice| from_fn(|cell| (slice >> cell & 1) as u8)).collect(),
            places,
        })
    }

    pub fn children(&self, node: &Node, scratch: &mut Scratch, children: &mut Vec<Node>) {
        let Scratch { threats, choices } = scratch;
        let slices = &node.slices[..self.count];
        let (mut own, mut across) = ([0; LONGEST_SIDE], [0u8; SLICE_CELLS]);
        for (&slice, weight) in slices.iter().zip(&mut own) {
            *weight = self.weights[usize::from(slice)];
            let entries = &self.entries[usize::from(slice)];
            across = from_fn(|cell| across[cell].wrapping_add(entries[cell]));
        }
        let (own, across) = (&own[..self.count], &across[..self.cells]);
        let tally = |weights: &[u8]| weights.iter().map(|&w| TALLY[usize::from(w)]).sum();
        if choices.len() > MOST_REMEMBERED {
            choices.clear();
        }
        let choices = choices.entry((self.later.len(), tally(own), tally(across)));
        let choices = choices.or_insert_with(|| self.choices(node.weight, own, across));
        if !choices.is_empty() {
            self.scan(slices, threats);
        }
        let (meets, other_words) = (&self.scanner.meets[0][..], &self.scanner.meets[1..]);
        for &Choice { ones, barred } in choices.iter() {
            let (mut forced, mut free): (Slice, Slice) = (0, 0);
            for weight in across.iter().rev() {
                forced = forced << 1 | (barred[0] >> weight & 1) as Slice;
                free = free << 1 | (!(barred[0] | barred[1]) >> weight & 1) as Slice;
            }
            let more = usize::from(ones - self.weights[usize::from(forced)]);
            let fillings = &self.within[usize::from(free & 255)][more];
            // The new slice must be the first of the lightest.
            for at in 0..=own.iter().position(|&weight| weight == ones).unwrap_or(self.count) {
                let (threat, mut gapped) = (threats[0][at], None);
                if meets[usize::from(forced)] & threat != 0 {
                    continue;
                }
                for &filling in fillings {
                    let slice = usize::from(forced | filling);
                    if meets[slice] & threat == 0
                        && filling & !free == 0
                        && izip!(other_words, &threats[1..]).all(|(m, t)| m[slice] & t[at] == 0)
                    {
                        let mut slices = *gapped.get_or_insert_with(|| self.gapped(slices, at));
                        self.put(&mut slices, at, forced | filling);
                        children.push(Node { slices, weight: node.weight + usize::from(ones) });
                    }
                }
            }
        }
    }

    /// The weights that the new slice may have, rising, so that heavy children are visited first.
    fn choices(&self, weight: usize, own: &[u8], across: &[u8]) -> Box<[Choice]> {
        let [now, finally] = self.least.map(|least| least.saturating_sub(weight));
        let most = own.iter().copied().min().unwrap_or(self.cells as u8);
        let judge = |ones: u8| match self.is_plane {
            true => choice(own, across, ones, &self.later, finally.saturating_sub(ones.into())),
            false => Some(Choice { ones, barred: [0; 2] }),
        };
        (0..=most).filter(|&ones| usize::from(ones) >= now).filter_map(judge).collect()
    }

    /// Finds, for each place, the bits that both the slices before it and those after it set.
    fn scan(&self, slices: &[Slice], threats: &mut Vec<[u128; LONGEST_SIDE]>) {
        let Scanner { first, last, meets, .. } = &self.scanner;
        if threats.len() < meets.len() {
            threats.resize(meets.len(), [0; _]);
        }
        // The slices avoid the patterns, so no bit is shifted out of its run.
        for (&(mut before), &(mut after), meets, threats) in izip!(first, last, meets, threats) {
            for (&slice, threat) in slices.iter().zip(&mut *threats) {
                *threat = before;
                before |= (before & meets[usize::from(slice)]) << 1;
            }
            threats[slices.len()] = before & after;
            for (&slice, threat) in slices.iter().zip(threats).rev() {
                after |= (after & meets[usize::from(slice)]) >> 1;
                *threat &= after;
            }
        }
    }

    /// The child whose new slice, at this place, is empty.
    fn gapped(&self, slices: &[Slice], at: usize) -> Slices {
        let mut gapped = Slices::default();
        for (i, &slice) in slices.iter().enumerate() {
            self.put(&mut gapped, i + usize::from(i >= at), slice);
        }
        gapped
    }

    fn put(&self, child: &mut Slices, at: usize, slice: Slice) {
        for (byte, table) in slice.to_le_bytes().into_iter().zip(&self.places[at]) {
            child.iter_mut().zip(&table[usize::from(byte)]).for_each(|(to, ones)| *to |= ones);
        }
    }
}
