use std::time::Duration;

use super::plan::Planner;
use super::{cover, scripts};
use crate::ErrorKind;
use crate::encode::{Cnf, Formula, Goal, Lit};
use crate::lrat::{Cube, cube_negations};
use crate::rules::{Memo, Session};
use crate::solve::choices::{self, Encoding};
use crate::solve::{Context, Outcome, Tuning};
use crate::stop::Stop;

fn context(threads: usize) -> Context {
    Context { threads, ..crate::oracle::context() }
}

/// More than `weight` ones and no 2x2 block of them.
fn heavier(size: &str, weight: usize) -> Formula {
    let (family, board) = ("11/11".parse().unwrap(), size.parse().unwrap());
    let query =
        choices::query(&family, &board, Goal::Heavier(weight), Encoding::Auto, &Stop::default())
            .unwrap();
    query.encode(&family, &board, &Stop::default()).unwrap()
}

#[test]
fn threads_give_one_proof_that_a_fresh_checker_accepts() {
    for (size, weight, threads) in [("3x3", 6, 2), ("6x6", 16, 2), ("6x6", 16, 5)] {
        let formula = heavier(size, weight);
        let outcome = context(threads).solve_hard("p", &formula, &Tuning::default());
        let Ok(Outcome::Refuted(refutation)) = outcome else { panic!("{outcome:?}") };
        Session::new(&Memo::default(), &Stop::default())
            .refuted("p", &formula, &refutation)
            .unwrap();
    }
}

#[test]
fn threads_find_models() {
    for (size, weight) in [("4x4", 8), ("10x10", 33), ("11x11", 37)] {
        let formula = heavier(size, weight);
        let outcome = context(3).solve_hard("p", &formula, &Tuning::default());
        let Ok(Outcome::Model(model)) = outcome else { panic!("{outcome:?}") };
        assert!(formula.cnf.clauses().all(|clause| clause.iter().any(|&lit| model.value(lit))));
    }
}

#[test]
fn threads_stop_at_their_limits() {
    let (formula, context) = (heavier("10x10", 34), context(3));
    let limited = Tuning { conflicts: Some(5000), options: &[] };
    let hurried = context.with_stop(context.stop.within(Duration::from_millis(400)));
    for (context, tuning, why) in
        [(&context, limited, "its limit"), (&hurried, Tuning::default(), "time")]
    {
        let error = context.solve_hard("p", &formula, &tuning).unwrap_err();
        assert!(error.kind() == ErrorKind::Stopped && error.to_string().contains(why), "{error}");
    }
}

fn covered(cnf: &Cnf, cubes: Vec<Vec<Lit>>) -> crate::error::Result<()> {
    let cube = |literals| Cube { literals, proof: "unread.zst".parse().unwrap() };
    let (cubes, stop): (Vec<_>, _) = (cubes.into_iter().map(cube).collect(), Stop::default());
    let proof = cover::prove(cnf, &cubes, &stop)?;
    Session::new(&Memo::default(), &stop).refuted_under(cnf, &cube_negations(&cubes), &proof)
}

#[test]
fn planned_cubes_cover_all_cases_and_none_is_spare() {
    for (size, weight, count) in [("2x2", 2, 1), ("3x3", 6, 13), ("4x4", 8, 7), ("7x7", 21, 6)] {
        let (cnf, context) = (heavier(size, weight).cnf, context(1));
        let cubes = Planner::new(&context, &cnf).unwrap().divide(&[], count).unwrap();
        assert_eq!(cubes.len(), count);
        assert_eq!(covered(&cnf, cubes.clone()), Ok(()));
        for gone in 0..count {
            assert!(covered(&cnf, [&cubes[..gone], &cubes[gone + 1..]].concat()).is_err());
        }
    }
}

#[test]
fn planning_ends_when_the_variables_run_out() {
    let (cnf, context) = (Cnf::with_variables(3), context(1));
    assert_eq!(Planner::new(&context, &cnf).unwrap().divide(&[2], 100).unwrap().len(), 4);
}

#[test]
fn quoted_text_reaches_the_shell_unchanged() {
    for text in ["", "plain/path", "a b", "it's", "\"$HOME\" `true` $(true) \\ ; * \n #"] {
        let line = format!("printf %s {}", scripts::quoted(text));
        let output = std::process::Command::new("sh").args(["-c", &line]).output().unwrap();
        assert_eq!(output.stdout, text.as_bytes());
    }
}
