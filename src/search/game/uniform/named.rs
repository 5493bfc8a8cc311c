//! The uniform pairings that have a short description, for one family's dimension.

use itertools::Itertools;

use crate::encode::game::{Axis, Uniform};
use crate::matrix::{Board, Family};
use crate::notation::involution::{Involution, Lines};

/// An axis of up to so many lines may be pinned to its length, which gives a rule for a strip.
const PINNED_LINES: usize = 8;

/// Those for Player 2, then those with an opening. With a `strip`, its short axes are pinned.
pub(super) fn all(family: &Family, strip: Option<&Board>) -> impl Iterator<Item = Uniform> {
    let dimension = family.dimension();
    let cube = Board::new(&vec![1; dimension]).expect("the dimension of a pattern");
    let mut involutions = Involution::all(strip.unwrap_or(&cube));
    // Where both would win, a swap of neighbours is easier to follow than a mirror.
    involutions.sort_by_key(|involution| involution.lines().contains(&Lines::Reverse));
    let pinned = move |axis: usize| strip.and_then(|board| pin(board.sides()[axis]));
    [false, true].into_iter().cartesian_product(involutions).flat_map(move |(opens, involution)| {
        let choices = involution.lines().iter().enumerate().map(|(axis, &lines)| {
            pinned(axis).map_or_else(|| layouts(lines, opens), |layout| vec![layout])
        });
        let all_axes = choices.collect_vec().into_iter().multi_cartesian_product();
        all_axes.flat_map(move |axes| of(&involution, axes, opens))
    })
}

/// The axis of just this length, if it is short.
pub(super) fn pin(side: usize) -> Option<Axis> {
    (side <= PINNED_LINES).then_some(Axis { first: side as u8, ..Axis::default() })
}

/// The axes whose lines can move in this way. An opening needs a line that is in no block.
fn layouts(lines: Lines, opens: bool) -> Vec<Axis> {
    // The lines that come first, in each block, in the centre, facing each block, and last.
    let counts: &[[u8; 5]] = match (lines, opens) {
        (Lines::Keep, false) => &[[0, 1, 0, 0, 0]],
        (Lines::Keep, true) => &[[1, 1, 0, 0, 0], [0, 1, 0, 0, 1]],
        (Lines::Reverse, false) => &[[0, 1, 0, 1, 0], [0, 1, 1, 1, 0]],
        (Lines::Reverse, true) => &[[0, 1, 1, 1, 0], [1, 1, 0, 1, 1], [1, 1, 1, 1, 1]],
        (Lines::Neighbours, false) => &[[0, 2, 0, 0, 0], [0, 2, 0, 0, 1]],
        (Lines::Neighbours, true) => &[[0, 2, 0, 0, 1]],
        (Lines::LaterNeighbours, _) => &[[1, 2, 0, 0, 0], [1, 2, 0, 0, 1]],
        (Lines::Halves, _) => &[],
    };
    counts.iter().copied().map(layout).collect()
}

/// The axis with these counts of lines, for every side that they allow.
pub(super) fn layout([first, block, centre, facing, last]: [u8; 5]) -> Axis {
    let least = u8::from(first + centre + last == 0);
    Axis { first, block, centre, facing, last, least }
}

pub(super) fn template(axes: &[Axis]) -> Board {
    let sides = axes.iter().map(|axis| axis.side(1)).collect_vec();
    Board::new(&sides).expect("a few lines on each axis of a pattern")
}

/// No opening, or else each cell of the template that is in no block.
pub(super) fn openings(axes: &[Axis], opens: bool) -> Vec<Option<Vec<usize>>> {
    let apart = |axis: &Axis| (1..=axis.side(1)).filter(|x| !axis.repeats(x - 1)).collect_vec();
    match opens {
        true => axes.iter().map(apart).multi_cartesian_product().map(Some).collect(),
        false => vec![None],
    }
}

fn of(involution: &Involution, axes: Vec<Axis>, opens: bool) -> Vec<Uniform> {
    let (exchanged, template) = (involution.exchanged(), template(&axes));
    if exchanged.is_some_and(|(a, b)| axes[a] != axes[b])
        || template.cells() > super::TEMPLATE_CELLS
    {
        return Vec::new();
    }
    let (exchanged, partners) =
        (exchanged.map(|(a, b)| [a + 1, b + 1]), involution.partners(&template));
    let with =
        |opening| Uniform { axes: axes.clone(), exchanged, partners: partners.clone(), opening };
    openings(&axes, opens).into_iter().map(with).collect()
}
