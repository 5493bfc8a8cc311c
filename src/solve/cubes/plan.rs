//! Chooses cubes of about equal difficulty, for workers that will not hear from each other.
//!
//! The cube that is thought to be hardest is split again and again. A short run of a solver in each
//! cube offers variables to the look-ahead, exposes a split that has all the work on one side, and
//! shows by the length of its lemmas how much work is left.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::lookahead::{Branch, Lookahead};
use super::worker::{Attempted, Worker};
use crate::encode::{Cnf, Lit};
use crate::error::Result;
use crate::solve::{Context, Tuning};

/// Conflicts spent on the whole formula first, and about how many on all of the cubes together.
const OPENING_CONFLICTS: u64 = 10_000;
const PROBING_CONFLICTS: u64 = 60_000;
/// Variables offered to the look-ahead. With many more, it picks some that matter little to the solver.
const CANDIDATES: usize = 25;
/// Lopsided splits that are passed over before one is accepted.
const RETRIES: usize = 3;
/// Among the cubes of one formula, solving time grows about as this power of the lemmas' length.
const LENGTH_EXPONENT: f64 = 10.0;

pub(crate) struct Planner<'a> {
    context: &'a Context,
    variables: Lit,
    lookahead: Lookahead<'a>,
    worker: Worker,
}

struct Leaf {
    literals: Vec<Lit>,
    /// The logarithm of its estimated share of the work.
    size: f64,
    /// The logarithm of its estimated difficulty, which also heeds the probe.
    difficulty: f64,
    /// `None` if the probe settled it.
    branches: Option<Vec<Branch>>,
}

impl<'a> Planner<'a> {
    pub fn new(context: &'a Context, cnf: &'a Cnf) -> Result<Self> {
        let worker = Worker::new(context, cnf, &Tuning::default(), None, || false)?;
        let variables = cnf.variables() as Lit;
        Ok(Self { context, variables, lookahead: Lookahead::new(cnf), worker })
    }

    /// Divides a cube into `count` parts, or fewer if the variables run out. The hardest come first.
    pub fn divide(&mut self, cube: &[Lit], count: usize) -> Result<Vec<Vec<Lit>>> {
        let conflicts = (PROBING_CONFLICTS / count as u64).clamp(30, 1500);
        let root = Leaf { literals: cube.to_vec(), size: 0.0, difficulty: 0.0, branches: None };
        let mut leaves = BinaryHeap::from([self.probe(root, OPENING_CONFLICTS)?]);
        let mut whole = Vec::new();
        while leaves.len() + whole.len() < count
            && let Some(leaf) = leaves.pop()
        {
            self.context.stop.poll()?;
            self.context.report(format_args!("choosing cubes: {} of {count}", leaves.len() + 1));
            match self.halves(&leaf, conflicts)? {
                Some(halves) => leaves.extend(halves),
                None => whole.push(leaf),
            }
        }
        leaves.extend(whole);
        Ok(leaves.into_sorted_vec().into_iter().rev().map(|leaf| leaf.literals).collect())
    }

    fn halves(&mut self, leaf: &Leaf, conflicts: u64) -> Result<Option<[Leaf; 2]>> {
        let mut lopsided = None;
        for &branch in leaf.branches.iter().flatten().take(RETRIES + 1) {
            let [yes, no] = leaf.split(branch);
            let halves = [self.probe(yes, conflicts)?, self.probe(no, conflicts)?];
            if halves[0].branches.is_some() == halves[1].branches.is_some() {
                return Ok(Some(halves));
            }
            lopsided = Some(halves);
        }
        // An easy cube is split anywhere, since as many cubes as were asked for do no harm.
        let unused = |&variable: &Lit| leaf.literals.iter().all(|lit| lit.abs() != variable);
        let anywhere = |variable| leaf.split(Branch { variable, share: 0.5 });
        Ok(lopsided.or_else(|| (1..=self.variables).find(unused).map(anywhere)))
    }

    fn probe(&mut self, leaf: Leaf, conflicts: u64) -> Result<Leaf> {
        Ok(match self.worker.attempt(&leaf.literals, conflicts)? {
            Attempted::Open => {
                let mut branches =
                    self.worker.branches(&self.lookahead, &leaf.literals, CANDIDATES);
                branches.truncate(RETRIES + 1);
                let length = self.worker.lemma_length(&self.lookahead, &leaf.literals);
                let difficulty = leaf.size / 2.0 + LENGTH_EXPONENT * length.max(1.0).ln();
                Leaf { branches: Some(branches), difficulty, ..leaf }
            }
            Attempted::Model(_) | Attempted::Refuted => leaf,
        })
    }
}

impl Leaf {
    fn split(&self, Branch { variable, share }: Branch) -> [Self; 2] {
        // The look-ahead sees only the first steps, so its estimate is not taken at its word.
        let share = share.clamp(0.4, 0.6);
        [(variable, share), (-variable, 1.0 - share)].map(|(literal, share)| Self {
            literals: [&self.literals[..], &[literal]].concat(),
            size: self.size + share.ln(),
            difficulty: self.size + share.ln(),
            branches: None,
        })
    }
}

/// Open cubes before settled ones, and then by difficulty.
impl Ord for Leaf {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_state = self.branches.is_some().cmp(&other.branches.is_some());
        by_state.then(self.difficulty.total_cmp(&other.difficulty))
    }
}

impl PartialOrd for Leaf {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Leaf {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Leaf {}
