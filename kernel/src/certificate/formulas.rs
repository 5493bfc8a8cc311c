//! Moved to `rules`.

pub use crate::rules::law::Inequality;
pub use crate::rules::stretchable::Stretchable;
