//! Shaped boards.

use serde_json::{Value, json};

use avoidsat_kernel::ErrorKind::Limit;
use avoidsat_kernel::encode::shaped;
use avoidsat_kernel::matrix::Shape;

use crate::support::*;
use crate::weights::{arithmetic, by_rank};

/// The chords of a square, of which the two diagonals cross.
const SQUARE: &str = "0111/0011/0001/0000";
const TRIANGULATION: &str = "0111/0010/0001/0000";
const WEIGHTS: &str = "/evidence/shaped/weights";

/// A refuted query about `10/01` inside the square's chords.
pub fn excluded(goal: Value) -> Value {
    let shape: Shape = typed(&json!({"cells": SQUARE, "copies": "inside"}));
    let query = query("1x6", goal);
    let formula = shaped::encode(&typed(&query), &parse("10/01"), &shape, &never());
    json!({"query": query, "refutation": refutation(formula)})
}

fn on_square(mut claim: Value, evidence: Value) -> Case {
    let setting =
        json!({"patterns": ["10/01"], "size": "4x4", "cells": SQUARE, "copies": "inside"});
    claim.as_object_mut().unwrap().extend(setting.as_object().unwrap().clone());
    Case::good(claim, json!({"shaped": evidence}))
}

fn five() -> Value {
    json!({"excluded": [excluded(json!({"heavier": 5})), excluded(json!({"lighter": 5}))]})
}

fn fixed() -> Case {
    on_square(
        json!({"command": "fixed", "verdict": "fixed", "weight": 5}),
        json!({"weights": five()}),
    )
}

pub fn extreme(command: &str, evidence: Value) -> Case {
    let claim = json!({"command": command, "verdict": "exact", "lower": 5, "upper": 5, "matrices": [TRIANGULATION]});
    on_square(claim, json!({"weights": evidence}))
}

#[test]
fn the_shape_is_part_of_the_claim() {
    let good = fixed();
    good.set("/claim/copies", "anywhere").rejected("step `heavier-5`");
    good.set("/claim/cells", "0111/0011/0001/0001").rejected("the counter omits cell 7");
    good.set("/claim/cells", "111/111").rejected("the shape is 2x3, but the size is 4x4");
    good.set("/claim/size", "all").rejected("the shape is 4x4, but the size is all");
    good.without("/claim/copies").rejected("lacks the key `copies`");
    good.without("/claim/cells").rejected("for a shaped board, but the claim has no `cells`");
    good.without(&format!("{WEIGHTS}/excluded/1")).rejected("`verdict`");
    good.set("/evidence/shaped", "matrix").rejected("not of the kind that answers `fixed`");
}

#[test]
fn a_rule_for_a_full_box_is_rejected_on_a_shape() {
    for on_a_box in [arithmetic(), by_rank()] {
        let side = on_a_box.get("/claim/size").as_str().unwrap()[..1].parse().unwrap();
        let full = vec!["1".repeat(side); side].join("/");
        let shaped = on_a_box.set("/claim/cells", full).set("/claim/copies", "anywhere");
        shaped.rejected("this evidence assumes a full box");
    }
    let (good, query) = (fixed(), format!("{WEIGHTS}/excluded/0/query"));
    good.set(&format!("{WEIGHTS}/rank"), 5).rejected("unknown field `rank`");
    good.set(&format!("{WEIGHTS}/excluded/0/shortcuts"), json!({}))
        .rejected("unknown field `shortcuts`");
    good.set(&format!("{query}/containment"), json!({"circuit": []})).rejected("is for a full box");
    good.set(&format!("{query}/goal"), "witness").rejected("lies on a full box");
}

#[test]
fn bounds_on_the_box_hold_only_where_copies_count_anywhere() {
    let good = Case::good(
        json!({"command": "ex", "patterns": ["11/11"], "size": "4x4", "verdict": "exact",
            "cells": "1110/1111/1111/1111", "copies": "anywhere",
            "lower": 9, "upper": 9, "matrices": ["0110/0101/1011/1100"]}),
        json!({"shaped": {"weights": {"on_the_box": arithmetic().get("/evidence/extremal/weights/steps")}}}),
    );
    good.set("/claim/copies", "inside").rejected("only where copies count anywhere");
    good.set("/claim/command", "ssat").rejected("bounds on ex do not bound ssat");
}

#[test]
fn matrices_must_lie_on_the_shape_and_be_of_the_right_kind() {
    let (ex, sat) = (extreme("ex", five()), extreme("sat", five()));
    ex.set("/claim/matrices/0", "1111/0010/0000/0000")
        .rejected("a 1 at (1, 1), which is not in the shape");
    ex.set("/claim/matrices/0", "01/00").rejected("a matrix is 2x2, but the shape is 4x4");
    ex.set("/claim/matrices/0", SQUARE).rejected("contains the pattern 10/01 at (1, 3) (2, 4)");
    ex.set("/claim/matrices", json!([TRIANGULATION, TRIANGULATION])).rejected("only one matrix");
    sat.set("/claim/matrices/0", "0011/0010/0001/0000").rejected("the zero at (1, 2) is open");
}

#[test]
fn only_a_query_about_semisaturating_matrices_bounds_ssat() {
    let good = extreme("ssat", json!({"excluded": [excluded(json!({"semisaturating": 5}))]}));
    good.set(WEIGHTS, json!({"excluded": [excluded(json!({"lighter": 5}))]}))
        .rejected("does not bound ssat");
    good.set("/claim/matrices/0", "0101/0010/0001/0000").rejected("not semisaturating");
}

#[test]
fn a_query_on_a_shape_has_a_matrix_or_a_refutation() {
    let claim =
        json!({"command": "query", "verdict": "unsatisfiable", "query": "heavier", "weight": 5});
    let good = on_square(claim, json!({"query": excluded(json!({"heavier": 5}))}));
    good.set("/claim/weight", 4).rejected("its query is about any avoider with more than 5");
    let witness =
        good.set("/claim/query", "witness").set("/claim/matrices", json!([TRIANGULATION]));
    witness
        .set("/evidence/shaped/query", json!({"query": query("1x6", json!("witness"))}))
        .rejected("a witness lies on a full box");
}

#[test]
fn a_game_on_a_shape_is_played_on_its_own_copies() {
    let claim =
        json!({"command": "game", "verdict": "decided", "players": 2, "winner": 1, "move": [1, 2]});
    let by_count = on_square(claim, json!({"game": {"fixed-count": five()}}));
    by_count
        .without("/evidence/shaped/game/fixed-count/excluded/0")
        .rejected("does not show that the count is fixed");
    by_count.set("/claim/from", SQUARE).rejected("contains the pattern");
    let by_table =
        by_count.set("/evidence/shaped/game", "table").set("/claim/move", json!([1, 3])).accepted();
    by_table.set("/claim/players", 3).rejected("not for a game of 3 players");
    by_table.set("/claim/cells", "0111/0011/0000/0000").rejected("`winner`");
    by_table
        .set("/evidence/shaped/game", json!({"coalitions": ["table", "table"]}))
        .rejected("not for a game of 2 players");
}

#[test]
fn a_shape_with_too_many_places_is_beyond_the_limits() {
    let full = vec!["1".repeat(300); 300].join("/");
    let large = fixed().set("/claim/size", "300x300").set("/claim/cells", full);
    large.fails(Limit, "too many places for these patterns");
}
