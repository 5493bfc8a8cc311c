//! Sets of an automaton's states, for a subset construction. Two sets from which the same words
//! are accepted get one number, without which the sets are often too many.
//! See `encodings/automata.md`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::automaton::{Automaton, State};
use crate::error::{Result, require};
use crate::stop::Stop;

/// States times classes of words.
const MOST_BITS: usize = 1 << 32;
/// What holding a class takes beside its own bits.
const BITS_PER_CLASS: usize = 512;
/// Of all the numbered sets, with the classes that they accept.
const MOST_BYTES: usize = 1 << 31;

type Bits = Vec<u64>;

fn has(bits: &Bits, bit: usize) -> bool {
    bits[bit / 64] >> (bit % 64) & 1 == 1
}

fn bits(length: usize, has: impl Fn(usize) -> bool) -> Bits {
    let mut bits = vec![0; length.div_ceil(64)];
    (0..length).for_each(|bit| bits[bit / 64] |= u64::from(has(bit)) << (bit % 64));
    bits
}

pub struct Unions {
    /// Words are of one class if the same states accept them. For each state, the classes it accepts.
    accepted: Vec<Bits>,
    numbers: FxHashMap<Bits, usize>,
    /// For each number, the first set that got it.
    sets: Vec<Vec<State>>,
    bytes: usize,
}

impl Unions {
    /// The number of the empty set.
    pub const EMPTY: usize = 0;

    pub fn of(automaton: &Automaton, stop: &Stop) -> Result<Self> {
        // A class is the set of states that accept its words. Each grows by a letter at the front.
        let (states, letters) = (automaton.states(), automaton.letters());
        let mut classes = vec![bits(states, |state| automaton.is_accepting(state as State))];
        let (mut met, mut done) = (FxHashSet::from_iter(classes.clone()), 0);
        while let Some(class) = classes.get(done).cloned() {
            stop.spend((letters * (64 + states)) as u64)?;
            require!(
                classes.len() * (states + BITS_PER_CLASS) <= MOST_BITS,
                Limit,
                "the automaton is too large to check"
            );
            for letter in 0..letters {
                let next = |state| automaton.next(state as State, letter) as usize;
                let longer = bits(states, |state| has(&class, next(state)));
                classes.extend(met.insert(longer.clone()).then_some(longer));
            }
            done += 1;
        }
        let accepted = |state| {
            stop.spend(classes.len() as u64)?;
            Ok(bits(classes.len(), |class| has(&classes[class], state)))
        };
        let accepted = (0..states).map(accepted).collect::<Result<_>>()?;
        let mut unions =
            Self { accepted, numbers: FxHashMap::default(), sets: Vec::new(), bytes: 0 };
        unions.number(Vec::new(), stop)?;
        Ok(unions)
    }

    pub fn number(&mut self, mut states: Vec<State>, stop: &Stop) -> Result<usize> {
        states.sort_unstable();
        states.dedup();
        let mut all = vec![0; self.accepted[0].len()];
        stop.charge(((4 + states.len()) * (8 + all.len() / 4)) as u64);
        stop.check_limits()?;
        for &state in &states {
            all.iter_mut().zip(&self.accepted[state as usize]).for_each(|(all, own)| *all |= own);
        }
        if let Some(&number) = self.numbers.get(&all) {
            return Ok(number);
        }
        // A small automaton can have so many classes that each new number takes a megabyte.
        states.shrink_to_fit();
        self.bytes += size_of_val(&all[..]) + size_of_val(&states[..]);
        require!(self.bytes <= MOST_BYTES, Limit, "the automaton is too large to check");
        self.numbers.insert(all, self.sets.len());
        self.sets.push(states);
        Ok(self.sets.len() - 1)
    }

    /// A set with this number.
    pub fn states(&self, number: usize) -> &[State] {
        &self.sets[number]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind::{Limit, Stopped};

    #[test]
    fn a_new_number_is_held_to_the_limits() {
        // It accepts the words whose second letter is 1.
        let rows = [vec![1, 1], vec![2, 3], vec![2, 2], vec![3, 3]];
        let (never, raised) = (Stop::default(), Stop::default());
        raised.raise();
        let mut unions = Unions::of(&Automaton::new(&rows, &[3]).unwrap(), &never).unwrap();
        assert_eq!(unions.number(vec![0], &raised).unwrap_err().kind(), Stopped);
        unions.bytes = MOST_BYTES - 12;
        assert_eq!(unions.number(vec![0], &never), Ok(1));
        assert_eq!(unions.number(vec![2, 0], &never), Ok(1));
        assert_eq!(unions.number(vec![1], &never).unwrap_err().kind(), Limit);
    }
}
