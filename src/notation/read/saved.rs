//! The JSON and SVG that avoidsat writes.

use itertools::Itertools;
use serde::Deserialize;

use super::Role;
use super::source::Source;
use crate::error::{Error, ErrorKind, Result, fail, require};
use crate::matrix::Matrix;

/// Other keys are skipped without being stored.
#[derive(Deserialize)]
struct Answer {
    claim: Option<Lists>,
    patterns: Option<Vec<Matrix>>,
    matrices: Option<Vec<Matrix>>,
}

#[derive(Deserialize)]
struct Lists {
    patterns: Option<Vec<Matrix>>,
    matrices: Option<Vec<Matrix>>,
}

/// Braces also enclose lists and dictionaries, but those have other keys.
pub(super) fn is_json(text: &str) -> bool {
    let keys = ["\"patterns\"", "\"matrices\"", "\"claim\"", "\"verdict\"", "\"error\""];
    text.strip_prefix('{').is_some_and(|inside| inside.trim_start().starts_with('"'))
        && keys.iter().any(|key| text.contains(key))
}

/// Answers as `--json` prints them, or a `certificate.json`.
pub(super) fn json(Source { text, stop, .. }: &Source, role: Role) -> Result<Vec<Matrix>> {
    let key = if role == Role::Patterns { "patterns" } else { "matrices" };
    let malformed = |cause| Error::new(ErrorKind::Input, format!("bad JSON: {cause}"));
    let mut found = Vec::new();
    for object in serde_json::Deserializer::from_str(text).into_iter::<Answer>() {
        stop.poll()?;
        let object = object.map_err(malformed)?;
        let claim =
            object.claim.unwrap_or(Lists { patterns: object.patterns, matrices: object.matrices });
        found.extend(if role == Role::Patterns { claim.patterns } else { claim.matrices });
    }
    if role == Role::Patterns {
        found.dedup();
        require!(found.len() <= 1, Input, "its answers are about different patterns");
    }
    let found = found.concat();
    require!(!found.is_empty(), Input, "the JSON lists no `{key}`");
    Ok(found)
}

pub(super) fn svg(text: &str) -> Result<Vec<Matrix>> {
    let values = text.split("data-matrix=\"").skip(1).filter_map(|rest| rest.split('"').next());
    match values.map(str::parse).try_collect::<_, Vec<Matrix>, _>()? {
        found if found.is_empty() => fail!(Input, "only SVG that avoidsat drew can be read"),
        found => Ok(found),
    }
}
