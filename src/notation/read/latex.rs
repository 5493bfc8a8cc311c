//! LaTeX's matrix environments, and layers of them in angle brackets.

use itertools::Itertools;

use super::entry;
use super::lists::Tree;
use crate::error::{Result, fail, require};
use crate::limits;
use crate::matrix::Matrix;

/// The matrices, or `None` if this is not LaTeX.
pub(super) fn read(text: &str) -> Result<Option<Vec<Matrix>>> {
    let text = text.lines().map(|line| line.split('%').next().unwrap_or(line)).join("\n");
    if !text.contains(r"\begin") {
        return Ok(None);
    }
    // The lists that are open, outermost first. The first holds whole matrices.
    let mut open = vec![Vec::new()];
    let mut rest = text.as_str();
    while let Some((_, command)) = rest.split_once('\\') {
        rest = command;
        let done = if command.starts_with("langle") {
            let most = *limits::DIMENSIONS.end();
            require!(open.len() < most, Limit, "the layers are nested beyond dimension {most}");
            open.push(Vec::new());
            None
        } else if command.starts_with("rangle") && open.len() > 1 {
            open.pop().filter(|layers| !layers.is_empty()).map(Tree::List)
        } else if let Some((name, after)) = environment(command) {
            if !["matrix", "array", "tabular"].iter().any(|kind| name.to_lowercase().contains(kind))
            {
                continue;
            }
            let Some((body, after)) = after.split_once(r"\end") else {
                fail!(Input, "the environment `{}` never ends", name.escape_debug());
            };
            rest = after;
            Some(grid(without_arguments(name, body))?)
        } else {
            None
        };
        open.last_mut().expect("the first list is never closed").extend(done);
    }
    require!(open.len() == 1, Input, "a `\\langle` is never closed");
    open.iter().flatten().map(Tree::matrix).try_collect().map(Some)
}

/// The name in `begin{name}`, and what follows it.
fn environment(command: &str) -> Option<(&str, &str)> {
    let text = command.strip_prefix("begin")?.trim_start().strip_prefix('{')?;
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic() && c != '*')?);
    Some((name, rest.strip_prefix('}')?))
}

/// What is inside the braces that open the text, and what follows them.
fn group(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start().strip_prefix('{')?;
    let mut depth = 0;
    let end = text.find(|symbol| {
        depth += i64::from(symbol == '{') - i64::from(symbol == '}');
        depth < 0
    })?;
    Some((&text[..end], &text[end + 1..]))
}

fn without_option(text: &str) -> &str {
    let option = text.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'));
    option.map_or(text, |(_, rest)| rest)
}

fn without_arguments<'a>(environment: &str, body: &'a str) -> &'a str {
    let body = without_option(body);
    let has_columns = !environment.to_lowercase().contains("matrix");
    group(body).filter(|_| has_columns).map_or(body, |(_, rest)| rest)
}

fn grid(body: &str) -> Result<Tree> {
    let mut body = body.replace(r"\cr", r"\\");
    for rule in [r"\hline", r"\toprule", r"\midrule", r"\bottomrule"] {
        body = body.replace(rule, "");
    }
    let mut rows = body.split(r"\\").map(without_option).collect_vec();
    rows.pop_if(|last| last.trim().is_empty());
    let row = |(row, text): (usize, &str)| {
        let cell = |(column, text): (usize, &str)| {
            value(text).map(Tree::Entry).ok_or_else(|| entry::unfit(row, column, text.trim()))
        };
        (1..).zip(text.split('&')).map(cell).try_collect().map(Tree::List)
    };
    (1..).zip(rows).map(row).try_collect().map(Tree::List)
}

fn value(cell: &str) -> Option<bool> {
    let mut cell = cell.trim().to_owned();
    if cell.contains('\\') {
        for style in [r"\underline", r"\mathbf", r"\textbf", r"\boldsymbol", r"\boxed", r"\,"] {
            cell = cell.replace(style, "");
        }
    }
    match cell.trim_matches(|symbol: char| symbol.is_whitespace() || "{}$~".contains(symbol)) {
        r"\bullet" | r"\times" | r"\ast" | r"\star" | r"\blacksquare" => Some(true),
        "" | r"\cdot" | r"\circ" | r"\square" => Some(false),
        plain => entry::value(plain),
    }
}
