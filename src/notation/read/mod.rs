//! Reading matrices from files and arguments, in the forms that people and their programs write.
//!
//! Each form has a grammar that accounts for every character, and returns every reading that it
//! allows. Two that differ are a refusal, unless the user has named one. Time and memory are in
//! proportion to the text. See `docs/notation.md`.

mod blocks;
mod decode;
mod document;
mod drawing;
pub(super) mod entry;
mod grid;
mod inline;
mod latex;
mod line;
mod list;
mod market;
mod names;
mod prose;
mod readings;
mod saved;
mod source;
mod table;
mod token;

use self::inline::Spelled;
use self::readings::{Outcome, Readings};
pub(crate) use self::readings::{PLAIN, Way};
use self::source::{Source, before, indent};
use self::token::Tokens;
use crate::error::{fail, require};
use crate::notation::named;
use crate::stop::Stop;

/// What is wanted from an answer or a certificate, which may have both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Patterns,
    Matrices,
}

/// The one or more matrices in a file. `ways` settle what has several readings.
pub(crate) fn matrices(bytes: Vec<u8>, role: Role, ways: &[Way], stop: &Stop) -> Outcome {
    let (text, (unpaced, located, rulers, named)) = (&*decode::text(bytes)?, Default::default());
    let chosen = ways.iter().map(|&way| (way, false.into())).collect();
    let source = &Source { text, stop, unpaced, located, chosen, rulers, named };
    let start = text.trim();
    require!(!start.is_empty(), Input, "the file is empty");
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
    } else if let Some(found) = saved::drawings(source, role)? {
        found
    } else {
        named::refuse_bare_permutation(start)?;
        document::read(source)?
    };
    require!(!found.is_empty(), Input, "there is no matrix of zeros and ones in it");
    match source.chosen.iter().find(|(way, met)| *way != PLAIN && !met.get()) {
        Some((way, _)) => fail!(Input, "`{}` names no reading of it", way.0),
        None => Ok(found),
    }
}
