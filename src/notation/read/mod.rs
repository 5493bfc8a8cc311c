//! Reading matrices from files and arguments, in the forms that people and their programs write.
//!
//! Each form has a grammar that accounts for every character, and returns every reading that it
//! allows. Two that differ are a refusal, unless the user has named one. Time and memory are in
//! proportion to the text. See `docs/notation.md`.

mod decode;
mod document;
mod drawing;
mod entry;
mod grid;
mod inline;
mod latex;
mod line;
mod list;
mod market;
mod piles;
mod prose;
mod readings;
mod run;
mod saved;
mod source;
mod split;
mod table;
mod token;

pub(crate) use self::readings::Way;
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

/// The one or more matrices in a file. `ways` settle what has several readings.
pub(crate) fn matrices(bytes: &[u8], role: Role, ways: &[Way], stop: &Stop) -> Result<Vec<Matrix>> {
    let text = decode::text(bytes)?;
    let (source, start) = (&Source::new(&text, ways, stop), text.trim_start());
    require!(!start.is_empty(), Input, "the file is empty");
    source.stop.poll()?;
    let found = if saved::is_json(start) {
        saved::json(source, role)?
    } else if market::has_banner(start) {
        vec![market::read(source)?]
    } else if start.starts_with("<<") {
        fail!(Input, "Maple's angle brackets are not read; write Matrix([[1, 0], [0, 1]])")
    } else if start.starts_with('<') && start.contains("<svg") {
        saved::svg(start)?
    } else if latex::has_matrix(start) {
        latex::read(source)?
    } else if let Some(found) = drawing::answer(source, role)? {
        found
    } else {
        named::refuse_bare_permutation(start.trim_end())?;
        document::read(source)?
    };
    require!(!found.is_empty(), Input, "there is no matrix of zeros and ones in it");
    let unmet = source.chosen.iter().find(|(way, met)| *way != Way::Plain && !met.get());
    match unmet {
        Some((way, _)) => fail!(Input, "`{}` names no reading of it", way.prefix()),
        None => Ok(found),
    }
}

/// An argument that is no file: a matrix in any form that a file may have, a slip, or a file that
/// is missing.
pub(crate) fn typed(argument: &str, role: Role, ways: &[Way]) -> Result<Vec<Matrix>> {
    named::refuse_bare_permutation(argument)?;
    let extension = argument.rsplit_once('.').is_some_and(|(_, end)| {
        end.starts_with(entry::is_letter) && end.chars().all(char::is_alphanumeric)
    });
    let path = ["/", "./", "../"].iter().any(|start| argument.starts_with(start));
    let structured = argument.starts_with(['[', '{', '(', '<'])
        || ["\n", r"\begin", "[[", "([", "{{"].iter().any(|sign| argument.contains(sign));
    let is_entries =
        |word: &str| entry::value(word).is_some() || word.split('/').all(entry::is_row);
    let loose = argument.contains([' ', '\t', ',', ';', '[', '(', '='])
        && token::Tokens(argument).any(|token| is_entries(token.text));
    // `x` and `x/x` are more likely files.
    let drawn = argument.chars().all(|symbol| symbol == '/' || entry::symbol(symbol).is_some())
        && (!argument.is_ascii() || argument.find('/').is_some_and(|width| width > 1));
    if structured || named::is_named(argument) || ((loose || drawn) && !extension && !path) {
        // No program writes a matrix on one line with decimal commas, as `1,0;0,0` could be.
        let is_rows = !structured && argument.contains(',') && !argument.contains(['[', '(']);
        let text = if is_rows {
            argument.trim_end_matches(';').replace(';', "/")
        } else {
            argument.into()
        };
        return matrices(text.as_bytes(), role, ways, &Stop::default());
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
