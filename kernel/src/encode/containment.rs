//! Avoidance and maximality, directly or by a circuit. See `encodings/containment.md`.
//!
//! Each function takes the matrix as one literal per cell, so a cell may be a constant or a gate.

use serde::{Deserialize, Serialize};

use super::{Builder, Lit, Order, circuit};
use crate::error::Result;
use crate::limits;
use crate::matrix::{Board, Family, Objective, copies, copy_count};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Containment {
    /// A clause for each copy.
    Direct,
    /// Line elimination, with an order for each 1 of each pattern.
    Circuit(Vec<Vec<Order>>),
}

impl Containment {
    /// For each cell, a literal that is true iff the other cells of some copy through it are all 1.
    /// It does not depend on the cell's own value.
    pub fn blocked(
        &self,
        builder: &mut Builder,
        family: &Family,
        board: &Board,
        cells: &[Lit],
    ) -> Result<Vec<Lit>> {
        family.require_dimension_of(board)?;
        let mut reasons = vec![Vec::new(); cells.len()];
        match self {
            Self::Direct => {
                builder.expect(direct_size(family, board, 2))?;
                copies(family, board, &builder.stop(), |copy| {
                    for &cell in copy {
                        let rest = copy.iter().filter(|&&other| other != cell);
                        reasons[cell].push(builder.and(rest.map(|&other| cells[other])));
                    }
                })?;
            }
            Self::Circuit(orders) => {
                circuit::add_reasons(builder, family, orders, board, cells, &mut reasons)?;
            }
        }
        Ok(reasons.into_iter().map(|reasons| builder.or(reasons)).collect())
    }

    /// Requires the matrix to be of the objective's kind. In an avoider no 1 is blocked, in a
    /// semisaturating matrix every 0 is, and in a maximal one both hold.
    pub fn require(
        &self,
        kind: Objective,
        builder: &mut Builder,
        family: &Family,
        board: &Board,
        cells: &[Lit],
    ) -> Result<()> {
        family.require_dimension_of(board)?;
        if kind == Objective::Ex && *self == Self::Direct {
            let literals_each = (limits::LITERALS / limits::CLAUSES) as f64;
            builder.expect(
                direct_size(family, board, 0).max(direct_size(family, board, 1) / literals_each),
            )?;
            return copies(family, board, &builder.stop(), |copy| {
                builder.clause(copy.iter().map(|&cell| -cells[cell]))
            });
        }
        for (&one, blocked) in cells.iter().zip(self.blocked(builder, family, board, cells)?) {
            if kind != Objective::Ssat {
                builder.clause([-one, -blocked]);
            }
            if kind != Objective::Ex {
                builder.clause([one, blocked]);
            }
        }
        Ok(())
    }
}

/// The sum over all copies of their number of ones, to this power.
fn direct_size(family: &Family, board: &Board, power: i32) -> f64 {
    family.patterns().iter().map(|p| copy_count(p, board) * (p.weight() as f64).powi(power)).sum()
}
