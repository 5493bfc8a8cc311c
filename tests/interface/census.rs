//! `avoidsat census`

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::SystemTime;

use serde_json::{Value, json};

use crate::common::{BINARY, Run, Scratch, census, have, repository};

fn read(scratch: &Scratch, name: &str) -> String {
    fs::read_to_string(scratch.path(name)).unwrap()
}

fn modified(scratch: &Scratch, name: &str) -> SystemTime {
    fs::metadata(scratch.path(name)).unwrap().modified().unwrap()
}

fn records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn patterns(records: &[Value]) -> Vec<&str> {
    records.iter().map(|record| record["patterns"][0].as_str().unwrap()).collect()
}

/// Compares all that the records say with the brute force. Returns how many values that is.
fn agree_with_reference(records: &[Value]) -> usize {
    let (reference, mut compared) = (census(), 0);
    for record in records {
        let rows: Vec<_> =
            reference.iter().filter(|r| record["patterns"][0] == r.pattern).collect();
        let fixed = rows.iter().all(|row| row.counts.len() == 1);
        assert_eq!(record["verdict"], if fixed { "fixed" } else { "not-fixed" }, "{record}");
        for row in rows {
            let (sat, ex) = (row.counts[0].0, row.counts[row.counts.len() - 1].0);
            for (question, key, value) in
                [("ex", "upper", ex), ("sat", "lower", sat), ("game", "winner", row.winner)]
            {
                let answers = record[question].as_array().into_iter().flatten();
                for answer in answers.filter(|answer| answer["size"] == row.size) {
                    assert_eq!(answer[key], value, "{question} {}: {record}", row.size);
                    compared += 1;
                }
            }
        }
    }
    compared
}

#[test]
fn a_census_agrees_with_brute_force_and_its_certificates_verify() {
    let scratch = Scratch::new();
    let printed = scratch.run("census --shape 2x2 --out out --json --timeout 10m").exits(0).lines();
    assert_eq!(patterns(&printed), ["1", "11", "10/01", "11/10", "11/11"]);
    assert!(printed.iter().all(|line| line["command"] == "census" && line["seconds"].is_number()));
    assert_eq!(agree_with_reference(&records(&read(&scratch, "out/census.jsonl"))), 5 * 6);
    assert_eq!(scratch.run("verify out --json").exits(0).lines().len(), 5 * 9);
    let csv = read(&scratch, "out/census.csv");
    let header = "pattern,shape,ones,verdict,formula,law,board,lighter,heavier,bounded,\
                  bounded_upper,bounded_assumptions,ex_3x3,ex_4x4,sat_3x3,sat_4x4,winner_3x3,winner_4x4,\
                  pattern_lists,lighter_lists,heavier_lists,rules,winner_even_squares";
    assert_eq!(csv.lines().next(), Some(header));
    let last = csv.lines().last().unwrap();
    assert!(last.starts_with("11/11,2x2,4,not-fixed,") && last.contains(",6,9,5,7,1,1,"), "{last}");
}

#[test]
fn the_published_atlas_agrees_with_brute_force() {
    let records = records(&fs::read_to_string(repository("proofs/atlas/census.jsonl")).unwrap());
    assert_eq!(records.len(), 69);
    assert_eq!(agree_with_reference(&records), 69 * 6);
}

#[test]
fn shards_share_the_classes_and_a_last_run_only_gathers() {
    let (scratch, command) = (Scratch::new(), "census --shape 2x3 --only fixed --out out --json");
    let shard =
        |index: usize| scratch.run(&format!("{command} --shard {index}/3")).exits(0).lines();
    let shards: Vec<Value> = (0..3).flat_map(shard).collect();
    assert!(!scratch.path("out/census.csv").exists());
    let proof = "out/certificates/2x2/10-01/fixed/certificate.json";
    let before = modified(&scratch, proof);
    let all = scratch.run(command).exits(0).lines();
    assert_eq!(modified(&scratch, proof), before);
    assert_eq!(shards.len(), 15);
    assert_eq!(BTreeSet::from_iter(patterns(&shards)), BTreeSet::from_iter(patterns(&all)));
    scratch.run(&format!("{command} --shard 3/3")).refused("from 0 to N-1");
}

#[test]
fn a_resumed_census_trusts_only_what_verifies() {
    let (scratch, command) = (Scratch::new(), "census --shape 2x2 --only fixed --out out");
    scratch.run(command).exits(0);
    let table = read(&scratch, "out/census.csv");
    let index = |class: &str| format!("out/certificates/{class}/fixed/certificate.json");
    let lie = read(&scratch, &index("2x2/11-11")).replace("not-fixed", "fixed");
    fs::write(scratch.path(&index("2x2/11-11")), lie).unwrap();
    fs::write(scratch.path(&index("1x2/11")), "{\"form").unwrap();
    // This one verifies, but is about another pattern.
    fs::remove_dir_all(scratch.path("out/certificates/2x2/11-10/fixed")).unwrap();
    scratch.run("fixed 111/111 --cert out/certificates/2x2/11-10/fixed").exits(0);
    scratch.run(command).exits(0);
    assert_eq!(read(&scratch, "out/census.csv"), table);
    scratch.run("verify out").exits(0);
}

#[test]
fn a_killed_census_resumes() {
    let (scratch, line) = (Scratch::new(), "census --shape 2x3 --only fixed --out out --json");
    let mut command = scratch.command(BINARY);
    let mut child = command.args(line.split(' ')).stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    output.nth(3).unwrap().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    let lines = scratch.run(line).exits(0).lines();
    assert_eq!(lines.len(), 15);
    agree_with_reference(&lines);
}

#[test]
fn unknowns_are_retried_only_with_more_time() {
    let (scratch, command) =
        (Scratch::new(), "census --shape 2x2 --exact --only fixed --out out --json");
    let hurried = scratch.run(&format!("{command} --timeout 0")).exits(3).lines();
    assert_eq!(
        (&hurried[0]["verdict"], &hurried[0]["certified"]),
        (&json!("unknown"), &json!(false))
    );
    let attempt = "out/certificates/2x2/10-01/fixed/attempt.json";
    let before = modified(&scratch, attempt);
    scratch.run(&format!("{command} --timeout 0")).exits(3);
    assert_eq!(modified(&scratch, attempt), before);
    assert_eq!(scratch.run(command).exits(0).lines()[0]["verdict"], "fixed");
}

#[test]
fn other_dimensions_and_empty_lines() {
    let scratch = Scratch::new();
    let lines = scratch
        .run("census --shape 1x2x1 --empty-lines --size 2 --out out --json")
        .exits(0)
        .lines();
    assert_eq!(patterns(&lines), ["1//", "10//", "11//"]);
    assert_eq!(lines[2]["ex"][0]["upper"], 4);
    assert!(lines[2].get("bounded").is_none());
}

#[test]
fn bad_requests_are_refused_and_touch_nothing() {
    let scratch = Scratch::new();
    scratch.run("census --shape 6x6 --out out").refused("at most 27 cells");
    scratch.run("census --shape 2x2 --size 3x3x3 --out out").refused("dimension");
    scratch.run("census --shape 2x2x2 --only bounded --out out").refused("two dimensions");
    assert!(!scratch.path("out").exists());
    fs::write(scratch.path("census.csv"), "mine").unwrap();
    scratch.run("census --shape 1x1 --out .").refused("is not a census");
    fs::write(scratch.path("census.json"), "{\"census_format\": 2}").unwrap();
    scratch.run("census --shape 1x1 --out .").refused("has format 2");
    assert_eq!(read(&scratch, "census.csv"), "mine");
}

/// Works the page's controls, and leaves the patterns that each step shows in its title.
const DRIVER: &str = r##"<script>
const shown = () => [...document.querySelectorAll("tbody code")].map((c) => c.textContent).join(" ");
const set = (name, value) => {
  const control = document.querySelector(`[name=${name}]`);
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
  return shown();
};
const sortByOnes = () => (document.querySelectorAll("th button")[1].click(), shown());
const steps = [shown(), set("verdict", "not-fixed"), set("verdict", ""), set("search", "01/11")];
set("search", ""), set("shape", "2×2"), sortByOnes(), steps.push(sortByOnes());
document.querySelector("tbody tr").click();
document.title = [...steps, document.querySelectorAll(".details section").length].join("|");
</script>"##;

#[test]
fn the_atlas_filters_and_sorts_in_a_browser() {
    if !have("chromium") {
        return;
    }
    let scratch = Scratch::new();
    scratch.run("census --shape 2x2 --size 3 --out out").exits(0);
    let page = read(&scratch, "out/atlas.html");
    assert!(!page.contains("http"), "the atlas needs no network");
    fs::write(scratch.path("driven.html"), page + DRIVER).unwrap();
    let mut browser = scratch.command("chromium");
    browser.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
    ]);
    browser.args(["--disable-background-networking", "--disable-component-update", "--dump-dom"]);
    // Chromium's sandbox does not start as root.
    let user = scratch.command("id").arg("-u").output().unwrap().stdout;
    browser.args((user == b"0\n").then_some("--no-sandbox"));
    browser.arg(format!("--user-data-dir={}", scratch.path("profile").display()));
    let dom = Run::from(browser.arg(scratch.path("driven.html")).output().unwrap()).exits(0).stdout;
    let all = "1 11 10/01 11/10 11/11";
    let title = format!("<title>{all}|11/11|{all}|11/10|11/11 11/10 10/01|5</title>");
    assert!(dom.contains(&title), "{:?}", dom.lines().find(|line| line.contains("<title>")));
}
