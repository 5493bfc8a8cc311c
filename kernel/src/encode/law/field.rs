//! Every signal at every cell of a grid, as gates. The grid is a board, or a window onto one.

use itertools::Either;

use super::{Blocked, Node, Signals};
use crate::encode::{Builder, FALSE, Lit};
use crate::error::Result;
use crate::matrix::Board;

/// A displacement along each axis.
pub type Offset = Vec<i8>;

/// The cell at this offset from another, if it is in the grid.
pub fn shifted(grid: &Board, cell: usize, offset: &[i8]) -> Option<usize> {
    let mut target = 0;
    for (axis, (&side, &by)) in grid.sides().iter().zip(offset).enumerate() {
        let x = grid.coordinate(cell, axis).checked_add_signed(by.into()).filter(|&x| x < side)?;
        target = target * side + x;
    }
    Some(target)
}

pub(super) struct Field {
    pub grid: Board,
    /// Whether each cell is on the board. Where it is not, every signal is false.
    pub on: Vec<Lit>,
    pub ones: Vec<Lit>,
    /// By signal, then by cell.
    pub values: Vec<Vec<Lit>>,
}

impl Field {
    pub fn expect(builder: &Builder, signals: &Signals, grid: &Board) -> Result<()> {
        let size: usize = signals.nodes().iter().map(|node| node.inputs().len() + 1).sum();
        builder.expect(size as f64 * grid.cells() as f64)
    }

    /// `ones` must be false off the board. `beyond` says whether a signal is seen outside the grid.
    pub fn new(
        builder: &mut Builder,
        signals: &Signals,
        grid: Board,
        on: Vec<Lit>,
        ones: Vec<Lit>,
        mut beyond: impl FnMut(&mut Builder) -> Lit,
    ) -> Result<Self> {
        Self::expect(builder, signals, &grid)?;
        let cells = 0..grid.cells();
        let mut values: Vec<Vec<Lit>> = Vec::new();
        for node in signals.nodes() {
            let inputs = |cell: usize| node.inputs().iter().map(|&i| values[i][cell]).collect();
            let mut gate = |join: fn(&mut Builder, Vec<Lit>) -> Lit| {
                cells.clone().map(|cell| join(builder, inputs(cell))).collect()
            };
            values.push(match *node {
                Node::One => ones.clone(),
                Node::True => on.clone(),
                Node::And(ref inputs) if inputs.is_empty() => on.clone(),
                Node::And(_) => gate(Builder::and),
                Node::Or(_) => gate(Builder::or),
                Node::Seen(direction, input) => {
                    let mut step = vec![0; grid.dimension()];
                    step[direction.axis()] = direction.sign() as i8;
                    let mut seen = vec![FALSE; grid.cells()];
                    let far_end_first = match direction.forwards() {
                        true => Either::Left(cells.clone().rev()),
                        false => Either::Right(cells.clone()),
                    };
                    for cell in far_end_first {
                        let further = match shifted(&grid, cell, &step) {
                            Some(next) => builder.or([seen[next], values[input][next]]),
                            None => beyond(builder),
                        };
                        seen[cell] = builder.and([on[cell], further]);
                    }
                    seen
                }
            });
        }
        Ok(Self { grid, on, ones, values })
    }

    /// Requires each 1 not to be surely blocked, and each 0 on the board to be possibly blocked.
    pub fn require_maximal(&self, builder: &mut Builder, blocked: Blocked) {
        for (cell, (on, &one)) in self.on.iter().zip(&self.ones).enumerate() {
            builder.clause([-one, -self.values[blocked.surely][cell]]);
            builder.clause([-on, one, self.values[blocked.possibly][cell]]);
        }
    }
}
