//! Reading a certificate's folder.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::{Certificate, FORMAT};
use crate::error::{Error, ErrorKind, Result, require};
use crate::limits;

pub const INDEX: &str = "certificate.json";

/// Reads `certificate.json`. The attachments are found when they are checked.
pub fn read(folder: &Path) -> Result<Certificate> {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }

    let path = folder.join(INDEX);
    let unreadable = |cause| Error::reading(&path, &cause);
    let found = fs::symlink_metadata(&path).map_err(unreadable)?;
    require!(found.is_file(), Rejected, "{INDEX} is not a regular file");
    let most = limits::CERTIFICATE_BYTES;
    require!(found.len() <= most, Limit, "{} is larger than {most} bytes", path.display());
    let text = fs::read(&path).map_err(unreadable)?;
    let malformed = |cause: serde_json::Error| {
        Error::new(ErrorKind::Rejected, format!("{INDEX}: {cause}")).caused_by(cause)
    };
    let Version { format } = serde_json::from_slice(&text).map_err(malformed)?;
    require!(
        format == u64::from(FORMAT),
        Rejected,
        "the certificate has format {format}, and this version of avoidsat reads format {FORMAT}"
    );
    serde_json::from_slice(&text).map_err(malformed)
}
