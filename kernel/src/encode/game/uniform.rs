//! A pairing of the cells of every board of a kind. See `encodings/game-uniform.md`.
//!
//! A board is made from a **template** by repeating a **block** of lines on each axis. A cell's
//! partner is that of its cell in the template, in the same blocks.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Partners;
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Family, Matrix};

/// The most lines in a block.
pub const BLOCK_LINES: usize = 8;

/// The lines of one axis, in order: `first` lines, `block` lines of each block, `centre` lines,
/// `facing` lines of each block from the last block to the first, and `last` lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Axis {
    #[serde(skip_serializing_if = "is_zero")]
    pub first: u8,
    #[serde(skip_serializing_if = "is_zero")]
    pub block: u8,
    #[serde(skip_serializing_if = "is_zero")]
    pub centre: u8,
    #[serde(skip_serializing_if = "is_zero")]
    pub facing: u8,
    #[serde(skip_serializing_if = "is_zero")]
    pub last: u8,
    /// The fewest blocks on a board of the kind.
    #[serde(skip_serializing_if = "is_zero")]
    pub least: u8,
}

fn is_zero(count: &u8) -> bool {
    *count == 0
}

impl Axis {
    /// The lines in a block. If there are none, the axis has one length only.
    pub fn step(&self) -> usize {
        usize::from(self.block) + usize::from(self.facing)
    }

    pub fn side(&self, blocks: usize) -> usize {
        [self.first, self.centre, self.last].map(usize::from).iter().sum::<usize>()
            + blocks * self.step()
    }

    /// How many blocks make this side, if it is of the kind.
    fn blocks(&self, side: usize) -> Option<usize> {
        let further = side.checked_sub(self.side(self.least.into()))?.checked_div(self.step());
        let blocks = usize::from(self.least) + further.unwrap_or(0);
        (self.side(blocks) == side).then_some(blocks)
    }

    /// Where a line of the template lies among so many blocks, as a part of block number `index`
    /// if it belongs to the block. Blocks and lines count from 0.
    fn place(&self, line: usize, index: usize, blocks: usize) -> usize {
        let [first, block, centre, facing] =
            [self.first, self.block, self.centre, self.facing].map(usize::from);
        match line {
            _ if line < first => line,
            _ if line < first + block => line + index * block,
            _ if line < first + block + centre => line - block + blocks * block,
            _ if line < first + block + centre + facing => {
                line - block + blocks * block + (blocks - 1 - index) * facing
            }
            _ => line - self.step() + blocks * self.step(),
        }
    }

    /// The inverse of [`Self::place`]: the line of the template, and its block if it has one.
    fn trace(&self, line: usize, blocks: usize) -> (usize, Option<usize>) {
        let [first, block, centre, facing] =
            [self.first, self.block, self.centre, self.facing].map(usize::from);
        let to_centre = first + blocks * block;
        let to_facing = to_centre + centre;
        match line {
            _ if line < first => (line, None),
            _ if line < to_centre => (first + (line - first) % block, Some((line - first) / block)),
            _ if line < to_facing => (line - to_centre + first + block, None),
            _ if line < to_facing + blocks * facing => {
                let (run, within) = ((line - to_facing) / facing, (line - to_facing) % facing);
                (first + block + centre + within, Some(blocks - 1 - run))
            }
            _ => (line - blocks * self.step() + self.step(), None),
        }
    }

    /// Whether a line of the template belongs to the block.
    pub fn repeats(&self, line: usize) -> bool {
        self.trace(line, 1).1.is_some()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Uniform {
    pub axes: Vec<Axis>,
    /// Two equal axes, counting from 1, whose blocks are exchanged as in a transpose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exchanged: Option<[usize; 2]>,
    /// Of the cells of the template, which has one block on each axis.
    pub partners: Partners,
    /// Player 1's first move, as coordinates in the template that count from 1. It is in no block.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<Vec<usize>>,
}

/// A uniform pairing that is well formed.
#[derive(Clone, Debug)]
pub struct Scheme {
    uniform: Uniform,
    template: Board,
    /// For each axis, the one from which a partner takes its block: itself, unless it is exchanged.
    source: Vec<usize>,
}

/// A scheme on one board of its kind.
pub struct Laid<'a> {
    scheme: &'a Scheme,
    board: &'a Board,
    blocks: Vec<usize>,
}

impl Scheme {
    pub fn new(uniform: Uniform) -> Result<Self> {
        let Uniform { axes, exchanged, partners, opening } = &uniform;
        for axis in axes {
            require!(axis.step() <= BLOCK_LINES, Limit, "a block has at most {BLOCK_LINES} lines");
            require!(axis.side(axis.least.into()) > 0, Input, "every side must be at least 1");
        }
        let template = Board::new(&axes.iter().map(|axis| axis.side(1)).collect_vec())?;
        let mut source = (0..axes.len()).collect_vec();
        if let &Some([a, b]) = exchanged {
            let alike = 1 <= a && a < b && b <= axes.len() && axes[a - 1] == axes[b - 1];
            require!(alike, Input, "the exchanged axes must be two equal ones, in order");
            source.swap(a - 1, b - 1);
        }
        partners.replies(&Matrix::from_fn(&template, |_| false)?)?;
        let repeats = |cell, axis: usize| axes[axis].repeats(template.coordinate(cell, axis));
        for (cell, partner) in partners.0.iter().enumerate() {
            require!(
                (0..axes.len())
                    .all(|axis| repeats(partner - 1, axis) == repeats(cell, source[axis])),
                Input,
                "the template's cell {} and its partner do not lie in the same blocks",
                template.name(cell)
            );
        }
        if let Some(point) = opening {
            let Some(cell) = template.cell_at(point) else {
                fail!(Input, "the opening {point:?} is not on the template");
            };
            let apart = (0..axes.len()).all(|axis| !repeats(cell, axis));
            require!(apart, Input, "the opening must lie in no block");
        }
        Ok(Self { uniform, template, source })
    }

    pub fn uniform(&self) -> &Uniform {
        &self.uniform
    }

    /// The boards on which the pairing fails if it fails anywhere, in lexicographic order: those
    /// with no more blocks than a copy of a pattern can meet, or else with the fewest.
    pub fn small_boards(&self, family: &Family) -> Result<impl Iterator<Item = Result<Board>>> {
        family.require_dimension_of(&self.template)?;
        let (extent, axes) = (family.extent(), &self.uniform.axes);
        let sides = |(a, axis): (usize, &Axis)| {
            let (least, b) = (usize::from(axis.least), self.source[a]);
            let met = if a == b { extent[a] } else { extent[a] + extent[b] };
            (least..=met.max(least)).map(|blocks| axis.side(blocks)).dedup().collect_vec()
        };
        let all = axes.iter().enumerate().map(sides).multi_cartesian_product();
        Ok(all.filter(|sides| self.has_equal_axes(sides)).map(|sides| Board::new(&sides)))
    }

    fn has_equal_axes(&self, sides: &[usize]) -> bool {
        self.source.iter().enumerate().all(|(a, &b)| sides[a] == sides[b])
    }

    /// The pairing on a board, if that is of the kind.
    pub fn on<'a>(&'a self, board: &'a Board) -> Option<Laid<'a>> {
        let (axes, sides) = (&self.uniform.axes, board.sides());
        (sides.len() == axes.len() && self.has_equal_axes(sides)).then_some(())?;
        let blocks = axes.iter().zip(sides).map(|(axis, &side)| axis.blocks(side));
        Some(Laid { scheme: self, board, blocks: blocks.collect::<Option<_>>()? })
    }
}

impl Laid<'_> {
    /// The board's cell for a point of the template, in these blocks where it is in any.
    fn place(&self, point: &[usize], index: impl Fn(usize) -> usize) -> usize {
        let axes = self.scheme.uniform.axes.iter().enumerate();
        let lines = axes.map(|(a, axis)| axis.place(point[a], index(a), self.blocks[a]));
        self.board.cell(&lines.collect_vec())
    }

    pub fn opening(&self) -> Option<usize> {
        let point = self.scheme.uniform.opening.as_ref()?.iter().map(|x| x - 1).collect_vec();
        Some(self.place(&point, |_| 0))
    }

    /// A cell's partner, which may be the cell itself. Both count from 0.
    pub fn partner(&self, cell: usize) -> usize {
        let Scheme { uniform, template, source } = self.scheme;
        let trace =
            |(a, axis): (usize, &Axis)| axis.trace(self.board.coordinate(cell, a), self.blocks[a]);
        let (point, indices): (Vec<_>, Vec<_>) = uniform.axes.iter().enumerate().map(trace).unzip();
        let image = template.point(uniform.partners.0[template.cell(&point)] - 1);
        self.place(&image, |axis| indices[source[axis]].unwrap_or(0))
    }

    /// The inputs of the pairing formula: the position after the opening, and all the partners.
    pub fn listed(&self) -> Result<(Matrix, Partners)> {
        let opening = self.opening();
        let position = Matrix::from_fn(self.board, |cell| Some(cell) == opening)?;
        let partners = (0..self.board.cells()).map(|cell| self.partner(cell) + 1);
        Ok((position, Partners(partners.collect())))
    }

    /// Whether these cells are the opening, if there is one, and whole pairs of other cells.
    pub fn is_respected_by(&self, ones: &BTreeSet<usize>) -> bool {
        let opening = self.opening();
        let paired = |cell: usize| {
            let partner = self.partner(cell);
            partner != cell && Some(partner) != opening && ones.contains(&partner)
        };
        opening.is_none_or(|cell| ones.contains(&cell))
            && ones.iter().all(|&cell| Some(cell) == opening || paired(cell))
    }
}
