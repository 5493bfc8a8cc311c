//! Spoiled certificates, and the reason that each is rejected for.

use std::fs;

use serde_json::{Value, json};

use crate::common::{Scratch, repository};
use crate::{last, steps, without};

fn with(line: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.answer(&format!("{line} --cert good"));
    scratch.run("verify good").exits(0);
    scratch
}

fn shortcuts(certificate: &mut Value) -> &mut Value {
    &mut last(certificate, "refuted")["shortcuts"]
}

#[test]
fn a_wrong_claim_is_rejected() {
    let s = with("ex 101/110 --size 5");
    s.rejects("good", "`upper` as 14", |c, _| c["claim"]["upper"] = json!(14));
    s.rejects("good", "`lower` as 16", |c, _| c["claim"]["lower"] = json!(16));
    s.rejects("good", "contains the pattern", |c, _| {
        last(c, "example")["matrix"] = json!("11111/11111/11111/11111/11111");
    });
    s.rejects("good", "`matrices`", |c, _| c["claim"]["matrices"] = json!([]));
    s.rejects("good", "`verdict`", |c, _| without(c, "example"));
    s.rejects("good", "`verdict`", |c, _| without(c, "refuted"));
    s.rejects("good", "`size`", |c, _| c["claim"]["command"] = json!("bounded"));
    s.rejects("good", "step", |c, _| c["claim"]["patterns"] = json!(["111/111"]));
}

#[test]
fn a_symmetry_that_the_patterns_lack_is_rejected() {
    let s = with("ex 101/110 --size 5");
    for axis in [0, 1, 2] {
        let reason = format!("axis {axis} may not be sorted");
        s.rejects("good", &reason, |c, _| shortcuts(c)["sorted"] = json!([axis]));
    }
    for (axes, flipped) in [([0, 1], [true, false]), ([1, 0], [false; 2]), ([0, 0], [false; 2])] {
        s.rejects("good", "no symmetry of the patterns", |c, _| {
            shortcuts(c)["symmetries"] = json!([{"axes": axes, "flipped": flipped}]);
        });
    }
    let s = with("ex 101/101 --size 3x4");
    s.rejects("good", "axis 1 may not be sorted", |c, _| {
        let sorted = &mut shortcuts(c)["sorted"];
        assert_eq!(*sorted, json!([0]));
        *sorted = json!([0, 1]);
    });
    with("sat perm:2413 --size 5x6").rejects("good", "turns the board 5x6 into 6x5", |c, _| {
        let turn = json!([{"axes": [1, 0], "flipped": [false, true]}]);
        shortcuts(c)["symmetries"] = turn;
    });
}

#[test]
fn a_bound_that_is_unproved_or_circular_is_rejected() {
    let s = with("ex 101/110 --size 5");
    s.rejects("good", "no earlier step proves", |c, _| {
        shortcuts(c)["bounds"][0]["upper"] = json!(1);
    });
    s.rejects("good", "no earlier step proves", |c, _| steps(c).reverse());
    s.rejects("good", "no earlier step proves that 5x5 has no avoider", |c, _| {
        shortcuts(c)["bounds"] = json!([{"size": "5x5", "upper": 15}]);
    });
    s.rejects("good", "step `5x5-heavier-14`", |c, _| {
        last(c, "refuted")["query"]["goal"] = json!({"heavier": 14})
    });
    s.rejects("good", "step `5x5-heavier-15`", |c, _| shortcuts(c)["bounds"] = json!([]));
    s.rejects("good", "the counter omits cell 3", |c, _| {
        shortcuts(c)["counters"] = json!([[1, 2]])
    });
    s.rejects("good", "hold for ex only", |c, _| {
        last(c, "refuted")["query"]["goal"] = json!({"lighter": 15});
    });
}

#[test]
fn a_bound_from_a_smaller_board_is_rejected_for_sat() {
    let s = with("sat 101/110 --size 4");
    let ceiling = json!({"ceiling": {"size": "2x4", "upper": 7, "by": "counting"}});
    s.rejects("good", "hold for ex only", |c, _| {
        steps(c).insert(0, ceiling.clone());
        shortcuts(c)["bounds"] = json!([{"size": "2x4", "upper": 7}]);
    });
    s.rejects("good", "`verdict`", |c, _| {
        without(c, "refuted");
        steps(c).push(ceiling);
    });
    s.rejects("good", "step `4x4-heavier-10`", |c, _| {
        last(c, "refuted")["query"]["goal"] = json!({"heavier": 10});
    });
    s.rejects("good", "not maximal", |c, _| {
        last(c, "example")["matrix"] = json!("0000/0000/0000/0000")
    });
}

#[test]
fn wrong_arithmetic_is_rejected() {
    let s = with("ex 111/111 --size 4");
    let bound = |size: &str, upper: u64| json!({"size": size, "upper": upper});
    let turn = json!({"axes": [1, 0], "flipped": [false, false]});
    let mirror = json!({"axes": [0, 1], "flipped": [true, false]});
    for (size, upper, by, reason) in [
        ("2x4", 5, json!("counting"), "shows only ex(2x4) <= 6"),
        ("3x4", 8, json!({"average": bound("2x4", 6)}), "shows only ex(3x4) <= 9"),
        ("4x4", 12, json!({"average": bound("2x4", 6)}), "not one line shorter"),
        ("1x4", 3, json!({"average": bound("2x4", 6)}), "cut short on one axis"),
        ("3x5", 9, json!({"average": bound("2x4", 6)}), "cut short on one axis"),
        ("3x4x1", 9, json!({"average": bound("2x4", 6)}), "dimension"),
        ("4x4", 11, json!({"split": [bound("2x4", 6), bound("2x4", 6)]}), "shows only"),
        ("5x4", 12, json!({"split": [bound("2x4", 6), bound("2x4", 6)]}), "do not make up 5x4"),
        ("4x4", 14, json!({"split": [bound("2x4", 6), bound("4x2", 8)]}), "do not make up 4x4"),
        ("4x2", 6, json!({"symmetry": {"from": bound("2x4", 6), "symmetry": turn}}), "no symmetry"),
        ("4x2", 6, json!({"symmetry": {"from": bound("2x4", 6), "symmetry": mirror}}), "into 2x4"),
    ] {
        s.rejects("good", reason, |c, _| {
            let first = json!({"size": "2x4", "upper": 6, "by": "counting"});
            *steps(c) = [first, json!({"size": size, "upper": upper, "by": by})]
                .map(|data| json!({"ceiling": data}))
                .into();
        });
    }
    with("ex ones:2x2x2 --size 2").rejects("good", "for two dimensions", |c, _| {
        *steps(c) = vec![json!({"ceiling": {"size": "2x2x2", "upper": 7, "by": "counting"}})];
    });
    with("sat 11/11 --size 5").rejects("good", "the rank shows only sat >= 9", |c, _| {
        last(c, "rank")["least"] = json!(10);
    });
}

#[test]
fn a_spectrum_needs_a_matrix_or_a_refutation_for_every_weight() {
    let s = with("spectrum 110/011/101 --size 4");
    assert_eq!(s.certificate("good")["claim"]["weights"], json!([9, 12, 13]));
    let matrices = |c: &mut Value, spoil: fn(&mut Vec<Value>)| {
        spoil(c["claim"]["matrices"].as_array_mut().unwrap());
    };
    s.rejects("good", "`matrices`", |c, _| matrices(c, |all| drop(all.remove(1))));
    s.rejects("good", "`verdict`", |c, _| without(c, "example"));
    s.rejects("good", "`matrices`", |c, _| matrices(c, |all| all.reverse()));
    s.rejects("good", "`verdict`", |c, _| without(c, "refuted"));
    s.rejects("good", "step `4x4-maximal-12`", |c, _| {
        last(c, "refuted")["query"]["goal"] = json!({"maximal": 12});
    });
    s.rejects("good", "unknown key `counts`", |c, _| c["claim"]["counts"] = json!({"9": 1}));
}

#[test]
fn half_a_witness_is_rejected() {
    let s = with("bounded 1010/1000/0001/0100");
    let halves = [
        ("101000/111010/000000/010001/000100", "it has no expandable column"),
        ("101010/011000/110001/010000/000010/001000", "it has no expandable row"),
    ];
    for (half, reason) in halves {
        s.rejects("good", reason, |c, _| *last(c, "witness") = json!(half));
    }
    s.rejects("good", "`upper` as 5", |c, _| c["claim"]["upper"] = json!(5));
    s.rejects("good", "`excluded` as 9", |c, _| c["claim"]["excluded"] = json!(9));
    s.rejects("good", "step `7x7-witness`", |c, _| {
        last(c, "no-witness")["side"] = json!(7);
    });
}

#[test]
fn a_condition_that_does_not_hold_is_rejected() {
    let s = with("bounded 11/11");
    let conditions = "no-isolated-one first-row last-row first-column last-column decomposable";
    for condition in conditions.split(' ') {
        s.rejects("good", "it is false that", |c, _| {
            c["claim"]["patterns"] = json!(["0010/1000/0001/0100"]);
            *last(c, "linear") = json!(condition);
        });
    }
    s.rejects("good", "not for a family", |c, _| c["claim"]["patterns"] = json!(["11/11", "1"]));
    s.rejects("good", "not supported", |c, _| c["claim"]["patterns"] = json!(["11/11//11/11"]));
    s.rejects("good", "`assumptions`", |c, _| c["claim"]["assumptions"] = json!([]));
}

#[test]
fn the_formula_with_shortcuts_is_frozen() {
    let (scratch, frozen) = (Scratch::new(), repository("tests/frozen/extremal-shortcuts"));
    scratch.run_args(&["verify", frozen.to_str().unwrap(), "--emit", "out"]).exits(0);
    let emitted = fs::read(scratch.path("out/3x4-heavier-8.cnf")).unwrap();
    assert_eq!(emitted, fs::read(repository("encodings/shortcuts.cnf")).unwrap());
}
