//! What is printed, and how the process ends.

use std::fs;
use std::process::Stdio;

use serde_json::json;

use crate::common::{BINARY, Run, Scratch, have};

#[test]
fn a_copy_and_open_cells_are_marked() {
    let scratch = Scratch::new();
    let copy = scratch.run("inspect 10/01 --matrix 100/000/011").exits(0).stdout;
    assert!(copy.contains("  @ . .\n  . . .\n  . @ 1\n"), "{copy}");
    let open = scratch.run("inspect 10/01 --matrix 10/00").exits(0).stdout;
    assert!(open.contains("  1 o\n  o .\n"), "{open}");
}

#[test]
fn figures_are_written_and_read_back() {
    let scratch = Scratch::new();
    let figures = "--figure a.svg --figure a.tex --figure a.txt";
    scratch.run(&format!("inspect identity:2x2x2 --matrix 10/01//00/01 {figures}")).exits(0);
    for file in ["a.svg", "a.tex", "a.txt"] {
        assert_eq!(scratch.answer(&format!("draw {file}"))["matrices"], json!(["10/01//00/01"]));
    }
    assert_eq!(fs::read_to_string(scratch.path("a.svg")).unwrap().matches("#d1342b").count(), 2);
    scratch.run("inspect 1 --matrix 0 --figure a.png").refused("must end in .svg, .tex or .txt");
    scratch.run("inspect 1 --matrix 0 --figure no/a.svg").refused("there is no folder no");
}

#[test]
fn drawings_stay_within_a_terminal() {
    let scratch = Scratch::new();
    let drawn = scratch.run("draw ones:2x30 ones:2x30 ones:2x70 identity:3 identity:3").exits(0);
    assert!(drawn.stdout.lines().all(|line| line.len() <= 80), "{}", drawn.stdout);
    let huge = scratch.run("inspect 11 --matrix identity:200").exits(0).stdout;
    assert!(huge.contains("not drawn here") && huge.len() < 1000, "{huge}");
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let scratch = Scratch::new();
    assert!(!scratch.run("inspect 11 --matrix 11").stdout.contains('\x1b'));
    if !cfg!(target_os = "linux") || !have("script") {
        return;
    }
    let on_terminal = |no_colour: &str| {
        let mut script = scratch.command("script");
        script.args(["-qec", "\"$AVOIDSAT\" inspect 11 --matrix 11", "/dev/null"]);
        script.env("AVOIDSAT", BINARY).env("TERM", "xterm").env("NO_COLOR", no_colour);
        Run::from(script.output().unwrap()).exits(0).stdout
    };
    assert!(on_terminal("").contains("\x1b[1m"));
    assert!(!on_terminal("1").contains('\x1b'));
}

#[test]
fn a_closed_pipe_is_no_error() {
    for line in ["draw ones:900x900", "completions bash", "man", "inspect 11 --matrix 11"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let scratch = Scratch::new();
        let mut command = scratch.command(BINARY);
        command.args(line.split(' ')).stdout(writer).stderr(Stdio::piped());
        assert_eq!(Run::from(command.output().unwrap()).exits(0).stderr, "", "{line}");
    }
}

#[test]
fn every_command_has_help_with_an_example_and_is_in_the_manual() {
    let scratch = Scratch::new();
    let help = scratch.run("--help").exits(0).stdout;
    let listed =
        help.split("Shared options:").next().unwrap().lines().filter(|l| l.starts_with("  "));
    let names = listed.filter(|line| !line.starts_with("   ")).map(|l| l.split_whitespace().next());
    let commands: Vec<&str> = names.flatten().filter(|name| *name != "help").collect();
    assert!(commands.len() >= 19, "{help}");
    let man = scratch.run("man").exits(0).stdout.replace("\\-", "-");
    let completions = scratch.run("completions bash").exits(0).stdout;
    for command in commands {
        assert!(man.contains(&format!(".SS {command}\n")) && completions.contains(command));
        let help = scratch.run(&format!("{command} --help")).exits(0).stdout;
        assert!(help.contains("Example"), "`{command} --help` has no example");
    }
}

#[cfg(unix)]
#[test]
fn a_folders_name_cannot_forge_output() {
    let scratch = Scratch::new();
    let name = "all/a\nb: verified\x1b[K";
    let saved = scratch.run_args(&["inspect", "11", "--matrix", "10", "--cert", name]).exits(0);
    assert_eq!(saved.stderr.lines().count(), 1);
    fs::write(scratch.path(name).join("certificate.json"), "{}").unwrap();
    let printed = scratch.run("verify all").exits(1).stdout;
    assert!(printed.lines().count() == 1 && !printed.contains('\x1b'), "{printed}");
}

#[test]
fn verify_gives_up_at_its_limits() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("long")).unwrap();
    // The formula has millions of clauses, and is built before the proof is looked for.
    let certificate = json!({
        "format": 1,
        "claim": { "command": "query", "patterns": ["11/11"], "size": "36x36", "verdict": "unsatisfiable", "query": "maximal" },
        "evidence": { "query": {
            "query": { "goal": { "maximal": null }, "containment": "direct" },
            "refutation": { "encoding": { "name": "maximal", "version": 1 }, "proof": "none.zst" },
        } },
    });
    fs::write(scratch.path("long/certificate.json"), certificate.to_string()).unwrap();
    scratch.run("verify long --timeout 0").exits(3);
}

#[test]
fn what_verify_prints_reads_back() {
    let scratch = Scratch::new();
    for (folder, question) in [("b", "bounded perm:2413"), ("101", "ex 1010/0101 --size 5")] {
        let answer = scratch.answer(&format!("{question} --cert {folder}"));
        let printed = scratch.run(&format!("verify {folder}")).exits(0).stdout;
        std::fs::write(scratch.path("printed"), printed).unwrap();
        let read = scratch.answer("inspect printed --matrix printed");
        assert_eq!(
            (&read["patterns"], &read["matrices"]),
            (&answer["patterns"], &answer["matrices"])
        );
    }
}
