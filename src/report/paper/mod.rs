//! An answer and its proof, written out for a paper's appendix. See `docs/citing.md`.

mod checked;
mod commands;
mod terms;

use itertools::{Itertools, chain};

pub(crate) use self::checked::Refuted;
use super::proof::Proof;
use super::statement::Statement;
use super::typeset::{Block, Document, plain};
use crate::claim::{Verdict, Verified};
use crate::error::{Error, Result};
use crate::stop::Stop;

/// What a report says of the certificate itself.
pub(crate) struct Record {
    /// The formulas whose proofs the checker has accepted.
    pub refuted: Vec<Refuted>,
    pub hash: String,
    /// Whether the export to Lean covers it, if that is known.
    pub lean: Option<bool>,
}

/// Of the claim, the steps and their files, and so the same for every copy of a certificate.
pub(crate) fn hash(verified: &Verified, stop: &Stop) -> Result<String> {
    let mut hasher = blake3::Hasher::new();
    let steps = verified.steps().iter().map(|proved| proved.step().json()).join(",");
    hasher.update(format!("[{},[{steps}]]", verified.fact().json()).as_bytes());
    for file in verified.attachments() {
        stop.poll()?;
        let mut own = blake3::Hasher::new();
        own.update_reader(file.open_raw()?)
            .map_err(|cause| Error::reading(file.name().as_ref(), &cause))?;
        hasher.update(own.finalize().as_bytes());
    }
    Ok(hasher.finalize().to_string())
}

pub(crate) fn write(verified: &Verified, record: &Record, stop: &Stop) -> Result<Document> {
    let (fact, proof) = (verified.fact(), Proof::of(verified, stop)?);
    let checked = checked::section(&proof, &record.refuted);
    let blocks = chain!(result(verified), proof.blocks, checked, commands::sections(fact, record));
    Ok(Document { title: terms::title(fact), blocks: blocks.collect() })
}

/// The definitions, the theorem and its proof, for the terminal.
pub(crate) fn explain(verified: &Verified, stop: &Stop) -> Result<String> {
    Ok(plain::render(&Vec::from_iter(chain(result(verified), Proof::of(verified, stop)?.blocks))))
}

fn result(verified: &Verified) -> Vec<Block> {
    let theorem = Statement::of(verified).theorem();
    let open = (verified.verdict() == Verdict::Unknown).then(|| match theorem.is_empty() {
        true => "The certificate does not settle the question, and nothing is claimed.".into(),
        false => "This does not settle the question in full. Nothing more is claimed.".into(),
    });
    let heading = Block::Section("The result".into());
    chain!(terms::definitions(verified.fact()), [heading], theorem, open.map(Block::Paragraph))
        .collect()
}
