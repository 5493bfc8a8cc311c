//! Matrices in brackets, as Python, Sage, Mathematica, MATLAB, Maple, Julia and GAP write them.
//!
//! This file finds the statements that hold them. The others read one expression.

mod calls;
mod items;
mod parse;
mod piles;

use self::items::{Items, Value};
use self::parse::{OPENERS, Parser};
use super::around::{Around, CHANGES};
use super::source::{Source, first_line, lines, offset};
use super::{Role, entry, prose, rows};
use crate::error::Result;
use crate::matrix::Matrix;
use crate::notation::named::is_named;

pub(super) fn read(source: Source, role: Role) -> Result<Vec<Matrix>> {
    // Beside square brackets or braces, a `(1, 0)` in the text is no matrix.
    let has_list = |round| lines(source.text).any(|line| start(source, line, round).is_some());
    let round = !has_list(false);
    if round && !has_list(true) {
        return rows::read(source, role);
    }
    let (mut around, mut found, mut rest) = (Around::new(source), Vec::new(), source.text);
    // Where the lines that are known to be no drawing end.
    let mut undrawn = 0;
    while let Some(line) = lines(rest).next() {
        source.poll()?;
        let first = found.len();
        if offset(source.text, line) >= undrawn {
            let paragraph = piles::paragraph(source, line);
            undrawn = offset(source.text, paragraph) + paragraph.len();
            if let Some(style) = piles::style(paragraph) {
                around.begin(line)?;
                found.extend(piles::read(source, paragraph, style, &mut |lead| {
                    around.lead(lead, false)
                })?);
                around.end(&found[first..])?;
                rest = source.after(paragraph);
                continue;
            }
        }
        let Some(at) = start(source, line, round) else {
            pass(&mut around, source, line)?;
            rest = source.after(line);
            continue;
        };
        if let Some(cause) = prose::warning(line) {
            return Err(source.refusal(line, cause));
        }
        around.begin(line)?;
        // A line may hold many statements.
        let mut next = Some((&line[..at], line));
        rest = source.after(&line[..at]);
        while let Some((lead, line)) = next.take() {
            let mut parser = Parser::new(source, source.after(lead));
            let value = siblings(&mut parser);
            // What stands before the matrix is the likelier cause of a fault in it.
            around.lead(lead, matches!(&value, Ok(Value::Row { .. })))?;
            found.extend(value?.matrices()?);
            let same_line =
                offset(source.text, parser.rest) <= offset(source.text, line) + line.len();
            let tail =
                if same_line { source.span(parser.rest, line) } else { first_line(parser.rest) };
            rest = source.after(tail);
            let more = ending(source, tail)?;
            match start(source, more, round) {
                Some(at) => next = Some((&more[..at], more)),
                None => {
                    around.end(&found[first..])?;
                    pass(&mut around, source, more)?;
                }
            }
        }
    }
    Ok(found)
}

/// Passes over a line without a list, unless it could be a matrix or a part of one.
fn pass<'a>(around: &mut Around<'a>, source: Source, line: &'a str) -> Result<()> {
    let text = prose::without_prompt(line);
    if text.trim_matches([';', '}', '{', ' ']).is_empty() {
        return Ok(());
    }
    around.pass(line)?;
    let mut words = text.split(|c: char| c.is_whitespace() || ",;()=".contains(c));
    let numbers = !text.chars().any(char::is_alphabetic)
        && words.clone().filter(|w| entry::is_row(w)).nth(1).is_some();
    if numbers || entry::is_row(text) || words.any(is_named) {
        return Err(source.refusal(line, "is not in brackets, as the other rows or matrices are"));
    }
    Ok(())
}

/// What is left of a matrix's last line once its statement has ended.
fn ending<'a>(source: Source, tail: &'a str) -> Result<&'a str> {
    let text = tail.trim_start();
    let closes_heading = text.trim_end() == ">" && prose::is_gap_heading(source.text.trim_start());
    if closes_heading || text.chars().all(|c| c.is_whitespace() || ",;.:$".contains(c)) {
        return Ok(&tail[tail.len()..]);
    }
    match text.strip_prefix(';') {
        Some(more) => Ok(more.trim_start_matches(';')),
        None => Err(source.refusal(
            text.trim_start_matches('.'),
            format_args!("follows the matrix, and {CHANGES}"),
        )),
    }
}

/// Lists that follow each other with no brackets around them all, such as Sage's rows.
fn siblings(parser: &mut Parser) -> Result<Value> {
    let source = parser.source;
    let mut items = Items::loose(source.before(parser.rest));
    let (mut gap, mut opener) = ("", parser.rest.chars().next());
    loop {
        let before = parser.rest;
        let value = parser.value(0)?;
        // `m[0]` is an index, and in Mathematica `{…} {…}` is a product.
        let beside = !items.is_empty() && gap.chars().all(|c| c == ' ');
        let row = matches!(&value, Value::Row { text, .. } if text.len() > 1);
        if beside && (row != items.are_rows() || (!row && (gap.is_empty() || opener == Some('{'))))
        {
            return Err(source.refusal(before, format_args!("follows the matrix, and {CHANGES}")));
        }
        items.push(value, gap)?;
        let next = parser.rest.trim_start_matches(|c: char| c.is_whitespace() || ",;".contains(c));
        gap = source.between(&parser.rest[..0], next);
        let listed = gap.contains(',') && !gap.contains('\n') && opens(next, true, false);
        let round_text = next.starts_with('(') && opener != Some('(') && gap.contains('\n');
        if !listed && (!next.starts_with(OPENERS) || round_text) {
            return items.finish_loose();
        }
        (parser.rest, opener) = (next, next.chars().next());
    }
}

/// Where in the line the first expression begins that holds a list of entries.
pub(super) fn start(source: Source, line: &str, round: bool) -> Option<usize> {
    let (text, command) = (source.after(&line[..0]), offset(line, prose::without_prompt(line)));
    let (mut previous, mut latest) = (' ', None);
    for (at, symbol) in line[command..].char_indices().map(|(at, c)| (command + at, c)) {
        let attached = previous.is_alphanumeric() || "_.]".contains(previous);
        let candidate = match OPENERS.contains(&symbol) {
            true => !(attached && is_index(&text[at..])),
            false => !attached && (symbol.is_alphabetic() || "!@".contains(symbol)),
        };
        let leads = latest.is_none_or(|sign| sign == '=');
        if candidate && opens(&text[at..], round, leads) {
            return Some(at);
        }
        previous = symbol;
        latest = Some(symbol).filter(|c| !c.is_whitespace()).or(latest);
    }
    None
}

/// Whether brackets that touch a name are an index on the left of `=`, or a prompt's number.
fn is_index(text: &str) -> bool {
    let inside = text[1..].bytes().take(40).position(|byte| b"[]{}()\n".contains(&byte));
    inside.is_some_and(|length| {
        let (closer, after) = text[1 + length..].split_at(1);
        "]})".contains(closer)
            && after.trim_start_matches(' ').starts_with(['=', ':', '[', '/', '<'])
    })
}

/// Whether a list of entries starts here, perhaps within calls that make a matrix of it. `leads`
/// says that nothing but a label comes before it on its line.
fn opens(mut text: &str, round: bool, leads: bool) -> bool {
    let (mut square, mut run, mut nested, mut called) = (false, 0, false, false);
    let tuples = text.strip_prefix('(').is_some_and(|inside| inside.trim_start().starts_with('('));
    let plain = leads && text.starts_with(['[', '{']);
    // Far more steps than the deepest nesting takes.
    for step in 0..60 {
        if let Some(inside) = text.strip_prefix(OPENERS) {
            square |= !text.starts_with('(');
            run += usize::from(!text.starts_with('('));
            (text, nested) = (inside.trim_start(), nested || run > 1);
        } else if let Some((_, rest)) = calls::name(text) {
            (text, run, called) = (rest, 0, true);
        } else if let Some(rest) = calls::key(text)
            .or(calls::setting(text).map(|(_, rest)| rest).filter(|_| called && !square))
            && step > 0
        {
            text = rest.trim_start();
        } else if step == 0 {
            return false;
        } else {
            break;
        }
    }
    let inside = text.trim_start_matches(['"', '\'']);
    let word = parse::word(inside);
    let after = inside[word.len()..].trim_start_matches(' ');
    let is_entry = parse::entry(inside).is_some() || entry::is_row(word) || is_named(word);
    // `[1]` in a sentence is a citation, and `(1)` a number.
    let citation = word.len() <= 2
        && after.starts_with([']', '}', ')'])
        && !nested
        && !(called && square)
        && !(leads && !called && first_line(&after[1..]).trim_matches([' ', ';', ',']).is_empty());
    // A bad first entry must not make a list look like text.
    let bad_entry = nested || (plain && !word.starts_with(entry::is_letter));
    (square || round || ((called || tuples) && is_entry)) && (is_entry || bad_entry) && !citation
}
