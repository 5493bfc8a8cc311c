//! The second solver, varisat. It has no time limit of its own, but a failing proof step stops it.

use varisat::checker::{CheckedProofStep, CheckerData, ProofProcessor};
use varisat::{ExtendFormula, Solver};

use super::trim::ProofLog;
use super::{Context, Model, Outcome, Tuning};
use crate::encode::{Cnf, Lit};
use crate::error::{Error, Result, fail, require};
use crate::stop::{Stop, Work};

const WORK_PER_LEMMA: Work = 1 << 15;

pub(super) fn solve(
    context: &Context,
    cnf: &Cnf,
    extra: &[Vec<Lit>],
    tuning: &Tuning,
) -> Result<Outcome<ProofLog>> {
    let mut trace = Trace {
        log: ProofLog::new(cnf.len() + extra.len()),
        ids: vec![0],
        inputs: 0,
        lemmas_left: tuning.conflicts.map_or(u64::MAX, u64::from),
        stop: context.stop.clone(),
        failure: None,
    };
    let mut solver = Solver::new();
    solver.add_proof_processor(&mut trace);
    for (index, clause) in cnf.clauses().chain(extra.iter().map(Vec::as_slice)).enumerate() {
        if index % 4096 == 0 {
            context.stop.poll()?;
        }
        let literals = clause.iter().map(|&literal| varisat::Lit::from_dimacs(literal as isize));
        solver.add_clause(&literals.collect::<Vec<_>>());
    }
    let (satisfiable, model) = (solver.solve(), solver.model());
    let closed = solver.close_proof();
    drop(solver);
    if let (Ok(true), Some(model)) = (&satisfiable, model) {
        let mut values = vec![false; cnf.variables()];
        for literal in model.into_iter().filter(|literal| literal.is_positive()) {
            values[literal.index()] = true;
        }
        return Ok(Outcome::Model(Model(values)));
    }
    match (trace.failure, satisfiable.and(closed)) {
        (Some(failure), _) => Err(failure),
        (None, Err(cause)) => fail!(Stopped, "varisat failed: {cause}"),
        (None, Ok(())) => Ok(Outcome::Refuted(trace.log)),
    }
}

struct Trace {
    log: ProofLog,
    /// Our id for each of the solver's.
    ids: Vec<u64>,
    inputs: u64,
    lemmas_left: u64,
    stop: Stop,
    failure: Option<Error>,
}

impl Trace {
    fn record(&mut self, step: &CheckedProofStep) -> Result<()> {
        let (theirs, ours) = match *step {
            CheckedProofStep::AddClause { id, .. }
            | CheckedProofStep::DuplicatedClause { id, .. }
            | CheckedProofStep::TautologicalClause { id, .. } => {
                self.inputs += 1;
                (id, self.inputs)
            }
            CheckedProofStep::AtClause { id, clause, propagations, .. } => {
                self.stop.spend(WORK_PER_LEMMA)?;
                require!(self.lemmas_left > 0, Stopped, "the solver reached its limit");
                self.lemmas_left -= 1;
                let literals: Vec<Lit> = clause.iter().map(|l| l.to_dimacs() as Lit).collect();
                let known = |&hint: &u64| self.ids.get(hint as usize).copied().unwrap_or(0);
                (id, self.log.add(&literals, propagations.iter().map(known))?)
            }
            _ => return Ok(()),
        };
        self.ids.resize(self.ids.len().max(theirs as usize + 1), 0);
        self.ids[theirs as usize] = ours;
        Ok(())
    }
}

impl ProofProcessor for Trace {
    fn process_step(&mut self, step: &CheckedProofStep, _: CheckerData) -> anyhow::Result<()> {
        Ok(self.record(step).inspect_err(|failure| self.failure = Some(failure.clone()))?)
    }
}
