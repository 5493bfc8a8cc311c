//! Guesses an inequality: the cheapest law with a given sum that no sampled cell contradicts.
//!
//! The unknowns are the coefficients of the rooms and terms in `sign * (entry - 1) <= ...`, where the
//! sign is 1 for an upper bound and -1 for a lower one. Where no pattern fits, both sides are 0.

use std::num::NonZeroU16;
use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;

use super::pool::{Pool, Trial};
use super::programme::{Programme, Row};
use crate::encode::law::{Law, Relation, Room, Signal, Term, shifted};
use crate::error::{Result, require};
use crate::matrix::{Family, Matrix};
use crate::search::law::features::Features;
use crate::search::law::guess::Guess;
use crate::search::law::rewrite::Rewriter;
use crate::search::law::samples::{Batch, set_bits};
use crate::stop::Stop;

const MOST_ROOMS: usize = 2500;
/// Finer fractions come from fitting the samples rather than the truth.
const LARGEST_SCALE: u16 = 3;
/// The words of all signals on one batch must stay within memory.
const MOST_BATCH_WORDS: usize = 1 << 24;

/// In the law's sum, multiplied out, the coefficient of the product of these sides.
#[derive(Clone, Debug)]
pub(super) struct Demand {
    pub axes: Vec<usize>,
    pub value: i128,
    /// It is at most the value, or else at least.
    pub at_most: bool,
}

impl Demand {
    pub fn new(axes: &[usize], value: i128, at_most: bool) -> Self {
        Self { axes: axes.to_vec(), value, at_most }
    }

    pub fn equal(axes: &[usize], value: i128) -> [Self; 2] {
        [true, false].map(|at_most| Self::new(axes, value, at_most))
    }
}

/// How far one fit may go. True laws are short, and a fit that grows long has none to find.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    /// Roughly the number of terms.
    pub cost: f64,
    pub pivots: usize,
}

pub(super) struct Fitter {
    upper: bool,
    features: Features,
    room_signals: Vec<Signal>,
    /// The rooms, then the terms.
    costs: Vec<f64>,
}

impl Fitter {
    pub fn new(family: &Family, mut features: Features, upper: bool, random: &mut Rng) -> Self {
        let extent = family.extent();
        let (rooms, mut costs): (Vec<_>, Vec<_>) = rooms(family).into_iter().unzip();
        features.rooms = rooms;
        let room_signals = features.rooms.iter().map(|r| r.signal(&mut features.signals)).collect();
        let sizes = features.signal_sizes();
        let unit = 0.2 / extent.iter().sum::<usize>() as f64;
        costs.extend(features.terms.iter().map(|term| 0.8 + unit * sizes[term.signal]));
        costs.iter_mut().for_each(|cost| *cost *= 1.0 + 0.01 * random.f64());
        Self { upper, features, room_signals, costs }
    }

    fn sign(&self) -> f32 {
        if self.upper { 1.0 } else { -1.0 }
    }

    pub fn programme(&self) -> Programme {
        Programme::new(self.costs.clone())
    }

    pub fn demand(&self, programme: &mut Programme, Demand { axes, value, at_most }: &Demand) {
        let way = if *at_most { -1.0 } else { 1.0 };
        let share = |room: &Room| {
            let others = (0..room.before.len()).filter(|axis| !axes.contains(axis));
            let margins = others.map(|a| -f32::from(room.before[a]) - f32::from(room.after[a]));
            way * self.sign() * margins.product::<f32>()
        };
        let entries = (0..).zip(self.features.rooms.iter().map(share)).filter(|e| e.1 != 0.0);
        let all = self.features.rooms.first().is_some_and(|room| room.before.len() == axes.len());
        let least = f64::from(way) * (value - i128::from(all)) as f64;
        programme.add(Arc::new(Row { entries: entries.collect(), least }));
    }

    /// Adds failing cells to the programme until its solution holds on the whole pool.
    pub fn fit(
        &self,
        programme: &mut Programme,
        pool: &Pool,
        allowance: Allowance,
        random: &mut Rng,
        stop: &Stop,
    ) -> Result<Option<Guess>> {
        let most_pivots = programme.pivots + allowance.pivots;
        let mut last = None;
        // Without a pivot, rounding alone has made the cells seem to fail.
        while programme.solve(allowance.cost, most_pivots, stop)?
            && last.replace(programme.pivots) != Some(programme.pivots)
        {
            let solution = programme.solution();
            let failures = pool.failures(&self.trial(&solution), random);
            stop.spend(64 * (self.costs.len() + pool.matrices.len() * solution.len()) as u64)?;
            if failures.is_empty() {
                return Ok(self.guess(&solution));
            }
            self.rows(&failures)?.into_iter().for_each(|row| programme.add(Arc::new(row)));
        }
        Ok(None)
    }

    fn trial(&self, solution: &[(usize, f64)]) -> Trial {
        let Features { signals, rooms, terms } = &self.features;
        let mut rewriter = Rewriter::unturned(signals, rooms[0].before.len());
        let (mut used_rooms, mut used_terms) = (Vec::new(), Vec::new());
        for &(index, value) in solution {
            match index.checked_sub(rooms.len()).map(|term| &terms[term]) {
                None => used_rooms.push((value as f32, rewriter.signal(self.room_signals[index]))),
                Some(term) => {
                    let signal = rewriter.signal(term.signal);
                    used_terms.push((value as f32, Term { signal, ..term.clone() }));
                }
            }
        }
        Trial {
            sign: self.sign(),
            signals: rewriter.finish(),
            rooms: used_rooms,
            terms: used_terms,
        }
    }

    /// One for each of at most 64 points, each in its own matrix.
    fn rows(&self, points: &[(&Matrix, Vec<usize>)]) -> Result<Vec<Row>> {
        let Features { signals, rooms, terms } = &self.features;
        let batch = Batch::new(points.iter().map(|point| point.0), &Default::default())?;
        let fits = batch.grid.cells() * signals.nodes().len() <= MOST_BATCH_WORDS;
        require!(fits, Limit, "the pattern has too many features");
        let batch = batch.with(signals);
        let cells = points.iter().map(|point| batch.grid.cell(&point.1)).collect_vec();
        let moved = |step: &[i8]| {
            let inside = |(lane, &cell)| Some((lane, shifted(&batch.grid, cell, step)?));
            cells.iter().enumerate().filter_map(inside).collect_vec()
        };
        let gather = |values: &[u64], places: &[(usize, usize)]| {
            places.iter().fold(0, |word, &(lane, cell)| word | values[cell] & 1 << lane)
        };
        let here = moved(&vec![0; batch.grid.dimension()]);
        let mut entries = vec![Vec::new(); points.len()];
        let mut column = |index: usize, plus: u64, minus: u64| {
            for (lanes, entry) in [(plus & !minus, 1.0), (minus & !plus, -1.0)] {
                set_bits(lanes).for_each(|lane| entries[lane].push((index as u32, entry)));
            }
        };
        for (index, &signal) in self.room_signals.iter().enumerate() {
            column(index, gather(batch.values(signal), &here), 0);
        }
        let mut steps = rustc_hash::FxHashMap::default();
        for (index, term) in (rooms.len()..).zip(terms) {
            let (ahead, has_behind) = steps.entry(&term.step).or_insert_with(|| {
                (moved(&term.step), gather(&batch.on, &moved(&term.step_back())))
            });
            let values = batch.values(term.signal);
            column(index, gather(values, ahead), gather(values, &here) & *has_behind);
        }
        let ones = gather(&batch.ones, &here);
        let least = |lane: usize| if ones >> lane & 1 == 1 { 0.0 } else { -f64::from(self.sign()) };
        let rows = entries.into_iter().enumerate();
        Ok(rows.map(|(lane, entries)| Row { entries, least: least(lane) }).collect())
    }

    /// The law with whole coefficients, unless its fractions are too fine.
    fn guess(&self, solution: &[(usize, f64)]) -> Option<Guess> {
        let Features { signals, rooms, terms } = &self.features;
        let whole = |&scale: &u16| {
            let scaled = solution.iter().map(|(_, value)| value * f64::from(scale));
            scaled.into_iter().all(|x| (x - x.round()).abs() < 1e-3)
        };
        let scale = (1..=LARGEST_SCALE).find(whole).and_then(NonZeroU16::new)?;
        let none = vec![0; rooms[0].before.len()];
        let mut rewriter = Rewriter::unturned(signals, none.len());
        let always = Room { coefficient: scale.get().into(), before: none.clone(), after: none };
        let mut law = Law { room: vec![always], terms: Vec::new() };
        for &(index, value) in solution {
            let coefficient =
                (f64::from(self.sign()) * value * f64::from(scale.get())).round() as i32;
            match index.checked_sub(rooms.len()) {
                None => law.room.push(Room { coefficient, ..rooms[index].clone() }),
                Some(term) => law.terms.push(Term { coefficient, ..terms[term].clone() }),
            }
        }
        let relation = if self.upper { Relation::AtMost(scale) } else { Relation::AtLeast(scale) };
        Some(Guess { law: rewriter.law(&law), signals: rewriter.finish(), relation })
    }
}

/// Rooms in which some pattern fits, each with its cost. Wide margins are dear, since the sum becomes
/// a polynomial only beyond them.
fn rooms(family: &Family) -> Vec<(Room, f64)> {
    let mut rooms = Vec::new();
    for sides in family.patterns().iter().map(|pattern| pattern.board().sides()).unique() {
        let margins = |spare: usize| {
            let on_axis = |&k: &usize| {
                let pairs = (0..=k).cartesian_product(0..=k);
                pairs.filter(|(a, b)| (k - 1..k + spare).contains(&(a + b))).collect_vec()
            };
            sides.iter().map(on_axis).collect_vec()
        };
        let few = |all: &Vec<Vec<_>>| all.iter().map(|m| m.len() as f64).product::<f64>() <= 700.0;
        let margins =
            [usize::from(u8::MAX), 1].map(margins).into_iter().find(few).unwrap_or(margins(0));
        for margins in margins.into_iter().multi_cartesian_product().take(MOST_ROOMS) {
            let spare: usize = margins.iter().zip(sides).map(|((a, b), k)| a + b + 1 - k).sum();
            let (before, after) = margins.into_iter().map(|(a, b)| (a as u8, b as u8)).unzip();
            rooms.push((Room { coefficient: 1, before, after }, 0.02 + 0.04 * spare as f64));
        }
    }
    rooms
}
