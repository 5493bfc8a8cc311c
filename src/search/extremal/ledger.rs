//! The upper bounds on ex that have been proved, and what follows from them by arithmetic.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::certificate::extremal::{Rule, Step};
use crate::check::extremal::steps::conclusion;
use crate::encode::extremal::Bound;
use crate::error::Result;
use crate::matrix::Symmetry;
use crate::matrix::{Board, Family};
use avoidsat_kernel::scan::strip::{Profile, Strip};

/// Longer pieces are sums of shorter ones, unless they were solved, and few of those can be.
const LONGEST_CUT: usize = 16;

pub(super) struct Ledger {
    family: Family,
    /// One symmetry for each way in which the family lets the axes be exchanged.
    turns: Vec<Symmetry>,
    /// Each step comes after its premises.
    steps: Vec<Step>,
    best: FxHashMap<Board, usize>,
    strips: Vec<(Strip, Arc<Profile>)>,
    /// The boards on which arithmetic has nothing to add.
    closed: FxHashSet<Board>,
}

impl Ledger {
    pub fn new(family: &Family, symmetries: &[Symmetry]) -> Self {
        let turns = symmetries.iter().filter(|s| !s.axes.is_sorted()).unique_by(|s| &s.axes);
        let (steps, best, strips, closed) = Default::default();
        Self {
            family: family.clone(),
            turns: turns.cloned().collect(),
            steps,
            best,
            strips,
            closed,
        }
    }

    /// Takes a step whose premises are here already.
    pub fn add(&mut self, step: Step) -> Result<()> {
        self.closed.clear();
        self.record(step)
    }

    /// Makes the board's bound rest on this step even if it is no improvement, as a method asks.
    pub fn prefer(&mut self, step: Step) -> Result<()> {
        if step.upper == self.known(step.size.clone()).upper {
            self.steps.push(step.clone());
        }
        self.add(step)
    }

    /// Takes the values of ex on a strip.
    pub fn add_strip(&mut self, strip: &Strip, profile: &Arc<Profile>) {
        self.closed.clear();
        self.strips.push((strip.clone(), Arc::clone(profile)));
    }

    /// Drops the steps by growing or by strips, and all that may rest on them.
    pub fn forget_scans(&mut self) {
        let is_scan = |step: &Step| matches!(step.by, Rule::Growing { .. } | Rule::Strip { .. });
        self.steps.truncate(self.steps.iter().position(is_scan).unwrap_or(usize::MAX));
        self.best = self.steps.iter().map(|step| (step.size.clone(), step.upper)).collect();
        self.strips.clear();
        self.closed.clear();
    }

    /// The best bound that needs no further solving.
    pub fn bound(&mut self, board: &Board) -> Result<Bound> {
        if !self.closed.contains(board) {
            for sides in board.sides().iter().map(|&side| 1..=side).multi_cartesian_product() {
                let part = Board::new(&sides)?;
                if self.closed.insert(part.clone()) {
                    self.derive(&part)?;
                }
            }
        }
        Ok(self.known(board.clone()))
    }

    /// The steps on which the board's best bound rests, in order.
    pub fn steps_for(&mut self, board: &Board) -> Result<Vec<Step>> {
        let mut needed = FxHashMap::from_iter([(board.clone(), self.bound(board)?.upper)]);
        let mut kept = Vec::new();
        // A board's bounds only ever fall, so its latest step serves all who have asked so far.
        for step in self.steps.iter().rev() {
            if needed.remove(&step.size).is_some_and(|upper| upper < step.size.cells()) {
                for Bound { size, upper } in step.by.premises() {
                    let wanted = needed.entry(size.clone()).or_insert(*upper);
                    *wanted = (*wanted).min(*upper);
                }
                kept.push(step.clone());
            }
        }
        kept.reverse();
        Ok(kept)
    }

    fn known(&self, size: Board) -> Bound {
        Bound { upper: self.best.get(&size).copied().unwrap_or(size.cells()), size }
    }

    /// Tries every rule of arithmetic on a board whose parts are done.
    fn derive(&mut self, board: &Board) -> Result<()> {
        if !self.family.patterns().iter().any(|pattern| pattern.board().fits_in(board)) {
            return Ok(());
        }
        let mut rules = Vec::from_iter((board.dimension() == 2).then_some(Rule::Counting));
        for (axis, &side) in board.sides().iter().enumerate().filter(|(_, side)| **side > 1) {
            let part = |side: usize| board.resized(axis, side).map(|size| self.known(size));
            rules.push(Rule::Average(part(side - 1)?));
            for cut in 1..=LONGEST_CUT.min(side / 2) {
                rules.push(Rule::Split(part(cut)?, part(side - cut)?));
            }
        }
        let judged = rules.into_iter().map(|by| Ok((conclusion(&self.family, board, &by)?, by)));
        let mut judged: Vec<(usize, Rule)> = judged.collect::<Result<_>>()?;
        for (strip, profile) in self.strips.iter().filter(|(strip, _)| strip.holds(board)) {
            let axis = strip.axis();
            judged.push((profile.at(board.sides()[axis]), Rule::Strip { axis }));
        }
        match judged.into_iter().min_by_key(|rule| rule.0) {
            Some((upper, by)) => self.record(Step { size: board.clone(), upper, by }),
            None => Ok(()),
        }
    }

    /// Keeps the step if it is an improvement, and its images too.
    fn record(&mut self, step: Step) -> Result<()> {
        let from = Bound { size: step.size.clone(), upper: step.upper };
        if self.improve(step) {
            for symmetry in self.turns.clone() {
                let (size, from) = (symmetry.board(&from.size)?, from.clone());
                self.improve(Step {
                    size,
                    upper: from.upper,
                    by: Rule::Symmetry { from, symmetry },
                });
            }
        }
        Ok(())
    }

    fn improve(&mut self, step: Step) -> bool {
        let better = step.upper < self.known(step.size.clone()).upper;
        if better {
            self.best.insert(step.size.clone(), step.upper);
            self.steps.push(step);
        }
        better
    }
}
