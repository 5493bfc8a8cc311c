//! Semisaturation.

use proptest::prelude::*;
use serde_json::json;

use avoidsat_kernel::matrix::Matrix;
use avoidsat_kernel::rules::Lemma;
use avoidsat_kernel::rules::ssat::{self, Growth};

use crate::common::oracle::{any_case, any_matrix, placements, seeded};
use crate::support::*;

const WITNESS: &str = "101/000/101";

/// ssat of `10/01` on a board from 3x3 on.
fn four(size: &str) -> Case {
    Case::good(
        json!({"command": "ssat", "patterns": ["10/01"], "size": size, "verdict": "exact",
            "lower": 4, "upper": 4, "matrices": []}),
        json!([
            refuted("10/01", "3x3", json!({"semisaturating": 4})),
            {"shrunk": {"size": size, "smaller": "3x3", "least": 4}},
            {"ssat-witness": WITNESS},
        ]),
    )
}

#[test]
fn a_witness_is_semisaturating_and_has_an_empty_line_on_each_axis() {
    let witness = "110/100/000";
    let good = Case::good(
        json!({"command": "ssat", "patterns": ["10/01"], "size": "all", "verdict": "bounded", "upper": 4, "matrices": [WITNESS]}),
        json!([{"ssat-witness": WITNESS}]),
    );
    let place = "/steps/0/ssat-witness";
    good.set(place, witness).rejected("not semisaturating");
    good.set(place, "111/000/111").rejected("no empty line on axis 2");
    good.set("/claim/upper", 3).rejected("`upper`");
    good.without("/steps/0").rejected("no step shows whether ssat is bounded");
    let by_cross = good.set("/steps/0", json!({"cross": {}})).accepted();
    by_cross.set("/claim/verdict", "linear").rejected(r#"but the evidence shows "bounded""#);
}

#[test]
fn without_a_witness_every_inner_line_of_some_axis_has_a_one() {
    let claim =
        json!({"command": "ssat", "patterns": ["11/11"], "size": "all", "verdict": "linear"});
    let good = Case::good(claim, json!([{"cross": {}}]));
    good.set("/claim/patterns", json!(["11/11//11/11"]))
        .set("/claim/verdict", "unbounded")
        .accepted();
    Case::good(
        json!({"command": "ssat", "patterns": ["11/11"], "size": "90x100", "verdict": "unknown", "lower": 88, "upper": 189, "matrices": []}),
        json!([{"cross": {}}, {"frame": {}}]),
    );
}

#[test]
fn a_refutation_holds_for_the_boards_that_shrink_to_its_own() {
    let (good, at) = (four("1000x2000"), |key: &str| format!("/steps/1/shrunk/{key}"));
    let thin = good.set("/steps/0", refuted("10/01", "2x3", json!({"semisaturating": 4})));
    thin.set(&at("smaller"), "2x3").rejected("need not shrink to 2x3");
    good.set(&at("smaller"), "3x3x3").rejected("dimension");
    good.set(&at("least"), 5).rejected("no earlier step proves that 3x3 has no semisaturating");
    good.without("/steps/0").rejected("no earlier step proves");
    good.set(&at("size"), "2x9").rejected("need not shrink to 3x3");
    // An empty line of the pattern needs a line of the board, so those may not be deleted.
    let spaced = good.set("/steps/0", refuted("10/00/01", "3x3", json!({"semisaturating": 4})));
    spaced.set("/claim/patterns/0", "10/00/01").rejected("need not shrink to 3x3");
}

#[test]
fn only_sound_lower_bounds_count() {
    let good = four("3x3").without("/steps/1");
    good.set("/steps/0", refuted("10/01", "3x3", json!({"lighter": 5})))
        .rejected("gives `verdict`");
    good.and(json!({"rank": {"size": "3x3", "least": 5}})).rejected("the rank shows only");
    good.and(example("ssat", "100/000/101")).rejected("not semisaturating");
    // A semisaturating matrix need not be maximal.
    good.set("/claim/command", "sat").rejected("gives `verdict`");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_cross_is_judged_as_a_scan_would((family, _) in any_case(30)) {
        let open = family.unblocked(&ssat::cross(&family).unwrap(), &never()).unwrap();
        let known = proved(&family, [json!({"cross": {}})]).unwrap();
        let bounded = matches!(known.steps()[0].lemma(), Lemma::Ssat(Growth::Bounded { .. }));
        prop_assert_eq!(bounded, open.is_empty());
    }

    #[test]
    fn the_unblocked_zeros_are_those_of_the_definition(
        (family, matrix) in any_case(30).prop_flat_map(|(family, board)| (Just(family), any_matrix(board)))
    ) {
        let (copies, matrix): (_, Matrix) = (placements(&family, matrix.board()), matrix);
        let completes = |cell, copy: &Vec<usize>| copy.contains(&cell) && copy.iter().all(|&c| c == cell || matrix.get(c));
        let open = |&cell: &usize| !matrix.get(cell) && !copies.iter().any(|copy| completes(cell, copy));
        let expected: Vec<usize> = (0..matrix.board().cells()).filter(open).collect();
        prop_assert_eq!(family.unblocked(&matrix, &never()).unwrap(), expected);
    }
}
