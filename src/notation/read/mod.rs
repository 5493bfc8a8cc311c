//! Reading matrices from files, in the forms that people and their programs write.
//!
//! Each form is brought to the strict inline notation, which judges the shape. What could mean two
//! things is refused. See `docs/notation.md`.

mod decode;
mod entry;
mod latex;
mod lists;
mod rows;

use itertools::Itertools;
use serde_json::Value;

use crate::error::{Error, ErrorKind, Result, fail, require};
use crate::matrix::Matrix;
use crate::report::figure::SVG_ATTRIBUTE;

/// Bytes of a file of matrices.
pub(crate) const FILE_BYTES: u64 = 16 << 20;

/// What is wanted from an answer or a certificate, which may have both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Patterns,
    Matrices,
}

/// The one or more matrices in a file.
pub(crate) fn matrices(bytes: &[u8], role: Role) -> Result<Vec<Matrix>> {
    let text = decode::text(bytes)?;
    let start = text.trim_start();
    require!(!start.is_empty(), Input, "the file is empty");
    let found = if start.strip_prefix('{').is_some_and(is_json_object) {
        json(start, role)?
    } else if start.starts_with('<') {
        svg(start)?
    } else if let Some(found) = latex::read(&text)? {
        found
    } else {
        let lines = rows::without_comments(&text);
        match lists::read(&lines)? {
            Some(found) => found,
            None => rows::read(&lines, role)?,
        }
    };
    require!(!found.is_empty(), Input, "there is no matrix of zeros and ones in it");
    Ok(found)
}

/// Braces also enclose Mathematica's lists, but those have no key.
fn is_json_object(inside: &str) -> bool {
    inside.trim_start().starts_with('"') && inside.contains(':')
}

/// Answers as `--json` prints them, or a `certificate.json`.
fn json(text: &str, role: Role) -> Result<Vec<Matrix>> {
    let key = if role == Role::Patterns { "patterns" } else { "matrices" };
    let malformed = |cause| Error::new(ErrorKind::Input, format!("bad JSON: {cause}"));
    let mut found = Vec::new();
    for object in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        let mut object = object.map_err(malformed)?;
        let mut claim = object.get_mut("claim").map(Value::take).unwrap_or(object);
        if let Some(list) = claim.get_mut(key) {
            found.push(serde_json::from_value::<Vec<Matrix>>(list.take()).map_err(malformed)?);
        }
    }
    if role == Role::Patterns {
        found.dedup();
        require!(found.len() <= 1, Input, "its answers are about different patterns");
    }
    let found = found.concat();
    require!(!found.is_empty(), Input, "the JSON lists no `{key}`");
    Ok(found)
}

fn svg(text: &str) -> Result<Vec<Matrix>> {
    let attribute = format!("{SVG_ATTRIBUTE}=\"");
    let values = text.split(&attribute).skip(1).filter_map(|rest| rest.split('"').next());
    match values.map(str::parse).try_collect::<_, Vec<Matrix>, _>()? {
        found if found.is_empty() => fail!(Input, "only SVG that avoidsat drew can be read"),
        found => Ok(found),
    }
}

#[cfg(test)]
mod tests;
