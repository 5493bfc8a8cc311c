//! Finite automata, in their plainest form. See `encodings/automata.md`.
//!
//! A product or a subset construction is written as a function from a state to the next, and only
//! the states that can be reached are ever made: by [`Automaton::explore`], or by [`shortest_word`].

use std::hash::Hash;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, require};
use crate::stop::Stop;

pub type State = u32;
pub type Letter = usize;

/// The most states that one construction may make.
pub const MOST_STATES: usize = 1 << 23;
/// The most transitions of one automaton, which then take 256 MiB.
pub const MOST_TRANSITIONS: usize = 1 << 26;
/// What it takes to make a state and look it up.
const STEPS_PER_TRANSITION: usize = 64;

/// A deterministic automaton, with a transition for every state and letter. It starts in state 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Rows", into = "Rows")]
pub struct Automaton {
    letters: usize,
    next: Vec<State>,
    accepting: Vec<bool>,
}

/// As a certificate gives it: for each state its transitions, and the states that accept.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rows {
    next: Vec<Vec<State>>,
    accepting: Vec<usize>,
}

impl Automaton {
    pub const START: State = 0;

    /// Rejects rows of unequal length, and any state that has no row.
    pub fn new(next: &[Vec<State>], accepting: &[usize]) -> Result<Self> {
        let (states, letters) = (next.len(), next.first().map_or(0, Vec::len));
        require!(
            letters > 0 && next.iter().all(|row| row.len() == letters),
            Rejected,
            "an automaton needs a state, and in each state one transition for each letter"
        );
        let named = next.iter().flatten().map(|&state| state as usize);
        require!(
            named.chain(accepting.iter().copied()).all(|state| state < states),
            Rejected,
            "the automaton names a state that it does not have"
        );
        let mut automaton = Self { letters, next: next.concat(), accepting: vec![false; states] };
        accepting.iter().for_each(|&state| automaton.accepting[state] = true);
        Ok(automaton)
    }

    /// The states that `next` reaches from `start`, numbered in the order in which they are met.
    pub fn explore<S: Hash + Eq>(
        letters: usize,
        start: S,
        mut next: impl FnMut(&S, Letter) -> Result<S>,
        mut accepts: impl FnMut(&S) -> bool,
        stop: &Stop,
    ) -> Result<Self> {
        let (mut met, mut pacer) = (Met::new(start), stop.pacer());
        let mut automaton = Self { letters, next: Vec::new(), accepting: Vec::new() };
        while let Some(state) = met.states.get(automaton.states()).cloned() {
            require!(
                met.states.len() * letters <= MOST_TRANSITIONS,
                Limit,
                "an automaton has more than {MOST_TRANSITIONS} transitions"
            );
            pacer.spend(letters * STEPS_PER_TRANSITION)?;
            automaton.accepting.push(accepts(&state));
            for letter in 0..letters {
                automaton.next.push(met.number(next(&state, letter)?, stop)?);
            }
        }
        Ok(automaton)
    }

    pub fn letters(&self) -> usize {
        self.letters
    }

    pub fn states(&self) -> usize {
        self.accepting.len()
    }

    /// Where each letter leads from this state.
    pub fn row(&self, state: State) -> &[State] {
        &self.next[state as usize * self.letters..][..self.letters]
    }

    pub fn next(&self, state: State, letter: Letter) -> State {
        self.row(state)[letter]
    }

    pub fn is_accepting(&self, state: State) -> bool {
        self.accepting[state as usize]
    }

    pub fn accepts(&self, word: impl IntoIterator<Item = Letter>) -> bool {
        self.is_accepting(word.into_iter().fold(Self::START, |at, letter| self.next(at, letter)))
    }

    /// The state after so many copies of a letter, however many they are.
    pub fn after_many(&self, mut state: State, letter: Letter, copies: usize) -> State {
        let (mut left, mut left_at) = (copies, FxHashMap::default());
        while left > 0 {
            if let Some(earlier) = left_at.insert(state, left) {
                return (0..left % (earlier - left)).fold(state, |at, _| self.next(at, letter));
            }
            (state, left) = (self.next(state, letter), left - 1);
        }
        state
    }

    /// For each state, whether it rejects and is never left. A subset may drop such states.
    pub fn dead(&self) -> Vec<bool> {
        let is_dead = |at| !self.is_accepting(at) && self.row(at).iter().all(|&next| next == at);
        (0..self.states() as State).map(is_dead).collect()
    }

    /// The automaton with the fewest states that accepts the same words.
    pub fn minimal(&self, stop: &Stop) -> Result<Self> {
        let mut class = self.accepting.iter().map(|&accepts| State::from(accepts)).collect_vec();
        let mut classes = 0;
        // Two states stay in one class for as long as each letter takes them to one class.
        loop {
            stop.spend((self.states() * (self.letters + STEPS_PER_TRANSITION)) as u64)?;
            let mut numbers = FxHashMap::default();
            let mut refined = |state: State| {
                let around = self.row(state).iter().chain([&state]).map(|&at| class[at as usize]);
                let fresh = numbers.len() as State;
                *numbers.entry(around.collect_vec()).or_insert(fresh)
            };
            class = (0..self.states() as State).map(&mut refined).collect();
            if std::mem::replace(&mut classes, numbers.len()) == numbers.len() {
                break;
            }
        }
        let mut member = vec![0; classes];
        class.iter().zip(0..).for_each(|(&class, state)| member[class as usize] = state);
        let chosen = |state: State| member[class[state as usize] as usize];
        let next = |&state: &State, letter| Ok(chosen(self.next(state, letter)));
        Self::explore(self.letters, chosen(Self::START), next, |&at| self.is_accepting(at), stop)
    }
}

/// A shortest word that leads from `start` to a goal, in an automaton that need not be
/// deterministic: `edges` lists the letters that a state can read, each with where it may lead.
pub fn shortest_word<S: Hash + Eq, Edges: IntoIterator<Item = (Letter, S)>>(
    start: S,
    mut edges: impl FnMut(&S) -> Edges,
    mut is_goal: impl FnMut(&S) -> bool,
    stop: &Stop,
) -> Result<Option<Vec<Letter>>> {
    let (mut met, mut pacer) = (Met::new(start), stop.pacer());
    // For each state but the first, the state and the letter by which it was first reached.
    let (mut reached_by, mut number) = (Vec::<(usize, Letter)>::new(), 0);
    while let Some(state) = met.states.get(number).cloned() {
        if is_goal(&state) {
            let before = |number: usize| Some(reached_by[number.checked_sub(1)?]);
            let path = std::iter::successors(before(number), |&(from, _)| before(from));
            let mut word = path.map(|(_, letter)| letter).collect_vec();
            word.reverse();
            return Ok(Some(word));
        }
        for (letter, next) in edges(&state) {
            pacer.spend(STEPS_PER_TRANSITION / 2)?;
            if met.number(next, stop)? as usize > reached_by.len() {
                reached_by.push((number, letter));
            }
        }
        number += 1;
    }
    Ok(None)
}

/// States, numbered in the order in which they were met.
struct Met<S> {
    states: Vec<Rc<S>>,
    numbers: FxHashMap<Rc<S>, State>,
}

impl<S: Hash + Eq> Met<S> {
    fn new(start: S) -> Self {
        let start = Rc::new(start);
        Self { states: vec![start.clone()], numbers: [(start, 0)].into_iter().collect() }
    }

    fn number(&mut self, state: S, stop: &Stop) -> Result<State> {
        if let Some(&number) = self.numbers.get(&state) {
            return Ok(number);
        }
        let number = self.states.len();
        require!(number < MOST_STATES, Limit, "an automaton has more than {MOST_STATES} states");
        if number == self.numbers.capacity() {
            stop.require_memory(64 * number as u64)?;
        }
        self.states.push(Rc::new(state));
        self.numbers.insert(self.states[number].clone(), number as State);
        Ok(number as State)
    }
}

impl TryFrom<Rows> for Automaton {
    type Error = Error;

    fn try_from(rows: Rows) -> Result<Self> {
        Self::new(&rows.next, &rows.accepting)
    }
}

impl From<Automaton> for Rows {
    fn from(automaton: Automaton) -> Self {
        Self {
            next: automaton.next.chunks(automaton.letters).map(<[_]>::to_vec).collect(),
            accepting: automaton.accepting.iter().positions(|&accepts| accepts).collect(),
        }
    }
}
