//! Fixed count by a counting law, on every board or on one.

use super::{larger_boards, refuted_on};
use crate::error::Result;
use crate::matrix::{Board, Family};
use crate::rules::Known;
use crate::search::law::prover::Prover;
use crate::search::portfolio::Turn;
use crate::solve::Context;

/// One guess serves both methods, and each turn carries on from the last.
pub(in crate::search) struct Laws {
    prover: Prover,
    glanced: bool,
}

impl Laws {
    pub fn new(context: &Context, family: &Family) -> Self {
        Self { prover: Prover::new(context, family), glanced: false }
    }

    pub fn theorem(&mut self, known: &mut Known, context: &Context) -> Result<Turn> {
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
