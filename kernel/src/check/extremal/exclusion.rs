//! A weight that a refuted query rules out.

use crate::certificate::extremal::Exclusion;
use crate::check::Session;
use crate::error::Result;
use crate::matrix::{Board, Family};

/// Confirms that the query has no solution, if the bounds among its shortcuts are true.
pub(in crate::check) fn check(
    session: &mut Session,
    family: &Family,
    board: &Board,
    exclusion: &Exclusion,
) -> Result<()> {
    let Exclusion { query, shortcuts, refutation } = exclusion;
    let step = format!("{board}-{}-{}", query.goal.name(), query.goal.weight().unwrap_or(0));
    let formula = match shortcuts {
        Some(shortcuts) => shortcuts.encode(query, family, board, session.stop()),
        None => query.encode(family, board, session.stop()),
    };
    let formula = formula.map_err(|error| error.within(format_args!("step `{step}`")))?;
    session.refuted(&step, &formula, refutation)
}
