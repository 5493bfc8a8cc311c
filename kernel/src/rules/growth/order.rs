//! Orders of growth, such as n log n.

use std::cmp::Ordering;
use std::fmt;

use serde::{Serialize, Serializer};

/// n to a power, times a power of log n, and perhaps times the inverse Ackermann function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    /// A fraction in lowest terms.
    pub power: (usize, usize),
    pub logs: usize,
    pub ackermann: bool,
}

impl Order {
    pub const LINEAR: Self = Self { power: (1, 1), logs: 0, ackermann: false };
    pub const SQUARE: Self = Self { power: (2, 1), ..Self::LINEAR };

    /// n to the power 2 - `above` / `below`, which must be positive.
    pub fn short_of_square(above: usize, below: usize) -> Self {
        let common = (1..=below).rfind(|&d| above.is_multiple_of(d) && below.is_multiple_of(d));
        let common = common.unwrap_or(1);
        Self { power: ((2 * below - above) / common, below / common), ..Self::LINEAR }
    }
}

impl Ord for Order {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |a: &Self, b: &Self| (a.power.0 * b.power.1, a.logs, a.ackermann);
        key(self, other).cmp(&key(other, self))
    }
}

impl PartialOrd for Order {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.power {
            (1, 1) => write!(f, "n"),
            (whole, 1) => write!(f, "n^{whole}"),
            (above, below) => write!(f, "n^({above}/{below})"),
        }?;
        match self.logs {
            0 => Ok(()),
            1 => write!(f, " log n"),
            logs => write!(f, " log^{logs} n"),
        }?;
        f.write_str(if self.ackermann { " alpha(n)" } else { "" })
    }
}

impl Serialize for Order {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
