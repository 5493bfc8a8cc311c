//! Local search for light semisaturating matrices, on a box or a shape.
//!
//! The matrix is kept one lighter than the best so far, and ones are moved to block the zeros that
//! are not blocked. A zero counts for more the longer it stays so.

use fastrand::Rng;
use itertools::Itertools;

use super::copies::CopyIndex;
use crate::matrix::Matrix;
use crate::stop::Stop;

struct Walk<'a> {
    index: &'a CopyIndex,
    matrix: Matrix,
    /// For each copy, how many of its cells are 0 and the XOR of their numbers.
    zeros: Vec<(u32, u32)>,
    /// For each zero, the copies of which it is the only zero.
    support: Vec<u32>,
    penalty: Vec<u64>,
    /// The penalties of the zeros that have no support.
    cost: u64,
}

/// The lightest matrix found in about so many steps, or the first with no more than `enough` ones.
/// It starts from a semisaturating matrix, and keeps to the `available` cells.
pub(crate) fn lighten(
    index: &CopyIndex,
    available: &Matrix,
    mut best: Matrix,
    enough: usize,
    steps: usize,
    random: &mut Rng,
    stop: &Stop,
) -> Matrix {
    let mut cells = available.ones().collect_vec();
    let mut walk = Walk::new(index, available);
    cells.iter().filter(|&&cell| !best.get(cell)).for_each(|&cell| walk.flip(cell));
    let moves = steps / (2 * cells.len() * (index.mean_degree() + 4) + 1);
    let mut added = None;
    for _ in 0..moves.min(20 * cells.len().pow(2)).max(1) {
        random.shuffle(&mut cells);
        while walk.cost == 0 && stop.poll().is_ok() {
            best = walk.matrix.clone();
            if best.weight() <= enough || walk.flip_cheapest(&cells, true, None).is_none() {
                return best;
            }
        }
        if stop.poll().is_err() {
            break;
        }
        let Some(removed) = walk
            .flip_cheapest(&cells, true, added)
            .or_else(|| walk.flip_cheapest(&cells, true, None))
        else {
            break;
        };
        added = walk.flip_cheapest(&cells, false, Some(removed));
        for &cell in cells.iter().filter(|&&cell| !walk.matrix.get(cell) && walk.support[cell] == 0)
        {
            walk.penalty[cell] += 1;
            walk.cost += 1;
        }
    }
    best
}

impl<'a> Walk<'a> {
    /// Starts with every available cell 1. The index must hold only copies on those cells.
    fn new(index: &'a CopyIndex, available: &Matrix) -> Self {
        let cells = available.board().cells();
        let (zeros, support) = (vec![(0, 0); index.len()], vec![0; cells]);
        Self { index, matrix: available.clone(), zeros, support, penalty: vec![1; cells], cost: 0 }
    }

    /// Flips whichever of the ones, or of the zeros, leaves the least cost.
    fn flip_cheapest(
        &mut self,
        cells: &[usize],
        one: bool,
        barred: Option<usize>,
    ) -> Option<usize> {
        let candidates =
            cells.iter().copied().filter(|&c| self.matrix.get(c) == one && Some(c) != barred);
        let cell = candidates.collect_vec().into_iter().min_by_key(|&cell| {
            self.flip(cell);
            let cost = self.cost;
            self.flip(cell);
            cost
        })?;
        self.flip(cell);
        Some(cell)
    }

    fn flip(&mut self, cell: usize) {
        let one = !self.matrix.get(cell);
        self.matrix.set(cell, one);
        if !one {
            self.cost += self.penalty[cell];
        }
        for &copy in self.index.through(cell) {
            let (count, xor) = &mut self.zeros[copy as usize];
            if *count == 1 {
                self.support[*xor as usize] -= 1;
                self.cost +=
                    u64::from(self.support[*xor as usize] == 0) * self.penalty[*xor as usize];
            }
            (*count, *xor) = (if one { *count - 1 } else { *count + 1 }, *xor ^ cell as u32);
            if *count == 1 {
                self.cost -=
                    u64::from(self.support[*xor as usize] == 0) * self.penalty[*xor as usize];
                self.support[*xor as usize] += 1;
            }
        }
        if one {
            self.cost -= self.penalty[cell];
        }
    }
}
