//! What programs print. `tests/data/inputs/README.md` says where the samples come from.

use std::fs;

use crate::common::{Scratch, repository};
use crate::{agrees, outcome, read};

#[test]
fn what_programs_print_is_read_or_refused_in_files_and_as_arguments() {
    let (scratch, mut count, mut failures) = (Scratch::new(), 0, String::new());
    for file in fs::read_dir(repository("tests/data/inputs/printed")).unwrap() {
        for sample in fs::read_to_string(file.unwrap().path()).unwrap().split("==== ").skip(1) {
            let (title, text) = sample.split_once('\n').unwrap();
            let expected = title.split_once(" ==> ").unwrap().1;
            let windows = text.replace('\n', "\r\n");
            let found = [
                read(&scratch, text),
                read(&scratch, &windows),
                outcome(text.trim_end_matches('\n')),
            ];
            if let Some(found) = found.iter().find(|found| !agrees(found, expected)) {
                failures += &format!("{sample}gave {found}\n\n");
            }
            count += 1;
        }
    }
    assert!(failures.is_empty(), "{failures}");
    assert!(count > 200, "{count}");
}

#[test]
fn text_that_touches_a_matrix_is_not_dropped() {
    for (name, expected) in [
        ("sage-list", "10/01 01/10"),
        ("octave-columns", "101110/010011"),
        ("pandas-index", "101/010"),
        ("matrixform-prefix", "101/010"),
        ("matrix-market", "101/010"),
        ("transpose-prefix", "!`Transpose` comes before the matrix"),
        ("complement-prefix", "!`1 - np.array` comes before the matrix"),
    ] {
        let found =
            outcome(repository(&format!("tests/data/inputs/faults/{name}.txt")).to_str().unwrap());
        assert!(agrees(&found, expected), "{name}: {found}");
    }
}

#[test]
fn arguments_take_the_forms_of_files() {
    for (argument, expected) in [
        ("Matrix([[1,0],[0,1]])", "10/01"),
        ("perm:[2,4,1,3]", "0100/0001/1000/0010"),
        ("perm:{2, 1}", "01/10"),
        ("perm:2 1", "01/10"),
        ("perm:[2, 1] perm:12 11/10", "01/10 10/01 11/10"),
        ("x.x/.xx", "101/011"),
        ("P = [1 0; 0 1]", "10/01"),
        (r"$\begin{pmatrix} 1 & 0 \end{pmatrix}$", "10"),
        ("perm:(1,2,3)", "!could be a cycle"),
        ("np.array([[1,1],[0,1]]).T", "!`T` follows the matrix"),
        ("pattern (1).txt", "!there is no file"),
        ("my pattern", "!there is no file"),
        ("x", "!there is no file"),
    ] {
        let found = outcome(argument);
        assert!(agrees(&found, expected), "{argument}: {found}");
    }
}

#[test]
fn a_file_with_two_meanings_shows_both_and_a_prefix_chooses() {
    for (name, prefix, meant, other) in [
        ("pandas-noindex.csv", "header:", "11/11", "01/11/11"),
        ("pandas-noheader.csv", "labels:", "11/11", "011/111"),
        ("pandas-dict.txt", "columns:", "101/011", "10/01/11"),
        ("row-col-list.csv", "places:", "10/01", "00/11"),
    ] {
        let path = repository(&format!("tests/data/inputs/faults/{name}"));
        let refusal = outcome(path.to_str().unwrap());
        assert!(agrees(&refusal, &format!("!`{prefix}` gives {meant} ")), "{refusal}");
        assert!(agrees(&refusal, &format!("!` gives {other} ")), "{refusal}");
        assert_eq!(outcome(&format!("{prefix}{}", path.display())), meant);
    }
}

#[test]
fn files_as_people_save_them_are_read() {
    for (name, meant) in [
        ("pandas-resaved.csv", "101/011"),
        ("star-rulers.txt", "101/011"),
        ("blanks-in-brackets.txt", "110/011"),
        ("size-line.txt", "101/011"),
        ("bold-table.md", "101/011"),
        ("short-rows.tex", "100/001/010"),
        ("spaced-blanks.tex", "101/010"),
    ] {
        let path = repository(&format!("tests/data/inputs/faults/{name}"));
        assert_eq!(outcome(path.to_str().unwrap()), meant, "{name}");
    }
}

/// `tests/atlas/reading.js` gives the same cases to the atlas's search box.
#[test]
fn the_cases_shared_with_the_atlas() {
    let cases = fs::read_to_string(repository("tests/data/inputs/typed/cases.jsonl")).unwrap();
    let mut failures = Vec::new();
    for line in cases.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let found = outcome(case["text"].as_str().unwrap());
        if !agrees(&found, case["result"].as_str().unwrap()) {
            failures.push(format!("{line}\ngave {found}"));
        }
    }
    assert!(cases.lines().count() > 50 && failures.is_empty(), "{}", failures.join("\n"));
}
