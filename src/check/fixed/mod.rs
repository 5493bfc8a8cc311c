//! Checks the evidence about fixed count.

use itertools::Itertools;

use super::{Session, matrix, query};
use crate::certificate::fixed::{BoardProof, Evidence, ProvedBoard, Theorem};
use crate::certificate::{Claim, Command, RefutedQuery, Verdict};
use crate::encode::Goal;
use crate::encode::law::{Law, Signals, Weight, Window};
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Family, Size};

pub(super) fn check(session: &mut Session, stated: &Claim, evidence: &Evidence) -> Result<Claim> {
    let family = &stated.patterns;
    let claim = Claim::about(Command::Fixed, family, stated.size.clone());
    match evidence {
        Evidence::Counterexample => counterexample(session, stated, claim),
        Evidence::Theorem(proof) => {
            let weight = theorem(session, family, proof)?;
            explain_theorem(session, family, proof, &weight);
            match &stated.size {
                Size::Board(board) => Ok(fixed_at(session, claim, board, weight.on(board)?)),
                Size::All => Ok(claim.with_verdict(Verdict::Fixed)),
            }
        }
        Evidence::Board(proof) => {
            let board = stated.board()?;
            let (lower, upper) = bounds(session, "", family, board, proof)?;
            explain_board(session, family, proof);
            if let Some(weight) = lower.filter(|_| lower == upper) {
                return Ok(fixed_at(session, claim, board, weight));
            }
            session.conclude(format!("Unknown: fixed count on the {board} board was not settled."));
            let known = [("lower", lower), ("upper", upper)];
            Ok(known.into_iter().filter(|(_, w)| w.is_some()).fold(claim, |c, (k, w)| c.with(k, w)))
        }
        Evidence::Boards(boards) => {
            require!(stated.size == Size::All, Rejected, "a list of boards needs the size `all`");
            some_boards(session, claim, boards)
        }
    }
}

fn fixed_at(session: &mut Session, claim: Claim, board: &Board, weight: usize) -> Claim {
    session.conclude(format!("Fixed: every maximal {board} matrix has exactly {weight} ones."));
    claim.with_verdict(Verdict::Fixed).with("weight", weight)
}

fn counterexample(session: &mut Session, stated: &Claim, claim: Claim) -> Result<Claim> {
    let (board, matrices) = (stated.board()?, stated.matrices()?);
    let [first, second] = &matrices[..] else {
        fail!(Rejected, "a counterexample must list exactly two matrices");
    };
    let first = matrix::maximal(&stated.patterns, board, first)?;
    let second = matrix::maximal(&stated.patterns, board, second)?;
    require!(first != second, Rejected, "both matrices have weight {first}");
    session.conclude(format!(
        "Not fixed: maximal {board} matrices can have {first} or {second} ones."
    ));
    Ok(claim.with_verdict(Verdict::NotFixed).with("matrices", matrices))
}

fn some_boards(session: &mut Session, claim: Claim, boards: &[ProvedBoard]) -> Result<Claim> {
    let mut proved = Vec::new();
    for ProvedBoard { size, proof } in boards {
        claim.patterns.require_dimension_of(size)?;
        match bounds(session, &format!("{size}-"), &claim.patterns, size, proof)? {
            (Some(lower), Some(upper)) if lower == upper => proved.push((size, lower)),
            _ => fail!(Rejected, "the evidence does not settle the board {size}"),
        }
    }
    session.conclude("Unknown: neither a proof for every board nor a counterexample was found.");
    if !proved.is_empty() {
        let list = proved.iter().map(|(size, weight)| format!("{size} ({weight})")).join(", ");
        session.say(format!("The count is fixed on these boards, with these weights: {list}."));
    }
    let entry = |(size, weight)| serde_json::json!({ "size": size, "weight": weight });
    Ok(claim.with("boards", proved.into_iter().map(entry).collect_vec()))
}

/// The least and the most ones that the proof allows a maximal matrix on this board.
fn bounds(
    session: &mut Session,
    prefix: &str,
    family: &Family,
    board: &Board,
    proof: &BoardProof,
) -> Result<(Option<usize>, Option<usize>)> {
    let weight = match proof {
        BoardProof::NoRoom => {
            let fits = family.patterns().iter().any(|pattern| pattern.board().fits_in(board));
            require!(!fits, Rejected, "a pattern does fit on the {board} board");
            board.cells()
        }
        BoardProof::Law { signals, law, blocking, refutation } => {
            let formula = law.encode_on_board(signals, blocking, family, board)?;
            session.refuted(&format!("{prefix}law"), &formula, refutation)?;
            law.weight(board.dimension()).on(board)?
        }
        BoardProof::Counter { heavier, lighter } => {
            let mut half = |half: &Option<RefutedQuery>, goal: fn(usize) -> Goal| {
                let Some(half) = half else { return Ok(None) };
                let goal = goal(half.query.goal.weight().unwrap_or(0));
                let step = format!("{prefix}{}", goal.name());
                query::excluded(session, &step, family, board, goal, half).map(|()| goal.weight())
            };
            let upper = half(heavier, Goal::Heavier)?;
            return Ok((half(lighter, Goal::Lighter)?, upper));
        }
    };
    Ok((Some(weight), Some(weight)))
}

/// Confirms fixed count on every board, and returns the weight as a formula in the sides.
pub(crate) fn theorem(session: &mut Session, family: &Family, proof: &Theorem) -> Result<Weight> {
    let window = Window::new(family, &proof.signals, &proof.folds, &proof.law, &proof.window)?;
    let mut proved = Vec::new();
    for (number, stage) in (1..).zip(&proof.stages) {
        let step = format!("stage-{number}");
        let formula = window.encode_stage(&proved, &stage.lemmas, &stage.sweep);
        let formula = formula.map_err(|error| error.within(format_args!("step `{step}`")))?;
        session.refuted(&step, &formula, &stage.refutation)?;
        proved.extend(&stage.lemmas);
    }
    session.refuted("law", &window.encode_conclusion(&proved)?, &proof.conclusion)?;
    Ok(proof.law.weight(family.dimension()))
}

fn explain_theorem(session: &mut Session, family: &Family, proof: &Theorem, weight: &Weight) {
    let (names, margins) = (weight.side_names(), weight.margins());
    let needs = names.iter().zip(margins).filter(|&(_, margin)| margin > 1);
    let range = needs.map(|(name, margin)| format!("{name} >= {margin}")).join(" and ");
    let (board, expanded) = (names.join(" x "), weight.expanded());
    let formula =
        if range.is_empty() && names.len() == 2 { expanded.clone() } else { weight.to_string() };
    session.say(format!("Fixed on every board: a maximal {board} matrix has {formula} ones."));
    if !range.is_empty() {
        session.say(format!("For {range} that is {expanded}."));
    }
    session.text("formula", formula);
    explain_law(session, family, &proof.signals, &proof.law);
    let lemmas: usize = proof.stages.iter().map(|stage| stage.lemmas.len()).sum();
    let stages = proof.stages.len();
    session.say(format!("The law is proved by induction (lemmas: {lemmas}, stages: {stages})."));
}

fn explain_board(session: &mut Session, family: &Family, proof: &BoardProof) {
    match proof {
        BoardProof::NoRoom => session.say("No pattern fits on the board."),
        BoardProof::Law { signals, law, .. } => explain_law(session, family, signals, law),
        BoardProof::Counter { heavier, lighter } => {
            for half in heavier.iter().chain(lighter) {
                session.say(format!("There is no {}.", half.query.goal.describe()));
            }
        }
    }
}

fn explain_law(session: &mut Session, family: &Family, signals: &Signals, law: &Law) {
    let wording = law.wording(signals, family.dimension());
    session.say("The reason is a counting law. In a maximal matrix, each cell's entry X obeys");
    session.say(format!("  {}", wording.equation));
    wording.legend.iter().for_each(|line| session.say(format!("  {line}")));
    session.text("law", wording.equation);
}
