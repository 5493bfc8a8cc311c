//! The order of ex: random and automatic matrices, reductions, and cited theorems.

use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use avoidsat_kernel::ErrorKind;
use avoidsat_kernel::matrix::{Board, Family, Matrix, Survey};
use avoidsat_kernel::rules::growth::{Cut, Digits, Edge, Theorem, squeezed};

use crate::common::oracle::weights;
use crate::support::*;

fn case(pattern: &str, verdict: &str, orders: (Option<&str>, &str), step: Value) -> Case {
    let cited = match (step.get("alternation"), step["reduction"]["then"].as_str()) {
        (Some(_), _) => vec![Theorem::Alternation],
        (_, Some("permutation")) => vec![Theorem::Permutation],
        _ => vec![],
    };
    Case::good(
        json!({"command": "growth", "patterns": [pattern], "size": "all", "verdict": verdict,
            "lower_order": orders.0, "upper_order": orders.1, "assumptions": cited}),
        json!([step]),
    )
}

fn with_patterns(case: &Case, rule: &str, patterns: &[&str]) -> Case {
    case.set("/claim/patterns", patterns).set(&format!("/steps/0/{rule}/parts"), patterns)
}

fn digits(base: usize, next: &[Vec<usize>], accepting: &[usize]) -> Value {
    json!({"base": base, "automaton": {"next": next, "accepting": accepting}})
}

/// The column is the row with one digit 1, and all later digits, complemented.
fn mirrored() -> Value {
    digits(2, &[vec![0, 2, 1, 0], vec![2, 1, 1, 2], vec![2; 4]], &[1])
}

fn written(matrices: &Digits, length: u32, sides: [usize; 2]) -> Matrix {
    let base = matrices.base;
    let entry = |cell: usize| {
        let (i, j) = (cell / sides[1], cell % sides[1]);
        let places = (0..length).rev().map(|power| base.pow(power));
        matrices.automaton.accepts(places.map(|at| i / at % base * base + j / at % base))
    };
    Matrix::from_fn(&Board::new(&sides).unwrap(), entry).unwrap()
}

fn random_digits(random: &mut fastrand::Rng) -> Digits {
    let (base, live) = (random.usize(2..=3), random.usize(1..=3));
    let mut to = |from| if random.usize(..base + 1) < 2 { random.usize(from..live) } else { live };
    let mut next = (0..live).map(|at| (0..base * base).map(|_| to(at)).collect_vec()).collect_vec();
    if random.usize(..4) == 0 {
        next[live - 1][0] = 0;
    }
    next.push(vec![live; base * base]);
    let accepting = (0..live).filter(|&state| state == live - 1 || random.bool()).collect_vec();
    typed(&digits(base, &next, &accepting))
}

fn random_pattern(random: &mut fastrand::Rng) -> Matrix {
    let board = Board::new(&[random.usize(1..=3), random.usize(1..=3)]).unwrap();
    let sure = random.usize(..board.cells());
    squeezed(&Matrix::from_fn(&board, |cell| cell == sure || random.bool()).unwrap()).unwrap()
}

#[test]
fn the_first_copy_is_in_the_first_matrix_that_has_one() {
    let (mut random, mut outcomes) = (fastrand::Rng::with_seed(1), Vec::new());
    for _ in 0..300 {
        let (matrices, pattern) = (random_digits(&mut random), random_pattern(&mut random));
        let first = matrices.first_copy(&pattern, &never()).unwrap();
        let (family, longest) = (Family::new(vec![pattern]).unwrap(), 8 - 2 * matrices.base as u32);
        let holds = |&length: &u32| {
            let matrix = written(&matrices, length, [matrices.base.pow(length); 2]);
            matches!(family.survey(&matrix, &never()).unwrap(), Survey::Contains { .. })
        };
        let early = first.map(|length| length as u32).filter(|&length| length <= longest);
        assert_eq!((0..=longest).find(holds), early, "{family} in {matrices:?}");
        outcomes.push(first);
    }
    assert!([None, Some(1), Some(2), Some(3)].iter().all(|first| outcomes.contains(first)));
}

#[test]
fn weights_and_orders_agree_with_the_matrices() {
    let (mut random, mut reached) = (fastrand::Rng::with_seed(2), [0; 3]);
    for _ in 0..400 {
        let (matrices, sides) = (random_digits(&mut random), [(); 2].map(|()| random.usize(1..30)));
        let (base, board) = (matrices.base, Board::new(&sides).unwrap());
        let length = (0..).find(|&length| base.pow(length) >= sides[0].max(sides[1])).unwrap();
        assert_eq!(matrices.weight(&board), written(&matrices, length, sides).weight());
        for logs in (0..3).filter(|&logs| matrices.reaches(logs)) {
            // With one log too many, doubling the digits would halve this.
            let share = |length: u32| {
                let side = base.pow(length);
                let weight = matrices.weight(&Board::new(&[side; 2]).unwrap());
                weight as f64 / side as f64 / f64::from(length).powi(logs as i32)
            };
            assert!(share(16) > 0.7 * share(8), "{logs} logs for {matrices:?}");
            reached[logs] += 1;
        }
    }
    assert!(reached.iter().all(|&count| count > 0), "{reached:?}");
}

#[test]
fn an_automaton_must_avoid_at_every_size_and_reach_its_order() {
    let step = json!({"automatic": {"parts": ["101/110"], "matrices": mirrored(), "logs": 1}});
    let good = case("101/110", "superlinear", (Some("n log n"), "n^2"), step);
    let with = |matrices| good.set("/steps/0/automatic/matrices", matrices);
    good.set("/steps/0/automatic/logs", 2).rejected("does not show n log^2 n ones");
    good.set("/steps/0/automatic/logs", u64::MAX).rejected("does not show");
    good.set("/claim/lower_order", "n log^2 n").rejected("but the evidence shows");
    good.set("/claim/verdict", "linear").rejected("but the evidence shows");
    good.set("/steps/0/automatic/matrices/base", 3).rejected("a letter for each pair");
    with(digits(1, &[vec![0]], &[0])).rejected("the base must be");
    with(digits(2, &vec![vec![0; 4]; 65], &[0])).fails(ErrorKind::Limit, "over 64 states");
    with(digits(2, &[vec![0, 2, 1, 0], vec![2, 1, 1, 2], vec![2; 4]], &[0])).rejected("not show");
    // A diagonal for 40 digits, and then full blocks.
    let late = (1..=40).map(|next| vec![next, 41, 41, next]).chain([vec![40; 4], vec![41; 4]]);
    with(digits(2, &late.collect_vec(), &[40])).rejected("the matrix of side 2^42 holds 101/110");
    with_patterns(&good, "automatic", &["101/110", "11"]).rejected("holds 11");
    with_patterns(&good, "automatic", &["1001/0000/1100"]).accepted();
    // Its empty column would keep the pattern out of small matrices, but not out of padded ones.
    with_patterns(&good, "automatic", &["10"]).rejected("holds 1");
}

#[test]
fn cycles_need_a_dense_part_of_every_pattern() {
    let step = json!({"cycles": {"parts": ["110/110"]}});
    let good = case("111/110", "superlinear", (Some("n^(4/3)"), "n^2"), step);
    let with = |parts: &[&str]| good.set("/steps/0/cycles/parts", parts);
    with(&["111/100"]).rejected("fewer ones than rows and columns");
    with(&["111/111"]).rejected("is no part of");
    with(&["11/11"]).rejected("is no part of");
    with(&["000/000"]).rejected("is no part of");
    with(&[]).rejected("each pattern needs one part");
    with_patterns(&good, "cycles", &["11//11"]).rejected("not supported in 3 dimensions");
    with_patterns(&good, "cycles", &["111/111", "101/000/101"]).accepted();
    with_patterns(&good, "cycles", &["11/11", "110/011/101"]).rejected("shows \"n^(6/5)\"");
}

#[test]
fn reductions_cut_lines_with_one_1_and_end_in_the_right_form() {
    let step = |pattern: &str, cuts: Value, then: &str| json!({"reduction": {"pattern": pattern, "cuts": cuts, "then": then}});
    let cuts = json!([{"drop": "last-column"}, {"fold": "first-row"}]);
    let good = case("101/110", "unknown", (None, "n log n"), step("101/110", cuts, "counting"));
    good.set("/steps/0/reduction/cuts/0/drop", "first-row").rejected("cannot be cut");
    good.set("/steps/0/reduction/pattern", "101/010").rejected("not one of the patterns");
    good.renamed("drop", "fold").rejected("cannot be cut from 11/11");
    good.renamed("101/110", "1").rejected("cannot be cut from 1");
    case("111/111", "unknown", (None, "n^(3/2)"), step("111/111", json!([]), "counting"));

    let linear =
        |pattern, then| case(pattern, "linear", (None, "n"), step(pattern, json!([]), then));
    let bars = linear("0110/1001/0100", "bars");
    for other in ["0110/1001/1000", "1010/0101", "0110/1001/0110", "101/110", "0110/1001/0100/0010"]
    {
        bars.renamed("0110/1001/0100", other).rejected("has no bar");
    }
    let cited = linear("00110/10000/00001/01000", "permutation");
    cited.set("/claim/assumptions", json!([])).rejected("gives `assumptions` as");
    for other in ["101/010", "11/10"] {
        cited.renamed("00110/10000/00001/01000", other).rejected("is no permutation");
    }
}

#[test]
fn a_fold_costs_at_most_a_line() {
    let (mut random, board) = (fastrand::Rng::with_seed(3), parse::<Board>("3x3"));
    let ex = |p: &Matrix| weights(&Family::new(vec![p.clone()]).unwrap(), &board).pop_last();
    let edges = [Edge::FirstRow, Edge::LastRow, Edge::FirstColumn, Edge::LastColumn];
    let patterns = (0..30).map(|_| random_pattern(&mut random)).unique().collect_vec();
    for (pattern, edge) in iproduct!(&patterns, edges) {
        if let Ok(folded) = Cut::Fold(edge).apply(pattern) {
            assert!(ex(pattern) <= ex(&folded).map(|ones| ones + 3), "{pattern} to {folded}");
        }
    }
}

#[test]
fn alternation_is_cited_for_one_direction_and_only_where_needed() {
    let step = json!({"alternation": {"parts": ["1010/0101"]}});
    let good = case("1010/0101", "superlinear", (Some("n alpha(n)"), "n^2"), step);
    with_patterns(&good, "alternation", &["1010/0101", "1010/0100/0001"]).accepted();
    with_patterns(&good, "alternation", &["1010/0101", "0101/1010"]).rejected("one direction");
    with_patterns(&good, "alternation", &["1001/0110"]).rejected("one direction");
    let both =
        good.set("/claim/patterns/0", "1111/1111").and(json!({"cycles": {"parts": ["1100/1100"]}}));
    both.set("/claim/lower_order", "n^(4/3)").set("/claim/assumptions", json!([])).accepted();
}

/// Every sequence without ababa or equal neighbours, with its symbols numbered as they appear.
#[test]
fn the_matrix_of_a_sequence_avoids_the_alternating_patterns() {
    let family =
        Family::new(avoidsat_kernel::rules::growth::Alternation::avoided().unwrap().remove(0));
    let (family, mut open, mut count) = (family.unwrap(), vec![vec![0usize]], 0);
    while let Some(sequence) = open.pop() {
        let symbols = sequence.iter().max().unwrap() + 1;
        let runs = sequence.chunk_by(|a, b| a > b).collect_vec();
        assert!(runs.len() <= 2 * symbols + 1);
        let board = Board::new(&[symbols, runs.len()]).unwrap();
        let entry = |cell: usize| runs[cell % runs.len()].contains(&(cell / runs.len()));
        let survey = family.survey(&Matrix::from_fn(&board, entry).unwrap(), &never()).unwrap();
        assert!(matches!(survey, Survey::Avoids { .. }), "{sequence:?}");
        for next in (0..=symbols.min(4)).filter(|next| Some(next) != sequence.last()) {
            let longer = [&sequence[..], &[next]].concat();
            let turns = |other| longer.iter().filter(|s| [next, other].contains(s)).dedup().count();
            open.extend((0..symbols).all(|other| turns(other) < 5).then_some(longer.clone()));
        }
        count += 1;
    }
    assert!(count > 1000);
}
