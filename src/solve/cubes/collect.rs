//! Checks a job's results, and puts them together.

use std::collections::BTreeMap;
use std::sync::Mutex;

use itertools::Itertools;

use super::cover;
use super::job::Job;
use super::results::Results;
use crate::claim::Verified;
use crate::encode::Cnf;
use crate::error::{Attempt, Error, ErrorKind, Result};
use crate::lrat::{Attachment, Cube};
use crate::rules::Step;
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
        // A rejection is the cube's fault. Any other error ends the work.
        let rejection = |e: Error| if e.kind() == ErrorKind::Rejected { Ok(e) } else { Err(e) };
        for (&cube, name) in &results.matrices {
            match self.checked_matrix(name, &context.stop) {
                Ok(verified) => return Ok(Collected { verified, missing: Vec::new(), faults }),
                Err(fault) => drop(faults.insert(cube, rejection(fault)?)),
            }
        }
        if let Some(order) = &self.growing {
            let (_, missing) = self.progress(|cube| results.proofs.contains_key(&cube));
            let regrown = missing.is_empty().then(|| self.regrow(context, order).unless_stopped());
            let step = regrown.transpose()?.flatten();
            return Ok(Collected { verified: self.answer(context, step)?, missing, faults });
        }
        for (cube, outcome) in self.check_proofs(context, &formula.cnf, &results) {
            match outcome {
                Ok(proof) => drop(proofs.insert(cube, proof)),
                Err(fault) => drop(faults.insert(cube, rejection(fault)?)),
            }
        }
        let (done, missing) = self.progress(|cube| proofs.contains_key(&cube));
        let mut step = None;
        if missing.is_empty() {
            let cube =
                |&i: &usize| Cube { literals: self.cubes[i].clone(), proof: proofs[&i].clone() };
            let cubes: Vec<Cube> = done.iter().map(cube).collect();
            let proof = cover::prove(&formula.cnf, &cubes, &context.stop.flag_only())?;
            step = Some(self.statement.refuted_by(cubes, proof));
        }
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
    ) -> Vec<(usize, Result<Attachment>)> {
        let check = |(&cube, names): (&usize, &Vec<String>)| {
            context.report(format_args!("checking cube {cube}"));
            let in_time = context.stop.poll();
            (cube, in_time.and_then(|()| self.checked_proof(context, cnf, cube, names)))
        };
        // Proofs differ widely in length, so they are handed out one by one.
        let waiting = Mutex::new(results.proofs.iter());
        let share = || std::iter::from_fn(|| lock(&waiting).next()).map(check).collect_vec();
        on_threads(context.threads.min(results.proofs.len()), share).concat()
    }
}
