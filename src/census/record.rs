//! All that a census found about one class, as one JSON object. See `docs/formats.md`.

use serde_json::{Value, json};

use super::runner::{Entry, Slot};
use crate::claim::{Command, Question, Scope, Verdict};
use crate::matrix::Family;
use crate::report::json::AnswerJson;
use crate::report::{Statement, Style};
use crate::store::census::FORMAT;

/// The answer about fixed count, with the other answers inside it.
pub(super) fn record(entry: &Entry) -> Value {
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
        let suffix = match slot.question {
            Question::Game { scope: Scope::All, .. } => "_rules",
            Question::Extreme(_, Scope::All) => "_formulas",
            _ if matches!(slot.question.scope(), Scope::Strip(_)) => "_strips",
            _ => "",
        };
        match &mut record[format!("{command}{suffix}")] {
            place if matches!(slot.question.scope(), Scope::All) => *place = object,
            Value::Array(earlier) => earlier.push(object),
            place => *place = json!([object]),
        }
    }
    record
}

fn object(patterns: &Family, Slot { question, answer, folder, arguments }: &Slot) -> Value {
    match answer {
        Some(verified) => {
            let mut object = json!(AnswerJson::of(verified));
            object["statement"] = json!(Statement::of(verified).sentences(Style::Html));
            object["certificate"] = json!(folder);
            arguments.iter().for_each(|arguments| object["arguments"] = json!(arguments));
            object
        }
        None => json!({
            "command": question.command(), "patterns": patterns, "size": question.scope().to_string(),
            "verdict": Verdict::Unknown, "certified": false, "assumptions": [],
            "statement": ["Unknown."],
        }),
    }
}
