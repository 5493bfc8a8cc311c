//! Works out the lost positions of a strip for one length after another, and guesses an automaton
//! that gives them for all.
//!
//! Whether a position is lost depends on its first slices only through the avoiders' state, and
//! through the rests that a move in those slices would win with. So the rests that are lost are a
//! function of a state and a set, which is worked out once for each. Where the lost positions are
//! regular, a further slice then costs no more than the last.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::diagram::{Diagrams, END, NONE, Set};
use crate::error::Result;
use crate::scan::automaton::{Automaton, State};
use crate::scan::game::words::raised;
use crate::stop::Stop;

/// Positions of two kinds. They are the same if the winner may move anywhere.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Kinds {
    /// Allowed, and with no move to one that is stuck.
    lost: Set,
    /// With no move to one that is lost.
    stuck: Set,
}

pub struct Learner {
    pub legal: Automaton,
    /// The positions that the winner may move to.
    allowed: Automaton,
    diagrams: Diagrams,
    solved: FxHashMap<(usize, [State; 2], Kinds), Kinds>,
    /// For each length from 0 on.
    lengths: Vec<Kinds>,
}

impl Learner {
    pub fn new(legal: Automaton, allowed: Automaton) -> Self {
        let diagrams = Diagrams::new(legal.letters());
        Self { legal, allowed, diagrams, solved: FxHashMap::default(), lengths: Vec::new() }
    }

    /// The length that is solved next.
    pub fn length(&self) -> usize {
        self.lengths.len()
    }

    /// Solves the next length, and says who is shown to win its empty board. What was worked out
    /// before a stop is kept.
    pub fn extend(&mut self, stop: &Stop) -> Result<Option<usize>> {
        let length = self.length();
        let kinds = self.rests(length, [Automaton::START; 2], Kinds::default(), stop)?;
        self.lengths.push(kinds);
        let has_empty = |set| (0..length).fold(set, |set, _| self.diagrams.rest(set, 0)) == END;
        Ok(has_empty(kinds.lost).then_some(2).or((!has_empty(kinds.stuck)).then_some(1)))
    }

    /// The kinds of the rests of this length, after slices that lead to `states`. `moved` has the
    /// rests that are of each kind after some move in those slices.
    fn rests(
        &mut self,
        length: usize,
        states: [State; 2],
        moved: Kinds,
        stop: &Stop,
    ) -> Result<Kinds> {
        let [legal, allowed] = states;
        if !self.legal.is_accepting(legal) {
            return Ok(Kinds::default());
        }
        if length == 0 {
            let lost = self.allowed.is_accepting(allowed) && moved.stuck == NONE;
            return Ok(Kinds { lost: lost.into(), stuck: (moved.lost == NONE).into() });
        }
        if let Some(&kinds) = self.solved.get(&(length, states, moved)) {
            return Ok(kinds);
        }
        let letters = self.legal.letters();
        let (mut lost, mut stuck) = (vec![NONE; letters], vec![NONE; letters]);
        for letter in (0..letters).rev() {
            let mut union = |earlier: Set, here: &[Set]| {
                let earlier = self.diagrams.rest(earlier, letter);
                let here = raised(letter, letters).map(|more| here[more]);
                here.chain([earlier]).try_fold(NONE, |all, set| self.diagrams.union(all, set, stop))
            };
            let moved =
                Kinds { lost: union(moved.lost, &lost)?, stuck: union(moved.stuck, &stuck)? };
            let states = [self.legal.next(legal, letter), self.allowed.next(allowed, letter)];
            let kinds = self.rests(length - 1, states, moved, stop)?;
            (lost[letter], stuck[letter]) = (kinds.lost, kinds.stuck);
        }
        let lost = self.diagrams.with_rests(&lost, stop)?;
        let kinds = Kinds { lost, stuck: self.diagrams.with_rests(&stuck, stop)? };
        self.solved.insert((length, states, moved), kinds);
        Ok(kinds)
    }

    /// Takes two beginnings for one state if the solved lengths do not tell them apart.
    pub fn guess(&self, stop: &Stop) -> Result<Option<Automaton>> {
        // A state is known by its lost rests, of as many lengths as are solved.
        let mut states = vec![self.lengths.iter().map(|kinds| kinds.lost).collect_vec()];
        let (letters, mut next) = (self.legal.letters(), Vec::new());
        for known in (1..self.length()).rev() {
            let numbered = states.iter().enumerate().rev();
            let mut numbers: FxHashMap<_, _> =
                numbered.map(|(number, rests)| (rests[..known].to_vec(), number)).collect();
            for state in next.len()..states.len() {
                stop.spend((letters * (50 + 10 * known)) as u64)?;
                let row = (0..letters).map(|letter| {
                    let rests =
                        states[state][1..].iter().map(|&set| self.diagrams.rest(set, letter));
                    *numbers.entry(rests.collect()).or_insert_with_key(|rests| {
                        states.push(rests.clone());
                        states.len() - 1
                    }) as State
                });
                next.push(row.collect_vec());
            }
        }
        if next.len() < states.len() {
            return Ok(None);
        }
        let accepting = states.iter().positions(|rests| rests[0] == END).collect_vec();
        Automaton::new(&next, &accepting).map(Some)
    }
}
