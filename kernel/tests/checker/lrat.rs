//! The proof checker, on sound and spoiled proofs.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use itertools::Itertools;

use avoidsat_kernel::ErrorKind;
use avoidsat_kernel::encode::{Cnf, Lit};
use avoidsat_kernel::error::Result;
use avoidsat_kernel::lrat::check;
use avoidsat_kernel::lrat::read::{Reader, Step};
use avoidsat_kernel::stop::Stop;

const FULL: &[&[Lit]] = &[&[1, 2], &[1, -2], &[-1, 2], &[-1, -2]];

fn cnf(clauses: &[impl AsRef<[Lit]>]) -> Cnf {
    let mut cnf = Cnf::with_variables(3);
    clauses.iter().for_each(|clause| cnf.push(clause.as_ref()));
    cnf
}

fn text(Step { deletion, id, literals, hints }: &Step) -> String {
    let lemma = if *deletion { "d".into() } else { format!("{} 0", literals.iter().join(" ")) };
    format!("{id} {lemma} {} 0\n", hints.iter().join(" "))
}

fn outcome(clauses: &[&[Lit]], proof: &str) -> Result<()> {
    check(&cnf(clauses), &[], &mut Reader::new(proof.as_bytes(), false), &Stop::default()).map(drop)
}

#[test]
fn sound_refutations_are_accepted() {
    for proof in [
        "5 1 0 1 2 0\n6 0 5 3 4 0\n",
        "c gaps, deletions, repeats and spare hints\n4 d 0\n50 1 1 0 1 1 2 0\n50 d 1 2 0\n90 0 50 3 4 77 0",
        "5 1 -1 0 0\n6 1 0 1 2 0\n7 0 6 3 4 0\n",
        // RATs: on a new variable, on one that is named by a huge number, and with two cases.
        "5 3 0 0\n6 2147483647 0 0\n7 1 0 -3 1 -4 2 0\n8 0 7 3 4 0\n",
    ] {
        assert_eq!(outcome(FULL, proof), Ok(()), "{proof}");
    }
    assert_eq!(outcome(&[&[]], ""), Ok(()));
}

#[test]
fn each_fault_is_rejected_for_its_reason() {
    for (proof, reason) in [
        ("", "the proof is empty"),
        ("5 1 0 1 2 0", "ends without deriving the empty clause"),
        ("5 0 0", "step 1: the empty clause does not follow"),
        ("5 1 0 1 2 0\n6 0 5 3 0", "step 2: the empty clause does not follow"),
        ("5 0 1 2 0", "hint 1 is not unit or false"),
        ("5 1 0 1 0", "the lemma does not follow"),
        ("5 1 0 5 0", "names clause 5, which is not there"),
        ("4 d 2 0\n5 1 0 1 2 0", "names clause 2, which is not there"),
        ("5 1 0 1 2 0\n5 d 5 0\n6 0 5 3 4 0", "names clause 5, which is not there"),
        ("4 1 0 1 2 0", "id 4 is not above the latest, 4"),
        ("6 1 0 1 2 0\n6 d 6 0\n6 1 0 1 2 0", "id 6 is not above the latest, 6"),
        ("4 d 5 0", "deletes clause 5, which is not there"),
        ("4 d 1 1 0", "deletes clause 1, which is not there"),
        ("5 1 0 -1 0", "clause 1 lacks the negated pivot"),
        ("5 1 0 -3 0", "the hints for clause 3 end in no conflict"),
        ("5 1 0 -3 1 0", "the lemma does not follow"),
        ("5 1 0 -3 1 -3 1 0", "the lemma does not follow"),
        ("5 3 0 0\n6 -3 0 0", "step 2: the lemma does not follow"),
        ("5 1 0 1 2 0\n6 0 5 3 4 0\n7 d 9 0", "step 3: it deletes clause 9"),
    ] {
        let error = outcome(FULL, proof).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Rejected, "{proof}");
        assert!(error.to_string().contains(reason), "{proof}: {error}");
    }
}

#[test]
fn malformed_proofs_are_bad_input() {
    for (proof, reason) in [
        ("5 1 0 1 2 0\n6 0 5 3 4", "step 2: the file is cut short"),
        ("0 1 0 1 2 0", "0 is not a clause id"),
        ("5 -0 0 0\n", "-0 is not a number"),
        ("5 1x 0 0\n", "found `x`"),
        ("5 2147483648 0 0\n", "2147483648 is too large"),
        ("5 1 0 99999999999999999999 0\n", "too large"),
        ("4 d -1 0", "negative id"),
    ] {
        let error = outcome(FULL, proof).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input, "{proof}");
        assert!(error.to_string().contains(reason), "{proof}: {error}");
    }
}

#[test]
fn extra_clauses_follow_the_formula_and_an_interrupt_is_no_verdict() {
    let (formula, stop) = (cnf(&FULL[..2]), Stop::default());
    let run = || {
        check(&formula, &[vec![-1]], &mut Reader::new(&b"4 0 3 1 2 0"[..], false), &stop).map(drop)
    };
    assert_eq!(run(), Ok(()));
    stop.raise();
    assert_eq!(run().unwrap_err().kind(), ErrorKind::Stopped);
}

/// LRAT as it is defined, on sets.
#[derive(Clone)]
struct Oracle(BTreeMap<i64, BTreeSet<Lit>>);

impl Oracle {
    /// Whether the hints end in a conflict; `None` if one is of no use.
    fn follow(&self, truths: &mut BTreeSet<Lit>, hints: &[i64]) -> Option<bool> {
        if truths.iter().any(|literal| truths.contains(&-literal)) {
            return Some(true);
        }
        for hint in hints {
            let open: Vec<_> =
                self.0.get(hint)?.iter().filter(|&l| !truths.contains(&-l)).collect();
            match open[..] {
                [] => return Some(true),
                [&unit] => drop(truths.insert(unit)),
                _ => return None,
            }
        }
        Some(false)
    }

    fn accepts(&self, lemma: &[Lit], hints: &[i64]) -> Option<()> {
        let mut truths = lemma.iter().map(|literal| -literal).collect();
        let mut groups = hints.split(|&hint| hint < 0);
        if self.follow(&mut truths, groups.next()?)? {
            return Some(());
        }
        let opposite = -lemma.first()?;
        for (case, units) in hints.iter().filter(|&&hint| hint < 0).zip(groups) {
            let clause = self.0.get(&-case).filter(|clause| clause.contains(&opposite))?;
            let mut truths = truths.clone();
            truths.extend(clause.iter().filter(|&&l| l != opposite).map(|literal| -literal));
            self.follow(&mut truths, units)?.then_some(())?;
        }
        let safe = |(id, clause): (&i64, &BTreeSet<Lit>)| {
            let satisfied = clause.iter().any(|l| *l != opposite && truths.contains(l));
            !clause.contains(&opposite) || hints.contains(&-id) || satisfied
        };
        self.0.iter().all(safe).then_some(())
    }

    fn satisfiable(&self) -> bool {
        let holds = |bits: u32, l: &Lit| (bits >> (l.abs() - 1) & 1 == 1) == (*l > 0);
        (0..16).any(|bits| self.0.values().all(|clause| clause.iter().any(|l| holds(bits, l))))
    }
}

fn random_clause(rng: &mut Rng, least: usize, variables: Lit) -> Vec<Lit> {
    let length = rng.usize(least..=3);
    (0..length).map(|_| rng.i32(1..=variables) * if rng.bool() { 1 } else { -1 }).collect()
}

/// Grows proofs by random steps. The checker and the oracle must agree on each, good or bad, and a
/// good one must keep a satisfiable formula satisfiable.
#[test]
fn the_checker_agrees_with_the_definition() {
    let (mut refutations, mut rats, mut faults) = (0, 0, 0);
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let clauses: Vec<_> = (0..rng.usize(2..9)).map(|_| random_clause(rng, 1, 3)).collect();
        let sets = clauses.iter().map(|clause| clause.iter().copied().collect());
        let (mut oracle, formula) = (Oracle((1..).zip(sets).collect()), cnf(&clauses));
        let (mut proof, mut latest, mut refuted) = (Vec::new(), clauses.len() as i64, false);
        for _ in 0..60 {
            let deletion = rng.u8(..20) == 0;
            let sign = |rng: &mut Rng| if !deletion && rng.u8(..4) == 0 { -1 } else { 1 };
            let count = if deletion { 1 } else { rng.usize(..4) };
            let hints: Vec<i64> = (0..count).map(|_| sign(rng) * rng.i64(1..=latest + 1)).collect();
            let literals = if deletion { Vec::new() } else { random_clause(rng, 0, 4) };
            let step = Step { deletion, id: latest as u64 + 1, literals, hints };
            let mut next = oracle.clone();
            let good = match deletion {
                true => next.0.remove(&step.hints[0]).is_some(),
                false => {
                    next.0.insert(latest + 1, step.literals.iter().copied().collect());
                    oracle.accepts(&step.literals, &step.hints).is_some()
                }
            };
            let mut longer = proof.clone();
            longer.extend(text(&step).bytes());
            let verdict =
                check(&formula, &[], &mut Reader::new(&longer[..], false), &Stop::default());
            let faulted = verdict.as_ref().is_err_and(|e| e.to_string().starts_with("proof step"));
            assert_eq!(faulted, !good, "seed {seed}: {step:?} gave {verdict:?}");
            faults += usize::from(faulted);
            if good {
                assert!(next.satisfiable() || !oracle.satisfiable(), "seed {seed}: {step:?}");
                refuted |= !deletion && step.literals.is_empty();
                assert_eq!(verdict.is_ok(), refuted, "seed {seed}: {step:?}");
                rats += usize::from(step.hints.first().is_some_and(|&hint| hint < 0));
                (oracle, proof, latest) = (next, longer, latest + i64::from(!deletion));
            }
        }
        refutations += usize::from(refuted);
    }
    assert!(refutations > 20 && rats > 500 && faults > 10_000, "{refutations} {rats} {faults}");
}
