//! The library's public face. It is small on purpose, since all of it is kept stable.

mod answer;
#[cfg(feature = "search")]
mod search;

pub use answer::{Answer, inspect, verify};
#[cfg(feature = "search")]
pub use search::Search;
