//! Saving: certificates and their attachments, emitted proofs, and census folders.

mod attachment;
#[cfg(feature = "search")]
pub(crate) mod census;
mod covers;
pub(crate) mod emit;
pub(crate) mod folder;
mod replace;

pub(crate) use attachment::AttachmentWriter;
pub(crate) use replace::{Saved, answers, occupant, reserve, save};
