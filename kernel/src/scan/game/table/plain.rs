//! The table as it is defined, with an entry for each set of open cells.

use itertools::Itertools;

use crate::matrix::cells::Cells;
use crate::scan::game::remaining::{Remaining, Turn};

/// The moves with which the side to move wins.
pub fn winning_moves<const W: usize>(game: &Remaining<W>, turn: Turn) -> Cells<W> {
    let open = game.open.iter().collect_vec();
    let moves = 0..open.len();
    // Bit i of a position says that the cell `open[i]` has been played.
    let cells = |position: usize| {
        Cells::of(moves.clone().filter(|i| position >> i & 1 == 1).map(|i| open[i]))
    };
    let is_legal =
        |position: usize| !game.remainders.iter().any(|set| set.is_within(cells(position)));
    let is_targets =
        |position: usize| (0..position.count_ones()).fold(turn, |turn, _| turn.next()).is_targets();

    // For each legal position, whether the target wins from it. Later positions have larger numbers.
    let mut target_wins: Vec<Option<bool>> = vec![None; 1 << open.len()];
    for position in (0..target_wins.len()).rev().filter(|&position| is_legal(position)) {
        let unplayed = moves.clone().filter(|i| position >> i & 1 == 0);
        let mut outcomes = unplayed.filter_map(|i| target_wins[position | 1 << i]);
        // A side that has no move loses.
        target_wins[position] = Some(match is_targets(position) {
            true => outcomes.any(|wins| wins),
            false => outcomes.all(|wins| wins),
        });
    }
    Cells::of(moves.filter(|i| target_wins[1 << i] == Some(turn.is_targets())).map(|i| open[i]))
}

/// The Grundy value of the cells, without the heap: the least number that no move leads to.
pub fn grundy_value<const W: usize>(game: &Remaining<W>) -> usize {
    let open = game.open.iter().collect_vec();
    let bits = |set: &Cells<W>| open.iter().positions(|&cell| set.has(cell)).map(|i| 1 << i).sum();
    let remainders: Vec<usize> = game.remainders.iter().map(bits).collect();
    // For each legal position, 2 to the power of its value, and otherwise 0.
    let mut powers = vec![0u64; 1 << open.len()];
    for position in (0..powers.len()).rev() {
        if remainders.iter().all(|set| set & !position != 0) {
            let options = (0..open.len()).fold(0, |all, i| all | powers[position | 1 << i]);
            powers[position] = 1 << options.trailing_ones();
        }
    }
    powers[0].trailing_zeros() as usize
}
