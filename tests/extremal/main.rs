//! `ex`, `sat`, `spectrum` and `bounded`, as a user runs them.

#![cfg(feature = "search")]

#[path = "../common/mod.rs"]
mod common;

mod bounded;
mod growing;
mod growth;
mod known;
mod rejections;
mod repeatable;
mod strips;
mod sweep;
mod tables;
mod using;
mod values;

use serde_json::Value;

fn steps(certificate: &mut Value) -> &mut Vec<Value> {
    certificate["steps"].as_array_mut().unwrap()
}

/// The data of the last step by this rule.
fn last<'a>(certificate: &'a mut Value, rule: &str) -> &'a mut Value {
    steps(certificate).iter_mut().rev().find_map(|step| step.get_mut(rule)).expect(rule)
}

fn without(certificate: &mut Value, rule: &str) {
    let place = steps(certificate).iter().rposition(|step| step.get(rule).is_some());
    steps(certificate).remove(place.expect(rule));
}

fn has_step(mut certificate: Value, rule: &str) -> bool {
    steps(&mut certificate).iter().any(|step| step.get(rule).is_some())
}
