//! Conclusions about semisaturation on every board.

use super::{Reader, Verdict};
use crate::error::{Result, fail};
use crate::rules::Lemma;
pub use crate::rules::ssat::Growth;

impl Growth {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Bounded { .. } => Verdict::Bounded,
            // In the plane, the frame of any one pattern is semisaturating and has linear weight.
            Self::Unbounded { margins } if margins.len() == 2 => Verdict::Linear,
            Self::Unbounded { .. } => Verdict::Unbounded,
        }
    }
}

impl Reader<'_, '_> {
    pub(super) fn ssat(&mut self) -> Result<Growth> {
        let all =
            self.known.general(|l| if let Lemma::Ssat(growth) = l { Some(growth) } else { None });
        let weight = |growth: &Growth| match growth {
            Growth::Bounded { upper, .. } => *upper,
            Growth::Unbounded { .. } => 0,
        };
        match self.cite(all.min_by_key(|(growth, _)| weight(growth))) {
            Some(growth) => Ok(growth.clone()),
            None => fail!(Rejected, "no step shows whether ssat is bounded"),
        }
    }
}
