//! The two ways to a [`Verified`]: from lemmas in hand, and from a certificate's folder.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Fact, Question, Reader, Stated, Verdict};
use crate::error::{Error, ErrorKind, Result, require};
use crate::limits;
use crate::lrat::Attachment;
use crate::matrix::Family;
use crate::rules::{Known, Proved, Session, Step};

/// The version of `certificate.json`.
pub const FORMAT: u64 = 2;
pub const INDEX: &str = "certificate.json";

/// A fact, with the steps from whose lemmas it was read.
#[derive(Clone, Debug)]
pub struct Verified {
    fact: Fact,
    known: Known,
}

impl Verified {
    pub fn fact(&self) -> &Fact {
        &self.fact
    }

    pub fn verdict(&self) -> Verdict {
        self.fact.conclusion.verdict()
    }

    pub fn known(&self) -> &Known {
        &self.known
    }

    /// Each comes after those on which it rests.
    pub fn steps(&self) -> &[Proved] {
        self.known.steps()
    }

    /// Every file that the steps name.
    pub fn attachments(&self) -> Vec<Attachment> {
        let all = self.steps().iter().flat_map(Proved::attachments);
        all.unique_by(|attachment| attachment.name()).cloned().collect()
    }

    /// Checks every step again, so that the session's observer sees each formula.
    pub fn recheck(&self, mut session: Session) -> Result<()> {
        let steps = self.steps().iter().map(|proved| proved.step().clone());
        prove_all(&mut session, &self.fact.patterns, steps).map(drop)
    }
}

/// What the lemmas say to a question, with just the steps that this needs.
pub fn answer(known: &Known, question: Question, session: &Session) -> Result<Verified> {
    if matches!(question, Question::Inspect(..)) {
        return read(Known::new(known.family()), question, session, false);
    }
    let mut reader = Reader { known, session, used: Vec::new(), by_boards: false };
    reader.conclude(&question)?;
    // The fact is read from the steps that are kept, as `verify` will read it.
    read(known.keeping(reader.used), question, session, false)
}

fn read(known: Known, question: Question, session: &Session, by_boards: bool) -> Result<Verified> {
    let mut reader = Reader { known: &known, session, used: Vec::new(), by_boards };
    let conclusion = reader.conclude(&question)?;
    Ok(Verified { fact: Fact { patterns: known.family().clone(), question, conclusion }, known })
}

/// Checks the certificate in a folder. One of an earlier format goes to `translate`, with its claim
/// and its text. The steps that come back are checked like any others, so that need not be trusted.
pub fn verify(
    session: Session,
    folder: &Path,
    translate: impl FnOnce(&Stated, &[u8]) -> Result<Vec<Step>>,
) -> Result<Verified> {
    let (claim, steps) = load(folder, translate)?;
    let mut session = session.in_folder(folder);
    let known = prove_all(&mut session, &claim.patterns, steps)?;
    let verified =
        read(known, claim.question.clone(), &session, claim.keys.get("boards").is_some());
    let verified = verified.map_err(Error::into_rejection)?;
    claim.require_states(&verified.fact)?;
    Ok(verified)
}

fn prove_all(
    session: &mut Session,
    family: &Family,
    steps: impl IntoIterator<Item = Step>,
) -> Result<Known> {
    let mut known = Known::new(family);
    for (number, step) in (1usize..).zip(steps) {
        session.stop().poll()?;
        known.prove(session, step).map_err(|e| e.within(format_args!("step {number}")))?;
    }
    Ok(known)
}

/// The claim and the steps of the certificate in a folder, neither of them checked.
pub fn load(
    folder: &Path,
    translate: impl FnOnce(&Stated, &[u8]) -> Result<Vec<Step>>,
) -> Result<(Stated, Vec<Step>)> {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }
    #[derive(Deserialize)]
    struct Earlier {
        claim: Stated,
    }
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Certificate {
        #[serde(rename = "format")]
        _format: IgnoredAny,
        claim: Stated,
        /// The program and the solver, for people.
        #[serde(default, rename = "made_by")]
        _made_by: IgnoredAny,
        steps: Vec<Step>,
    }

    let path = folder.join(INDEX);
    let unreadable = |cause| Error::reading(&path, &cause);
    let found = fs::symlink_metadata(&path).map_err(unreadable)?;
    require!(found.is_file(), Rejected, "{INDEX} is not a regular file");
    let most = limits::CERTIFICATE_BYTES;
    require!(found.len() <= most, Limit, "{} is larger than {most} bytes", path.display());
    let text = fs::read(&path).map_err(unreadable)?;
    let Version { format } = parse(&text)?;
    require!(
        (1..=FORMAT).contains(&format),
        Rejected,
        "the certificate has format {format}, and this version of avoidsat reads 1 to {FORMAT}"
    );
    if format == FORMAT {
        return parse(&text).map(|Certificate { claim, steps, .. }| (claim, steps));
    }
    let Earlier { claim } = parse(&text)?;
    translate(&claim, &text).map(|steps| (claim, steps)).map_err(Error::into_rejection)
}

/// Reads the text of a `certificate.json`.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a [u8]) -> Result<T> {
    serde_json::from_slice(text).map_err(|cause| {
        // A proof may be right although it is nested too deeply to be read.
        let too_deep = cause.to_string().starts_with("recursion limit exceeded");
        let kind = if too_deep { ErrorKind::Limit } else { ErrorKind::Rejected };
        Error::new(kind, format!("{INDEX}: {cause}")).caused_by(cause)
    })
}
