//! `split`, `work` and `collect`

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::common::{Scratch, have, repository};

pub const REFUTABLE: &str = "heavier 11/11 --size 5 --weight 12";

pub fn split(query: &str, cubes: usize) -> Scratch {
    let scratch = Scratch::new();
    assert_eq!(scratch.answer(&format!("split {query} --cubes {cubes} --job j"))["cubes"], cubes);
    scratch
}

impl Scratch {
    pub fn work(&self, cubes: impl IntoIterator<Item = usize>) {
        cubes.into_iter().for_each(|cube| drop(self.answer(&format!("work j {cube}"))));
    }

    /// What `collect` says is missing, where it must not come to a verdict.
    pub fn missing(&self) -> Value {
        let answer = self.run("collect j --json").exits(3).json();
        assert_eq!((&answer["verdict"], &answer["certified"]), (&json!("unknown"), &json!(false)));
        answer["missing"].clone()
    }

    fn result(&self, cube: usize) -> PathBuf {
        let files = fs::read_dir(self.path("j/results")).unwrap().map(|entry| entry.unwrap());
        let mut own =
            files.filter(|f| f.file_name().to_str().unwrap().starts_with(&format!("cube-{cube}-")));
        own.next().unwrap().path()
    }

    fn edit_job(&self, edit: impl FnOnce(&mut Value)) {
        let mut job = serde_json::from_str(&self.read("j/job.json")).unwrap();
        edit(&mut job);
        self.put("j/job.json", job.to_string());
    }
}

#[test]
fn a_job_ends_in_a_certificate_and_a_missing_cube_is_named() {
    let scratch = split(REFUTABLE, 5);
    scratch.work([0, 1, 4]);
    assert_eq!(scratch.missing(), json!([2, 3]));
    assert!(scratch.run("collect j").stdout.contains("Missing cubes: 2-3."));
    assert_eq!(scratch.run("work j --list").stdout, "2\n3\n");
    assert_eq!(scratch.answer("work j 1")["solved"], false);
    scratch.work([2]);
    scratch.answer("work j 3 --solver varisat");
    fs::rename(scratch.path("j"), scratch.path("moved")).unwrap();
    let answer = scratch.answer("collect moved --cert c");
    assert_eq!((&answer["verdict"], &answer["missing"]), (&json!("unsatisfiable"), &json!([])));
    fs::remove_dir_all(scratch.path("moved")).unwrap();
    scratch.run("verify c").exits(0);
    if have("rate") {
        assert_eq!(scratch.rate_accepts("c"), 6);
    }
    fn cubes(certificate: &mut Value) -> &mut Vec<Value> {
        certificate["steps"][0]["refuted"]["refutation"]["cubes"].as_array_mut().unwrap()
    }
    scratch.rejects("c", "do not cover all cases", |c, _| drop(cubes(c).pop()));
    scratch.rejects("c", "cube 0", |c, _| cubes(c)[0]["literals"] = json!([]));
    scratch.rejects("c", "not in the formula", |c, _| cubes(c)[0]["literals"] = json!([9999]));
}

#[test]
fn one_cube_is_the_whole_query() {
    let scratch = split(REFUTABLE, 1);
    scratch.work([0]);
    assert_eq!(scratch.answer("collect j --cert c")["verdict"], "unsatisfiable");
    scratch.run("verify c").exits(0);
}

#[test]
fn one_satisfiable_cube_settles_the_query() {
    let scratch = split("heavier 11/11 --size 5 --weight 11", 4);
    let verdict = |cube: usize| scratch.answer(&format!("work j {cube}"))["verdict"].clone();
    let found = (0..3).find(|&cube| verdict(cube) == "satisfiable").unwrap();
    assert_eq!((verdict(found), verdict(3)), (json!("satisfiable"), json!("skipped")));
    assert_eq!(scratch.run("work j --list").stdout, "");
    assert_eq!(scratch.answer("collect j --cert c")["verdict"], "satisfiable");
    scratch.run("verify c").exits(0);
    scratch.put(&format!("j/results/cube-{found}.matrix"), "11111/11111/11111/11111/11111");
    scratch.rejected("collect j", &format!("cube {found}: "));
    assert_eq!(verdict(found), "satisfiable");
}

#[test]
fn swapped_and_damaged_proofs_are_named_and_can_be_redone() {
    let scratch = split(REFUTABLE, 4);
    scratch.work(0..4);
    let [first, second, third] = [0, 1, 2].map(|cube| scratch.result(cube));
    let [a, b, c] = [&first, &second, &third].map(|path| fs::read(path).unwrap());
    for (path, bytes) in [(first, &b[..]), (second, &a), (third, &c[..c.len() / 2])] {
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(scratch.rejected("collect j --cert c", "cube 1: ")["rejected"], json!([0, 1, 2]));
    assert!(!scratch.path("c/certificate.json").exists());
    scratch.work(0..3);
    assert_eq!(scratch.answer("collect j")["verdict"], "unsatisfiable");
}

#[test]
fn an_edited_job_is_caught() {
    let scratch = split(REFUTABLE, 4);
    scratch.work(0..4);
    let original = scratch.read("j/job.json");
    let edited = |edit: fn(&mut Value)| {
        scratch.put("j/job.json", &original);
        scratch.edit_job(edit);
    };
    edited(|job| drop(job["cubes"].as_array_mut().unwrap().pop()));
    scratch.rejected("collect j", "the cubes do not cover the case");
    edited(|job| job["statement"]["query"]["goal"]["heavier"] = json!(11));
    scratch.rejected("collect j", "job.json has been edited");
    scratch.rejected("work j 0", "job.json has been edited");
    edited(|job| job["cubes"][0] = json!([i32::MIN]));
    scratch.run("work j 0").refused("cube 0 names a variable that is not in the formula");
    edited(|job| job["cubes"] = json!([]));
    scratch.run("collect j").refused("no cubes");
    edited(|job| job["format"] = json!(2));
    scratch.run("collect j").refused("the job has format 2");
}

#[test]
fn a_cube_that_times_out_is_split_again() {
    let scratch = split(REFUTABLE, 3);
    scratch.work([0]);
    assert_eq!(scratch.run("work j 1 --timeout 0 --json").exits(3).json()["verdict"], "unknown");
    scratch.run("split --job j --again 0 --cubes 2").refused("cube 0 is not missing");
    assert_eq!(scratch.answer("split --job j --again 1 --cubes 2")["cubes"], 5);
    assert_eq!(scratch.missing(), json!([2, 3, 4]));
    assert_eq!(scratch.answer("work j 1")["verdict"], "skipped");
    scratch.work([3]);
    assert_eq!(scratch.answer("split --job j --again --cubes 2")["added"], 4);
    scratch.work(5..9);
    assert_eq!(scratch.answer("collect j --cert c")["verdict"], "unsatisfiable");
    scratch.run("verify c").exits(0);
}

#[test]
fn a_late_result_of_a_cube_that_was_split_still_counts() {
    let scratch = split(REFUTABLE, 2);
    scratch.work(0..2);
    let late = scratch.result(1);
    fs::rename(&late, scratch.path("aside")).unwrap();
    scratch.answer("split --job j --again --cubes 3");
    scratch.work([2]);
    fs::rename(scratch.path("aside"), late).unwrap();
    assert_eq!(scratch.answer("work j 3")["verdict"], "skipped");
    assert_eq!(scratch.answer("collect j")["verdict"], "unsatisfiable");
}

#[test]
fn a_full_disk_is_an_error_and_leaves_no_result() {
    let scratch = split(REFUTABLE, 1);
    let cramped = |line: &str| scratch.sh(&format!("trap '' XFSZ; ulimit -f 1; \"$A\" {line}"));
    cramped("work j 0").refused("cannot write");
    assert_eq!(fs::read_dir(scratch.path("j/results")).unwrap().count(), 0);
    assert_eq!(scratch.missing(), json!([0]));
    scratch.work([0]);
    cramped("collect j --cert c").refused("cannot write");
    assert!(!scratch.path("c/certificate.json").exists());
}

#[test]
fn bad_requests_are_refused() {
    let scratch = split(REFUTABLE, 2);
    scratch.run("work j 2").refused("there is no cube 2: they are 0 to 1");
    scratch.run("work . 0").refused("no job folder");
    scratch.run(&format!("split {REFUTABLE} --cubes 2 --job j")).refused("already holds a job");
    scratch.run(&format!("split {REFUTABLE} --cubes 2 --job .")).refused("is not empty");
    scratch.run(&format!("split {REFUTABLE} --cubes 0 --job k")).refused("--cubes");
    scratch.run("split game 11/11 --size 3 --cubes 2 --job k").refused("can only be exported");
}

/// The folder has a cube that is done, one that was split again, and one part that is missing.
#[test]
fn a_frozen_job_can_still_be_finished() {
    let scratch = Scratch::new();
    let copied =
        scratch.command("cp").arg("-R").arg(repository("tests/frozen-job")).arg("j").status();
    assert!(copied.unwrap().success());
    assert_eq!(scratch.missing(), json!([3]));
    scratch.sh("AVOIDSAT=\"$A\" sh j/work.sh 3").exits(0);
    assert_eq!(scratch.answer("collect j")["verdict"], "unsatisfiable");
}
