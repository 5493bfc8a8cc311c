//! What `theorem main` says for each kind of claim, and how it follows from the lemmas.

use itertools::Itertools;

use super::boards::Boards;
use super::rules::{self, uncovered};
use super::script::{Script, Statement};
use super::syntax::{formula, list, matrix as written};
use super::{census, game, matrices, weights};
use crate::claim::bounded::Saturation;
use crate::claim::fixed::Count;
use crate::claim::matrix::Inspection;
use crate::claim::{Conclusion, Fact, Question, Scope};
use crate::error::Result;
use crate::matrix::{Board, Matrix, Objective};
use crate::rules::Lemma;

/// That no pattern is all zeros.
pub(super) const PROPER: &str = "(by decide +kernel)";

/// Each arm names its question, since a conclusion of one form can answer several.
pub(super) fn prove(script: &mut Script) -> Result<Statement> {
    let Fact { question, conclusion, .. } = script.fact;
    match (question, conclusion) {
        _ if question.shape().is_some() => uncovered("a shaped board"),
        (Question::Fixed(_), Conclusion::Fixed(count)) => fixed(script, count),
        (Question::Inspect(_, matrix), Conclusion::Inspect(found)) => {
            inspection(script, matrix, found)
        }
        (Question::Bounded, Conclusion::Bounded(saturation)) => bounded(script, saturation),
        (Question::Game { from: Some(_), .. }, _) => uncovered("a game from a given position"),
        (&Question::Game { players, .. }, Conclusion::Game(ending)) => {
            game::ending(script, players, ending)
        }
        (Question::Extreme(Objective::Ssat, _), _) => uncovered("ssat"),
        (Question::Extreme(objective, Scope::One(on)), Conclusion::Extreme(extreme)) => {
            weights::extreme(script, *objective, on.board(), extreme)
        }
        (&Question::Extreme(objective, Scope::All), Conclusion::Formulas(formulas)) => {
            weights::formulas(script, objective, formulas)
        }
        (Question::Extreme(..), _) => uncovered("a strip"),
        (Question::Spectrum(on), Conclusion::Spectrum(spectrum)) => {
            weights::spectrum(script, on.board(), spectrum)
        }
        (Question::Query(on, goal), Conclusion::Query(existence)) => {
            weights::query(script, on.board(), *goal, existence)
        }
        (Question::Census { shape, empty_lines }, Conclusion::Census(found)) => {
            census::survivors(script, shape, *empty_lines, &found.unrefuted)
        }
        (Question::Growth, _) => rules::refuse(script.known.steps()),
        (Question::List(..), _) => uncovered("a list"),
        _ => uncovered(&format!("this kind of `{}`", question.command())),
    }
}

/// If Lean can follow a step that fixes the count, its instance for the board or else for the sides
/// of any board.
pub(super) fn count(script: &mut Script, board: Option<&Board>) -> Result<Option<String>> {
    let usable =
        script.known.count().filter(|(_, step)| board.is_none() || rules::is_covered(step));
    let Some((_, step)) = usable else { return Ok(None) };
    let count = rules::prove(script, step, Boards::From(&vec![1; script.patterns.dimension()]))?;
    let sides = board.map_or(script.names(), |board| board.sides().iter().join(" "));
    Ok(Some(format!("({count} {sides})")))
}

fn fixed(script: &mut Script, conclusion: &Count) -> Result<Statement> {
    match (conclusion, script.fact.question.board()) {
        (Count::NotFixed { matrices }, _) => counterexample(script, matrices),
        (Count::Always { count: weight }, _) => {
            let Some(count) = count(script, None)? else { return uncovered("this count") };
            let (names, sides, weight) = (script.names(), script.sides(), formula(weight));
            let says = format!(
                "∀ ({names} : Nat) (M : Matrix), M.sides = {sides} → M.Maximal patterns →
    M.weight = {weight}"
            );
            let note = "On every board, all maximal matrices have the same weight.";
            Ok(Statement::new(note, says, format!("fun {names} => {count}")))
        }
        (&Count::Fixed { weight }, Some(board)) => weights::fixed(script, board, weight),
        (Count::Lengths(_), _) => uncovered("the step `strip`"),
        (Count::Pure {}, _) => uncovered("every shape of a kind"),
        (Count::OnBoards { .. }, _) => uncovered("an answer that only lists some boards"),
        _ => uncovered("a count that is not decided"),
    }
}

fn bounded(script: &mut Script, saturation: &Saturation) -> Result<Statement> {
    let witness = script.known.steps().iter().find(|s| matches!(s.lemma(), Lemma::Witness { .. }));
    match (saturation, witness) {
        (Saturation::Bounded { upper, matrices: [witness], .. }, Some(step)) => {
            let boards = Boards::From(witness.board().sides());
            Ok(Statement::new(
                "sat is bounded. That no smaller board has a witness is not stated here.",
                boards.each(&weights::attained(&boards.sides(), upper)),
                rules::prove(script, step, boards)?,
            ))
        }
        (Saturation::Linear { .. }, _) => uncovered("a condition under which sat is linear"),
        _ => uncovered("a board that has no witness"),
    }
}

fn counterexample(script: &mut Script, pair: &[Matrix; 2]) -> Result<Statement> {
    let (mut says, mut proofs) = (Vec::new(), Vec::new());
    for (name, matrix) in ["first", "second"].into_iter().zip(pair) {
        proofs.push(matrices::weighed(script, name, matrix)?);
        script.state(format!("{name} : Matrix := {}", written(matrix)));
        let (sides, weight) = (list(matrix.board().sides()), matrix.weight());
        says.push(format!(
            "({name}.sides = {sides} ∧ {name}.Maximal patterns ∧ {name}.weight = {weight})"
        ));
    }
    let note = "The count is not fixed: two maximal matrices on one board differ in weight.";
    Ok(Statement::new(note, says.join(" ∧\n    "), format!("⟨{}⟩", proofs.join(",\n    "))))
}

fn inspection(script: &mut Script, matrix: &Matrix, found: &Inspection) -> Result<Statement> {
    matrices::require_small(matrix)?;
    script.state(format!("matrix : Matrix := {}", written(matrix)));
    script.import("Inspect");
    let (note, says, proof) = match found {
        Inspection::Contains { .. } => (
            "The matrix contains a pattern.",
            "¬ matrix.Avoids patterns",
            format!(
                "Matrix.not_avoids {} (by decide +kernel)",
                matrices::copy(script, script.patterns, matrix)?.0
            ),
        ),
        Inspection::Avoids { open, .. } => match open.cells.first() {
            Some(&cell) => {
                matrices::require_searchable(script.patterns, matrix.board().sides())?;
                let cell = list(matrix.board().point(cell));
                (
                    "The matrix avoids the patterns, and is not maximal.",
                    "matrix.Avoids patterns ∧ ¬ matrix.Maximal patterns",
                    format!("Matrix.not_maximal {cell} (by decide +kernel)"),
                )
            }
            None => (
                "The matrix is a maximal avoider.",
                "matrix.Maximal patterns",
                matrices::maximal(script, "matrix", matrix)?,
            ),
        },
    };
    let says = format!("matrix.weight = {} ∧ {says}", matrix.weight());
    Ok(Statement::new(note, says, format!("⟨by decide +kernel, {proof}⟩")))
}
