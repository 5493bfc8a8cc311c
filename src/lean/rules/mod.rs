//! The steps that Lean has a rule for. A new one needs a file here, and a line in [`rule`].

mod attained;
mod law;
mod pairing;
mod play;
mod purity;

use serde_json::{Value, json};

pub(super) use self::attained::frame;
use super::boards::Boards;
use super::script::Script;
use crate::error::{Result, fail};
use crate::matrix::Objective;
use crate::rules::{Lemma, Proved, Step};

pub(super) trait Rule {
    /// Adds the step's lemmas to the script, and returns a proof of what the step's [`Lemma`] says
    /// of these boards. Any weight in that is left to the goal, which may write it in its own way.
    ///
    /// | Lemma | The proof shows |
    /// | --- | --- |
    /// | `Count` | `∀ sides M, M.sides = sides → M.Maximal patterns → M.weight = formula`, for all boards |
    /// | `Bound` | `weights::bounded`, for each board |
    /// | `Attained`, `Witness`, `Example` | `weights::attained`, for each board |
    /// | `Pairing`, `Outcome` | `Wins`, `Loses` or `AlwaysLoses`; for all boards, `game::kind` |
    fn prove(&self, script: &mut Script, lemma: &Lemma, boards: Boards) -> Result<String>;
}

fn rule(proved: &Proved) -> Option<&dyn Rule> {
    Some(match (proved.step(), proved.lemma()) {
        (Step::Example(example), Lemma::Example { kind: Objective::Sat, .. }) => &example.matrix,
        (Step::Cropped(_), Lemma::Example { matrix: Some(padded), .. }) => padded,
        (Step::Frame(frame), _) => frame,
        (Step::Stretchable(stretchable), _) => stretchable,
        (Step::Witness(witness), _) => witness,
        (Step::Law(theorem), _) => theorem,
        (Step::Inequality(inequality), _) => inequality,
        (Step::PureCount(count), Lemma::Count(_)) => count,
        (Step::Uniform(pairing), _) => pairing,
        (Step::Play(play), _) => play,
        _ => return None,
    })
}

pub(super) fn is_covered(proved: &Proved) -> bool {
    rule(proved).is_some()
}

/// As [`Rule::prove`]. A step that has no rule is refused by name.
pub(super) fn prove(script: &mut Script, proved: &Proved, boards: Boards) -> Result<String> {
    match rule(proved) {
        Some(rule) => rule.prove(script, proved.lemma(), boards),
        None => refuse(std::slice::from_ref(proved)),
    }
}

/// Names the first of these steps, for none of which there is a rule.
pub(super) fn refuse<T>(steps: &[Proved]) -> Result<T> {
    let named = steps.first().map(|first| format!("the step `{}`", name(&json!(first.step()))));
    uncovered(named.as_deref().unwrap_or("a claim without steps"))
}

pub(super) fn uncovered<T>(what: &str) -> Result<T> {
    fail!(Input, "Lean cannot check this certificate: it has no rule for {what}")
}

/// A variant's name, from its JSON.
fn name(variant: &Value) -> &str {
    let key = variant.as_object().and_then(|object| object.keys().next());
    key.map(String::as_str).or(variant.as_str()).unwrap_or_default()
}
