//! Sets of words of one length, as decision diagrams that share equal parts.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::error::{Result, require};
use crate::scan::automaton::{Letter, MOST_TRANSITIONS};
use crate::stop::Stop;

/// Equal sets have equal numbers.
pub type Set = u32;

/// No word, of any length.
pub const NONE: Set = 0;
/// The word of length 0.
pub const END: Set = 1;

/// So many are remembered, in some 400 MiB.
const MOST_UNIONS: usize = 28 << 20;

pub struct Diagrams {
    letters: usize,
    /// For each set and letter, the rests of the words that begin with it.
    rests: Vec<Rc<[Set]>>,
    numbers: FxHashMap<Rc<[Set]>, Set>,
    unions: FxHashMap<(Set, Set), Set>,
}

impl Diagrams {
    pub fn new(letters: usize) -> Self {
        let none: Rc<[Set]> = vec![NONE; letters].into();
        let numbers = [(none.clone(), NONE)].into_iter().collect();
        Self { letters, rests: vec![none; 2], numbers, unions: FxHashMap::default() }
    }

    pub fn rest(&self, set: Set, letter: Letter) -> Set {
        self.rests[set as usize][letter]
    }

    pub fn with_rests(&mut self, rests: &[Set], stop: &Stop) -> Result<Set> {
        stop.spend(200 + 60 * self.letters as u64)?;
        if let Some(&set) = self.numbers.get(rests) {
            return Ok(set);
        }
        let set = self.rests.len();
        require!(
            set * self.letters <= MOST_TRANSITIONS,
            Limit,
            "the lost positions are too varied"
        );
        self.rests.push(rests.into());
        self.numbers.insert(self.rests[set].clone(), set as Set);
        Ok(set as Set)
    }

    pub fn union(&mut self, one: Set, other: Set, stop: &Stop) -> Result<Set> {
        let pair = (one.min(other), one.max(other));
        if pair.0 == NONE || one == other {
            return Ok(pair.1);
        }
        if let Some(&union) = self.unions.get(&pair) {
            return Ok(union);
        }
        let mut rests = vec![NONE; self.letters];
        for (letter, rest) in rests.iter_mut().enumerate() {
            *rest = self.union(self.rest(one, letter), self.rest(other, letter), stop)?;
        }
        let union = self.with_rests(&rests, stop)?;
        if self.unions.len() == MOST_UNIONS {
            self.unions.clear();
        }
        self.unions.insert(pair, union);
        Ok(union)
    }
}
