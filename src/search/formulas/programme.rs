//! The cheapest solution of a growing list of linear inequalities, where a variable costs its size.
//!
//! This is the dual simplex method, for thousands of variables of which a few dozen are not 0. It
//! keeps only the square system of those variables and of the rows that are tight. A new row starts
//! from the last solution, and the cost never falls on the way, so a hopeless system is given up
//! early. The arithmetic is floating point: the result is only a guess, to be tested and then proved.
//! The crate `microlp` made the quick round for sat 4 to 13 times as slow, on four patterns.

use std::sync::Arc;

use itertools::Itertools;

use crate::error::Result;
use crate::stop::Stop;

const TINY: f64 = 1e-6;
/// How many failing rows are watched between two looks at all the rows.
const WATCHED_ROWS: usize = 48;
/// Of those, so many are compared with care before each pivot.
const PRICED_ROWS: usize = 3;
const MOST_TIGHT_ROWS: usize = 300;

/// The sum of these multiples of variables, listed in rising order, is at least `least`.
pub(super) struct Row {
    pub entries: Vec<(u32, f32)>,
    pub least: f64,
}

impl Row {
    fn entry(&self, variable: usize) -> f64 {
        let at = self.entries.binary_search_by_key(&(variable as u32), |entry| entry.0);
        at.map_or(0.0, |at| self.entries[at].1.into())
    }

    /// By how much it fails.
    fn shortfall(&self, values: &[f64]) -> f64 {
        let sum: f64 = self.entries.iter().map(|&(j, a)| f64::from(a) * values[j as usize]).sum();
        self.least - sum
    }

    fn add_to(&self, sums: &mut [f64], factor: f64) {
        self.entries.iter().for_each(|&(j, a)| sums[j as usize] += factor * f64::from(a));
    }
}

/// What is wrong with the present solution.
#[derive(Clone, Copy)]
enum Fault {
    Row(usize),
    /// The variable at this place of `active` has crossed 0.
    Sign(usize),
}

/// What first stands in the way of mending it.
#[derive(Clone, Copy)]
enum Obstacle {
    /// The row at this place of `tight` need no longer be tight.
    Row(usize),
    /// This variable becomes worth its cost, with this sign.
    Variable(usize, f64),
}

#[derive(Clone)]
pub(super) struct Programme {
    costs: Arc<[f64]>,
    rows: Vec<Arc<Row>>,
    /// Rows that hold with equality, each with its price.
    tight: Vec<(usize, f64)>,
    /// As many variables, each with its sign. All others are 0.
    active: Vec<(usize, f64)>,
    /// Each active variable in terms of the sums of the tight rows.
    inverse: Vec<Vec<f64>>,
    /// What each variable earns at these prices, which is never more than its cost.
    earnings: Vec<f64>,
    values: Vec<f64>,
    pub pivots: usize,
}

impl Programme {
    /// The costs must be positive, and should all differ a little.
    pub fn new(costs: Vec<f64>) -> Self {
        let (earnings, values) = (vec![0.0; costs.len()], vec![0.0; costs.len()]);
        let (rows, tight, active, inverse) = Default::default();
        Self { costs: costs.into(), rows, tight, active, inverse, earnings, values, pivots: 0 }
    }

    pub fn add(&mut self, row: Arc<Row>) {
        self.rows.push(row);
    }

    /// The variables that are not 0, with their values.
    pub fn solution(&self) -> Vec<(usize, f64)> {
        let all = self.active.iter().map(|&(j, _)| (j, self.values[j]));
        all.filter(|(_, value)| value.abs() > 10.0 * TINY).sorted_by_key(|entry| entry.0).collect()
    }

    /// No solution costs less.
    pub fn cost(&self) -> f64 {
        self.tight.iter().map(|&(row, price)| price * self.rows[row].least).sum()
    }

    /// Whether a solution that costs at most `budget` is found before `pivots` reaches `most_pivots`.
    pub fn solve(&mut self, budget: f64, most_pivots: usize, stop: &Stop) -> Result<bool> {
        let mut watched = Vec::new();
        while let Some(fault) = self.fault(&mut watched) {
            stop.spend((self.tight.len() + 8) as u64 * self.costs.len() as u64 / 4)?;
            self.pivots += 1;
            let affordable = self.cost() <= budget && self.tight.len() <= MOST_TIGHT_ROWS;
            if !affordable || self.pivots > most_pivots || !self.mend(fault) {
                return Ok(false);
            }
        }
        Ok(self.cost() <= budget)
    }

    /// The fault that is worst for the move in prices that mending it takes: the steepest edge.
    fn fault(&self, watched: &mut Vec<usize>) -> Option<Fault> {
        let failing = |rows: &mut dyn Iterator<Item = usize>, most: usize| {
            let short = rows.map(|row| (row, self.rows[row].shortfall(&self.values)));
            let length = |row: usize| (1.0 + self.rows[row].entries.len() as f64).sqrt();
            let short = short.filter(|r| r.1 > 10.0 * TINY).map(|r| (r, r.1 / length(r.0)));
            short.k_largest_by(most, |a, b| a.1.total_cmp(&b.1)).map(|r| r.0).collect_vec()
        };
        let mut found = failing(&mut watched.iter().copied(), PRICED_ROWS);
        if found.is_empty() {
            found = failing(&mut (0..self.rows.len()), WATCHED_ROWS);
            *watched = found.iter().map(|r| r.0).collect();
            found.truncate(PRICED_ROWS);
        }
        let rows = found.into_iter().map(|(row, short)| {
            let terms = self.express(row);
            (Fault::Row(row), short * short / (1.0 + dot(&terms, &terms)))
        });
        let signs = self.active.iter().zip(&self.inverse).enumerate().filter_map(
            |(place, (&(j, sign), terms))| {
                let value = self.values[j];
                (sign * value < -TINY)
                    .then(|| (Fault::Sign(place), value * value / dot(terms, terms)))
            },
        );
        rows.chain(signs).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(fault, _)| fault)
    }

    /// A row's sum in terms of those of the tight rows.
    fn express(&self, row: usize) -> Vec<f64> {
        let mut sum = vec![0.0; self.tight.len()];
        for (&(j, _), terms) in self.active.iter().zip(&self.inverse) {
            let entry = self.rows[row].entry(j);
            if entry != 0.0 {
                sum.iter_mut().zip(terms).for_each(|(x, y)| *x += entry * y);
            }
        }
        sum
    }

    /// Moves the prices until an obstacle is met. If there is none, the rows have no solution.
    fn mend(&mut self, fault: Fault) -> bool {
        let mut gains = vec![0.0; self.costs.len()];
        let (mut expressed, sign) = match fault {
            Fault::Sign(place) => (self.inverse[place].clone(), self.active[place].1),
            Fault::Row(row) => {
                self.rows[row].add_to(&mut gains, 1.0);
                (self.express(row), 1.0)
            }
        };
        let mut first: Option<(f64, Obstacle)> = None;
        let mut meet = |room: f64, speed: f64, obstacle: Obstacle| {
            // Of obstacles that are equally near, the one approached fastest makes the safest pivot.
            let distance = (room.max(0.0) + 1e-10) / speed;
            if first.is_none_or(|(nearest, _)| distance < nearest) {
                first = Some((distance, obstacle));
            }
        };
        for (place, (&(row, price), &share)) in self.tight.iter().zip(&expressed).enumerate() {
            if share.abs() > 1e-10 {
                self.rows[row].add_to(&mut gains, -sign * share);
            }
            if sign * share > TINY {
                meet(price, sign * share, Obstacle::Row(place));
            }
        }
        for (place, &(j, _)) in self.active.iter().enumerate() {
            gains[j] = if matches!(fault, Fault::Sign(own) if own == place) { -sign } else { 0.0 };
        }
        for (j, &gain) in gains.iter().enumerate().filter(|(_, gain)| gain.abs() > TINY) {
            let room = self.costs[j] - gain.signum() * self.earnings[j];
            meet(room, gain.abs(), Obstacle::Variable(j, gain.signum()));
        }
        let Some((distance, obstacle)) = first else { return false };
        self.earnings.iter_mut().zip(&gains).for_each(|(x, gain)| *x += distance * gain);
        self.tight.iter_mut().zip(&expressed).for_each(|(t, x)| t.1 -= distance * sign * x);
        if let (Fault::Sign(place), Obstacle::Variable(j, sign)) = (fault, obstacle)
            && self.active[place].0 == j
        {
            self.active[place].1 = sign;
            return true;
        }
        self.active.iter().for_each(|&(j, _)| self.values[j] = 0.0);
        self.exchange(fault, obstacle, &mut expressed, distance);
        let sums = self.tight.iter().map(|&(row, _)| self.rows[row].least).collect_vec();
        for (&(j, _), terms) in self.active.iter().zip(&self.inverse) {
            self.values[j] = dot(terms, &sums);
        }
        true
    }

    /// Solves for the obstacle in place of the fault. `expressed` is the fault in terms of the tight
    /// rows, and `price` is what a row at fault now gets.
    fn exchange(&mut self, fault: Fault, obstacle: Obstacle, expressed: &mut Vec<f64>, price: f64) {
        let column = match obstacle {
            Obstacle::Row(place) => place,
            Obstacle::Variable(j, _) => {
                let entries = self.tight.iter().map(|t| self.rows[t.0].entry(j)).collect_vec();
                self.inverse.iter_mut().for_each(|terms| terms.push(-dot(terms, &entries)));
                let own = if let Fault::Row(row) = fault { self.rows[row].entry(j) } else { 0.0 };
                expressed.push(own - dot(expressed, &entries));
                self.tight.push((0, 0.0));
                self.tight.len() - 1
            }
        };
        let pivot = std::mem::replace(&mut expressed[column], -1.0);
        expressed.iter_mut().for_each(|x| *x /= -pivot);
        for terms in &mut self.inverse {
            let share = std::mem::take(&mut terms[column]);
            if share.abs() > 1e-12 {
                terms.iter_mut().zip(&*expressed).for_each(|(x, y)| *x += share * y);
            }
        }
        if let Obstacle::Variable(j, sign) = obstacle {
            self.active.push((j, sign));
            self.inverse.push(std::mem::take(expressed));
        }
        match fault {
            Fault::Row(row) => self.tight[column] = (row, price),
            Fault::Sign(place) => {
                self.active.swap_remove(place);
                self.inverse.swap_remove(place);
                self.tight.swap_remove(column);
                self.inverse.iter_mut().for_each(|terms| _ = terms.swap_remove(column));
            }
        }
    }
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    // Four sums at once, since the compiler may not reorder one.
    let mut sums = [0.0; 4];
    let ((xs, x_rest), (ys, y_rest)) = (first.as_chunks::<4>(), second.as_chunks::<4>());
    for (x, y) in xs.iter().zip(ys) {
        (0..4).for_each(|lane| sums[lane] += x[lane] * y[lane]);
    }
    sums.into_iter().chain(x_rest.iter().zip(y_rest).map(|(x, y)| x * y)).sum()
}
