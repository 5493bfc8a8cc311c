//! Where matrices lie, and what a single matrix is there. No SAT here.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Board, Family, Matrix, Shape, Survey, copies};
use crate::error::{Result, fail, require};
use crate::stop::Stop;

/// A full board or a shape, which says which cells are available and which copies count.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "a size such as 4x7, or a shape's `cells` and `copies`")]
pub enum Ground {
    Board(Board),
    Shape(Shape),
}

/// A kind of matrix, and which of its weights is sought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Objective {
    /// The heaviest avoiders.
    Ex,
    /// The lightest maximal matrices.
    Sat,
    /// The lightest matrices in which any further 1 makes a new copy.
    Ssat,
}

impl Objective {
    /// Whether a matrix of the other's kind is of this one's too. A maximal matrix is of all three.
    pub fn admits(self, other: Self) -> bool {
        other == self || other == Self::Sat
    }

    /// Whether the first weight is strictly better.
    pub fn prefers(self, weight: usize, other: usize) -> bool {
        if self == Self::Ex { weight > other } else { weight < other }
    }
}

impl Ground {
    /// The board, or the box in which the shape lies.
    pub fn board(&self) -> &Board {
        match self {
            Self::Board(board) => board,
            Self::Shape(shape) => shape.board(),
        }
    }

    pub fn shape(&self) -> Option<&Shape> {
        match self {
            Self::Board(_) => None,
            Self::Shape(shape) => Some(shape),
        }
    }

    /// The board, for a rule that does not hold on shapes.
    pub fn full(&self) -> Result<&Board> {
        require!(self.shape().is_none(), Input, "this needs a full box, but the board has a shape");
        Ok(self.board())
    }

    /// How many cells may hold a 1.
    pub fn available(&self) -> usize {
        self.shape().map_or(self.board().cells(), |shape| shape.cells().weight())
    }

    pub fn require_dimension_of(&self, family: &Family) -> Result<()> {
        match self {
            Self::Board(board) => family.require_dimension_of(board),
            Self::Shape(shape) => shape.require_dimension_of(family),
        }
    }

    /// Visits the cells of every copy that counts, perhaps repeatedly.
    pub fn each_copy(
        &self,
        family: &Family,
        stop: &Stop,
        mut visit: impl FnMut(&[usize]),
    ) -> Result<()> {
        match self {
            Self::Board(board) => copies(family, board, stop, visit),
            Self::Shape(shape) => shape.each_copy(family, stop, |_, copy| visit(copy)),
        }
    }

    /// Finds a copy in the matrix, or else the available zeros that may still become 1.
    pub fn survey(&self, family: &Family, matrix: &Matrix, stop: &Stop) -> Result<Survey> {
        match self {
            Self::Board(board) => {
                require_on(board, matrix).and_then(|()| family.survey(matrix, stop))
            }
            Self::Shape(shape) => Ok(match shape.scan(family, matrix, stop)? {
                (Some((pattern, cells)), _) => Survey::Contains { pattern, cells },
                (None, open) => Survey::Avoids { open },
            }),
        }
    }

    /// Confirms that the matrix lies here and avoids the family. Returns its open cells.
    pub fn avoider(&self, family: &Family, matrix: &Matrix, stop: &Stop) -> Result<Vec<usize>> {
        match self.survey(family, matrix, stop)? {
            Survey::Avoids { open } => Ok(open),
            Survey::Contains { pattern, cells } => fail!(
                Rejected,
                "a matrix contains the pattern {} at {}",
                family.patterns()[pattern],
                cells.iter().map(|&cell| matrix.board().name(cell)).join(" ")
            ),
        }
    }

    /// Confirms that the matrix lies here and is of the objective's kind. Returns that objective,
    /// or sat for an avoider that turns out to be maximal.
    pub fn require_kind(
        &self,
        family: &Family,
        objective: Objective,
        matrix: &Matrix,
        stop: &Stop,
    ) -> Result<Objective> {
        let open = match (objective, self) {
            (Objective::Ex | Objective::Sat, _) => self.avoider(family, matrix, stop)?,
            (Objective::Ssat, Self::Shape(shape)) => shape.scan(family, matrix, stop)?.1,
            (Objective::Ssat, Self::Board(board)) => {
                require_on(board, matrix).and_then(|()| family.unblocked(matrix, stop))?
            }
        };
        let kind = if objective == Objective::Ssat { "semisaturating" } else { "maximal" };
        match (objective, open.first()) {
            (Objective::Ex, None) => Ok(Objective::Sat),
            (Objective::Ex, _) | (_, None) => Ok(objective),
            (_, Some(&cell)) => {
                let cell = matrix.board().name(cell);
                fail!(Rejected, "a matrix is not {kind}: the zero at {cell} is open")
            }
        }
    }
}

fn require_on(board: &Board, matrix: &Matrix) -> Result<()> {
    let own = matrix.board();
    require!(own == board, Rejected, "a matrix is {own}, but the board is {board}");
    Ok(())
}

impl From<Board> for Ground {
    fn from(board: Board) -> Self {
        Self::Board(board)
    }
}

impl From<&Board> for Ground {
    fn from(board: &Board) -> Self {
        Self::Board(board.clone())
    }
}

impl From<Shape> for Ground {
    fn from(shape: Shape) -> Self {
        Self::Shape(shape)
    }
}

super::display_as_json!(Objective);
