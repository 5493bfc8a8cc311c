//! The examples in `encodings/` fix every clause of an encoding. A change needs a new version.

use serde_json::{Value, from_value, json};

use crate::encode::law::{Law, Lemma, Relation, Signals, Window};
use crate::encode::{Formula, Query};
use crate::formats::dimacs;
use crate::stop::Stop;

#[track_caller]
fn assert_frozen(name: &str, formula: &Formula) {
    let path = format!("{}/encodings/{name}.cnf", env!("CARGO_MANIFEST_DIR"));
    let mut built = Vec::new();
    let title = format!("encoding {} version {}", formula.encoding.name, formula.encoding.version);
    dimacs::write(&mut built, &[title], &formula.cnf, &[]).unwrap();
    assert_eq!(String::from_utf8(built).unwrap(), std::fs::read_to_string(path).unwrap());
}

fn query(pattern: &str, board: &str, query: Value) -> Formula {
    let query: Query = from_value(query).unwrap();
    query.encode(&pattern.parse().unwrap(), &board.parse().unwrap(), &Stop::default()).unwrap()
}

#[test]
fn containment_and_counter_are_frozen() {
    let direct = json!({ "goal": { "maximal": null }, "containment": "direct" });
    assert_frozen("containment-direct", &query("11/10", "2x3", direct));
    let orders = json!([[[[0, 1], [1, 1]], [[0, 0], [1, 0]]]]);
    let circuit = json!({ "goal": { "maximal": null }, "containment": { "circuit": orders } });
    assert_frozen("containment-circuit", &query("10/01", "3x3", circuit));
    for (name, weight) in [("heavier", 1), ("lighter", 3), ("maximal", 2)] {
        let counted = json!({ "goal": { name: weight }, "containment": "direct", "counter": [[1, 2], [3, 4]] });
        assert_frozen(&format!("query-{name}"), &query("10/01", "2x2", counted));
    }
}

#[test]
fn law_and_window_are_frozen() {
    let family = "10/01".parse().unwrap();
    let signals: Signals =
        from_value(json!(["one", { "seen": [-1, 0] }, { "seen": [-2, 1] }])).unwrap();
    let folds = json!([[[1, 2], [-1, -2]]]);
    let law: Law = from_value(json!({
        "room": [
            { "coefficient": 1, "before": [0, 0], "after": [0, 0] },
            { "coefficient": -1, "before": [0, 0], "after": [1, 1] },
        ],
        "terms": [{ "coefficient": 1, "signal": 2, "step": [1, 1] }],
    }))
    .unwrap();
    let blocking = from_value(json!({ "folds": folds })).unwrap();
    assert_frozen(
        "law",
        &law.encode_on_board(
            &signals,
            &blocking,
            &family,
            &"2x3".parse().unwrap(),
            &Stop::default(),
        )
        .unwrap(),
    );

    let reach = from_value(json!({ "before": [1, 1], "after": [1, 1] })).unwrap();
    let window = Window::new(
        &family,
        &signals,
        &from_value(folds).unwrap(),
        &law,
        Relation::Equal,
        &reach,
        &Stop::default(),
    )
    .unwrap();
    let lemma: Lemma =
        from_value(json!([{ "at": [0, 0], "fails": [2] }, { "at": [1, 0], "holds": [2] }]))
            .unwrap();
    let sweep = from_value(json!([1, 2])).unwrap();
    assert_frozen(
        "window-stage",
        &window.encode_stage(&[], std::slice::from_ref(&lemma), &sweep).unwrap(),
    );
    assert_frozen("window-law", &window.encode_conclusion(&[&lemma]).unwrap());
}
