//! Checks a job's results, and puts them together.

use std::collections::BTreeMap;
use std::iter;
use std::sync::Mutex;

use super::cover;
use super::job::Job;
use super::results::Results;
use crate::certificate::{Attachment, Cube, Refutation};
use crate::check::Verified;
use crate::encode::Cnf;
use crate::error::{Error, ErrorKind, Result};
use crate::solve::Context;
use crate::threads::{lock, on_threads};

pub(crate) struct Collected {
    /// Its verdict is `unknown` while cubes are missing.
    pub verified: Verified,
    /// The cubes that still need a worker, those with a rejected result included.
    pub missing: Vec<usize>,
    /// Results that the checker rejected, by cube.
    pub faults: BTreeMap<usize, Error>,
}

impl Job {
    pub fn collect(&self, context: &Context) -> Result<Collected> {
        let (formula, results) = (self.formula(&context.stop)?, self.results()?);
        let (mut proofs, mut faults) = (BTreeMap::new(), BTreeMap::new());
        for (&cube, name) in &results.matrices {
            match self.checked_matrix(name) {
                Ok(verified) => return Ok(Collected { verified, missing: Vec::new(), faults }),
                Err(fault) if fault.kind() == ErrorKind::Rejected => {
                    drop(faults.insert(cube, fault))
                }
                Err(error) => return Err(error),
            }
        }
        for (cube, outcome) in self.check_proofs(context, &formula.cnf, &results) {
            match outcome {
                Ok(proof) => drop(proofs.insert(cube, proof)),
                Err(fault) if fault.kind() == ErrorKind::Rejected => {
                    drop(faults.insert(cube, fault))
                }
                Err(error) => return Err(error),
            }
        }
        let (done, missing) = self.progress(|cube| proofs.contains_key(&cube));
        let mut refutation = None;
        if missing.is_empty() {
            let cube =
                |&i: &usize| Cube { literals: self.cubes[i].clone(), proof: proofs[&i].clone() };
            let cubes: Vec<Cube> = done.iter().map(cube).collect();
            let proof = cover::prove(&formula.cnf, &cubes, &context.stop.flag_only())?;
            refutation = Some(Refutation { encoding: formula.encoding, cubes, proof });
        }
        Ok(Collected {
            verified: context.certify(self.statement.finding(refutation))?,
            missing,
            faults,
        })
    }

    fn check_proofs(
        &self,
        context: &Context,
        cnf: &Cnf,
        results: &Results,
    ) -> Vec<(usize, Result<Attachment>)> {
        let waiting = Mutex::new(results.proofs.iter());
        let check = |(&cube, names): (&usize, &Vec<String>)| {
            context.report(format_args!("checking cube {cube}"));
            let in_time = context.stop.poll();
            (cube, in_time.and_then(|()| self.checked_proof(context, cnf, cube, names)))
        };
        let share = || iter::from_fn(|| lock(&waiting).next()).map(check).collect::<Vec<_>>();
        on_threads(context.threads.min(results.proofs.len()), share).into_iter().flatten().collect()
    }
}
