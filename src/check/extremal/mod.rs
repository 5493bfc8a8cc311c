//! Checks the evidence for `ex`, `sat`, `spectrum` and `bounded`.

mod bounded;
pub(crate) mod linear;
pub(crate) mod rank;
pub(crate) mod steps;
mod weights;

pub(crate) use bounded::witness;
pub(crate) use weights::Possible;

use super::Session;
use crate::certificate::extremal::{Evidence, Exclusion};
use crate::certificate::{Claim, Command};
use crate::error::{Result, fail};
use crate::matrix::{Board, Family};

pub(super) fn check(session: &mut Session, stated: &Claim, evidence: &Evidence) -> Result<Claim> {
    use Command::{Bounded, Ex, Sat, Spectrum};
    match (stated.command, evidence) {
        (Ex | Sat | Spectrum, Evidence::Law(theorem)) => weights::by_law(session, stated, theorem),
        (Ex | Sat | Spectrum, Evidence::Weights(evidence)) => {
            weights::check(session, stated, evidence)
        }
        (Bounded, Evidence::Witness { excluded }) => {
            bounded::check(session, stated, excluded.as_ref())
        }
        (Bounded, &Evidence::Linear(condition)) => linear::check(session, stated, condition),
        (command, _) => {
            fail!(Rejected, "this evidence is not of the kind that answers `{command}`")
        }
    }
}

/// Confirms that the query has no solution, if the bounds among its shortcuts are true.
fn refuted(
    session: &mut Session,
    family: &Family,
    board: &Board,
    exclusion: &Exclusion,
) -> Result<()> {
    let Exclusion { query, shortcuts, refutation } = exclusion;
    let step = format!("{board}-{}-{}", query.goal.name(), query.goal.weight().unwrap_or(0));
    let formula = match shortcuts {
        Some(shortcuts) => shortcuts.encode(query, family, board),
        None => query.encode(family, board),
    };
    let formula = formula.map_err(|error| error.within(format_args!("step `{step}`")))?;
    session.refuted(&step, &formula, refutation)
}
