//! Shaped boards.

use serde_json::{Value, json};

use avoidsat_kernel::ErrorKind::Limit;
use avoidsat_kernel::encode::shaped;

use crate::fixed::always;
use crate::game::parity;
use crate::support::*;
use crate::weights::{arithmetic, by_rank};

/// The chords of a square, of which the two diagonals cross.
const SQUARE: &str = "0111/0011/0001/0000";
const TRIANGULATION: &str = "0111/0010/0001/0000";
const OPEN: &str = r#"but the evidence shows "unknown""#;

fn square() -> Value {
    json!({"cells": SQUARE, "copies": "inside"})
}

/// A refuted query about `10/01` inside the square's chords.
fn excluded(goal: Value) -> Value {
    let query = query("1x6", goal);
    let formula = shaped::encode(&typed(&query), &parse("10/01"), &typed(&square()), &never());
    json!({"refuted": {"on": square(), "query": query, "refutation": refutation(formula)}})
}

fn on_square(mut claim: Value, steps: Value) -> Case {
    let setting =
        json!({"patterns": ["10/01"], "size": "4x4", "cells": SQUARE, "copies": "inside"});
    claim.as_object_mut().unwrap().extend(setting.as_object().unwrap().clone());
    Case::good(claim, steps)
}

fn five() -> [Value; 2] {
    [excluded(json!({"heavier": 5})), excluded(json!({"lighter": 5}))]
}

pub fn fixed() -> Case {
    on_square(json!({"command": "fixed", "verdict": "fixed", "weight": 5}), json!(five()))
}

fn extreme(objective: &str, goal: &str) -> Case {
    let best = json!({"on": square(), "objective": objective, "matrix": TRIANGULATION});
    on_square(
        json!({"command": objective, "verdict": "exact", "lower": 5, "upper": 5,
            "matrices": [TRIANGULATION]}),
        json!([excluded(json!({goal: 5})), {"example": best}]),
    )
}

#[test]
fn the_shape_is_part_of_the_claim() {
    let good = fixed();
    good.renamed("inside", "anywhere").rejected("step `4x4-heavier-5`");
    good.renamed(SQUARE, "0111/0011/0001/0001").rejected("the counter omits cell 7");
    good.set("/claim/copies", "anywhere").rejected(OPEN);
    good.set("/claim/cells", "0111/0011/0001/0001").rejected(OPEN);
    good.set("/claim/cells", "111/111").rejected("the shape is 2x3, but the size is 4x4");
    good.set("/claim/size", "all").rejected("the shape is 4x4, but the size is all");
    good.without("/claim/copies").rejected("lacks the key `copies`");
    good.without("/claim/cells").rejected(OPEN);
    good.without("/steps/1").rejected(OPEN);
}

#[test]
fn a_lemma_about_full_boards_says_nothing_of_a_shape() {
    let by_law = always().without("/claim/count").set("/claim/size", "3x3").set("/claim/weight", 3);
    for on_a_box in [arithmetic(), by_rank(), by_law.accepted()] {
        let side = on_a_box.get("/claim/size").as_str().unwrap()[..1].parse().unwrap();
        let full = vec!["1".repeat(side); side].join("/");
        on_a_box.set("/claim/cells", full).set("/claim/copies", "anywhere").rejected(OPEN);
    }
}

#[test]
fn a_rule_for_a_full_box_is_rejected_on_a_shape() {
    let (good, query) = (fixed(), "/steps/0/refuted/query");
    good.and(json!({"rank": {"size": square(), "least": 5}})).rejected("expected a string");
    good.set("/steps/0/refuted/shortcuts", json!({})).rejected("needs a full box");
    good.set(&format!("{query}/containment"), json!({"circuit": []})).rejected("is for a full box");
    good.set(&format!("{query}/goal"), "witness").rejected("lies on a full box");
    let by = json!({"parity": parity("11", "00/00", 2, 0)});
    good.and(json!({"play": {"game": {"on": square(), "players": 2}, "by": by}}))
        .rejected("needs a full box");
}

#[test]
fn bounds_on_the_box_hold_only_where_copies_count_anywhere() {
    let cells = "1110/1111/1111/1111";
    let on = json!({"cells": cells, "copies": "anywhere"});
    let shaped = arithmetic().set("/claim/cells", cells).set("/claim/copies", "anywhere");
    let good = shaped.set("/steps/5/example/on", on).accepted();
    good.renamed("anywhere", "inside").rejected(OPEN);
}

#[test]
fn matrices_must_lie_on_the_shape_and_be_of_the_right_kind() {
    let (ex, sat) = (extreme("ex", "heavier"), extreme("sat", "lighter"));
    ex.renamed(TRIANGULATION, "1111/0010/0000/0000")
        .rejected("a 1 at (1, 1), which is not in the shape");
    ex.renamed(TRIANGULATION, "01/00").rejected("a matrix is 2x2, but the shape is 4x4");
    ex.renamed(TRIANGULATION, SQUARE).rejected("contains the pattern 10/01 at (1, 3) (2, 4)");
    sat.renamed(TRIANGULATION, "0011/0010/0001/0000").rejected("the zero at (1, 2) is open");
}

#[test]
fn only_a_query_about_semisaturating_matrices_bounds_ssat() {
    let good = extreme("ssat", "semisaturating");
    good.set("/steps/0", excluded(json!({"lighter": 5}))).rejected(OPEN);
    good.renamed(TRIANGULATION, "0101/0010/0001/0000").rejected("not semisaturating");
}

#[test]
fn a_query_on_a_shape_has_a_matrix_or_a_refutation() {
    let claim =
        json!({"command": "query", "verdict": "unsatisfiable", "query": "heavier", "weight": 5});
    let good = on_square(claim, json!([excluded(json!({"heavier": 5}))]));
    good.set("/claim/weight", 4).rejected(OPEN);
}

#[test]
fn a_game_on_a_shape_is_played_on_its_own_copies() {
    let (game, [heavier, lighter]) = (json!({"on": square(), "players": 2}), five());
    let by_count = on_square(
        json!({"command": "game", "verdict": "decided", "players": 2, "winner": 1, "move": [1, 2]}),
        json!([heavier, lighter, {"play": {"game": game, "opening": [1, 2], "by": "count"}}]),
    );
    by_count.without("/steps/0").rejected("no earlier step shows that the count is fixed");
    by_count.set("/steps/2/play/opening", [1, 1]).rejected("the move (1, 1) is not legal");
    by_count.set("/steps/2/play/game/from", SQUARE).rejected("contains the pattern");
    let by_table = by_count.set("/steps", json!([{"play": {"game": game, "by": "table"}}]));
    let by_table = by_table.set("/claim/move", json!([1, 3])).accepted();
    by_table.renamed(SQUARE, "0111/0011/0000/0000").rejected("`winner`");
    by_table
        .set("/steps/0/play/by", json!({"coalitions": ["table", "table"]}))
        .rejected("not for a game of 2 players");
}

#[test]
fn a_shape_with_too_many_places_is_beyond_the_limits() {
    let full = vec!["1".repeat(300); 300].join("/");
    let large = fixed().set("/claim/size", "300x300").renamed(SQUARE, &full);
    large.fails(Limit, "too many places for these patterns");
}
