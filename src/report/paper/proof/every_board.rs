//! The theorems about every board: what each says, and why it is true.

use std::collections::BTreeSet;

use itertools::{Itertools, izip};

use crate::certificate::EveryBoard;
use crate::certificate::formulas::{Inequality, Stretchable};
use crate::check::every_board::{ssat, stretchable, witness};
use crate::check::game::rules;
use crate::encode::game::Scheme;
use crate::encode::law::{Relation, Weight};
use crate::error::Result;
use crate::fact::bounded::Condition;
use crate::fact::ssat::Growth;
use crate::matrix::Matrix;
use crate::report::paper::document::{Block, Drawing};
use crate::report::paper::ending::winner;
use crate::report::paper::statement::{always, linear};
use crate::report::paper::words::{self, boards_from, general, line, listed, ones};
use crate::report::paper::{Paper, indexed};

impl Paper<'_> {
    /// A title, and the claim.
    pub(super) fn proposition(&self, theorem: &EveryBoard) -> Result<(&'static str, String)> {
        let dimension = self.dimension();
        Ok(match theorem {
            EveryBoard::FixedCount(theorem) => {
                ("A counting law", always(&theorem.law.weight(dimension)))
            }
            EveryBoard::Inequality(inequality) => {
                let Inequality { entry, larger: _, proof } = &**inequality;
                let (title, subject, bound) = match entry {
                    Relation::AtMost(_) => ("An upper bound from a law", "avoider", "at most"),
                    Relation::AtLeast(_) => {
                        ("A lower bound from a law", "maximal matrix", "at least")
                    }
                    Relation::Equal => ("A counting law", "maximal matrix", "exactly"),
                };
                let sum = general(&proof.law.weight(dimension));
                let sum =
                    if entry.scale() == 1 { sum } else { format!("({sum})/{}", entry.scale()) };
                let boards = boards_from(&vec![1; dimension]);
                (title, format!("On {boards}, every {subject} has weight {bound} ${sum}$."))
            }
            EveryBoard::Stretchable(matrix) => {
                let least = matrix.matrix.board().sides();
                let weight = words::from_sides(&stretchable::weight(matrix)?, least);
                let claim = format!(
                    "On {}, some maximal matrix has weight ${weight}$.",
                    boards_from(least)
                );
                ("A matrix that can be stretched", claim)
            }
            EveryBoard::Pairing(pairing) => {
                ("A pairing", winner(&rules::rule(&Scheme::new(pairing.uniform.clone())?)))
            }
            EveryBoard::Witness(matrix) => ("A witness", self.at_most("sat", matrix)),
            EveryBoard::Linear(_) => ("Linear growth", linear("sat")),
            EveryBoard::SsatWitness(matrix) => {
                ("A bound for all boards", self.at_most("ssat", matrix))
            }
            EveryBoard::NoSsatWitness => (
                "A bound for all boards",
                self.growth(&Growth::Unbounded { margins: self.margins() }),
            ),
        })
    }

    pub(super) fn prove_on_every_board(&mut self, theorem: &EveryBoard) -> Result<()> {
        match theorem {
            EveryBoard::FixedCount(theorem) => {
                self.say(
                    "The proof writes the entry of each cell as a sum of terms, all of which either \
                     cancel over the board or depend on the board alone.",
                );
                self.law_on_every_board(self.family(), theorem, Relation::Equal, "maximal matrix")?;
            }
            EveryBoard::Inequality(inequality) => self.inequality(inequality)?,
            EveryBoard::Stretchable(matrix) => self.stretchable(matrix),
            EveryBoard::Pairing(pairing) => self.uniform_pairing(pairing)?,
            EveryBoard::Witness(matrix) => self.witness(matrix)?,
            &EveryBoard::Linear(condition) => self.linear(condition),
            EveryBoard::SsatWitness(matrix) => self.ssat_witness(matrix),
            EveryBoard::NoSsatWitness => self.cross()?,
        }
        Ok(())
    }

    /// The weight of every maximal matrix, if a theorem gives it.
    pub(super) fn fixed_count(&self) -> Option<Weight> {
        self.verified.every_board().iter().rev().find_map(|theorem| match theorem {
            EveryBoard::FixedCount(theorem) => Some(theorem.law.weight(self.dimension())),
            _ => None,
        })
    }

    pub(super) fn margins(&self) -> Vec<usize> {
        self.family().extent().iter().map(|side| side - 1).collect()
    }

    fn inequality(&mut self, Inequality { entry, larger, proof }: &Inequality) -> Result<()> {
        self.rests_on(&["inequality"]);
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
             avoids $Q$, and it is enough to prove the bound for $Q$. In the rest of this section, \
             copies are copies of $Q$.",
        );
        let drawn = indexed('Q', larger.patterns().len()).zip(larger.patterns());
        self.push(Block::Drawings(drawn.map(|(name, q)| Drawing::of(name, q)).collect()));
        self.checks_matrices();
        self.law_on_every_board(larger, proof, *entry, "maximal matrix for $Q$")
    }

    fn stretchable(&mut self, Stretchable { matrix, lines }: &Stretchable) {
        self.say(format!(
            "This matrix is maximal, and has {}. To fill a larger board, repeat its marked {}.",
            ones(matrix.weight()),
            words::lines(lines)
        ));
        self.show(Drawing::of("M_{0}", matrix).marking_lines(|axis, x| lines[axis] == x));
        let sides = izip!(matrix.board().sides(), self.family().extent()).map(|(n, k)| n + k - 1);
        let dimension = self.dimension();
        self.say(format!(
            "Stretched to ${}$, it is still an avoider. No copy can use more of the repeated {} than \
             there are in that matrix, so it is an avoider on every board. Each zero of a stretched \
             matrix lies in a submatrix that is $M_{{0}}$, and so is blocked. Counting each 1 of \
             $M_{{0}}$ as often as it is repeated gives the weight.",
            sides.map(|side| side.to_string()).join(r" \times "),
            if dimension == 2 { "rows or columns" } else { "slices of an axis" },
        ));
        self.works_out("checks the stretchable matrix, both as it is and stretched");
        self.rests_on(&["stretchable"]);
    }

    fn witness(&mut self, matrix: &Matrix) -> Result<()> {
        let lines = witness::expandable_lines(self.family(), matrix.board(), matrix, self.stop)?;
        let run = |axis: usize| match lines[axis].len() {
            1 => format!("{} {}", line(2, axis), lines[axis].end),
            _ => format!("{}s {} to {}", line(2, axis), lines[axis].start + 1, lines[axis].end),
        };
        self.say(format!(
            "This matrix is maximal and has {}. It is a witness, as its marked {} are empty.",
            ones(matrix.weight()),
            listed([run(0), run(1)], "and")
        ));
        self.show(Drawing::of("M", matrix).marking_lines(|axis, x| lines[axis].contains(&x)));
        self.say(
            "To fill a larger board, add empty rows and columns beside the marked ones. A copy could \
             put only adjacent empty rows of its pattern among the marked and new rows, and no \
             pattern has more of those than are marked. The same goes for columns. So the copy would \
             lie in a submatrix that is $M$, which has none. Each zero also lies in such a \
             submatrix, and so is blocked. Hence the larger matrix is maximal, with the same weight.",
        );
        self.checks_matrices();
        self.rests_on(&["witness"]);
        Ok(())
    }

    fn linear(&mut self, condition: Condition) {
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
        self.works_out("confirms that the pattern meets the condition of the cited theorem");
        self.rests_on(&["witness"]);
    }

    fn ssat_witness(&mut self, matrix: &Matrix) {
        let (board, points) = (matrix.board(), matrix.points());
        let empty = |axis: usize| {
            let used: BTreeSet<usize> = points.iter().map(|p| p[axis]).collect();
            (0..).find(|x| !used.contains(x)).unwrap_or_default()
        };
        let lines = (0..board.dimension()).map(empty).collect_vec();
        self.say(format!(
            "This matrix is semisaturating and has {}. Its marked {} are empty.",
            ones(matrix.weight()),
            words::lines(&lines)
        ));
        self.show(Drawing::of("M_{0}", matrix).marking_lines(|axis, x| lines[axis] == x));
        self.say(
            "Repeat them to fill a larger board. The weight stays the same. Each zero then lies in a \
             submatrix that is $M_{0}$, and so is blocked.",
        );
        self.checks_matrices();
        self.rests_on(&["semisaturation"]);
    }

    fn cross(&mut self) -> Result<()> {
        let cross = ssat::cross(self.family())?;
        let open = self.family().unblocked(&cross, self.stop)?;
        let lines = if self.dimension() == 2 { "line" } else { "slice" };
        self.say(format!(
            "Let $m = {}$, so that no pattern is longer than $m_{{i}}+1$ on axis $i$. The *cross* $Z$ \
             has $2m_{{i}}+1$ {lines}s on axis $i${}. It is 0 on the central {lines} of each \
             axis, and 1 elsewhere. Its marked zeros are not blocked.",
            words::tuple(self.margins()),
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
        if self.dimension() == 2 {
            self.say(
                "For the upper bound, choose a 1 of some pattern, and take the matrix that is 0 just \
                 where that 1 could sit. It is semisaturating, and its ones lie within a fixed \
                 distance of the border.",
            );
        }
        self.checks_matrices();
        self.rests_on(&["semisaturation"]);
        Ok(())
    }
}
