//! Reading matrices from files and arguments, in the forms that people and their programs write.
//!
//! Text that touches a matrix is understood, or refused with its cause, and so is whatever could
//! mean two things. Time and memory are in proportion to the text. See `docs/notation.md`.

mod around;
mod array;
mod comments;
mod decode;
mod entry;
mod latex;
mod lists;
mod market;
mod prose;
mod rows;
mod saved;
mod source;

use self::source::Source;
use crate::error::{Result, fail, require};
use crate::matrix::Matrix;
use crate::notation::named;
use crate::stop::Stop;

/// Bytes of a file of matrices.
pub(crate) const FILE_BYTES: u64 = 16 << 20;

/// What is wanted from an answer or a certificate, which may have both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Patterns,
    Matrices,
}

/// The one or more matrices in a file.
pub(crate) fn matrices(bytes: &[u8], role: Role, stop: &Stop) -> Result<Vec<Matrix>> {
    let text = decode::text(bytes)?;
    let (source, start) = (Source { text: &text, stop }, text.trim_start());
    require!(!start.is_empty(), Input, "the file is empty");
    let tag = start.strip_prefix('<').and_then(|tag| tag.chars().next());
    let found = if start.strip_prefix('{').is_some_and(saved::is_json_object) {
        saved::json(source, role)?
    } else if market::has_banner(start) {
        vec![market::read(source)?]
    } else if tag.is_some() && !prose::is_gap_heading(start) {
        require!(
            tag.is_some_and(|tag| tag.is_alphabetic() || "?!".contains(tag))
                || start.contains("<svg"),
            Input,
            "Maple's angle brackets are not read; write Matrix([[1, 0], [0, 1]])"
        );
        saved::svg(start)?
    } else if let Some(found) = latex::read(source)? {
        found
    } else {
        let bare = comments::removed(&prose::with_octave_names(source)?);
        drop(text);
        let source = Source { text: &bare, stop };
        source.poll()?;
        if rows::are_bare(&bare) { rows::read(source, role)? } else { lists::read(source, role)? }
    };
    require!(!found.is_empty(), Input, "there is no matrix of zeros and ones in it");
    Ok(found)
}

/// An argument that is no file: a matrix in any form that a file may have, a slip, or a file that
/// is missing.
pub(crate) fn typed(argument: &str, role: Role, stop: &Stop) -> Result<Vec<Matrix>> {
    named::refuse_bare_permutation(argument)?;
    let extension = argument.rsplit_once('.').is_some_and(|(_, end)| {
        end.starts_with(entry::is_letter) && end.chars().all(char::is_alphanumeric)
    });
    let path =
        argument.starts_with('/') || argument.starts_with("./") || argument.starts_with("../");
    let structured = argument.starts_with(['[', '{', '(', '<'])
        || ["\n", r"\begin", "[[", "([", "{{"].iter().any(|sign| argument.contains(sign));
    let loose = argument.contains([' ', '\t', ',', ';', '[', '(', '='])
        && entry::words(&argument.replace(['[', ']', '(', ')', '='], " ")).any(entry::is_row);
    // `x` and `x/x` are more likely files.
    let drawn = entry::is_row(argument)
        && (!argument.is_ascii() || argument.find('/').is_some_and(|width| width > 1));
    if structured || named::is_named(argument) || ((loose || drawn) && !extension && !path) {
        return matrices(argument.as_bytes(), role, stop);
    }
    let digits = argument.chars().filter(|c| c.is_ascii_digit() || *c == '/').count();
    if 2 * digits > argument.chars().count() && !extension && !argument.starts_with(['/', '.']) {
        return argument.parse().map(|matrix| vec![matrix]);
    }
    match argument.split_once(':') {
        Some((name, _)) if name.len() > 1 && name.chars().all(char::is_alphabetic) => {
            fail!(Input, "`{name}:` names no pattern; the names are perm:, ones: and identity:")
        }
        _ => fail!(Io, "there is no file {argument}, and it is not a matrix such as 101/010"),
    }
}

#[cfg(test)]
mod tests;
