//! A counting law, proved by induction in a window. See `encodings/window.md`.

use crate::certificate::fixed::Theorem;
use crate::check::Session;
use crate::encode::law::{Weight, Window};
use crate::error::Result;
use crate::matrix::Family;

/// Confirms fixed count on every board, and returns the weight as a formula in the sides.
pub fn check(session: &mut Session, family: &Family, proof: &Theorem) -> Result<Weight> {
    let window = Window::new(
        family,
        &proof.signals,
        &proof.folds,
        &proof.law,
        &proof.window,
        session.stop(),
    )?;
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
