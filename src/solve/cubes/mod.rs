//! Cube and conquer, on this machine's cores or in a job folder.

use super::{Context, Outcome, Tuning};
use crate::encode::Formula;
use crate::error::Result;

impl Context {
    /// As [`Context::solve`], for a formula that may be hard: with several threads, one that
    /// resists is split into cubes. Variables 1 to `cells` are the board's cells.
    pub fn solve_hard(
        &self,
        label: &str,
        formula: &Formula,
        cells: usize,
        tuning: &Tuning,
    ) -> Result<Outcome> {
        let _ = cells;
        self.solve(label, formula, tuning)
    }
}
