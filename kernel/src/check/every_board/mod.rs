//! Checks every theorem about all boards. Each question then draws its answer from what is known.

pub mod law;
pub mod linear;
pub mod witness;

use super::Session;
use crate::certificate::EveryBoard;
use crate::encode::law::Weight;
use crate::error::{Result, fail};
use crate::fact::bounded::Condition;
use crate::matrix::Family;

/// What has been proved about a family on every board. Only [`check`] makes one.
#[non_exhaustive]
pub struct Known<'a> {
    pub family: &'a Family,
    /// The weight of every maximal matrix.
    count: Option<Weight>,
    pub witnesses: Vec<witness::Witness>,
    /// A condition that the pattern meets, under which sat is linear.
    pub linear: Option<Condition>,
}

pub fn check<'a>(
    session: &mut Session,
    family: &'a Family,
    theorems: &[EveryBoard],
) -> Result<Known<'a>> {
    let mut known = Known { family, count: None, witnesses: Vec::new(), linear: None };
    for theorem in theorems {
        match theorem {
            EveryBoard::FixedCount(proof) => {
                known.count = Some(law::check(session, family, proof)?)
            }
            EveryBoard::Witness(matrix) => {
                known.witnesses.push(witness::check(family, matrix, session.stop())?);
            }
            &EveryBoard::Linear(condition) => {
                linear::check(family, condition)?;
                known.linear = Some(condition);
            }
        }
    }
    Ok(known)
}

impl Known<'_> {
    /// The weight of every maximal matrix, for evidence that rests on it.
    pub fn count(&self) -> Result<&Weight> {
        match &self.count {
            Some(count) => Ok(count),
            None => fail!(Rejected, "the evidence does not show that the count is fixed"),
        }
    }
}
