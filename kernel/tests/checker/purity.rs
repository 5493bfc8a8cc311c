//! Purity and cropping.

use serde_json::{Value, json};

use crate::support::Case;

fn pure(pattern: &str, on: &str, by: Value) -> Value {
    json!({"pure": {"pattern": pattern, "on": on, "by": by}})
}

fn every_board(pattern: &str, mut steps: Vec<Value>) -> Case {
    let margins = [pattern.split('/').count() - 1, pattern.split('/').next().unwrap().len() - 1];
    let count =
        json!([{"coefficient": 1, "margins": [0, 0]}, {"coefficient": -1, "margins": margins}]);
    let claim = json!({"command": "fixed", "patterns": [pattern], "size": "all", "verdict": "fixed", "count": count});
    steps.push(json!({"pure-count": {}}));
    Case::good(claim, steps.into())
}

/// 1 ⊕ 01/10, with its lemmas on 1 and on both kinds of shape for 01/10.
fn sum() -> Case {
    let steps = vec![
        pure("1", "shapes", json!("line")),
        pure("01/10", "down-sets", json!("decreasing")),
        pure("01/10", "up-sets", json!("decreasing")),
        pure("100/001/010", "boards", json!({"sum": ["1x1", "2x2"]})),
    ];
    every_board("100/001/010", steps)
}

#[test]
fn a_decreasing_block_may_not_stand_in_the_middle() {
    let middle = pure("1000/0010/0100/0001", "boards", json!({"sum": ["1x1", "2x2", "1x1"]}));
    sum().and(middle).rejected("no earlier step shows 01/10 pure on shapes");
    sum().set("/steps/1/pure/on", "shapes").rejected("not pure on all shapes");
    sum().set("/steps/3/pure/on", "down-sets").rejected("01/10 pure on shapes");
    sum().set("/steps/1/pure/pattern", "01/11").rejected("not a decreasing identity");
}

#[test]
fn a_first_block_may_not_stand_last() {
    let hook = sum().and(pure("001/110", "down-sets", json!({"holed": {"hole": 2}})));
    hook.and(pure("0010/1100/0001", "boards", json!({"sum": ["2x3", "1x1"]}))).accepted();
    let last = pure("1000/0001/0110", "boards", json!({"sum": ["1x1", "2x3"]}));
    hook.and(last).rejected("001/110 pure on up-sets");
    hook.set("/steps/5/pure/on", "up-sets").rejected("pure only on down-sets");
    let turned = json!({"image": {"axes": [0, 1], "flipped": [true, true]}});
    hook.and(pure("011/100", "up-sets", turned.clone())).accepted();
    hook.and(pure("011/100", "down-sets", turned)).rejected("001/110 pure on up-sets");
}

#[test]
fn a_block_that_is_pure_only_on_boards_is_in_no_sum() {
    let spine = sum().and(pure("010/111/010", "boards", json!({"plain": {"up": 1, "down": 1}})));
    let first = pure("0100/1110/0100/0001", "boards", json!({"sum": ["3x3", "1x1"]}));
    spine.clone().accepted().and(first).rejected("010/111/010 pure on down-sets");
    spine.set("/steps/5/pure/on", "down-sets").rejected("pure only on boards");
    let mirrored = json!({"image": {"axes": [0, 1], "flipped": [false, true]}});
    sum().and(pure("001/100/010", "boards", mirrored.clone())).accepted();
    sum().and(pure("10/01", "down-sets", mirrored)).rejected("only on boards");
}

#[test]
fn a_spine_must_be_the_one_that_is_named() {
    for (pattern, by, moved) in [
        ("0100/1111/0001", json!({"plain": {"up": 1, "down": 3}}), "0100/1111/0010"),
        ("0010/1101/0010", json!({"holed": {"hole": 2}}), "0010/1101/0001"),
        ("1100/0111/0010", json!({"bent": {"down": 2}}), "1010/0111/0010"),
    ] {
        let good = every_board(pattern, vec![pure(pattern, "boards", by)]);
        good.renamed(pattern, moved).rejected("not the spine that is named");
        good.set("/steps/0/pure/pattern", "1/1/1/1").rejected("two or three rows");
        good.set("/claim/patterns/0", moved).rejected("no earlier step shows");
    }
    let with = |pattern, by| sum().and(pure(pattern, "boards", by));
    with("110/011/100", json!({"bent": {"down": 0}})).rejected("no such spine");
    with("1/0", json!({"bent": {"down": null}})).rejected("no such spine");
    with("00/11", json!({"plain": {"up": 2, "down": null}})).rejected("not the spine");
    with("10/11/00", json!({"plain": {"up": 0, "down": 2}})).rejected("not the spine");
    with("10/11/00", json!({"plain": {"up": 0, "down": null}})).rejected("not the spine");
}

#[test]
fn sums_lines_layers_and_margins_must_be_what_they_say() {
    let with = |pattern, by| sum().and(pure(pattern, "boards", by));
    let ones = json!({"sum": ["1x1", "1x1"]});
    with("11/01", ones.clone()).rejected("not a direct sum");
    with("100/010", ones).rejected("not a direct sum");
    with("10/01", json!({"sum": []})).rejected("not a direct sum");
    with("10/01", json!({"sum": ["1x1", "2x1"]})).rejected("has no 2x1 part");
    with("10/01", json!({"sum": ["1x1x1"]})).rejected("has no 1x1x1 part");
    with("11/11", json!({"sum": ["2x2"]})).rejected("no earlier step");
    with("11/11", json!("line")).rejected("not a single line");
    with("00", json!("line")).rejected("has no 1");
    with("01//10", json!({"layer": {"axis": 1}})).accepted();
    with("01//10", json!({"layer": {"axis": 0}})).rejected("not one layer");
    with("11//11", json!({"layer": {"axis": 1}})).rejected("no earlier step");
    with("000/010/100", json!("margins")).accepted();
    with("001/000/100", json!("margins")).rejected("no earlier step");
    with("10/01", json!({"image": {"axes": [0, 0], "flipped": [false, false]}}))
        .rejected("no symmetry");
    sum().set("/claim/patterns", json!(["100/001/010", "11"])).rejected("single pattern");
}

#[test]
fn a_count_on_a_shape_needs_its_kind_and_copies_inside() {
    let cells = "111/111/110";
    let claim = json!({"command": "fixed", "patterns": ["01/10"], "size": "3x3", "verdict": "fixed",
        "cells": cells, "copies": "inside", "weight": 5});
    let count = json!({"pure-count": {"shape": {"cells": cells, "copies": "inside"}}});
    let good = Case::good(claim, json!([pure("01/10", "down-sets", json!("decreasing")), count]));
    good.renamed(cells, "011/111/110").rejected("pure on shapes");
    good.renamed(cells, "011/111/111").rejected("pure on up-sets");
    good.renamed(cells, "111/101/111").rejected("not convex");
    good.renamed(cells, "110/111/111").rejected("not convex");
    good.renamed("inside", "anywhere").rejected("copies must count inside");
    good.set("/steps/1/pure-count/reversed", json!([1])).rejected("not convex");
    good.set("/claim/weight", 6).rejected("`weight`");
}

#[test]
fn every_ferrers_shape_is_not_every_skew_shape() {
    let claim = json!({"command": "fixed", "patterns": ["01/10"], "size": "all", "verdict": "fixed",
        "cells": "ferrers", "copies": "inside"});
    let good = Case::good(claim, json!([pure("01/10", "down-sets", json!("decreasing"))]));
    good.set("/claim/cells", "skew").rejected("`verdict`");
    good.set("/steps/0/pure/on", "up-sets").rejected("`verdict`");
    good.set("/claim/copies", "anywhere").rejected("`copies`");
    good.set("/claim/size", "3x3").rejected("`size`");
    good.set("/claim/command", "ex").rejected("no rule for every shape");
}

#[test]
fn a_strip_is_fixed_only_if_ex_and_sat_agree_on_it() {
    let claim = json!({"command": "fixed", "patterns": ["11/11"], "size": "2xn", "verdict": "fixed",
        "slope": 1, "intercept": 1, "from": 1, "values": []});
    let step = |objective| json!({"strip": {"strip": "2xn", "objective": objective}});
    let good = Case::good(claim, json!([step("ex"), step("sat")]));
    good.without("/steps/1").rejected("`verdict`");
    good.set("/claim/size", "3xn").rejected("`verdict`");
    good.renamed("2xn", "3xn").rejected("`verdict`");
}

#[test]
fn a_cropped_matrix_must_be_maximal_for_that_part_and_fill_the_board() {
    let claim = json!({"command": "fixed", "patterns": ["100/011/011"], "size": "4x4",
        "verdict": "not-fixed", "matrices": ["1111/1111/1100/1100", "1111/1110/1101/1011"]});
    let step =
        |matrix| json!({"cropped": {"on": "4x4", "at": [1, 1], "part": "2x2", "matrix": matrix}});
    let good = Case::good(claim, json!([step("111/100/100"), step("110/101/011")]));
    let with = |key: &str, value: Value| good.set(&format!("/steps/0/cropped/{key}"), value);
    with("matrix", json!("111/100/000")).rejected("not maximal");
    with("matrix", json!("111/110/100")).rejected("contains the pattern");
    with("matrix", json!("11//11")).rejected("dimension");
    good.set("/steps/1/cropped/at", json!([0, 0])).rejected("contains the pattern");
    with("at", json!([2, 1])).rejected("has no 2x2 part");
    with("at", json!([1])).rejected("has no 2x2 part");
    with("on", json!("5x4")).rejected("needs a full 4x4 board");
    with("on", json!({"cells": "1111/1111/1111/1110", "copies": "inside"}))
        .rejected("needs a full");
    with("at", json!([0, 1])).set("/steps/0/cropped/part", "1x2").rejected("has no 1");
    good.set("/claim/patterns", json!(["100/011/011", "111"])).rejected("single pattern");
}
