//! Fixed count by a counting law, on every board or on one. Blocks stand in for a slow law.

use super::{larger_boards, refuted_on};
use crate::error::{Attempt, Result};
use crate::matrix::{Board, Family};
use crate::rules::Known;
use crate::search::law::prover::Prover;
use crate::search::portfolio::{MILLISECOND, Turn};
use crate::search::structure;
use crate::solve::{Context, Method};
use crate::stop::Work;

/// What a law gets where the pattern's blocks would do, and the largest pattern for which it is tried.
const QUICK_LAW: Work = 600 * MILLISECOND;
const QUICK_CELLS: usize = 30;

pub(super) fn may_come_quickly(family: &Family) -> bool {
    family.patterns().iter().all(|pattern| pattern.board().cells() <= QUICK_CELLS)
}

/// One guess serves both methods, and each turn carries on from the last.
pub(in crate::search) struct Laws {
    prover: Prover,
    method: Method,
    glanced: bool,
}

impl Laws {
    pub fn new(context: &Context, family: &Family) -> Self {
        Self::by(context, family, Method::Auto)
    }

    pub fn by(context: &Context, family: &Family, method: Method) -> Self {
        Self { prover: Prover::new(context, family), method, glanced: false }
    }

    /// The count on every board. A quick law is preferred to blocks, since its proofs are ones that
    /// outside checkers can read.
    pub fn theorem(&mut self, known: &mut Known, context: &Context) -> Result<Turn> {
        match self.method {
            Method::Structure => {}
            Method::Auto if structure::is_built(known.family()) => {
                if may_come_quickly(known.family()) {
                    self.glanced = true;
                    self.law(known, &context.with_budget(QUICK_LAW)).if_feasible()?;
                }
            }
            _ => return self.law(known, context),
        }
        structure::prove_count(context, known).map(|()| Turn::Pass)
    }

    fn law(&mut self, known: &mut Known, context: &Context) -> Result<Turn> {
        if self.is_sought(known, context)?
            && let Some(theorem) = self.prover.theorem(context)?
        {
            context.prove(known, theorem)?;
        }
        Ok(Turn::Pass)
    }

    pub fn on_board(
        &mut self,
        known: &mut Known,
        context: &Context,
        board: &Board,
    ) -> Result<Turn> {
        if board.require_listable().is_ok()
            && self.is_sought(known, context)?
            && let Some(law) = self.prover.on_board(context, board)?
        {
            context.prove(known, law)?;
        }
        Ok(Turn::Pass)
    }

    /// A law would hold on small boards too, so two weights there rule it out.
    fn is_sought(&mut self, known: &mut Known, context: &Context) -> Result<bool> {
        if known.count().is_some() {
            return Ok(false);
        }
        if !self.glanced {
            larger_boards::glance(known, context)?;
            self.glanced = true;
        }
        Ok(refuted_on(known).is_none())
    }
}
