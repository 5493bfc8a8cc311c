//! The checker: the only code that can make a [`Verified`].
//!
//! It takes a question and evidence, and works out the conclusion that the evidence proves. A
//! certificate is accepted iff its claim states that fact.

pub mod every_board;
pub mod extremal;
pub mod fixed;
pub mod game;
pub mod list;
pub mod matrix;
pub mod query;
mod shaped;
pub mod ssat;

use std::path::Path;

pub use crate::lrat;
pub use crate::rules::{Accepted, Memo, Session};

use self::every_board::Known;
use crate::certificate::steps::Translation;
use crate::certificate::{Attachment, Certificate, EveryBoard, Evidence, Finding, folder};
use crate::claim::game::{Ending, Outcome};
use crate::encode::Goal;
use crate::error::{Error, Result, fail};
use crate::fact::{Conclusion, Fact, Question, Verdict};
use crate::matrix::Matrix;
use crate::{claim, rules};

/// A fact, with the evidence from which the checker has derived it.
#[derive(Clone, Debug)]
pub struct Verified {
    fact: Fact,
    finding: Finding,
    attachments: Vec<Attachment>,
    now: claim::Verified,
}

impl Verified {
    /// The same fact, from steps.
    pub fn now(&self) -> &claim::Verified {
        &self.now
    }

    pub fn fact(&self) -> &Fact {
        &self.fact
    }

    pub fn verdict(&self) -> Verdict {
        self.fact.conclusion.verdict()
    }

    pub fn finding(&self) -> &Finding {
        &self.finding
    }

    pub fn evidence(&self) -> &Evidence {
        &self.finding.evidence
    }

    /// The theorems about every board on which the fact rests.
    pub fn every_board(&self) -> Vec<EveryBoard> {
        self.finding.every_board()
    }

    /// The matrices that the fact lists.
    pub fn matrices(&self) -> &[Matrix] {
        match self.fact.question.plain() {
            Question::Inspect(matrix) => std::slice::from_ref(matrix),
            _ => self.fact.conclusion.matrices(),
        }
    }

    /// Every file that the evidence names.
    pub fn attachments(&self) -> &[Attachment] {
        &self.attachments
    }
}

/// Checks the certificate in a folder.
pub fn verify(session: Session, folder: &Path) -> Result<Verified> {
    let Certificate { claim, evidence, .. } = folder::read(folder)?;
    let finding = Finding::new(&claim.patterns, claim.question.clone(), evidence);
    let finding = finding.with_matrices(claim.matrices.iter().cloned());
    let verified = certify(session.in_folder(folder), finding)?;
    claim.require_states(verified.fact())?;
    Ok(verified)
}

/// Works out what a finding proves.
pub fn certify(mut session: Session, finding: Finding) -> Result<Verified> {
    let conclusion = conclude(&mut session, &finding).map_err(Error::into_rejection)?;
    let (patterns, question) = (finding.patterns.clone(), finding.question.clone());
    let fact = Fact { patterns, question, conclusion };
    let attachments = session.take_attachments();
    let (question, claim) = (fact.question.now(), serde_json::json!(fact.conclusion.verdict()));
    let opening = match &fact.conclusion {
        Conclusion::Game(Ending::OneBoard(Outcome::Winner { opening, .. })) => opening.clone(),
        _ => None,
    };
    let (patterns, matrices) = (&finding.patterns, &finding.matrices);
    let steps = Translation { patterns, question: &question, matrices, opening, steps: Vec::new() };
    let (mut known, mut session) = (rules::Known::new(patterns), session.unobserved());
    for step in steps.of(finding.evidence.clone())? {
        known.prove(&mut session, step)?;
    }
    let now = claim::answer(&known, question, session.stop())?;
    let (old, new) = (&fact.conclusion, &now.fact().conclusion);
    crate::require!(old == new, Rejected, "{claim}: the steps show {new:?}, not {old:?}");
    Ok(Verified { fact, finding, attachments, now })
}

fn conclude(session: &mut Session, finding: &Finding) -> Result<Conclusion> {
    let Finding { patterns, question, matrices, evidence } = finding;
    question.board().map_or(Ok(()), |board| patterns.require_dimension_of(board))?;
    let known = &every_board::check(session, patterns, &finding.every_board())?;
    match (question, evidence) {
        (Question::List(question), Evidence::List(list)) => {
            let value =
                answer(session, known, question, &matrices[..matrices.len().min(1)], &list.value)?;
            list::check(session, patterns, question, value, matrices, list.whole.as_ref())
                .map(Conclusion::List)
        }
        _ => answer(session, known, question, matrices, evidence),
    }
}

fn answer(
    session: &mut Session,
    known: &Known,
    question: &Question,
    matrices: &[Matrix],
    evidence: &Evidence,
) -> Result<Conclusion> {
    let patterns = known.family;
    Ok(match (question, evidence) {
        (Question::Fixed(size), Evidence::Fixed(evidence)) => {
            Conclusion::Fixed(fixed::check(session, known, size, matrices, evidence)?)
        }
        (Question::Weights(measure, board), Evidence::Extremal(evidence)) => {
            extremal::weights::check(session, known, *measure, board, matrices, evidence)?
        }
        (&Question::Formulas(measure), Evidence::Extremal(evidence)) => {
            Conclusion::Formulas(extremal::formulas::check(known, measure, evidence)?)
        }
        (Question::Strip(optimum, strip), Evidence::Extremal(evidence)) => {
            Conclusion::Strip(extremal::scanned::every_length(
                session, patterns, strip, *optimum, matrices, evidence,
            )?)
        }
        (Question::Bounded, Evidence::Extremal(evidence)) => {
            Conclusion::Bounded(extremal::bounded::check(session, known, matrices, evidence)?)
        }
        (Question::Game { size, players, from }, Evidence::Game(evidence)) => {
            Conclusion::Game(game::check(session, known, size, *players, from.as_ref(), evidence)?)
        }
        (Question::Inspect(matrix), Evidence::Matrix) => Conclusion::Inspect(matrix::inspect(
            patterns,
            matrix.board().into(),
            matrix,
            session.stop(),
        )?),
        (Question::Query(board, goal), Evidence::Query(evidence)) => Conclusion::Query(
            query::check(session, patterns, board.into(), *goal, matrices, evidence)?,
        ),
        (&Question::Query(ref board, Goal::Heavier(weight)), Evidence::Extremal(evidence)) => {
            Conclusion::Query(extremal::steps::exclude(session, patterns, board, weight, evidence)?)
        }
        (Question::Ssat(size), Evidence::Ssat(evidence)) => {
            ssat::check(session, known, size, matrices, evidence)?
        }
        (Question::Shaped(shape, question), Evidence::Shaped(evidence)) => {
            shaped::check(session, patterns, shape, question, matrices, evidence)?
        }
        (Question::Shaped(..), _) => {
            fail!(Rejected, "this evidence assumes a full box, but the board has a shape")
        }
        (_, Evidence::Shaped(_)) => {
            fail!(Rejected, "this evidence is for a shaped board, but the claim has no `cells`")
        }
        _ => fail!(
            Rejected,
            "the claim gives `command` as {0}, but this evidence is not of the kind that answers `{0}`",
            question.command()
        ),
    })
}
