//! One query: its matrix or its refutation, cubes, counters and circuits.

use serde_json::{Value, json};

use avoidsat_kernel::ErrorKind::Limit;
use avoidsat_kernel::encode::Query;

use crate::support::*;

/// No 2x2 matrix that avoids `11` has three ones.
pub fn unsatisfiable() -> Case {
    Case::good(
        json!({"command": "query", "patterns": ["11"], "size": "2x2", "verdict": "unsatisfiable",
            "query": "heavier", "weight": 2}),
        json!([refuted("11", "2x2", json!({"heavier": 2}))]),
    )
}

fn found(name: &str, weight: usize) -> Case {
    Case::good(
        json!({"command": "query", "patterns": ["11"], "size": "2x2", "verdict": "satisfiable",
            "query": name, "weight": weight, "matrices": ["10/01"]}),
        json!([example(if name == "heavier" { "ex" } else { "sat" }, "10/01")]),
    )
}

#[test]
fn a_matrix_must_meet_the_goal() {
    let open = r#"but the evidence shows "unknown""#;
    for (name, good, bad) in [("heavier", 1, 2), ("lighter", 3, 2), ("maximal", 2, 1)] {
        let good = found(name, good);
        good.set("/claim/weight", bad).rejected(open);
        good.renamed("10/01", "11/01").rejected("contains the pattern 11 at (1, 1) (1, 2)");
        good.renamed("10/01", "10/01/10").rejected("a matrix is 3x2, but the board is 2x2");
        good.set("/claim/matrices", ["10/01", "01/10"]).rejected("gives `matrices` as");
        good.without("/steps/0").rejected(open);
        good.without("/steps/0")
            .without("/claim/matrices")
            .set("/claim/verdict", "unknown")
            .accepted();
    }
    let unfinished = found("lighter", 3).renamed("10/01", "10/00");
    unfinished.rejected("not maximal: the zero at (2, 1) is open");
    unfinished.set("/steps/0/example/objective", "ex").rejected(open);
}

#[test]
fn the_claim_and_the_evidence_must_ask_the_same() {
    let good = unsatisfiable();
    good.set("/claim/weight", 1).rejected("gives `verdict`");
    good.set("/claim/query", "lighter").rejected("gives `verdict`");
    good.set("/claim/query", "taller").rejected("there is no query `taller`");
    good.set("/claim/size", "all").rejected("about one board, but the size is `all`");
    good.set("/claim/size", "2x2x1").rejected("has dimension 3, but the pattern has dimension 2");
}

#[test]
fn a_proof_serves_only_the_formula_that_it_refutes() {
    let (good, by) = (unsatisfiable(), "/steps/0/refuted/refutation");
    good.set("/claim/patterns/0", "111").rejected("step `2x2-heavier-2`: proof step 1");
    good.set(&format!("{by}/encoding/version"), 2)
        .rejected("for the encoding `heavier` version 2, not `heavier` version 1");
    good.set(&format!("{by}/encoding/name"), "lighter").rejected("for the encoding `lighter`");
    good.set(&format!("{by}/proof"), attach(b"")).rejected("the proof is empty");
    good.set(&format!("{by}/proof"), attach(b"a")).rejected("the file is cut short");
}

#[test]
fn cubes_must_each_be_refuted_and_cover_all_cases() {
    let (plain, by) = (unsatisfiable(), "/steps/0/refuted/refutation");
    let query: Query = typed(&plain.get("/steps/0/refuted/query"));
    let cnf = query.encode(&parse("11"), &parse("2x2"), &never()).unwrap().cnf;
    let cube = |cell: i32| json!({"literals": [cell], "proof": proof(&cnf, &[vec![cell]])});
    // The empty clause, from the two clauses that follow the formula.
    let id = |after: usize| 2 * u8::try_from(cnf.len() + after).unwrap();
    let cover = attach(&[b'a', id(3), 0, id(1), id(2), 0]);
    let good = plain.set(&format!("{by}/cubes"), [cube(1), cube(-1)]);
    let good = good.set(&format!("{by}/proof"), cover).accepted();
    good.without(&format!("{by}/cubes/1")).rejected("the cubes do not cover all cases");
    good.set(&format!("{by}/cubes/1/proof"), attach(b"")).rejected("cube 1: the proof is empty");
    for literal in [0, cnf.variables() as i32 + 1, i32::MIN] {
        good.set(&format!("{by}/cubes/1/literals/0"), literal)
            .rejected("cube 1 names a variable that is not in the formula");
    }
}

#[test]
fn a_counter_counts_each_cell_once() {
    let (good, counter) = (unsatisfiable(), "/steps/0/refuted/query/counter");
    good.set(counter, [1, 2, 4]).rejected("the counter omits cell 3");
    good.set(counter, [1, 2, 3, 4, 2]).rejected("the counter repeats cell 2");
    good.set(counter, [1, 2, 3, 4, 5]).rejected("names cell 5, which is off the board");
    good.set(counter, [0, 1, 2, 3, 4]).rejected("names cell 0, which is off the board");
    good.without(counter).rejected("a counter if and only if it has a weight");
}

#[test]
fn a_circuit_eliminates_each_line_once() {
    let circuit = |orders: Value| {
        unsatisfiable().set("/steps/0/refuted/query/containment", json!({"circuit": [orders]}))
    };
    let good = circuit(json!([[[1, 1]], [[1, 0]]]));
    let query: Query = typed(&good.get("/steps/0/refuted/query"));
    let by = refutation(query.encode(&parse("11"), &parse("2x2"), &never()));
    good.set("/steps/0/refuted/refutation", by).accepted();
    circuit(json!([[[1, 1]]])).rejected("one elimination order for each 1 of each pattern");
    circuit(json!([[[1, 0]], [[1, 0]]])).rejected("each line off its root exactly once");
}

#[test]
fn a_formula_that_is_too_large_is_not_built() {
    let good = unsatisfiable();
    good.renamed("2x2", "1x10000").fails(Limit, "too large to build: it needs about");
    good.renamed("2x2", "3000x3000").fails(Limit, "the board 3000x3000 is too large to build");
}
