//! Statements about the weights of maximal matrices: ex, sat, the spectrum and single queries.

use std::fmt::Display;

use itertools::Itertools;

use super::boards::Boards;
use super::claim::{PROPER, count};
use super::refutation::{Among, weight_among};
use super::rules::{self, uncovered};
use super::script::{Script, Statement};
use super::syntax::{expanded, formula, list};
use crate::claim::formulas::Formulas;
use crate::claim::matrix::Existence;
use crate::claim::weights::{Extreme, Spectrum};
use crate::encode::Goal;
use crate::encode::law::Weight;
use crate::error::Result;
use crate::matrix::{Board, Objective};
use crate::rules::{Lemma, Proved};

/// One side of ex or sat: a weight, and a proof for each of the boards.
type Side = Option<(String, String)>;

pub(super) fn attained(sides: &str, weight: impl Display) -> String {
    format!("∃ M : Matrix, M.sides = {sides} ∧ M.Maximal patterns ∧ M.weight = {weight}")
}

fn bounded(objective: Objective, sides: &str, weight: impl Display) -> String {
    match objective {
        Objective::Ex => {
            format!("∀ M : Matrix, M.sides = {sides} → M.Avoids patterns → M.weight ≤ {weight}")
        }
        _ => format!("∀ M : Matrix, M.sides = {sides} → M.Maximal patterns → {weight} ≤ M.weight"),
    }
}

/// All maximal matrices on the board have this weight.
pub(super) fn fixed(script: &mut Script, board: &Board, weight: usize) -> Result<Statement> {
    let sides = list(board.sides());
    Ok(Statement::new(
        "ex and sat are equal, so all maximal matrices have that weight.",
        format!("IsEx patterns {sides} {weight} ∧\n    IsSat patterns {sides} {weight}"),
        both(script, board, weight)?,
    ))
}

/// A proof of `IsEx ∧ IsSat`, where the count is fixed.
fn both(script: &mut Script, board: &Board, weight: usize) -> Result<String> {
    let count = match count(script, Some(board))? {
        Some(count) => count,
        None => {
            weight_among(script, board, Among::Maximal, &format!("w = {weight}"), |w| w == weight)?
        }
    };
    script.import("Extremal");
    Ok(format!("(extremes_of_count (w := {weight}) {PROPER} {count})"))
}

/// The statement that ex or sat has this value, and its place in `IsEx ∧ IsSat`.
fn is(objective: Objective, sides: &str, weight: &str) -> (&'static str, String, usize) {
    let weight = if weight.contains(' ') { format!("({weight})") } else { weight.into() };
    match objective {
        Objective::Ex => ("This is ex.", format!("IsEx patterns {sides} {weight}"), 1),
        _ => ("This is sat.", format!("IsSat patterns {sides} {weight}"), 2),
    }
}

/// A lower and an upper bound, as the one that is attained and the one that is not beaten.
fn by_role<T>(objective: Objective, lower: T, upper: T) -> (T, T) {
    if objective == Objective::Ex { (lower, upper) } else { (upper, lower) }
}

pub(super) fn formulas(
    script: &mut Script,
    objective: Objective,
    found: &Formulas,
) -> Result<Statement> {
    let (attained, bound) = by_role(objective, &found.lower_bound, &found.upper_bound);
    if let (Some(count), Some(weight)) = (count(script, None)?, bound) {
        script.import("Extremal");
        let (names, (note, says, half)) =
            (script.names(), is(objective, &script.sides(), &formula(weight)));
        let proof = format!("fun {names} => (extremes_of_count {PROPER} {count}).{half}");
        return Ok(Statement::new(note, format!("∀ {names} : Nat,\n    {says}"), proof));
    }
    let (boards, steps, exact) =
        (Boards::From(&found.least), script.known.steps(), attained == bound);
    // An exact claim is stated whole or not at all.
    let mut side = |weight: &Option<Weight>, step: Option<&Proved>| {
        let given = weight.as_ref().zip(step.filter(|step| exact || rules::is_covered(step)));
        given
            .map(|(weight, step)| Ok((expanded(weight)?, rules::prove(script, step, boards)?)))
            .transpose()
    };
    let attained: Result<Side> =
        side(attained, steps.iter().find(|s| s.lemma().attained().is_some()));
    let bound = side(bound, steps.iter().find(|s| matches!(s.lemma(), Lemma::Bound(_))));
    between(script, objective, boards, attained?, bound?)
}

pub(super) fn extreme(
    script: &mut Script,
    objective: Objective,
    board: &Board,
    found: &Extreme,
) -> Result<Statement> {
    let (boards, (best, bound)) =
        (Boards::One(board.sides()), by_role(objective, found.lower, found.upper));
    let by_count = script.known.count().is_some();
    let attained = if by_count { None } else { example(script, board, best)? };
    if attained.is_none() && best == bound {
        if script.known.possible(&board.into()).only().is_none() {
            return uncovered("an exact value that no matrix in the certificate attains");
        }
        let (note, says, half) = is(objective, &boards.sides(), &best.to_string());
        return Ok(Statement::new(note, says, format!("{}.{half}", both(script, board, best)?)));
    }
    // The kernel also cuts a law's sum down to the board, which Lean's rule does not.
    let gives = |step: &&Proved| match step.lemma() {
        Lemma::Bound(law) if law.objective == objective && rules::is_covered(step) => {
            let most = board.cells() as i128 * i128::from(law.relation.scale());
            (1..=most).contains(&law.sum.value(board)) && law.on(board) == bound
        }
        _ => false,
    };
    let proof = match script.known.steps().iter().find(gives) {
        Some(law) => rules::prove(script, law, boards)?,
        None => by_refutation(script, objective, board, bound)?,
    };
    let attained = attained.map(|proof| (best.to_string(), proof));
    between(script, objective, boards, attained, Some((bound.to_string(), proof)))
}

pub(super) fn spectrum(script: &mut Script, board: &Board, found: &Spectrum) -> Result<Statement> {
    let (sides, weights) = (list(board.sides()), &found.weights);
    match weights[..] {
        _ if !found.undecided.is_empty() => return uncovered("a spectrum with undecided weights"),
        [weight] => return fixed(script, board, weight),
        _ => {}
    }
    let mut examples = "nofun".to_owned();
    for &weight in weights.iter().rev() {
        let Some(proof) = example(script, board, weight)? else {
            return uncovered("a weight that no matrix in the certificate has");
        };
        examples = format!("List.forall_mem_cons.2 ⟨{proof},\n    {examples}⟩");
    }
    let (listed, occurs) = (list(weights), attained(&sides, "w"));
    let property = format!("w ∈ {listed}");
    let only = weight_among(script, board, Among::Maximal, &property, |w| weights.contains(&w))?;
    script.add(format!("theorem all : ∀ {property}, {occurs} :=\n  {examples}"));
    script.add(format!(
        "theorem only : ∀ M : Matrix, M.sides = {sides} → M.Maximal patterns → M.weight ∈ {listed} :=
  {only}"
    ));
    Ok(Statement::new(
        "These are the weights of the maximal matrices on this board.",
        format!("∀ w : Nat, {property} ↔\n    {occurs}"),
        "fun w => ⟨all w, fun ⟨M, board, maximal, weight⟩ => weight ▸ only M board maximal⟩",
    ))
}

pub(super) fn query(
    script: &mut Script,
    board: &Board,
    goal: Goal,
    existence: &Existence,
) -> Result<Statement> {
    let (sides, note) = (list(board.sides()), "The query has no solution.");
    let (objective, weight) = match (goal, existence) {
        (Goal::Heavier(weight), Existence::Refuted {}) => (Objective::Ex, weight),
        (Goal::Lighter(weight), Existence::Refuted {}) => (Objective::Sat, weight),
        (Goal::Maximal(Some(weight)), Existence::Refuted {}) => {
            return Ok(Statement::new(
                note,
                format!(
                    "∀ M : Matrix, M.sides = {sides} → M.Maximal patterns → M.weight ≠ {weight}"
                ),
                weight_among(script, board, Among::Maximal, &format!("w ≠ {weight}"), |w| {
                    w != weight
                })?,
            ));
        }
        _ => {
            return uncovered(&format!(
                "a `{}` query that is {}",
                goal.name(),
                existence.verdict()
            ));
        }
    };
    let proof = by_refutation(script, objective, board, weight)?;
    Ok(Statement::new(note, bounded(objective, &sides, weight), proof))
}

/// A proof that some maximal matrix on the board has this weight, if Lean can follow one.
fn example(script: &mut Script, board: &Board, weight: usize) -> Result<Option<String>> {
    let boards = Boards::One(board.sides());
    // The frame costs Lean least, and needs no step.
    if script.patterns.single().is_some() && script.patterns.frame_weight(board) == Some(weight) {
        return Ok(Some(rules::frame(script, boards)));
    }
    let examples = script.known.examples(Objective::Sat, &board.into());
    let mut steps = examples.filter(|found| found.0 == weight).map(|(_, _, step)| step);
    let is_example = |step: &&Proved| !matches!(step.lemma(), Lemma::Count(_));
    let step = steps.find(|step| is_example(step) && rules::is_covered(step));
    step.map(|step| rules::prove(script, step, boards)).transpose()
}

fn by_refutation(
    script: &mut Script,
    objective: Objective,
    board: &Board,
    bound: usize,
) -> Result<String> {
    match objective {
        Objective::Ex => {
            weight_among(script, board, Among::Avoiders, &format!("w ≤ {bound}"), |w| w <= bound)
        }
        _ => weight_among(script, board, Among::Maximal, &format!("{bound} ≤ w"), |w| bound <= w),
    }
}

/// The value of ex or sat if both sides agree, and otherwise the sides that there are.
fn between(
    script: &mut Script,
    objective: Objective,
    boards: Boards,
    found: Side,
    bound: Side,
) -> Result<Statement> {
    let (sides, arguments) = (boards.sides(), boards.arguments());
    let exact =
        found.as_ref().zip(bound.as_ref()).filter(|(a, b)| a.0 == b.0).map(|(a, _)| a.0.clone());
    let found = found.map(|(weight, proof)| ("found", attained(&sides, weight), proof));
    let bound = bound.map(|(weight, proof)| ("limit", bounded(objective, &sides, weight), proof));
    let halves = found.into_iter().chain(bound).collect_vec();
    for (name, claim, proof) in &halves {
        script.add(format!("theorem {name} : {} :=\n  {proof}", boards.each(claim)));
    }
    let uses = halves.iter().map(|(name, ..)| format!("({name}{arguments})")).collect_vec();
    let (note, says, proof) = match (exact, halves.len()) {
        (_, 0) => return uncovered("either bound of this answer"),
        (Some(weight), _) => {
            script.import("Extremal");
            let (note, says, half) = is(objective, &sides, &weight);
            (note, says, format!("{} {}", ["isEx_of", "And.intro"][half - 1], uses.join(" ")))
        }
        (None, count) => (
            ["One bound. Any other that the claim has is not stated here.", "Two bounds."]
                [count - 1],
            halves.iter().map(|(_, claim, _)| format!("({claim})")).join(" ∧\n    "),
            if count == 1 { uses.concat() } else { format!("⟨{}⟩", uses.join(", ")) },
        ),
    };
    let proof = if arguments.is_empty() { proof } else { format!("fun{arguments} => {proof}") };
    Ok(Statement::new(note, boards.each(&says), proof))
}
