//! Lists of optimal matrices.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use serde_json::{Value, json};

use avoidsat_kernel::ErrorKind::{Limit, Stopped};
use avoidsat_kernel::encode::Query;
use avoidsat_kernel::encode::list::without;
use avoidsat_kernel::matrix::Matrix;
use avoidsat_kernel::matrix::classes::Group;
use avoidsat_kernel::stop::Gauge;

use crate::support::*;

const WHOLE: &str = "/steps/2/list/whole";
/// The heaviest avoiders of `10/01` on 2x3. A half turn exchanges the first two.
const ALL: [&str; 3] = ["111/100", "001/111", "011/110"];

fn whole(solutions: &[&str]) -> Value {
    let (query, matrices) = (
        query("2x3", json!({"heavier": 3})),
        solutions.iter().map(|s| parse(s)).collect::<Vec<Matrix>>(),
    );
    let formula = typed::<Query>(&query).encode(&parse("10/01"), &parse("2x3"), &never());
    let refutation = refutation(formula.map(|formula| without(formula, &matrices)));
    json!({"solutions": solutions, "query": query, "refutation": refutation})
}

pub fn listed() -> Case {
    let list =
        json!({"on": "2x3", "objective": "ex", "matrices": [ALL[0], ALL[2]], "whole": whole(&ALL)});
    Case::good(
        json!({"command": "ex", "patterns": ["10/01"], "size": "2x3", "verdict": "exact", "list": true,
            "lower": 4, "upper": 4, "matrices": [ALL[0], ALL[2]], "total": 3}),
        json!([refuted("10/01", "2x3", json!({"heavier": 4})), example("ex", ALL[0]), {"list": list}]),
    )
}

#[test]
fn no_class_may_be_missing() {
    let good = listed();
    good.without("/steps/2/list/matrices/1")
        .rejected("the class of the solution 011/110 is not listed");
    good.without("/steps/2/list/matrices/1")
        .without(&format!("{WHOLE}/solutions/2"))
        .rejected("step `list`");
    good.set(&format!("{WHOLE}/solutions/2"), "11/10").rejected("is not listed");
    good.set("/claim/total", 4).rejected("`total`");
    good.set("/steps/2/list/matrices", json!([])).rejected("a list has at least one matrix");
    good.without(WHOLE).rejected("`verdict`");
    good.without(WHOLE).without("/claim/total").set("/claim/verdict", "unknown").accepted();
}

#[test]
fn the_matrices_are_optimal_and_in_different_classes() {
    let good = listed();
    good.set("/steps/2/list/matrices/1", ALL[1]).rejected("images of each other");
    good.set("/steps/2/list/matrices/1", "011/100").rejected("differ in weight");
    good.set("/steps/2/list/matrices/1", "110/011").rejected("contains the pattern");
    good.without("/steps/0").rejected("not shown to be optimal");
}

#[test]
fn a_list_that_is_cut_short_still_has_the_best_weight_shown() {
    listed()
        .without(WHOLE)
        .without("/claim/total")
        .set("/claim/verdict", "unknown")
        .set("/claim/matrices", json!(["100/000"]))
        .set("/steps/2/list/matrices", json!(["100/000"]))
        .rejected(r#"but the evidence shows ["111/100"]"#);
}

#[test]
fn the_query_asks_for_just_the_optimal_matrices() {
    let good = listed();
    good.set(&format!("{WHOLE}/query/goal"), json!({"heavier": 4}))
        .rejected("must be about any avoider with more than 3");
    let bounds = json!({"bounds": [{"size": "1x3", "upper": 1}]});
    good.set(&format!("{WHOLE}/shortcuts"), bounds).rejected("a list's query has no bounds");
}

#[test]
fn only_an_extreme_on_one_board_has_a_list() {
    let good = listed();
    good.set("/claim/size", "all").rejected("about one board, but the size is `all`");
    good.set("/claim/command", "sat").rejected("gives `verdict`");
    good.without("/claim/list").rejected("gives `matrices`");
}

#[test]
fn a_class_counts_every_order_of_the_free_lines() {
    let size = |family: &str, matrix: &str| {
        let matrix: Matrix = parse(matrix);
        Group::of(&parse(family), matrix.board(), None, &never())?
            .class(&matrix, &never())
            .map(|class| class.size)
    };
    assert_eq!(size("11/11", "110/101/011"), Ok(6));
    assert_eq!(size("11/11", "111/100/100"), Ok(9));
    assert_eq!(size("11/10", "111/100/100"), Ok(1));
    // Only the rows are free, and the pattern has no other symmetry but the flip of the rows.
    assert_eq!(size("10/10", "11/01/01"), Ok(3));
    let distinct = (0..25).map(|row| format!("{row:05b}")).collect::<Vec<_>>().join("/");
    assert_fails(size("10/10", &distinct), Limit, "more than 2^64 matrices");
    assert_fails(size("1//////", "1//////"), Limit, "at most 6 dimensions");
}

/// Has no memory left at one reading, and plenty at all the others.
#[derive(Debug)]
struct ShortOnce {
    at: usize,
    readings: AtomicUsize,
}

impl Gauge for ShortOnce {
    fn bytes_left(&self, _: Instant) -> u64 {
        if self.readings.fetch_add(1, Relaxed) == self.at { 0 } else { u64::MAX }
    }
}

#[test]
fn a_passing_want_of_memory_never_leaves_a_smaller_group() {
    // The plane has eight reflections and transpositions to try.
    for at in 0..8 {
        let stop = never().gauged_by(ShortOnce { at, readings: AtomicUsize::new(0) });
        let group = Group::of(&parse("10/01"), &parse("3x3"), None, &stop);
        assert_fails(group.map(drop), Stopped, "memory limit");
    }
}
