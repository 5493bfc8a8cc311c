//! Counting laws, and the formulas that prove them on one board or on all.
//! The arguments are in `encodings/law.md` and `encodings/window.md`.

mod blocked;
mod equation;
mod field;
mod signal;
mod weight;
mod window;
mod words;

pub(crate) use blocked::{Folding, Folds, blocked};
pub(crate) use equation::{Blocking, Law, Room, Term};
pub(crate) use field::{Offset, shifted};
pub(crate) use signal::{Direction, Node, Signal, Signals};
pub(crate) use weight::Weight;
pub(crate) use window::{Lemma, Part, Reach, Sweep, Window};
