//! Certificates already in hand, taken as steps.

use super::Study;
use crate::certificate::extremal::{self, Exclusion};
use crate::certificate::{Command, Evidence, QueryEvidence, Verdict};
use crate::check::Verified;
use crate::encode::extremal::MOST_CELLS;
use crate::error::Result;
use crate::matrix::Family;
use crate::solve::Context;

/// Whether a certificate can say anything about the weights of this family's maximal matrices.
pub(crate) fn is_usable(verified: &Verified, family: &Family) -> bool {
    let claim = verified.claim();
    claim.patterns == *family
        && claim.command != Command::Game
        && claim.verdict != Verdict::Contains
}

impl Study {
    pub(super) fn adopt(&mut self, context: &Context, verified: &Verified) -> Result<()> {
        if !is_usable(verified, &self.family) {
            return Ok(());
        }
        for matrix in verified.matrices() {
            if matrix.board().cells() <= MOST_CELLS {
                self.keep(context, matrix)?;
            }
        }
        match verified.evidence() {
            Evidence::Query(evidence) => {
                if let QueryEvidence { query, refutation: Some(refutation) } = (**evidence).clone()
                    && query.goal.weight().is_some()
                {
                    let exclusion = Exclusion { query, shortcuts: None, refutation };
                    self.exclude(verified.claim().board()?, exclusion)?;
                }
            }
            Evidence::Extremal(evidence) => match &**evidence {
                extremal::Evidence::Law(theorem) => self.law = Some((**theorem).clone()),
                extremal::Evidence::Weights(weights) => {
                    weights.steps.iter().try_for_each(|step| self.ledger.add(step.clone()))?;
                    let findings = self.on(verified.claim().board()?);
                    findings.excluded.extend(weights.excluded.iter().cloned());
                    findings.rank = findings.rank.max(weights.rank);
                }
                extremal::Evidence::Witness { .. } | extremal::Evidence::Linear(_) => {}
            },
            _ => {}
        }
        Ok(())
    }
}
