//! A module for each question. The search proposes, and the checker decides.

pub(crate) mod census;
pub(crate) mod copies;
pub(crate) mod extremal;
pub(crate) mod fixed;
pub(crate) mod formulas;
pub(crate) mod game;
pub(crate) mod greedy;

use std::time::Duration;

/// How long a search with no natural end runs, unless it is told otherwise.
pub(crate) const OPEN_ENDED_TIME: Duration = Duration::from_secs(60);
