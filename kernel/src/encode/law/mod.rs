//! Counting laws, and the formulas that prove them on one board or on all.
//! The arguments are in `encodings/law.md`, `encodings/window.md` and `encodings/inequality.md`.

mod blocked;
mod equation;
mod field;
mod signal;
mod weight;
mod window;

pub use blocked::{Blocked, Folding, Folds};
pub use equation::{Blocking, Law, Relation, Room, Term};
pub use field::{Offset, shifted};
pub use signal::{Direction, Node, Signal, Signals};
pub use weight::{Polynomial, Weight};
pub use window::{Lemma, Part, Reach, Sweep, Window};
