//! `--timeout` and signals, wherever the command is at the time.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use crate::common::{BINARY, INTERRUPTED, Scratch, have};
use crate::ended;

#[test]
fn a_pipe_that_never_delivers_is_given_up() {
    let scratch = Scratch::new();
    scratch.shell("mkfifo never; \"$A\" export maximal 11 --size 2 -o q.cnf").exits(0);
    let lines = [
        "ex - --size 3",
        "draw never",
        "inspect 11 --matrix never",
        "check-proof q.cnf -",
        "import never q.cnf",
        "export maximal 11 --size 2 -o never-read",
    ];
    scratch.shell("mkfifo never-read").exits(0);
    let children = lines.map(|line| scratch.start(&format!("{line} --timeout 100ms --json")));
    for (line, child) in lines.into_iter().zip(children) {
        let object = ended(child).exits(3).json();
        assert_eq!(object["command"], line.split(' ').next().unwrap());
        assert_eq!(
            (&object["verdict"], &object["stopped"]),
            (&"unknown".into(), &"timeout".into())
        );
    }
}

#[test]
fn a_vast_strategy_is_given_up() {
    let scratch = Scratch::new();
    scratch.run("game 11/11 --size 3 --method graph --cert c").exits(0);
    let steps = scratch.names("c").into_iter().find(|name| name.ends_with(".zst")).unwrap();
    let file = File::options().write(true).open(scratch.path("c").join(steps)).unwrap();
    // The file system stores none of this length.
    file.set_len(1 << 40).unwrap();
    ended(scratch.start("verify c --timeout 100ms")).exits(3);
}

#[test]
fn the_time_spent_reading_counts() {
    let scratch = Scratch::new();
    scratch.shell("mkfifo slow").exits(0);
    let child = scratch.start("ex slow --size 5 --timeout 100ms --json");
    let mut pipe = File::options().write(true).open(scratch.path("slow")).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(150));
    // On a busy machine the command may have given up already.
    let _ = pipe.write_all(b"11\n11\n");
    drop(pipe);
    assert_eq!(ended(child).exits(3).json()["stopped"], "timeout");
}

#[test]
fn a_signal_ends_a_wait_for_input_or_for_a_reader() {
    let scratch = Scratch::new();
    scratch.shell("mkfifo silent").exits(0);
    let reading = scratch.start("draw silent --json");
    let _pipe = File::options().write(true).open(scratch.path("silent")).unwrap();
    scratch.signal(&reading, "TERM");
    assert_eq!(ended(reading).exits(3).json()["stopped"], "interrupt");

    let mut writing = scratch.start("draw ones:300x300 --format svg");
    let mut unread = writing.stdout.take().unwrap();
    unread.read_exact(&mut [0]).unwrap();
    scratch.signal(&writing, "INT");
    assert!(ended(writing).exits(INTERRUPTED).stderr.contains("interrupted"));
}

#[test]
fn nohup_protects_a_run_and_a_hangup_stops_any_other() {
    if !have("nohup") {
        return;
    }
    for (wrapper, code) in [("nohup", 0), ("env", 3)] {
        let scratch = Scratch::new();
        if wrapper == "env" && scratch.shell("kill -s HUP $$").code == 0 {
            continue; // The tests themselves run under nohup.
        }
        scratch.shell("mkfifo in").exits(0);
        let mut command = scratch.command(wrapper);
        command
            .args([BINARY, "ex", "in", "--size", "5"])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let child = command.spawn().unwrap();
        // This returns once the command is reading, so its handlers are in place.
        let mut pipe = File::options().write(true).open(scratch.path("in")).unwrap();
        scratch.signal(&child, "HUP");
        let _ = pipe.write_all(b"11\n11\n");
        drop(pipe);
        ended(child).exits(code);
    }
}

#[test]
fn ctrl_c_ends_the_process_unless_it_was_ignored_at_the_start() {
    for (trap, code) in [("", INTERRUPTED), ("trap '' INT;", 0)] {
        let scratch = Scratch::new();
        scratch.shell("mkfifo in").exits(0);
        let mut command = scratch.command("sh");
        command.args(["-c", &format!("{trap} exec \"$0\" ex in --size 3"), BINARY]);
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut pipe = File::options().write(true).open(scratch.path("in")).unwrap();
        scratch.interrupt(&child);
        let _ = pipe.write_all(b"11\n11\n");
        drop(pipe);
        ended(child).exits(code);
    }
}

#[test]
fn a_warning_about_processor_time_keeps_what_was_established() {
    let scratch = Scratch::new();
    let mut child = scratch.start("ex 11/11 --size 2..40 --cert c --json --threads 1");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    scratch.signal(&child, "XCPU");
    lines.for_each(drop);
    ended(child).exits(3);
    scratch.run("verify c").exits(0);
}

#[test]
fn drawing_and_inspecting_stop_at_the_timeout() {
    let scratch = Scratch::new();
    let drawn = scratch.run("draw ones:1024x1024 --format svg --timeout 0").exits(3);
    assert!(drawn.stderr.contains("the drawing is incomplete") && !drawn.stdout.contains("</svg>"));
    scratch.square("frame", 500, |row, column| row == 0 || column == 0);
    let run = scratch.run("inspect 10/01 --matrix frame --timeout 1ms --json --cert c").exits(3);
    assert_eq!(run.json()["stopped"], "timeout");
    assert!(!scratch.path("c").exists());
}

#[test]
fn a_certificate_that_takes_too_long_is_not_used() {
    let scratch = Scratch::new();
    // Its check would take billions of steps.
    let frame = format!("{}{}", "1".repeat(1500), format!("/1{}", "0".repeat(1499)).repeat(1499));
    let claim = serde_json::json!({ "format": 1, "evidence": "matrix", "claim": {
        "command": "inspect", "patterns": ["10/01"], "size": "1500x1500", "verdict": "maximal",
        "matrices": [frame], "weight": 2999, "open": [],
    } });
    std::fs::create_dir(scratch.path("slow")).unwrap();
    std::fs::write(scratch.path("slow/certificate.json"), claim.to_string()).unwrap();
    let run = scratch.run("ex 11/11 --size 6 --using slow --timeout 1ms --json").exits(3);
    assert!(run.stderr.contains("--using slow: time ran out"), "{}", run.stderr);
    assert!(run.json()["lower"].is_u64());
}

#[test]
fn times_and_amounts_are_read_as_ever() {
    let scratch = Scratch::new();
    let times = [
        ("90", 90.0),
        ("1.5", 1.5),
        (".5h", 1800.0),
        ("5.", 5.0),
        ("+2s", 2.0),
        ("1e3MS", 1.0),
        ("5M", 300.0),
        ("5 m", 300.0),
        ("2D", 172_800.0),
        ("0", 0.0),
        ("1h30m", 5400.0),
        ("2min", 120.0),
    ];
    for (number, (text, seconds)) in times.into_iter().enumerate() {
        let line = format!("split maximal 11 --size 2 --cubes 1 --job j{number} --cube-timeout");
        scratch.run_args(&line.split(' ').chain([text]).collect::<Vec<_>>()).exits(0);
        let script = scratch.text(&format!("j{number}/work.sh"));
        assert!(script.contains(&format!("'--timeout={seconds}'")), "{text}: {script}");
    }
    for text in ["", "nan", "inf", "-1", "5x", "h", "1e30"] {
        scratch.run_args(&["draw", "1", &format!("--timeout={text}")]).refused("expected a time");
    }
    // The least amount is 2^20 bytes, so each pair pins its unit.
    for (enough, short) in [
        ("1048576", "1048575"),
        ("1048576B", "1048575b"),
        ("1024k", "1023K"),
        ("1MB", "0.99mb"),
        ("1 MiB", ".9Mi"),
        ("0.00098G", "0.00097g"),
        ("9.6e-7T", "9.5e-7TB"),
        ("1e30", "1e6"),
    ] {
        scratch.run_args(&["man", "--memory", enough]).exits(0);
        scratch.run_args(&["man", "--memory", short]).refused("at least 1M");
    }
}
