use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::Itertools;

use super::proof;
use super::statement::{Asked, Statement};
use crate::encode::{Cnf, Goal, Lit};
use crate::formats::dimacs;
use crate::formats::lrat::{Reader, Step, Steps};
use crate::formats::outside::detect::Format;
use crate::matrix::Ground;
use crate::solve::choices::Encoding;
use crate::stop::Stop;

const VARIABLES: Lit = 7;
const DRAT: Format = Format::Drat { binary: false };

/// What unit propagation makes of these literals, or `None` on a conflict.
fn closure(clauses: &[Vec<Lit>], mut truths: BTreeSet<Lit>) -> Option<BTreeSet<Lit>> {
    loop {
        let before = truths.len();
        for clause in clauses {
            match clause.iter().filter(|&l| !truths.contains(&-l)).unique().collect_vec()[..] {
                [] => return None,
                [&unit] => drop(truths.insert(unit)),
                _ => {}
            }
        }
        if truths.len() == before {
            return (!truths.iter().any(|l| truths.contains(&-l))).then_some(truths);
        }
    }
}

fn implied<'a>(clauses: &[Vec<Lit>], lemma: impl Iterator<Item = &'a Lit>) -> bool {
    closure(clauses, lemma.map(|literal| -literal).collect()).is_none()
}

fn is_rat(clauses: &[Vec<Lit>], lemma: &[Lit]) -> bool {
    let resolves =
        |c: &Vec<Lit>| implied(clauses, c.iter().filter(|&&l| l != -lemma[0]).chain(lemma));
    clauses.iter().filter(|clause| clause.contains(&-lemma[0])).all(resolves)
}

fn satisfiable(cnf: &Cnf) -> bool {
    let holds = |bits: u32, l: &Lit| (bits >> (l.abs() - 1) & 1 == 1) == (*l > 0);
    (0..1 << VARIABLES).any(|bits| cnf.clauses().all(|c| c.iter().any(|l| holds(bits, l))))
}

fn random_clause(rng: &mut Rng, length: usize, variables: Lit) -> Vec<Lit> {
    (0..length).map(|_| rng.i32(1..=variables) * if rng.bool() { 1 } else { -1 }).collect()
}

/// A random formula, and random steps for it that end in the empty clause. Unless `wild`, each step
/// before that one is valid by the definition. Also returns whether that one is.
fn random_proof(rng: &mut Rng, wild: bool) -> (Cnf, Vec<u8>, bool) {
    let mut live = (0..rng.usize(20..45)).map(|_| random_clause(rng, 3, VARIABLES)).collect_vec();
    let (mut cnf, mut text) = (Cnf::with_variables(VARIABLES as usize), Vec::new());
    live.iter().for_each(|clause| cnf.push(clause));
    for _ in 0..150 {
        let Some(truths) = closure(&live, BTreeSet::new()) else { break };
        let (victim, length) = (rng.usize(..live.len()), rng.usize(1..4));
        let lemma = random_clause(rng, length, VARIABLES + 2);
        let open = live[victim].iter().filter(|&l| !truths.contains(&-l)).unique().count();
        if rng.u8(..16) == 0 && (wild || open > 1) {
            let mut clause = live.swap_remove(victim);
            rng.shuffle(&mut clause);
            text.extend(b"d ");
            dimacs::write_clause(&mut text, &clause).unwrap();
        } else if (wild && rng.u8(..20) == 0)
            || implied(&live, lemma.iter())
            || is_rat(&live, &lemma)
        {
            dimacs::write_clause(&mut text, &lemma).unwrap();
            live.push(lemma);
        }
    }
    text.extend(b"0\n");
    (cnf, text, implied(&live, [].iter()))
}

#[test]
fn valid_drat_is_elaborated_and_its_lrat_is_trimmed_again() {
    let (stop, mut refuted, mut with_rat) = (Stop::default(), 0, 0);
    for seed in 0..500 {
        let (cnf, text, refutes) = random_proof(&mut Rng::with_seed(seed), false);
        let outcome = proof::check(&cnf, &text[..], DRAT, &stop);
        assert_eq!(outcome.is_ok(), refutes, "seed {seed}: {outcome:?}");
        if refutes {
            let lrat = Format::Lrat { binary: true };
            let first = proof::convert("p", &cnf, &[], &text[..], DRAT, &stop).unwrap();
            let second =
                proof::convert("p", &cnf, &[], first.open().unwrap(), lrat, &stop).unwrap();
            assert_eq!(
                proof::check(&cnf, second.open().unwrap(), lrat, &stop),
                Ok(()),
                "seed {seed}"
            );
            let (mut steps, mut step) = (Reader::new(first.open().unwrap(), true), Step::default());
            while steps.next_step(&mut step).unwrap() {
                with_rat += usize::from(step.hints.iter().any(|&hint| hint < 0));
            }
            refuted += 1;
        }
    }
    assert!(refuted > 100 && with_rat > 20, "{refuted} {with_rat}");
}

/// The checker would catch a wrong elaboration, so this looks at the elaboration alone.
#[test]
fn whatever_is_elaborated_passes_the_checker() {
    let (stop, mut refused) = (Stop::default(), 0);
    for seed in 0..500 {
        let (cnf, text, _) = random_proof(&mut Rng::with_seed(seed), true);
        match proof::convert("p", &cnf, &[], &text[..], DRAT, &stop) {
            Ok(_) => {
                assert!(!satisfiable(&cnf), "seed {seed}");
                assert_eq!(proof::check(&cnf, &text[..], DRAT, &stop), Ok(()), "seed {seed}");
            }
            Err(error) => {
                refused += usize::from(error.to_string().contains("lemma does not follow"))
            }
        }
    }
    assert!(refused > 50, "{refused}");
}

#[test]
fn comments_carry_the_whole_statement_and_no_option() {
    let (patterns, size) = ("101/010 11/11".parse().unwrap(), "4x5".parse().unwrap());
    let asked = Asked { patterns, on: Ground::Board(size), goal: Goal::Lighter(9) };
    let (statement, _) = Statement::new(&asked, Encoding::Circuit, &Stop::default()).unwrap();
    let comments = statement.comments();
    assert!(comments.iter().all(|comment| !comment.contains('-') && comment.len() < 79));
    assert_eq!(Statement::from_comments(&comments.join("\n")), Ok(Some(statement)));
    assert_eq!(Statement::from_comments("made elsewhere"), Ok(None));
    let cut = Statement::from_comments(&comments[..comments.len() - 1].join("\n"));
    assert!(cut.unwrap_err().to_string().contains("damaged"));
    assert!(Statement::from_comments("avoidsat:2 {}").unwrap_err().to_string().contains("later"));
}
