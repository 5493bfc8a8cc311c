//! A goal that a SAT proof rules out. See `encodings/queries.md` and `encodings/shortcuts.md`.

use serde::{Deserialize, Serialize};

use super::{Check, Lemma, Rule};
use crate::encode::extremal::Shortcuts;
use crate::encode::{Goal, Query};
use crate::error::Result;
use crate::lrat::Refutation;
use crate::matrix::Ground;

/// A query that has no solution. Without shortcuts, its formula is the one that `export` writes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Refuted {
    pub on: Ground,
    pub query: Query,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shortcuts: Option<Shortcuts>,
    pub refutation: Refutation,
}

impl Rule for Refuted {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (Self { on, query, shortcuts, refutation }, goal) = (self, self.query.goal);
        on.require_dimension_of(check.family)?;
        for bound in shortcuts.iter().flat_map(|shortcuts| &shortcuts.bounds) {
            check.require_excluded(&(&bound.size).into(), Goal::Heavier(bound.upper))?;
        }
        let weight = goal.weight().map_or(String::new(), |weight| format!("-{weight}"));
        let name = format!("{}-{}{weight}", on.board(), goal.name());
        let formula = query.encode_on(check.family, on, shortcuts.as_ref(), &check.stop)?;
        check.session.refuted(&name, &formula, refutation)?;
        Ok(Lemma::Excluded { on: on.clone(), goal })
    }
}
