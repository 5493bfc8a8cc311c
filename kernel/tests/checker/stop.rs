//! The stop token, and the checks that it ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde_json::json;

use avoidsat_kernel::ErrorKind::Stopped;
use avoidsat_kernel::encode::extremal::Shortcuts;
use avoidsat_kernel::encode::law::{Blocked, Signals};
use avoidsat_kernel::encode::{Cnf, Query};
use avoidsat_kernel::lrat;
use avoidsat_kernel::lrat::{dimacs, read::Reader};
use avoidsat_kernel::matrix::{Family, Matrix, copies};
use avoidsat_kernel::stop::{Gauge, Stop};

use crate::support::*;
use crate::{fixed, game, query, weights};

const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);

#[derive(Debug)]
struct Left(u64);

impl Gauge for Left {
    fn bytes_left(&self, _: Instant) -> u64 {
        self.0
    }
}

fn raised() -> Stop {
    Stop::following(Arc::new(AtomicBool::new(true)))
}

#[test]
fn a_flag_reaches_clones_and_children_but_not_parents() {
    let flag = Arc::new(AtomicBool::new(false));
    let parent = Stop::following(Arc::clone(&flag));
    let (first, second) = (parent.child(), parent.child());
    first.clone().raise();
    assert_fails(first.poll(), Stopped, "interrupted");
    assert_eq!((parent.poll(), second.poll()), (Ok(()), Ok(())));
    flag.store(true, Relaxed);
    assert_fails(second.child().flag_only().poll(), Stopped, "interrupted");
}

#[test]
fn the_earliest_deadline_counts() {
    assert_eq!(never().within(YEAR).poll(), Ok(()));
    assert_eq!(never().within(Duration::MAX).time_left(), None);
    let late = never().within(Duration::ZERO);
    for stop in [late.within(YEAR), late.within(Duration::MAX), late.child()] {
        assert_fails(stop.poll(), Stopped, "time ran out");
        assert_eq!(stop.time_left(), Some(Duration::ZERO));
    }
    assert_eq!(late.flag_only().poll(), Ok(()));
}

#[test]
fn a_want_of_memory_stops_and_is_remembered() {
    let stop = never().gauged_by(Left(100));
    assert_eq!((stop.poll(), stop.require_memory(100), stop.memory_left()), (Ok(()), Ok(()), 100));
    assert!(!stop.ran_out_of_memory());
    assert_fails(stop.child().require_memory(101), Stopped, "the memory limit was reached");
    assert!(stop.ran_out_of_memory());
    assert_eq!(never().gauged_by(Left(0)).flag_only().poll(), Ok(()));
}

#[test]
fn a_stopped_check_gives_no_verdict_and_says_why() {
    let stops = [
        (raised(), "interrupted"),
        (never().within(Duration::ZERO), "time ran out"),
        (never().gauged_by(Left(0)), "the memory limit was reached"),
    ];
    let (steps, rank) = (weights::arithmetic(), weights::by_rank());
    for good in [query::unsatisfiable(), fixed::always(), steps, rank, game::by_table()] {
        for (stop, reason) in &stops {
            assert_fails(good.verify(stop), Stopped, reason);
        }
    }
}

#[test]
fn long_loops_poll() {
    let (family, board, stop): (Family, _, _) = (parse("11/11"), parse("60x60"), &raised());
    let empty = Matrix::from_fn(&board, |_| false).unwrap();
    assert_fails(family.survey(&empty, stop), Stopped, "interrupted");
    assert_fails(copies(&family, &board, stop, |_| {}), Stopped, "interrupted");
    assert_fails(dimacs::read(&b"p cnf 1 1\n1 0\n"[..], stop), Stopped, "interrupted");
    // The pattern does not fit, so all the work is the counter's.
    let counting: Query = typed(&query("1x1000", json!({"heavier": 500})));
    assert_fails(counting.encode(&family, &parse("1x1000"), stop), Stopped, "interrupted");
}

#[test]
fn folding_a_large_pattern_polls() {
    let family: Family = parse(&["1".repeat(12).as_str(); 12].join("/"));
    let folds = folds_in_order(&family);
    let fold = |stop| Blocked::new(&mut Signals::default(), &family, &folds, true, &stop).map(drop);
    assert_eq!(fold(never()), Ok(()));
    assert_fails(fold(raised()), Stopped, "interrupted");
}

/// Has memory left for so many polls.
#[derive(Debug)]
struct Polls(AtomicU64);

impl Gauge for Polls {
    fn bytes_left(&self, _: Instant) -> u64 {
        self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).unwrap_or(0)
    }
}

#[test]
fn one_long_proof_step_polls() {
    let mut cnf = Cnf::with_variables(1000);
    cnf.push(&Vec::from_iter(1..=1000));
    cnf.push(&[-1]);
    let lemma = itertools::join(2..=1000, " ");
    let proof = format!("3 {lemma} 0 {}2 0", "1 ".repeat(5000));
    let (proof, stop) =
        (&mut Reader::new(proof.as_bytes(), false), never().gauged_by(Polls(2.into())));
    assert_fails(lrat::check(&cnf, &[], proof, &stop), Stopped, "memory");
}

#[test]
fn symmetries_that_add_no_clause_poll() {
    let identity = json!({"axes": [0, 1], "flipped": [false, false]});
    let shortcuts: Shortcuts = typed(&json!({"symmetries": vec![identity; 1000]}));
    let query = typed(&query("1x100", json!({"heavier": 0})));
    let formula = shortcuts.encode(&query, &parse("1/1"), &parse("1x100"), &raised());
    assert_fails(formula, Stopped, "interrupted");
}

#[test]
fn lists_of_small_checks_poll() {
    for good in [game::by_table(), crate::bounded::witnessed()] {
        let many = good.set("/steps", vec![good.get("/steps/0"); 5000]).accepted();
        assert_fails(many.verify(&raised()), Stopped, "interrupted");
    }
}
