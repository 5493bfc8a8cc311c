//! Several writers, and readers, in one certificate folder.

use std::fs::{self, File};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Barrier, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use avoidsat::{Answer, Ask, Checker, Encoding, Method, Request, Search, Verdict};

use crate::common::{BINARY, Run, Scratch};
use crate::{ended, wait_until};

fn ex(search: Search) -> Answer {
    search.threads(1).ex(&"11/11".parse().unwrap(), &"5x5".parse().unwrap()).unwrap()
}

/// Saves the answers at one moment, and says of each whether it was accepted.
fn race<const N: usize>(answers: [&Answer; N], folder: &std::path::Path) -> [bool; N] {
    let start = &Barrier::new(N);
    thread::scope(|scope| {
        let save = |answer: &Answer| (start.wait(), answer.save(folder).is_ok()).1;
        answers.map(|answer| scope.spawn(move || save(answer))).map(|t| t.join().unwrap())
    })
}

#[test]
fn an_exact_answer_survives_an_unknown_one() {
    let (scratch, exact) = (Scratch::new(), ex(Search::new()));
    let unknown = ex(Search::new().timeout(Duration::ZERO));
    assert_eq!(unknown.verdict(), Verdict::Unknown);
    for round in 0..30 {
        let folder = scratch.path(&round.to_string());
        assert_eq!(race([&unknown, &exact, &unknown], &folder), [true; 3]);
        assert_eq!(avoidsat::verify(&folder).unwrap().claim_json(), exact.claim_json());
    }
}

#[test]
fn of_two_questions_just_one_is_saved() {
    let (scratch, patterns) = (Scratch::new(), "11".parse().unwrap());
    let answers = ["10", "01"].map(|m| avoidsat::inspect(&patterns, &m.parse().unwrap()).unwrap());
    for round in 0..30 {
        let folder = scratch.path(&round.to_string());
        let saved = race([&answers[0], &answers[1]], &folder);
        assert_ne!(saved[0], saved[1]);
        let winner = &answers[usize::from(saved[1])];
        assert_eq!(avoidsat::verify(&folder).unwrap().claim_json(), winner.claim_json());
    }
}

#[test]
fn proofs_that_replace_each_other_verify_at_every_moment() {
    let (scratch, done) = (Scratch::new(), AtomicBool::new(false));
    let folder = scratch.path("w");
    let request = Request { method: Method::Counter, ..Request::new(Ask::Fixed, ["10/01"]).on(4) };
    let [direct, circuit] = [Encoding::Direct, Encoding::Circuit].map(|encoding| {
        Search::new().threads(1).encoding(encoding).answer(&request).unwrap().single().unwrap()
    });
    direct.save(&folder).unwrap();
    thread::scope(|scope| {
        let reader = scope.spawn(|| {
            while !done.load(Relaxed) {
                avoidsat::verify(&folder).unwrap();
            }
        });
        let good = |_| {
            race([&direct, &circuit], &folder) == [true; 2] && avoidsat::verify(&folder).is_ok()
        };
        let all_good = (0..30).all(good);
        done.store(true, Relaxed);
        reader.join().unwrap();
        assert!(all_good);
    });
    assert_eq!(scratch.names("w").len(), 3, "one certificate, and its two proofs");
}

/// A writer is killed as soon as the lock is seen, so that many die while they hold it.
#[test]
fn hundreds_of_writers_of_which_some_are_killed_keep_the_best_answer() {
    let scratch = Scratch::new();
    let (folders, writers, mut killed) = (10, 24, 0);
    for folder in (0..folders).map(|number| format!("w{number}")) {
        let (lock, saved) = (scratch.path(&folder).join(".avoidsat-lock"), Mutex::new(Vec::new()));
        let write = |number: usize| {
            let how = ["--timeout 0", "--encoding direct", "--timeout 0", "--encoding circuit"];
            let line = format!("ex 11/11 --size 5 --threads 1 --json --cert {folder}");
            let mut child = scratch.start(&format!("{line} {}", how[number % 4]));
            if number % 3 == 1 {
                while !lock.exists() && child.try_wait().unwrap().is_none() {
                    thread::sleep(Duration::from_micros(300));
                }
                child.kill().unwrap();
            }
            let run = ended(child);
            assert!([0, 3, -libc::SIGKILL].contains(&run.code), "{}", run.stderr);
            if run.code >= 0 && run.json().get("certificate").is_some() {
                saved.lock().unwrap().push(run.json());
            }
            usize::from(run.code < 0)
        };
        killed += thread::scope(|scope| {
            let all: Vec<_> =
                (0..writers).map(|number| scope.spawn(move || write(number))).collect();
            all.into_iter().map(|writer| writer.join().unwrap()).sum::<usize>()
        });
        let (claim, saved) =
            (scratch.answer(&format!("verify {folder}")), saved.into_inner().unwrap());
        assert!(saved.iter().any(|answer| answer["verdict"] == "exact"));
        assert_eq!((&claim["claim"]["lower"], &claim["claim"]["upper"]), (&12.into(), &12.into()));
    }
    assert!(killed > 0);
}

/// The token of a holder on another machine, which no file lock protects.
fn foreign_lock(scratch: &Scratch) -> File {
    fs::create_dir_all(scratch.path("w/.avoidsat-lock")).unwrap();
    File::create(scratch.path("w/.avoidsat-lock/elsewhere")).unwrap()
}

#[test]
fn a_silent_holder_on_another_machine_loses_the_lock() {
    let scratch = Scratch::new();
    let (_token, began) = (foreign_lock(&scratch), Instant::now());
    let mut command = scratch.command(BINARY);
    command.args("inspect 11 --matrix 10 --cert w".split(' ')).env("AVOIDSAT_LOCK_SECONDS", "1");
    Run::from(command.output().unwrap()).exits(0);
    assert!(began.elapsed() >= Duration::from_secs(1));
    assert_eq!(scratch.names("w"), ["certificate.json".to_owned()].into());
}

#[test]
fn a_writer_whose_time_runs_out_at_the_lock_saves_beside_it() {
    let (scratch, answer) = (Scratch::new(), ex(Search::new()));
    foreign_lock(&scratch).write_all(b".").unwrap();
    let hurried = Checker::new().timeout(Duration::ZERO);
    assert_eq!(hurried.save(&answer, scratch.path("w")).unwrap(), scratch.path("w/also-1"));
    assert!(scratch.path("w/.avoidsat-lock/elsewhere").exists());
    scratch.run("verify w").exits(0);
}

#[test]
fn a_search_keeps_the_proofs_that_it_draws_on_while_they_are_replaced() {
    let scratch = Scratch::new();
    scratch.run("fixed 10/01 --cert all/theorem").exits(0);
    // The second answer has to wait for this lock, after `--using` has been checked.
    fs::create_dir_all(scratch.path("all/7x7/.avoidsat-lock")).unwrap();
    File::create(scratch.path("all/7x7/.avoidsat-lock/elsewhere")).unwrap();
    let child = scratch.start("fixed 10/01 --size 6..7 --using all --cert all --json");
    wait_until(|| scratch.path("all/6x6/certificate.json").exists());
    fs::remove_dir_all(scratch.path("all/theorem")).unwrap();
    fs::remove_file(scratch.path("all/7x7/.avoidsat-lock/elsewhere")).unwrap();
    ended(child).exits(0);
    assert_eq!(scratch.names("all"), ["6x6", "7x7"].map(String::from).into());
    assert_eq!(scratch.run("verify all --json").exits(0).lines().len(), 2);
}
