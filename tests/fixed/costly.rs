//! Short certificates that would cost the checker dearly are refused, and odd files are not misread.

use std::fs;

use serde_json::{Value, json};

use crate::common::{Run, Scratch};

fn verify(claim: Value, evidence: Value) -> Run {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("c")).unwrap();
    let certificate = json!({ "format": 1, "claim": claim, "evidence": evidence });
    fs::write(scratch.path("c/certificate.json"), certificate.to_string()).unwrap();
    scratch.run("verify c")
}

fn refutation(encoding: &str) -> Value {
    json!({ "encoding": { "name": encoding, "version": 1 }, "proof": "p.zst" })
}

fn query(patterns: Value, size: &str, query: Value) -> Run {
    let mut claim = json!({ "command": "query", "patterns": patterns, "size": size, "verdict": "unsatisfiable" });
    for (name, weight) in query["goal"].as_object().unwrap() {
        claim["query"] = json!(name);
        if !weight.is_null() {
            claim["weight"] = weight.clone();
        }
    }
    verify(claim, json!({ "query": { "query": query, "refutation": refutation("maximal") } }))
}

fn rows(row: &str, count: usize) -> String {
    vec![row; count].join("/")
}

#[test]
fn empty_columns_count_towards_the_cost_of_a_matrix() {
    let (pattern, matrix) =
        (rows(&format!("1{}", "0".repeat(122)), 5), rows(&"0".repeat(123), 185));
    let claim = json!({ "command": "inspect", "patterns": [pattern], "size": "185x123", "verdict": "avoids", "matrices": [matrix] });
    verify(claim, json!("matrix")).refused("too large to check");
}

#[test]
fn work_that_adds_few_clauses_counts_towards_the_cost_of_a_formula() {
    let circuit = json!({ "goal": { "maximal": null }, "containment": { "circuit": vec![json!([[]]); 1024] } });
    query(json!(vec!["1"; 1024]), "2048x2048", circuit).refused("too large to build");
    let direct = json!({ "goal": { "heavier": 0 }, "containment": "direct", "counter": 1 });
    query(json!([rows(&"1".repeat(64), 64)]), "66x66", direct).refused("too large to build");
}

#[test]
fn heavy_copies_count_towards_the_cost_of_a_rank() {
    // One 0, as the rank for a pattern of ones alone has a closed form.
    let pattern = rows(&"1".repeat(62), 62).replacen('1', "0", 1);
    let claim =
        json!({ "command": "sat", "patterns": [pattern], "size": "64x64", "verdict": "unknown" });
    verify(claim, json!({ "extremal": { "weights": { "rank": 0 } } }))
        .refused("the rank bound needs");
}

#[test]
fn even_an_unknown_game_must_start_from_an_avoider() {
    let claim = json!({ "command": "game", "patterns": ["11"], "size": "1x2", "verdict": "unknown", "players": 2, "from": "11" });
    let run = verify(claim, json!({ "game": "unknown" })).exits(1);
    assert!(run.stdout.contains("contains the pattern"), "{}", run.stdout);
}

#[test]
fn a_key_is_not_repeated_at_any_depth() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("c")).unwrap();
    let text = |board: &str| {
        format!(
            r#"{{"format":1,"claim":{{"command":"fixed","patterns":["10/01"],"size":"all","verdict":"unknown",
            "boards":[{board}]}},"evidence":{{"fixed":{{"boards":[{{"size":"1x1","proof":"no-room"}}]}}}}}}"#
        )
    };
    fs::write(scratch.path("c/certificate.json"), text(r#"{"size":"1x1","weight":1}"#)).unwrap();
    scratch.run("verify c").exits(0);
    fs::write(
        scratch.path("c/certificate.json"),
        text(r#"{"size":"9x9","size":"1x1","weight":1}"#),
    )
    .unwrap();
    assert!(scratch.run("verify c").exits(1).stdout.contains("repeats the key `size`"));
}

#[test]
fn the_end_of_a_long_header_is_not_read_as_a_clause() {
    let scratch = Scratch::new();
    fs::write(scratch.path("f.cnf"), format!("p cnf 1{}20\n1 0\n", " ".repeat(992))).unwrap();
    fs::write(scratch.path("p.lrat"), "").unwrap();
    scratch.run("check-proof f.cnf p.lrat --format lrat").refused("a line is longer");
}

#[test]
fn a_rat_step_keeps_the_deletions_that_it_needs() {
    let scratch = Scratch::new();
    scratch.answer("fixed 11 --size 1x2 --method counter --cert c");
    let name = &scratch.certificate("c")["steps"][0]["refuted"]["refutation"]["proof"];
    let path = scratch.path("c").join(name.as_str().unwrap());
    scratch.run("verify c --emit plain").exits(0);
    assert!(!fs::read_to_string(scratch.path("plain/heavier.drat")).unwrap().contains('d'));
    // After the refutation: lemma 60 is the new variable 50, and once it is gone, 61 is its negation.
    let mut proof = zstd::decode_all(&fs::read(&path).unwrap()[..]).unwrap();
    proof.extend([b'a', 120, 100, 0, 0, b'd', 120, 0, b'a', 122, 101, 0, 0]);
    fs::write(&path, zstd::encode_all(&proof[..], 1).unwrap()).unwrap();
    scratch.run("verify c --emit rat").exits(0);
    assert!(
        fs::read_to_string(scratch.path("rat/heavier.drat"))
            .unwrap()
            .ends_with("50 0\nd 50 0\n-50 0\n")
    );
}
