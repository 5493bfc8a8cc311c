//! The stated limits. A release may raise one, never lower it.

use std::ops::RangeInclusive;

pub const DIMENSIONS: RangeInclusive<usize> = 2..=8;
/// Cells of a board, so that every weight is exact in JSON.
pub const BOARD_CELLS: u64 = 1 << 53;
/// Cells of a matrix that is held in memory, or of a board that is encoded.
pub const MATRIX_CELLS: usize = 1 << 22;
pub const PATTERN_CELLS: usize = 4096;
/// Sum of a pattern's sides, which bounds the depth of every recursion over its lines.
pub const PATTERN_LINES: usize = 128;
pub const FAMILY_PATTERNS: usize = 1024;
/// Cells, and the longest side, of the patterns that a census enumerates.
pub const CENSUS_CELLS: usize = 125;
pub const CENSUS_SIDE: usize = 16;
/// Clauses of a formula that is built here.
pub const CLAUSES: usize = 20_000_000;
pub const LITERALS: usize = 8 * CLAUSES;
/// Literals offered while a formula is built, those of dropped clauses and known gates included.
pub const BUILDING_STEPS: usize = 2_000_000_000;
/// Elementary steps in checking one matrix against a family.
pub const MATRIX_CHECK_STEPS: f64 = 1e10;
/// Cells that are looked at in listing the copies on a shaped board.
pub const SHAPE_STEPS: f64 = 1e9;
/// Bytes of `certificate.json`.
pub const CERTIFICATE_BYTES: u64 = 256 << 20;
/// Literals, or hints, in one step of a proof.
pub const PROOF_STEP_NUMBERS: usize = 1 << 26;
