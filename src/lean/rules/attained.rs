//! Maximal matrices that exist, for `lean/Avoidsat/Inspect.lean`, `Stretch.lean` and `Frame.lean`.

use itertools::Itertools;

use super::{Rule, uncovered};
use crate::error::Result;
use crate::lean::boards::Boards;
use crate::lean::matrices::{copies, require_searchable, weighed};
use crate::lean::script::Script;
use crate::lean::syntax::{list, matrix as written};
use crate::matrix::Matrix;
use crate::rules::Lemma;
use crate::rules::stretchable::{Frame, Stretchable};
use crate::rules::witness::Witness;

/// The matrix that a step `example` or `cropped` shows to be maximal.
impl Rule for Matrix {
    fn prove(&self, script: &mut Script, _: &Lemma, _: Boards) -> Result<String> {
        let name = format!("weighs{}", self.weight());
        let weighed = weighed(script, &name, self)?;
        script.data(format!("{name} : Matrix := {}", written(self)));
        Ok(format!("⟨{name}, {weighed}⟩"))
    }
}

impl Rule for Stretchable {
    fn prove(&self, script: &mut Script, _: &Lemma, boards: Boards) -> Result<String> {
        stretched(script, boards, &self.matrix, &self.lines)
    }
}

impl Rule for Witness {
    fn prove(&self, script: &mut Script, lemma: &Lemma, boards: Boards) -> Result<String> {
        let Lemma::Witness { lines, .. } = lemma else { return uncovered("this witness") };
        stretched(script, boards, &self.0, &lines.clone().map(|run| run.start))
    }
}

impl Rule for Frame {
    fn prove(&self, script: &mut Script, _: &Lemma, boards: Boards) -> Result<String> {
        Ok(frame(script, boards))
    }
}

/// A proof that each of the boards has a maximal matrix of the weight in the goal: this one, with
/// its marked lines repeated.
fn stretched(
    script: &mut Script,
    boards: Boards,
    matrix: &Matrix,
    marks: &[usize],
) -> Result<String> {
    let sides = matrix.board().sides();
    let enough = script.patterns.extent().into_iter().map(|side| side - 1).collect_vec();
    let longer = sides.iter().zip(&enough).map(|(n, more)| n + more).collect_vec();
    require_searchable(script.patterns, &longer)?;
    let (copies, growth) =
        (copies(script, script.patterns, matrix)?, growth(marks, &matrix.points()));
    script.import("Stretch");
    script.data(format!(
        "stretchable : Stretchable := ⟨{},\n  {}, {}, {copies},\n  {growth}⟩",
        written(matrix),
        list(marks),
        list(enough)
    ));
    script.add("theorem stretches : stretchable.check patterns = true := by decide +kernel");
    let (opening, extra) = boards.beyond(sides);
    Ok(format!(
        "(by{opening}
  obtain ⟨M, board, maximal, weight⟩ := stretchable.sound stretches {extra}
  refine ⟨M, board, maximal, weight.trans ?_⟩
  sum_growth stretchable)"
    ))
}

/// The same for the frame of a single pattern.
pub(in crate::lean) fn frame(script: &mut Script, boards: Boards) -> String {
    let pattern = &script.patterns.patterns()[0];
    let root = pattern.points().swap_remove(0);
    let margins =
        root.iter().zip(pattern.board().sides()).map(|(i, k)| format!("({i}, {})", k - 1 - i));
    script.import("Frame");
    script.data(format!("margins : List (Nat × Nat) := {}", list(margins)));
    format!(
        "(by{}
  refine (frame (P := {}) {} margins (by decide +kernel) _ (by rfl)).imp
    fun M ⟨board, maximal, weight⟩ => ⟨board, maximal, ?_⟩
  clear board maximal
  sum_rooms [margins])",
        boards.opening(),
        written(pattern),
        list(root)
    )
}

/// The `Growth` of the ones, on the last axes.
fn growth(marks: &[usize], ones: &[Vec<usize>]) -> String {
    let Some((&mark, rest)) = marks.split_first() else { return format!(".weight {}", ones.len()) };
    let marked = ones.iter().filter(|one| one[one.len() - marks.len()] == mark).cloned();
    format!(".axis ({}) ({})", growth(rest, ones), growth(rest, &marked.collect_vec()))
}
