//! LaTeX's matrix environments, and layers of them in angle brackets.

mod beside;

use self::beside::Beside;
use super::array::Array;
use super::entry;
use super::source::{COMMENT, Source};
use crate::error::{Result, fail, require};
use crate::limits;
use crate::matrix::Matrix;

/// The matrices, or `None` if this is not LaTeX.
pub(super) fn read(source: Source) -> Result<Option<Vec<Matrix>>> {
    let text =
        if source.text.contains(r"\begin") { without_comments(source.text) } else { String::new() };
    if !text.contains(r"\begin") {
        return Ok(None);
    }
    let source = Source { text: &text, ..source };
    // The lists of layers that are open, outermost first.
    let (mut open, mut found) = (Vec::<Array>::new(), Vec::new());
    let (mut rest, mut latest, mut beside) = (text.as_str(), &text[..0], Beside::default());
    while let Some((before, command)) = rest.split_once('\\') {
        source.poll()?;
        rest = command;
        let done = if command.starts_with("langle") {
            let most = *limits::DIMENSIONS.end();
            require!(open.len() + 1 < most, Limit, "the layers are nested beyond dimension {most}");
            open.push(Array::default());
            None
        } else if command.starts_with("rangle") {
            open.pop().filter(|layers| layers.depth > 0)
        } else if let Some((name, after)) = environment(command) {
            if !["matrix", "array", "tabular"].iter().any(|kind| name.to_lowercase().contains(kind))
            {
                continue;
            }
            let Some((body, after)) = after.split_once(r"\end") else {
                fail!(Input, "the environment `{}` never ends", name.escape_debug());
            };
            beside.judge(
                source,
                source.between(latest, &before[before.len()..]),
                !latest.is_empty(),
                true,
            )?;
            rest = group(after).map_or(after, |(_, rest)| rest);
            latest = source.between(before, rest);
            Some(grid(source, name, without_arguments(name, body))?)
        } else {
            None
        };
        match (done, open.last_mut()) {
            (Some(done), Some(layers)) => layers.push(&done.text, done.depth)?,
            (Some(done), None) => found.push(done.matrix()?),
            (None, _) => {}
        }
    }
    require!(open.is_empty(), Input, "a `\\langle` is never closed");
    beside.judge(source, source.after(latest), !latest.is_empty(), false)?;
    Ok(Some(found))
}

fn without_comments(text: &str) -> String {
    let mut bare = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        match line
            .match_indices('%')
            .find(|&(at, _)| !line[..at].ends_with('\\') || line[..at].ends_with(r"\\"))
        {
            Some((at, _)) => bare.extend(line[..at].chars().chain([COMMENT, '\n'])),
            None => bare.push_str(line),
        }
    }
    bare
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

fn grid(source: Source, environment: &str, body: &str) -> Result<Array> {
    let mut body = body.replace(r"\cr", r"\\");
    for rule in [r"\hline", r"\toprule", r"\midrule", r"\bottomrule"] {
        if body.contains(rule) {
            body = body.replace(rule, "");
        }
    }
    let body = body
        .rsplit_once(r"\\")
        .filter(|(_, last)| without_option(last).trim().is_empty())
        .map_or(&*body, |(rows, _)| rows);
    let rows = body.split(r"\\").map(without_option);
    let labels = usize::from(!environment.ends_with("matrix") && is_labelled(rows.clone()));
    let mut array = Array::default();
    for (row, text) in (1..).zip(rows.skip(labels)) {
        source.poll()?;
        let digit = |(column, text): (usize, &str)| {
            value(text).map(entry::digit).ok_or_else(|| entry::unfit(row, column, text.trim()))
        };
        let digits = (1..).zip(text.split('&').skip(labels)).map(digit);
        array.push(&digits.collect::<Result<String>>()?, 1)?;
    }
    Ok(array)
}

/// Whether a table has a blank corner, a header, and rows that count up from 0 or 1, as pandas' has.
fn is_labelled<'a>(mut rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let Some((corner, names)) = rows.next().and_then(|header| header.split_once('&')) else {
        return false;
    };
    let counts = |labels: &mut dyn Iterator<Item = &str>, from: usize| {
        (from..).zip(labels).all(|(number, label)| label.trim().parse() == Ok(number))
    };
    let labels = || rows.clone().filter_map(|row| row.split('&').next());
    let named = names.split('&').all(|name| value(name).is_none())
        || counts(&mut names.split('&'), 0)
        || (names.contains('&') && counts(&mut names.split('&'), 1));
    corner.trim().is_empty()
        && named
        && labels().next().is_some()
        && (counts(&mut labels(), 0) || counts(&mut labels(), 1))
}

fn value(cell: &str) -> Option<bool> {
    if let Some(plain) = entry::value(cell.trim()) {
        return Some(plain);
    }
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
