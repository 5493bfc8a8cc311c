//! Inequalities that are as tight as can be proved.
//!
//! It starts from any law whose sum has no product of all the sides, and tightens one slope at a time.
//! Then it tries to prove the laws that it has met, the tightest first.

use std::collections::VecDeque;

use fastrand::Rng;
use itertools::Itertools;

use super::fit::{Allowance, Demand, Fitter};
use super::programme::Programme;
use super::prove::Bench;
use super::sums;
use crate::encode::law::Polynomial;
use crate::error::Result;
use crate::rules::law::Inequality;
use crate::search::law::features::{Breadth, Features};
use crate::search::law::guess::Guess;
use crate::search::law::vocabulary::Rung;
use crate::solve::Context;

/// How hard to try.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    pub breadth: Breadth,
    pub allowance: Allowance,
    /// How often the solver may show a guess wrong before its aim is given up.
    pub corrections: usize,
    pub rungs: &'static [Rung],
    /// Once the slopes are proved, go on to the constant.
    pub sharpens: bool,
}

/// A law that holds on the pool, and the programme that gave it.
#[derive(Clone)]
struct Candidate {
    programme: Programme,
    guess: Guess,
    sum: Polynomial,
}

/// Its polynomials are in the standard orientation.
pub(super) struct Hunt<'a> {
    context: &'a Context,
    bench: &'a mut Bench,
    upper: bool,
    fitter: Fitter,
    effort: Effort,
    random: Rng,
    /// The sets of all axes but one. The coefficients of their products are the slopes.
    slopes: Vec<Vec<usize>>,
    /// What has been proved, which outlasts a timeout.
    pub proved: Vec<Inequality>,
}

impl<'a> Hunt<'a> {
    pub fn new(
        context: &'a Context,
        bench: &'a mut Bench,
        upper: bool,
        effort: Effort,
    ) -> Result<Self> {
        let (mut random, dimension) = (context.random(), bench.family.dimension());
        let features = Features::new(&bench.family, effort.breadth, true, &context.stop)?;
        let fitter = Fitter::new(&bench.family, features, upper, &mut random);
        let slopes = (0..dimension).combinations(dimension - 1).collect();
        Ok(Self { context, bench, upper, fitter, effort, random, slopes, proved: Vec::new() })
    }

    /// Looks for a law with this sum.
    pub fn exactly(&mut self, sum: &Polynomial) -> Result<()> {
        let demands = sum.iter().flat_map(|(axes, &value)| Demand::equal(axes, value));
        let candidate = self.fit(self.fitter.programme(), demands.collect())?;
        candidate.map_or(Ok(()), |candidate| self.prove(candidate).map(drop))
    }

    /// Looks for a law that beats `best`. No sum can be on the other side of `attained`.
    pub fn tighten(
        &mut self,
        attained: Option<&Polynomial>,
        best: Option<&Polynomial>,
    ) -> Result<()> {
        let upper = self.upper;
        let steepness = |sum: &Polynomial| sums::growth(sum)[1] * if upper { -1 } else { 1 };
        let to_reach = match best {
            Some(best) => steepness(best),
            None if self.upper => i128::MIN,
            // A constant says little about a sat that may well grow.
            None => attained.map_or(1, steepness).min(1),
        };
        for candidate in self.ever_tighter(attained)?.into_iter().rev() {
            if steepness(&candidate.sum) < to_reach {
                break;
            }
            let held = self.slopes.iter().flat_map(|axes| Demand::equal(axes, candidate.sum[axes]));
            let Some(mut plain) = self.fit(candidate.programme, held.collect())? else { continue };
            if sums::beats(upper, &plain.sum, best) {
                let Some(proved) = self.prove(plain)? else { continue };
                plain = proved;
            }
            if self.effort.sharpens
                && let Some(sharp) = self.best_constant(&plain)?
                && sums::beats(upper, &sharp.sum, best)
            {
                self.prove(sharp)?;
            }
            break;
        }
        Ok(())
    }

    /// Laws that hold on the pool, each with better slopes than the last.
    fn ever_tighter(&mut self, attained: Option<&Polynomial>) -> Result<Vec<Candidate>> {
        let (upper, slopes) = (self.upper, self.slopes.clone());
        let mut demands = Demand::equal(&(0..slopes.len()).collect_vec(), 0).to_vec();
        for axes in &slopes {
            demands.push(Demand::new(axes, 0, false));
            demands.extend(attained.map(|attained| Demand::new(axes, attained[axes], !upper)));
        }
        let mut chain = Vec::from_iter(self.fit(self.fitter.programme(), demands)?);
        let mut open: VecDeque<_> = slopes.iter().collect();
        while let (Some(axes), Some(latest)) = (open.pop_front(), chain.last()) {
            if attained.is_some_and(|attained| attained[axes] == latest.sum[axes]) {
                continue;
            }
            let demand = |other: &Vec<usize>| {
                let gain = i128::from(other == axes);
                Demand::new(other, latest.sum[other] + if upper { -gain } else { gain }, upper)
            };
            let demands = slopes.iter().map(demand).collect();
            if let Some(tighter) = self.fit(latest.programme.clone(), demands)? {
                chain.push(tighter);
                open.push_back(axes);
            }
        }
        Ok(chain)
    }

    /// In two dimensions, a law with the same slopes and a better constant, if there is one.
    fn best_constant(&mut self, plain: &Candidate) -> Result<Option<Candidate>> {
        let (mut best, mut stride) = (None, if self.slopes.len() == 2 { 2 } else { 0 });
        while stride > 0 {
            let latest = best.as_ref().unwrap_or(plain);
            let value = latest.sum[&Vec::new()] + if self.upper { -stride } else { stride };
            match self.fit(latest.programme.clone(), vec![Demand::new(&[], value, self.upper)])? {
                Some(sharper) => best = Some(sharper),
                None => stride /= 2,
            }
        }
        Ok(best)
    }

    fn fit(&mut self, mut programme: Programme, demands: Vec<Demand>) -> Result<Option<Candidate>> {
        demands.iter().for_each(|demand| self.fitter.demand(&mut programme, demand));
        let (pool, allowance) = (&self.bench.pool, self.effort.allowance);
        let guess = self.fitter.fit(
            &mut programme,
            pool,
            allowance,
            &mut self.random,
            &self.context.stop,
        )?;
        let Some(guess) = guess else { return Ok(None) };
        let sum = sums::of_law(guess.relation, &guess.law, self.slopes.len())?;
        Ok(Some(Candidate { programme, guess, sum }))
    }

    /// Corrects the law for as long as the solver finds exceptions, and then tries the induction.
    fn prove(&mut self, mut candidate: Candidate) -> Result<Option<Candidate>> {
        for _ in 0..=self.effort.corrections {
            let exceptions = self.bench.exceptions(self.context, &candidate.guess)?;
            if exceptions.is_empty() {
                let proof = self.bench.induce(self.context, &candidate.guess, self.effort.rungs)?;
                let proved = proof.is_some().then_some(candidate);
                self.proved.extend(proof);
                return Ok(proved);
            }
            for matrix in exceptions {
                self.bench.pool.add_around(matrix, &mut self.random)?;
            }
            let Some(corrected) = self.fit(candidate.programme, Vec::new())? else { break };
            candidate = corrected;
        }
        Ok(None)
    }
}
