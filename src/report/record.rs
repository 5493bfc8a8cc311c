//! All that a census found about one class, as one JSON object. See `docs/census.md`.

use serde_json::{Value, json};

use super::json::AnswerJson;
use crate::fact::{Command, Verdict};
use crate::matrix::Family;
use crate::search::census::{Entry, Slot};
use crate::store::census::FORMAT;

/// The answer about fixed count, with the other answers inside it.
pub(crate) fn record(entry: &Entry) -> Value {
    let mut record = Value::Null;
    for slot in &entry.slots {
        let (command, mut object) = (slot.question.command(), object(&entry.patterns, slot));
        if command == Command::Fixed {
            record = object;
            (record["command"], record["format"]) = (json!("census"), json!(FORMAT));
            continue;
        }
        if let Some(keys) = object.as_object_mut() {
            keys.retain(|key, _| key != "command" && key != "patterns");
        }
        if command == Command::Game && slot.question.board().is_none() {
            record["game_rules"] = object;
            continue;
        }
        match &mut record[command.to_string()] {
            place if command == Command::Bounded => *place = object,
            Value::Array(earlier) => earlier.push(object),
            place => *place = json!([object]),
        }
    }
    record
}

fn object(patterns: &Family, Slot { question, answer, folder }: &Slot) -> Value {
    match answer {
        Some(verified) => {
            let mut object = json!(AnswerJson::of(verified));
            object["certificate"] = json!(folder);
            object
        }
        None => json!({
            "command": question.command(), "patterns": patterns, "size": question.size(),
            "verdict": Verdict::Unknown, "certified": false, "assumptions": [],
        }),
    }
}
