//! The checker: the only code that can make a [`Verified`].
//!
//! For each kind of evidence, one function takes the question from the claim and returns the claim
//! that the evidence proves. A certificate is accepted iff it states exactly that claim.

mod emit;
pub(crate) mod extremal;
pub(crate) mod fixed;
pub(crate) mod game;
pub(crate) mod lrat;
mod matrix;
mod query;
mod session;

use std::path::Path;

use serde_json::{Map, Value};

pub(crate) use session::{Memo, Session};

use crate::certificate::{Attachment, Certificate, Claim, Evidence, FORMAT, Verdict, folder};
use crate::error::{Error, Result, fail, require};
use crate::interrupt::Interrupt;
use crate::matrix::{Matrix, Size};

/// A claim whose evidence has passed the checker.
#[derive(Clone, Debug)]
pub(crate) struct Verified {
    certificate: Certificate,
    attachments: Vec<Attachment>,
    account: Vec<String>,
    texts: Map<String, Value>,
}

impl Verified {
    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    pub fn claim(&self) -> &Claim {
        &self.certificate.claim
    }

    pub fn evidence(&self) -> &Evidence {
        &self.certificate.evidence
    }

    pub fn verdict(&self) -> Verdict {
        self.claim().verdict
    }

    /// The claim's matrices, which the checker has read.
    pub fn matrices(&self) -> Vec<Matrix> {
        self.claim().matrices().unwrap_or_default()
    }

    /// Every file that the evidence names.
    pub fn attachments(&self) -> &[Attachment] {
        &self.attachments
    }

    /// The checker's own sentences about what was proved. The first gives the verdict.
    pub fn account(&self) -> &[String] {
        &self.account
    }

    /// JSON keys of the answer that hold text for people, and so are no part of the claim.
    pub fn texts(&self) -> &Map<String, Value> {
        &self.texts
    }
}

/// Checks the certificate in a folder and, if `emit` is given, writes its refutations there.
pub(crate) fn verify_folder(
    session: Session,
    folder: &Path,
    emit: Option<&Path>,
) -> Result<Verified> {
    let Certificate { claim: stated, evidence, .. } = folder::read(folder)?;
    let verified = derive(session.in_folder(folder).emitting_to(emit), &stated, evidence)?;
    compare(&stated, verified.claim())?;
    Ok(verified)
}

/// Checks what a search proposes. Of `question`, only the inputs matter: the command, patterns and
/// size, and such keys as `matrices`. Proofs that the memo has seen are not read again, and the rest
/// is quick, so this runs to its end even after an interrupt: what was established is kept.
pub(crate) fn certify(question: &Claim, evidence: Evidence, memo: &Memo) -> Result<Verified> {
    derive(Session::new(memo, &Interrupt::default()), question, evidence)
}

fn derive(mut session: Session, stated: &Claim, evidence: Evidence) -> Result<Verified> {
    let proved = session.interrupt.watching(|| prove(&mut session, stated, &evidence));
    let claim = proved.map_err(Error::into_rejection)?;
    let Session { attachments, account, texts, .. } = session;
    let certificate = Certificate { format: FORMAT, claim, evidence };
    Ok(Verified { certificate, attachments: attachments.into_values().collect(), account, texts })
}

fn prove(session: &mut Session, stated: &Claim, evidence: &Evidence) -> Result<Claim> {
    if let Size::Board(board) = &stated.size {
        stated.patterns.require_dimension_of(board)?;
    }
    match evidence {
        Evidence::Matrix => matrix::inspect(session, stated),
        Evidence::Query(evidence) => query::check(session, stated, evidence),
        Evidence::Fixed(evidence) => fixed::check(session, stated, evidence),
        Evidence::Extremal(evidence) => extremal::check(session, stated, evidence),
        Evidence::Game(evidence) => game::check(session, stated, evidence),
    }
}

fn compare(stated: &Claim, proved: &Claim) -> Result<()> {
    let (Value::Object(stated), Value::Object(proved)) =
        (serde_json::json!(stated), serde_json::json!(proved))
    else {
        unreachable!("a claim is a JSON object");
    };
    for (key, value) in &proved {
        let Some(claimed) = stated.get(key) else {
            fail!(Rejected, "the claim lacks the key `{key}`, which the evidence gives as {value}");
        };
        require!(
            claimed == value,
            Rejected,
            "the claim gives `{key}` as {claimed}, but the evidence shows {value}"
        );
    }
    match stated.keys().find(|key| !proved.contains_key(*key)) {
        Some(key) => fail!(Rejected, "the claim has the unknown key `{key}`: no evidence shows it"),
        None => Ok(()),
    }
}
