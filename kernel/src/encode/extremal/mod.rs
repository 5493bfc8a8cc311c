//! Formulas for ex, sat and bounded saturation.

mod shortcuts;
mod tally;
mod witness;

pub use shortcuts::{Bound, MOST_CELLS, Shortcuts};
pub(super) use witness::witness;
pub use witness::{require_plane, run_lengths};
