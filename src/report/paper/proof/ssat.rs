//! Proofs about ssat on one board.

use crate::certificate::EveryBoard;
use crate::certificate::extremal::Exclusion;
use crate::certificate::ssat::Evidence;
use crate::matrix::Matrix;
use crate::report::paper::{Paper, words};

impl Paper<'_> {
    pub(super) fn ssat(&mut self, evidence: &Evidence, matrices: &[Matrix]) {
        let Evidence { theorems, rank, smaller, excluded } = evidence;
        let Some(board) = self.question().board() else { return };
        if !self.attaining(matrices) {
            self.say("A maximal matrix is semisaturating, and so is the matrix of all ones.");
            self.frame_on(board);
        }
        for theorem in theorems {
            let (relation, bound) = match theorem {
                EveryBoard::SsatWitness(witness)
                    if matrices.is_empty() && witness.board().fits_in(board) =>
                {
                    (r"\le", witness.weight())
                }
                EveryBoard::NoSsatWitness => {
                    let sides = board.sides().iter().zip(self.margins());
                    (r"\ge", sides.map(|(n, m)| n.saturating_sub(2 * m)).min().unwrap_or(0))
                }
                // No other theorem is used for ssat.
                _ => continue,
            };
            self.say(format!("By {}, ${} {relation} {bound}$.", self.propositions(), self.value()));
        }
        if let Some(least) = rank {
            self.rank("semisaturating", *least, board);
        }
        let Some(Exclusion { query, shortcuts, refutation: _ }) = excluded else { return };
        let own = smaller.as_ref().unwrap_or(board);
        self.exclude(&format!("the ${}$ board", words::size(own)), query.goal, shortcuts.as_ref());
        if own != board {
            let line = if self.dimension() == 2 { "row or column" } else { "slice" };
            self.say(format!(
                "Nor is there one on {}. On the axes where that board is longer, no pattern has an \
                 empty {line}, so deleting an empty one from a matrix leaves its other zeros blocked. \
                 A matrix with so few ones could be cut down to the smaller board in this way.",
                self.ground()
            ));
        }
    }
}
