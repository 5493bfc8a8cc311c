//! All that a census found about one class, as one JSON object. See `docs/census.md`.

use serde_json::{Value, json};

use super::runner::{Entry, Slot};
use crate::fact::{Command, Question, Scope, Verdict};
use crate::matrix::{Family, Size};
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
            Question::Game { size: Size::All, .. } => "_rules",
            Question::Formulas(_) => "_formulas",
            Question::Strip(..) => "_strips",
            _ => "",
        };
        match &mut record[format!("{command}{suffix}")] {
            place if matches!(slot.question.size(), Scope::All) => *place = object,
            Value::Array(earlier) => earlier.push(object),
            place => *place = json!([object]),
        }
    }
    record
}

fn object(patterns: &Family, Slot { question, answer, folder }: &Slot) -> Value {
    match answer {
        Some(verified) => {
            let mut object = json!(AnswerJson::of(verified.now()));
            object["statement"] = json!(Statement::of(verified.now()).sentences(Style::Html));
            object["certificate"] = json!(folder);
            object
        }
        None => json!({
            "command": question.command(), "patterns": patterns, "size": question.size(),
            "verdict": Verdict::Unknown, "certified": false, "assumptions": [],
            "statement": ["Unknown."],
        }),
    }
}
