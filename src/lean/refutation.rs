//! Refutations on one board, for `lean/Avoidsat/Board.lean`.
//!
//! They stand in for every rule about one board. Lean builds a plain formula of its own. The same
//! one is built here, clause for clause, and solved.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::script::{Refutation, Script};
use super::syntax::list;
use crate::encode::{Cnf, Counter, Lit};
use crate::error::{ErrorKind, Result, fail, require};
use crate::formats::lrat::{self, Reader, Step, Steps};
use crate::lrat::Attachment;
use crate::matrix::{Board, Family, Matrix, copy_count};
use crate::rules::{Known, Step as Rule};
use crate::solve::{Context, Outcome, Tuning};

const MOST_CELLS: usize = 400;
const MOST_CLAUSES: f64 = 500_000.0;
/// The proofs of so many conflicts take some tens of megabytes.
const MOST_CONFLICTS: u32 = 150_000;

/// Which matrices a refutation speaks of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Among {
    Avoiders,
    Maximal,
    /// The maximal matrices that have a 1 in this cell.
    MaximalWith(usize),
}

/// Each variable says that at least so many of these cells are 1.
#[derive(Default)]
struct Formula {
    variables: FxHashMap<(usize, Vec<usize>), Lit>,
    clauses: Vec<Vec<Lit>>,
}

/// Returns a proof that all these matrices have the `property`, which speaks of their weight `w`
/// and holds of the weights that are `allowed`.
pub(super) fn weight_among(
    script: &mut Script,
    board: &Board,
    among: Among,
    property: &str,
    allowed: impl Fn(usize) -> bool,
) -> Result<String> {
    require_small(script.patterns, board, among)?;
    let allowed = (0..=board.cells()).filter(|&weight| allowed(weight)).collect_vec();
    let given = if let Among::MaximalWith(cell) = among { Some(cell) } else { None };
    let refute = |context| {
        let mut formula = Formula::default();
        let copies = copies(script.patterns, board);
        for copy in &copies {
            formula.add(copy.iter().map(|cell| (1, std::slice::from_ref(cell), false)));
        }
        for cell in (0..board.cells()).filter(|_| among != Among::Avoiders) {
            formula.filled(&copies, cell);
        }
        given.iter().for_each(|&cell| formula.add([(1, &[cell][..], true)]));
        let (all, counter) = formula.count(board, &counter(script.known, board));
        allowed.iter().for_each(|&k| formula.add([(k, &all[..], false), (k + 1, &all[..], true)]));
        formula.refute(context, board).map(|proof| (proof, counter))
    };
    let (proof, counter) = script.solver.map(refute).transpose()?.unwrap_or_default();
    // Lake does not see a change in an included file, but it does see a new name.
    let file = format!("refutation-{}.lrat", &blake3::hash(&proof).to_hex()[..16]);
    let name = format!("query{}", script.refutations.len() + 1);
    script.import("Board");
    script.add(format!(
        "def {name} : Query := ⟨patterns, {}, {},\n  {}, {},\n  {counter}⟩",
        list(board.sides()),
        among != Among::Avoiders,
        list(given.map(|cell| list(board.point(cell)))),
        list(allowed),
    ));
    script.add(format!("def {name}Proof : String := include_str \"{file}\""));
    script.add(format!(
        "theorem {name}Refuted : {name}.check {name}Proof = true := by native_decide"
    ));
    script.refutations.push(Refutation { theorem: format!("{name}Refuted"), file, text: proof });
    let (hypotheses, uses) = match among {
        Among::Avoiders => ("avoids", "avoids nofun nofun"),
        Among::Maximal => ("maximal", "maximal.1 (fun _ => maximal) nofun"),
        Among::MaximalWith(_) => ("maximal given", "maximal.1 (fun _ => maximal) given"),
    };
    Ok(format!(
        "(fun M board {hypotheses} => (by decide +kernel : ∀ w ∈ {name}.allowed, {property}) M.weight
    ({name}.sound _ {name}Refuted M board {uses}))"
    ))
}

fn require_small(family: &Family, board: &Board, among: Among) -> Result<()> {
    let clauses = |pattern: &Matrix| {
        let each = if among == Among::Avoiders { 1 } else { pattern.weight().pow(2) };
        let full = Matrix::from_fn(pattern.board(), |_| true)?;
        Ok(copy_count(&full, board) * each as f64)
    };
    let small = board.cells() <= MOST_CELLS
        && family.patterns().iter().map(clauses).sum::<Result<f64>>()? <= MOST_CLAUSES;
    require!(small, Limit, "Lean's formula for the {board} board would be too large");
    Ok(())
}

/// Every choice of lines for a shape, in the order of Lean's `placements`.
pub(super) fn placements(
    shape: &[usize],
    sides: &[usize],
) -> impl Iterator<Item = Vec<Vec<usize>>> {
    sides.iter().zip(shape).map(|(&n, &k)| (0..n).combinations(k)).multi_cartesian_product()
}

/// The cell on which a placement puts a point.
pub(super) fn landing(board: &Board, lines: &[Vec<usize>], point: &[usize]) -> usize {
    board.cell(&point.iter().zip(lines).map(|(&i, lines)| lines[i]).collect_vec())
}

fn copies(family: &Family, board: &Board) -> Vec<Vec<usize>> {
    let of = |pattern: &Matrix| {
        let points = pattern.points();
        let copy = |lines: Vec<_>| points.iter().map(|p| landing(board, &lines, p)).collect();
        placements(pattern.board().sides(), board.sides()).map(copy).collect_vec()
    };
    family.patterns().iter().flat_map(of).collect()
}

/// The counter of the last refutation on this board, since the search chose it for being quick.
/// Failing that, one that counts by rows.
fn counter(known: &Known, board: &Board) -> Counter {
    let chosen = known.steps().iter().rev().find_map(|proved| match proved.step() {
        Rule::Refuted(refuted) if refuted.on == board.into() => refuted.query.counter.clone(),
        _ => None,
    });
    chosen.unwrap_or_else(|| {
        let rows = (1..=board.cells()).map(Counter::Cell).chunks(board.stride(0));
        Counter::Sum(rows.into_iter().map(|row| Counter::Sum(row.collect())).collect())
    })
}

impl Formula {
    fn add<'c>(&mut self, clause: impl IntoIterator<Item = (usize, &'c [usize], bool)>) {
        let mut literal = |(least, cells, holds): (usize, &[usize], bool)| {
            let next = self.variables.len() as Lit + 1;
            let variable = *self.variables.entry((least, cells.into())).or_insert(next);
            if holds { variable } else { -variable }
        };
        let clause = clause.into_iter().map(&mut literal).collect();
        self.clauses.push(clause);
    }

    fn filled(&mut self, copies: &[Vec<usize>], cell: usize) {
        let rest = |copy: &Vec<usize>| copy.iter().copied().filter(|&c| c != cell).collect_vec();
        let rests = copies.iter().filter(|copy| copy.contains(&cell)).map(rest).collect_vec();
        let full = rests.iter().map(|rest| (rest.len(), &rest[..], true));
        self.add([(1, &[cell][..], true)].into_iter().chain(full));
        for (rest, &other) in rests.iter().flat_map(|rest| rest.iter().map(move |c| (rest, c))) {
            self.add([(rest.len(), &rest[..], false), (1, &[other][..], true)]);
        }
    }

    /// Adds a counter's clauses. Returns its cells, and the counter as a Lean term.
    fn count(&mut self, board: &Board, counter: &Counter) -> (Vec<usize>, String) {
        let parts = match counter {
            Counter::Cell(number) => {
                self.bounds(&[number - 1]);
                return (vec![number - 1], format!(".cell {}", list(board.point(number - 1))));
            }
            Counter::Sum(parts) => parts,
        };
        let (mut a, mut written) = (Vec::new(), String::new());
        for part in parts {
            let (b, right) = self.count(board, part);
            if a.is_empty() {
                (a, written) = (b, right);
            } else if !b.is_empty() {
                (a, written) = (self.adder(&a, &b), format!(".sum ({written}) ({right})"));
            }
        }
        (a, written)
    }

    fn bounds(&mut self, cells: &[usize]) {
        self.add([(0, cells, true)]);
        self.add([(cells.len() + 1, cells, false)]);
        (0..cells.len()).for_each(|k| self.add([(k + 1, cells, false), (k, cells, true)]));
    }

    fn adder(&mut self, a: &[usize], b: &[usize]) -> Vec<usize> {
        let both = [a, b].concat();
        self.bounds(&both);
        for (i, j) in (0..=a.len()).cartesian_product(0..=b.len()) {
            self.add([(i, a, false), (j, b, false), (i + j, &both[..], true)]);
            self.add([(i + 1, a, true), (j + 1, b, true), (i + j + 1, &both[..], false)]);
        }
        both
    }

    /// An LRAT proof, as text.
    fn refute(&self, context: &Context, board: &Board) -> Result<Vec<u8>> {
        // The solver is given no tautology and no repeated literal, so its clauses are renumbered.
        let (mut cnf, mut numbers) = (Cnf::with_variables(self.variables.len()), Vec::new());
        for (number, clause) in (1..).zip(&self.clauses) {
            let clause = clause.iter().copied().unique().collect_vec();
            if clause.iter().map(|literal| literal.abs()).all_unique() {
                cnf.push(&clause);
                numbers.push(number);
            }
        }
        let tuning = Tuning { conflicts: Some(MOST_CONFLICTS), ..Tuning::COUNTING };
        match context.solve_with("lean", &cnf, &[], &tuning) {
            Ok(Outcome::Refuted(proof)) => renumbered(&proof, numbers, self.clauses.len()),
            Ok(Outcome::Model(_)) => fail!(Rejected, "Lean's formula for {board} has a solution"),
            Err(error) if error.kind() == ErrorKind::Stopped => {
                context.stop.poll()?;
                fail!(
                    Limit,
                    "Lean has no rule for growing, strips, sweeps or shortcuts, and its plain \
                     formula for the {board} board was not refuted in {MOST_CONFLICTS} conflicts"
                )
            }
            Err(error) => Err(error),
        }
    }
}

/// Lean's checker wants no gaps between the numbers of the steps.
fn renumbered(proof: &Attachment, inputs: Vec<i64>, mut latest: usize) -> Result<Vec<u8>> {
    let mut numbers: FxHashMap<i64, i64> = (1..).zip(inputs).collect();
    let (mut reader, mut step, mut text) =
        (Reader::new(proof.open()?, true), Step::default(), vec![]);
    while reader.next_step(&mut step)? {
        let renamed = |hint: &i64| numbers.get(&hint.abs()).map(|number| number * hint.signum());
        step.hints = step.hints.iter().filter_map(renamed).collect();
        if !step.deletion {
            latest += 1;
            numbers.insert(step.id as i64, latest as i64);
        }
        step.id = latest as u64;
        if !(step.deletion && step.hints.is_empty()) {
            lrat::write_text(&step, &mut text).expect("writing to memory cannot fail");
        }
    }
    Ok(text)
}
