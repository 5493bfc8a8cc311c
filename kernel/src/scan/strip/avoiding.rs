//! The graph of avoiders. A node is the state read forwards, and one with fewer bits is better.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::states::{Bits, States};
use super::subsets::Subsets;
use super::walks::{Graph, Ray};
use crate::scan::tracks::Slice;

pub struct Avoiding<const N: usize> {
    states: States<N>,
    /// With their weights, the heaviest first.
    slices: Vec<(i32, Slice)>,
    /// The nodes of the rays that were noted, by slope and by what they would score at length 0.
    noted: BTreeMap<(i32, i32), Subsets<N>>,
}

impl<const N: usize> Avoiding<N> {
    pub fn new(states: States<N>) -> Self {
        let slices = (0..states.meets.len()).map(|s| (s.count_ones() as i32, s as Slice));
        Self { slices: slices.sorted().rev().collect(), states, noted: BTreeMap::new() }
    }
}

impl<const N: usize> Graph for Avoiding<N> {
    type Node = Bits<N>;
    const ONE: i32 = 1;

    fn starts(&self) -> Vec<Bits<N>> {
        vec![self.states.start()]
    }

    fn is_end(&self, _: Bits<N>) -> bool {
        true
    }

    fn edges(
        &self,
        state: Bits<N>,
        slope: Option<i32>,
        mut visit: impl FnMut(Slice, Bits<N>),
    ) -> usize {
        let heavier = self.slices.partition_point(|&(weight, _)| Some(weight) > slope);
        for &(_, slice) in &self.slices[..heavier] {
            if self.states.met(state, slice).and(self.states.last) == Bits::NONE {
                visit(slice, self.states.forwards(state, slice));
            }
        }
        heavier
    }

    fn is_beaten(&self, state: Bits<N>, ray: Ray, compared: &mut usize) -> bool {
        self.noted.iter().any(|(&(slope, score), states)| {
            Ray { length: 0, score, slope: Some(slope) }.beats(ray)
                && states.has_one_within(state, compared)
        })
    }

    fn note(&mut self, state: Bits<N>, ray: Ray) {
        if let Some(slope) = ray.slope {
            self.noted.entry((slope, ray.score - slope * ray.length)).or_default().insert(state);
        }
    }
}
