//! Sentences about ex and sat as formulas in the sides.

use itertools::Itertools;

use super::Account;
use crate::certificate::EveryBoard;
use crate::certificate::formulas::{Inequality, Stretchable};
use crate::check::Verified;
use crate::check::every_board::stretchable;
use crate::encode::law::{Relation, Weight};
use crate::fact::Command;
use crate::fact::formulas::Formulas;
use crate::report::formula;
use crate::report::law::Wording;

impl Account {
    pub(super) fn formulas(&mut self, verified: &Verified, formulas: &Formulas) {
        let Formulas { lower_bound, upper_bound, least, .. } = formulas;
        let command = verified.fact().question.command();
        let value = format!("{command}({})", formula::any_board(least.len()));
        let boards = formula::sides_from(least)
            .map_or("on every board".into(), |sides| format!("for {sides}"));
        let written =
            |weight: &Weight| match weight.margins().iter().zip(least).all(|(m, n)| m <= n) {
                true => formula::expanded(weight),
                false => formula::general(weight),
            };
        let (lower, upper) = (lower_bound.as_ref().map(written), upper_bound.as_ref().map(written));
        let verdict = match (&lower, &upper) {
            (Some(lower), Some(_)) if lower_bound == upper_bound => {
                self.text("formula", lower);
                format!("{value} = {lower} {boards}.")
            }
            (Some(lower), Some(upper)) => {
                format!("{lower} <= {value} <= {upper} {boards}; the value is unknown.")
            }
            (Some(lower), None) => {
                format!("{value} >= {lower} {boards}; no upper bound was found.")
            }
            (None, Some(upper)) => {
                format!("{value} <= {upper} {boards}; no lower bound was found.")
            }
            (None, None) => format!("Unknown: no formula that bounds {value} was found."),
        };
        self.say(verdict);
        if command == Command::Ex && upper_bound.as_ref().is_some_and(is_linear) {
            self.say("So ex grows at most linearly with the sides.");
        }
        for (key, text) in [("lower_formula", lower), ("upper_formula", upper)] {
            text.into_iter().for_each(|text| self.text(key, text));
        }
        let theorems = verified.every_board();
        let attains =
            |t: &EveryBoard| matches!(t, EveryBoard::Stretchable(_) | EveryBoard::FixedCount(_));
        if !theorems.iter().any(attains) && verified.fact().patterns.single().is_some() {
            let side = if command == Command::Ex { "lower" } else { "upper" };
            self.say(format!(
                "The {side} bound is the weight of the frame, the maximal matrix that is 0 just \
                 where one chosen 1 of the pattern could sit."
            ));
        }
        self.theorems_on_weights(&theorems, least.len());
    }

    pub(super) fn theorems_on_weights(&mut self, theorems: &[EveryBoard], dimension: usize) {
        for theorem in theorems {
            match theorem {
                EveryBoard::FixedCount(theorem) => self.say(format!(
                    "By a counting law, every maximal {} matrix has {} ones.",
                    formula::any_board(dimension),
                    formula::general(&theorem.law.weight(dimension))
                )),
                EveryBoard::Inequality(inequality) => self.inequality(inequality, dimension),
                EveryBoard::Stretchable(matrix) => self.stretchable(matrix),
                _ => {}
            }
        }
    }

    fn inequality(&mut self, Inequality { entry, larger, proof }: &Inequality, dimension: usize) {
        let side = if matches!(entry, Relation::AtMost(_)) { "above" } else { "below" };
        if let Some(larger) = larger {
            self.say(format!("Each avoider also avoids {larger}, for which the law is stated."));
        }
        let Wording { equation, legend } = Wording::of(&proof.law, &proof.signals, dimension);
        let scale = if entry.scale() == 1 { String::new() } else { format!("{}*", entry.scale()) };
        let sign = if side == "above" { "<=" } else { ">=" };
        let law = equation.replacen("X =", &format!("{scale}X {sign}"), 1);
        self.say(format!(
            "The sum of a law bounds the weight from {side}. In a maximal matrix, each cell's \
             entry X obeys"
        ));
        self.say(format!("  {law}"));
        for line in legend {
            self.say(format!("  {}", line.replace("the weight depends", "the bound depends")));
        }
        self.text("law", law);
        let lemmas: usize = proof.stages.iter().map(|stage| stage.lemmas.len()).sum();
        let stages = proof.stages.len();
        self.say(format!("The law is proved by induction (lemmas: {lemmas}, stages: {stages})."));
    }

    fn stretchable(&mut self, stretchable: &Stretchable) {
        let Stretchable { matrix, lines } = stretchable;
        let marked = match lines[..] {
            [row, column] => format!("row {} and column {}", row + 1, column + 1),
            _ => format!("the lines through ({})", lines.iter().map(|x| x + 1).join(", ")),
        };
        self.say(format!("The matrix {matrix} stays maximal when {marked} are repeated."));
        if let Ok(weight) = stretchable::weight(stretchable) {
            let (board, weight) = (formula::any_board(lines.len()), formula::expanded(&weight));
            self.say(format!("Stretched to {board}, it has {weight} ones."));
        }
    }
}

/// Whether the formula, multiplied out, has no product of two sides.
fn is_linear(weight: &Weight) -> bool {
    let ones = crate::matrix::Board::new(&vec![1; weight.dimension()]);
    ones.is_ok_and(|ones| {
        weight.polynomial(&ones).iter().all(|(axes, &a)| axes.len() < 2 || a == 0)
    })
}
