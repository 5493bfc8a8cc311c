//! `ex`, `sat` and `spectrum`.

use serde_json::{Value, json};

use avoidsat_kernel::ErrorKind::{Input, Limit};
use avoidsat_kernel::encode::Query;
use avoidsat_kernel::encode::extremal::Shortcuts;

use crate::fixed::theorem;
use crate::support::*;

const HEAVIEST: &str = "0110/0101/1011/1100";

pub fn arithmetic() -> Case {
    let (two, three) = (json!({"size": "2x4", "upper": 5}), json!({"size": "3x4", "upper": 7}));
    let transpose = json!({"axes": [1, 0], "flipped": [false, false]});
    Case::good(
        json!({"command": "ex", "patterns": ["11/11"], "size": "4x4", "verdict": "exact",
            "lower": 9, "upper": 9, "matrices": [HEAVIEST]}),
        json!([
            {"ceiling": {"size": "2x4", "upper": 5, "by": "counting"}},
            {"ceiling": {"size": "4x4", "upper": 10, "by": {"split": [two, two]}}},
            {"ceiling": {"size": "3x4", "upper": 7, "by": {"average": two}}},
            {"ceiling": {"size": "4x3", "upper": 7, "by": {"symmetry": {"from": three, "symmetry": transpose}}}},
            {"ceiling": {"size": "4x4", "upper": 9, "by": {"average": {"size": "4x3", "upper": 7}}}},
            example("ex", HEAVIEST),
        ]),
    )
}

pub fn by_rank() -> Case {
    Case::good(
        json!({"command": "sat", "patterns": ["11/11"], "size": "3x3", "verdict": "exact",
            "lower": 5, "upper": 5, "matrices": ["001/001/111"]}),
        json!([{"rank": {"size": "3x3", "least": 5}}, example("sat", "001/001/111")]),
    )
}

/// ex or sat of `11` on the 2x3 board, which is 2.
fn two(command: &str, step: Value) -> Case {
    Case::good(
        json!({"command": command, "patterns": ["11"], "size": "2x3", "verdict": "exact",
            "lower": 2, "upper": 2, "matrices": ["100/010"]}),
        json!([step, example("sat", "100/010")]),
    )
}

fn with_shortcuts(goal: Value) -> Value {
    let query = query("2x3", goal);
    let shortcuts =
        json!({"sorted": [1], "symmetries": [{"axes": [0, 1], "flipped": [true, false]}]});
    let formula = typed::<Shortcuts>(&shortcuts).encode(
        &typed(&query),
        &parse("11"),
        &parse("2x3"),
        &never(),
    );
    json!({"refuted": {"on": "2x3", "query": query, "shortcuts": shortcuts, "refutation": refutation(formula)}})
}

#[test]
fn no_step_may_claim_more_than_its_rule_shows() {
    let good = arithmetic();
    for (step, shown) in [5, 10, 7, 7, 9].into_iter().enumerate() {
        let size = good.get(&format!("/steps/{step}/ceiling/size"));
        good.set(&format!("/steps/{step}/ceiling/upper"), shown - 1)
            .rejected(&format!("shows only ex({}) <= {shown}", size.as_str().unwrap()));
    }
    good.without("/steps/0")
        .rejected("no earlier step proves that 2x4 has no avoider with more than 5");
    good.without("/steps/4").rejected(r#"but the evidence shows "unknown""#);
}

#[test]
fn a_query_may_follow_from_bounds() {
    let good = Case::good(
        json!({"command": "query", "patterns": ["11/11"], "size": "4x4",
            "verdict": "unsatisfiable", "query": "heavier", "weight": 9}),
        arithmetic().get("/steps"),
    );
    good.set("/claim/weight", 8).rejected(r#"but the evidence shows "satisfiable""#);
    // Even a step that the claim does not need is checked.
    good.and(json!({"rank": {"size": "4x4", "least": 99}})).rejected("step 7: the rank shows only");
}

#[test]
fn each_rule_needs_boards_that_fit_it() {
    let good = arithmetic();
    let whole = |size: &str| json!({"size": size, "upper": 99});
    for (place, value, reason) in [
        ("0/ceiling/size", json!("2x4x1"), "has dimension 3"),
        ("1/ceiling/by/split/1", whole("2x4x1"), "has dimension 3"),
        ("1/ceiling/by/split/1", whole("1x4"), "2x4 and 1x4 do not make up 4x4"),
        ("1/ceiling/by/split/1", whole("4x2"), "2x4 and 4x2 do not make up 4x4"),
        ("4/ceiling/by/average", whole("2x4"), "2x4 is not one line shorter than 4x4"),
        ("4/ceiling/by/average", whole("3x3"), "3x3 is not 4x4 cut short on one axis"),
        ("4/ceiling/by/average", whole("5x4"), "5x4 is not 4x4 cut short on one axis"),
        ("3/ceiling/by/symmetry/symmetry/axes", json!([0, 1]), "the symmetry turns 3x4 into 3x4"),
        ("3/ceiling/by/symmetry/symmetry/axes", json!([1, 1]), "is no symmetry of the patterns"),
        ("3/ceiling/by/symmetry/symmetry/flipped", json!([]), "is no symmetry of the patterns"),
    ] {
        good.set(&format!("/steps/{place}"), value).rejected(reason);
    }
    good.set("/claim/patterns/0", "10/11").rejected("is no symmetry of the patterns");
    let solid = good.set("/claim/patterns/0", "11//11").set("/claim/size", "2x2x2");
    solid.set("/steps/0/ceiling/size", "2x2x2").rejected("the counting rule is for two dimensions");
}

#[test]
fn a_ceiling_by_refutation_needs_a_heavier_query_and_its_bounds() {
    let good = two("ex", with_shortcuts(json!({"heavier": 2})));
    good.set("/steps/0", refuted("11", "2x3", json!({"lighter": 2}))).rejected("gives `verdict`");
    good.set("/steps/0/refuted/shortcuts/bounds", [json!({"size": "1x3", "upper": 1})])
        .rejected("no earlier step proves that 1x3 has no avoider with more than 1");
    good.set("/steps/0/refuted/refutation/proof", attach(b""))
        .rejected("step `2x3-heavier-2`: the proof is empty");
}

#[test]
fn sat_takes_no_bound_from_a_smaller_board_and_no_more_than_the_rank() {
    let good = by_rank();
    good.set("/steps/0/rank/least", 6).rejected("the rank shows only sat >= 5, not 6");
    let large = good.renamed("3x3", "65x64").set("/claim/patterns/0", "11/10");
    large.fails(Limit, "the rank bound needs at most 4096 cells");
    good.set("/steps/0/rank/size", "3x3x3").rejected("has dimension 3");
    good.set("/steps/0/rank/size", "2x4").rejected("gives `verdict`");
    good.renamed("001/001/111", "001/001/110").rejected("a matrix is not maximal");
}

#[test]
fn ex_and_sat_list_one_matrix() {
    for good in [arithmetic(), by_rank()] {
        let matrix = good.get("/claim/matrices/0");
        good.set("/claim/matrices", vec![matrix; 2]).rejected("gives `matrices` as");
        good.set("/claim/size", "all").rejected("gives `verdict`");
    }
}

#[test]
fn shortcuts_must_hold_for_the_patterns_the_board_and_the_goal() {
    let good = two("sat", with_shortcuts(json!({"lighter": 2})));
    let spoil = |place: &str, value| good.set(&format!("/steps/0/refuted/{place}"), value);
    for (place, value, reason) in [
        ("query/goal", json!({"heavier": 2}), "step `2x3-heavier-2`: proof step"),
        ("query/goal", json!({"maximal": null}), "shortcuts are for queries about weight"),
        ("query/counter", json!(null), "the query has no counter"),
        ("shortcuts/counters", json!([[1, 2]]), "the counter omits cell 3"),
        ("shortcuts/bounds", json!([{"size": "1x3", "upper": 3}]), "for ex only, not for any"),
        ("shortcuts/sorted", json!([2]), "axis 2 may not be sorted"),
        ("shortcuts/symmetries/0/axes", json!([1, 0]), "is no symmetry of the patterns"),
    ] {
        spoil(place, value).rejected(reason);
    }
    good.set("/claim/patterns/0", "10").rejected("axis 1 may not be sorted");
    spoil("shortcuts/symmetries/0/axes", json!([1, 0]))
        .set("/claim/patterns/0", "11/11")
        .rejected("a symmetry turns the board 2x3 into 3x2");
    good.renamed("2x3", "65x64").fails(Limit, "shortcuts need at most 4096 cells");

    let witness: Query = typed(&json!({"goal": "witness", "containment": "direct", "counter": 1}));
    let formula = Shortcuts::default().encode(&witness, &parse("11"), &parse("1x1"), &never());
    assert_fails(formula, Input, "shortcuts are for queries about weight");
}

#[test]
fn a_spectrum_lists_each_weight_once_and_leaves_none_out() {
    let (light, heavy) = ("001/001/111", "011/101/110");
    let good = Case::good(
        json!({"command": "spectrum", "patterns": ["11/11"], "size": "3x3", "verdict": "exact",
            "weights": [5, 6], "undecided": [], "matrices": [light, heavy]}),
        json!([{"rank": {"size": "3x3", "least": 5}}, {"ceiling": {"size": "3x3", "upper": 6, "by": "counting"}},
            example("sat", heavy), example("sat", light)]),
    );
    good.set("/claim/matrices", [heavy, light]).rejected("gives `matrices` as");
    good.set("/claim/matrices", [light, light]).rejected("gives `matrices` as");
    let loose = good.set("/steps/0/rank/least", 4).set("/claim/verdict", "unknown");
    loose.rejected("gives `undecided` as [], but the evidence shows [4]");
    let huge = good.set("/claim/size", "3000x3000");
    huge.fails(Limit, "the board 3000x3000 is too large to build");
}

#[test]
fn a_law_gives_the_weight_with_or_without_a_matrix() {
    for command in ["ex", "sat"] {
        let good = two(command, json!({"law": theorem()}));
        good.without("/steps/1")
            .set("/claim/matrices", json!([]))
            .set("/claim/size", "2x1000000000")
            .accepted();
        good.set("/claim/upper", 3).rejected("gives `upper` as 3, but the evidence shows 2");
        good.set("/claim/patterns/0", "1/1").rejected("the folds do not reduce");
        good.set("/steps/0", json!({"linear": "no-isolated-one"})).rejected("gives `verdict`");
    }
}
