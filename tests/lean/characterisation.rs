//! The characterisation in Lean and the kernel's rules of purity accept the same small patterns.

use std::collections::BTreeSet;

use avoidsat_kernel::matrix::{Board, Matrix, Shapes, Symmetry};
use avoidsat_kernel::rules::purity::Reason;
use itertools::{Itertools, iproduct};

use crate::common::{have, repository};
use crate::lake::{build_library, lake};

const SIDE: usize = 5;

fn matrix(rows: usize, columns: usize, one: impl Fn(usize, usize) -> bool) -> Matrix {
    let board = Board::new(&[rows, columns]).unwrap();
    Matrix::from_fn(&board, |cell| one(cell / columns, cell % columns)).unwrap()
}

/// Each reason that needs no earlier step, for each pattern that has a size that it could have.
fn blocks() -> impl Iterator<Item = (Matrix, Reason)> {
    let thin = iproduct!(1..=SIDE, 1..=SIDE).filter(|&(h, w)| h <= 3 || w == 1);
    let thin = thin.flat_map(|(h, w)| {
        (0..1 << (h * w)).map(move |bits| matrix(h, w, |i, j| bits >> (i * w + j) & 1 == 1))
    });
    let orders = (4..=SIDE).flat_map(|k| (0..k).permutations(k));
    let square = orders.map(|order| matrix(order.len(), order.len(), |i, j| order[i] == j));
    let downs = (0..SIDE).map(Some).chain([None]);
    let mut reasons = vec![Reason::Line, Reason::Decreasing];
    reasons.extend(iproduct!(0..SIDE, downs.clone()).map(|(up, down)| Reason::Plain { up, down }));
    reasons.extend((0..SIDE).map(|hole| Reason::Holed { hole }));
    reasons.extend(downs.map(|down| Reason::Bent { down }));
    let patterns = thin.chain(square).filter(|pattern| !pattern.has_empty_line());
    iproduct!(patterns, reasons).filter(|(p, by)| by.premises(p, Shapes::Boards).is_ok())
}

/// The images and the direct sums of these patterns, each with the reasons that could give it.
fn built_from(patterns: &[&Matrix]) -> Vec<(Matrix, Reason)> {
    let symmetries = Symmetry::with_orders((0..2).permutations(2)).collect_vec();
    let images = iproduct!(patterns, &symmetries).map(|(p, turn)| turn.image(p)).unique();
    let images = iproduct!(images, symmetries.iter().cloned().map(Reason::Image));
    let small = patterns.iter().filter(|p| p.board().sides().iter().all(|&side| side < SIDE));
    let sums = iproduct!(small.clone(), small.collect_vec()).filter_map(|(p, q)| {
        let (&[a, b], &[h, w]) = (p.board().sides(), q.board().sides()) else { return None };
        let one = |i: usize, j: usize| match (i < a, j < b) {
            (true, true) => p.get(i * b + j),
            (false, false) => q.get((i - a) * w + j - b),
            _ => false,
        };
        let sizes = || Reason::Sum(vec![p.board().clone(), q.board().clone()]);
        (a + h <= SIDE && b + w <= SIDE).then(|| (matrix(a + h, b + w, one), sizes()))
    });
    images.chain(sums).collect()
}

/// The patterns without an empty line that the kernel can be shown to be pure. This asks the rules
/// alone, and not the search.
fn accepted_by_the_kernel() -> BTreeSet<Matrix> {
    let kinds = iproduct!([false, true], [false, true]);
    let (mut pure, mut offered) = (BTreeSet::new(), blocks().collect_vec());
    loop {
        let before = pure.len();
        for ((pattern, by), (down, up)) in iproduct!(&offered, kinds.clone()) {
            let is_known =
                |(part, on): (Matrix, Shapes)| pure.contains(&(part, on.down(), on.up()));
            let premises = by.premises(pattern, Shapes::new(down, up));
            if premises.is_ok_and(|premises| premises.into_iter().all(is_known)) {
                pure.extend([(down, up), (true, true)].map(|(d, u)| (pattern.clone(), d, u)));
            }
        }
        let patterns = pure.iter().map(|(pattern, ..)| pattern).dedup().collect_vec();
        if pure.len() == before {
            return patterns.into_iter().cloned().collect();
        }
        offered = built_from(&patterns);
    }
}

/// Building `Census.Five` checks the equivalence up to 5×5, and pins its axioms.
#[test]
fn lean_and_the_kernel_accept_the_same_patterns_up_to_five() {
    if !have("lake") {
        return;
    }
    build_library();
    let library = repository("lean");
    lake(&library, &["build", "Census.Five"]).exits(0);
    let printed =
        lake(&library, &["env", "lean", "../tests/lean/data/Characterised.lean"]).exits(0);
    let lean: BTreeSet<Matrix> = printed.stdout.lines().map(|line| line.parse().unwrap()).collect();
    let kernel = accepted_by_the_kernel();
    assert_eq!(lean.symmetric_difference(&kernel).collect_vec(), [] as [&Matrix; 0]);
    let images =
        |pattern| Symmetry::with_orders((0..2).permutations(2)).map(move |s| s.image(pattern));
    assert_eq!(kernel.iter().map(|pattern| images(pattern).min()).unique().count(), 352);
}
