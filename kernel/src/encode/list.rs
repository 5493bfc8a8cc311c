//! The query for an optimal matrix that is none of some given ones. See `encodings/lists.md`.

use super::{Encoding, Formula, Goal, Lit};
use crate::matrix::{Matrix, Objective};

/// What the matrices of this weight must be. If it is optimal, no other matrix meets that goal.
pub fn goal(objective: Objective, weight: usize) -> Goal {
    match objective {
        Objective::Ex if weight > 0 => Goal::Heavier(weight - 1),
        Objective::Ex | Objective::Sat => Goal::Maximal(Some(weight)),
        Objective::Ssat => Goal::Semisaturating(weight.saturating_add(1)),
    }
}

/// The formula, followed by a clause against each of these matrices.
pub fn without(Formula { encoding, mut cnf }: Formula, solutions: &[Matrix]) -> Formula {
    solutions.iter().for_each(|solution| cnf.push(&differs_from(solution)));
    Formula { encoding: Encoding { name: format!("list-{}", encoding.name), ..encoding }, cnf }
}

/// The clause that says that variables 1 to N are not this matrix.
pub fn differs_from(matrix: &Matrix) -> Vec<Lit> {
    (1..).zip(matrix.entries()).map(|(cell, &one)| if one { -cell } else { cell }).collect()
}
