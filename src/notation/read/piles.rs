//! Matrices whose rows stand in brackets, side by side in a list, as Sage and SymPy print them.

use itertools::Itertools;

use super::entry;
use super::readings::shaped;
use super::source::{Source, offset};
use super::split::words;
use crate::error::{Result, fail};
use crate::matrix::Matrix;

/// The matrices, and the text after them. The commas tell such a list from one of rows.
pub(super) fn read<'a>(source: &Source, text: &'a str) -> Result<Option<(Vec<Matrix>, &'a str)>> {
    let (mut found, mut band, mut tall, mut rest) = (Vec::new(), Vec::<Pile>::new(), false, text);
    let enclosed = matches!(text.lines().next().map(str::trim), Some("[" | "("));
    for line in text.split_inclusive('\n').skip(usize::from(enclosed)).chain([""]) {
        source.stop.poll()?;
        let closes = enclosed && matches!(line.trim(), "]" | ")");
        let ends = closes || !line.contains(['[', '⎡']);
        if !ends && !add_rows(&mut band, line) {
            return Ok(None);
        }
        // Outside Sage's lines of one bracket, only SymPy piles rows, with empty ones between.
        if !enclosed && band.iter().any(|pile| pile.height > 1 && !pile.spaced) {
            return Ok(None);
        }
        if ends {
            let spaced = band.iter().any(|pile| pile.spaced);
            let last = band.iter().map(|pile| pile.column).max();
            let parted = |pile: &Pile| {
                (pile.commas == 1 && (spaced || pile.ends_in_comma))
                    || (pile.commas == 0 && Some(pile.column) == last)
            };
            if !band.iter().all(parted) {
                return Ok(None);
            }
            tall |= band.len() > 1 && band.iter().any(|pile| pile.height > 1);
            for pile in band.drain(..).sorted_by_key(|pile| pile.column) {
                found.push(shaped(
                    &[pile.height, pile.entries.len() / pile.height.max(1)],
                    pile.entries,
                ));
            }
        }
        if closes || !ends {
            rest = &text[offset(text, line) + line.trim_end().len()..];
        }
        if closes || ends && !enclosed {
            return tall.then(|| Ok((found.into_iter().try_collect()?, rest))).transpose();
        }
        if ends && !line.trim().is_empty() {
            break;
        }
    }
    if tall {
        fail!(Input, "the list of matrices is never closed");
    }
    Ok(None)
}

#[derive(Default)]
struct Pile {
    column: usize,
    entries: Vec<bool>,
    height: usize,
    /// Whether it has SymPy's empty rows.
    spaced: bool,
    commas: usize,
    ends_in_comma: bool,
}

/// Adds each row in brackets to the pile in its column, and tells whether the line is no more.
fn add_rows(band: &mut Vec<Pile>, line: &str) -> bool {
    let (mut open, mut last) = (None, None);
    for (column, (at, symbol)) in line.char_indices().enumerate().take(1 << 12) {
        match (symbol, open) {
            ('[' | '⎡', _) if open.is_none_or(|(_, from)| line[from..at].trim().is_empty()) => {
                open = Some((column, at + symbol.len_utf8()));
            }
            (']', Some((column, from))) => {
                let Some(row) =
                    words(&line[from..at]).map(entry::value).collect::<Option<Vec<_>>>()
                else {
                    return false;
                };
                let index =
                    band.iter().position(|pile| pile.column == column).unwrap_or_else(|| {
                        band.push(Pile { column, ..Pile::default() });
                        band.len() - 1
                    });
                let pile = &mut band[index];
                if !row.is_empty() && row.len() * pile.height != pile.entries.len()
                    || pile.commas > 1
                {
                    return false;
                }
                pile.height += usize::from(!row.is_empty());
                pile.spaced |= row.is_empty();
                pile.entries.extend(row);
                pile.ends_in_comma = false;
                (open, last) = (None, Some(index));
            }
            (',', None) => {
                let Some(index) = last else { return false };
                band[index].commas += 1;
                band[index].ends_in_comma = true;
            }
            (']' | ' ' | '\n', None) => {}
            (_, Some(_)) if !",[⎡".contains(symbol) => {}
            _ => return false,
        }
    }
    open.is_none() && line.len() < 1 << 12
}
