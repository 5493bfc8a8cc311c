//! From patterns to a proved inequality, as tight as can be found.
//!
//! The first aim is the weight that some matrices are known to attain. Failing that, it starts from
//! any law whose sum has no product of all the sides, and tightens one coefficient at a time.

use fastrand::Rng;
use itertools::Itertools;

use super::fit::{Allowance, Demand, Fitter};
use super::pool::Pool;
use super::programme::Programme;
use super::sums;
use crate::certificate::fixed::Theorem;
use crate::encode::law::{Folds, Node, Polynomial, Reach, Relation, Window};
use crate::error::{Attempt, Result};
use crate::matrix::{Board, Family, Matrix};
use crate::search::fixed::features::{self, Features};
use crate::search::fixed::guess::Guess;
use crate::search::fixed::prover::Induced;
use crate::search::fixed::rewrite::Turn;
use crate::search::fixed::vocabulary::ladder;
use crate::search::greedy::Filler;
use crate::solve::{Context, Incremental, Tuning};

/// How often the solver may show a guess wrong before its aim is given up.
const MOST_CORRECTIONS: usize = 10;
const EXCEPTIONS_AT_ONCE: usize = 6;
const VARIATIONS: usize = 10;
const QUICK_TEST: Tuning = Tuning { conflicts: Some(1000), options: &[("inprocessing", 0)] };

/// How hard to try.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    pub allowance: Allowance,
    /// Of the ladder of vocabularies for the induction.
    pub rungs: usize,
}

/// A law that holds on the pool, and the programme that gave it.
#[derive(Clone)]
struct Candidate {
    programme: Programme,
    guess: Guess,
    sum: Polynomial,
}

/// A proved law, in the user's orientation.
pub(super) struct Proved {
    pub relation: Relation,
    pub proof: Theorem,
}

pub(super) struct Hunt<'a> {
    context: &'a Context,
    /// In the standard orientation.
    family: &'a Family,
    turn: &'a Turn,
    upper: bool,
    folds: Folds,
    fitter: Fitter,
    pool: &'a mut Pool,
    effort: Effort,
    random: Rng,
}

impl<'a> Hunt<'a> {
    pub fn new(
        context: &'a Context,
        (family, turn): (&'a Family, &'a Turn),
        upper: bool,
        features: Features,
        pool: &'a mut Pool,
        effort: Effort,
    ) -> Self {
        let (mut random, folds) = (context.random(), features::folds_apart(family));
        let fitter = Fitter::new(family, features, upper, &mut random);
        Self { context, family, turn, upper, folds, fitter, pool, effort, random }
    }

    /// A law whose sum is this polynomial.
    pub fn exactly(&mut self, sum: &Polynomial) -> Result<Option<Proved>> {
        let both = |(axes, &value): (&Vec<usize>, &i128)| {
            [true, false].map(|at_most| Demand { axes: axes.clone(), value, at_most })
        };
        let demands = sum.iter().flat_map(both).collect_vec();
        let candidate = self.fit(self.fitter.programme(), &demands)?;
        candidate.map_or(Ok(None), |candidate| self.prove(candidate))
    }

    /// A law that beats `best`. No sum can be on the other side of `attained`.
    pub fn tighten(
        &mut self,
        attained: Option<&Polynomial>,
        best: Option<&Polynomial>,
    ) -> Result<Option<Proved>> {
        let (dimension, upper) = (self.family.dimension(), self.upper);
        let slopes = (0..dimension).combinations(dimension - 1).collect_vec();
        let demand =
            |axes: &Vec<usize>, value, at_most| Demand { axes: axes.clone(), value, at_most };
        let mut demands =
            [true, false].map(|way| demand(&(0..dimension).collect(), 0, way)).to_vec();
        for axes in &slopes {
            demands.push(demand(axes, 0, false));
            demands.extend(attained.map(|attained| demand(axes, attained[axes], !upper)));
        }
        let Some(mut latest) = self.fit(self.fitter.programme(), &demands)? else {
            return Ok(None);
        };
        let inwards = if upper { -1 } else { 1 };
        // Each has better slopes than the last.
        let mut chain = Vec::new();
        let mut open = slopes.iter().collect::<std::collections::VecDeque<_>>();
        while let Some(axes) = open.pop_front() {
            let mut aim = latest.sum.clone();
            if attained.is_some_and(|attained| attained[axes] == aim[axes]) {
                continue;
            }
            aim.entry(axes.clone()).and_modify(|slope| *slope += inwards);
            let demands = slopes.iter().map(|axes| demand(axes, aim[axes], upper)).collect_vec();
            if let Some(tighter) = self.fit(latest.programme.clone(), &demands)? {
                chain.push(std::mem::replace(&mut latest, tighter));
                open.push_back(axes);
            }
        }
        chain.push(latest);
        for candidate in chain.into_iter().rev() {
            let aim = candidate.sum.clone();
            let gains = |best: &Polynomial| {
                slopes.iter().map(|s| inwards * (aim[s] - best[s])).sum::<i128>()
            };
            let worthless = !upper
                && slopes.iter().all(|axes| aim[axes] == 0)
                && attained.is_none_or(|attained| slopes.iter().any(|axes| attained[axes] > 0));
            if worthless || best.is_some_and(|best| gains(best) < 0) {
                break;
            }
            let fixed = slopes.iter().cartesian_product([true, false]);
            let fixed = fixed.map(|(axes, way)| demand(axes, aim[axes], way)).collect_vec();
            let Some(plain) = self.fit(candidate.programme, &fixed)? else { continue };
            let sharp = self.best_constant(&plain)?;
            for candidate in sharp.into_iter().chain([plain]) {
                if !sums::beats(upper, &candidate.sum, best) {
                    return Ok(None);
                }
                if let Some(proved) = self.prove(candidate)? {
                    return Ok(Some(proved));
                }
            }
        }
        Ok(None)
    }

    /// The law with the best constant that is hardly longer than this one, if there is a better.
    fn best_constant(&mut self, plain: &Candidate) -> Result<Option<Candidate>> {
        if self.family.dimension() != 2 {
            return Ok(None);
        }
        let (effort, mut best) = (self.effort, None::<Candidate>);
        self.effort.allowance.cost = effort.allowance.cost.min(1.5 * plain.programme.cost() + 3.0);
        let mut stride = 4;
        while stride > 0 {
            let latest = best.as_ref().unwrap_or(plain);
            let value = latest.sum[&Vec::new()] + if self.upper { -stride } else { stride };
            let demand = Demand { axes: Vec::new(), value, at_most: self.upper };
            match self.fit(latest.programme.clone(), &[demand])? {
                Some(sharper) => best = Some(sharper),
                None => stride /= 2,
            }
        }
        self.effort = effort;
        Ok(best)
    }

    fn fit(&mut self, mut programme: Programme, demands: &[Demand]) -> Result<Option<Candidate>> {
        demands.iter().for_each(|demand| self.fitter.demand(&mut programme, demand));
        let (allowance, stop) = (self.effort.allowance, &self.context.stop);
        let guess =
            self.fitter.fit(&mut programme, self.pool, allowance, &mut self.random, stop)?;
        let Some(guess) = guess else { return Ok(None) };
        let sum = sums::of_law(guess.relation, &guess.law, self.family.dimension())?;
        Ok(Some(Candidate { programme, guess, sum }))
    }

    /// Corrects the law for as long as the solver finds exceptions, and then tries the induction.
    fn prove(&mut self, mut candidate: Candidate) -> Result<Option<Proved>> {
        for _ in 0..MOST_CORRECTIONS {
            let exceptions = self.exceptions(&candidate.guess)?;
            if exceptions.is_empty() {
                return self.induce(&candidate.guess);
            }
            self.pool.extend(exceptions)?;
            let Some(corrected) = self.fit(candidate.programme, &[])? else { break };
            candidate = corrected;
        }
        Ok(None)
    }

    fn induce(&self, guess: &Guess) -> Result<Option<Proved>> {
        let (turn, standard, samples) = (self.turn, self.family, &self.pool.matrices[..]);
        let induced = Induced { turn, standard, folds: &self.folds, guess, samples };
        for (attempt, rung) in (1..).zip(ladder(standard.dimension())).take(self.effort.rungs) {
            self.context.report(format_args!("proving an inequality, attempt {attempt}"));
            let proof = induced.climb(self.context, rung)?;
            if let Some(proof) = proof {
                return Ok(Some(Proved { relation: guess.relation, proof }));
            }
        }
        Ok(None)
    }

    /// Small matrices that break the law, and others like them. A window whose outermost lines are off
    /// the board holds a whole matrix. It need be maximal only as far as a window can tell, and that
    /// is what the law must hold for.
    fn exceptions(&mut self, guess: &Guess) -> Result<Vec<Matrix>> {
        let (context, family) = (self.context, self.family);
        let spare = if family.dimension() == 2 { 2 } else { 1 };
        let lines = family.extent().iter().map(|k| (k + spare) as u8).collect_vec();
        let (reach, mut signals) =
            (Reach { before: lines.clone(), after: lines }, guess.signals.clone());
        let one = signals.add(Node::One);
        let window = Window::relating(
            family,
            &signals,
            &self.folds,
            &guess.law,
            guess.relation,
            &reach,
            &context.stop,
        )?;
        let (grid, mut solver) =
            (window.grid(), Incremental::new(context, window.cnf(), &QUICK_TEST)?);
        for (axis, &side) in grid.sides().iter().enumerate() {
            let half = side / 2 * grid.stride(axis);
            solver.add(&[-window.on(window.centre() - half)]);
            solver.add(&[-window.on(window.centre() + half)]);
        }
        solver.add(&[window.law_fails()]);
        let mut found = Vec::new();
        for _ in 0..EXCEPTIONS_AT_ONCE {
            if solver.solve(&[], QUICK_TEST.conflicts).unless_stopped()? != Some(true) {
                break;
            }
            let cells =
                (0..grid.cells()).filter(|&cell| solver.value(window.on(cell))).collect_vec();
            let side = |axis| cells.iter().map(|&c| grid.coordinate(c, axis)).unique().count();
            let board = Board::new(&(0..grid.dimension()).map(side).collect_vec())?;
            let matrix = Matrix::from_fn(&board, |c| solver.value(window.value(one, cells[c])))?;
            // The next must differ in the values of the law's signals at the centre.
            let own =
                (0..signals.nodes().len()).map(|signal| window.value(signal, window.centre()));
            let differs = own.map(|literal| if solver.value(literal) { -literal } else { literal });
            let differs = differs.collect_vec();
            solver.add(&differs);
            if let Some(filler) = Filler::new(family, &board, &context.stop).if_feasible()? {
                found.extend((0..VARIATIONS).map(|_| filler.vary(&matrix, &mut self.random)));
            }
            found.push(matrix);
        }
        context.stop.poll()?;
        Ok(found)
    }
}
