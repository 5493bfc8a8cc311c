//! The names and numbers that a table may have above its columns, or before its rows.

use itertools::Itertools;

use super::entry::{self, is_name};
use super::indent;
use super::token::{cells, fields, is_among};

/// The fields of a line above a row, with one for each column, if it is a header and no title.
pub(super) fn header<'a>(line: &'a str, row: &str, separator: char) -> Option<Vec<&'a str>> {
    let (line, width) = (line.trim_end_matches([' ', '\\']), cells(row, separator).count());
    let whole = |left, right| if left == "Unnamed:" { Ok("index") } else { Err((left, right)) };
    let head = cells(line, separator).coalesce(whole).take(width + 1).collect_vec();
    let (corner, names) = corner(&head);
    let are_numbers = counts_from(names).is_some() && names != ["1"];
    let aligned = are_words(names) && line.chars().count() == row.trim_end().chars().count();
    let fits = match (width.checked_sub(head.len())?, separator) {
        (0, ' ') => aligned || are_numbers && corner > 0 || follow_on(names) || lists_places(names),
        (0, _) => head.last() != Some(&"") || fields(line).count() > 1,
        (1, _) => are_numbers || aligned && indent(line) > indent(row),
        _ => false,
    };
    fits.then(|| [&[""][..width - head.len()], &head].concat())
}

/// R quotes a row's label and not its entries, and leaves the label out of its header.
pub(super) fn has_r_label(above: &str, row: &str, separator: char) -> bool {
    let names = fields(above).collect_vec();
    row.starts_with('"') && !row.ends_with('"')
        || follow_on(&names) && names.len() + 1 == cells(row, separator).count()
}

/// How many fields of a header stand above labels or padding, and the names of the other columns.
pub(super) fn corner<'a, 'b>(head: &'b [&'a str]) -> (usize, &'b [&'a str]) {
    let head = &head[..head.iter().rposition(|field| !field.is_empty()).map_or(0, |at| at + 1)];
    let mut corner = head.iter().take_while(|field| is_corner(field)).count();
    if let [name, numbers @ ..] = &head[corner..] {
        let is_label = name.rsplit(' ').next().and_then(entry::value).is_none();
        corner += usize::from(is_name(name) && is_label && counts_from(numbers) == Some(0));
    }
    (corner, &head[corner..])
}

pub(super) fn is_corner(field: &str) -> bool {
    field.starts_with("Unnamed:") || is_among("id index level_0 ", &field.to_lowercase())
}

/// Whether the fields name lines. A few may be entries too, as in `x,y,z`.
pub(super) fn are_words(fields: &[&str]) -> bool {
    let is_entry = |field: &str| entry::value(field).is_some() && !matches!(field, "x" | "X" | "o");
    let named = 2 * fields.iter().filter(|field| is_name(field)).count() >= fields.len().max(1);
    (named || follow_on(fields))
        && !fields.iter().any(|field| is_corner(field) || is_entry(field))
        && fields.iter().all_unique()
}

/// The first of these numbers, if each is one more than the last.
pub(super) fn counts_from(fields: &[&str]) -> Option<usize> {
    let first = fields.first()?.parse::<u32>().ok()? as usize;
    fields.iter().zip(first..).all(|(field, number)| *field == number.to_string()).then_some(first)
}

/// The number in a name such as `V12` or `[,12]`, and what stands before it.
pub(super) fn numbered(name: &str) -> Option<(&str, usize)> {
    let (stem, number) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    Some((stem, number.trim_end_matches(']').parse::<u32>().ok()? as usize))
}

/// Whether names follow one another, as `a,b,c` and `V1,V2` do, so that the first is no corner.
pub(super) fn follow_on(names: &[&str]) -> bool {
    let follows = |(left, right): (&&str, &&str)| match (left.as_bytes(), right.as_bytes()) {
        (&[left], &[right]) => left.is_ascii_alphabetic() && left + 1 == right,
        _ => numbered(left).is_some_and(|(stem, n)| {
            stem.starts_with(char::is_alphabetic) && numbered(right) == Some((stem, n + 1))
        }),
    };
    names.len() > 1 && names.iter().tuple_windows().all(follows)
}

/// Whether the header is one of a list of places, such as `row,col`.
pub(super) fn lists_places(names: &[&str]) -> bool {
    let pairs = "row,col row,column rows,cols r,c i,j x,y from,to source,target";
    let (pair, value) = names.split_at(names.len().min(2));
    is_among(pairs, &pair.join(",").to_lowercase())
        && value.iter().all(|name| is_among("value val v data entry weight", &name.to_lowercase()))
}

/// Whether the fields name or number lines. Numbers with no 2 among them may be entries, and count
/// only from where a program could have begun.
pub(super) fn are_labels(fields: &[&str], from_0: bool, from_1: bool) -> bool {
    let may_start = |first: usize| first < 2 && ([from_0, from_1][first] || fields.len() > 2);
    counts_from(fields).is_some_and(may_start) || are_words(fields) && fields[0] != "x"
}
