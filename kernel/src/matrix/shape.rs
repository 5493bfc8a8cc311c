//! A board of which only some cells are available. See `encodings/shapes.md`.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Board, Family, Matrix, copies, copy_count};
use crate::error::{Result, fail, require};
use crate::limits;
use crate::stop::Stop;

/// Which copies of a pattern count on a shaped board. It prints as in JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Copies {
    /// Any copy whose ones lie on available cells.
    #[default]
    Anywhere,
    /// Only a copy whose rows and columns cross in available cells alone.
    Inside,
}

/// The available cells of a board, and which copies count. Ones lie on available cells, and only
/// those must be blocked in a maximal matrix.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    cells: Matrix,
    copies: Copies,
}

impl Shape {
    /// A 1 in `cells` marks an available cell.
    pub fn new(cells: Matrix, copies: Copies) -> Self {
        Self { cells, copies }
    }

    /// The matrix that is 1 at the available cells.
    pub fn cells(&self) -> &Matrix {
        &self.cells
    }

    /// Which copies count.
    pub fn copies(&self) -> Copies {
        self.copies
    }

    /// The box in which the shape lies.
    pub fn board(&self) -> &Board {
        self.cells.board()
    }
}

// For `avoidsat` itself, and no part of its stable interface.
#[doc(hidden)]
impl Shape {
    pub fn require_dimension_of(&self, family: &Family) -> Result<()> {
        let (own, theirs) = (self.board().dimension(), family.dimension());
        require!(
            own == theirs,
            Input,
            "the shape has dimension {own}, but the pattern has dimension {theirs}"
        );
        Ok(())
    }

    /// Refuses a matrix that does not lie on the shape.
    pub fn require_holds(&self, matrix: &Matrix) -> Result<()> {
        let (own, board) = (matrix.board(), self.board());
        require!(own == board, Input, "a matrix is {own}, but the shape is {board}");
        if let Some(cell) = matrix.ones().find(|&cell| !self.cells.get(cell)) {
            fail!(Input, "a matrix has a 1 at {}, which is not in the shape", board.name(cell));
        }
        Ok(())
    }

    /// Visits every copy that counts, with its pattern's index. A copy may be visited repeatedly.
    pub fn each_copy(
        &self,
        family: &Family,
        stop: &Stop,
        mut visit: impl FnMut(usize, &[usize]),
    ) -> Result<()> {
        let board = self.board();
        self.require_dimension_of(family)?;
        // The cells that must be available for a copy to count.
        let footprint = |pattern: &Matrix| {
            Matrix::from_fn(pattern.board(), |cell| {
                self.copies == Copies::Inside || pattern.get(cell)
            })
        };
        let footprints: Vec<Matrix> = family.patterns().iter().map(footprint).try_collect()?;
        let steps: f64 = footprints.iter().map(|f| copy_count(f, board) * f.weight() as f64).sum();
        require!(
            steps <= limits::SHAPE_STEPS,
            Limit,
            "the {board} shape has too many places for these patterns"
        );
        let mut ones = Vec::new();
        for (index, (pattern, footprint)) in family.patterns().iter().zip(footprints).enumerate() {
            let places = footprint.ones().positions(|cell| pattern.get(cell)).collect_vec();
            copies(&Family::new(vec![footprint])?, board, stop, |cells| {
                if cells.iter().all(|&cell| self.cells.get(cell)) {
                    ones.clear();
                    ones.extend(places.iter().map(|&place| cells[place]));
                    visit(index, &ones);
                }
            })?;
        }
        Ok(())
    }

    /// The first copy with its pattern's index, and the available zeros that are not blocked.
    pub(super) fn scan(
        &self,
        family: &Family,
        matrix: &Matrix,
        stop: &Stop,
    ) -> Result<(Option<FoundCopy>, Vec<usize>)> {
        self.require_holds(matrix)?;
        let (mut found, mut blocked) = (None, vec![false; self.board().cells()]);
        self.each_copy(family, stop, |pattern, copy| {
            match copy.iter().filter(|&&cell| !matrix.get(cell)).at_most_one() {
                Ok(None) => drop(found.get_or_insert_with(|| (pattern, copy.to_vec()))),
                Ok(Some(&zero)) => blocked[zero] = true,
                Err(_) => {}
            }
        })?;
        Ok((found, self.cells.ones().filter(|&cell| !matrix.get(cell) && !blocked[cell]).collect()))
    }
}

type FoundCopy = (usize, Vec<usize>);

super::display_as_json!(Copies);
