//! Clauses, and a builder with constants and shared gates.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, require};
use crate::limits;
use crate::matrix::Board;
use crate::stop::Stop;

/// A variable's number, or its negative, as in DIMACS.
pub type Lit = i32;

/// Constants that a [`Builder`] takes as literals. They never reach a clause.
pub const TRUE: Lit = Lit::MAX;
pub const FALSE: Lit = -TRUE;

/// About a hundredth of a second, or ten megabytes.
const STEPS_PER_POLL: usize = 1 << 21;

/// A list of clauses. Proofs number them from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cnf {
    variables: usize,
    literals: Vec<Lit>,
    ends: Vec<usize>,
}

impl Cnf {
    pub fn with_variables(variables: usize) -> Self {
        Self { variables, ..Self::default() }
    }

    pub fn variables(&self) -> usize {
        self.variables
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Appends a clause as it is.
    pub fn push(&mut self, clause: &[Lit]) {
        self.literals.extend_from_slice(clause);
        self.ends.push(self.literals.len());
    }

    /// The clause with this index, counting from 0.
    pub fn clause(&self, index: usize) -> &[Lit] {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.literals[start..self.ends[index]]
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> + Clone {
        (0..self.len()).map(|index| self.clause(index))
    }

    pub fn literal_count(&self) -> usize {
        self.literals.len()
    }
}

/// The name and version of the rules by which a formula was built.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encoding {
    pub name: String,
    pub version: u32,
}

#[derive(Clone, Debug)]
pub struct Formula {
    pub encoding: Encoding,
    pub cnf: Cnf,
}

/// Builds a formula in the portable dialect: no empty clause, tautology or repeated literal.
#[derive(Clone)]
pub struct Builder {
    stop: Stop,
    cnf: Cnf,
    gates: FxHashMap<Box<[Lit]>, Lit>,
    scratch: Vec<Lit>,
    steps: usize,
    stopped: Option<Error>,
    /// A clause was left out for want of room, so the formula must not be used.
    overflowed: bool,
}

impl Builder {
    pub fn new(stop: &Stop) -> Self {
        let (cnf, gates, scratch) = Default::default();
        Self { stop: stop.clone(), cnf, gates, scratch, steps: 0, stopped: None, overflowed: false }
    }

    /// The token that ends the building.
    pub fn stop(&self) -> Stop {
        self.stop.clone()
    }

    /// Starts a formula whose variables 1 to N are the board's cells, and returns them too.
    pub fn over(board: &Board, stop: &Stop) -> Result<(Self, Vec<Lit>)> {
        board.require_listable()?;
        let mut builder = Self::new(stop);
        let cells = (0..board.cells()).map(|_| builder.fresh()).collect();
        Ok((builder, cells))
    }

    pub fn is_overflowed(&self) -> bool {
        self.overflowed
    }

    pub fn fresh(&mut self) -> Lit {
        if self.cnf.variables < limits::LITERALS {
            self.cnf.variables += 1;
        } else {
            self.overflowed = true;
        }
        self.cnf.variables as Lit
    }

    /// Refuses, before the work is done, if about this many more clauses would pass the limit.
    pub fn expect(&self, clauses: f64) -> Result<()> {
        let total = self.cnf.len() as f64 + clauses;
        self.stopped.clone().map_or(Ok(()), Err)?;
        require!(
            self.steps <= limits::BUILDING_STEPS,
            Limit,
            "the formula is too large to build: it takes too many steps"
        );
        require!(
            !self.overflowed && total <= limits::CLAUSES as f64,
            Limit,
            "the formula is too large to build: it needs about {total:.1e} clauses or more, \
             and the limits are {} clauses and {} literals",
            limits::CLAUSES,
            limits::LITERALS
        );
        Ok(())
    }

    /// Adds a clause, sorted by variable. One that is always true is left out, and an empty one is
    /// written as a fresh variable and its negation.
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        if self.overflowed {
            return;
        }
        let mut clause = std::mem::take(&mut self.scratch);
        clause.clear();
        clause.extend(literals);
        self.spend(clause.len());
        if simplify(&mut clause) {
            if clause.is_empty() {
                let absurd = self.fresh();
                self.push(&[absurd]);
                self.push(&[-absurd]);
            } else {
                self.push(&clause);
            }
        }
        self.scratch = clause;
    }

    /// Work that adds no clause must end too, or a short certificate could keep the checker for days.
    fn spend(&mut self, literals: usize) {
        let before = self.steps;
        self.steps += literals + 16;
        if before / STEPS_PER_POLL != self.steps / STEPS_PER_POLL && self.stopped.is_none() {
            self.stopped = self.stop.spend(2 * STEPS_PER_POLL as u64).err();
        }
        self.overflowed |= self.stopped.is_some() || self.steps > limits::BUILDING_STEPS;
    }

    fn push(&mut self, clause: &[Lit]) {
        self.overflowed |= self.cnf.len() >= limits::CLAUSES
            || self.cnf.literal_count() + clause.len() > limits::LITERALS;
        if !self.overflowed {
            self.cnf.push(clause);
        }
    }

    /// A literal that is true iff some input is. Equal gates are built once.
    pub fn or(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Lit {
        if self.overflowed {
            return TRUE;
        }
        let mut inputs: Vec<Lit> = inputs.into_iter().collect();
        self.spend(inputs.len());
        if !simplify(&mut inputs) {
            return TRUE;
        }
        if inputs.len() < 2 {
            return inputs.first().copied().unwrap_or(FALSE);
        }
        if let Some(&gate) = self.gates.get(inputs.as_slice()) {
            return gate;
        }
        let gate = self.fresh();
        for &input in &inputs {
            self.clause([-input, gate]);
        }
        self.clause(inputs.iter().copied().chain([-gate]));
        self.gates.insert(inputs.into(), gate);
        gate
    }

    /// A literal that is true iff every input is.
    pub fn and(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Lit {
        -self.or(inputs.into_iter().map(|input| -input))
    }

    /// The clauses so far, for a search that goes on adding its own.
    pub fn cnf(&self) -> &Cnf {
        &self.cnf
    }

    pub fn finish(self, name: &str, version: u32) -> Result<Formula> {
        self.expect(0.0)?;
        Ok(Formula { encoding: Encoding { name: name.into(), version }, cnf: self.cnf })
    }
}

/// Sorts a disjunction and drops repeats and `FALSE`. Returns false if it is always true.
fn simplify(literals: &mut Vec<Lit>) -> bool {
    literals.retain(|&literal| literal != FALSE);
    literals.sort_unstable_by_key(|&literal| (literal.abs(), literal));
    literals.dedup();
    literals.last() != Some(&TRUE) && literals.windows(2).all(|pair| pair[0] != -pair[1])
}
