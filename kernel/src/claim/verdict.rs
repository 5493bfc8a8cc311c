//! The short answers.

use serde::{Deserialize, Serialize};

/// The short answer to a question. It prints as in JSON, such as `not-fixed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// The search ended early. Any values that come with this verdict are still proved.
    Unknown,
    /// All maximal matrices on a board have the same weight.
    Fixed,
    /// Two maximal matrices on one board differ in weight.
    NotFixed,
    /// The value, or the set of weights, is known exactly.
    Exact,
    /// The saturation or semisaturation number stays below a constant.
    Bounded,
    /// The saturation or semisaturation number grows linearly, or ex at most linearly.
    Linear,
    /// The game's outcome is known.
    Decided,
    /// The matrix contains a pattern.
    Contains,
    /// The matrix avoids the patterns, and is not maximal.
    Avoids,
    /// The matrix avoids the patterns, and no 1 can be added.
    Maximal,
    /// The matrix that a query asks for exists.
    Satisfiable,
    /// The matrix that a query asks for does not exist.
    Unsatisfiable,
    /// In three or more dimensions, the semisaturation number grows at least linearly.
    Unbounded,
    /// Of the patterns up to a shape, all but those that are listed have no fixed count.
    Listed,
    /// ex grows faster than linearly.
    Superlinear,
}

crate::matrix::display_as_json!(Verdict);
