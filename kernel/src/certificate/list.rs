//! Evidence that a list of optimal matrices is whole. See `encodings/lists.md`.

use serde::{Deserialize, Serialize};

use super::extremal::Exclusion;
use crate::matrix::Matrix;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    /// For the question without the list, whose matrix is the claim's first.
    pub value: super::Evidence,
    /// Absent if the list was cut short.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub whole: Option<Whole>,
}

/// Why no class is missing.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Whole {
    /// The query for an optimal matrix has no solution but these, each of which is in a listed class.
    Refuted { solutions: Vec<Matrix>, by: Box<Exclusion> },
}
