//! Reading and writing a certificate's folder.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde::Deserialize;

use super::{Attachment, Certificate, FORMAT};
use crate::error::{Error, ErrorKind, Result, require};
use crate::limits;

pub(crate) const INDEX: &str = "certificate.json";

/// Reads `certificate.json`. The attachments are found when they are checked.
pub(crate) fn read(folder: &Path) -> Result<Certificate> {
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
    let malformed = |cause| Error::new(ErrorKind::Rejected, format!("{INDEX}: {cause}"));
    let Version { format } = serde_json::from_slice(&text).map_err(malformed)?;
    require!(
        format == u64::from(FORMAT),
        Rejected,
        "the certificate has format {format}, and this version of avoidsat reads format {FORMAT}"
    );
    serde_json::from_slice(&text).map_err(malformed)
}

/// Writes the attachments and then `certificate.json`, so a reader never meets half a certificate.
pub(crate) fn write(
    folder: &Path,
    certificate: &Certificate,
    attachments: &[Attachment],
) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, &cause))?;
    for attachment in attachments {
        let mut bytes = attachment.open_raw()?;
        write_atomically(&folder.join(attachment.name()), |out| {
            io::copy(&mut bytes, out).map(drop)
        })?;
    }
    // The claim is for people to read; the evidence can be long.
    write_atomically(&folder.join(INDEX), |out| {
        let claim = serde_json::to_string_pretty(&certificate.claim)?.replace('\n', "\n  ");
        write!(out, "{{\n  \"format\": {FORMAT},\n  \"claim\": {claim},\n  \"evidence\": ")?;
        serde_json::to_writer(&mut *out, &certificate.evidence)?;
        out.write_all(b"\n}\n")
    })
}

/// The file appears whole or not at all, even if the process is killed or the disk is full.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&fs::File>) -> io::Result<()>,
) -> Result<()> {
    let attempt = || {
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty());
        // Opened by hand, so that the file gets the usual permissions and not private ones.
        let file = tempfile::Builder::new()
            .prefix(".partial-")
            .make_in(folder.unwrap_or(Path::new(".")), |path| fs::File::create_new(path))?;
        let mut out = BufWriter::with_capacity(1 << 16, file.as_file());
        fill(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    attempt().map_err(|cause| Error::writing(path, &cause))
}
