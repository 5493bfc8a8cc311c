//! Good choices for an encoding: any valid choice is sound, and these tend to be quick.

use itertools::Itertools;

use crate::encode::{Containment, Counter, Goal, Line, Order, Query, elimination_cost};
use crate::error::{Result, require};
use crate::matrix::{Board, Family, Ground, Matrix, Shape, copy_count};
use crate::stop::Stop;

const HEAVY_PATTERN: usize = 256;

/// How containment is written as clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Encoding {
    /// Whichever of the two is smaller.
    #[default]
    Auto,
    /// A clause for each copy of a pattern.
    Direct,
    /// A circuit that says which cells are blocked.
    Circuit,
}

/// The query for a goal, with a counter that adds up row after row.
pub(crate) fn query(
    family: &Family,
    board: &Board,
    goal: Goal,
    encoding: Encoding,
    stop: &Stop,
) -> Result<Query> {
    family.require_dimension_of(board)?;
    board.require_listable()?;
    let containment = containment(family, board, encoding, !matches!(goal, Goal::Heavier(_)), stop);
    let counter = goal.weight().map(|_| counter_by_lines(board, board.dimension() - 1));
    Ok(Query { goal, containment, counter })
}

/// The same on a board or a shape.
pub(crate) fn query_on(
    family: &Family,
    on: &Ground,
    goal: Goal,
    encoding: Encoding,
    stop: &Stop,
) -> Result<Query> {
    match on {
        Ground::Board(board) => query(family, board, goal, encoding, stop),
        Ground::Shape(shape) => Ok(shaped_query(shape, goal)),
    }
}

/// The query for a goal on a shape, with a counter that adds up the available cells row by row.
pub(crate) fn shaped_query(shape: &Shape, goal: Goal) -> Query {
    let (board, numbered) = (shape.board(), shape.cells().ones().zip(1..));
    let rows = numbered.chunk_by(|(cell, _)| cell / board.sides()[board.dimension() - 1]);
    let sum =
        |(_, row)| balanced(Iterator::map(row, |(_, number)| Counter::Cell(number)).collect());
    let counter = goal.weight().map(|_| Counter::Sum(rows.into_iter().map(sum).collect()));
    Query { goal, containment: Containment::Direct, counter }
}

/// Refuses an encoding that a shape does not have.
pub(crate) fn require_direct(encoding: Encoding) -> Result<()> {
    require!(
        encoding != Encoding::Circuit,
        Input,
        "the circuit encoding is for a full box, not for a shape"
    );
    Ok(())
}

/// `blocking` says whether the formula must know which cells are blocked, or only avoid.
pub(crate) fn containment(
    family: &Family,
    board: &Board,
    encoding: Encoding,
    blocking: bool,
    stop: &Stop,
) -> Containment {
    let size =
        |p: &Matrix| copy_count(p, board) * if blocking { p.weight().pow(2) } else { 1 } as f64;
    let direct: f64 = family.patterns().iter().map(size).sum();
    // Just to price the circuit of a very heavy pattern takes minutes, and it would be too large.
    let heavy = family.patterns().iter().any(|pattern| pattern.weight() > HEAVY_PATTERN);
    if encoding == Encoding::Direct || (encoding == Encoding::Auto && (direct < 100.0 || heavy)) {
        return Containment::Direct;
    }
    let mut circuit = 0.0;
    let mut orders_of = |pattern: &Matrix| {
        let sides = board.sides().iter().zip(pattern.board().sides());
        let slack = sides.map(|(n, k)| n.saturating_sub(*k)).collect_vec();
        let rooted = |root: &Vec<usize>| {
            let order = cheap_order(pattern, root, &slack, stop);
            if encoding == Encoding::Auto && stop.poll().is_ok() {
                circuit += elimination_cost(pattern, root, &order, &slack);
            }
            order
        };
        pattern.points().iter().map(rooted).collect()
    };
    let orders = family.patterns().iter().map(&mut orders_of).collect();
    // A step of the circuit is a gate or two, and its variables slow the solver down.
    match encoding == Encoding::Auto && direct <= circuit * if blocking { 3.0 } else { 12.0 } {
        true => Containment::Direct,
        false => Containment::Circuit(orders),
    }
}

/// Takes next whichever line is cheapest to eliminate, and outer lines before inner ones.
fn cheap_order(pattern: &Matrix, root: &[usize], slack: &[usize], stop: &Stop) -> Order {
    let sides = pattern.board().sides();
    let lines = (0..sides.len()).flat_map(|axis| (0..sides[axis]).map(move |i| (axis, i)));
    let mut left = lines.filter(|&(axis, i)| i != root[axis]).collect_vec();
    left.sort_by_key(|&(axis, i)| std::cmp::Reverse(i.abs_diff(root[axis])));
    // Choosing well takes long for a huge pattern, whose formula is tiny or out of reach anyway.
    // If the work is to stop, any order will do.
    if pattern.weight().pow(2) * left.len().pow(3) > 5_000_000 || stop.poll().is_err() {
        return left;
    }
    // Small boards would make all lines look alike.
    let slack = slack.iter().map(|&slack| slack.clamp(3, 30)).collect_vec();
    let mut order = Vec::new();
    while !left.is_empty() {
        let cost =
            |line: &Line| elimination_cost(pattern, root, &[&order[..], &[*line]].concat(), &slack);
        let best = left.iter().map(cost).position_min_by(f64::total_cmp).unwrap_or(0);
        order.push(left.remove(best));
    }
    order
}

/// Sums each line that runs along `axis`, and then the lines in a balanced tree.
pub(crate) fn counter_by_lines(board: &Board, axis: usize) -> Counter {
    let start = |cell: usize| cell - board.coordinate(cell, axis) * board.stride(axis);
    counter_by_groups(board, start)
}

/// Sums the cells that share a key, and then the groups in the order of their keys.
pub(crate) fn counter_by_groups<K: Ord>(board: &Board, key: impl Fn(usize) -> K) -> Counter {
    let cells = (0..board.cells()).sorted_by_cached_key(|&cell| key(cell));
    let groups = cells.chunk_by(|&cell| key(cell));
    let sum =
        |(_, cells)| balanced(Iterator::map(cells, |c: usize| Counter::Cell(c + 1)).collect());
    balanced(groups.into_iter().map(sum).collect())
}

/// Adds the parts in a balanced binary tree.
pub(crate) fn balanced(mut parts: Vec<Counter>) -> Counter {
    if parts.len() > 2 {
        let second = parts.split_off(parts.len() / 2);
        return Counter::Sum(vec![balanced(parts), balanced(second)]);
    }
    parts.into_iter().exactly_one().unwrap_or_else(|parts| Counter::Sum(parts.collect()))
}
