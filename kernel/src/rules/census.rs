//! All patterns up to a shape fail, but for those that are listed. See `encodings/census.md`.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::cropped::require_maximal;
use super::{Check, Lemma, Rule};
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Family, Matrix};
use crate::scan::sieve::sieve;
use crate::stop::Stop;

/// Each class that the sieve shows is unrefuted, or has a counterexample.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Census {
    pub shape: Board,
    pub unrefuted: Vec<Matrix>,
    /// A pattern, and a maximal matrix for it that has not the weight of the frame.
    pub counterexamples: Vec<(Matrix, Matrix)>,
}

impl Rule for Census {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let listed: FxHashSet<_> = self.unrefuted.iter().collect();
        let matrices: FxHashMap<_, _> = self.counterexamples.iter().map(|(p, m)| (p, m)).collect();
        let mut unrefuted = Vec::new();
        let mut survives = |pattern: &Matrix| {
            match (listed.contains(pattern), matrices.get(pattern)) {
                (true, _) => unrefuted.push(pattern.clone()),
                (_, Some(matrix)) => {
                    require_counterexample(pattern, matrix, &check.stop).map_err(|error| {
                        error.within(format_args!("the counterexample for {pattern}"))
                    })?
                }
                _ => fail!(Rejected, "{pattern} is not listed, and has no counterexample"),
            }
            Ok(listed.contains(pattern))
        };
        sieve(&self.shape, &check.stop, |classes| classes.iter().map(&mut survives).collect())?;
        Ok(Lemma::Unrefuted { shape: self.shape.clone(), classes: unrefuted })
    }
}

/// Confirms that the matrix shows that the pattern has no fixed count.
pub fn require_counterexample(pattern: &Matrix, matrix: &Matrix, stop: &Stop) -> Result<()> {
    require_maximal(pattern, matrix, stop)?;
    let frame = Family::new(vec![pattern.clone()])?.frame_weight(matrix.board());
    require!(frame != Some(matrix.weight()), Rejected, "it has the weight of the frame");
    Ok(())
}
