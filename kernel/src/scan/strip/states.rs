//! What has been seen of each track, as a set of the scanner's bits.

use std::array::from_fn;

use itertools::Itertools;

use crate::error::Result;
use crate::scan::tracks::{Scanner, Slice, Track};
use crate::stop::Stop;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bits<const N: usize>(pub [u128; N]);

impl<const N: usize> Bits<N> {
    pub const NONE: Self = Self([0; N]);

    fn zip(self, other: Self, word: impl Fn(u128, u128) -> u128) -> Self {
        Self(from_fn(|i| word(self.0[i], other.0[i])))
    }

    pub fn and(self, other: Self) -> Self {
        self.zip(other, |mine, theirs| mine & theirs)
    }

    fn or(self, other: Self) -> Self {
        self.zip(other, |mine, theirs| mine | theirs)
    }

    pub fn is_within(self, other: Self) -> bool {
        self.and(other) == self
    }

    pub fn has(self, bit: usize) -> bool {
        self.0[bit / 128] >> (bit % 128) & 1 == 1
    }
}

pub struct States<const N: usize> {
    pub first: Bits<N>,
    pub last: Bits<N>,
    /// By slice.
    pub meets: Vec<Bits<N>>,
    /// For each bit, those that are set along with it when reading forwards.
    implied: Vec<Bits<N>>,
}

impl<const N: usize> States<N> {
    /// If the matrix `avoids` the patterns, a bit forbids the rest of its track, and so any rest
    /// that holds that one. Setting those bits too merges states and lets more of them be compared.
    pub fn new(tracks: &[Track], scanner: &Scanner, avoids: bool, stop: &Stop) -> Result<Self> {
        let runs = tracks.iter().zip(&scanner.starts);
        let rests =
            runs.flat_map(|(track, start)| (0..track.len()).map(move |j| (start + j, &track[j..])));
        let (rests, mut implied, mut pacer) =
            (rests.collect_vec(), vec![Bits::NONE; N * 128], stop.pacer());
        for (&(bit, rest), &(other, longer)) in rests.iter().cartesian_product(&rests) {
            pacer.spend(longer.len())?;
            let mut slices = longer.iter();
            if bit == other
                || avoids && rest.iter().all(|needs| slices.any(|has| needs & !has == 0))
            {
                implied[bit].0[other / 128] |= 1 << (other % 128);
            }
        }
        let bits = |words: &[u128]| Bits(from_fn(|i| words.get(i).copied().unwrap_or(0)));
        let meets = |slice| Bits(from_fn(|i| scanner.meets.get(i).map_or(0, |table| table[slice])));
        stop.require_memory((scanner.meets[0].len() * size_of::<Bits<N>>()) as u64)?;
        let meets = (0..scanner.meets[0].len()).map(meets).collect();
        Ok(Self { first: bits(&scanner.first), last: bits(&scanner.last), meets, implied })
    }

    /// The state before anything is read forwards.
    pub fn start(&self) -> Bits<N> {
        self.adding(Bits::NONE, self.first)
    }

    /// The bits of the state whose needs the slice meets.
    pub fn met(&self, state: Bits<N>, slice: Slice) -> Bits<N> {
        state.and(self.meets[usize::from(slice)])
    }

    pub fn forwards(&self, state: Bits<N>, slice: Slice) -> Bits<N> {
        self.adding(state, self.met(state, slice).zip(self.last, |met, last| (met & !last) << 1))
    }

    pub fn backwards(&self, state: Bits<N>, slice: Slice) -> Bits<N> {
        state.or(self.met(state, slice).zip(self.first, |met, first| (met & !first) >> 1))
    }

    fn adding(&self, mut state: Bits<N>, bits: Bits<N>) -> Bits<N> {
        for word in 0..N {
            while let new @ 1.. = bits.0[word] & !state.0[word] {
                state = state.or(self.implied[word * 128 + new.trailing_zeros() as usize]);
            }
        }
        state
    }
}
