//! A list of the optimal matrices, one of each class. See `encodings/lists.md`.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Check, Lemma, Rule};
use crate::encode::extremal::Shortcuts;
use crate::encode::{Query, list};
use crate::error::{Result, fail, require};
use crate::lrat::Refutation;
use crate::matrix::classes::Group;
use crate::matrix::{Ground, Matrix, Objective};

/// Matrices of the objective's kind and of one weight, no two of which are images of each other.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct List {
    pub on: Ground,
    pub objective: Objective,
    pub matrices: Vec<Matrix>,
    /// Absent if the list was cut short.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub whole: Option<Whole>,
}

/// The query for an optimal matrix has no solution but these, each of which is in a listed class.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Whole {
    pub solutions: Vec<Matrix>,
    pub query: Query,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shortcuts: Option<Shortcuts>,
    pub refutation: Refutation,
}

impl Rule for List {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (&Self { ref on, objective, ref matrices, ref whole }, family) = (self, check.family);
        on.require_dimension_of(family)?;
        let Some(weight) = matrices.first().map(Matrix::weight) else {
            fail!(Rejected, "a list has at least one matrix");
        };
        let (group, stop) = (Group::of(family, on.board(), on.shape(), &check.stop)?, &check.stop);
        let (mut listed, mut total) = (FxHashSet::default(), 0u64);
        for matrix in matrices {
            stop.poll()?;
            require!(matrix.weight() == weight, Rejected, "the listed matrices differ in weight");
            on.require_kind(family, objective, matrix, stop)?;
            let new = !listed.contains(&group.member(matrix));
            require!(new, Rejected, "two listed matrices are images of each other");
            let class = group.class(matrix, stop)?;
            listed.extend(class.members);
            let Some(sum) = total.checked_add(class.size) else {
                fail!(Limit, "there are more than 2^64 matrices")
            };
            total = sum;
        }
        if let Some(whole) = whole {
            let optimal = check.require_excluded(on, objective.goal(weight));
            optimal.map_err(|e| e.within("the listed matrices are not shown to be optimal"))?;
            for solution in &whole.solutions {
                let known =
                    solution.board() == on.board() && listed.contains(&group.member(solution));
                require!(known, Rejected, "the class of the solution {solution} is not listed");
            }
            whole.confirm(check, self, weight)?;
        }
        let (on, matrices) = (on.clone(), matrices.clone());
        Ok(Lemma::Classes { on, objective, matrices, total: whole.as_ref().map(|_| total) })
    }
}

impl Whole {
    fn confirm(&self, check: &mut Check, of: &List, weight: usize) -> Result<()> {
        let (Self { solutions, query, shortcuts, refutation }, on) = (self, &of.on);
        let goal = list::goal(of.objective, weight);
        let sought = goal.describe();
        require!(query.goal == goal, Rejected, "the list's query must be about any {sought}");
        let unbounded = shortcuts.iter().all(|shortcuts| shortcuts.bounds.is_empty());
        require!(unbounded, Rejected, "a list's query has no bounds");
        let formula = query.encode_on(check.family, on, shortcuts.as_ref(), &check.stop)?;
        check.session.refuted("list", &list::without(formula, solutions), refutation)
    }
}
