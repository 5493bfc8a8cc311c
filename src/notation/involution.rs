//! The pairings that have a short description: reflections, transposes and swaps of lines.

use itertools::Itertools;

use crate::encode::game::Partners;
use crate::matrix::Board;

/// An involution of the lines along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lines {
    Keep,
    Reverse,
    /// 1 with 2, 3 with 4, and so on.
    Neighbours,
    /// 2 with 3, 4 with 5, and so on.
    LaterNeighbours,
    /// The first half with the second, in order.
    Halves,
}

impl Lines {
    const MOVING: [Self; 4] =
        [Self::Reverse, Self::Neighbours, Self::LaterNeighbours, Self::Halves];

    fn apply(self, line: usize, side: usize) -> usize {
        let image = match self {
            Self::Keep => line,
            Self::Reverse => side - 1 - line,
            Self::Neighbours => line ^ 1,
            Self::LaterNeighbours => line.checked_sub(1).map_or(0, |line| (line ^ 1) + 1),
            Self::Halves if line < side / 2 => line + side.div_ceil(2),
            Self::Halves => line.checked_sub(side.div_ceil(2)).unwrap_or(line),
        };
        if image < side { image } else { line }
    }

    fn describe(self, lines: &str, side: usize) -> Option<String> {
        let firsts = (0..side).filter(|&line| self.apply(line, side) > line).take(3).collect_vec();
        let pairs = firsts.iter().take(2).map(|line| format!("{} and {}", line + 1, line + 2));
        let more = (firsts.len() > 2).then(|| "and so on".to_owned());
        Some(match self {
            _ if firsts.is_empty() => return None,
            Self::Keep | Self::Neighbours | Self::LaterNeighbours => {
                format!("swap {lines} {}", pairs.chain(more).join(", "))
            }
            Self::Reverse => format!("reverse the {lines}"),
            Self::Halves => format!("swap the first half of the {lines} with the last"),
        })
    }
}

/// An involution of a board's cells.
#[derive(Clone, Debug)]
pub(crate) struct Involution {
    /// Two axes of one length, whose lines move alike, and which are then exchanged.
    exchanged: Option<(usize, usize)>,
    lines: Vec<Lines>,
}

impl Involution {
    /// Transposes first; then those that move the lines of one axis, of two, or of all alike.
    pub fn all(board: &Board) -> Vec<Self> {
        let (sides, dimension) = (board.sides(), board.dimension());
        let mut all = Vec::new();
        for (a, b) in (0..dimension).tuple_combinations().filter(|&(a, b)| sides[a] == sides[b]) {
            let others = [Lines::Keep].into_iter().chain(Lines::MOVING);
            for others in others.take(if dimension == 2 { 1 } else { usize::MAX }) {
                for both in [Lines::Keep, Lines::Reverse] {
                    let mut lines = vec![others; dimension];
                    (lines[a], lines[b]) = (both, both);
                    all.push(Self { exchanged: Some((a, b)), lines });
                }
            }
        }
        for axes in (1..=2).flat_map(|count| (0..dimension).combinations(count)) {
            for moves in axes.iter().map(|_| Lines::MOVING).multi_cartesian_product() {
                let mut lines = vec![Lines::Keep; dimension];
                axes.iter().zip(moves).for_each(|(&axis, moved)| lines[axis] = moved);
                all.push(Self { exchanged: None, lines });
            }
        }
        if dimension > 2 {
            all.extend(Lines::MOVING.map(|m| Self { exchanged: None, lines: vec![m; dimension] }));
        }
        all
    }

    /// The first involution that gives these partners, if they move any cell.
    pub fn behind(partners: &Partners, board: &Board) -> Option<Self> {
        let gives = |involution: &Self| involution.images(board).eq(partners.0.iter().copied());
        let moves = partners.0.iter().copied().ne(1..=board.cells());
        Self::all(board).into_iter().find(gives).filter(|_| moves)
    }

    #[cfg(feature = "search")]
    pub fn exchanged(&self) -> Option<(usize, usize)> {
        self.exchanged
    }

    #[cfg(feature = "search")]
    pub fn lines(&self) -> &[Lines] {
        &self.lines
    }

    pub fn partners(&self, board: &Board) -> Partners {
        Partners(self.images(board).collect())
    }

    fn images(&self, board: &Board) -> impl Iterator<Item = usize> {
        (0..board.cells()).map(|cell| {
            let mut point = board.point(cell);
            for (axis, x) in point.iter_mut().enumerate() {
                *x = self.lines[axis].apply(*x, board.sides()[axis]);
            }
            if let Some((a, b)) = self.exchanged {
                point.swap(a, b);
            }
            board.cell(&point) + 1
        })
    }

    /// How to answer a move, as an order: "mirror each move in the diagonal".
    pub fn describe(&self, board: &Board) -> String {
        use Lines::{Keep, Reverse};
        let mirror = match (self.exchanged, &self.lines[..]) {
            (Some(_), [Keep, Keep]) => "in the diagonal",
            (Some(_), [Reverse, Reverse]) => "in the antidiagonal",
            (None, [Reverse, Keep]) => "top to bottom",
            (None, [Keep, Reverse]) => "left to right",
            (None, lines) if lines.iter().all(|&lines| lines == Reverse) => "through the centre",
            _ => {
                return format!(
                    "answer each move with its image when you {}",
                    self.operations(board)
                );
            }
        };
        format!("mirror each move {mirror}")
    }

    fn operations(&self, board: &Board) -> String {
        let name = |axis: usize| match self.lines.len() - axis {
            1 => "columns".into(),
            2 => "rows".into(),
            3 => "layers".into(),
            _ => format!("slices along axis {}", axis + 1),
        };
        let moves = self
            .lines
            .iter()
            .enumerate()
            .filter_map(|(a, lines)| lines.describe(&name(a), board.sides()[a]));
        let exchange = |(a, b)| format!("exchange the {} with the {}", name(a), name(b));
        moves.chain(self.exchanged.map(exchange)).join(", and ")
    }
}

#[test]
fn swaps_are_described_as_far_as_the_board_goes() {
    let words = |lines: Lines, side| lines.describe("rows", side).unwrap_or_default();
    assert_eq!(words(Lines::LaterNeighbours, 2), "");
    assert_eq!(words(Lines::LaterNeighbours, 4), "swap rows 2 and 3");
    assert_eq!(words(Lines::Neighbours, 5), "swap rows 1 and 2, 3 and 4");
    assert_eq!(words(Lines::Neighbours, 6), "swap rows 1 and 2, 3 and 4, and so on");
}
