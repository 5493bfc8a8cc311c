//! Hands an outside proof to the checker, as it stands or in the form that certificates keep.

use std::io::BufRead;

use rustc_hash::FxHashMap;

use super::elaborate;
use crate::encode::{Cnf, Lit};
use crate::error::{Result, fail};
use crate::formats::lrat::{Reader, Step, Steps};
use crate::formats::outside::remarks::Lrat;
use crate::formats::outside::{detect::Format, drat};
use crate::formats::stoppable::watched;
use crate::lrat::Attachment;
use crate::solve::trim::ProofLog;
use crate::stop::Stop;

/// Confirms that the proof refutes the formula. LRAT streams through the checker.
pub(crate) fn check(cnf: &Cnf, proof: impl BufRead, format: Format, stop: &Stop) -> Result<()> {
    let mut steps: Box<dyn Steps> = match format {
        Format::Lrat { binary } => Box::new(Lrat { source: watched(proof, stop), binary }),
        _ => Box::new(Reader::new(convert("proof", cnf, &[], proof, format, stop)?.open()?, true)),
    };
    crate::lrat::check(cnf, &[], &mut *steps, stop).map(drop)
}

/// The proof as trimmed LRAT, which has yet to be checked. `label` begins its file's name.
pub(crate) fn convert(
    label: &str,
    cnf: &Cnf,
    extra: &[Vec<Lit>],
    proof: impl BufRead,
    format: Format,
    stop: &Stop,
) -> Result<Attachment> {
    let proof = watched(proof, stop);
    match format {
        Format::Drat { binary } | Format::Frat { binary } => {
            let frat = matches!(format, Format::Frat { .. });
            elaborate::to_lrat(
                label,
                cnf,
                extra,
                drat::Reader { source: proof, binary, frat },
                stop,
            )
        }
        Format::Lrat { binary } => {
            let inputs = cnf.len() + extra.len();
            let mut logged = Logged {
                proof: Lrat { source: proof, binary },
                log: ProofLog::new(inputs),
                inputs: inputs as i64,
                ids: FxHashMap::default(),
            };
            // Checked as it is read, so that a fault is named by its place in the user's file.
            crate::lrat::check(cnf, extra, &mut logged, stop)?;
            logged.log.trim(label, stop)
        }
        Format::Model => fail!(Input, "this is a solver's answer, not a DRAT or LRAT proof"),
    }
}

/// Passes steps on, and logs them.
struct Logged<S> {
    proof: S,
    log: ProofLog,
    inputs: i64,
    /// The log's id for each live lemma.
    ids: FxHashMap<i64, i64>,
}

impl<S: Steps> Steps for Logged<S> {
    fn next_step(&mut self, step: &mut Step) -> Result<bool> {
        let more = self.proof.next_step(step)?;
        if more && step.deletion {
            for id in &step.hints {
                self.ids.remove(id);
            }
        } else if more {
            // The checker stops at a conflict, so later hints may name anything.
            let known = |&hint: &i64| match hint.abs() <= self.inputs {
                true => Some(hint),
                false => self.ids.get(&hint.abs()).map(|id| id * hint.signum()),
            };
            let id = self.log.add_any(&step.literals, step.hints.iter().filter_map(known))?;
            self.ids.insert(step.id as i64, id as i64);
        }
        Ok(more)
    }
}
