//! Evidence that bounds the weights of maximal matrices by formulas in the sides.

use serde::{Deserialize, Serialize};

use super::fixed::Theorem;
use crate::encode::law::Relation;
use crate::matrix::{Family, Matrix};

/// A law that bounds the entry at every cell of every maximal matrix. See `encodings/inequality.md`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inequality {
    pub entry: Relation,
    /// The law is about these patterns, each of which contains one of the claim's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub larger: Option<Family>,
    pub proof: Theorem,
}

/// A maximal matrix that stays maximal however often its marked lines are repeated.
/// See `encodings/stretchable.md`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stretchable {
    pub matrix: Matrix,
    /// The marked line of each axis, counting from 0.
    pub lines: Vec<usize>,
}
