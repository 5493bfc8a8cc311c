//! Statements about the weights of maximal matrices: ex, sat, the spectrum and single queries.

use std::fmt::Display;

use itertools::Itertools;

use super::board::{Among, weight_among};
use super::boards::Boards;
use super::statement::{PROPER, count, uncovered, uncovered_evidence};
use super::syntax::{expanded, formula, list};
use super::{Script, Statement, law, matrices};
use crate::certificate::EveryBoard;
use crate::certificate::formulas::{Inequality, Stretchable};
use crate::check::every_board::inequality::Summed;
use crate::check::every_board::stretchable;
use crate::encode::Goal;
use crate::encode::law::Relation;
use crate::error::Result;
use crate::fact::Measure;
use crate::fact::formulas::Formulas;
use crate::fact::matrix::Existence;
use crate::fact::weights::{Extreme, Spectrum};
use crate::matrix::Board;

/// One side of ex or sat: a weight, and a proof for each of the boards.
type Side = Option<(String, String)>;

pub(super) fn attained(sides: &str, weight: impl Display) -> String {
    format!("∃ M : Matrix, M.sides = {sides} ∧ M.Maximal patterns ∧ M.weight = {weight}")
}

fn bounded(measure: Measure, sides: &str, weight: impl Display) -> String {
    match measure {
        Measure::Ex => {
            format!("∀ M : Matrix, M.sides = {sides} → M.Avoids patterns → M.weight ≤ {weight}")
        }
        _ => format!("∀ M : Matrix, M.sides = {sides} → M.Maximal patterns → {weight} ≤ M.weight"),
    }
}

/// All maximal matrices on the board have this weight.
pub(super) fn fixed(script: &mut Script, board: &Board, weight: usize) -> Result<Statement> {
    let count = match count(script, Some(board))? {
        Some(count) => count,
        None => {
            weight_among(script, board, Among::Maximal, &format!("w = {weight}"), |w| w == weight)?
        }
    };
    Ok(both(script, &list(board.sides()), weight, &count))
}

fn both(script: &mut Script, sides: &str, weight: impl Display, count: &str) -> Statement {
    script.import("Extremal");
    Statement::new(
        "ex and sat are equal, so all maximal matrices have that weight.",
        format!("IsEx patterns {sides} {weight} ∧\n    IsSat patterns {sides} {weight}"),
        format!("extremes_of_count {PROPER} {count}"),
    )
}

pub(super) fn formulas(
    script: &mut Script,
    measure: Measure,
    found: &Formulas,
) -> Result<Statement> {
    let (mut attained, mut bound) = (&found.lower_bound, &found.upper_bound);
    if measure == Measure::Sat {
        (attained, bound) = (bound, attained);
    }
    if let (Some(count), Some(weight)) = (count(script, None)?, bound) {
        let (names, sides) = (script.names(), script.sides());
        let Statement { note, says, proof } =
            both(script, &sides, format!("({})", formula(weight)), &count);
        let says = format!("∀ {names} : Nat,\n    {says}");
        return Ok(Statement::new(note, says, format!("fun {names} => {proof}")));
    }
    let boards = Boards::From(&found.least);
    let proof = match (stretchable(script), script.patterns.single()) {
        (Some(s), _) => Some(matrices::stretched(script, boards, &s.matrix, &s.lines)?),
        (None, pattern) => pattern.map(|pattern| matrices::frame(script, boards, pattern)),
    };
    let attained = attained.as_ref().map(expanded).transpose()?.zip(proof);
    let proof = inequality(script, measure).map(|law| by_law(script, boards, &law)).transpose()?;
    let bound = bound.as_ref().map(expanded).transpose()?.zip(proof);
    between(script, measure, boards, attained, bound)
}

pub(super) fn extreme(
    script: &mut Script,
    measure: Measure,
    board: &Board,
    found: &Extreme,
) -> Result<Statement> {
    let boards = Boards::One(board.sides());
    // Evidence may hold a theorem of fixed count that its bounds do not use.
    let exact = found.lower == found.upper;
    if exact && let Some(count) = count(script, Some(board))? {
        return Ok(both(script, &boards.sides(), found.upper, &count));
    }
    let (best, bound) = if measure == Measure::Ex {
        (found.lower, found.upper)
    } else {
        (found.upper, found.lower)
    };
    let attained = example(script, board, best)?.map(|proof| (best.to_string(), proof));
    if exact && attained.is_none() {
        return uncovered("an exact value that no matrix in the certificate attains");
    }
    let gives = |law: &Inequality| {
        let sum = law.proof.law.weight(board.dimension());
        let useful =
            (1..=board.cells() as i128 * i128::from(law.entry.scale())).contains(&sum.value(board));
        useful && Summed { relation: law.entry, sum }.on(board) == bound
    };
    let proof = match inequality(script, measure).filter(gives) {
        Some(law) => by_law(script, boards, &law)?,
        None => by_refutation(script, measure, board, bound)?,
    };
    between(script, measure, boards, attained, Some((bound.to_string(), proof)))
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
            return uncovered_evidence(script);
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
    let (measure, weight) = match (goal, existence) {
        (Goal::Heavier(weight), Existence::Refuted {}) => (Measure::Ex, weight),
        (Goal::Lighter(weight), Existence::Refuted {}) => (Measure::Sat, weight),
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
    let proof = by_refutation(script, measure, board, weight)?;
    Ok(Statement::new(note, bounded(measure, &sides, weight), proof))
}

fn stretchable(script: &Script) -> Option<Stretchable> {
    script.verified.every_board().into_iter().find_map(|theorem| match theorem {
        EveryBoard::Stretchable(matrix) => Some(matrix),
        _ => None,
    })
}

fn inequality(script: &Script, measure: Measure) -> Option<Inequality> {
    let helps = |entry| matches!(entry, Relation::AtMost(_)) == (measure == Measure::Ex);
    script.verified.every_board().into_iter().find_map(|theorem| match theorem {
        EveryBoard::Inequality(law) if helps(law.entry) => Some(*law),
        _ => None,
    })
}

/// A proof that some maximal matrix on the board has this weight, if the evidence has one.
fn example(script: &mut Script, board: &Board, weight: usize) -> Result<Option<String>> {
    let boards = Boards::One(board.sides());
    let fits = |s: &Stretchable| {
        s.matrix.board().fits_in(board)
            && stretchable::weight(s).is_ok_and(|formula| formula.value(board) == weight as i128)
    };
    let framed =
        script.patterns.single().filter(|_| script.patterns.frame_weight(board) == Some(weight));
    let listed = script.verified.matrices().iter().find(|matrix| matrix.weight() == weight);
    Ok(match (framed, stretchable(script).filter(fits), listed) {
        (Some(pattern), _, _) => Some(matrices::frame(script, boards, pattern)),
        (_, Some(s), _) => Some(matrices::stretched(script, boards, &s.matrix, &s.lines)?),
        (_, _, listed) => listed.map(|matrix| matrices::exists(script, matrix)).transpose()?,
    })
}

fn by_law(script: &mut Script, boards: Boards, law: &Inequality) -> Result<String> {
    law::inequality(script, law)?;
    script.import("Extremal");
    let reduction = match (law.entry, &law.larger) {
        (Relation::AtMost(_), None) => "avoiders_of_maximal",
        (Relation::AtMost(_), Some(_)) => {
            "avoiders_of_larger (larger := larger) (by decide +kernel) <| avoiders_of_maximal"
        }
        _ => "id",
    };
    Ok(format!(
        "(by{}
  refine {reduction} fun M board maximal => ?_
  have sum := bound M board maximal rfl
  clear board maximal
  sum_rooms [boundLaw])",
        boards.opening()
    ))
}

fn by_refutation(
    script: &mut Script,
    measure: Measure,
    board: &Board,
    bound: usize,
) -> Result<String> {
    match measure {
        Measure::Ex => {
            weight_among(script, board, Among::Avoiders, &format!("w ≤ {bound}"), |w| w <= bound)
        }
        _ => weight_among(script, board, Among::Maximal, &format!("{bound} ≤ w"), |w| bound <= w),
    }
}

/// The value of ex or sat if both sides agree, and otherwise the sides that there are.
fn between(
    script: &mut Script,
    measure: Measure,
    boards: Boards,
    found: Side,
    bound: Side,
) -> Result<Statement> {
    let (sides, arguments) = (boards.sides(), boards.arguments());
    let exact =
        found.as_ref().zip(bound.as_ref()).filter(|(a, b)| a.0 == b.0).map(|(a, _)| a.0.clone());
    let found = found.map(|(weight, proof)| ("found", attained(&sides, weight), proof));
    let bound = bound.map(|(weight, proof)| ("limit", bounded(measure, &sides, weight), proof));
    let halves = found.into_iter().chain(bound).collect_vec();
    for (name, claim, proof) in &halves {
        script.add(format!("theorem {name} : {} :=\n  {proof}", boards.each(claim)));
    }
    let uses = halves.iter().map(|(name, ..)| format!("({name}{arguments})")).collect_vec();
    let (note, says, proof) = match (exact, halves.len()) {
        (_, 0) => return uncovered_evidence(script),
        (Some(weight), _) => {
            script.import("Extremal");
            let weight = if weight.contains(' ') { format!("({weight})") } else { weight };
            let (note, is, rule) = match measure {
                Measure::Ex => ("This is ex.", "IsEx", "isEx_of"),
                _ => ("This is sat.", "IsSat", "And.intro"),
            };
            (note, format!("{is} patterns {sides} {weight}"), format!("{rule} {}", uses.join(" ")))
        }
        (None, count) => (
            if measure == Measure::Ex { "What is known of ex." } else { "What is known of sat." },
            halves.iter().map(|(_, claim, _)| format!("({claim})")).join(" ∧\n    "),
            if count == 1 { uses.concat() } else { format!("⟨{}⟩", uses.join(", ")) },
        ),
    };
    let proof = if arguments.is_empty() { proof } else { format!("fun{arguments} => {proof}") };
    Ok(Statement::new(note, boards.each(&says), proof))
}
