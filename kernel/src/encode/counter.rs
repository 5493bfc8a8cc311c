//! A totalizer whose shape is data. See `encodings/counter.md`.
//!
//! Bailleux and Boufkhad's unary sums, with both directions of implication, so that every counter
//! variable is a function of the cells.

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Builder, FALSE, Lit, TRUE};
use crate::error::{Result, fail, require};

/// How the cells are grouped. In JSON, nested lists of cell numbers, which count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Counter {
    Cell(usize),
    /// The parts are added from left to right.
    Sum(Vec<Counter>),
}

/// A count in unary, exact up to a cap: digit `i` is true iff the count is more than `i`.
#[derive(Clone, Debug, Default)]
pub struct Unary {
    digits: Vec<Lit>,
}

impl Unary {
    pub fn of(input: Lit) -> Self {
        Self { digits: vec![input] }
    }

    /// True iff the count is at least `count`, which must not pass the cap of any sum behind it.
    pub fn at_least(&self, count: usize) -> Lit {
        count.checked_sub(1).map_or(TRUE, |i| self.digits.get(i).copied().unwrap_or(FALSE))
    }

    /// The sum, exact up to `cap`. Both parts must be exact up to `cap`.
    pub fn plus(&self, other: &Self, cap: usize, builder: &mut Builder) -> Self {
        let (mine, theirs) = (self.digits.len(), other.digits.len());
        if mine == 0 || theirs == 0 {
            return Self { digits: [&self.digits[..], &other.digits[..]].concat() };
        }
        let length = (mine + theirs).min(cap);
        let sum = Self { digits: (0..length).map(|_| builder.fresh()).collect() };
        for i in 0..=mine.min(length) {
            for j in 0..=theirs.min(length - i) {
                builder.clause([-self.at_least(i), -other.at_least(j), sum.at_least(i + j)]);
                if i + j < length {
                    let more = [self.at_least(i + 1), other.at_least(j + 1)];
                    builder.clause(more.into_iter().chain([-sum.at_least(i + j + 1)]));
                }
            }
        }
        sum
    }
}

impl Counter {
    /// Refuses a shape whose leaves are not each of the cells exactly once.
    pub fn validate(&self, cells: usize) -> Result<()> {
        let mut seen = vec![false; cells];
        self.mark(&mut seen)?;
        match seen.iter().position(|&seen| !seen) {
            Some(cell) => fail!(Input, "the counter omits cell {}", cell + 1),
            None => Ok(()),
        }
    }

    fn mark(&self, seen: &mut [bool]) -> Result<()> {
        match self {
            Self::Sum(parts) => parts.iter().try_for_each(|part| part.mark(seen)),
            &Self::Cell(cell) => {
                let on_board = (1..=seen.len()).contains(&cell);
                require!(on_board, Input, "the counter names cell {cell}, which is off the board");
                require!(!seen[cell - 1], Input, "the counter repeats cell {cell}");
                seen[cell - 1] = true;
                Ok(())
            }
        }
    }

    /// The number of true inputs, exact up to `cap`.
    pub fn count(&self, builder: &mut Builder, inputs: &[Lit], cap: usize) -> Result<Unary> {
        self.validate(inputs.len())?;
        builder.expect(self.size(cap).1)?;
        Ok(self.build(builder, inputs, cap))
    }

    /// Requires between `least` and `most` true inputs. Counts the false ones if that is smaller.
    pub fn bound(
        &self,
        builder: &mut Builder,
        inputs: &[Lit],
        least: usize,
        most: usize,
    ) -> Result<()> {
        let (all, most) = (inputs.len(), most.min(inputs.len()));
        if least > most {
            builder.clause([]);
            return self.validate(all);
        }
        let cap = |least: usize, most: usize| if most < all { most + 1 } else { least };
        let (sign, least, most) = if cap(all - most, all - least) < cap(least, most) {
            (-1, all - most, all - least)
        } else {
            (1, least, most)
        };
        let inputs: Vec<Lit> = inputs.iter().map(|input| sign * input).collect();
        let count = self.count(builder, &inputs, cap(least, most))?;
        builder.clause([count.at_least(least)]);
        if most < all {
            builder.clause([-count.at_least(most + 1)]);
        }
        Ok(())
    }

    fn build(&self, builder: &mut Builder, inputs: &[Lit], cap: usize) -> Unary {
        match self {
            Self::Cell(cell) => Unary::of(inputs[cell - 1]),
            Self::Sum(parts) => parts.iter().fold(Unary::default(), |sum, part| {
                let part = part.build(builder, inputs, cap);
                sum.plus(&part, cap, builder)
            }),
        }
    }

    /// The number of digits, and a low estimate of the number of clauses.
    fn size(&self, cap: usize) -> (usize, f64) {
        let Self::Sum(parts) = self else { return (1, 0.0) };
        parts.iter().map(|part| part.size(cap)).fold((0, 0.0), |(a, before), (b, inside)| {
            ((a + b).min(cap), before + inside + (a * b) as f64)
        })
    }
}

/// By hand, since the derived reader copies the whole tree once for each level of nesting.
impl<'de> Deserialize<'de> for Counter {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(ShapeReader)
    }
}

struct ShapeReader;

impl<'de> Visitor<'de> for ShapeReader {
    type Value = Counter;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a counter: a cell's number, or a list of counters")
    }

    fn visit_u64<E>(self, cell: u64) -> std::result::Result<Counter, E> {
        Ok(Counter::Cell(cell.try_into().unwrap_or(usize::MAX)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> std::result::Result<Counter, A::Error> {
        let parts = std::iter::from_fn(|| list.next_element().transpose());
        parts.collect::<std::result::Result<_, _>>().map(Counter::Sum)
    }
}
