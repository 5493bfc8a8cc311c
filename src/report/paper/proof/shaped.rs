//! Proofs about a shaped board.

use crate::certificate::shaped::{Evidence, Play, Weights};
use crate::fact::Command;
use crate::matrix::Matrix;
use crate::report::paper::Paper;
use crate::report::paper::words::ones;

impl Paper<'_> {
    pub(super) fn shaped(&mut self, evidence: &Evidence, matrices: &[Matrix]) {
        match evidence {
            Evidence::Matrix => self.inspected(),
            Evidence::Query(evidence) => self.query(evidence, matrices),
            Evidence::Weights(_)
                if self.question().command() == Command::Fixed && !matrices.is_empty() =>
            {
                self.counterexample(matrices);
            }
            Evidence::Weights(evidence) => {
                self.attaining(matrices);
                self.shaped_weights(evidence);
            }
            Evidence::Game(Play::Unknown) => {}
            Evidence::Game(Play::FixedCount(evidence)) => {
                self.shaped_weights(evidence);
                self.say("That leaves one weight for the maximal matrices.");
                self.one_length();
            }
            Evidence::Game(Play::Table) => self.table(),
            Evidence::Game(Play::Graph { opening, steps: _ }) => {
                self.opening(opening.as_ref());
                self.graph();
            }
            Evidence::Game(Play::Coalitions(fates)) => self.coalitions(fates),
        }
    }

    fn shaped_weights(&mut self, Weights { excluded, on_the_box }: &Weights) {
        if let Some(shape) = self.question().shape() {
            self.say(format!("No matrix on $S$ has more than {}.", ones(shape.cells().weight())));
        }
        if !on_the_box.is_empty() {
            self.say(
                "An avoider on $S$ is also one on the full board, so it obeys any bound there.",
            );
            self.steps(on_the_box);
        }
        excluded.iter().for_each(|refuted| self.exclude(&self.ground(), refuted.query.goal, None));
    }
}
