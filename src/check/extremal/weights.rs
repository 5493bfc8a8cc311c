//! Claims about the weights of maximal matrices on one board: `ex`, `sat` and `spectrum`.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{rank, steps};
use crate::certificate::extremal::{Rule, Weights};
use crate::certificate::fixed::Theorem;
use crate::certificate::{Claim, Command, Verdict};
use crate::check::{Session, fixed, matrix};
use crate::encode::Goal;
use crate::error::{Result, fail, require};

/// The weights that are not ruled out: `least` to `most`, but for the gaps.
pub(crate) struct Possible {
    pub least: usize,
    pub most: usize,
    gaps: BTreeSet<usize>,
}

impl Possible {
    /// What is left of `least..=most` when no matrix meets any of these goals.
    pub fn new(mut least: usize, mut most: usize, refuted: impl Iterator<Item = Goal>) -> Self {
        let mut gaps = BTreeSet::new();
        for goal in refuted {
            match goal {
                Goal::Lighter(weight) => least = least.max(weight),
                Goal::Maximal(weight) => gaps.extend(weight),
                Goal::Heavier(_) | Goal::Witness => {}
            }
        }
        while least < most && gaps.contains(&least) {
            least += 1;
        }
        while least < most && gaps.contains(&most) {
            most -= 1;
        }
        Self { least, most, gaps }
    }

    pub fn weights(&self) -> impl Iterator<Item = usize> + '_ {
        (self.least..=self.most).filter(|weight| !self.gaps.contains(weight))
    }
}

pub(super) fn by_law(session: &mut Session, stated: &Claim, theorem: &Theorem) -> Result<Claim> {
    let formula = fixed::theorem(session, &stated.patterns, theorem)?;
    let weight = formula.on(stated.board()?)?;
    let sides = formula.side_names().join(" x ");
    session.say(format!("By a counting law, every maximal {sides} matrix has {formula} ones."));
    let possible = Possible::new(weight, weight, std::iter::empty());
    conclude(session, stated, &possible, Some(weight))
}

pub(super) fn check(session: &mut Session, stated: &Claim, evidence: &Weights) -> Result<Claim> {
    let (family, board) = (&stated.patterns, stated.board()?);
    if stated.command == Command::Spectrum {
        // The weights that are left open are listed one by one.
        board.require_listable()?;
    }
    require!(
        stated.command != Command::Sat || evidence.steps.is_empty(),
        Rejected,
        "bounds from smaller boards hold for ex only, not for sat"
    );
    let most = steps::check(session, family, board, &evidence.steps)?;
    if let Some(least) = evidence.rank {
        let shown = rank::bound(family, board, || session.poll())?;
        require!(least <= shown, Rejected, "the rank shows only sat >= {shown}, not {least}");
    }
    for exclusion in &evidence.excluded {
        let goal = exclusion.query.goal;
        if !matches!(goal, Goal::Lighter(_) | Goal::Maximal(Some(_))) {
            fail!(Rejected, "`excluded` may not hold a query about any {}", goal.describe());
        }
        super::refuted(session, family, board, exclusion)?;
    }
    describe(session, evidence);
    let refuted = evidence.excluded.iter().map(|exclusion| exclusion.query.goal);
    let possible = Possible::new(evidence.rank.unwrap_or(0), most, refuted);
    conclude(session, stated, &possible, family.frame_weight(board))
}

/// Checks the claim's matrices and states the answer. Some maximal matrix is known to have the
/// weight `attained`, which stands in for a matrix that is too large to list or to check.
fn conclude(
    session: &mut Session,
    stated: &Claim,
    possible: &Possible,
    attained: Option<usize>,
) -> Result<Claim> {
    let (family, board, command) = (&stated.patterns, stated.board()?, stated.command);
    let matrices = stated.matrices()?;
    let mut weights = Vec::new();
    for matrix in &matrices {
        session.poll()?;
        weights.push(match command {
            Command::Ex => matrix::avoider(family, board, matrix).map(|_| matrix.weight())?,
            _ => matrix::maximal(family, board, matrix)?,
        });
    }
    if weights.is_empty() {
        weights.extend(attained);
    }
    let claim = if command == Command::Spectrum {
        spectrum(session, stated, possible, &weights)?
    } else {
        require!(weights.len() <= 1, Rejected, "the claim may list only one matrix");
        extreme(session, stated, possible, weights.first().copied())?
    };
    Ok(claim.with("matrices", matrices))
}

fn extreme(
    session: &mut Session,
    stated: &Claim,
    possible: &Possible,
    found: Option<usize>,
) -> Result<Claim> {
    let (board, command) = (stated.board()?, stated.command);
    let (lower, upper, meaning) = match command {
        Command::Ex => (found.unwrap_or(0), possible.most, "most ones in an avoider"),
        _ => (possible.least, found.unwrap_or(board.cells()), "fewest ones in a maximal matrix"),
    };
    let claim = stated.blank().with("lower", lower).with("upper", upper);
    if lower != upper {
        session
            .conclude(format!("{lower} <= {command}({board}) <= {upper}; the value is unknown."));
        return Ok(claim);
    }
    session.conclude(format!("{command}({board}) = {lower}, the {meaning}."));
    Ok(claim.with_verdict(Verdict::Exact))
}

fn spectrum(
    session: &mut Session,
    stated: &Claim,
    possible: &Possible,
    weights: &[usize],
) -> Result<Claim> {
    let rising = weights.is_sorted_by(|a, b| a < b);
    require!(rising, Rejected, "the matrices must be listed by strictly rising weight");
    let open = possible.weights().filter(|w| weights.binary_search(w).is_err()).collect_vec();
    let (board, found) = (stated.board()?, runs(weights));
    let claim = stated.blank().with("weights", weights).with("undecided", &open);
    if !open.is_empty() {
        let open = runs(&open);
        session
            .conclude(format!("Weights of maximal {board} matrices: {found}; undecided: {open}."));
        return Ok(claim);
    }
    session.conclude(format!("Weights of maximal {board} matrices: {found}, and no other."));
    Ok(claim.with_verdict(Verdict::Exact))
}

/// Rising numbers, as in `7, 9 to 12`.
fn runs(numbers: &[usize]) -> String {
    let run = |run: &[usize]| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        _ => run.iter().join(", "),
    };
    if numbers.is_empty() {
        return "none found".into();
    }
    numbers.chunk_by(|a, b| a + 1 == *b).map(run).join(", ")
}

fn describe(session: &mut Session, evidence: &Weights) {
    let by_solver = evidence.steps.iter().filter(|s| matches!(s.by, Rule::Refuted(_))).count();
    let parts = [
        (by_solver + evidence.excluded.len(), "refutation"),
        (evidence.steps.len() - by_solver, "arithmetic step"),
        (evidence.rank.iter().len(), "rank bound"),
    ];
    let parts = parts.iter().filter(|part| part.0 > 0);
    let text = parts.map(|(n, what)| format!("{n} {what}{}", if *n == 1 { "" } else { "s" }));
    let text = text.collect_vec().join(", ");
    if !text.is_empty() {
        session.say(format!("Checked: {text}."));
    }
}
