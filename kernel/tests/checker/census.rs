//! A census by cropping, and its sieve beside the definition.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::json;

use avoidsat_kernel::ErrorKind::Limit;
use avoidsat_kernel::matrix::{Board, Matrix, Symmetry};
use avoidsat_kernel::scan::sieve::sieve;

use crate::support::*;

fn up_to_2x2() -> Case {
    let unrefuted = ["1", "11", "10/01", "11/10"];
    Case::good(
        json!({"command": "census", "patterns": ["11/11"], "size": "all", "verdict": "listed",
            "shape": "2x2", "empty_lines": false, "unrefuted": unrefuted}),
        json!([{"census": {"shape": "2x2", "unrefuted": unrefuted,
            "counterexamples": [["11/11", "110/101/011"]]}}]),
    )
}

#[test]
fn every_class_is_listed_or_has_a_counterexample() {
    let (good, pair) = (up_to_2x2(), "/steps/0/census/counterexamples/0");
    good.without(pair).rejected("11/11 is not listed, and has no counterexample");
    good.without("/steps/0/census/unrefuted/2").rejected("10/01 is not listed");
    good.renamed("11/10", "11/01").rejected("11/10 is not listed");
    let with = |matrix: &str| good.set(&format!("{pair}/1"), matrix);
    with("111/100/100").rejected("the counterexample for 11/11: it has the weight of the frame");
    with("1").rejected("it has the weight of the frame");
    with("110/101/010").rejected("not maximal");
    with("110/111/011").rejected("contains the pattern");
    with("11/11//11/11").rejected("has dimension 3");
}

#[test]
fn the_claim_says_just_what_the_step_proves() {
    let good = up_to_2x2();
    good.without("/claim/unrefuted/3").rejected("gives `unrefuted` as");
    good.set("/claim/verdict", "fixed").rejected("gives `verdict` as");
    good.set("/claim/size", "3x3").rejected("gives `size` as");
    good.set("/claim/patterns/0", "10/01").rejected("its shape, filled with ones");
    let wider = good.set("/claim/shape", "2x3").set("/claim/patterns/0", "111/111");
    wider.rejected("no step is a census of 2x3");
    wider.set("/steps/0/census/shape", "2x3").rejected("101 is not listed");
    good.set("/steps/0/census/shape", "12x12").fails(Limit, "the shape 12x12 is too large");
    good.set("/steps/0/census/shape", "1x17").fails(Limit, "the shape 1x17 is too large");
}

#[test]
fn a_claim_about_empty_lines_lists_those_classes_too() {
    let all = ["1", "11", "101", "111"];
    let good = Case::good(
        json!({"command": "census", "patterns": ["1/1/1"], "size": "all", "verdict": "listed",
            "shape": "3x1", "empty_lines": true, "unrefuted": all}),
        json!([{"census": {"shape": "3x1", "unrefuted": all, "counterexamples": []}}]),
    );
    let without = good.without("/claim/unrefuted/2");
    without.rejected("gives `unrefuted` as");
    without.set("/claim/empty_lines", false).accepted();
}

fn class(pattern: &Matrix) -> Matrix {
    let d = pattern.board().dimension();
    let images = Symmetry::with_orders((0..d).permutations(d)).map(|turn| turn.image(pattern));
    images.filter(|image| image.board().sides().is_sorted()).max().unwrap()
}

/// The contiguous parts but the whole that have a 1 in every outer line.
fn parts(pattern: &Matrix) -> impl Iterator<Item = Matrix> {
    let spans = |&side: &usize| (0..=side).tuple_combinations::<(_, _)>().collect_vec();
    let part = |spans: Vec<(usize, usize)>| {
        let (at, sides): (Vec<_>, Vec<_>) = spans.iter().map(|&(a, b)| (a, b - a)).unzip();
        pattern.part(&at, &Board::new(&sides).unwrap()).unwrap()
    };
    let all = pattern.board().sides().iter().map(spans).multi_cartesian_product().map(part);
    all.filter(move |part| part != pattern && is_trim(part))
}

fn is_trim(pattern: &Matrix) -> bool {
    pattern.weight() > 0 && pattern.trimmed().unwrap().1 == *pattern
}

#[test]
fn the_sieve_shows_just_the_classes_that_have_no_failed_part() {
    for (seed, shape) in (0..).zip(["3x3", "4x3", "2x5", "6x1", "2x2x2", "2x3x2", "2x1x2x2"]) {
        let (shape, mut random): (Board, _) = (parse(shape), fastrand::Rng::with_seed(seed));
        let (mut shown, mut failed) = (Vec::new(), BTreeSet::new());
        sieve(&shape, &never(), |classes| {
            shown.extend_from_slice(classes);
            failed
                .extend(classes.iter().filter(|c| c.weight() > 2 && random.u8(..4) == 0).cloned());
            Ok(classes.iter().map(|class| !failed.contains(class)).collect())
        })
        .unwrap();
        let mut expected = BTreeSet::new();
        for sides in shape.sides().iter().map(|&side| 1..=side).multi_cartesian_product() {
            let size = Board::new(&sides).unwrap();
            let matrix = |bits: u32| Matrix::from_fn(&size, |cell| bits >> cell & 1 == 1).unwrap();
            let all =
                (1..1 << size.cells()).map(matrix).filter(is_trim).map(|p| class(&p)).unique();
            expected.extend(all.filter(|p| parts(p).all(|part| !failed.contains(&class(&part)))));
        }
        assert!(!failed.is_empty(), "{shape}");
        assert_eq!(shown.into_iter().sorted().collect_vec(), Vec::from_iter(expected), "{shape}");
    }
}
