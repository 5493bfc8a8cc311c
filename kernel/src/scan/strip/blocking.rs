//! The graph of matrices whose zeros are all blocked. A node is a cut between two slices: the state
//! read forwards up to it, and the number of the state read backwards down to it.

use rustc_hash::FxHashMap;

use super::states::{Bits, States};
use super::walks::Graph;
use crate::error::{Result, require};
use crate::scan::tracks::Slice;
use crate::stop::Stop;

pub struct Blocking<const N: usize> {
    states: States<N>,
    /// Whether the matrices must also avoid the patterns.
    avoids: bool,
    /// The states that reading backwards reaches, each with the slices and states that lead to it.
    behind: Vec<(Bits<N>, Vec<(Slice, u32)>)>,
}

impl<const N: usize> Blocking<N> {
    pub fn new(states: States<N>, avoids: bool, stop: &Stop) -> Result<Self> {
        let mut behind = vec![(states.last, Vec::new())];
        let (mut numbers, mut done) = (FxHashMap::from_iter([(states.last, 0)]), 0u32);
        while let Some(&(after, _)) = behind.get(done as usize) {
            stop.spend((N * 16 * states.meets.len()) as u64)?;
            require!(behind.len() < 1 << 31, Limit, "the strip has too many states");
            for slice in (0..states.meets.len()).map(|slice| slice as Slice) {
                if !avoids || states.met(after, slice).and(states.first) == Bits::NONE {
                    if numbers.len() == numbers.capacity() {
                        // Both tables are about to double. One state can lead to 65,536 new ones.
                        stop.require_memory((4 * size_of_val(&behind[..])) as u64)?;
                    }
                    let rest = states.backwards(after, slice);
                    let number = *numbers.entry(rest).or_insert_with(|| {
                        behind.push((rest, Vec::new()));
                        behind.len() - 1
                    });
                    behind[number].1.push((slice, done));
                }
            }
            done += 1;
        }
        Ok(Self { states, avoids, behind })
    }

    /// Whether the slice can stand where copies lack only the slices with these bits.
    fn fits(&self, slice: Slice, threats: Bits<N>) -> bool {
        let met = |slice| self.states.met(threats, slice);
        let mut zeros = (0..self.states.meets.len().ilog2()).filter(|cell| slice >> cell & 1 == 0);
        (!self.avoids || met(slice) == Bits::NONE)
            && zeros.all(|cell| met(slice | 1 << cell) != met(slice))
    }
}

impl<const N: usize> Graph for Blocking<N> {
    type Node = (Bits<N>, u32);
    const ONE: i32 = -1;

    fn starts(&self) -> Vec<Self::Node> {
        let start = self.states.start();
        (0..self.behind.len() as u32).map(|rest| (start, rest)).collect()
    }

    fn is_end(&self, (_, rest): Self::Node) -> bool {
        rest == 0
    }

    fn edges(
        &self,
        (before, rest): Self::Node,
        _: Option<i32>,
        mut visit: impl FnMut(Slice, Self::Node),
    ) -> usize {
        let sources = &self.behind[rest as usize].1;
        for &(slice, after) in sources {
            if self.fits(slice, before.and(self.behind[after as usize].0)) {
                visit(slice, (self.states.forwards(before, slice), after));
            }
        }
        sources.len()
    }
}
