//! A census by cropping, for `lean/Avoidsat/Census.lean`.

use itertools::Itertools;

use super::matrices::require_few;
use super::rules::uncovered;
use super::script::{Script, Statement};
use super::syntax::column;
use crate::error::{Result, require};
use crate::matrix::{Board, Matrix};
use crate::rules::Step;
use crate::rules::census::require_counterexample;
use crate::search::copies::choices;

/// Of the classes in the claim, and of all that the census meets. They bound Lean's memory.
const MOST_LISTED: usize = 2_000;
const MOST_MET: usize = 8_000;

pub(super) fn survivors(
    script: &mut Script,
    shape: &Board,
    empty_lines: bool,
    unrefuted: &[Matrix],
) -> Result<Statement> {
    let step = script.known.steps().last().map(|proved| proved.step());
    let (&[h, w], Some(Step::Census(census))) = (shape.sides(), step) else {
        return uncovered("a census in more than two dimensions");
    };
    let met = census.unrefuted.len() + census.counterexamples.len();
    let few = unrefuted.len() <= MOST_LISTED && met <= MOST_MET;
    require!(few, Limit, "this census has too many classes for Lean's kernel");
    let mut pairs = Vec::new();
    // The kernel has not looked at an entry that it had no use for.
    for (pattern, matrix) in &census.counterexamples {
        let [small, large] = [pattern, matrix].map(|either| either.board().sides());
        if small.len() == 2 && require_counterexample(pattern, matrix, script.stop).is_ok() {
            require_few(large.iter().zip(small).map(choices).product(), large)?;
            pairs.push(format!("({}, {})", binary(pattern), binary(matrix)));
        }
        script.stop.poll()?;
    }
    let (short, long, pairs) = (h.min(w), h.max(w), column(pairs));
    script.import("Census");
    script.state(format!("unrefuted : List Binary := {}", column(unrefuted.iter().map(binary))));
    script.data(format!("census : Census := ⟨{short}, {long}, {empty_lines}, unrefuted, {pairs}⟩"));
    script.add("theorem checked : census.Checked := by check_census");
    let full = if empty_lines { "NoEmptyOuterLine" } else { "NoEmptyLine" };
    Ok(Statement::new(
        "Only the listed classes can have fixed count. That they have it is not stated here.
The further terms are defined in `Avoidsat/Characterisation.lean` and `Avoidsat/Census/Terms.lean`.",
        format!(
            "∀ P : Matrix, P.UpTo {short} {long} → P.{full} → P.FixedCount →\n    P.Among unrefuted"
        ),
        "checked.among",
    ))
}

/// Such as `⟨2, 3, 0b110_011⟩`.
fn binary(matrix: &Matrix) -> String {
    let (sides, digits) = (matrix.board().sides(), matrix.to_string().replace('/', "_"));
    format!("⟨{}, 0b{digits}⟩", sides.iter().join(", "))
}
