//! Matrices drawn in text.

use itertools::Itertools;

use crate::matrix::Matrix;

/// The matrix's rows, with `1` and `.` for its entries. Layers are split by empty lines.
pub(crate) fn lines(matrix: &Matrix) -> Vec<String> {
    let board = matrix.board();
    let last = board.dimension() - 1;
    let mut lines = Vec::new();
    for (row, entries) in matrix.entries().chunks(board.sides()[last]).enumerate() {
        let cell = row * entries.len();
        let breaks = (0..last - 1).filter(|&axis| row > 0 && cell % board.stride(axis) == 0);
        lines.extend(breaks.map(|_| String::new()));
        lines.push(entries.iter().map(|&one| if one { '1' } else { '.' }).join(" "));
    }
    lines
}

/// Blocks of lines, next to each other and indented.
pub(crate) fn side_by_side(blocks: &[Vec<String>]) -> String {
    let width = |block: &Vec<String>| block.iter().map(|l| l.chars().count()).max().unwrap_or(0);
    let row = |i: usize| {
        let padded = |b: &Vec<String>| format!("{:1$}", b.get(i).map_or("", |l| l), width(b));
        format!("{}\n", format!("  {}", blocks.iter().map(padded).join("     ")).trim_end())
    };
    (0..blocks.iter().map(Vec::len).max().unwrap_or(0)).map(row).collect()
}
