//! Fixed count.

use itertools::Itertools;

use super::{Statement, lengths};
use crate::claim::fixed::{Count, FixedBoard};
use crate::claim::{Diagrams, Scope};
use crate::matrix::Objective;
use crate::report::formula::{self, size};
use crate::report::words::{self, listed, located, ones, place};

/// So many boards with their weights fit on a line.
const BOARDS_IN_A_CASE: usize = 5;

impl Statement<'_> {
    pub(super) fn fixed(&mut self, count: &Count) {
        let ground = self.fact.question.ground();
        let located = |noun: &str| ground.map_or(noun.into(), |ground| located(noun, ground));
        match count {
            Count::Always { count } => {
                (self.around, self.claims) =
                    (["Fixed on every board: ", ""], words::fixed_count(count));
                self.text("formula", &format!("${}$", formula::on_every_board(count)));
            }
            Count::Lengths(linear) => {
                let Scope::Strip(strip) = self.fact.question.scope() else { return };
                self.around = ["Fixed: ", ""];
                self.claim(format!(
                    "for each $n$, all maximal ${}$ matrices have the same weight",
                    formula::strip_size(&strip)
                ));
                self.claims.extend(lengths(Objective::Ex, &strip, linear));
            }
            Count::Pure {} => {
                let Scope::Diagrams(diagrams) = self.fact.question.scope() else { return };
                self.around = ["Fixed: ", ""];
                self.claim(format!(
                    "on {}, with the copies that lie inside it, a maximal matrix has a zero for each \
                     contiguous ${}$ box in the shape, and ones in its other cells",
                    every(diagrams, self.fact.patterns.dimension()),
                    size(self.fact.patterns.patterns()[0].board())
                ));
            }
            Count::Fixed { weight } => {
                self.around = ["Fixed: ", ""];
                self.claim(format!(
                    "every maximal {} has exactly {}",
                    located("matrix"),
                    ones(*weight)
                ));
            }
            Count::NotFixed { matrices } => {
                let weights = listed(matrices.iter().map(|matrix| matrix.weight()), "or");
                self.around = ["Not fixed: ", ""];
                self.claim(format!("maximal {} can have {weights} ones", located("matrices")));
            }
            Count::Between { lower, upper } => {
                let place = match self.fact.question.scope() {
                    Scope::One(on) => place(&on),
                    Scope::Strip(strip) => format!("${}$", formula::strip_size(&strip)),
                    Scope::Diagrams(diagrams) => every(diagrams, self.fact.patterns.dimension()),
                    Scope::All => "every board".into(),
                };
                self.leave_open(format!("Unknown: fixed count on {place} was not settled"));
                let bounds =
                    [lower.map(|w| format!("at least {w}")), upper.map(|w| format!("at most {w}"))];
                if let Some(bounds) =
                    bounds.into_iter().flatten().reduce(|a, b| format!("{a} and {b}"))
                {
                    self.claim(format!("every maximal {} has weight {bounds}", located("matrix")));
                }
            }
            Count::OnBoards { boards } => {
                self.leave_open(
                    "Unknown: neither a proof for every board nor a counterexample was found",
                );
                let entry =
                    |each: &FixedBoard| format!("{} on ${}$", each.weight, size(&each.size));
                let case = |some: &[FixedBoard]| {
                    format!(
                        "every maximal matrix has weight {}",
                        listed(some.iter().map(entry), "and")
                    )
                };
                self.cases = boards.chunks(BOARDS_IN_A_CASE).map(case).collect_vec();
                self.conjecture(boards);
            }
        }
    }
}

fn every(diagrams: Diagrams, dimension: usize) -> String {
    let shape = match (diagrams, dimension) {
        (Diagrams::Ferrers, 2) => "Ferrers shape in the top left corner",
        (Diagrams::Skew, 2) => "skew shape",
        (Diagrams::Ferrers, _) => "down-set of a board",
        (Diagrams::Skew, _) => "convex shape",
    };
    format!("every {shape}")
}
