//! A collection of sets that can tell quickly whether one of them lies within a given set.

use super::states::Bits;

const LEAF_SETS: usize = 32;

pub struct Subsets<const N: usize> {
    /// The bits that all the sets have.
    common: Bits<N>,
    sets: Vec<Bits<N>>,
    /// A bit, with the sets that lack it and those that have it.
    halves: Option<(usize, Box<[Self; 2]>)>,
}

impl<const N: usize> Default for Subsets<N> {
    fn default() -> Self {
        Self { common: Bits([u128::MAX; N]), sets: Vec::new(), halves: None }
    }
}

impl<const N: usize> Subsets<N> {
    /// Adds the sets that it looks at to `compared`.
    pub fn has_one_within(&self, set: Bits<N>, compared: &mut usize) -> bool {
        *compared += 4;
        self.common.is_within(set)
            && match &self.halves {
                Some((_, halves)) => {
                    halves[1].has_one_within(set, compared)
                        || halves[0].has_one_within(set, compared)
                }
                None => {
                    self.sets.iter().inspect(|_| *compared += 1).any(|held| held.is_within(set))
                }
            }
    }

    /// The set must be new.
    pub fn insert(&mut self, set: Bits<N>) {
        self.common = self.common.and(set);
        if let Some((bit, halves)) = &mut self.halves {
            return halves[usize::from(set.has(*bit))].insert(set);
        }
        self.sets.push(set);
        if self.sets.len() == LEAF_SETS {
            let sets = std::mem::take(&mut self.sets);
            let uneven = |&bit: &usize| {
                sets.iter().filter(|set| set.has(bit)).count().abs_diff(LEAF_SETS / 2)
            };
            self.halves = (0..N * 128).min_by_key(uneven).map(|bit| (bit, Box::default()));
            sets.into_iter().for_each(|set| self.insert(set));
        }
    }
}
