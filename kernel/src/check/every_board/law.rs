//! A counting law, proved by induction in a window. See `encodings/window.md`.

use crate::certificate::fixed::Theorem;
use crate::check::Session;
use crate::encode::law::{Relation, Weight, Window};
use crate::error::Result;
use crate::matrix::Family;

/// Confirms fixed count on every board, and returns the weight as a formula in the sides.
pub fn check(session: &mut Session, family: &Family, proof: &Theorem) -> Result<Weight> {
    check_relation(session, family, proof, Relation::Equal)
}

/// Confirms that the law holds at every cell of every maximal matrix, and returns its sum.
pub(super) fn check_relation(
    session: &mut Session,
    family: &Family,
    proof: &Theorem,
    relation: Relation,
) -> Result<Weight> {
    let prefix = match relation {
        Relation::Equal => "",
        Relation::AtMost(_) => "upper-",
        Relation::AtLeast(_) => "lower-",
    };
    let window = Window::relating(
        family,
        &proof.signals,
        &proof.folds,
        &proof.law,
        relation,
        &proof.window,
        session.stop(),
    )?;
    let mut proved = Vec::new();
    for (number, stage) in (1..).zip(&proof.stages) {
        let step = format!("{prefix}stage-{number}");
        let formula = window.encode_stage(&proved, &stage.lemmas, &stage.sweep);
        let formula = formula.map_err(|error| error.within(format_args!("step `{step}`")))?;
        session.refuted(&step, &formula, &stage.refutation)?;
        proved.extend(&stage.lemmas);
    }
    let formula = window.encode_conclusion(&proved)?;
    session.refuted(&format!("{prefix}law"), &formula, &proof.conclusion)?;
    Ok(proof.law.weight(family.dimension()))
}
