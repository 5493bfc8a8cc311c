//! Shapes, ssat and lists through each command, and what is refused.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::common::{BINARY, Run, Scratch, have};

const PENTAGON: &str = "--cells staircase:5 --copies inside";

#[test]
fn a_shape_that_makes_no_sense_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    for (line, cause) in [
        (
            "ex 11/11 --cells 11/11//11/11",
            "the shape has dimension 3, but the pattern has dimension 2",
        ),
        (
            "fixed 11/11 --cells staircase:5 --size 6",
            "the shape is 5x5, which --size 6 contradicts",
        ),
        ("game 11/11 --cells staircase:5 --size 5..6", "contradicts"),
        ("sat 11/11 --cells ferrers:2,3", "no row of a Ferrers shape is longer"),
        ("sat 11/11 --cells staircase:x", "needs whole numbers"),
        ("sat 11/11 --cells off-diagonal:0", "at least 1"),
        ("sat 11/11 --size 4 --copies inside", "--cells"),
        (
            "inspect 11/11 --cells ferrers:2,1 --matrix 11/11",
            "a 1 at (2, 2), which is not in the shape",
        ),
        ("game 11/11 --cells ferrers:3,2 --from 00/00", "the shape is 2x3"),
        ("game 11/11 --cells ferrers:3,2 --method pairing", "for a full box"),
        ("fixed 11/11 --cells ferrers:3,2 --method theorem", "for a full box"),
        ("ex 11/11 --cells ferrers:3,2 --method growing", "for a full box"),
        ("ex 11/11 --cells ferrers:3,2 --encoding circuit", "for a full box"),
        ("export witness 11/11 --cells ferrers:3,2", "full box"),
        ("export heavier 11/11 --cells ferrers:3,2", "--weight"),
        ("ex 11/11 --list", "--list"),
    ] {
        scratch.run(line).refused(cause);
    }
}

#[test]
fn the_shape_is_in_the_claim_and_is_drawn() {
    let scratch = Scratch::new();
    let run = scratch.run("ex 11/11 --cells ferrers:3,2 --cert c --figure f.svg").exits(0);
    assert!(run.stdout.contains("# # #\n  # # -"), "{}", run.stdout);
    let claim = &scratch.answer("verify c")["claim"];
    assert_eq!(
        [&claim["cells"], &claim["copies"], &claim["upper"]],
        [&json!("111/110"), &json!("anywhere"), &json!(4)]
    );
    assert_eq!(scratch.answer("draw f.svg")["matrices"], claim["matrices"]);
    scratch.run("ex 11/11 --size 2x3 --cert c").refused("another question");
    scratch
        .run("ex 11/11 --cells ferrers:3,2 --copies inside --cert c")
        .refused("another question");
}

#[test]
fn using_never_mixes_a_shape_with_another_board() {
    let scratch = Scratch::new();
    scratch.answer("spectrum 10/01 --cells staircase:4 --copies inside --cert shaped");
    scratch.answer("spectrum 10/01 --size 4 --cert box");
    scratch.answer("ssat 10/01 --size 4 --cert ssat");
    for (line, value) in [
        ("sat 10/01 --size 4 --using shaped --using ssat", 7),
        ("ex 10/01 --cells staircase:4 --copies inside --using box", 5),
        ("ex 10/01 --cells staircase:4 --using shaped", 3),
    ] {
        let run = scratch.run(&format!("{line} --json")).exits(0);
        assert!(run.stderr.contains("is not used"), "{line}: {}", run.stderr);
        assert_eq!(run.json()["lower"], value, "{line}");
    }
    let again =
        scratch.answer("sat 10/01 --cells staircase:4 --copies inside --using shaped --timeout 0");
    assert_eq!(again["lower"], 5);
}

#[test]
fn inspect_counts_only_the_copies_of_the_convention() {
    let scratch = Scratch::new();
    let verdict = |copies| {
        scratch.answer(&format!("inspect 10/01 --cells 11/01 --copies {copies} --matrix 11/01"))["verdict"].clone()
    };
    assert_eq!([verdict("anywhere"), verdict("inside")], ["contains", "maximal"]);
}

#[test]
fn a_query_on_a_shape_goes_to_an_outside_solver_and_back() {
    if !have("cadical") {
        return;
    }
    let scratch = Scratch::new();
    for (query, verdict) in [
        (format!("heavier 10/01 {PENTAGON} --weight 7"), "unsatisfiable"),
        (format!("lighter 10/01 {PENTAGON} --weight 8"), "satisfiable"),
        ("semisaturating 10/01 --size 4 --weight 4".into(), "unsatisfiable"),
    ] {
        scratch.run(&format!("export {query} -o q.cnf")).exits(0);
        let solved = scratch.command("cadical").args(["q.cnf", "proof"]).output().unwrap();
        fs::write(scratch.path("model"), solved.stdout).unwrap();
        let (result, folder) =
            (if verdict == "satisfiable" { "model" } else { "proof" }, &query[..5]);
        assert_eq!(
            scratch.answer(&format!("import q.cnf {result} --cert {folder}"))["verdict"],
            verdict
        );
    }
    assert_eq!(scratch.answer("verify heavi")["claim"]["copies"], "inside");
    assert_eq!(
        scratch.run("ssat 10/01 --size 4 --using semis --timeout 0 --json").json()["lower"],
        4
    );
    scratch.run(&format!("export maximal 10/01 {PENTAGON} --no-comments -o bare.cnf")).exits(0);
    let solved = scratch.command("cadical").arg("bare.cnf").output().unwrap();
    fs::write(scratch.path("model"), solved.stdout).unwrap();
    scratch.answer(&format!("import bare.cnf model --query maximal --pattern 10/01 {PENTAGON}"));
    scratch.run("import bare.cnf model --query maximal --pattern 10/01 --size 5").exits(1);
}

#[test]
fn the_game_on_a_shape_is_exported() {
    if !have("depqbf") {
        return;
    }
    let scratch = Scratch::new();
    for shape in ["ferrers:2,1", "ferrers:2,2,1", "ferrers:3,3"] {
        let winner = scratch.answer(&format!("game 11/11 --cells {shape}"))["winner"].clone();
        scratch.run(&format!("export game 11/11 --cells {shape} -o g.qdimacs")).exits(0);
        let code = Run::from(scratch.command("depqbf").arg("g.qdimacs").output().unwrap()).code;
        assert_eq!(code, if winner == 1 { 10 } else { 20 }, "{shape}");
    }
}

#[test]
fn a_query_on_a_shape_is_split_and_collected() {
    let scratch = Scratch::new();
    let job =
        scratch.answer(&format!("split heavier 10/01 {PENTAGON} --weight 7 --cubes 3 --job job"));
    for cube in 0..job["cubes"].as_u64().unwrap() {
        scratch.run(&format!("work job {cube}")).exits(0);
    }
    let answer = scratch.answer("collect job --cert c");
    assert_eq!([&answer["verdict"], &answer["copies"]], ["unsatisfiable", "inside"]);
    scratch.run("verify c").exits(0);
}

#[test]
fn play_keeps_to_the_shape() {
    let scratch = Scratch::new();
    let mut command = scratch.command(BINARY);
    let arguments = ["play", "11", "--cells", "ferrers:2,1", "--json"];
    let mut child = command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(b"2 2\n2 1\n").unwrap();
    let run = Run::from(child.wait_with_output().unwrap()).exits(0);
    assert!(run.stderr.contains("not in the shape"), "{}", run.stderr);
    assert_eq!([&run.json()["winner"], &run.json()["cells"]], [&json!(2), &json!("11/10")]);
}

#[test]
fn ssat_has_tables_and_strips() {
    let scratch = Scratch::new();
    let run = scratch.run("ssat 10/01 --size 1..4 --table csv").exits(0);
    assert_eq!(
        run.stdout,
        "size,lower,upper,verdict\n1x1,1,1,exact\n2x2,3,3,exact\n3x3,4,4,exact\n4x4,4,4,exact\n"
    );
    let strip = scratch.answer("ssat 10/01 --size 3xn");
    assert_eq!([&strip["slope"], &strip["intercept"]], [0, 4]);
}

#[test]
fn a_list_that_is_cut_short_says_so_and_never_replaces_a_whole_one() {
    let scratch = Scratch::new();
    scratch.answer("ex 101/110 --size 5 --cert value");
    let line = "ex 101/110 --size 5 --list --using value --cert list";
    let short = scratch.run(&format!("{line} --timeout 0")).exits(3);
    assert!(short.stdout.contains("The list was cut short"), "{}", short.stdout);
    let total = scratch.answer(line)["total"].clone();
    assert!(
        scratch.run(&format!("{line} --timeout 0 --json")).exits(3).json().get("total").is_none()
    );
    assert_eq!(scratch.answer("verify list")["claim"]["total"], total);
}
