//! Checks every theorem about all boards. Each question then draws its answer from what is known.

pub mod inequality;
pub mod law;
pub mod linear;
pub mod pairing;
pub mod ssat;
pub mod stretchable;
pub mod witness;

use super::Session;
use crate::certificate::EveryBoard;
use crate::encode::game::Scheme;
use crate::encode::law::{Relation, Weight};
use crate::error::{Result, fail, require};
use crate::fact::bounded::Condition;
use crate::fact::ssat::Growth;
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
    /// Bounds on the weight of every maximal matrix.
    pub at_most: Option<inequality::Summed>,
    pub at_least: Option<inequality::Summed>,
    pub stretchable: Option<stretchable::Attained>,
    pub ssat: Option<Growth>,
    /// Each wins the game of two on every board of its kind.
    pub pairings: Vec<Scheme>,
}

pub fn check<'a>(
    session: &mut Session,
    family: &'a Family,
    theorems: &[EveryBoard],
) -> Result<Known<'a>> {
    let mut known = Known {
        family,
        count: None,
        witnesses: Vec::new(),
        linear: None,
        at_most: None,
        at_least: None,
        stretchable: None,
        ssat: None,
        pairings: Vec::new(),
    };
    for theorem in theorems {
        session.stop().poll()?;
        match theorem {
            EveryBoard::FixedCount(proof) => {
                known.count = Some(law::check(session, family, proof)?)
            }
            EveryBoard::Witness(matrix) => {
                known.witnesses.push(witness::check(family, matrix, session.stop())?);
            }
            EveryBoard::SsatWitness(matrix) => {
                known.ssat = Some(ssat::witness(family, matrix, session.stop())?)
            }
            EveryBoard::NoSsatWitness => {
                known.ssat = Some(ssat::no_witness(family, session.stop())?)
            }
            &EveryBoard::Linear(condition) => {
                linear::check(family, condition)?;
                known.linear = Some(condition);
            }
            EveryBoard::Inequality(proof) => {
                let side = match proof.entry {
                    Relation::AtMost(_) => &mut known.at_most,
                    Relation::AtLeast(_) => &mut known.at_least,
                    Relation::Equal => fail!(Rejected, "an equation is no inequality"),
                };
                require!(side.is_none(), Rejected, "there may be only one inequality on each side");
                *side = Some(inequality::check(session, family, proof)?);
            }
            EveryBoard::Pairing(proof) => {
                known.pairings.push(pairing::check(session, family, proof)?)
            }
            EveryBoard::Stretchable(matrix) => {
                let first = known.stretchable.is_none();
                require!(first, Rejected, "there may be only one stretchable matrix");
                known.stretchable = Some(stretchable::check(family, matrix, session.stop())?);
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
