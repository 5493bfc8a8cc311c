//! A row on each line: drawings, row strings, and CSV and its kin.

use itertools::Itertools;

use super::{Role, entry};
use crate::error::{Result, fail, require};
use crate::matrix::Matrix;
use crate::notation::named;
use crate::report::draw;

/// A line with its number, counted from 1.
type Line<'a> = (usize, &'a str);

/// The lines, less comments, rulers and R's labels. A picture made of `#` and `.` is respelled.
pub(super) fn without_comments(text: &str) -> Vec<String> {
    let bare = |line: &str| {
        let comment = line.find(['#', '%']).filter(|&at| !is_spreadsheet_error(&line[at..]));
        let line = &line[..comment.unwrap_or(line.len())];
        let line = line.split_once("(*").filter(|_| line.contains("*)")).map_or(line, |(l, _)| l);
        let remark = |(_, rest): &(&str, &str)| rest.chars().any(is_letter);
        let line = line.split_once("//").filter(remark).map_or(line, |(before, _)| before);
        let ruler = line.chars().all(|symbol| "-=+|:_` ".contains(symbol));
        let labelled = line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(",] "));
        match labelled {
            Some((label, row)) if label.parse::<usize>().is_ok() => row.to_owned(),
            _ if ruler || line.trim_start().starts_with("[,1]") => String::new(),
            _ => line.to_owned(),
        }
    };
    let lines = text.lines().map(bare).collect_vec();
    let has_one =
        |line: &String| !is_text(line) && line.chars().any(|c| entry::symbol(c) == Some(true));
    let listed = lines
        .iter()
        .any(|line| line.contains(['[', '{']) || line.contains("rue") || line.contains("RUE"));
    if listed || lines.iter().any(|line| has_one(line) || names(line)) {
        return lines;
    }
    let picture = |line: &str| line.chars().all(|symbol| "#./ \t".contains(symbol));
    let respelled =
        |(line, bare): (&str, String)| if picture(line) { line.replace('#', "1") } else { bare };
    match text.lines().any(|line| !picture(line) && is_row(&bare(line))) {
        true => lines,
        false => text.lines().zip(lines).map(respelled).collect(),
    }
}

fn is_spreadsheet_error(text: &str) -> bool {
    let errors = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!"];
    errors.iter().any(|error| text.starts_with(error))
}

fn is_letter(symbol: char) -> bool {
    symbol.is_alphabetic() && entry::symbol(symbol).is_none()
}

fn names(line: &str) -> bool {
    ["perm:", "ones:", "identity:"].iter().any(|name| line.trim_start().starts_with(name))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;|\"'".contains(c)).filter(|word| !word.is_empty())
}

/// Whether a line is all entries.
pub(super) fn is_row(line: &str) -> bool {
    let fits = |word: &str| {
        entry::value(word).is_some() || word.chars().all(|c| c == '/' || entry::symbol(c).is_some())
    };
    words(line).next().is_some() && words(line).all(fits)
}

/// Whether a line is a title or a note, and not a row with a slip in it.
fn is_text(line: &str) -> bool {
    // The first line that `verify` prints may be nearly all digits.
    if line.contains(": verified, for ") {
        return true;
    }
    let missing = |word: &str| {
        ["na", "n/a", "nan", "null", "none"].contains(&&*word.to_lowercase())
            || is_spreadsheet_error(word)
    };
    let (entries, others): (Vec<_>, Vec<_>) =
        words(line).partition(|word| entry::value(word).is_some() || missing(word));
    let symbols = || others.iter().flat_map(|word| word.chars());
    let digits = symbols().filter(|symbol| "01xX".contains(*symbol)).count();
    entries.len() <= others.len()
        && symbols().filter(|&c| is_letter(c)).count() > digits
        && !names(line)
}

/// Whether a line announces a matrix, as those above our own drawings do.
fn is_heading(line: &str) -> bool {
    let line = line.trim();
    line.starts_with("weight ") || (line.ends_with([':', '=']) && line.chars().any(is_letter))
}

pub(super) fn read(lines: &[String], role: Role) -> Result<Vec<Matrix>> {
    let lines = (1..).zip(lines.iter().map(String::as_str)).collect_vec();
    // A printed answer draws its patterns, and then its matrices.
    let of_patterns = |heading: &str| ["Pattern:", "Patterns:"].contains(&heading.trim());
    let is_answer = lines.iter().any(|(_, line)| of_patterns(line))
        && lines.iter().any(|(_, line)| line.trim().starts_with("weight "));
    let mut found = Vec::new();
    for part in lines.chunk_by(|_, (_, next)| !is_heading(next)) {
        let (heading, body) = match part {
            [(_, first), rest @ ..] if is_heading(first) => (first.trim(), rest),
            _ => ("", part),
        };
        if is_answer && of_patterns(heading) != (role == Role::Patterns) {
            continue;
        }
        let body = without_titles(body)?;
        if let Some(inline) = inline(body)? {
            found.extend(inline);
            continue;
        }
        let several = heading == "Patterns:" || heading.matches("weight ").count() > 1;
        for band in body.split(|(_, line)| heading == "Patterns:" && line.is_empty()) {
            for strip in strips(band, several) {
                found.push(matrix(&strip)?);
            }
        }
    }
    Ok(found)
}

/// From the first row to the last.
fn without_titles<'a>(lines: &'a [Line<'a>]) -> Result<&'a [Line<'a>]> {
    let is_data = |(_, line): &Line| !line.trim().is_empty() && !is_text(line);
    let first = lines.iter().position(is_data).unwrap_or(lines.len());
    let end = lines.iter().rposition(is_data).map_or(first, |last| last + 1);
    let width = lines[first..end].iter().map(|(_, line)| words(line).count()).max();
    for (number, line) in lines[..first].iter().chain(&lines[end..]) {
        require!(
            Some(words(line).count()) != width || words(line).all(|w| entry::value(w).is_none()),
            Input,
            "line {number} could be a title or a mistyped row; if it is a title, put `#` before it"
        );
    }
    Ok(&lines[first..end])
}

/// The matrices, if each line holds whole ones in the inline notation.
fn inline(lines: &[Line]) -> Result<Option<Vec<Matrix>>> {
    let filled = || lines.iter().map(|(_, line)| line.trim()).filter(|line| !line.is_empty());
    let whole = |line: &str| {
        let spelled = |word: &str| word.len() > 1 && word.bytes().all(|b| b"01/".contains(&b));
        let strict = line.split_whitespace().all(|word| names(word) || spelled(word));
        strict
            && (names(line) || line.split_whitespace().any(|w| w.trim_matches('/').contains('/')))
    };
    if let Ok(only) = filled().exactly_one() {
        named::refuse_bare_permutation(only)?;
    }
    let single_row = |line: &str| line.bytes().all(|byte| b"01".contains(&byte));
    if !filled().any(whole) || !filled().all(|line| whole(line) || single_row(line)) {
        return Ok(None);
    }
    let parse = |word: &str| named::parse(word).unwrap_or_else(|| word.parse());
    filled().flat_map(str::split_whitespace).map(parse).try_collect().map(Some)
}

/// Splits drawings that stand side by side. A wide gap counts only if there are narrow ones too.
fn strips<'a>(lines: &[Line<'a>], several: bool) -> Vec<Vec<Line<'a>>> {
    let narrow =
        |line: &str| line.split(' ').tuple_windows().any(|(a, b)| a.len() == 1 && b.len() == 1);
    let drawn = lines.iter().all(|(_, line)| line.bytes().all(|byte| b"1.@o/ ".contains(&byte)));
    if !drawn || !(several || lines.iter().any(|(_, line)| narrow(line))) {
        return Vec::from_iter((!lines.is_empty()).then(|| lines.to_vec()));
    }
    let mut used = vec![false; lines.iter().map(|(_, line)| line.len()).max().unwrap_or(0)];
    for (column, byte) in lines.iter().flat_map(|(_, line)| line.bytes().enumerate()) {
        used[column] |= byte != b' ';
    }
    let columns = used.iter().positions(|&used| used).collect_vec();
    // Our own drawings fit a terminal, so more than this many cannot be ours.
    let runs =
        columns.chunk_by(|left, right| right - left <= draw::GAP.len()).take(40).collect_vec();
    let strip = |(index, run): (usize, &&[usize])| {
        let end = runs.get(index + 1).map_or(used.len(), |next| next[0]);
        let cut = |&(number, line): &Line<'a>| {
            (number, line.get(run[0]..end.min(line.len())).unwrap_or_default())
        };
        lines.iter().map(cut).collect()
    };
    runs.iter().enumerate().map(strip).collect()
}

/// A row's fields, or the slashes that end a layer.
enum Piece<'a> {
    Row(usize, Vec<&'a str>),
    Slashes(usize),
}

fn matrix(lines: &[Line]) -> Result<Matrix> {
    let groups = lines.split(|(_, line)| line.trim().is_empty()).filter(|group| !group.is_empty());
    let heights = groups.map(<[Line]>::len).collect_vec();
    let layered = lines.iter().any(|(_, line)| line.contains("//"));
    require!(
        layered || heights.len() < 2 || heights[0] < 2 || !heights.iter().all_equal(),
        Input,
        "blank lines split the rows into {} equal blocks; put a line `//` between layers, \
         or remove the blank lines",
        heights.len()
    );
    let mut pieces = Vec::new();
    for &(number, line) in lines.iter().filter(|(_, line)| !line.trim().is_empty()) {
        // Alone on a line, `1 0; 0 1` is MATLAB's, where `;` ends a row.
        let compound = |field: &str| fields(field).len() > 1;
        let matlab = heights == [1] && line.contains(';') && line.split(';').all(compound);
        // The slash of `n/a` ends no row.
        let slashed = line.split('/').all(|part| part.is_empty() || words(part).all(is_row))
            || !line.contains(is_letter);
        for (index, part) in
            line.split(|c| (slashed && c == '/') || (matlab && c == ';')).enumerate()
        {
            match pieces.last_mut() {
                _ if index == 0 => {}
                Some(Piece::Slashes(count)) => *count += 1,
                _ => pieces.push(Piece::Slashes(1)),
            }
            pieces.extend((!part.trim().is_empty()).then(|| Piece::Row(number, fields(part))));
        }
    }
    spell(&pieces)?.parse()
}

fn fields(line: &str) -> Vec<&str> {
    let line = line.trim_matches(' ');
    let line = line.strip_prefix('|').and_then(|inside| inside.strip_suffix('|')).unwrap_or(line);
    let line = line.strip_suffix(';').filter(|rest| !rest.contains(';')).unwrap_or(line);
    let unquoted = |field| str::trim_matches(field, [' ', '\t', '"', '\'']);
    let tabbed = line.contains('\t')
        && !line.split('\t').any(|f| unquoted(f).contains([' ', ',', ';', '|']));
    let delimiter = [';', '|', ','].into_iter().find(|&delimiter| line.contains(delimiter));
    let decimal_commas = line.contains('\t')
        && line.split('\t').all(|f| {
            f.contains(',') && !f.trim().ends_with(',') && entry::value(unquoted(f)).is_some()
        });
    let fields = match delimiter {
        _ if tabbed || decimal_commas => line.split('\t').map(unquoted).collect_vec(),
        Some(delimiter) => line.split(delimiter).map(unquoted).collect(),
        None => line.split_whitespace().map(unquoted).collect(),
    };
    match fields.iter().filter(|field| !field.is_empty()).exactly_one() {
        Ok(only) if fields.len() == 1 || entry::value(only).is_none() => entry::spread(only),
        _ => fields,
    }
}

/// The inline notation. Blank fields are padding if zeros are written out, and otherwise zeros.
fn spell(pieces: &[Piece]) -> Result<String> {
    let rows = || {
        pieces.iter().filter_map(|piece| match piece {
            Piece::Row(_, fields) => Some(fields),
            Piece::Slashes(_) => None,
        })
    };
    let written = rows().flatten().any(|field| entry::value(field) == Some(false));
    let filled = |fields: &Vec<&str>| fields.iter().position(|field| !field.is_empty());
    let margin = rows().filter_map(filled).min().unwrap_or(0);
    let ends = rows().filter_map(|fields| fields.iter().rposition(|field| !field.is_empty()));
    let end = ends.max().map_or(0, |last| last + 1);
    if !written && (margin > 0 || rows().any(|row| row.len() > end || filled(row).is_none())) {
        fail!(Input, "a blank row or column could be padding or zeros; write the zeros out");
    }
    let (mut text, mut row) = (String::new(), 0);
    for piece in pieces {
        match piece {
            Piece::Slashes(count) => text += &"/".repeat(*count),
            Piece::Row(_, fields) if filled(fields).is_none() => {}
            Piece::Row(number, fields) => {
                text.extend((row > 0 && !text.ends_with('/')).then_some('/'));
                row += 1;
                for (column, field) in (1..).zip(fields.iter().take(end).skip(margin)) {
                    let value =
                        entry::value(field).or((field.is_empty() && !written).then_some(false));
                    let unfit =
                        || entry::unfit(row, column, field).within(format_args!("line {number}"));
                    text.push(entry::digit(value.ok_or_else(unfit)?));
                }
            }
        }
    }
    Ok(text)
}
