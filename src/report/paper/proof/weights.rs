//! Proofs about ex, sat and the spectrum, and about whether sat is bounded.

use crate::certificate::EveryBoard;
use crate::certificate::extremal::{Evidence, Exclusion, NoWitness, Weights};
use crate::check::every_board::inequality::Summed;
use crate::check::every_board::stretchable::{self, Attained};
use crate::encode::Goal;
use crate::encode::law::Relation;
use crate::error::Result;
use crate::fact::Command;
use crate::matrix::{Board, Matrix};
use crate::report::paper::Paper;
use crate::report::paper::document::Drawing;
use crate::report::paper::words::{self, listed, ones};

const FRAME: &str = "Choose a 1 of the pattern. The *frame* is the matrix that is 0 just where that \
    1 could sit. It is an avoider, as every copy would need one of those cells. It is maximal: put \
    that 1 on any zero, and the rest of the pattern as near to the borders as it can go. \
    Its other ones then fall outside the zeros.";

impl Paper<'_> {
    pub(super) fn extremal(&mut self, evidence: &Evidence, matrices: &[Matrix]) -> Result<()> {
        match (evidence, self.question().board()) {
            (Evidence::Law(_), Some(board)) => {
                self.count_on(board);
                self.say(
                    "Ones can be added to any avoider until it is maximal, so none is heavier.",
                );
                self.attaining(matrices);
            }
            // The checker reads nothing but the steps for a query.
            (Evidence::Weights(own), _) if self.question().command() == Command::Query => {
                self.steps(&own.steps);
            }
            (&Evidence::Strip { axis }, _) => {
                self.strip(axis);
                self.attaining(matrices);
            }
            (Evidence::Weights(own), Some(board)) => {
                if !self.attaining(matrices) {
                    self.frame_on(board);
                }
                self.weights(own, board);
            }
            (Evidence::Formulas { theorems, board: own }, Some(board)) => {
                if !self.attaining(matrices) && !self.stretched_on(theorems, board)? {
                    self.frame_on(board);
                }
                self.inequalities_on(theorems, board);
                own.iter().for_each(|own| self.weights(own, board));
            }
            (Evidence::Formulas { theorems, board: _ }, None) => self.formulas_from(theorems),
            (Evidence::Witness { excluded: Some(excluded) }, _) => self.no_witness(excluded),
            (Evidence::Witness { excluded: None } | Evidence::Linear(_) | Evidence::Nothing, _)
            | (Evidence::Law(_) | Evidence::Weights(_), None) => {}
        }
        Ok(())
    }

    /// Shows the matrices that have the claim's weights, and returns whether there are any.
    pub(super) fn attaining(&mut self, matrices: &[Matrix]) -> bool {
        let kind = match self.question().command() {
            Command::Ex => "an avoider",
            Command::Ssat => "semisaturating",
            _ => "maximal",
        };
        match matrices {
            [] => return false,
            [only] => self.say(format!("This matrix is {kind}, and has {}.", ones(only.weight()))),
            _ => self.say(format!(
                "Each of these matrices is {kind}. In order, their weights are {}.",
                listed(matrices.iter().map(Matrix::weight), "and")
            )),
        }
        self.show_all(matrices);
        self.checks_matrices();
        true
    }

    pub(super) fn frame_on(&mut self, board: &Board) {
        if let Some(weight) = self.family().frame_weight(board) {
            self.say(format!("{FRAME} On this board it has {}.", ones(weight)));
            self.rests_on(&["bounds"]);
        }
    }

    /// Returns whether a stretchable matrix fits on the board.
    fn stretched_on(&mut self, theorems: &[EveryBoard], board: &Board) -> Result<bool> {
        for theorem in theorems {
            if let EveryBoard::Stretchable(matrix) = theorem
                && matrix.matrix.board().fits_in(board)
            {
                let weight = ones(stretchable::weight(matrix)?.on(board)?);
                self.say(format!(
                    "Stretched to this board, $M_{{0}}$ is maximal and has {weight}."
                ));
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn inequalities_on(&mut self, theorems: &[EveryBoard], board: &Board) {
        for theorem in theorems {
            let EveryBoard::Inequality(inequality) = theorem else { continue };
            let (relation, sum) =
                (inequality.entry, inequality.proof.law.weight(board.dimension()));
            let weight = Summed { relation, sum }.on(board);
            let upper = matches!(relation, Relation::AtMost(_));
            let sought =
                words::sought(if upper { Goal::Heavier(weight) } else { Goal::Lighter(weight) });
            self.say(format!("By the law, there is no {sought} on {}.", self.ground()));
        }
    }

    fn weights(&mut self, evidence: &Weights, board: &Board) {
        let Weights { steps, rank, lines, sweep, padded, excluded } = evidence;
        padded.iter().for_each(|small| self.padded(small));
        self.steps(steps);
        let bounded_above = steps.iter().any(|step| step.size == *board);
        if self.question().command() != Command::Sat && !bounded_above {
            self.say(format!("No matrix on this board has more than {}.", ones(board.cells())));
        }
        if let Some(least) = rank {
            self.rank("maximal", *least, board);
        }
        lines.iter().for_each(|&least| self.needs_of_lines("maximal", least));
        sweep.iter().for_each(|sweep| self.sweep(sweep));
        for Exclusion { query, shortcuts, refutation: _ } in excluded {
            self.exclude(&self.ground(), query.goal, shortcuts.as_ref());
        }
    }

    fn padded(&mut self, small: &Matrix) {
        let line = if self.dimension() == 2 { "row or column" } else { "slice" };
        self.say(format!(
            "This smaller matrix is an avoider, and has {}. On each axis that is too short, add \
             zeros at an end where the outermost {line} of every pattern has a 1. No copy can reach \
             into those zeros, so the result is an avoider too.",
            ones(small.weight())
        ));
        self.show(Drawing::of("M'", small));
        self.checks_matrices();
        self.rests_on(&["bounds"]);
    }

    fn formulas_from(&mut self, theorems: &[EveryBoard]) {
        let ex = self.question().command() == Command::Ex;
        if self.fixed_count().is_some() {
            return self.say(
                "Every avoider can be filled up to a maximal matrix, and the counting law gives the \
                 weight of all of those.",
            );
        }
        let (attained, proved) = if ex { ("lower", "upper") } else { ("upper", "lower") };
        if theorems.iter().any(|theorem| matches!(theorem, EveryBoard::Stretchable(_))) {
            self.say(format!("The {attained} bound is the weight of the stretched matrix."));
        } else if let Some(Attained { weight, .. }) = Attained::frame(self.family()) {
            let weight = words::general(&weight);
            self.say(format!(
                "{FRAME} Its weight is ${weight}$, and that gives the {attained} bound."
            ));
            self.rests_on(&["bounds"]);
        }
        for theorem in theorems {
            if let EveryBoard::Inequality(inequality) = theorem
                && matches!(inequality.entry, Relation::AtMost(_)) == ex
            {
                let rounded = ", weakened where that is needed to give it whole coefficients";
                self.say(format!(
                    "The {proved} bound is that of the law, multiplied out{}. On these boards no \
                     factor in it is cut off at 0.",
                    if inequality.entry.scale() == 1 { "" } else { rounded }
                ));
            }
        }
    }

    fn no_witness(&mut self, NoWitness { side, image, by }: &NoWitness) {
        self.exclude(&format!(r"the ${side} \times {side}$ board"), by.query.goal, None);
        if image.is_some() {
            self.say(
                "That formula is about a reflection or rotation of $P$, which has a witness on a \
                 square board if and only if $P$ has.",
            );
        }
        self.say(
            "Empty rows and columns added beside the blocked ones keep a witness a witness. So no \
             board that fits in that one has a witness either.",
        );
    }
}
