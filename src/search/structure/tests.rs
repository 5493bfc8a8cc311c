use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::claim::{Question, Scope, Verdict};
use crate::matrix::{Board, Ground, Objective};
use crate::oracle;
use crate::rules::Lemma;
use crate::rules::purity::Reason;
use crate::search::Study;
use crate::search::portfolio::SECOND;
use crate::solve::Method;

fn family(pattern: &Matrix) -> Family {
    Family::new(vec![pattern.clone()]).unwrap()
}

fn class(pattern: &Matrix) -> Matrix {
    let images = Symmetry::with_orders((0..2).permutations(2)).map(|s| s.image(pattern));
    images.min().unwrap()
}

fn has_no_empty_line(pattern: &Matrix) -> bool {
    pattern.used_lines().concat().into_iter().all(|used| used)
}

/// The classes without empty lines that the rules accept. Each is found from itself without its last
/// row, within a strip of `side` columns.
fn accepted(side: usize) -> BTreeSet<Matrix> {
    let (mut level, mut classes) = (vec![Vec::new()], BTreeSet::new());
    for rows in 1..=side {
        let board = Board::new(&[rows, side]).unwrap();
        let longer = level.iter().cartesian_product(usize::from(rows == 1)..1 << side);
        let longer = longer.filter_map(|(above, row): (&Vec<bool>, usize)| {
            let entries = above.iter().copied().chain((0..side).map(|j| row >> j & 1 == 1));
            let whole = Matrix::new(board.clone(), entries.collect()).unwrap();
            let pattern = whole.trimmed().unwrap().1;
            let is_full = has_no_empty_line(&pattern);
            ((is_full || rows < side) && derive(&pattern, Shapes::Boards).is_some()).then(|| {
                classes.extend(is_full.then(|| class(&pattern)));
                whole.entries().to_vec()
            })
        });
        level = longer.collect();
    }
    classes
}

#[test]
fn the_rules_accept_22_82_and_352_classes() {
    let (classes, context) = (accepted(5), oracle::context());
    let within = |side| classes.iter().filter(|p| p.board().sides()[1] <= side).count();
    assert_eq!([3, 4, 5].map(within), [22, 82, 352]);
    for (pattern, symmetry) in classes
        .iter()
        .zip(Symmetry::with_orders((0..2).permutations(2)).collect_vec().iter().cycle())
    {
        let mut known = Known::new(&family(&symmetry.image(pattern)));
        prove_count(&context, &mut known).unwrap();
        assert!(known.count().is_some(), "{pattern}");
    }
}

#[test]
fn laws_give_the_counts_that_blocks_give() {
    for pattern in accepted(3).iter().filter(|pattern| pattern.board().cells() <= 6) {
        let by = |method| {
            let (mut study, question) = (Study::new(&family(pattern)), Question::Fixed(Scope::All));
            study.answer(&oracle::context(), &question, method).unwrap()
        };
        let (law, blocks) = (by(Method::Law), by(Method::Structure));
        assert_eq!(law.verdict(), Verdict::Fixed);
        assert_eq!(law.fact(), blocks.fact(), "{pattern}");
        assert!(!law.attachments().is_empty() && blocks.attachments().is_empty());
    }
}

fn random_matrix(sides: &[usize], ones: usize, random: &mut Rng) -> Matrix {
    let board = Board::new(sides).unwrap();
    let ones = (0..ones).map(|_| random.usize(..board.cells())).collect_vec();
    Matrix::from_fn(&board, |cell| ones.contains(&cell)).unwrap()
}

/// A box a little larger than the pattern, less the cells beyond a few random ones near its corners.
fn random_shape(pattern: &Matrix, shapes: Shapes, random: &mut Rng) -> Matrix {
    let most = if pattern.board().dimension() == 2 { 3 } else { 2 };
    let sides = pattern.board().sides().iter().map(|k| k + random.usize(1..=most)).collect_vec();
    let board = Board::new(&sides).unwrap();
    let mut tips = |is_cut: bool| {
        let mut tip = || sides.iter().map(|&side| random.usize(..side.min(most))).collect_vec();
        (0..2 * usize::from(is_cut)).map(|_| tip()).collect_vec()
    };
    let (first, last) = (tips(!shapes.down()), tips(!shapes.up()));
    let is_beyond = |tips: &[Vec<usize>], cell| {
        tips.iter().any(|tip| board.point(cell).iter().zip(tip).all(|(x, tip)| x <= tip))
    };
    let is_cut = |cell| is_beyond(&first, cell) || is_beyond(&last, board.cells() - 1 - cell);
    Matrix::from_fn(&board, |cell| !is_cut(cell)).unwrap()
}

/// The weights of maximal fillings, by the definitions: of all if the copies have few cells, and
/// else of some that are made greedily.
fn weights_on(pattern: &Matrix, cells: &Matrix, random: &mut Rng) -> BTreeSet<usize> {
    let whole = Matrix::from_fn(pattern.board(), |_| true).unwrap();
    let places = oracle::placements(&family(&whole), cells.board());
    let inside = places.iter().filter(|place| place.iter().all(|&cell| cells.get(cell)));
    let copies =
        inside.map(|place| pattern.ones().map(|one| place[one]).collect_vec()).collect_vec();
    let mut used = copies.concat().into_iter().unique().collect_vec();
    let spoil = |zeros: &[usize]| copies.iter().all(|copy| copy.iter().any(|c| zeros.contains(c)));
    let without =
        |zeros: &[usize], cell| zeros.iter().copied().filter(|&z| z != cell).collect_vec();
    if used.len() <= 10 {
        let all = used.iter().copied().powerset().filter(|zeros| spoil(zeros));
        let minimal = all.filter(|zeros| zeros.iter().all(|&zero| !spoil(&without(zeros, zero))));
        return minimal.map(|zeros| cells.weight() - zeros.len()).collect();
    }
    let greedy = |_| {
        random.shuffle(&mut used);
        let fill = |zeros: Vec<usize>, &cell| {
            Some(without(&zeros, cell)).filter(|z| spoil(z)).unwrap_or(zeros)
        };
        cells.weight() - used.iter().fold(used.clone(), fill).len()
    };
    (0..8).map(greedy).collect()
}

#[test]
fn every_rule_gives_the_count_on_random_shapes() {
    let (mut random, context, mut rules) = (Rng::with_seed(1), oracle::context(), BTreeSet::new());
    for (dimension, longest, cases) in [(2, 4, 400), (3, 3, 120)] {
        let mut tested = 0;
        while tested < cases {
            let sides = (0..dimension).map(|_| random.usize(1..=longest)).collect_vec();
            let pattern = random_matrix(&sides, random.usize(2..=7), &mut random);
            let shapes = Shapes::new(random.bool(), random.bool());
            let Some(steps) = derive(&pattern, shapes) else { continue };
            // Otherwise most would be single lines.
            if steps.last().unwrap().by == Reason::Line && random.usize(..10) > 0 {
                continue;
            }
            let names = steps.iter().map(|step| format!("{:?}", step.by)[..3].to_string());
            rules.extend(names.map(|name| (dimension, name)));
            let cells = random_shape(&pattern, shapes, &mut random);
            let (shape, mut known) =
                (Shape::new(cells.clone(), Copies::Inside), Known::new(&family(&pattern)));
            prove_count_on(&context, &mut known, &shape).unwrap();
            let Some(&Lemma::Fixed { weight, .. }) = known.lemmas().last() else {
                panic!("{pattern} has no count on {cells}");
            };
            assert_eq!(
                weights_on(&pattern, &cells, &mut random),
                [weight].into(),
                "{pattern} on {cells}"
            );
            tested += 1;
        }
    }
    let used =
        |dimension| rules.iter().filter(|rule| rule.0 == dimension).map(|rule| &rule.1).join(" ");
    assert_eq!(used(2), "Ben Dec Hol Ima Lin Mar Pla Sum");
    assert!(["Ima", "Lay", "Mar", "Sum"].iter().all(|rule| used(3).contains(rule)), "{}", used(3));
}

/// Finds a failure, and has the checker take both its matrices.
fn refuted(pattern: &Matrix) -> (Ground, Known) {
    let (context, mut known) = (oracle::context(), Known::new(&family(pattern)));
    let failure = Cropping::new(&context, pattern).run(&context.with_budget(2 * SECOND));
    let failure = failure.unwrap_or_else(|error| panic!("{pattern}: {error}")).unwrap();
    let on = failure.padded(pattern).unwrap().board().into();
    for step in failure.steps(&on).unwrap() {
        context.prove(&mut known, step).unwrap();
    }
    assert_eq!(known.examples(Objective::Sat, &on).map(|found| found.0).unique().count(), 2);
    (on, known)
}

#[test]
fn padded_matrices_are_maximal_by_the_definition() {
    let mut random = Rng::with_seed(2);
    for sides in [&[4, 4][..], &[3, 5], &[2, 3, 3]].into_iter().cycle().take(90) {
        let pattern = random_matrix(sides, 12, &mut random);
        if !has_no_empty_line(&pattern) || derive(&pattern, Shapes::Boards).is_some() {
            continue;
        }
        let (on, known) = refuted(&pattern);
        let copies = oracle::placements(known.family(), on.board());
        for matrix in known.examples(Objective::Sat, &on).map(|found| found.1.unwrap()) {
            let zeros =
                |copy: &Vec<usize>| copy.iter().copied().filter(|&c| !matrix.get(c)).collect_vec();
            let zeros = copies.iter().map(zeros).collect_vec();
            assert!(!zeros.contains(&vec![]), "{matrix} contains {pattern}");
            let is_closed = |cell| matrix.get(cell) || zeros.contains(&vec![cell]);
            assert!(
                (0..on.board().cells()).all(is_closed),
                "{matrix} is not maximal for {pattern}"
            );
        }
    }
}

#[test]
fn the_families_that_fail_late_are_refuted_in_every_position() {
    let symmetries = Symmetry::with_orders((0..2).permutations(2)).collect_vec();
    let mut symmetries = symmetries.iter().cycle();
    for n in [2, 3, 4, 7, 14] {
        let (i, o) = ("1".repeat(n), "0".repeat(n));
        for pattern in [
            format!("1{o}1/0{i}0"),
            format!("1{o}0/0{o}1/0{i}0"),
            format!("111{o}0/010{o}0/000{o}1/000{i}0"),
            format!("1{o}0/{i}01/{o}10"),
            format!("01{o}/10{}01/{o}10", &i[2..]),
            format!("11{o}/0{i}0/{o}11"),
            format!("11{o}0/0{i}00/{o}110/{o}001"),
        ] {
            refuted(&symmetries.next().unwrap().image(&pattern.parse().unwrap()));
        }
    }
}

/// A sum of small blocks that may stand where they do, with sides of at most this length.
fn random_sum(side: usize, blocks: &[Matrix], random: &mut Rng) -> Matrix {
    let (mut at, mut points) = ([0, 0], Vec::new());
    loop {
        let is_last = at[0].max(at[1]) + 8 > side;
        let block = &blocks[random.usize(..blocks.len())];
        if derive(block, Shapes::new(at == [0, 0], is_last)).is_none() {
            continue;
        }
        points.extend(block.points().iter().map(|point| vec![at[0] + point[0], at[1] + point[1]]));
        at = [0, 1].map(|axis| at[axis] + block.board().sides()[axis]);
        if is_last {
            let board = Board::new(&at).unwrap();
            return Matrix::from_fn(&board, |cell| points.contains(&board.point(cell))).unwrap();
        }
    }
}

#[test]
fn large_sums_are_proved_and_refuted_once_a_cell_is_changed() {
    let symmetries = Symmetry::with_orders((0..2).permutations(2)).collect_vec();
    let classes = accepted(4);
    let blocks = classes.iter().flat_map(|p| symmetries.iter().map(|s| s.image(p))).collect_vec();
    let (mut random, mut failures) = (Rng::with_seed(3), 0);
    for (side, symmetry) in [8, 12, 20, 32, 64].into_iter().cartesian_product(&symmetries) {
        let mut pattern = symmetry.image(&random_sum(side, &blocks, &mut random));
        let mut known = Known::new(&family(&pattern));
        prove_count(&oracle::context(), &mut known).unwrap();
        assert!(known.count().is_some(), "{pattern}");
        let cell = random.usize(..pattern.board().cells());
        pattern.set(cell, !pattern.get(cell));
        if has_no_empty_line(&pattern) && derive(&pattern, Shapes::Boards).is_none() {
            refuted(&pattern);
            failures += 1;
        }
    }
    assert!(failures > 30, "{failures}");
}
