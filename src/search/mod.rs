//! The search proposes steps, and the checker decides. [`Study`] is the way in.

pub(crate) mod copies;
pub(crate) mod extremal;
pub(crate) mod fixed;
mod formulas;
pub(crate) mod game;
pub(crate) mod greedy;
mod growth;
mod law;
pub(crate) mod portfolio;
pub(crate) mod structure;
mod study;
mod walk;

use std::time::Duration;

pub(crate) use study::Study;

/// How long a search with no natural end runs, unless it is told otherwise.
pub(crate) const OPEN_ENDED_TIME: Duration = Duration::from_secs(60);
