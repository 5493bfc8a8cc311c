//! Formulas for ex, sat and bounded saturation.

mod shortcuts;
mod symmetry;
mod tally;
mod witness;

pub(crate) use shortcuts::{Bound, MOST_CELLS, Shortcuts, sortable};
pub(crate) use symmetry::Symmetry;
pub(super) use witness::witness;
pub(crate) use witness::{require_plane, run_lengths};
