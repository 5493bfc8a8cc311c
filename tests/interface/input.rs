//! Patterns and matrices, as arguments and in files.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::common::{BINARY, Run, Scratch, repository};

fn inspect(pattern: &str) -> Run {
    Scratch::new().run_args(&["inspect", pattern, "--matrix", "0", "--json"])
}

fn piped(scratch: &Scratch, line: &str, input: &[u8]) -> Run {
    let mut command = scratch.command(BINARY);
    command.args(line.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap().into()
}

#[test]
fn every_sample_is_the_same_pattern() {
    let files = fs::read_dir(repository("tests/data/inputs")).unwrap().map(|e| e.unwrap().path());
    let samples: Vec<_> = files.filter(|f| f.extension().is_some_and(|e| e != "md")).collect();
    assert_eq!(samples.len(), 14);
    for sample in samples {
        let answer = inspect(sample.to_str().unwrap()).exits(0).json();
        assert_eq!(answer["patterns"], json!(["101/011"]), "{}", sample.display());
    }
}

#[test]
fn ambiguous_samples_are_refused_with_their_cause() {
    for (name, cause) in [
        ("ragged", "row 2 has 2 entries, row 1 has 3"),
        ("entry-two", "row 2, column 2 holds `2`; entries must be 0 or 1"),
        ("all-zeros", "the pattern has no 1"),
        ("empty", "the file is empty"),
    ] {
        let path = repository(&format!("tests/data/inputs/ambiguous/{name}.txt"));
        inspect(path.to_str().unwrap()).refused(cause);
    }
}

#[test]
fn a_slip_is_a_notation_error_and_a_missing_file_a_file_error() {
    for (argument, cause) in [
        ("2413", "write perm:2413"),
        ("2,4,1,3", "write perm:2,4,1,3"),
        ("102/010", "row 1, column 3 holds `2`"),
        ("1O1/010", "row 1, column 2 holds `O`"),
        ("101\\010", "row 1, column 4"),
        ("101/01", "ragged"),
        ("", "the matrix is empty"),
        ("prem:2413", "`prem:` names no pattern"),
        ("perm:2414", "not a permutation"),
        ("pattern.txt", "there is no file pattern.txt"),
        ("2024/101010.csv", "there is no file"),
        ("./x", "there is no file"),
        (".", "is a folder"),
    ] {
        inspect(argument).refused(cause);
    }
}

#[test]
fn looser_forms_work_inline() {
    for argument in ["[[1, 0, 1], [0, 1, 1]]", "1 0 1; 0 1 1", "1,0,1/0,1,1", "101\n011"] {
        assert_eq!(inspect(argument).exits(0).json()["patterns"], json!(["101/011"]));
    }
}

#[test]
fn an_answer_can_be_piped_back_in() {
    let scratch = Scratch::new();
    let answer = scratch.run("inspect 10/01 111 --matrix 110/100/000 --json --cert saved").exits(0);
    let again = piped(&scratch, "inspect - --matrix - --json", answer.stdout.as_bytes()).exits(0);
    let from_folder = scratch.answer("inspect saved --matrix saved");
    for key in ["patterns", "matrices", "open"] {
        assert_eq!(again.json()[key], answer.json()[key]);
        assert_eq!(from_folder[key], answer.json()[key]);
    }
}

#[test]
fn a_printed_answer_gives_its_pattern_or_its_matrices() {
    let scratch = Scratch::new();
    let printed = scratch.run("inspect 10/01 --matrix 101/110/000").exits(0).stdout;
    let again = piped(&scratch, "inspect - --matrix -", printed.as_bytes()).exits(0);
    assert_eq!(again.stdout, printed);
}

#[test]
fn one_of_several_matrices_must_be_chosen() {
    let scratch = Scratch::new();
    scratch.run("draw 11/10 01/11 --figure both.tex").exits(0);
    scratch.run("inspect 10/01 --matrix both.tex").refused("holds 2 matrices; choose one");
    assert_eq!(scratch.answer("inspect 10/01 --matrix both.tex#2")["matrices"], json!(["01/11"]));
    scratch.run("inspect 10/01 --matrix both.tex#3").refused("holds matrices 1 to 2");
}

#[test]
fn a_huge_file_is_refused() {
    let scratch = Scratch::new();
    fs::File::create(scratch.path("huge")).unwrap().set_len(1 << 30).unwrap();
    scratch.run("draw huge").refused("larger than the limit of 16 MiB");
}
