//! What a line of text is, taken alone: a title, a prompt, or a program's heading.

use std::borrow::Cow;

use super::entry::{self, is_letter, words};
use super::source::{Source, first_line};
use crate::error::Result;
use crate::notation::named::is_named;

/// Whether a line is a title or a note, and not a row with a slip in it.
pub(super) fn is_text(line: &str) -> bool {
    if !line.chars().any(is_letter) {
        return !line.trim().is_empty() && without_prompt(line).is_empty();
    }
    // The first line that `verify` prints may be nearly all digits.
    if line.contains(": verified, for ") || has_prompt(line) {
        return true;
    }
    let is_entry = |word: &str| {
        entry::value(word).is_some()
            || ["na", "n/a", "nan", "null", "none"].iter().any(|gap| word.eq_ignore_ascii_case(gap))
            || entry::is_spreadsheet_error(word)
    };
    let (mut spare_words, mut spare_letters) = (0isize, 0isize);
    for word in words(line) {
        if is_entry(word) {
            spare_words -= 1;
        } else {
            spare_words += 1;
            let worth = |c| isize::from(is_letter(c)) - isize::from("01xX".contains(c));
            spare_letters += word.chars().map(worth).sum::<isize>();
        }
    }
    spare_words >= 0 && spare_letters > 0 && !is_named(line)
}

/// The line, trimmed, after the prompt of an interactive program.
pub(super) fn without_prompt(line: &str) -> &str {
    let line = line.trim();
    let numbered = |opening: &str, closing: &str| {
        let rest = line.strip_prefix(opening)?;
        rest.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(closing)
    };
    let prompts = [">>>", ">>", ">", "?", "sage:", "....:", "...:", "julia>", "gap>", "gp >"];
    let rest = prompts.iter().find_map(|prompt| line.strip_prefix(prompt));
    let rest = rest.or_else(|| numbered("octave:", ">")).or_else(|| numbered("In [", "]:"));
    rest.or_else(|| numbered("In[", "]:=")).unwrap_or(line).trim_start()
}

pub(super) fn has_prompt(line: &str) -> bool {
    // A quotation in Markdown starts as R's prompt does.
    let command = without_prompt(line);
    command.len() < line.trim().len() && !entry::is_row(command)
}

/// Whether a word names something that is done to a matrix.
pub(super) fn is_operation(word: &str) -> bool {
    let stems = [
        "transpos",
        "ctranspos",
        "complement",
        "invers",
        "invert",
        "revers",
        "flip",
        "rotat",
        "rot90",
        "mirror",
        "reflect",
        "negat",
        "adjoint",
        "reshape",
        "permutedims",
        "swap",
        "kron",
    ];
    let starts = |stem: &&str| word.get(..stem.len()).is_some_and(|w| w.eq_ignore_ascii_case(stem));
    stems.iter().any(starts) || ["not", "minus", "plus", "times", "inv"].contains(&word)
}

pub(super) fn identifiers(line: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Whether the words end as "the transpose of" does, so that they apply to what comes next.
pub(super) fn ends_in_operation(text: &str) -> bool {
    let fillers = ["of", "the", "this", "following", "matrix", "pattern"];
    let mut words = text.split_whitespace().rev().skip_while(|word| fillers.contains(word));
    words.next().is_some_and(|word| is_operation(word) && word.chars().all(char::is_alphanumeric))
}

/// Why a line shows that the numbers near it are not simply the rows of a matrix.
pub(super) fn warning(line: &str) -> Option<&'static str> {
    let line = line.trim();
    let squeezed: String = line.chars().take(80).filter(|&c| c != ' ').collect();
    let after_commas = line.strip_prefix(", ,").map(str::trim_start);
    let coordinates = squeezed.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let is_pair =
        |pair: &str| pair.split(',').map(str::parse::<usize>).map(|n| n.is_ok()).eq([true; 2]);
    if (squeezed.contains(":,:,") && squeezed.ends_with('=') && !has_prompt(line))
        || after_commas.is_some_and(|rest| {
            rest.starts_with(char::is_alphanumeric) && line.len() > 4 && !rest.contains(",,")
        })
    {
        Some(
            "heads a slice along an array's last axis, which could be meant as our first axis or \
             our last; put a line `//` between the layers, or write nested lists",
        )
    } else if coordinates.is_some_and(|(pair, rest)| {
        is_pair(pair) && entry::value(rest.trim_start_matches(['-', '>', '\t'])).is_some()
    }) || line.starts_with("Compressed Column Sparse")
        || line.contains("stored elements")
    {
        Some("belongs to a sparse matrix's list of cells; print it in full, or as Matrix Market")
    } else if line.starts_with("dtype: ") || line.contains(", dtype: ") {
        Some("ends a pandas Series, whose index would be read as entries; print `.values`")
    } else if line.starts_with("[ reached ") || ["...", "…", "⋮"].contains(&line) {
        Some("says that entries are left out; print the matrix in full")
    } else {
        None
    }
}

/// The sides in a heading such as Julia's `2×3 Matrix{Int64}:` or MATLAB's `2×3 logical array`.
pub(super) fn stated_size(line: &str) -> Option<Vec<usize>> {
    let (size, kind) = line.trim().trim_start_matches('<').split_once([' ', '-'])?;
    let sides: Vec<usize> =
        size.split(['×', 'x']).take(9).map(|n| n.parse().ok()).collect::<Option<_>>()?;
    let of_program = kind.contains('{')
        || kind.starts_with("Bit")
        || kind.starts_with("matrix over")
        || kind == "logical array";
    (sides.len() > 1 && of_program).then_some(sides)
}

/// Such as `<2x3-matrix over Integers:`, which is closed by `>` after the entries.
pub(super) fn is_gap_heading(text: &str) -> bool {
    text.starts_with('<') && first_line(text).contains("-matrix over ")
}

/// Octave's `save` describes each variable in comments. Its name becomes a heading, and the kinds
/// that are not stored row by row are refused.
pub(super) fn with_octave_names(source: Source<'_>) -> Result<Cow<'_, str>> {
    if !source.text.contains("# type: ") || !source.text.contains("# name: ") {
        return Ok(source.text.into());
    }
    let mut text = String::new();
    for line in source.text.lines() {
        let kind = line.strip_prefix("# type: ").unwrap_or_default();
        let packed =
            ["sparse", "diagonal", "permutation", "range"].iter().any(|k| kind.contains(k));
        if packed || line.starts_with("# ndims: ") {
            let cause = "says that Octave did not save the matrix row by row; use `csvwrite`";
            return Err(source.refusal(line, cause));
        }
        text += if line.starts_with("# name: ") { "variable:" } else { line };
        text.push('\n');
    }
    Ok(text.into())
}
