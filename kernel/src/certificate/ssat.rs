//! Evidence for `ssat`. See `encodings/semisaturation.md`.

use serde::{Deserialize, Serialize};

use super::EveryBoard;
use super::extremal::Exclusion;
use crate::matrix::Board;

/// Bounds on ssat. On one board, the claim's matrix is the best that was found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Evidence {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub theorems: Vec<EveryBoard>,
    /// A lower bound that follows from the rank of the copies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<usize>,
    /// The board of `excluded`, if that is smaller than the claim's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub smaller: Option<Board>,
    /// A `semisaturating` query.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excluded: Option<Exclusion>,
}
