//! Blocks, cropping, strips and all shapes of a kind.

use std::fs;

use avoidsat::{Ask, Method, Request, Search};
use serde_json::{Value, json};

use crate::common::{Scratch, repository};

/// The answer, once its certificate has been verified to make the same claim.
fn certified(question: &str) -> Value {
    let scratch = Scratch::new();
    let answer = scratch.answer(&format!("{question} --cert c --timeout 10m"));
    for (key, value) in scratch.answer("verify c")["claim"].as_object().unwrap() {
        assert_eq!(&answer[key], value, "{question}");
    }
    answer
}

fn identity(side: usize, dimension: usize) -> String {
    format!("identity:{}", vec![side.to_string(); dimension].join("x"))
}

#[test]
fn structure_agrees_with_the_censuses_that_laws_settled() {
    let mut fixed = 0;
    for table in ["up-to-3x4.csv", "4x4-not-refuted.csv"] {
        let text = fs::read_to_string(repository(&format!("proofs/census/{table}"))).unwrap();
        for row in text.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>()) {
            let request =
                Request { method: Method::Structure, ..Request::new(Ask::Fixed, [row[0]]) };
            let answer = Search::new().answer(&request).unwrap().single().unwrap();
            let verdict = answer.verdict().to_string();
            assert_eq!(verdict, row[3], "{}", row[0]);
            fixed += usize::from(verdict == "fixed");
        }
    }
    assert_eq!(fixed, 82);
}

#[test]
fn the_largest_identities_have_fixed_count_in_every_dimension() {
    for (side, dimension) in [(64, 2), (16, 3), (8, 4), (5, 5), (4, 6), (3, 7), (2, 8)] {
        let answer = certified(&format!("fixed {}", identity(side, dimension)));
        assert_eq!(
            answer["count"][1],
            json!({"coefficient": -1, "margins": vec![side - 1; dimension]})
        );
    }
}

#[test]
fn auto_keeps_a_quick_law_and_otherwise_shows_the_blocks() {
    assert!(certified("fixed 10/01")["law"].is_string());
    assert!(certified("fixed 10/01 --method law")["law"].is_string());
    assert!(certified("fixed 10/01 --method structure").get("law").is_none());
    let says = |question, words| {
        assert!(Scratch::new().run(question).exits(0).stdout.contains(words), "{question}")
    };
    says("fixed perm:1432", "The pattern is the direct sum 1 + 001/010/100.");
    says("fixed identity:40", "the direct sum 1 (40 times)");
    says("fixed 0001000/1111111/0100000 --method structure", "is a plain spine");
    says("fixed 1000/0110/0110/0001 --method structure", "Already its part");
}

#[test]
fn other_questions_use_the_blocks() {
    for question in ["ex", "sat"] {
        let answer = certified(&format!("{question} perm:1432 --size 30"));
        assert_eq!([&answer["lower"], &answer["upper"]], [171, 171]);
    }
    assert_eq!(certified("spectrum perm:1432 --size 30")["weights"], json!([171]));
    assert_eq!(certified("game perm:1432 --size 30")["winner"], 1);
    assert_eq!(certified("game identity:9")["verdict"], "decided");
}

/// A 2-triangulation of a polygon with n corners has 2(2n - 5) edges.
#[test]
fn the_count_on_a_convex_shape_needs_no_search() {
    let shape = "identity:3 --cells staircase:14 --copies inside";
    assert_eq!(certified(&format!("fixed {shape}"))["weight"], 46);
    assert_eq!(certified(&format!("sat {shape}"))["lower"], 46);
    assert_eq!(certified(&format!("ex {shape}"))["upper"], 46);
    assert_eq!(certified(&format!("spectrum {shape}"))["weights"], json!([46]));
    assert_eq!(certified(&format!("game {shape}"))["winner"], 2);
}

#[test]
fn every_ferrers_and_every_skew_shape() {
    for (patterns, ferrers, skew) in [
        ("identity:20", true, true),
        ("identity:2x2x2", true, true),
        ("perm:321", true, false),
        ("perm:2134", true, false),
        ("perm:1243", false, false),
        ("010/111/010", false, false),
        ("11/11", false, false),
        ("110000000/011111110/000000011", false, false),
        ("11/11 111", false, false),
    ] {
        for (kind, is_fixed) in [("ferrers", ferrers), ("skew", skew)] {
            let answer = certified(&format!("fixed {patterns} --cells {kind}"));
            assert_eq!(
                answer["verdict"],
                if is_fixed { "fixed" } else { "not-fixed" },
                "{patterns} {kind}"
            );
            assert_eq!((answer["cells"] == kind, &answer["copies"]), (is_fixed, &json!("inside")));
            if kind == "ferrers" && !is_fixed {
                let rows: Vec<_> = answer["cells"].as_str().unwrap().split('/').collect();
                assert!(
                    rows.is_sorted_by(|a, b| a >= b) && !rows.iter().any(|row| row.contains("01"))
                );
            }
        }
    }
    for (bad, cause) in [
        ("ex 11 --cells skew", "only fixed takes"),
        ("fixed 11 --cells skew --size 4", "takes no --size"),
        ("fixed 11 --cells ferrers --copies anywhere", "copies count inside"),
        ("fixed 11 --cells ferrers --method law", "not for every shape"),
    ] {
        assert!(Scratch::new().run(bad).exits(2).stderr.contains(cause), "{bad}");
    }
}

#[test]
fn every_length_of_a_strip() {
    let answer = certified("fixed 11/11 --size 2xn");
    assert_eq!([&answer["size"], &answer["verdict"]], ["2xn", "fixed"]);
    assert_eq!([&answer["slope"], &answer["intercept"]], [1, 1]);
    assert_eq!(certified("fixed perm:1432 --size 9xn")["verdict"], "fixed");
    assert_eq!(certified("fixed 1100/0110/0011 --size 4xn")["verdict"], "fixed");
    for (question, size) in
        [("11/11 --size nx3", "3x3"), ("100000/111101/000010 --size 4xn", "4x10")]
    {
        let answer = certified(&format!("fixed {question}"));
        assert_eq!([&answer["verdict"], &answer["size"]], ["not-fixed", size]);
    }
}

#[test]
fn an_unknown_gives_a_conjecture_and_says_what_can_help() {
    let run = Scratch::new().run("fixed perm:1432 --method law --timeout 3");
    let text = &run.exits(3).stdout;
    assert!(
        text.contains("Conjecture, not proved") && text.contains("--method structure"),
        "{text}"
    );
    let run = Scratch::new().run("fixed 11 1/1 --timeout 3").exits(3);
    assert!(run.stdout.contains("ore time can"), "{}", run.stdout);
}
