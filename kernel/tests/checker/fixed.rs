//! Fixed count: counterexamples, proofs on one board, and counting laws on all.

use serde_json::{Value, json};

use avoidsat_kernel::ErrorKind::{Limit, Rejected};
use avoidsat_kernel::encode::law::{Law, Lemma, Relation, Weight, Window};

use crate::support::*;

/// A cell of a matrix that avoids `11` is 1 iff "a 1 lies to the left" changes there.
fn law() -> Value {
    json!({
        "signals": ["one", {"seen": [-2, 0]}],
        "law": {
            "room": [{"coefficient": 1, "before": [0, 0], "after": [0, 0]},
                {"coefficient": -1, "before": [0, 0], "after": [0, 1]}],
            "terms": [{"coefficient": 1, "signal": 1, "step": [0, 1]}]},
    })
}

/// Every maximal matrix that avoids `11` has a 1 in each row.
pub fn theorem() -> Value {
    let mut theorem = law();
    theorem["folds"] = json!([[[2], [-2]]]);
    theorem["window"] = json!({"before": [1, 1], "after": [1, 1]});
    let (signals, folds) = (typed(&theorem["signals"]), typed(&theorem["folds"]));
    let (law, reach) = (typed(&theorem["law"]), typed(&theorem["window"]));
    let window =
        Window::new(&parse("11"), &signals, &folds, &law, Relation::Equal, &reach, &never())
            .unwrap();
    let lemma: Lemma = typed(&json!([{"at": [0, 0], "fails": [0, 1]}]));
    theorem["conclusion"] = refutation(window.encode_conclusion(&[&lemma]));
    let (lemmas, sweep) = ([lemma], json!([1, 2]));
    let by = refutation(window.encode_stage(&[], &lemmas, &typed(&sweep)));
    theorem["stages"] = json!([{"sweep": sweep, "lemmas": lemmas, "refutation": by}]);
    theorem
}

/// The number of rows, as the weight that [`theorem`] gives.
pub fn rows() -> Value {
    json!([{"coefficient": 1, "margins": [0, 0]}, {"coefficient": -1, "margins": [0, 1]}])
}

/// Every maximal matrix on the board has this weight.
pub fn counters(family: &str, board: &str, weight: usize) -> [Value; 2] {
    ["heavier", "lighter"].map(|goal| refuted(family, board, json!({goal: weight})))
}

pub fn always() -> Case {
    Case::good(
        json!({"command": "fixed", "patterns": ["11"], "size": "all", "verdict": "fixed",
            "count": rows()}),
        json!([{"law": theorem()}]),
    )
}

fn on_board(size: &str, steps: Value) -> Case {
    Case::good(
        json!({"command": "fixed", "patterns": ["11"], "size": size, "verdict": "fixed",
            "weight": 2}),
        steps,
    )
}

#[test]
fn a_counterexample_is_two_maximal_matrices_of_different_weight() {
    let [light, heavy] = ["001/001/111", "011/101/110"];
    let good = Case::good(
        json!({"command": "fixed", "patterns": ["11/11"], "size": "3x3", "verdict": "not-fixed",
            "matrices": [light, heavy]}),
        json!([example("sat", heavy), example("sat", light)]),
    );
    let open = r#"but the evidence shows "unknown""#;
    good.without("/steps/1").rejected(open);
    good.renamed(heavy, "111/100/100").rejected(open);
    for matrix in [light, heavy] {
        good.renamed(matrix, "011/101/100").rejected("not maximal: the zero at (3, 2) is open");
    }
    good.set("/steps/1", example("ex", "000/000/001")).rejected(open);
    good.set("/steps/0", example("ssat", "111/111/111")).rejected(open);
    good.set("/claim/size", "all").rejected(open);
    good.set("/claim/size", "3x4").rejected(open);
}

#[test]
fn no_room_means_that_no_pattern_fits() {
    let good = on_board("2x1", json!([{"no-room": {"size": "2x1"}}]));
    good.set("/claim/patterns", ["11", "1/1"]).rejected("a pattern does fit on the 2x1 board");
    good.set("/claim/size", "1x2").rejected("gives `verdict`");
    good.set("/steps/0/no-room/size", "2x1x1").rejected("has dimension 3");
}

#[test]
fn both_counters_are_needed_and_each_in_its_place() {
    let good = on_board("2x2", json!(counters("11", "2x2", 2)));
    let (heavier, lighter) = ("/steps/0", "/steps/1");
    let half = good.without(lighter);
    half.rejected(r#"but the evidence shows "unknown""#);
    half.without("/claim/weight")
        .set("/claim/verdict", "unknown")
        .set("/claim/upper", 2)
        .accepted();
    good.set(lighter, good.get(heavier)).rejected("gives `verdict`");
    good.set(heavier, good.get(lighter)).rejected("gives `verdict`");
}

#[test]
fn each_listed_board_must_be_settled() {
    let good = Case::good(
        json!({"command": "fixed", "patterns": ["11"], "size": "all", "verdict": "unknown",
            "boards": [{"size": "2x2", "weight": 2}]}),
        json!(counters("11", "2x2", 2)),
    );
    good.set("/steps/0/refuted/on", "2x2x1").rejected("has dimension 3");
    good.without("/steps/1").rejected("but the evidence shows []");
}

#[test]
fn a_law_on_one_board_must_be_the_one_that_was_proved() {
    let mut proof = law();
    proof["blocking"] = json!({"containment": "direct"});
    let (law, signals): (Law, _) = (typed(&proof["law"]), typed(&proof["signals"]));
    let (blocking, family, board) = (typed(&proof["blocking"]), parse("11"), parse("2x3"));
    proof["refutation"] =
        refutation(law.encode_on_board(&signals, &blocking, &family, &board, &never()));
    proof["size"] = json!("2x3");
    let good = on_board("2x3", json!([{"board-law": proof}]));
    good.set("/steps/0/board-law/law/room/0/coefficient", 2).rejected("step `2x3-law`: proof");
    good.set("/steps/0/board-law/law/terms/0/signal", 2).rejected("there is no signal 2");
}

#[test]
fn the_count_may_be_left_out_but_not_misstated() {
    let good = always();
    assert_eq!(
        json!(good.without("/claim/count").verify(&never()).unwrap().fact()),
        good.0["claim"]
    );
    good.set("/claim/count/1/coefficient", 1).rejected("the claim gives `count` as");
    let board = on_board("2x1000", good.get("/steps"));
    board.set("/claim/size", "1000x2").rejected("gives `weight` as 2, but the evidence shows 1000");
}

#[test]
fn each_part_of_a_theorem_must_be_well_formed_and_proved() {
    let good = always();
    let spoil = |place: &str, value| good.set(&format!("/steps/0/law/{place}"), value);
    for (place, value, reason) in [
        ("signals/1", json!({"seen": [-2, 1]}), "signal 1 refers to one that does not come before"),
        ("signals/1", json!({"seen": [3, 0]}), "3 is no direction in 2 dimensions"),
        ("law/terms/0/signal", json!(2), "there is no signal 2"),
        ("law/terms/0/step", json!([0, 2]), "a step of the law must be -1, 0 or 1"),
        ("law/terms/0/step", json!([0]), "a step of the law must be -1, 0 or 1"),
        ("law/room/0/after", json!([0]), "a room of the law needs a margin for each axis"),
        ("law/room/0/coefficient", json!(2), "step `law`: proof step"),
        ("window/after", json!([1, 0]), "must reach at least one line each way"),
        ("window/before", json!([1]), "must reach at least one line each way"),
        ("folds/0", json!([[2]]), "the folds do not match the patterns"),
        ("folds/0/0", json!([]), "the folds do not reduce the pattern 11 to a cell"),
        ("folds/0/0", json!([2, 0]), "the folds do not reduce the pattern 11 to a cell"),
        ("stages/0/sweep", json!([2, -2]), "step `stage-1`: a sweep must name each axis"),
        ("stages/0/sweep", json!([0, 1]), "0 is no direction"),
        ("stages/0/lemmas/0/0/at", json!([0, 2]), "a lemma does not fit in the window"),
        ("stages/0/lemmas/0/0/at", json!([0]), "a lemma's offset needs a number for each axis"),
        ("stages/0/lemmas/0/0/fails", json!([2]), "a lemma names a signal that is not listed"),
        ("stages/0/lemmas/0/0/fails", json!([0]), "step `stage-1`: proof step"),
    ] {
        spoil(place, value).rejected(reason);
    }
    let terms = vec![good.get("/steps/0/law/law/terms/0"); 4095];
    spoil("law/terms", terms.into()).fails(Limit, "a law may have 4096 terms at most");
}

/// No certificate gets this far, since a law that is proved gives the weight of a matrix.
#[test]
fn a_count_must_be_possible() {
    let weight = |coefficient| Weight::new(2, [(vec![0, 1], coefficient)]).on(&parse("2x3"));
    assert_eq!(weight(1), Ok(4));
    assert_fails(weight(-1), Rejected, "the formula gives no possible weight on 2x3");
}
