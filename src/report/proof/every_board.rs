//! The arguments about every board.

use itertools::{Itertools, izip};

use super::Proof;
use crate::encode::law::Relation;
use crate::error::Result;
use crate::matrix::Matrix;
use crate::report::formula::{times, tuple};
use crate::report::typeset::Drawing;
use crate::report::words::{self, listed, ones};
use crate::rules::Lemma;
use crate::rules::law::{Inequality, Theorem};
use crate::rules::linear::Condition;
use crate::rules::ssat::{self, Growth};
use crate::rules::stretchable::Stretchable;

impl Proof<'_> {
    pub(super) fn counting_law(&mut self, theorem: &Theorem) -> Result<()> {
        self.say(
            "The proof writes the entry of each cell as a sum of terms, all of which either cancel \
             over the board or depend on the board alone.",
        );
        self.law_on_every_board(self.family(), theorem, Relation::Equal, "maximal matrix")
    }

    pub(super) fn inequality(
        &mut self,
        Inequality { entry, larger, proof }: &Inequality,
    ) -> Result<()> {
        let mut text = "The proof bounds the entry of each cell by a sum of terms, all of which \
            either cancel over the board or depend on the board alone."
            .to_owned();
        if matches!(entry, Relation::AtMost(_)) {
            text += " Ones can be added to any avoider until it is maximal, so maximal matrices are \
                all that matter.";
        }
        self.say(text);
        let Some(larger) = larger else {
            return self.law_on_every_board(self.family(), proof, *entry, "maximal matrix");
        };
        self.say(
            "Each pattern of the family $Q$ below has a copy of $P$ in it. So an avoider of $P$ also \
             avoids $Q$, and it is enough to prove the bound for $Q$. In the rest of this step, \
             copies are copies of $Q$.",
        );
        self.show_all('Q', larger.patterns(), None);
        self.law_on_every_board(larger, proof, *entry, "maximal matrix for $Q$")
    }

    pub(super) fn frame(&mut self) {
        self.say(
            "Choose a 1 of the pattern. The *frame* is the matrix that is 0 just where that 1 could \
             sit. It is an avoider, as every copy would need one of those cells. It is maximal: put \
             that 1 on any zero, and the rest of the pattern as near to the borders as it can go. \
             Its other ones then fall outside the zeros.",
        );
    }

    pub(super) fn diagonal(&mut self, flipped: &[bool]) {
        let backwards =
            flipped.iter().positions(|&flipped| flipped).map(|axis| format!("axis {}", axis + 1));
        let backwards = listed(backwards, "and");
        self.say(format!(
            "Take the longest diagonal from a corner that runs backwards on {}. Any two of its cells \
             differ on every axis, in that direction. The ones of no pattern lie like that, so the \
             matrix whose ones are the diagonal is an avoider.",
            if backwards.is_empty() { "no axis" } else { &backwards }
        ));
    }

    pub(super) fn boxes(&mut self) {
        self.ranks();
        self.say(
            "The ones of each pattern fill a box, once its empty lines are left out. Let $k_{i}$ be \
             the least side of those boxes on axis $i$. Each vector can be taken to be a product, \
             over the axes, of vectors that are orthogonal to the polynomials of degree below \
             $k_{i}-1$. On an axis of length $n$, those span at most $\\max(0, n-k_{i}+1)$ \
             dimensions, and the rank is at most the product of these numbers.",
        );
    }

    pub(super) fn stretchable(&mut self, Stretchable { matrix, lines }: &Stretchable) {
        self.say(format!(
            "This matrix is maximal, and has {}. To fill a larger board, repeat its marked {}.",
            ones(matrix.weight()),
            words::single_lines(lines)
        ));
        self.show(Drawing::of("M_{0}", matrix).marking_lines(|axis, x| lines[axis] == x));
        let sides = izip!(matrix.board().sides(), self.family().extent()).map(|(n, k)| n + k - 1);
        let dimension = self.dimension();
        self.say(format!(
            "Stretched to ${}$, it is still an avoider. No copy can use more of the repeated {} than \
             there are in that matrix, so it is an avoider on every board. Each zero of a stretched \
             matrix lies in a submatrix that is $M_{{0}}$, and so is blocked. Counting each 1 of \
             $M_{{0}}$ as often as it is repeated gives the weight.",
            times(sides),
            if dimension == 2 { "rows or columns" } else { "slices of an axis" },
        ));
    }

    pub(super) fn witness(&mut self, lemma: &Lemma) {
        let Lemma::Witness { matrix, lines, attained: _ } = lemma else { return };
        self.say(format!(
            "This matrix is maximal and has {}. Its marked {} are empty.",
            ones(matrix.weight()),
            words::lines(lines.iter().cloned())
        ));
        self.show(Drawing::of("M", matrix).marking_lines(|axis, x| lines[axis].contains(&x)));
        self.say(
            "To fill a larger board, add empty rows and columns beside the marked ones. A copy could \
             put only adjacent empty rows of its pattern among the marked and new rows, and no \
             pattern has more of those than are marked. The same goes for columns. So the copy would \
             lie in a submatrix that is $M$, which has none. Each zero also lies in such a \
             submatrix, and so is blocked. Hence the larger matrix is maximal, with the same weight.",
        );
    }

    pub(super) fn linear(&mut self, condition: Condition) {
        let consequence = match condition {
            Condition::Decomposable => "the pattern is decomposable",
            Condition::NoIsolatedOne
            | Condition::FirstRow
            | Condition::LastRow
            | Condition::FirstColumn
            | Condition::LastColumn => "the pattern fails a condition for bounded semisaturation",
        };
        self.say(format!(
            "In $P$, {}. So {consequence}, and its saturation number is linear by a theorem of \
             R. Fulek and B. Keszegh, *Saturation problems about forbidden 0-1 submatrices*, \
             arXiv:2010.08256. That theorem is cited, and not machine-checked.",
            condition.describe()
        ));
        self.cites = true;
    }

    pub(super) fn semisaturation(&mut self, lemma: &Lemma) -> Result<()> {
        match lemma {
            Lemma::Ssat(Growth::Bounded { matrices: [matrix], lines, .. }) => {
                self.ssat_witness(matrix, lines)
            }
            Lemma::Ssat(Growth::Unbounded { margins }) => self.cross(margins)?,
            _ => {}
        }
        Ok(())
    }

    fn ssat_witness(&mut self, matrix: &Matrix, lines: &[usize]) {
        self.say(format!(
            "This matrix is semisaturating and has {}. Its marked {} are empty.",
            ones(matrix.weight()),
            words::single_lines(lines)
        ));
        self.show(Drawing::of("M_{0}", matrix).marking_lines(|axis, x| lines[axis] == x));
        self.say(
            "Repeat them to fill a larger board. The weight stays the same. Each zero then lies in a \
             submatrix that is $M_{0}$, and so is blocked.",
        );
    }

    fn cross(&mut self, margins: &[usize]) -> Result<()> {
        let cross = ssat::cross(self.family())?;
        let open = self.family().unblocked(&cross, self.stop)?;
        let lines = if self.dimension() == 2 { "line" } else { "slice" };
        self.say(format!(
            "Let $m = {}$, so that no pattern is longer than $m_{{i}}+1$ on axis $i$. The *cross* $Z$ \
             has $2m_{{i}}+1$ {lines}s on axis $i${}. It is 0 on the central {lines} of each \
             axis, and 1 elsewhere. Its marked zeros are not blocked.",
            tuple(margins),
            if self.dimension() == 2 { ", where a line is a row or a column" } else { "" },
        ));
        self.show(Drawing::of("Z", &cross).marking(open));
        self.say(format!(
            "Suppose that a semisaturating matrix had an empty {lines} on each axis $i$, with at least \
             $m_{{i}}$ {lines}s on either side. Take a zero of $Z$, and the cell of that matrix which, \
             on each axis, is in the empty {lines} if the zero is central, and otherwise as far from \
             the same end as the zero is from its nearer end. That cell is 0, so some copy blocks it. \
             The same 1 of the same pattern can be put on the zero of $Z$, with no other 1 on a central \
             {lines}. So every zero of $Z$ would be blocked, which is false. Hence on some axis $i$ \
             each {lines} holds a 1, except perhaps for $m_{{i}}$ at either end."
        ));
        Ok(())
    }
}
