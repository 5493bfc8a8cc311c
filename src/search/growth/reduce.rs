//! The cuts that give the best upper order.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::error::Result;
use crate::matrix::Matrix;
use crate::rules::growth::{Cut, Edge, Ending, Order, Reduction, squeezed};
use crate::stop::{Stop, Work};

const EDGES: [Edge; 4] = [Edge::FirstRow, Edge::LastRow, Edge::FirstColumn, Edge::LastColumn];
/// The search ends when the patterns that it has seen have so many cells.
const MOST_CELLS: usize = 1 << 20;

/// The best reduction that is found, if its order is below `best`.
pub(super) fn below(
    mut best: Order,
    pattern: &Matrix,
    then: Ending,
    stop: &Stop,
) -> Result<Option<Reduction>> {
    // Those with the fewest logs come first.
    let mut queue = VecDeque::from([(squeezed(pattern)?, Vec::new(), 0)]);
    let (mut seen, mut cells, mut found) = (FxHashSet::default(), 0, None);
    while let Some((left, cuts, logs)) = queue.pop_front()
        && (Order { logs, ..Order::LINEAR }) < best
        && cells < MOST_CELLS
    {
        if !seen.insert(left.clone()) {
            continue;
        }
        cells += left.board().cells();
        stop.spend(256 * left.board().cells() as Work)?;
        let order = then.rate(&left).ok().map(|rate| Order { logs, ..rate.order });
        if let Some(order) = order.filter(|&order| order < best) {
            best = order;
            found = Some(Reduction { pattern: pattern.clone(), cuts: cuts.clone(), then });
        }
        let with = |cut| [&cuts[..], &[cut]].concat();
        for (fold, drop) in EDGES.map(|edge| (Cut::Fold(edge), Cut::Drop(edge))) {
            let Ok(folded) = fold.apply(&left) else { continue };
            queue.push_front((folded, with(fold), logs));
            // A theorem is cited only for a verdict.
            if then != Ending::Permutation {
                queue.push_back((drop.apply(&left)?, with(drop), logs + 1));
            }
        }
    }
    Ok(found)
}
