//! Whether sat and ssat are bounded.

use itertools::Itertools;

use super::Statement;
use crate::claim::bounded::Saturation;
use crate::claim::ssat::Growth;
use crate::matrix::{Matrix, Objective};
use crate::report::formula::{self, any_size, cube, function, size};
use crate::report::words::{self, boards_from};

impl Statement<'_> {
    pub(super) fn saturation(&mut self, saturation: &Saturation) {
        let none_up_to =
            |side: usize| format!(r"no board up to ${side} \times {side}$ has a witness");
        match saturation {
            &Saturation::Open { excluded } => {
                self.leave_open("it was not settled whether sat is bounded");
                self.claims.extend((excluded > 0).then(|| none_up_to(excluded)));
                let reason =
                    self.claims.first().map_or("no board has been excluded", String::as_str);
                self.text("reason", &words::sentence(reason));
            }
            Saturation::Bounded { excluded, upper: _, matrices: [witness], lines } => {
                self.around[0] = r"$\operatorname{sat}$ is bounded: ";
                self.claim(at_most(Objective::Sat, witness));
                if witness.board().sides() == [excluded + 1; 2] {
                    let size = size(witness.board());
                    self.claim(format!("no square board smaller than ${size}$ has a witness"));
                } else if *excluded > 0 {
                    self.claim(none_up_to(*excluded));
                }
                let lines = words::lines(lines.iter().cloned());
                self.reason(format!("in this maximal matrix, {lines} can be repeated for ever"));
            }
            Saturation::Linear { condition, assumptions: [theorem] } => {
                self.around[0] = r"$\operatorname{sat}$ is not bounded: ";
                self.claim(linear(Objective::Sat));
                self.reason(format!("in the pattern, {}", condition.describe()));
                self.remarks.push(format!("this rests on {theorem}"));
            }
        }
    }

    pub(super) fn semisaturation(&mut self, growth: &Growth) {
        match growth {
            Growth::Bounded { upper: _, matrices: [witness], lines } => {
                self.around[0] = r"$\operatorname{ssat}$ is bounded: ";
                self.claim(at_most(Objective::Ssat, witness));
                let lines = words::single_lines(lines);
                self.reason(format!(
                    "in this semisaturating matrix, {lines} can be repeated for ever"
                ));
            }
            Growth::Unbounded { margins } => {
                self.around[0] = r"$\operatorname{ssat}$ is not bounded: ";
                self.claims.extend((margins.len() == 2).then(|| linear(Objective::Ssat)));
                self.claim(unbounded(margins));
                self.reason(
                    "on some axis, every line that is not near an end must hold a 1".into(),
                );
            }
        }
    }
}

/// That a witness bounds the value on all larger boards.
pub(in crate::report) fn at_most(objective: Objective, witness: &Matrix) -> String {
    let value = function(objective, &any_size(witness.board().dimension()));
    format!(r"${value} \le {}$ {}", witness.weight(), boards_from(witness.board().sides()))
}

pub(in crate::report) fn linear(objective: Objective) -> String {
    format!(r"${} = \Theta(n)$", function(objective, &cube(2)))
}

/// That ssat is at least some side, less its margin at each end.
pub(in crate::report) fn unbounded(margins: &[usize]) -> String {
    let inner = |(side, margin): (String, &usize)| match margin {
        0 => side,
        _ => format!("{side}-{}", 2 * margin),
    };
    let inner = formula::sides(margins.len()).into_iter().zip(margins).map(inner).join(", ");
    let value = function(Objective::Ssat, &any_size(margins.len()));
    format!(r"${value} \ge \min({inner})$ on every board")
}
