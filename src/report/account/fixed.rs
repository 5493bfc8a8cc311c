//! Sentences about fixed count.

use itertools::Itertools;

use super::Account;
use crate::certificate::Evidence;
use crate::certificate::fixed::{self, BoardProof, Theorem};
use crate::check::Verified;
use crate::encode::law::{Law, Signals};
use crate::fact::Scope;
use crate::fact::fixed::{Count, FixedBoard};
use crate::report::formula;
use crate::report::law::Wording;

impl Account {
    pub(super) fn fixed(&mut self, verified: &Verified, count: &Count) {
        let (board, dimension) =
            (verified.fact().question.size(), verified.fact().patterns.dimension());
        match count {
            // The theorem's own first sentence is the verdict.
            Count::Always { .. } => {}
            Count::Fixed { weight } => {
                self.say(format!("Fixed: every maximal {board} matrix has exactly {weight} ones."));
            }
            Count::NotFixed { matrices: [first, second] } => {
                let (first, second) = (first.weight(), second.weight());
                self.say(format!(
                    "Not fixed: maximal {board} matrices can have {first} or {second} ones."
                ));
            }
            Count::Between { .. } => {
                self.say(format!("Unknown: fixed count on the {board} board was not settled."));
            }
            Count::OnBoards { boards } => {
                self.say(
                    "Unknown: neither a proof for every board nor a counterexample was found.",
                );
                let entry = |FixedBoard { size, weight }: &FixedBoard| format!("{size} ({weight})");
                if !boards.is_empty() {
                    let list = boards.iter().map(entry).join(", ");
                    self.say(format!(
                        "The count is fixed on these boards, with these weights: {list}."
                    ));
                }
            }
        }
        let Evidence::Fixed(evidence) = verified.evidence() else { return };
        match &**evidence {
            fixed::Evidence::Theorem(theorem) => self.theorem(theorem, dimension),
            fixed::Evidence::Board(proof) => self.board_proof(proof, &board, dimension),
            fixed::Evidence::Counterexample | fixed::Evidence::Boards(_) => {}
        }
    }

    fn theorem(&mut self, theorem: &Theorem, dimension: usize) {
        let weight = theorem.law.weight(dimension);
        let (board, expanded) = (formula::any_board(dimension), formula::expanded(&weight));
        let range = formula::sides_from(&weight.margins());
        let plain = range.is_none() && dimension == 2;
        let formula = if plain { expanded.clone() } else { formula::general(&weight) };
        self.say(format!("Fixed on every board: a maximal {board} matrix has {formula} ones."));
        if let Some(range) = range {
            self.say(format!("For {range} that is {expanded}."));
        }
        self.text("formula", formula);
        self.law("a maximal matrix", &theorem.signals, &theorem.law, dimension);
        let lemmas: usize = theorem.stages.iter().map(|stage| stage.lemmas.len()).sum();
        let stages = theorem.stages.len();
        self.say(format!("The law is proved by induction (lemmas: {lemmas}, stages: {stages})."));
    }

    fn board_proof(&mut self, proof: &BoardProof, board: &Scope, dimension: usize) {
        match proof {
            BoardProof::NoRoom => self.say(format!("No pattern fits on the {board} board.")),
            BoardProof::Law { signals, law, .. } => {
                self.law(&format!("a maximal {board} matrix"), signals, law, dimension);
            }
            BoardProof::Counter { heavier, lighter } => {
                for half in heavier.iter().chain(lighter) {
                    self.say(format!(
                        "On the {board} board there is no {}.",
                        half.query.goal.describe()
                    ));
                }
            }
        }
    }

    fn law(&mut self, subject: &str, signals: &Signals, law: &Law, dimension: usize) {
        let Wording { equation, legend } = Wording::of(law, signals, dimension);
        self.say(format!("The reason is a counting law. In {subject}, each cell's entry X obeys"));
        self.say(format!("  {equation}"));
        legend.iter().for_each(|line| self.say(format!("  {line}")));
        self.text("law", equation);
    }
}
