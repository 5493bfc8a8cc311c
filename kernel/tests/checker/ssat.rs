//! Semisaturation.

use proptest::prelude::*;
use serde_json::json;

use avoidsat_kernel::matrix::Matrix;

use crate::common::oracle::{any_case, any_matrix, placements, seeded};
use crate::support::*;

const WITNESS: &str = "101/000/101";

/// ssat of `10/01` on a board from 3x3 on.
fn four(size: &str) -> Case {
    let mut evidence = json!({"theorems": [{"ssat-witness": WITNESS}], "excluded": refuted("10/01", "3x3", json!({"semisaturating": 4}))});
    if size != "3x3" {
        evidence["smaller"] = json!("3x3");
    }
    let claim = json!({"command": "ssat", "patterns": ["10/01"], "size": size, "verdict": "exact", "lower": 4, "upper": 4, "matrices": []});
    Case::good(claim, json!({"ssat": evidence}))
}

#[test]
fn a_witness_is_semisaturating_and_has_an_empty_line_on_each_axis() {
    let witness = "110/100/000";
    let good = Case::good(
        json!({"command": "ssat", "patterns": ["10/01"], "size": "all", "verdict": "bounded", "upper": 4, "matrices": [WITNESS]}),
        json!({"ssat": {"theorems": [{"ssat-witness": WITNESS}]}}),
    );
    let place = "/evidence/ssat/theorems/0/ssat-witness";
    good.set(place, witness).rejected("not semisaturating");
    good.set(place, "111/000/111").rejected("no empty line on axis 2");
    good.set("/claim/upper", 3).rejected("`upper`");
    good.set("/evidence/ssat/rank", 1).rejected("this evidence is for one board");
    good.set("/evidence/ssat", json!({})).rejected("this evidence is for one board");
    good.set("/evidence/ssat/theorems/0", "no-ssat-witness")
        .rejected("the cross is semisaturating");
}

#[test]
fn without_a_witness_every_inner_line_of_some_axis_has_a_one() {
    let claim =
        json!({"command": "ssat", "patterns": ["11/11"], "size": "all", "verdict": "linear"});
    let good = Case::good(claim, json!({"ssat": {"theorems": ["no-ssat-witness"]}}));
    good.set("/claim/patterns", json!(["11/11//11/11"]))
        .set("/claim/verdict", "unbounded")
        .accepted();
    Case::good(
        json!({"command": "ssat", "patterns": ["11/11"], "size": "90x100", "verdict": "unknown", "lower": 88, "upper": 189, "matrices": []}),
        good.get("/evidence"),
    );
}

#[test]
fn a_refutation_holds_for_the_boards_that_shrink_to_its_own() {
    let good = four("1000x2000");
    good.set("/evidence/ssat/smaller", "2x3").rejected("need not shrink to 2x3");
    good.set("/evidence/ssat/smaller", "3x3x3").rejected("dimension");
    good.without("/evidence/ssat/excluded").rejected("`smaller` is the board of a query");
    good.set("/claim/size", "2x9").rejected("need not shrink to 3x3");
    // An empty line of the pattern needs a line of the board, so those may not be deleted.
    let spaced =
        good.set("/claim/patterns", json!(["10/00/01"])).without("/evidence/ssat/theorems");
    spaced.rejected("need not shrink to 3x3");
}

#[test]
fn only_sound_lower_bounds_count() {
    let good = four("3x3");
    good.set("/evidence/ssat/excluded", refuted("10/01", "3x3", json!({"lighter": 5})))
        .rejected("does not bound ssat");
    good.set("/evidence/ssat/rank", 5).rejected("the rank shows only ssat >=");
    good.set("/claim/matrices", json!([WITNESS, WITNESS])).rejected("only one matrix");
    good.set("/claim/matrices", json!(["100/000/101"])).rejected("not semisaturating");
    good.set("/claim/command", "sat").rejected("not of the kind that answers `sat`");
}

proptest! {
    #![proptest_config(seeded(300))]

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
