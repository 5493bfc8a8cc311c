//! Proofs about fixed count.

use crate::certificate::fixed::{BoardProof, Evidence, ProvedBoard};
use crate::matrix::{Board, Matrix};
use crate::report::paper::Paper;
use crate::report::paper::words::{self, listed};

impl Paper<'_> {
    pub(super) fn fixed(&mut self, evidence: &Evidence, matrices: &[Matrix]) {
        match (evidence, self.question().board()) {
            (Evidence::Counterexample, _) => self.counterexample(matrices),
            (Evidence::Theorem(_), Some(board)) => self.count_on(board),
            (Evidence::Board(proof), Some(board)) => self.board_proof(proof, board),
            (Evidence::Theorem(_) | Evidence::Board(_), None) => {}
            (Evidence::Boards(boards), _) => {
                for ProvedBoard { size, proof } in boards {
                    self.subsection(format!("The ${}$ board", words::size(size)));
                    self.board_proof(proof, size);
                }
            }
        }
    }

    pub(super) fn counterexample(&mut self, matrices: &[Matrix]) {
        let weights = listed(matrices.iter().map(Matrix::weight), "and");
        self.say(format!("These two matrices are maximal, and their weights are {weights}."));
        self.show_all(matrices);
        self.checks_matrices();
    }

    /// The weight that the last theorem of fixed count gives on a board.
    pub(super) fn count_on(&mut self, board: &Board) {
        if let Some(weight) = self.fixed_count().and_then(|count| count.on(board).ok()) {
            self.say(format!(
                "By {}, every maximal matrix on the ${}$ board has weight {weight}.",
                self.propositions(),
                words::size(board),
            ));
        }
    }

    pub(super) fn board_proof(&mut self, proof: &BoardProof, board: &Board) {
        let ground = format!("the ${}$ board", words::size(board));
        match proof {
            BoardProof::NoRoom => self.say(format!(
                "No pattern fits on {ground}. So its one maximal matrix has a 1 in every cell, and \
                 weight {}.",
                board.cells()
            )),
            BoardProof::Counter { heavier, lighter } => {
                for half in heavier.iter().chain(lighter) {
                    self.exclude(&ground, half.query.goal, None);
                }
            }
            BoardProof::Law { signals, law, blocking: _, refutation: _ } => {
                self.law_on_one_board(signals, law, &ground);
                let weight = law.weight(board.dimension()).value(board);
                self.say(format!("On {ground} this is {weight}."));
            }
        }
    }
}
