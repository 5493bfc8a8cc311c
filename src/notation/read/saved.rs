//! What avoidsat itself writes: JSON, SVG, and drawings under their headings.

use itertools::Itertools;
use serde::Deserialize;

use super::line::Lines;
use super::{Role, Source, drawing};
use crate::error::{Error, ErrorKind, Result, require};
use crate::matrix::Matrix;

/// Other keys are skipped without being stored.
#[derive(Deserialize)]
struct Answer {
    claim: Option<Box<Answer>>,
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
pub(super) fn json(source: &Source, role: Role) -> Result<Vec<Matrix>> {
    let malformed = |cause| Error::new(ErrorKind::Input, format!("bad JSON: {cause}"));
    let (mut found, of_patterns) = (Vec::new(), role == Role::Patterns);
    for object in serde_json::Deserializer::from_str(source.text).into_iter::<Box<Answer>>() {
        source.pace(1 << 10)?;
        let mut object = object.map_err(malformed)?;
        let claim = object.claim.take().unwrap_or(object);
        found.extend(if of_patterns { claim.patterns } else { claim.matrices });
    }
    found.dedup_by(|next, last| of_patterns && next == last);
    require!(!of_patterns || found.len() < 2, Input, "its answers are about different patterns");
    let (found, key) = (found.concat(), if of_patterns { "patterns" } else { "matrices" });
    require!(!found.is_empty(), Input, "the JSON lists no `{key}`");
    Ok(found)
}

pub(super) fn svg(text: &str) -> Result<Vec<Matrix>> {
    require!(text.contains("data-matrix=\""), Input, "only SVG that avoidsat drew can be read");
    let values = text.split("data-matrix=\"").skip(1).filter_map(|rest| rest.split('"').next());
    values.map(str::parse).collect()
}

/// The drawings of a text in which all have our headings. An answer gives its patterns or its
/// matrices, and its sentences change neither.
pub(super) fn drawings(source: &Source, role: Role) -> Result<Option<Vec<Matrix>>> {
    let (text, heads_patterns) = (source.text, |line| matches!(line, "Pattern:" | "Patterns:"));
    // As in `weight 4     weight 2 (@ marks the copy)`.
    let heads_matrices = |line: &str| line.trim_start().starts_with("weight ");
    let weighs = text.contains("weight ") && text.lines().any(heads_matrices);
    let draws_more = (weighs || text.contains("\nShape:\n")) && text.lines().any(heads_patterns);
    let is_answer = draws_more || text.contains(": verified, for ");
    if !(is_answer || weighs || text.contains("Patterns:\n  ") || text.contains("Pattern:\n  ")) {
        return Ok(None);
    }
    let is_symbol = |symbol| " 1.@o/-".contains(symbol);
    let is_drawn = |row: &&str| !row.trim_matches('-').is_empty() && row.chars().all(is_symbol);
    let (mut lines, mut found, mut heading) = (text.lines().peekable(), Vec::new(), "");
    while let Some(line) = lines.next() {
        source.pace(line.len())?;
        let is_cut = line.starts_with("and ") && line.ends_with(" more");
        source.require(!is_cut, line, "says that drawings are left out; read the JSON instead")?;
        let may_be_row = !is_answer || heads_patterns(heading) || heads_matrices(heading);
        heading = if line.is_empty() && heading == "Patterns:" { heading } else { line };
        if heads_patterns(heading) || heads_matrices(heading) {
            let rows = lines.peeking_take_while(is_drawn).collect_vec();
            if !is_answer || !weighs || heads_patterns(heading) == (role == Role::Patterns) {
                match drawing::side_by_side(rows.into_iter(), drawing::GAP) {
                    Err(_) if !is_answer => return Ok(None),
                    band => found.extend(band?),
                }
            }
        } else if may_be_row && Lines::new(source, line).any(|line| line.has_entries()) {
            return Ok(None);
        }
    }
    if is_answer && role == Role::Patterns {
        found = found.into_iter().unique().collect();
    }
    Ok(Some(found).filter(|found| !found.is_empty()))
}
