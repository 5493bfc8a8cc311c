//! Certificates in which one number is extreme.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::{Value, json};

/// The kinds of number that have been tried. Many numbers play the same part, and one stands for all.
#[derive(Default)]
pub struct Tried(BTreeSet<String>);

impl Tried {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Asserts that the checker never panics, and accepts no changed answer.
    pub fn extremes(&mut self, good: &Value, mut accepts: impl FnMut(&Value) -> bool) {
        let mut accepts = |mutant: &Value| {
            let outcome = catch_unwind(AssertUnwindSafe(|| accepts(mutant)));
            outcome.unwrap_or_else(|_| panic!("the checker panics on {mutant}"))
        };
        let command = &good["claim"]["command"];
        for (pointer, old) in leaves(good, String::new()) {
            let keys = pointer.rsplit('/').filter(|key| key.parse::<usize>().is_err());
            if !self.0.insert(format!("{command} {:?}", keys.take(3).collect::<Vec<_>>())) {
                continue;
            }
            // Another question may have the same answer.
            let asks = pointer == "/claim/players" || command == "query";
            let answers = old.is_number() && pointer.starts_with("/claim/") && !asks;
            for new in instead_of(old).into_iter().filter(|new| new != old) {
                let mut mutant = good.clone();
                *mutant.pointer_mut(&pointer).unwrap() = new.clone();
                assert!(!(accepts(&mutant) && answers), "the checker accepts {mutant}");
                if old.is_string() {
                    // A size gets further if it is the same everywhere.
                    let text = good.to_string().replace(&old.to_string(), &new.to_string());
                    accepts(&serde_json::from_str(&text).unwrap());
                }
            }
        }
    }
}

/// The ends of each type of number, and of the limit on a board's cells.
fn instead_of(old: &Value) -> Vec<Value> {
    let Some(size) = old.as_str() else {
        let signed = [0, -1, -128, 127, 255, 65535, i32::MIN, i32::MAX].map(|n| json!(n));
        return [&signed[..], &[1 << 53, u64::MAX / 2, u64::MAX].map(|n| json!(n))].concat();
    };
    let with = |[first, rest]: [u64; 2]| {
        let numbers = std::iter::once(first).chain(std::iter::repeat(rest));
        let side = |(old, new): (&str, u64)| if old == "n" { old.into() } else { new.to_string() };
        json!(size.split('x').zip(numbers).map(side).collect::<Vec<String>>().join("x"))
    };
    let sides = [[0, 1], [1, 1], [1 << 53, 1], [2, 1 << 52], [1 << 26, 1 << 26], [u64::MAX; 2]];
    sides.map(with).into()
}

/// Each number and each size, with its JSON pointer.
fn leaves(value: &Value, pointer: String) -> Vec<(String, &Value)> {
    let is_size = |text: &str| {
        text.contains('x') && text.split('x').all(|side| side == "n" || side.parse::<u64>().is_ok())
    };
    match value {
        Value::Object(keys) => {
            keys.iter().flat_map(|(key, part)| leaves(part, format!("{pointer}/{key}"))).collect()
        }
        Value::Array(list) => list
            .iter()
            .zip(0..)
            .flat_map(|(part, i)| leaves(part, format!("{pointer}/{i}")))
            .collect(),
        Value::Number(_) => vec![(pointer, value)],
        Value::String(text) if is_size(text) => vec![(pointer, value)],
        _ => Vec::new(),
    }
}
