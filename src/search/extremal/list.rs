//! Every optimal matrix, one for each class. See `encodings/lists.md`.

use super::Weigher;
use crate::encode::list::{differs_from, goal, without};
use crate::error::{Attempt, Result, fail, require};
use crate::matrix::classes::Group;
use crate::matrix::{Ground, Matrix, Objective};
use crate::rules::Lemma;
use crate::rules::list::{List, Whole};
use crate::solve::{Context, Incremental, Outcome, Tuning};

/// Cells of all the solutions that a certificate lists.
const MOST_LISTED_CELLS: usize = 20_000_000;

impl Weigher {
    /// Lists the matrices that attain the best weight, if that is known.
    pub(super) fn list(
        &mut self,
        context: &Context,
        objective: Objective,
        on: &Ground,
    ) -> Result<()> {
        let is_whole = |lemma: &Lemma| matches!(lemma, Lemma::Classes { objective: own, total: Some(_), .. } if *own == objective);
        let interval = self.known.interval(objective, on);
        if interval.exact().is_none() || self.known.about(on).any(|step| is_whole(step.lemma())) {
            return Ok(());
        }
        let Some(first) = interval.matrix else {
            fail!(Limit, "the matrices on the {} board are too large to list", on.board());
        };
        let mut matrices = vec![first.clone()];
        let whole = self.complete(context, objective, on, &mut matrices).if_feasible()?;
        if whole.is_some() || matrices.len() > 1 {
            context.prove(&mut self.known, List { on: on.clone(), objective, matrices, whole })?;
        }
        Ok(())
    }

    /// Adds to one optimal matrix a member of each other class.
    fn complete(
        &self,
        context: &Context,
        objective: Objective,
        on: &Ground,
        matrices: &mut Vec<Matrix>,
    ) -> Result<Whole> {
        let (stop, board) = (&context.stop, on.board());
        let group = Group::of(&self.family, board, on.shape(), stop)?;
        let mut listed = group.class(&matrices[0], stop)?.members;
        let (query, shortcuts) =
            self.query(context, on, goal(objective, matrices[0].weight()), Vec::new())?;
        let formula = query.encode_on(&self.family, on, shortcuts.as_ref(), stop)?;
        let (mut solver, mut solutions) =
            (Incremental::new(context, &formula.cnf, &Tuning::COUNTING)?, Vec::new());
        while solver.solve(&[], None)? {
            let solution = solver.model(board.cells()).matrix(board)?;
            solver.add(&differs_from(&solution));
            if !listed.contains(&group.member(&solution)) {
                listed.extend(group.class(&solution, stop)?.members);
                matrices.push(solution.clone());
                context.report(format_args!("{board}: {} classes so far", matrices.len()));
            }
            solutions.push(solution);
            require!(
                solutions.len() * board.cells() <= MOST_LISTED_CELLS,
                Limit,
                "the list is too long"
            );
        }
        drop(solver);
        context.report(format_args!("{board}: proving that no class is missing"));
        match context.solve_hard("list", &without(formula, &solutions), &Tuning::COUNTING)? {
            Outcome::Refuted(refutation) => Ok(Whole { solutions, query, shortcuts, refutation }),
            Outcome::Model(_) => {
                fail!(Rejected, "the solver found a matrix that the list had missed")
            }
        }
    }
}
