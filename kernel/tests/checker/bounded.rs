//! Whether sat is bounded: witnesses, boards without one, and conditions for linear growth.

use serde_json::json;

use avoidsat_kernel::rules::linear::Condition;

use crate::support::*;

const WITNESS: &str = "0110101/1010001/1010111/0000000/1110111/1010100/1010111";

pub fn witnessed() -> Case {
    Case::good(
        json!({"command": "bounded", "patterns": ["1010/1000/0001/0100"], "size": "all",
            "verdict": "bounded", "excluded": 0, "upper": 26, "matrices": [WITNESS]}),
        json!([{"witness": WITNESS}]),
    )
}

fn linear(pattern: &str, condition: &str) -> Case {
    let theorem = typed::<Condition>(&json!(condition)).theorem();
    Case::good(
        json!({"command": "bounded", "patterns": [pattern], "size": "all", "verdict": "linear",
            "condition": condition, "assumptions": [theorem]}),
        json!([{"linear": condition}]),
    )
}

#[test]
fn a_witness_is_one_maximal_matrix_with_lines_that_can_be_repeated() {
    let good = witnessed();
    let with = |pattern: &str, matrix: &str| {
        good.set("/claim/patterns/0", pattern).renamed(WITNESS, matrix)
    };
    with("11", "10/10").rejected("no witness: it has no expandable row");
    with("1/1", "11/00").rejected("no witness: it has no expandable column");
    with("1/0/0", "1").rejected("no 2 adjacent expandable rows and no expandable column");
    with("1//1", "0//0").rejected("not supported in 3 dimensions");
    good.renamed(WITNESS, &WITNESS.replacen("0110101", "0110100", 1))
        .rejected("a matrix is not maximal: the zero at (1, 7) is open");
    good.set("/claim/matrices", [WITNESS; 2]).rejected("gives `matrices` as");
    good.set("/claim/size", "7x7").rejected(r#"gives `size` as "7x7""#);
    good.set("/steps/0", json!({"expandable": WITNESS})).rejected("gives `verdict`");
}

#[test]
fn a_query_for_a_witness_needs_one() {
    let good = Case::good(
        json!({"command": "query", "patterns": ["1010/1000/0001/0100"], "size": "7x7",
            "verdict": "satisfiable", "query": "witness", "matrices": [WITNESS]}),
        json!([{"expandable": WITNESS}]),
    );
    good.renamed(WITNESS, &["0000000"; 7].join("/")).rejected("the matrix is no witness");
    good.set("/claim/size", "8x7").rejected("gives `verdict`");
}

#[test]
fn a_board_without_a_witness_needs_the_query_for_one() {
    let by = refuted("11", "2x2", json!("witness"));
    let good = Case::good(
        json!({"command": "bounded", "patterns": ["11"], "size": "all", "verdict": "unknown",
            "excluded": 2}),
        json!([by]),
    );
    good.set("/claim/excluded", 3).rejected("gives `excluded` as 3, but the evidence shows 2");
    good.set("/steps/0", refuted("11", "2x2", json!({"heavier": 2})))
        .rejected("the evidence shows 0");
    good.set("/steps/0", refuted("11", "1x3", json!("witness"))).rejected("the evidence shows 1");
}

#[test]
fn each_condition_for_linear_growth_must_hold_of_the_one_pattern() {
    for (condition, meets, fails, reason) in [
        ("no-isolated-one", "11", "10/01", "no 1 is alone in both"),
        ("first-row", "10/11", "11/10", "no 1 of the first row"),
        ("last-row", "11/10", "10/11", "no 1 of the last row"),
        ("first-column", "11/01", "11/10", "no 1 of the first column"),
        ("last-column", "11/10", "11/01", "no 1 of the last column"),
        ("decomposable", "01/10", "11/10", "the ones form two blocks"),
    ] {
        let good = linear(meets, condition);
        good.set("/claim/patterns/0", fails).rejected(&format!("false that in {fails} {reason}"));
        good.set("/claim/patterns", [meets; 2]).rejected("for one pattern, not for a family");
        good.set("/claim/patterns/0", "11//11").rejected("not supported in 3 dimensions");
        good.without("/claim/assumptions").rejected("lacks the key `assumptions`");
    }
}
