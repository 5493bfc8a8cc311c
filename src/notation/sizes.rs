//! Sizes as they are typed: `6`, `4x7`, `3..8` and `4x3..9`, and strips such as `5xn`.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::error::{Result, fail, require};
use crate::matrix::{Board, Family};
use crate::scan::strip::Strip;

const MOST_BOARDS: usize = 100_000;
const TIMES: [char; 3] = ['x', 'X', '×'];

/// The boards that a size names, smallest first.
pub(crate) struct Sizes {
    pub boards: Vec<Board>,
    pub is_range: bool,
}

/// The strips that a size names, lowest first.
pub(crate) struct Strips {
    pub all: Vec<Strip>,
    pub is_range: bool,
}

impl Strips {
    /// `None` if no side is `n`.
    pub fn parse(text: &str, family: &Family) -> Result<Option<Self>> {
        let parts = text.split(TIMES).collect_vec();
        let axis = match parts.iter().positions(|part| is_free(part)).collect_vec()[..] {
            [] => return Ok(None),
            [axis] if parts.len() > 1 => axis,
            _ => fail!(
                Input,
                "`{text}` is not a strip such as 5xn, which has one free side; for every board, \
                 give no size"
            ),
        };
        let (given, wanted) = (parts.len(), family.dimension());
        require!(
            given == wanted,
            Input,
            "the size {text} has dimension {given}, but the pattern has dimension {wanted}"
        );
        let range = |part: &str| if is_free(part) { Ok(1..=1) } else { side(part, text) };
        let slices = Sizes::of(parts.into_iter().map(range).try_collect()?, text, family)?;
        let all = slices.boards.iter().map(|slice| Strip::along(slice, axis)).try_collect()?;
        Ok(Some(Self { all, is_range: slices.is_range }))
    }
}

fn is_free(part: &str) -> bool {
    part.trim().eq_ignore_ascii_case("n")
}

impl Sizes {
    pub fn parse(text: &str, family: &Family) -> Result<Self> {
        require!(
            !text.split(TIMES).any(is_free),
            Input,
            "`{text}` has a free side, which only fixed, ex, sat, ssat and game take, and only on a full board"
        );
        Self::of(text.split(TIMES).map(|part| side(part, text)).try_collect()?, text, family)
    }

    fn of(ranges: Vec<RangeInclusive<usize>>, text: &str, family: &Family) -> Result<Self> {
        let lengths = ranges.iter().map(|range| (range.end() - range.start()).saturating_add(1));
        let count = lengths.fold(1, usize::saturating_mul);
        require!(count <= MOST_BOARDS, Limit, "`{text}` names more than {MOST_BOARDS} boards");
        let repeats = if ranges.len() == 1 { family.dimension() } else { 1 };
        let all = ranges.into_iter().multi_cartesian_product();
        let boards: Vec<Board> =
            all.map(|sides| Board::new(&sides.repeat(repeats))).try_collect()?;
        family.require_dimension_of(&boards[0])?;
        Ok(Self { boards, is_range: text.contains("..") })
    }

    /// For a command that takes one board.
    pub fn parse_one(text: &str, family: &Family) -> Result<Board> {
        let mut sizes = Self::parse(text, family)?;
        require!(!sizes.is_range, Input, "this command takes one size, not the range `{text}`");
        Ok(sizes.boards.remove(0))
    }
}

fn side(part: &str, whole: &str) -> Result<RangeInclusive<usize>> {
    let number = |digits: &str| {
        let numeric = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        require!(numeric, Input, "`{whole}` is not a size such as 6, 4x7, 3..8 or 4x3..9");
        match digits.parse() {
            Ok(number) => Ok(number),
            Err(_) => fail!(Limit, "the board {whole} is too large: it has more than 2^53 cells"),
        }
    };
    let (first, last) = part.split_once("..").unwrap_or((part, part));
    let range = number(first.trim())?..=number(last.trim())?;
    require!(!range.is_empty(), Input, "the range `{part}` runs backwards");
    Ok(range)
}
