//! Checks a job's results, and puts them together.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;

use super::cover;
use super::job::Job;
use super::results::Results;
use crate::claim::Verified;
use crate::encode::Cnf;
use crate::error::{Attempt, Error, ErrorKind, Result};
use crate::lrat::{Attachment, Cube, Refutation};
use crate::pool;
use crate::rules::Step;
use crate::solve::Context;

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
            match self.checked_matrix(name, &context.stop) {
                Ok(verified) => return Ok(Collected { verified, missing: Vec::new(), faults }),
                Err(fault) if fault.kind() == ErrorKind::Rejected => {
                    drop(faults.insert(cube, fault))
                }
                Err(error) => return Err(error),
            }
        }
        if let Some(order) = &self.growing {
            let (_, missing) = self.progress(|cube| results.proofs.contains_key(&cube));
            let regrown = missing.is_empty().then(|| self.regrow(context, order).unless_stopped());
            let step = regrown.transpose()?.flatten();
            return Ok(Collected { verified: self.answer(context, step)?, missing, faults });
        }
        for (cube, outcome) in self.check_proofs(context, &formula.cnf, &results)? {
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
        let step = refutation.map(|refutation| self.statement.refuted_by(refutation));
        Ok(Collected { verified: self.answer(context, step)?, missing, faults })
    }

    pub(super) fn answer(&self, context: &Context, step: Option<Step>) -> Result<Verified> {
        self.statement.answer(context.last_session(), step)
    }

    fn check_proofs(
        &self,
        context: &Context,
        cnf: &Cnf,
        results: &Results,
    ) -> Result<Vec<(usize, Result<Attachment>)>> {
        let check = |(&cube, names): (&usize, &Vec<String>)| {
            context.report(format_args!("checking cube {cube}"));
            let in_time = context.stop.poll();
            (cube, in_time.and_then(|()| self.checked_proof(context, cnf, cube, names)))
        };
        // Proofs differ widely in length, so they are handed out one by one.
        let proofs = results.proofs.iter().collect_vec().into_par_iter().with_max_len(1);
        let pool = pool::of(context.threads.min(results.proofs.len()))?;
        Ok(pool.install(|| proofs.map(check).collect()))
    }
}
