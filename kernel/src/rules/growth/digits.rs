//! Matrices of every side bᵏ, given by a finite automaton. See `encodings/automatic.md`.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::error::{Result, require};
use crate::matrix::{Board, Matrix};
use crate::scan::automaton::{Automaton, State, shortest_word};
use crate::stop::{Pacer, Stop};

const MOST_STATES: usize = 64;
const MOST_BASE: usize = 16;
/// Bytes, roughly, of all the partial copies that are made for one pattern.
const MOST_BYTES: usize = 1 << 28;

/// A cell is 1 if the automaton accepts the digits of its row and column, read together from the
/// highest. The digits i and j make the letter i · `base` + j.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Digits {
    pub base: usize,
    pub automaton: Automaton,
}

/// The row's digit, the column's digit, and the next state.
pub type Move = (usize, usize, State);

/// The first digits of a copy's lines, as far as they matter for the rest.
#[derive(PartialEq, Eq, Hash)]
struct Partial {
    /// The state of each 1.
    states: Vec<State>,
    /// For the rows and then the columns: whether the line has the same digits as the one before.
    tied: Vec<bool>,
}

/// Gives each line of a partial copy one more digit, in every way.
struct Extender<'a> {
    moves: Vec<Vec<Move>>,
    /// The two lines of each 1.
    ones: Vec<[usize; 2]>,
    digits: Vec<Option<usize>>,
    /// The next states of the first ones.
    states: Vec<State>,
    found: Vec<Partial>,
    bytes: usize,
    pacer: Pacer<'a>,
}

impl Digits {
    /// Must succeed before the other methods are used on data from a certificate.
    pub fn validate(&self) -> Result<()> {
        let Self { base, automaton } = self;
        require!((2..=MOST_BASE).contains(base), Rejected, "the base must be 2 to {MOST_BASE}");
        let reads_pairs = automaton.letters() == base * base;
        require!(reads_pairs, Rejected, "the automaton needs a letter for each pair of digits");
        let states = automaton.states();
        require!(states <= MOST_STATES, Limit, "the automaton has over {MOST_STATES} states");
        Ok(())
    }

    /// For each state, its moves to states that are not dead.
    pub fn moves(&self) -> Vec<Vec<Move>> {
        let dead = self.automaton.dead();
        let of = |state: usize| {
            let row = self.automaton.row(state as State).iter().enumerate();
            let live = row.filter(|&(_, &next)| !dead[next as usize]);
            live.map(|(letter, &next)| (letter / self.base, letter % self.base, next)).collect()
        };
        (0..dead.len()).map(of).collect()
    }

    /// Whether the matrix of side n is shown to have some constant times n (log n)^`logs` ones.
    pub fn reaches(&self, logs: usize) -> bool {
        let (automaton, base) = (&self.automaton, self.base);
        let all = || 0..automaton.states() as State;
        let into = |state, set: &[bool]| {
            automaton.row(state).iter().filter(|&&next| set[next as usize]).count()
        };
        let mut rich = all().map(|state| automaton.is_accepting(state)).collect_vec();
        for level in 0..=logs.min(automaton.states()) {
            for _ in all() {
                rich = all().map(|at| rich[at as usize] && into(at, &rich) >= base).collect();
            }
            for _ in all() {
                rich = all().map(|at| rich[at as usize] || into(at, &rich) > 0).collect();
            }
            if level == logs {
                return rich[Automaton::START as usize];
            }
            rich = all().map(|at| into(at, &rich) > base).collect();
        }
        false
    }

    /// The fewest digits with which the matrix holds the pattern, which must have no empty line.
    pub fn first_copy(&self, pattern: &Matrix, stop: &Stop) -> Result<Option<usize>> {
        let (rows, columns) = (pattern.board().sides()[0], pattern.board().sides()[1]);
        let ones = pattern.ones().map(|one| [one / columns, rows + one % columns]).collect_vec();
        let tied = (0..rows + columns).map(|line| line != 0 && line != rows).collect();
        let start = Partial { states: vec![Automaton::START; ones.len()], tied };
        let (digits, (states, found, bytes)) = (vec![None; rows + columns], Default::default());
        let (moves, pacer) = (self.moves(), stop.pacer());
        let mut extender = Extender { moves, ones, digits, states, found, bytes, pacer };
        let mut outcome = Ok(());
        let edges = |from: &Partial| {
            if outcome.is_ok() {
                outcome = extender.extend(from);
            }
            std::mem::take(&mut extender.found).into_iter().map(|next| (0, next))
        };
        let is_copy = |Partial { states, tied }: &Partial| {
            !tied.contains(&true) && states.iter().all(|&at| self.automaton.is_accepting(at))
        };
        let word = shortest_word(start, edges, is_copy, stop)?;
        outcome.map(|()| word.map(|word| word.len()))
    }

    /// The worth of each digit, highest first, in the least matrix that covers the board.
    pub fn places(&self, board: &Board) -> impl Iterator<Item = usize> + use<> {
        let longest = board.sides().iter().copied().max().unwrap_or(1);
        let powers = std::iter::successors(Some(1usize), |power| power.checked_mul(self.base));
        powers.take_while(|&power| power < longest).collect_vec().into_iter().rev()
    }

    /// The ones in that matrix's top left corner, of the size of this board in two dimensions.
    pub fn weight(&self, board: &Board) -> usize {
        // Blocks of the matrix: their state, and how many of their rows and columns are on the board.
        let whole = (Automaton::START, board.sides()[0], board.sides()[1]);
        let (moves, mut blocks) = (self.moves(), FxHashMap::from_iter([(whole, 1)]));
        for place in self.places(board) {
            let within = |lines: usize, digit: usize| {
                Some(lines.saturating_sub(digit * place).min(place)).filter(|&lines| lines > 0)
            };
            for ((state, rows, columns), count) in std::mem::take(&mut blocks) {
                for &(down, across, next) in &moves[state as usize] {
                    if let Some((rows, columns)) = within(rows, down).zip(within(columns, across)) {
                        *blocks.entry((next, rows, columns)).or_default() += count;
                    }
                }
            }
        }
        let ones = blocks.iter().filter(|((state, ..), _)| self.automaton.is_accepting(*state));
        ones.map(|(_, count)| count).sum()
    }
}

impl Extender<'_> {
    fn extend(&mut self, from: &Partial) -> Result<()> {
        self.pacer.spend(16 + self.digits.len())?;
        let digits = &self.digits;
        let tied = || (0..digits.len()).map(|line| from.tied[line].then(|| &digits[line - 1..]));
        if tied().flatten().any(|pair| pair[1].is_some() && pair[0] > pair[1]) {
            return Ok(());
        }
        let Some(&[row, column]) = self.ones.get(self.states.len()) else {
            self.bytes += 128 + size_of_val(&self.states[..]) + digits.len();
            require!(self.bytes <= MOST_BYTES, Limit, "the part is too large for this automaton");
            let tied = tied().map(|pair| pair.is_some_and(|pair| pair[0] == pair[1])).collect();
            self.found.push(Partial { states: self.states.clone(), tied });
            return self.pacer.spend(64);
        };
        let (before, state) = ((digits[row], digits[column]), from.states[self.states.len()]);
        for index in 0..self.moves[state as usize].len() {
            let (down, across, next) = self.moves[state as usize][index];
            if before.0.is_none_or(|d| d == down) && before.1.is_none_or(|d| d == across) {
                (self.digits[row], self.digits[column]) = (Some(down), Some(across));
                self.states.push(next);
                self.extend(from)?;
                self.states.pop();
            }
        }
        (self.digits[row], self.digits[column]) = before;
        Ok(())
    }
}
