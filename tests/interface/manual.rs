//! Runs the `console` examples of the README and the manual.
//!
//! A line `$ COMMAND` is run by `sh`, and the lines after it are its output, where `...` stands for
//! any lines. Standard error is compared only if the example shows some. Each page has one folder.

use std::path::Path;
use std::{env, fs};

use crate::common::{BINARY, Run, Scratch, have, repository};

const OUTSIDE_PROGRAMS: [&str; 4] = ["cadical", "depqbf", "parallel", "rate"];

fn examples(page: &str) -> Vec<(String, Vec<&str>)> {
    let (mut found, mut inside) = (Vec::<(String, Vec<&str>)>::new(), false);
    for line in page.lines() {
        if line.starts_with("```") {
            inside = line == "```console";
        } else if let Some(command) = line.strip_prefix("$ ").filter(|_| inside) {
            found.push((command.into(), Vec::new()));
        } else if inside {
            let (command, output) = found.last_mut().expect("a console block starts with `$ `");
            match command.ends_with('\\') {
                true => *command += &format!("\n{line}"),
                false => output.push(line),
            }
        }
    }
    found
}

/// The lines to compare: without times, trailing spaces, and blank lines at either end.
fn comparable<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let timeless = |line: &str| match line.split_once("\"seconds\":") {
        Some((before, after)) => {
            format!(
                "{before}{}",
                after.trim_start_matches(|c: char| c == '.' || c.is_ascii_digit())
            )
        }
        None => line.trim_end().into(),
    };
    let text = lines.into_iter().map(timeless).collect::<Vec<_>>().join("\n");
    text.trim_matches('\n').lines().map(String::from).collect()
}

fn matches(expected: &[String], actual: &[String]) -> bool {
    match expected.split_first() {
        None => actual.is_empty(),
        Some((first, rest)) if first.trim() == "..." => {
            (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..]))
        }
        Some((first, rest)) => actual.first() == Some(first) && matches(rest, &actual[1..]),
    }
}

fn agrees(expected: &[&str], run: &Run) -> bool {
    let (errors, output): (Vec<&str>, Vec<&str>) =
        expected.iter().partition(|line| line.starts_with("avoidsat: "));
    // Progress depends on the machine's speed.
    let said = comparable(run.stderr.lines().filter(|line| !line.starts_with("avoidsat: [")));
    let refused = run.code == 2 && errors.is_empty();
    let printed = if refused { said.clone() } else { comparable(run.stdout.lines()) };
    matches(&comparable(output), &printed)
        && comparable(errors).iter().all(|line| said.contains(line))
}

/// The examples of a page that do not do what it says.
fn faults(page: &Path) -> Vec<String> {
    let (text, scratch) = (fs::read_to_string(page).unwrap(), Scratch::new());
    let inherited = env::var_os("PATH").unwrap_or_default();
    let ours = Path::new(BINARY).parent().unwrap().to_owned();
    let path = env::join_paths([ours].into_iter().chain(env::split_paths(&inherited))).unwrap();
    let (mut faults, mut code) = (Vec::new(), 0);
    for (command, expected) in examples(&text) {
        let mut programs = command.split('|').filter_map(|part| part.split_whitespace().next());
        if programs.any(|program| OUTSIDE_PROGRAMS.contains(&program) && !have(program)) {
            break;
        }
        let mut shell = scratch.command("sh");
        shell.arg("-c").arg(format!("(exit {code}); {command}")).env("PATH", &path);
        let run = Run::from(shell.output().unwrap());
        if !agrees(&expected, &run) {
            faults.push(format!("{}\n$ {command}\n{}{}", page.display(), run.stdout, run.stderr));
        }
        code = run.code;
    }
    faults
}

#[test]
fn the_examples_are_true() {
    let files = ["docs", "."].into_iter().flat_map(|name| fs::read_dir(repository(name)).unwrap());
    let pages = files.map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    let faults: Vec<String> = pages.flat_map(|page| faults(&page)).collect();
    assert!(faults.is_empty(), "these print something else:\n\n{}", faults.join("\n"));
}

#[test]
fn a_false_example_is_noticed() {
    let scratch = Scratch::new();
    let page = "```console\n$ avoidsat draw perm:21 --format inline\n10/01\n\
                $ avoidsat draw 2\n$ echo $?\n2\n$ avoidsat draw perm:21\n...\n  1 .\n```\n";
    fs::write(scratch.path("page.md"), page).unwrap();
    let faults = faults(&scratch.path("page.md"));
    assert_eq!(faults.len(), 2, "{faults:?}");
    assert!(faults[0].ends_with("01/10\n") && faults[1].contains("$ avoidsat draw 2\n"));
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(page: &str) -> Vec<String> {
    let headings = page.lines().filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).collect()
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_leads_somewhere() {
    let results = fs::read_dir(repository("proofs")).unwrap().map(|entry| entry.unwrap().path());
    let folders = [".", "docs", "encodings", "lean", "proofs"].map(repository).into_iter();
    let files = folders.chain(results).flat_map(fs::read_dir).flatten();
    let pages = files.map(|entry| entry.unwrap().path());
    let mut broken = Vec::new();
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor =
                || anchors(&fs::read_to_string(&target).unwrap()).contains(&anchor.into());
            if !(target.exists() && (anchor.is_empty() || has_anchor())) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
