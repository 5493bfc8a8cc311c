//! Reads a matrix slice by slice along one axis, and notes how much of each copy has been seen.
//! See `encodings/tracks.md`.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::error::{Result, require};
use crate::matrix::{Board, Family, Matrix};
use crate::stop::Stop;

/// The ones of a slice: bit `i` is its cell `i`, in row-major order over the other axes.
pub type Slice = u16;
/// The ones that a copy needs of each of its slices, once its lines on the other axes are chosen.
pub type Track = Vec<Slice>;

/// The most cells in a slice.
pub const SLICE_CELLS: usize = Slice::BITS as usize;
const MOST_TRACKS: usize = 1 << 16;
/// Listing the tracks polls no stop token, so it must be over in a moment.
const MOST_PLACED_ONES: usize = 1 << 20;
/// The most words in a scanner's table, which then takes 64 MiB.
const TABLE_WORDS: usize = 1 << 22;
const CROWDED: &str = "the patterns can be placed across a slice in too many ways";

/// The number of cells in a slice across `axis`, unless there are too many.
pub fn slice_cells(board: &Board, axis: usize) -> Result<usize> {
    let cells = board.cells() / board.sides()[axis];
    require!(
        cells <= SLICE_CELLS,
        Limit,
        "a slice of {cells} cells is too large to scan: the limit is {SLICE_CELLS}"
    );
    Ok(cells)
}

/// The slice across `axis` that holds a cell, and the cell's number in it.
pub fn locate(board: &Board, axis: usize, cell: usize) -> (usize, usize) {
    let stride = board.stride(axis);
    (board.coordinate(cell, axis), cell / stride / board.sides()[axis] * stride + cell % stride)
}

/// The matrix with these slices across `axis`.
pub fn assemble(board: &Board, axis: usize, slices: &[Slice]) -> Result<Matrix> {
    Matrix::from_fn(board, |cell| {
        let (slice, cell) = locate(board, axis, cell);
        slices[slice] >> cell & 1 == 1
    })
}

/// The tracks along `axis`, whatever the board's length on it. A matrix contains a pattern iff it
/// has slices, in order, with the ones of some track.
pub fn tracks(family: &Family, board: &Board, axis: usize) -> Result<Vec<Track>> {
    slice_cells(board, axis)?;
    let (mut tracks, mut placed_ones) = (BTreeSet::new(), 0);
    for pattern in family.patterns() {
        let (shape, points) = (pattern.board().sides(), pattern.points());
        let choices = |a: usize| match a == axis {
            true => vec![vec![0; shape[a]]],
            false => (0..board.sides()[a]).combinations(shape[a]).collect(),
        };
        for lines in (0..shape.len()).map(choices).multi_cartesian_product() {
            placed_ones += points.len();
            require!(placed_ones <= MOST_PLACED_ONES, Limit, "{CROWDED}");
            let mut track = vec![0; shape[axis]];
            for point in &points {
                let placed = point.iter().zip(&lines).map(|(&x, chosen)| chosen[x]).collect_vec();
                track[point[axis]] |= 1 << locate(board, axis, board.cell(&placed)).1;
            }
            tracks.insert(track);
        }
        require!(tracks.len() <= MOST_TRACKS, Limit, "{CROWDED}");
    }
    Ok(tracks.into_iter().collect())
}

/// All tracks at once. Each has a run of bits within one word, a bit for each of its slices.
///
/// Read forwards, a bit says that the track's slices before its own have been seen. Read backwards,
/// it says so of those after its own.
pub struct Scanner {
    /// The first bit of each track.
    pub starts: Vec<usize>,
    /// By word, the bits of first slices: the state before anything is read forwards.
    pub first: Vec<u128>,
    /// The same for last slices, and reading backwards.
    pub last: Vec<u128>,
    /// By word and by slice of the matrix: the bits whose needs that slice meets.
    pub meets: Vec<Vec<u128>>,
}

impl Scanner {
    pub fn new(tracks: &[Track], cells: usize, stop: &Stop) -> Result<Self> {
        let (mut starts, mut free) = (Vec::new(), 0usize);
        // A pattern has fewer than 128 slices, so each run fits in a word.
        for track in tracks {
            let fits = free % 128 + track.len() <= 128;
            let start = if fits { free } else { free.next_multiple_of(128) };
            starts.push(start);
            free = start + track.len();
        }
        let words = free.div_ceil(128).max(1);
        require!(words << cells <= TABLE_WORDS, Limit, "{CROWDED}");
        stop.require_memory(((words << cells) * size_of::<u128>()) as u64)?;
        let (mut first, mut last) = (vec![0; words], vec![0; words]);
        let mut meets = vec![vec![0u128; 1 << cells]; words];
        for (track, start) in tracks.iter().zip(&starts) {
            let (word, bit) = (start / 128, start % 128);
            first[word] |= 1 << bit;
            last[word] |= 1 << (bit + track.len() - 1);
            for (j, &needs) in track.iter().enumerate() {
                meets[word][usize::from(needs)] |= 1 << (bit + j);
            }
        }
        // A slice also meets all that it would meet with a 1 less.
        let mut pacer = stop.pacer();
        for table in &mut meets {
            pacer.spend(table.len())?;
            for cell in 0..cells {
                for slice in 0..table.len() {
                    table[slice] |= table[slice & !(1 << cell)];
                }
            }
        }
        Ok(Self { starts, first, last, meets })
    }
}
