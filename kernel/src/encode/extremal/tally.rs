//! A totalizer that has digits only for the counts that each of its sums can still take.
//! See `encodings/shortcuts.md`.

use rustc_hash::FxHashMap;

use super::Bound;
use crate::encode::{Builder, Counter, FALSE, Goal, Lit, TRUE};
use crate::error::{Result, fail, require};
use crate::matrix::Board;

/// A goal's requirement on the weight: `least` to `most` ones.
pub(super) struct Tally<'a> {
    board: &'a Board,
    cells: &'a [Lit],
    least: usize,
    most: usize,
    /// Otherwise heavier matrices get through, and `most` only saves digits.
    limits_above: bool,
    bounds: FxHashMap<&'a [usize], usize>,
}

/// The number of ones among some cells. It lies between `low` and `low + digits.len()`.
struct Sum {
    cells: Vec<usize>,
    low: usize,
    /// Digit `i` says that the number is more than `low + i`.
    digits: Vec<Lit>,
}

impl Sum {
    fn high(&self) -> usize {
        self.low + self.digits.len()
    }

    fn at_least(&self, count: usize) -> Lit {
        let digit = count.checked_sub(self.low + 1);
        digit.map_or(TRUE, |digit| self.digits.get(digit).copied().unwrap_or(FALSE))
    }
}

impl<'a> Tally<'a> {
    pub fn new(
        board: &'a Board,
        cells: &'a [Lit],
        goal: Goal,
        bounds: &'a [Bound],
    ) -> Result<Self> {
        let limits_above = !matches!(goal, Goal::Heavier(_));
        require!(
            !limits_above || bounds.is_empty(),
            Input,
            "bounds from smaller boards hold for ex only, not for any {}",
            goal.describe()
        );
        let (least, most) = match goal.weights() {
            Some(weights) if limits_above => weights,
            // An avoider that is heavier still can give up ones.
            Some((least, _)) => (least, least),
            None => fail!(Input, "shortcuts are for queries about weight"),
        };
        let bounds = bounds.iter().map(|bound| (bound.size.sides(), bound.upper)).collect();
        Ok(Self { board, cells, least, most, limits_above, bounds })
    }

    pub fn require(&self, builder: &mut Builder, counter: &Counter) -> Result<()> {
        counter.validate(self.cells.len())?;
        if let Some(total) = self.sum(builder, counter)? {
            builder.clause([total.at_least(self.least)]);
            builder.clause([-total.at_least(self.most.saturating_add(1))]);
        }
        Ok(())
    }

    /// `None` for a part with no cell.
    fn sum(&self, builder: &mut Builder, counter: &Counter) -> Result<Option<Sum>> {
        let parts = match counter {
            Counter::Sum(parts) => parts,
            Counter::Cell(number) => {
                let cell = number - 1;
                return Ok(Some(Sum { cells: vec![cell], low: 0, digits: vec![self.cells[cell]] }));
            }
        };
        let mut total = None;
        for part in parts {
            total = match (total, self.sum(builder, part)?) {
                (Some(total), Some(part)) => Some(self.add(builder, &total, &part)?),
                (total, part) => total.or(part),
            };
        }
        Ok(total)
    }

    fn add(&self, builder: &mut Builder, a: &Sum, b: &Sum) -> Result<Sum> {
        builder.expect((a.digits.len() * b.digits.len()) as f64)?;
        let cells = [&a.cells[..], &b.cells[..]].concat();
        let (inside, outside) = self.capacities(&cells);
        let high = (a.high() + b.high()).min(self.most).min(inside);
        let low = (a.low + b.low).max(self.least.saturating_sub(outside));
        if low > high {
            builder.clause([]);
        }
        let digits = (low..high).map(|_| builder.fresh()).collect();
        let sum = Sum { cells, low: low.min(high), digits };
        for i in a.low..=a.high() {
            for j in b.low..=b.high() {
                if self.limits_above && i + j <= sum.high() + 1 {
                    builder.clause([-a.at_least(i), -b.at_least(j), sum.at_least(i + j)]);
                }
                if self.least > 0 && i + j + 1 >= sum.low {
                    let more = [a.at_least(i + 1), b.at_least(j + 1)];
                    builder.clause(more.into_iter().chain([-sum.at_least(i + j + 1)]));
                }
            }
        }
        for pair in sum.digits.windows(2) {
            builder.clause([pair[0], -pair[1]]);
        }
        Ok(sum)
    }

    /// The most ones in these cells, and in all the others. Each set lies in the submatrix of the
    /// lines that it meets, and that is an avoider too.
    fn capacities(&self, cells: &[usize]) -> (usize, usize) {
        let (mut inside, mut outside) = (Vec::new(), Vec::new());
        for (axis, &side) in self.board.sides().iter().enumerate() {
            let mut taken = vec![0; side];
            cells.iter().for_each(|&cell| taken[self.board.coordinate(cell, axis)] += 1);
            inside.push(taken.iter().filter(|&&taken| taken > 0).count());
            outside.push(taken.iter().filter(|&&taken| taken < self.cells.len() / side).count());
        }
        let capacity = |sides: &[usize], count: usize| {
            self.bounds.get(sides).map_or(count, |&upper| upper.min(count))
        };
        (capacity(&inside, cells.len()), capacity(&outside, self.cells.len() - cells.len()))
    }
}
