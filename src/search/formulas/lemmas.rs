//! Lemmas for the inductions that are written down rather than searched for.

use crate::encode::law::{Direction, Lemma, Offset, Part, Signal, Sweep};

/// Each signal is taken at its offset from the cell.
pub(super) fn implication(premise: (&Offset, Signal), conclusion: (&Offset, Signal)) -> Lemma {
    vec![
        Part { at: premise.0.clone(), holds: Vec::new(), fails: vec![premise.1] },
        Part { at: conclusion.0.clone(), holds: vec![conclusion.1], fails: Vec::new() },
    ]
}

/// The signal, which is about room along this axis, is the same in neighbouring lines.
pub(super) fn same_across(room: Signal, axis: usize, dimension: usize) -> Vec<Lemma> {
    let here = vec![0; dimension];
    let both_ways = |other: usize| {
        let next = (0..dimension).map(|a| i8::from(a == other)).collect();
        [implication((&here, room), (&next, room)), implication((&next, room), (&here, room))]
    };
    (0..dimension).filter(|&other| other != axis).flat_map(both_ways).collect()
}

/// The sweep for lemmas about signals that look forwards, or else backwards. Such a lemma follows from
/// itself one step that way, so the sweep starts there.
pub(super) fn sweep_from(forwards: bool, dimension: usize) -> Sweep {
    (0..dimension).map(|axis| Direction::new(axis, !forwards)).collect()
}
