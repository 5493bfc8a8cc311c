//! Proves that cubes cover all cases, by resolving their negations up the tree that they form.

use std::collections::BTreeMap;

use crate::encode::{Cnf, Lit};
use crate::error::{Result, fail};
use crate::lrat::{Attachment, Cube};
use crate::solve::trim::ProofLog;
use crate::stop::Stop;

/// A refutation of the formula followed by the negation of each cube.
pub(super) fn prove(cnf: &Cnf, cubes: &[Cube], stop: &Stop) -> Result<Attachment> {
    let mut log = ProofLog::new(cnf.len() + cubes.len());
    // The id of each case's negation, the longest cases last.
    let keys = cubes.iter().map(|cube| (cube.literals.len(), cube.literals.clone()));
    let mut cases: BTreeMap<_, u64> = keys.zip(cnf.len() as u64 + 1..).collect();
    while let Some(((_, mut case), id)) = cases.pop_last() {
        let mut hints = vec![id];
        if let Some(last) = case.pop() {
            let sibling = (case.len() + 1, [&case[..], &[-last]].concat());
            match cases.remove(&sibling) {
                Some(other) => hints.push(other),
                None => fail!(Rejected, "the cubes do not cover the case {:?}", sibling.1),
            }
        }
        let negation: Vec<Lit> = case.iter().map(|literal| -literal).collect();
        let id = log.add(&negation, hints)?;
        if !case.is_empty() {
            cases.insert((case.len(), case), id);
        }
    }
    log.trim("cover", stop)
}
