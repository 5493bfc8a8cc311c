//! Certificates already in hand, taken as steps.

use super::Study;
use crate::certificate::extremal::{self, Exclusion};
use crate::certificate::fixed::{self, BoardProof};
use crate::certificate::{Evidence, QueryEvidence, RefutedQuery};
use crate::check::Verified;
use crate::encode::extremal::MOST_CELLS;
use crate::error::Result;
use crate::fact::Question;
use crate::fact::Verdict;
use crate::matrix::{Board, Family};
use crate::search::fixed::theorem_of;
use crate::search::is_about_avoiders_on_a_box;
use crate::solve::Context;

/// Whether a certificate can say anything about the weights of this family's maximal matrices.
pub(crate) fn is_usable(verified: &Verified, family: &Family) -> bool {
    let fact = verified.fact();
    fact.patterns == *family
        && is_about_avoiders_on_a_box(&fact.question)
        && (!matches!(fact.question, Question::Game { .. }) || theorem_of(verified).is_some())
        && verified.verdict() != Verdict::Contains
}

impl Study {
    pub(super) fn adopt(&mut self, context: &Context, verified: &Verified) -> Result<()> {
        if !is_usable(verified, &self.family) {
            return Ok(());
        }
        for matrix in verified.matrices() {
            if matrix.board().cells() <= MOST_CELLS {
                self.keep(context, matrix.clone())?;
            }
        }
        self.adopt_strip(context, verified)?;
        self.law = theorem_of(verified).or(self.law.take());
        match (verified.evidence(), verified.fact().question.board()) {
            (Evidence::Query(evidence), Some(board)) => match (**evidence).clone() {
                QueryEvidence { query, refutation: Some(refutation) } => {
                    self.adopt_query(board, RefutedQuery { query, refutation })
                }
                _ => Ok(()),
            },
            (Evidence::Extremal(evidence), Some(board)) => self.adopt_extremal(board, evidence),
            (Evidence::Fixed(evidence), board) => self.adopt_fixed(board, evidence),
            _ => Ok(()),
        }
    }

    fn adopt_query(&mut self, board: &Board, refuted: RefutedQuery) -> Result<()> {
        let RefutedQuery { query, refutation } = refuted;
        match query.goal.weight() {
            Some(_) => self.exclude(board, Exclusion { query, shortcuts: None, refutation }),
            None => Ok(()),
        }
    }

    fn adopt_extremal(&mut self, board: &Board, evidence: &extremal::Evidence) -> Result<()> {
        if let extremal::Evidence::Weights(weights)
        | extremal::Evidence::Formulas { board: Some(weights), .. } = evidence
        {
            weights.steps.iter().try_for_each(|step| self.ledger.add(step.clone()))?;
            self.on(board).adopt(weights);
        }
        Ok(())
    }

    fn adopt_fixed(&mut self, board: Option<&Board>, evidence: &fixed::Evidence) -> Result<()> {
        let mut proofs = Vec::new();
        match evidence {
            fixed::Evidence::Board(proof) => proofs.extend(board.zip(Some(proof))),
            fixed::Evidence::Boards(all) => proofs.extend(all.iter().map(|b| (&b.size, &b.proof))),
            fixed::Evidence::Theorem(_) | fixed::Evidence::Counterexample => {}
        }
        for (board, proof) in proofs {
            if let BoardProof::Counter { heavier, lighter } = proof {
                let mut halves = heavier.iter().chain(lighter);
                halves.try_for_each(|half| self.adopt_query(board, RefutedQuery::clone(half)))?;
            }
        }
        Ok(())
    }
}
