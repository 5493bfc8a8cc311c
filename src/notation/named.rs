//! Named patterns: `perm:2413`, `ones:2x3`, `identity:3` and `identity:2x2x2`.

use itertools::Itertools;

use crate::error::{Result, fail, require};
use crate::matrix::{Board, Matrix};

/// More than the longest permutation that fits a matrix takes.
const WORD_BYTES: usize = 1 << 16;

/// The pattern of that name, or `None` if the text does not start with a known name.
pub(crate) fn parse(text: &str) -> Option<Result<Matrix>> {
    let (name, rest) = text.split_once(':')?;
    match name {
        "perm" => Some(permutation(rest)),
        "ones" => Some(shape(rest).and_then(|board| Matrix::from_fn(&board, |_| true))),
        "identity" => Some(shape(rest).and_then(|board| identity(&board))),
        _ => None,
    }
}

/// Whether the text starts with a known name.
pub(crate) fn is_named(text: &str) -> bool {
    ["perm:", "ones:", "identity:"].iter().any(|name| text.trim_start().starts_with(name))
}

/// The patterns on a line. Spaces part them, but not within `perm:[2, 1]` or `perm:2 1`.
pub(crate) fn split(line: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = line.trim();
    std::iter::from_fn(move || {
        let body = rest.strip_prefix("perm:").filter(|body| !body.is_empty());
        let numbers = body.and_then(|body| {
            let end = body.find(|c: char| !c.is_ascii_digit() && !" ,[]{}()".contains(c));
            let end = end.map_or(body.len(), |end| body[..end].rfind(' ').unwrap_or(0));
            let listed = body[..end].contains(['[', '{', '(']) || permutation(&body[..end]).is_ok();
            listed.then_some("perm:".len() + end)
        });
        let (word, after) = rest.split_at(numbers.or(rest.find([' ', '\t'])).unwrap_or(rest.len()));
        rest = after.trim_start();
        (!word.is_empty()).then_some(word)
    })
}

/// `2413`, `Av(1324)` and `1-3-2` are no matrices, and are most likely meant as permutations.
pub(crate) fn refuse_bare_permutation(text: &str) -> Result<()> {
    if text.len() > WORD_BYTES || text.contains('\n') {
        return Ok(());
    }
    let class = text.strip_prefix("Av(").and_then(|basis| basis.strip_suffix(')'));
    let listed = text.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
    let written = match class {
        Some(basis) => {
            basis.split(',').map(spelling).collect::<Option<Vec<_>>>().map(|all| all.join(" "))
        }
        None => {
            spelling(listed.unwrap_or(text)).filter(|_| text.contains(|c| ('2'..='9').contains(&c)))
        }
    };
    match written {
        Some(written) => {
            fail!(Input, "`{text}` is not a 0-1 matrix; for the permutation, write {written}")
        }
        None if class.is_some() => {
            fail!(Input, "`{text}` is not a 0-1 matrix; write each permutation as in perm:1324")
        }
        None => Ok(()),
    }
}

/// How we write the permutation that these numbers list, whether they count from 0 or from 1.
fn spelling(text: &str) -> Option<String> {
    let words = text.split([' ', ',', '-']).filter(|word| !word.is_empty()).collect_vec();
    let digits: Option<Vec<_>> =
        words.concat().chars().map(|digit| Some(digit.to_digit(10)? as usize)).collect();
    let numbers: Option<Vec<_>> =
        words.iter().map(|word| word.parse::<u16>().ok().map(usize::from)).collect();
    [numbers, digits].into_iter().flatten().find_map(|numbers: Vec<usize>| {
        let shift = usize::from(numbers.contains(&0));
        let columns = numbers.iter().map(|number| number + shift);
        let between = if text.trim().contains([' ', ',']) || numbers.len() > 9 { "," } else { "" };
        let is_whole = columns.clone().sorted().eq(1..=numbers.len().max(1));
        is_whole.then(|| format!("perm:{}", columns.format(between)))
    })
}

/// `3` is 3x3.
pub(crate) fn shape(text: &str) -> Result<Board> {
    match text.parse() {
        Ok(side) => Board::new(&[side, side]),
        Err(_) => text.replace(['X', '×'], "x").parse(),
    }
}

fn identity(board: &Board) -> Result<Matrix> {
    require!(board.sides().iter().all_equal(), Input, "an identity needs equal sides, not {board}");
    Matrix::from_fn(board, |cell| board.point(cell).iter().all_equal())
}

/// One digit for each row or, for longer words, numbers split by commas or spaces, perhaps in the
/// brackets of a list.
fn permutation(word: &str) -> Result<Matrix> {
    require!(word.len() <= WORD_BYTES, Limit, "the permutation is too long for a matrix");
    let word = word.trim();
    require!(
        !word.starts_with('('),
        Input,
        "`{word}` could be a cycle or a list of columns; write the list in square brackets"
    );
    let within = |(open, close)| word.strip_prefix(open)?.strip_suffix(close);
    let word = [('[', ']'), ('{', '}')].into_iter().find_map(within).unwrap_or(word).trim();
    let columns: Option<Vec<usize>> = match word.contains(',') {
        true => word.split(',').map(|number| number.trim().parse().ok()).collect(),
        false if word.contains(' ') => {
            word.split_whitespace().map(|number| number.parse().ok()).collect()
        }
        false => word.chars().map(|digit| Some(digit.to_digit(10)? as usize)).collect(),
    };
    let is_permutation = |w: &Vec<usize>| w.iter().copied().sorted().eq(1..=w.len().max(1));
    let Some(columns) = columns.filter(is_permutation) else {
        let advice =
            spelling(word).map_or("as in perm:132".into(), |meant| format!("so write {meant}"));
        fail!(Input, "`{word}` is not a permutation: it must list each of 1 to k once, {advice}");
    };
    let k = columns.len();
    Matrix::from_fn(&Board::new(&[k, k])?, |cell| columns[cell / k] == cell % k + 1)
}
