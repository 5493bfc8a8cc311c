//! A cheap integer solution of a linear system whose entries are -1, 0 and 1.
//!
//! Orthogonal least squares takes the column that explains most of what is left, until nothing is.
//! Simplex-like exchanges within the span of those columns then lower the cost. The arithmetic is
//! floating point: the result is only a guess, which is tested and then proved.

use itertools::Itertools;

use crate::error::Result;
use crate::stop::Stop;

const TINY: f64 = 1e-6;

/// For each 64 rows, which entries are not 0 and which are -1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Column(pub Vec<(u64, u64)>);

impl Column {
    pub fn push(&mut self, plus: u64, minus: u64) {
        self.0.push((plus ^ minus, minus & !plus));
    }

    fn dot(&self, other: &Self) -> f64 {
        let (mut both, mut opposed) = (0u32, 0u32);
        for (mine, theirs) in self.0.iter().zip(&other.0) {
            let shared = mine.0 & theirs.0;
            both = both.wrapping_add(shared.count_ones());
            opposed = opposed.wrapping_add((shared & (mine.1 ^ theirs.1)).count_ones());
        }
        f64::from(both) - 2.0 * f64::from(opposed)
    }
}

pub(super) struct System<'a> {
    pub columns: Vec<&'a Column>,
    /// What it costs to give each column a coefficient other than 0.
    pub costs: Vec<f64>,
    /// The first so many columns are taken before any other is considered.
    pub favoured: usize,
    pub target: &'a Column,
}

/// The columns taken so far, orthonormalised.
struct Basis {
    taken: Vec<usize>,
    /// For each unit vector, every column's coordinate along it. The target is the last column.
    coordinates: Vec<Vec<f64>>,
    /// Of the part of each column outside the span: its squared length, and product with the target.
    lengths: Vec<f64>,
    products: Vec<f64>,
}

impl System<'_> {
    /// Columns and their coefficients, if at most `most` columns beyond the favoured ones suffice.
    pub fn solve(&self, most: usize, stop: &Stop) -> Result<Option<Vec<(usize, i32)>>> {
        let all = self.columns.iter().copied().chain([self.target]).collect_vec();
        let target = self.columns.len();
        let mut basis = Basis {
            taken: Vec::new(),
            coordinates: Vec::new(),
            lengths: all.iter().map(|column| column.dot(column)).collect(),
            products: all.iter().map(|column| column.dot(self.target)).collect(),
        };
        for column in 0..self.favoured {
            stop.poll()?;
            if basis.lengths[column] > TINY {
                basis.take(&all, column);
            }
        }
        let most = basis.taken.len() + most;
        while basis.lengths[target] > TINY {
            stop.poll()?;
            let gain =
                |c: usize| basis.products[c].powi(2) / basis.lengths[c] / self.costs[c].powf(0.1);
            let useful = |&c: &usize| basis.lengths[c] > TINY && basis.products[c].abs() > TINY;
            let best =
                (0..target).filter(useful).map(|c| (c, gain(c))).max_by(|a, b| a.1.total_cmp(&b.1));
            match best {
                Some((column, _)) if basis.taken.len() < most => basis.take(&all, column),
                _ => return Ok(None),
            }
        }
        let spanned = (0..target).filter(|&column| basis.lengths[column] <= TINY);
        let mut tableau = spanned.map(|column| (column, basis.express(column))).collect_vec();
        let (mut solution, mut taken) = (basis.express(target), basis.taken);
        while let Some((entering, leaving)) = self.best_exchange(&tableau, &taken, &solution) {
            stop.poll()?;
            let (column, pivot) = tableau[entering].clone();
            taken[leaving] = column;
            for row in tableau.iter_mut().map(|entry| &mut entry.1).chain([&mut solution]) {
                let ratio = row[leaving] / pivot[leaving];
                row.iter_mut().zip(&pivot).for_each(|(x, p)| *x -= ratio * p);
                row[leaving] = ratio;
            }
        }
        let used = taken.into_iter().zip(solution).filter(|(_, x)| x.abs() > 1e-4);
        Ok(used
            .map(|(c, x)| ((x - x.round()).abs() < 1e-4).then_some((c, x.round() as i32)))
            .collect())
    }

    fn cost(&self, column: usize, coefficient: f64) -> f64 {
        let size = coefficient.abs();
        let fractional = (size - size.round()).abs() > 1e-4;
        match size < 1e-4 {
            true => 0.0,
            false => self.costs[column] * (1.0 + 0.2 * size + if fractional { 3.0 } else { 0.0 }),
        }
    }

    /// The entry of the tableau and the place in the basis whose exchange saves the most.
    fn best_exchange(
        &self,
        tableau: &[(usize, Vec<f64>)],
        taken: &[usize],
        solution: &[f64],
    ) -> Option<(usize, usize)> {
        let (mut best, mut best_saving) = (None, 1e-3);
        for (entering, (column, row)) in tableau.iter().enumerate() {
            let support = row.iter().positions(|x| x.abs() > 1e-4).collect_vec();
            let used = support.iter().filter(|&&i| solution[i].abs() > 1e-4 && taken[i] != *column);
            for &leaving in used.unique_by(|&&i| (solution[i] / row[i] * 64.0).round() as i64) {
                let ratio = solution[leaving] / row[leaving];
                let saved = |&i: &usize| {
                    self.cost(taken[i], solution[i])
                        - self.cost(taken[i], solution[i] - ratio * row[i])
                };
                let saving = support.iter().map(saved).sum::<f64>() - self.cost(*column, ratio);
                if saving > best_saving {
                    (best, best_saving) = (Some((entering, leaving)), saving);
                }
            }
        }
        best
    }
}

impl Basis {
    fn take(&mut self, columns: &[&Column], taken: usize) {
        let mut along = columns.iter().map(|column| column.dot(columns[taken])).collect_vec();
        for earlier in &self.coordinates {
            let share = earlier[taken];
            along.iter_mut().zip(earlier).for_each(|(x, y)| *x -= share * y);
        }
        let length = self.lengths[taken].sqrt();
        let target = along[columns.len() - 1] / length;
        for (column, x) in along.iter_mut().enumerate() {
            *x /= length;
            self.lengths[column] -= *x * *x;
            self.products[column] -= *x * target;
        }
        self.taken.push(taken);
        self.coordinates.push(along);
    }

    /// A column in the span, as a combination of those taken.
    fn express(&self, column: usize) -> Vec<f64> {
        let mut shares = vec![0.0; self.taken.len()];
        for (i, along) in self.coordinates.iter().enumerate().rev() {
            let later: f64 = (i + 1..shares.len()).map(|j| shares[j] * along[self.taken[j]]).sum();
            shares[i] = (along[column] - later) / along[self.taken[i]];
        }
        shares
    }
}
