//! Evidence for `fixed`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Evidence {}

/// Proof that a counting law holds on every board.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Theorem {}
