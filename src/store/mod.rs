//! Saving: certificates and their attachments, emitted proofs, census folders, named files.

mod attachment;
#[cfg(feature = "search")]
pub(crate) mod census;
mod covers;
pub(crate) mod emit;
pub(crate) mod folder;
mod format1;
pub(crate) mod guarded;
pub(crate) mod lock;
pub(crate) mod output;
#[cfg(feature = "search")]
pub(crate) mod pinned;
mod replace;
pub(crate) mod seal;
pub(crate) mod staging;

pub(crate) use attachment::{AttachmentWriter, require_temporary_folder};
pub(crate) use replace::{Saved, Saving, answers, occupant, reserve};
