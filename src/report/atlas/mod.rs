//! A census's records as lines of text, as CSV, and as a web page. See `docs/census.md`.

mod page;

use std::fmt;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

pub(crate) use self::page::html;
use crate::claim::game::Rule;
use crate::formats::csv::row;
use crate::notation::rule;

/// The keys of a record that list an answer for each board.
const ON_BOARDS: [&str; 3] = ["ex", "sat", "game"];
/// Those that list one for each strip.
const ON_STRIPS: [&str; 2] = ["ex_strips", "sat_strips"];

/// How many classes have each verdict on fixed count.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    fixed: usize,
    refuted: usize,
    pub unknown: usize,
    /// Unknown answers to the other questions, but for formulas and the game's rules and strips,
    /// which seldom settle all.
    others_unknown: usize,
}

impl Tally {
    pub fn add(&mut self, record: &Value) {
        *match record["verdict"].as_str() {
            Some("fixed") => &mut self.fixed,
            Some("not-fixed") => &mut self.refuted,
            _ => &mut self.unknown,
        } += 1;
        let lists = ON_BOARDS.iter().chain(&ON_STRIPS).flat_map(|key| list(&record[key]));
        let others = lists.chain([&record["bounded"], &record["growth"]]);
        self.others_unknown += others.filter(|answer| answer["verdict"] == "unknown").count();
    }

    pub fn classes(&self) -> usize {
        self.fixed + self.refuted + self.unknown
    }

    pub fn summary(&self) -> String {
        let classes = self.classes();
        let mut text =
            format!("{classes} {}: {self}.", if classes == 1 { "class" } else { "classes" });
        if self.others_unknown > 0 {
            text += &format!(" Unknown answers to other questions: {}.", self.others_unknown);
        }
        text
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} fixed, {} not fixed, {} unknown", self.fixed, self.refuted, self.unknown)
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn weight(matrix: &Value) -> usize {
    text(matrix).matches('1').count()
}

/// A class's line in the terminal.
pub(crate) fn line(record: &Value) -> String {
    let verdict = text(&record["verdict"]);
    let detail = match &*verdict {
        "fixed" => text(&record["formula"]),
        "not-fixed" => {
            let weights = list(&record["matrices"]).iter().map(weight).sorted().join(" and ");
            format!("weights {weights} on {}", text(&record["size"]))
        }
        _ => String::new(),
    };
    format!("{:<19}  {verdict:<9}  {detail}", text(&record["patterns"][0])).trim_end().into()
}

/// A row for each class. A blank field is not known, or does not apply.
pub(crate) fn csv(records: &[Value]) -> String {
    let header = records.iter().take(1).map(|r| row(fields(r).into_iter().map(|(name, _)| name)));
    let rows = records.iter().map(|r| row(fields(r).into_iter().map(|(_, field)| field)));
    header.chain(rows).collect()
}

/// A matrix as nested lists, which a spreadsheet cannot take for a date or a number.
fn as_lists(inline: &str) -> String {
    fn nest(entries: &[bool], sides: &[usize]) -> String {
        let Some((side, inner)) = sides.split_first() else {
            return u8::from(entries[0]).to_string();
        };
        format!(
            "[{}]",
            entries.chunks(entries.len() / side).map(|part| nest(part, inner)).join(",")
        )
    }
    inline.parse().map_or(String::new(), |m: crate::Matrix| nest(m.entries(), m.board().sides()))
}

fn fields(record: &Value) -> Vec<(String, String)> {
    let pattern = &record["patterns"][0];
    let shape = text(pattern).parse().map(|matrix: crate::Matrix| matrix.board().to_string());
    let refuted = record["verdict"] == "not-fixed";
    let examples =
        list(&record["matrices"]).iter().filter(|_| refuted).sorted_by_key(|m| weight(m));
    let (lighter, heavier) = examples.map(text).collect_tuple::<(_, _)>().unwrap_or_default();
    let mut fields = vec![
        ("pattern", as_lists(&text(pattern))),
        ("shape", shape.unwrap_or_default()),
        ("ones", weight(pattern).to_string()),
        ("verdict", text(&record["verdict"])),
        ("formula", text(&record["formula"])),
        ("law", text(&record["law"])),
        ("board", if refuted { text(&record["size"]) } else { String::new() }),
        ("lighter", as_lists(&lighter)),
        ("heavier", as_lists(&heavier)),
    ];
    if let Some(bounded) = record.get("bounded") {
        fields.push(("bounded", text(&bounded["verdict"])));
        fields.push(("bounded_upper", text(&bounded["upper"])));
        fields.push((
            "bounded_assumptions",
            list(&bounded["assumptions"]).iter().map(text).join("; "),
        ));
    }
    let mut fields = fields.into_iter().map(|(name, field)| (name.to_owned(), field)).collect_vec();
    for key in ON_BOARDS {
        let (name, value) = if key == "game" { ("winner", "winner") } else { (key, "lower") };
        for answer in list(&record[key]) {
            let known = if answer["verdict"] == "unknown" { &Value::Null } else { &answer[value] };
            fields.push((format!("{name}_{}", text(&answer["size"])), text(known)));
        }
    }
    fields.extend(
        record.get("game_rules").into_iter().flat_map(|answer| rule_fields(pattern, answer)),
    );
    fields.extend(strip_fields(record));
    fields.extend(formula_fields(record));
    if let Some(growth) = record.get("growth") {
        fields.push(("growth".into(), text(&growth["verdict"])));
        fields.extend(["lower_order", "upper_order"].map(|key| (key.into(), text(&growth[key]))));
        let assumptions = list(&growth["assumptions"]).iter().map(text).join("; ");
        fields.push(("growth_assumptions".into(), assumptions));
    }
    let winners = |answer: &Value| (format!("winners_{}", text(&answer["size"])), winners(answer));
    fields.extend(list(&record["game_strips"]).iter().map(winners));
    fields
}

/// The winners of a strip from length 1 on, such as `1 1 [2 1]`: those in brackets repeat for ever.
fn winners(answer: &Value) -> String {
    let cycle = answer.get("cycle").map(|cycle| format!("[{}]", list(cycle).iter().join(" ")));
    list(&answer["winners"]).iter().map(text).chain([cycle.unwrap_or("?".into())]).join(" ")
}

/// The bounds on ex and sat, and the least board from which they hold.
fn formula_fields(record: &Value) -> impl Iterator<Item = (String, String)> {
    ["ex", "sat"].into_iter().flat_map(|name| {
        record.get(format!("{name}_formulas")).into_iter().flat_map(move |answer| {
            let least = list(&answer["least"]).iter().join("x");
            let (lower, upper) = (text(&answer["lower_formula"]), text(&answer["upper_formula"]));
            [("lower", lower), ("upper", upper), ("least", least)]
                .map(|(key, field)| (format!("{key}_{name}"), field))
        })
    })
}

/// For each strip, the value is `slope * n + intercept` from the length `from` on.
fn strip_fields(record: &Value) -> impl Iterator<Item = (String, String)> {
    let answers = ["ex", "sat"].into_iter().zip(ON_STRIPS);
    let answers = answers.flat_map(|(name, key)| list(&record[key]).iter().map(move |a| (name, a)));
    answers.cartesian_product(["slope", "intercept", "from"]).map(|((name, answer), key)| {
        (format!("{key}_{name}_{}", text(&answer["size"])), text(&answer[key]))
    })
}

/// The game's rules in words, and the winner of every even square that holds the pattern, if they name one.
fn rule_fields(pattern: &Value, answer: &Value) -> [(String, String); 2] {
    let longest = |pattern: crate::Matrix| pattern.board().sides().iter().copied().max();
    let least = text(pattern).parse().ok().and_then(longest).unwrap_or(1);
    let rules = Vec::<Rule>::deserialize(&answer["rules"]).unwrap_or_default();
    let words = match answer["rule"].as_str() {
        Some(by_length) => by_length.into(),
        None => rules.iter().map(rule::sentence).join("; "),
    };
    let winner = rule::on_even_squares(&rules, least).map(|winner| winner.to_string());
    [("rules".into(), words), ("winner_even_squares".into(), winner.unwrap_or_default())]
}
