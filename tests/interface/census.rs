//! `avoidsat census`

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::SystemTime;

use serde_json::{Value, json};

use crate::common::{BINARY, Scratch, census, repository};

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
    let printed = scratch.run("census --shape 2x2 --out out --json --timeout 5m").exits(0).lines();
    assert_eq!(patterns(&printed), ["1", "11", "10/01", "11/10", "11/11"]);
    assert!(printed.iter().all(|line| line["command"] == "census" && line["seconds"].is_number()));
    assert_eq!(agree_with_reference(&records(&read(&scratch, "out/census.jsonl"))), 5 * 6);
    assert_eq!(scratch.run("verify out --json").exits(0).lines().len(), 5 * 18);
    let csv = read(&scratch, "out/census.csv");
    let header = "pattern,shape,ones,verdict,formula,law,board,lighter,heavier,bounded,\
                  bounded_upper,bounded_assumptions,ex_3x3,ex_4x4,sat_3x3,sat_4x4,winner_3x3,winner_4x4,\
                  rules,winner_even_squares,\
                  slope_ex_3xn,intercept_ex_3xn,from_ex_3xn,slope_ex_nx3,intercept_ex_nx3,from_ex_nx3,\
                  slope_sat_3xn,intercept_sat_3xn,from_sat_3xn,slope_sat_nx3,intercept_sat_nx3,from_sat_nx3,\
                  lower_ex,upper_ex,least_ex,lower_sat,upper_sat,least_sat,\
                  growth,lower_order,upper_order,growth_assumptions,winners_3xn,winners_nx3";
    assert_eq!(csv.lines().next(), Some(header));
    let diagonal = csv.lines().nth(3).unwrap();
    assert!(
        diagonal.ends_with(&(",h + w - 1,h + w - 1,1x1".repeat(2) + ",linear,n,n,,[1 2],[1 2]")),
        "{diagonal}"
    );
    let last = csv.lines().last().unwrap();
    assert!(
        last.starts_with("\"[[1,1],[1,1]]\",2x2,4,not-fixed,") && last.contains(",6,9,5,7,1,1,"),
        "{last}"
    );
}

#[test]
fn the_published_atlas_agrees_with_brute_force() {
    let records = records(&fs::read_to_string(repository("proofs/atlas/census.jsonl")).unwrap());
    assert_eq!(records.len(), 69);
    assert_eq!(agree_with_reference(&records), 69 * 6);
}

/// A record's answers, with that about fixed count first.
fn answers(record: &Value) -> Vec<&Value> {
    let members = record.as_object().unwrap().values();
    let inner = members.flat_map(|one| one.as_array().map_or(std::slice::from_ref(one), |all| all));
    [record].into_iter().chain(inner).filter(|one| one.get("certificate").is_some()).collect()
}

#[test]
fn the_arguments_of_each_answer_make_the_same_certificate() {
    let options = "--patterns 101/010 111/101 --size 4 --height 3 --seed 5 --timeout 16";
    let (scratch, elsewhere) = (Scratch::new(), Scratch::new());
    for record in scratch.run(&format!("census {options} --out . --json")).exits(0).lines() {
        assert_eq!(answers(&record).len(), 15);
        for answer in answers(&record) {
            let Some(arguments) = answer["arguments"].as_str() else {
                assert!(record["seconds"].as_f64() >= Some(16.0), "the clock did not end {answer}");
                continue;
            };
            let folder = answer["certificate"].as_str().unwrap();
            let found = elsewhere.run(&format!("{arguments} --cert {folder} --json")).json();
            assert_eq!(elsewhere.certificate(folder), scratch.certificate(folder), "{arguments}");
            if arguments.starts_with("game 111/101 --size 3xn") {
                assert_eq!(found["stopped"], "work");
            }
        }
    }
}

#[test]
fn an_answer_has_no_arguments_if_the_clock_or_another_search_made_it() {
    let (scratch, command) =
        (Scratch::new(), "census --patterns 11/11 --only fixed --out . --json");
    assert_eq!(scratch.run(&format!("{command} --timeout 0")).json().get("arguments"), None);
    let record = scratch.run(command).json();
    assert_eq!(record["arguments"], "fixed 11/11 --work 60");
    assert_eq!(scratch.run(command).json()["arguments"], record["arguments"]);
    let folder = record["certificate"].as_str().unwrap();
    fs::remove_file(scratch.path(folder).join("certificate.json")).unwrap();
    scratch.run(&format!("fixed 11/11 --size 5 --cert {folder}")).exits(0);
    assert_eq!(scratch.run(command).json().get("arguments"), None);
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

#[test]
fn strips_agree_with_brute_force_and_are_asked_only_by_their_own_name() {
    let (scratch, command) = (Scratch::new(), "census --shape 2x2 --out out --json --timeout 10m");
    let (reference, mut compared) = (census(), 0);
    for record in scratch.run(&format!("{command} --only strips")).exits(0).lines() {
        assert!(record.get("ex").is_none());
        for row in reference.iter().filter(|row| record["patterns"][0] == row.pattern) {
            let (height, width) = row.size.split_once('x').unwrap();
            let (sat, ex) = (row.counts[0].0, row.counts[row.counts.len() - 1].0);
            for (key, value) in [("ex_strips", ex), ("sat_strips", sat)] {
                for (axis, size, side, length) in
                    [(0, "3xn", height, width), (1, "nx3", width, height)]
                {
                    let (strip, n) = (&record[key][axis], length.parse::<i64>().unwrap());
                    assert_eq!(strip["size"], size);
                    let number = |key: &str| strip[key].as_i64().unwrap();
                    if side == "3" && n >= number("from") {
                        assert_eq!(number("slope") * n + number("intercept"), value as i64);
                        compared += 1;
                    }
                }
            }
        }
    }
    assert!(compared >= 5 * 4, "{compared}");
    assert!(scratch.path("out/certificates/2x2/11-11/sat-nx3/certificate.json").exists());
    let lines = scratch.run(&format!("{command} --only ex --size 2 --shard 0/1")).exits(0).lines();
    assert!(lines[4].get("ex_strips").is_none());
    let lines =
        scratch.run(&format!("{command} --only strips --height 99 --shard 0/1")).exits(0).lines();
    assert_eq!(lines[4]["ex_strips"][0]["verdict"], "unknown");
    scratch.run(&format!("{command} --height 0")).refused("height is at least 1");
}

#[test]
fn the_atlas_names_the_command_that_makes_it() {
    for options in [
        "--shape 1x1",
        "--shape 1x2 --exact --empty-lines --only ex,strips --size 2..3 --height 2 --timeout 600",
        "--shape 1x1 --only game --size 2x1..3",
    ] {
        let scratch = Scratch::new();
        scratch.run(&format!("census {options} --out out")).exits(0);
        assert!(read(&scratch, "out/atlas.html").contains(&format!("census {options} --out ")));
    }
}

#[test]
fn a_census_of_release_2_opens_whole() {
    let (scratch, frozen) = (Scratch::new(), repository("tests/frozen-census"));
    assert!(scratch.command("cp").arg("-R").arg(&frozen).arg("out").status().unwrap().success());
    assert_eq!(scratch.run("verify out --json").exits(0).lines().len(), 3 * 12);
    // With no time to search, every answer must come from the folder.
    scratch.run("census --shape 2x2 --exact --size 3 --height 2 --timeout 0 --out out").exits(0);
    let before = |name: &str| fs::read_to_string(frozen.join(name)).unwrap();
    let rows = |text: String| -> Vec<std::collections::HashMap<String, String>> {
        csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
    };
    let mut expected = rows(before("census.csv"));
    for row in &mut expected {
        for name in ["pattern", "lighter", "heavier"] {
            let lists = row.remove(&format!("{name}_lists")).unwrap();
            row.insert(name.into(), lists);
        }
        // That release did not ask about growth, and there is no time for it now.
        let growth = ["growth", "lower_order", "upper_order", "growth_assumptions"];
        row.extend(
            growth.map(String::from).into_iter().zip(["unknown", "", "n^2", ""].map(String::from)),
        );
    }
    let mut found = rows(read(&scratch, "out/census.csv"));
    // Nor did it ask for the winners of strips, which a count gives at once.
    let strips = found
        .iter_mut()
        .map(|row| ["winners_2xn", "winners_nx2"].map(|key| row.remove(key).unwrap()));
    assert_eq!(Vec::from_iter(strips), [["[2 1]"; 2], ["[2 1]"; 2], ["?"; 2]]);
    assert_eq!(found, expected);
    for certificate in avoidsat::certificates(&frozen).unwrap() {
        let index = certificate.strip_prefix(&frozen).unwrap().join("certificate.json");
        let index = index.to_str().unwrap();
        assert_eq!(read(&scratch, &format!("out/{index}")), before(index), "{index}");
    }
}
