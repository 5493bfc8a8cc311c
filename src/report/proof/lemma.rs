//! What a lemma says, in the words of the answers.

use crate::claim::game::rule;
use crate::claim::ssat::Growth;
use crate::encode::Goal;
use crate::encode::law::Relation;
use crate::matrix::Objective;
use crate::report::formula::{self, any_size, function};
use crate::report::statement::{self, at_most, lengths, linear, shortest_side, unbounded, winner};
use crate::report::words::{
    self, boards_from, candidate, classes, located, ones, place, with_article,
};
use crate::rules::{Attained, Lemma, Summed};

pub(super) fn clauses(lemma: &Lemma, dimension: usize) -> Vec<String> {
    let size = any_size(dimension);
    vec![match lemma {
        Lemma::Excluded { on, goal: Goal::Heavier(most) } => {
            words::value(Objective::Ex, on, |ex| format!(r"{ex} \le {most}"))
        }
        Lemma::Excluded { on, goal } => format!("on {} there is no {}", place(on), goal.describe()),
        Lemma::Example { on, kind, weight, matrix: _ } => {
            format!("{} has {} with {}", place(on), with_article(candidate(*kind)), ones(*weight))
        }
        Lemma::Fixed { on, weight } => {
            format!("every maximal {} has exactly {}", located("matrix", on), ones(*weight))
        }
        Lemma::Classes { on, objective: _, matrices, total } => {
            let (place, classes) = (place(on), classes(matrices.len()));
            match total {
                Some(total) => {
                    format!("the optimal matrices on {place} number {total}, in {classes}")
                }
                None => format!("the best matrices known on {place} lie in at least {classes}"),
            }
        }
        Lemma::Expandable { on, matrix: _ } => format!("{} has a witness", place(on)),
        Lemma::Outcome { game, outcome } => {
            statement::outcome(&game.on, game.players, game.from.as_ref(), outcome)
        }
        Lemma::Strip { strip, objective, profile } => {
            return lengths(*objective, strip, &profile.linear);
        }
        Lemma::Count(count) => return words::fixed_count(count),
        Lemma::Pure { pattern, on } => super::structure::purity(pattern, *on),
        Lemma::Bound(Summed { objective, relation, sum }) => {
            let bound =
                if matches!(relation, Relation::AtMost(_)) { "at most" } else { "at least" };
            let sum = match relation.scale() {
                1 => formula::on_every_board(sum),
                scale => format!("({})/{scale}", formula::general(sum)),
            };
            format!("every ${size}$ {} has weight {bound} ${sum}$", candidate(*objective))
        }
        Lemma::Attained(Attained { least, weight }) => format!(
            "{}, some maximal ${size}$ matrix has weight ${}$",
            boards_from(least.sides()),
            formula::simplest(weight, least.sides())
        ),
        Lemma::AtLeast(rate, _) => statement::at_least(rate.order),
        Lemma::AtMost(rate) => statement::of_order("O", rate.order),
        Lemma::Diagonal => shortest_side(&function(Objective::Ex, &size), dimension),
        Lemma::Witness { matrix, .. } => at_most(Objective::Sat, matrix),
        Lemma::Linear(_) => linear(Objective::Sat),
        Lemma::Ssat(Growth::Bounded { matrices: [witness], .. }) => {
            at_most(Objective::Ssat, witness)
        }
        Lemma::Ssat(Growth::Unbounded { margins }) => unbounded(margins),
        Lemma::Unrefuted { shape, classes } => statement::all_but(shape, true, classes.len()),
        Lemma::Lost(lost) => format!(
            "on every ${}$ board, the player to move loses each position that the certificate's \
             automaton of {} accepts",
            formula::strip_size(&lost.strip),
            words::counted(lost.set.states(), "state")
        ),
        Lemma::Grundy { game, value, winning_moves } => {
            return statement::valued(&game.on, game.from.as_ref(), *value, winning_moves);
        }
        Lemma::Pairing(scheme) => winner(&rule(scheme)),
    }]
}
