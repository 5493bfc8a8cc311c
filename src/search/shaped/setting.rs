//! What the searches on a shape share: its copies, the solver, and the answers given.

use itertools::Itertools;

use crate::certificate::shaped::Evidence;
use crate::certificate::{self, Finding, QueryEvidence, RefutedQuery};
use crate::check::Verified;
use crate::encode::{Goal, shaped};
use crate::error::{Result, require};
use crate::fact::Question;
use crate::matrix::{Family, Matrix, Shape};
use crate::search::copies::{CopyIndex, MOST_INCIDENCES};
use crate::solve::{Context, Outcome, Tuning, choices};

/// A family on a shape, with the means of a search.
#[derive(Clone, Copy)]
pub(crate) struct Shaped<'a> {
    pub context: &'a Context,
    pub family: &'a Family,
    pub shape: &'a Shape,
    /// Answers about this family on this very shape, which serve as steps.
    pub given: &'a [Verified],
}

impl Shaped<'_> {
    pub(super) fn certify(
        self,
        question: Question,
        evidence: Evidence,
        matrices: impl IntoIterator<Item = Matrix>,
    ) -> Result<Verified> {
        let question = Question::Shaped(self.shape.clone(), question.into());
        let finding =
            Finding::new(self.family, question, certificate::Evidence::Shaped(evidence.into()));
        self.context.certify(finding.with_matrices(matrices))
    }

    /// The copies that count, each once.
    pub(super) fn index(self) -> Result<CopyIndex> {
        let (mut all, mut incidences) = (rustc_hash::FxHashSet::default(), 0);
        self.shape.each_copy(self.family, &self.context.stop, |_, copy| {
            if incidences as f64 <= MOST_INCIDENCES && all.insert(copy.to_vec()) {
                incidences += copy.len();
            }
        })?;
        require!(
            incidences as f64 <= MOST_INCIDENCES,
            Limit,
            "the shape has too many copies to search"
        );
        let mut index = CopyIndex::empty(self.shape.board().cells());
        all.into_iter().sorted().for_each(|copy| index.push(&copy));
        Ok(index)
    }

    /// Has the solver find a matrix that meets the goal, or refute it.
    pub(super) fn ask(
        self,
        goal: Goal,
        conflicts: Option<u32>,
    ) -> Result<std::result::Result<Matrix, RefutedQuery>> {
        let (context, query) = (self.context, choices::shaped_query(self.shape, goal));
        context.stop.poll()?;
        context.report(format_args!("is there any {} on the shape?", goal.describe()));
        let formula = shaped::encode(&query, self.family, self.shape, &context.stop)?;
        Ok(
            match context.solve_hard(
                goal.name(),
                &formula,
                &Tuning { conflicts, ..Tuning::COUNTING },
            )? {
                Outcome::Model(model) => Ok(model.matrix(self.shape.board())?),
                Outcome::Refuted(refutation) => Err(RefutedQuery { query, refutation }),
            },
        )
    }

    pub(super) fn given_evidence(self) -> impl Iterator<Item = Evidence> {
        self.given.iter().filter_map(|verified| match verified.evidence() {
            certificate::Evidence::Shaped(evidence) => Some((**evidence).clone()),
            _ => None,
        })
    }

    pub(super) fn given_refutations(self) -> impl Iterator<Item = RefutedQuery> {
        self.given_evidence().flat_map(|evidence| match evidence {
            Evidence::Query(QueryEvidence { query, refutation: Some(refutation) }) => {
                vec![RefutedQuery { query, refutation }]
            }
            Evidence::Weights(weights) => weights.excluded,
            Evidence::Matrix | Evidence::Query(_) | Evidence::Game(_) => Vec::new(),
        })
    }

    pub(super) fn given_matrices(self) -> impl Iterator<Item = Matrix> {
        self.given.iter().flat_map(|verified| verified.matrices().to_vec())
    }
}
