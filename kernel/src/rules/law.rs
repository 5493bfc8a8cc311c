//! Counting laws for every board, proved by induction in a window. See `encodings/window.md` and
//! `encodings/inequality.md`.

use serde::{Deserialize, Serialize};

use super::{Check, Lemma, Rule, Session, Summed};
use crate::encode::law::{self, Folds, Law, Reach, Relation, Signals, Sweep, Weight, Window};
use crate::error::{Result, fail, require};
use crate::lrat::Refutation;
use crate::matrix::{Family, Objective, Survey};

/// Proof that a law holds at every cell of every maximal matrix. As a step, the law is an equation.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theorem {
    pub signals: Signals,
    pub folds: Folds,
    pub law: Law,
    pub window: Reach,
    pub stages: Vec<Stage>,
    /// Given all the lemmas, the law holds at the window's centre.
    pub conclusion: Refutation,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    pub sweep: Sweep,
    pub lemmas: Vec<law::Lemma>,
    pub refutation: Refutation,
}

/// A law that bounds the entry at every cell of every maximal matrix.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inequality {
    pub entry: Relation,
    /// The law is about these patterns, each of which contains one of the claim's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub larger: Option<Family>,
    pub proof: Theorem,
}

impl Rule for Theorem {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        self.sum(check.session, check.family, Relation::Equal, "").map(Lemma::Count)
    }
}

impl Rule for Inequality {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (&Self { entry: relation, ref larger, ref proof }, family) = (self, check.family);
        let (objective, prefix) = match relation {
            Relation::AtMost(_) => (Objective::Ex, "upper-"),
            Relation::AtLeast(_) => (Objective::Sat, "lower-"),
            Relation::Equal => fail!(Rejected, "an equation is no inequality"),
        };
        for pattern in larger.iter().flat_map(Family::patterns) {
            let upper = objective == Objective::Ex;
            require!(upper, Rejected, "only an upper bound carries over from larger patterns");
            let contains = matches!(family.survey(pattern, &check.stop)?, Survey::Contains { .. });
            require!(
                contains,
                Rejected,
                "the larger pattern {pattern} contains none of the claim's"
            );
        }
        let sum = proof.sum(check.session, larger.as_ref().unwrap_or(family), relation, prefix)?;
        Ok(Lemma::Bound(Summed { objective, relation, sum }))
    }
}

impl Theorem {
    /// Confirms the law, and returns its sum over a board. `prefix` begins its formulas' names.
    fn sum(
        &self,
        session: &mut Session,
        family: &Family,
        relation: Relation,
        prefix: &str,
    ) -> Result<Weight> {
        let Self { signals, folds, law, window, stages, conclusion } = self;
        let window = Window::new(family, signals, folds, law, relation, window, session.stop())?;
        let mut proved = Vec::new();
        for (number, stage) in (1..).zip(stages) {
            let name = format!("{prefix}stage-{number}");
            let formula = window.encode_stage(&proved, &stage.lemmas, &stage.sweep);
            let formula = formula.map_err(|error| error.within(format_args!("step `{name}`")))?;
            session.refuted(&name, &formula, &stage.refutation)?;
            proved.extend(&stage.lemmas);
        }
        let formula = window.encode_conclusion(&proved)?;
        session.refuted(&format!("{prefix}law"), &formula, conclusion)?;
        Ok(law.weight(family.dimension()))
    }
}
