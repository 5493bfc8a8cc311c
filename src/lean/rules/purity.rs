//! Fixed count from pure blocks, for `lean/Avoidsat/Blocks.lean`.

use super::Rule;
use crate::encode::law::Weight;
use crate::error::{Result, require};
use crate::lean::boards::Boards;
use crate::lean::script::Script;
use crate::lean::syntax::{column, formula, list, packed};
use crate::rules::purity::{Pure, PureCount, Reason};
use crate::rules::{Lemma, Proved, Step};

/// Of the patterns of all steps together.
const MOST_CELLS: usize = 8192;

impl Rule for PureCount {
    fn prove(&self, script: &mut Script, _: &Lemma, _: Boards) -> Result<String> {
        let pure = script.known.steps().iter().map(Proved::step).filter_map(|step| match step {
            Step::Pure(pure) => Some(pure),
            _ => None,
        });
        let cells: usize = pure.clone().map(|step| step.pattern.board().cells()).sum();
        require!(cells <= MOST_CELLS, Limit, "the blocks have too many cells for Lean's kernel");
        let steps = column(pure.rev().map(written).collect::<Result<Vec<_>>>()?);
        let weight = formula(&Weight::less_boxes(script.patterns.patterns()[0].board().sides()));
        let (names, sides, reversed) = (script.names(), script.sides(), list(&self.reversed));
        script.import("Blocks");
        script.data(format!("steps : List Blocks.Step := {steps}"));
        script.add("theorem checked : Blocks.check steps = true := by decide +kernel");
        script.add(format!(
            "theorem count ({names} : Nat) (M : Matrix) (board : M.sides = {sides})
    (maximal : M.Maximal patterns) : M.weight = {weight} := by
  simpa [boxes, Nat.mul_assoc] using
    Blocks.weight steps {reversed} board maximal rfl checked (by decide +kernel)"
        ));
        Ok("count".into())
    }
}

fn written(Pure { pattern, on, by }: &Pure) -> Result<String> {
    let last = pattern.board().sides()[1] - 1;
    let reason = match by {
        Reason::Line => ".line".into(),
        Reason::Plain { up, down } => format!(".plain {up} {}", down.unwrap_or(last)),
        Reason::Holed { hole } => format!(".holed {hole}"),
        Reason::Bent { down } => format!(".bent {}", down.unwrap_or(last)),
        Reason::Decreasing => ".decreasing".into(),
        Reason::Sum(sizes) => format!(".sum {}", list(sizes.iter().map(|size| list(size.sides())))),
        Reason::Image(image) => format!(".image {} {}", list(&image.axes), list(&image.flipped)),
        Reason::Layer { axis } => format!(".layer {axis}"),
        Reason::Margins => {
            let (first, part) = pattern.trimmed()?;
            format!(".margins {} {}", list(first), list(part.board().sides()))
        }
    };
    Ok(format!("⟨{}, ⟨{}, {}⟩, {reason}⟩", packed(pattern), on.down(), on.up()))
}
