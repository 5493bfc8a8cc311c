//! Moved to `lrat`.

pub use crate::lrat::{dimacs, read as lrat};
