//! Takes a pattern apart into spines, decreasing identities and lines.

use itertools::Itertools;

use crate::matrix::{Board, Matrix, Shapes, Symmetry};
use crate::rules::purity::{Pure, Reason};

/// The steps by which the pattern is pure on these shapes, each after its premises, if there are any.
pub(crate) fn derive(pattern: &Matrix, on: Shapes) -> Option<Vec<Pure>> {
    let mut steps = Steps(Vec::new());
    (pattern.weight() > 0 && steps.prove(pattern, on)).then_some(steps.0)
}

struct Steps(Vec<Pure>);

impl Steps {
    fn prove(&mut self, pattern: &Matrix, on: Shapes) -> bool {
        let sides = pattern.board().sides();
        if self.0.iter().any(|step| step.on.include(on) && step.pattern == *pattern) {
            return true;
        }
        // No block has more ones than lines.
        if pattern.weight() > sides.iter().sum() {
            return false;
        }
        if sides.iter().filter(|&&side| side > 1).count() <= 1 {
            return self.apply(pattern, Shapes::All, Reason::Line);
        }
        if pattern.used_lines().iter().any(|used| !used[0] || !used[used.len() - 1]) {
            return self.apply(pattern, on, Reason::Margins);
        }
        if let Some(axis) = sides.iter().position(|&side| side == 1) {
            return self.apply(pattern, on, Reason::Layer { axis });
        }
        self.as_it_stands(pattern, on)
            || symmetries(pattern.board()).into_iter().any(|symmetry| {
                let by = Reason::Image(symmetry);
                let premises = by.premises(pattern, on).unwrap_or_default();
                premises.iter().any(|(image, shapes)| self.as_it_stands(image, *shapes))
                    && self.apply(pattern, on, by)
            })
    }

    fn as_it_stands(&mut self, pattern: &Matrix, on: Shapes) -> bool {
        let sizes = blocks(pattern);
        if sizes.len() > 1 {
            return self.apply(pattern, on, Reason::Sum(sizes));
        }
        let &[rows, columns] = pattern.board().sides() else { return false };
        let first_one =
            |row: usize| (0..columns).find(|column| pattern.get(row * columns + column));
        let mut reasons = Vec::new();
        if rows == columns && pattern.weight() == rows {
            reasons.push(Reason::Decreasing);
        }
        if let (2 | 3, Some(up)) = (rows, first_one(0)) {
            let down = if rows == 3 { first_one(2) } else { None };
            reasons.extend([Reason::Plain { up, down }, Reason::Holed { hole: up }]);
            reasons.push(Reason::Bent { down });
        }
        reasons.into_iter().any(|by| self.apply(pattern, on, by))
    }

    /// Adds a step with those that it needs, or else leaves all as it was.
    fn apply(&mut self, pattern: &Matrix, on: Shapes, by: Reason) -> bool {
        let before = self.0.len();
        let holds = by
            .premises(pattern, on)
            .is_ok_and(|premises| premises.iter().all(|(part, shapes)| self.prove(part, *shapes)));
        match holds {
            true => self.0.push(Pure { pattern: pattern.clone(), on, by }),
            false => self.0.truncate(before),
        }
        holds
    }
}

/// The images that may be a sum or an upright spine. A sum stays one under all others.
fn symmetries(size: &Board) -> Vec<Symmetry> {
    let dimension = size.dimension();
    let mirrors = (1..dimension).powerset().map(|axes| Symmetry::reversing(dimension, &axes));
    match *size.sides() {
        [..=3, _] | [_, ..=3] => Symmetry::with_orders((0..2).permutations(2)).skip(1).collect(),
        _ => mirrors.skip(1).collect(),
    }
}

/// The sizes of the smallest blocks of which the pattern is the direct sum. Empty lines between two
/// go with the later one.
fn blocks(pattern: &Matrix) -> Vec<Board> {
    let (points, dimension) = (pattern.points(), pattern.board().dimension());
    // For each 1, the least coordinates among it and the later ones.
    let mut least = points.clone();
    for (index, axis) in (1..least.len()).rev().cartesian_product(0..dimension) {
        least[index - 1][axis] = least[index - 1][axis].min(least[index][axis]);
    }
    let (mut start, mut end, mut sizes) = (vec![0; dimension], vec![0; dimension], Vec::new());
    for (index, point) in points.iter().enumerate() {
        end.iter_mut().zip(point).for_each(|(end, x)| *end = (x + 1).max(*end));
        if least.get(index + 1).is_none_or(|rest| rest.iter().zip(&end).all(|(x, end)| x >= end)) {
            let sides = end.iter().zip(&start).map(|(end, start)| end - start).collect_vec();
            sizes.extend(Board::new(&sides));
            start.clone_from(&end);
        }
    }
    sizes
}
