//! ex on one board by each method, and spoiled certificates of growing.

use serde_json::json;

use crate::common::{Scratch, census, repository};
use crate::{has_step, last};

#[test]
fn growing_agrees_with_the_brute_force_census() {
    let scratch = Scratch::new();
    for row in census().iter().filter(|row| row.counts.len() > 1).step_by(5) {
        let (pattern, size, most) = (&row.pattern, &row.size, row.counts.last().unwrap().0);
        let answer = scratch.answer(&format!("ex {pattern} --size {size} --method growing"));
        assert_eq!((&answer["lower"], &answer["upper"]), (&json!(most), &json!(most)), "{pattern}");
    }
}

#[test]
fn the_methods_agree_on_families_empty_lines_and_three_dimensions() {
    let scratch = Scratch::new();
    for question in [
        "101/110 11/11 --size 5x6",
        "101/000/011 --size 5",
        "0110/0101 --size 4x7",
        "10/00//01/01 --size 2x3x3",
        "11/11//11/11 --size 2x2x4",
        "11/11 --size 1",
        "11/11 --size 2x26",
    ] {
        let by =
            |method| scratch.answer(&format!("ex {question} --method {method}"))["upper"].clone();
        assert_eq!(by("growing"), by("strip"), "{question}");
        assert_eq!(by("growing"), by("auto"), "{question}");
    }
}

#[test]
fn each_method_leaves_its_own_kind_of_evidence() {
    let s = Scratch::new();
    // Counting alone would settle this board.
    for method in ["growing", "solver"] {
        let run = s.run(&format!("ex 11/11 --size 5 --method {method} --cert {method}")).exits(0);
        assert_eq!(
            run.stdout.contains("a search for heavier avoiders"),
            method == "growing",
            "{}",
            run.stdout
        );
        assert_eq!(s.certificate(method).to_string().contains("\"growing\""), method == "growing");
        assert_eq!(has_step(s.certificate(method), "refuted"), method == "solver");
        s.run(&format!("verify {method}")).exits(0);
    }
    s.answer("ex 11/11 --size 5 --method solver --using growing --cert again");
    assert!(!s.certificate("again").to_string().contains("growing"));
    s.answer("ex 10/01 --size 5 --method law --cert law");
    assert!(has_step(s.certificate("law"), "law") && !has_step(s.certificate("law"), "refuted"));
    s.run("sat 11/11 --size 5 --method growing").refused("`growing` is not for");
    s.run("ex 11/11 --size 100 --method growing").refused("too large to grow");
}

#[test]
fn growing_settles_a_dense_pattern_on_any_number_of_threads() {
    for threads in [1, 3] {
        let line = format!("ex 111/100/101 --size 8 --method growing --threads {threads}");
        assert_eq!(Scratch::new().answer(&line)["upper"], 37);
    }
}

#[test]
fn growing_that_is_cut_short_leaves_an_interval() {
    let s = Scratch::new();
    let run = s.run("ex 101/110 --size 15 --method growing --timeout 0.3 --json --cert cut");
    assert_eq!(run.exits(3).json()["verdict"], "unknown");
    assert!(!s.certificate("cut").to_string().contains("growing"));
}

#[test]
fn spoiled_growing_is_rejected() {
    let s = Scratch::new();
    s.answer("ex 101/110 --size 5 --method growing --cert good");
    s.rejects("good", "growing finds the heavier avoider", |c, _| {
        last(c, "ceiling")["upper"] = json!(14);
    });
    s.rejects("good", "growing finds the heavier avoider", |c, _| {
        c["claim"]["patterns"] = json!(["111/111"]);
    });
    for order in
        [json!([0, 1]), json!([0, 0, 0, 0, 0, 1, 1, 1]), json!([0, 0, 0, 0, 1, 1, 1, 1, 2])]
    {
        s.rejects("good", "does not lead from one cell to 5x5", |c, _| {
            last(c, "ceiling")["by"]["growing"]["order"] = order;
        });
    }
    s.rejects("good", "`verdict`", |c, _| c["claim"]["command"] = json!("sat"));
    s.rejects("good", "`verdict`", |c, _| {
        c["claim"]["cells"] = json!("11111/11111/11111/11111/11111");
        c["claim"]["copies"] = json!("inside");
    });
}

#[test]
fn the_frozen_certificate_of_growing_verifies() {
    let answer = avoidsat::verify(repository("tests/frozen/extremal-growing")).unwrap();
    assert_eq!((answer.lower(), answer.upper()), (Some(37), Some(37)));
    assert!(answer.to_string().contains("a search for heavier avoiders"), "{answer}");
}

#[test]
fn a_job_of_growing_is_worked_in_parts_and_grown_again() {
    let s = Scratch::new();
    s.answer("split heavier 11/11 --size 5 --weight 12 --method growing --cubes 3 --job job");
    assert_eq!(s.answer("work job 0")["verdict"], "unsatisfiable");
    s.answer("split --job job --again 2 --cubes 2");
    assert_eq!(s.run("collect job --json").exits(3).json()["missing"], json!([1, 3, 4]));
    for cube in [1, 3, 4] {
        s.answer(&format!("work job {cube}"));
    }
    assert_eq!(s.answer("collect job --cert upper")["verdict"], "unsatisfiable");
    assert!(s.run("verify upper").exits(0).stdout.contains("a search for heavier avoiders"));
    assert_eq!(s.answer("ex 11/11 --size 5 --using upper")["upper"], 12);
    s.rejects("upper", "`verdict`", |c, _| c["claim"]["weight"] = json!(11));
    s.run("split lighter 11/11 --size 5 --method growing --cubes 2 --job other")
        .refused("`heavier`");
}

#[test]
fn a_false_report_of_growing_is_not_believed() {
    let s = Scratch::new();
    s.answer("split heavier 11/11 --size 5 --weight 11 --method growing --cubes 1 --job job");
    std::fs::create_dir_all(s.path("job/results")).unwrap();
    std::fs::write(s.path("job/results/cube-0.none"), "none\n").unwrap();
    assert_eq!(s.answer("collect job")["verdict"], "satisfiable");
    std::fs::remove_file(s.path("job/results/cube-0.none")).unwrap();
    assert_eq!(s.answer("work job 0")["verdict"], "satisfiable");
}
