//! ex and sat on every length of a strip, and spoiled certificates of that.

use avoidsat::{ExtremalMethod, Family, Search, Strip};
use serde_json::{Value, json};

use crate::common::{Scratch, repository};
use crate::{has_step, last, steps};

fn line(answer: &Value) -> Value {
    json!([answer["slope"], answer["intercept"], answer["from"]])
}

#[test]
fn a_strip_is_answered_for_every_length() {
    let s = Scratch::new();
    let answer = s.answer("ex 101/110 --size 5xn --cert strip");
    assert_eq!((&answer["size"], &answer["verdict"]), (&json!("5xn"), &json!("exact")));
    assert_eq!(line(&answer), json!([1, 14, 11]));
    assert_eq!(answer["values"].as_array().unwrap().len(), 10);
    let verified = s.run("verify strip").exits(0).stdout;
    assert!(verified.contains("ex(5xn) = n + 14 for every n >= 11."), "{verified}");
    assert_eq!(line(&s.answer("ex 11/01/10 --size nx5")), line(&answer));
    assert_eq!(line(&s.answer("ex 111/111/111 --size 4xN")), json!([2, 8, 8]));
    assert_eq!(line(&s.answer("sat 10/00//00/01 --size 2xnx3")), json!([4, 2, 1]));
    assert_eq!(line(&s.answer("sat 111/111/111 --size 2xn")), json!([2, 0, 1]));
    let range = s.run("ex 11/11 --size 2..4xn --json").exits(0).lines();
    assert_eq!(range.iter().map(|row| row["intercept"].clone()).collect::<Vec<_>>(), [1, 3, 6]);
}

#[test]
fn strips_agree_with_the_solver() {
    let strip: Strip = "4xn".parse().unwrap();
    for patterns in ["101/110", "110/001/010", "11/11 100/001"] {
        let (family, search) = (patterns.parse::<Family>().unwrap(), Search::new().threads(1));
        let [ex, sat] = [search.ex_on_strip(&family, &strip), search.sat_on_strip(&family, &strip)]
            .map(|answer| answer.unwrap().strip_values().unwrap().clone());
        let (mut study, board) = (search.study(&family), strip.board(5).unwrap());
        let solved = [
            study.ex_by(&board, ExtremalMethod::Solver),
            study.sat_by(&board, ExtremalMethod::Solver),
        ];
        for (all, one) in [ex, sat].iter().zip(solved) {
            let linear = (5 * all.slope).checked_add_signed(all.intercept);
            assert_eq!(all.values.get(4).copied().or(linear), one.unwrap().upper(), "{patterns}");
        }
    }
}

#[test]
fn a_long_board_is_answered_from_its_strip() {
    let s = Scratch::new();
    let answer = s.answer("ex 101/110 --size 5x1000000 --cert long");
    assert_eq!((&answer["lower"], &answer["upper"]), (&json!(1_000_014), &json!(1_000_014)));
    assert_eq!(answer["matrices"], json!([]));
    s.run("verify long").exits(0);
    let answer = s.answer("sat 110/001/010 --size 4x300");
    assert_eq!((&answer["lower"], &answer["upper"]), (&json!(307), &json!(307)));
    assert_eq!(answer["matrices"][0].as_str().unwrap().matches('1').count(), 307);
}

#[test]
fn a_strip_bounds_the_boards_that_it_tiles() {
    let s = Scratch::new();
    s.answer("ex 101/110 --size 5xn --cert strip");
    let run = s.run("ex 101/110 --size 10x40 --using strip --timeout 0 --json --cert tiled");
    assert!(run.exits(3).json()["upper"].as_u64().unwrap() <= 2 * (40 + 14));
    s.run("verify tiled").exits(0);
    assert!(has_step(s.certificate("tiled"), "strip"));
}

#[test]
fn bad_strips_are_refused_and_hard_ones_stay_unknown() {
    let s = Scratch::new();
    s.run("ex 11/11 --size nxn").refused("one free side");
    s.run("ex 11/11 --size 3x3xn").refused("3x3xn has dimension 3");
    s.run("ex 11/11 --size 17xn").refused("the limit is 16");
    s.run("ex 11/11 --size 3xn --method solver").refused("needs the method `strip`");
    s.run("ex 11/11 --size 3xn --table csv").refused("--table needs a range");
    s.run("spectrum 11/11 --size 3xn").refused("has a free side");
    let answer = s.run("sat 111/111 --size 8xn --timeout 0.2 --json --cert open").exits(3).json();
    assert_eq!((&answer["verdict"], answer.get("slope")), (&json!("unknown"), None));
    s.rejects("open", "`verdict`", |c, _| c["claim"]["verdict"] = json!("exact"));
}

#[test]
fn a_spoiled_strip_is_rejected() {
    let s = Scratch::new();
    s.answer("ex 101/110 --size 4xn --cert good");
    for key in ["slope", "intercept", "from"] {
        for change in [-1, 1] {
            s.rejects("good", &format!("gives `{key}` as"), |c, _| {
                c["claim"][key] = json!(c["claim"][key].as_i64().unwrap() + change);
            });
        }
    }
    // The formula is claimed before it begins.
    s.rejects("good", "gives `from` as", |c, _| {
        c["claim"]["values"].as_array_mut().unwrap().pop();
        c["claim"]["from"] = json!(c["claim"]["from"].as_u64().unwrap() - 1);
    });
    s.rejects("good", "gives `values` as", |c, _| c["claim"]["values"][2] = json!(8));
    s.rejects("good", "`matrices`", |c, _| c["claim"]["matrices"] = json!(["1/1/1/0"]));
    let show = |c: &mut Value, size: &str, matrix: &str| {
        *last(c, "example") = json!({"on": size, "objective": "ex", "matrix": matrix});
        c["claim"]["matrices"] = json!([matrix]);
    };
    s.rejects("good", "`matrices`", |c, _| show(c, "4x1", "1/1/1/0"));
    s.rejects("good", "contains the pattern", |c, _| show(c, "4x3", "111/111/100/100"));
    s.rejects("good", "`verdict`", |c, _| c["claim"]["size"] = json!("5xn"));
    s.rejects("good", "`verdict`", |c, _| c["claim"]["size"] = json!("nx4"));
    s.rejects("good", "`verdict`", |c, _| c["claim"]["command"] = json!("sat"));
    s.rejects("good", "`verdict`", |c, _| c["claim"]["size"] = json!("all"));
}

#[test]
fn a_strip_that_is_spoiled_for_one_board_is_rejected() {
    let s = Scratch::new();
    s.answer("ex 101/110 --size 4x6 --method strip --cert good");
    s.rejects("good", "gives `upper` as 1,", |c, _| c["claim"]["upper"] = json!(1));
    s.rejects("good", "has no axis 2", |c, _| {
        steps(c)
            .push(json!({"ceiling": {"size": "4x6", "upper": 24, "by": {"strip": {"axis": 2}}}}))
    });
    s.rejects("good", "`verdict`", |c, _| c["claim"]["command"] = json!("spectrum"));
    s.rejects("good", "shows only", |c, _| {
        let upper = c["claim"]["upper"].as_u64().unwrap() - 1;
        let step = json!({ "size": "4x6", "upper": upper, "by": { "strip": { "axis": 1 } } });
        *steps(c) = vec![json!({ "ceiling": step })];
    });
}

#[test]
fn the_frozen_certificates_of_strips_verify() {
    for (name, says) in [
        ("strip-ex", "ex(5xn) = n + 14 for every n >= 11"),
        ("strip-sat", "sat(4xn) = n + 7"),
        ("strip-ssat", "ssat(3xn) = 7 for every n >= 3"),
        ("strip-board", "ex(5x1000000) = 1000014"),
        ("strip-step", "the graph of a strip"),
    ] {
        let answer = avoidsat::verify(repository("tests/frozen").join(name)).unwrap();
        assert!(answer.to_string().contains(says), "{answer}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_tables_of_a_high_strip_keep_to_the_memory_limit() {
    let s = Scratch::new();
    let mut command = s.command(crate::common::BINARY);
    command.args("sat 111/111/101 --size 16xn --memory 60M".split(' '));
    #[allow(clippy::zombie_processes)] // `wait4` reaps it.
    let child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    // SAFETY: `rusage` is plain data, and both pointers outlive the call.
    #[allow(unsafe_code)]
    let (status, usage) = unsafe {
        let (mut status, mut usage) = (0, std::mem::zeroed::<libc::rusage>());
        libc::wait4(child.id() as i32, &mut status, 0, &mut usage);
        (status, usage)
    };
    assert_eq!(libc::WEXITSTATUS(status), 3);
    assert!(usage.ru_maxrss < 75_000, "{} kB", usage.ru_maxrss);
}
