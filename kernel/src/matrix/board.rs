//! The shape of a matrix, and the numbering of its cells.

use std::{fmt, str::FromStr};

use itertools::Itertools;

use super::serde_as_text;
use crate::error::{Error, Result, fail, require};
use crate::limits;

/// The sides of a matrix, outermost axis first. Written `4x7` or `3x3x3`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board {
    sides: Vec<usize>,
}

impl Board {
    /// A board with 2 to 8 positive sides and at most 2^53 cells.
    pub fn new(sides: &[usize]) -> Result<Self> {
        let (least, most) = (limits::DIMENSIONS.start(), limits::DIMENSIONS.end());
        require!(
            limits::DIMENSIONS.contains(&sides.len()),
            Limit,
            "dimension {} is not supported; it must be {least} to {most}",
            sides.len()
        );
        require!(!sides.contains(&0), Input, "every side must be at least 1");
        let cells = sides.iter().try_fold(1usize, |cells, &side| cells.checked_mul(side));
        require!(
            cells.is_some_and(|cells| cells as u64 <= limits::BOARD_CELLS),
            Limit,
            "the board {} is too large: it has more than 2^53 cells",
            sides.iter().join("x")
        );
        Ok(Self { sides: sides.to_vec() })
    }

    /// The length of each axis.
    pub fn sides(&self) -> &[usize] {
        &self.sides
    }
}

// For `avoidsat` itself, and no part of its stable interface.
#[doc(hidden)]
impl Board {
    pub fn dimension(&self) -> usize {
        self.sides.len()
    }

    pub fn cells(&self) -> usize {
        self.sides.iter().product()
    }

    /// Refuses a board whose cells are too many to list.
    pub fn require_listable(&self) -> Result<()> {
        require!(
            self.cells() <= limits::MATRIX_CELLS,
            Limit,
            "the board {self} is too large to build: it has {} cells, and the limit is {}",
            self.cells(),
            limits::MATRIX_CELLS
        );
        Ok(())
    }

    /// How far apart the numbers of two neighbours along `axis` are.
    pub fn stride(&self, axis: usize) -> usize {
        self.sides[axis + 1..].iter().product()
    }

    /// The row-major number of a point. Both count from 0.
    pub fn cell(&self, point: &[usize]) -> usize {
        point.iter().zip(&self.sides).fold(0, |cell, (x, side)| cell * side + x)
    }

    pub fn coordinate(&self, cell: usize, axis: usize) -> usize {
        cell / self.stride(axis) % self.sides[axis]
    }

    pub fn point(&self, cell: usize) -> Vec<usize> {
        (0..self.dimension()).map(|axis| self.coordinate(cell, axis)).collect()
    }

    /// A cell's coordinates as users see them, counting from 1.
    pub fn position(&self, cell: usize) -> Vec<usize> {
        self.point(cell).into_iter().map(|x| x + 1).collect()
    }

    /// The cell at coordinates that count from 1, if they are on the board.
    pub fn cell_at(&self, position: &[usize]) -> Option<usize> {
        let inside = |(x, &side): (&usize, &usize)| (1..=side).contains(x);
        (position.len() == self.dimension() && position.iter().zip(&self.sides).all(inside))
            .then(|| self.cell(&position.iter().map(|x| x - 1).collect_vec()))
    }

    /// A cell for a message, such as `(2, 3)`.
    pub fn name(&self, cell: usize) -> String {
        format!("({})", self.position(cell).iter().join(", "))
    }

    /// This board with another length on one axis.
    pub fn resized(&self, axis: usize, side: usize) -> Result<Self> {
        let mut sides = self.sides.clone();
        sides[axis] = side;
        Self::new(&sides)
    }

    pub fn fits_in(&self, other: &Board) -> bool {
        self.sides.iter().zip(&other.sides).all(|(mine, theirs)| mine <= theirs)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sides.iter().join("x"))
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut sides = Vec::new();
        for side in text.split('x') {
            let digits = !side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit());
            require!(digits, Input, "`{text}` is not a size such as 4x7");
            let Ok(side) = side.parse() else {
                fail!(Limit, "the board {text} is too large: it has more than 2^53 cells");
            };
            sides.push(side);
        }
        Self::new(&sides)
    }
}

serde_as_text!(Board);
