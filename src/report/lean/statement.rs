//! What `theorem main` says for each kind of answer, and how it follows from the evidence.

use itertools::Itertools;
use serde_json::Value;

use super::boards::Boards;
use super::syntax::{formula, list};
use super::{Script, Statement, game, law, matrices, weights};
use crate::certificate::EveryBoard;
use crate::error::{Result, fail};
use crate::fact::bounded::Saturation;
use crate::fact::fixed::Count;
use crate::fact::matrix::Inspection;
use crate::fact::{Conclusion, Question};
use crate::matrix::{Board, Matrix};

/// That no pattern is all zeros.
pub(super) const PROPER: &str = "(by decide +kernel)";

/// Each arm names its question, since a conclusion of one form can answer several.
pub(super) fn prove(script: &mut Script) -> Result<Statement> {
    let fact = script.verified.fact();
    match (&fact.question, &fact.conclusion) {
        (Question::Fixed(_), Conclusion::Fixed(count)) => fixed(script, count),
        (Question::Inspect(matrix), Conclusion::Inspect(found)) => {
            inspection(script, matrix, found)
        }
        (Question::Bounded, Conclusion::Bounded(saturation)) => bounded(script, saturation),
        (Question::Game { from: Some(_), .. }, _) => uncovered("a game from a given position"),
        (&Question::Game { players, .. }, Conclusion::Game(ending)) => {
            game::ending(script, players, ending)
        }
        (Question::Weights(measure, board), Conclusion::Extreme(extreme)) => {
            weights::extreme(script, *measure, board, extreme)
        }
        (Question::Weights(_, board), Conclusion::Spectrum(spectrum)) => {
            weights::spectrum(script, board, spectrum)
        }
        (&Question::Formulas(measure), Conclusion::Formulas(formulas)) => {
            weights::formulas(script, measure, formulas)
        }
        (Question::Query(board, goal), Conclusion::Query(existence)) => {
            weights::query(script, board, *goal, existence)
        }
        (Question::Shaped(..), _) => uncovered("a shaped board"),
        _ => uncovered_evidence(script),
    }
}

/// If the evidence has a theorem of fixed count, proves `count`, and returns its instance for the
/// board or else for the sides of any board.
pub(super) fn count(script: &mut Script, board: Option<&Board>) -> Result<Option<String>> {
    for theorem in script.verified.every_board() {
        if let EveryBoard::FixedCount(theorem) = theorem {
            law::fixed_count(script, &theorem)?;
            let sides = board.map_or(script.names(), |board| board.sides().iter().join(" "));
            return Ok(Some(format!("(count {sides})")));
        }
    }
    Ok(None)
}

fn fixed(script: &mut Script, conclusion: &Count) -> Result<Statement> {
    match (conclusion, script.verified.fact().question.board()) {
        (Count::NotFixed { matrices }, _) => counterexample(script, matrices),
        (Count::Always { count: weight }, _) if count(script, None)?.is_some() => {
            let (names, sides, weight) = (script.names(), script.sides(), formula(weight));
            let says = format!(
                "∀ ({names} : Nat) (M : Matrix), M.sides = {sides} → M.Maximal patterns →
    M.weight = {weight}"
            );
            let note = "On every board, all maximal matrices have the same weight.";
            Ok(Statement::new(note, says, "count"))
        }
        (&Count::Fixed { weight }, Some(board)) => weights::fixed(script, board, weight),
        _ => uncovered_evidence(script),
    }
}

fn bounded(script: &mut Script, saturation: &Saturation) -> Result<Statement> {
    match saturation {
        Saturation::Bounded { upper, matrices: [witness], lines, .. } => {
            let boards = Boards::From(witness.board().sides());
            let marks = lines.iter().map(|run| run.start).collect_vec();
            Ok(Statement::new(
                "sat is bounded. That no smaller board has a witness is not stated here.",
                boards.each(&weights::attained(&boards.sides(), upper)),
                matrices::stretched(script, boards, witness, &marks)?,
            ))
        }
        Saturation::Linear { .. } => uncovered("a condition under which sat is linear"),
        Saturation::Open { .. } => uncovered("a board that has no witness"),
    }
}

pub(super) fn uncovered<T>(evidence: &str) -> Result<T> {
    fail!(Input, "Lean cannot check this certificate: it has no rule for {evidence}")
}

/// Names the evidence by the keys under which the certificate holds it, such as `game/table`.
pub(super) fn uncovered_evidence<T>(Script { verified, .. }: &Script) -> Result<T> {
    let evidence = serde_json::json!(verified.evidence());
    let (mut value, mut keys) = (&evidence, Vec::new());
    // A kind of evidence is an object's only key, and holds more evidence or is a bare word.
    let word = |value: &Value| value.as_str().filter(|word| !word.contains('.')).map(String::from);
    let nested = |value: &Value| value.is_object() || value.is_array() || word(value).is_some();
    while let Some(fields) = value.as_object()
        && let Ok((key, inner)) = fields.iter().filter(|(key, _)| *key != "opening").exactly_one()
        && nested(inner)
    {
        keys.push(key.clone());
        value = inner;
    }
    keys.extend(word(value));
    let (command, verdict) = (verified.fact().question.command(), verified.verdict());
    uncovered(&format!(
        "the evidence `{}` of `{command}` with the verdict `{verdict}`",
        keys.join("/")
    ))
}

fn counterexample(script: &mut Script, pair: &[Matrix; 2]) -> Result<Statement> {
    let (mut says, mut proofs) = (Vec::new(), Vec::new());
    for (name, matrix) in ["first", "second"].into_iter().zip(pair) {
        script.define(name, matrix)?;
        let (sides, weight) = (list(matrix.board().sides()), matrix.weight());
        says.push(format!(
            "({name}.sides = {sides} ∧ {name}.Maximal patterns ∧ {name}.weight = {weight})"
        ));
        let maximal = matrices::maximal(script, name, matrix)?;
        proofs.push(format!("⟨rfl, {maximal}, by decide +kernel⟩"));
    }
    let note = "The count is not fixed: two maximal matrices on one board differ in weight.";
    Ok(Statement::new(note, says.join(" ∧\n    "), format!("⟨{}⟩", proofs.join(",\n    "))))
}

fn inspection(script: &mut Script, matrix: &Matrix, found: &Inspection) -> Result<Statement> {
    script.define("matrix", matrix)?;
    script.import("Inspect");
    let (note, says, proof) = match found {
        Inspection::Contains { .. } => (
            "The matrix contains a pattern.",
            "¬ matrix.Avoids patterns",
            format!("Matrix.not_avoids {} (by decide +kernel)", matrices::copy(script, matrix)?),
        ),
        Inspection::Avoids { open, .. } => match open.cells.first() {
            Some(&cell) => {
                matrices::require_searchable(script, matrix.board().sides())?;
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
