//! Guesses a counting law: each cell of each sample gives one linear equation in the features.

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::features::{Breadth, Features};
use super::rewrite::Rewriter;
use super::samples::{Batch, violations};
use super::sparse::{Column, System};
use crate::encode::law::{Law, Offset, Relation, Room, Signal, Signals, Term, shifted};
use crate::error::{Result, require};
use crate::matrix::{Family, Matrix};
use crate::stop::Stop;

/// Equations are added, from the cells where the latest guess fails, this many times at most.
const ROUNDS: usize = 12;
/// Up to this many rooms are all taken first: that leaves the terms only the matrix to explain.
const MOST_FAVOURED_ROOMS: usize = 130;
/// The words of all signals on one batch must stay within memory.
const MOST_BATCH_WORDS: usize = 1 << 25;

/// A law that no sample contradicts, with just the signals that it uses.
#[derive(Clone, Debug)]
pub(in crate::search) struct Guess {
    pub signals: Signals,
    pub law: Law,
    pub relation: Relation,
}

pub(in crate::search) struct Guesser {
    features: Features,
    breadth: Breadth,
    room_signals: Vec<Signal>,
    /// The rooms, then the terms.
    columns: Vec<Column>,
    costs: Vec<f64>,
    /// The entry less 1. On a board where no pattern fits, it and all the features are 0.
    target: Column,
}

impl Guesser {
    pub fn new(family: &Family, breadth: Breadth, stop: &Stop) -> Result<Self> {
        let mut features = Features::new(family, breadth, false, stop)?;
        let room_signals = features.rooms.iter().map(|r| r.signal(&mut features.signals)).collect();
        let sizes = features.signal_sizes();
        let lines =
            |room: &Room| room.before.iter().chain(&room.after).map(|&n| f64::from(n)).sum();
        let room_costs = features.rooms.iter().map(|room| 0.01 * f64::max(lines(room), 1.0));
        let term_costs = features.terms.iter().map(|term| 1.0 + 0.05 * sizes[term.signal]);
        let costs = room_costs.chain(term_costs).collect_vec();
        let columns = vec![Column::default(); costs.len()];
        Ok(Self { features, breadth, room_signals, columns, costs, target: Column::default() })
    }

    pub fn guess(
        &mut self,
        samples: &[Matrix],
        random: &mut Rng,
        stop: &Stop,
    ) -> Result<Option<Guess>> {
        if self.target.0.is_empty() {
            for _ in 0..2 {
                let mut any_cells = |_| {
                    let index = random.usize(samples.len() / 4..samples.len());
                    (
                        index,
                        (0..12).map(|_| random.usize(..samples[index].board().cells())).collect(),
                    )
                };
                self.add_equations(samples, (0..64).map(&mut any_cells).collect(), stop)?;
            }
        }
        for _ in 0..ROUNDS {
            let Some(guess) = self.solve(stop)? else { break };
            let mut wrong = violations(&guess.signals, &guess.law, samples)?;
            if wrong.is_empty() {
                return Ok(Some(guess));
            }
            random.shuffle(&mut wrong);
            wrong.truncate(64);
            for (_, cells) in &mut wrong {
                random.shuffle(cells);
                cells.truncate(4);
            }
            self.add_equations(samples, wrong, stop)?;
        }
        Ok(None)
    }

    /// `cells` lists up to 64 samples by index, each with the cells that give an equation.
    fn add_equations(
        &mut self,
        samples: &[Matrix],
        cells: Vec<(usize, Vec<usize>)>,
        stop: &Stop,
    ) -> Result<()> {
        let Features { signals, terms, .. } = &self.features;
        let largest = cells.iter().map(|(index, _)| samples[*index].board().cells()).max();
        require!(
            largest.unwrap_or(0) * signals.nodes().len() <= MOST_BATCH_WORDS,
            Limit,
            "the pattern has too many features"
        );
        let batch = Batch::new(cells.iter().map(|(index, _)| &samples[*index]), signals)?;
        let grid = &batch.grid;
        let mut rows = Vec::new();
        for (lane, (index, cells)) in cells.iter().enumerate() {
            let board = samples[*index].board();
            rows.extend(cells.iter().map(|&cell| (lane, Batch::place_in(grid, board, cell))));
        }
        for rows in rows.chunks(64) {
            stop.poll()?;
            let moved = |step: &[i8]| {
                let inside = |(bit, &(lane, cell))| Some((bit, lane, shifted(grid, cell, step)?));
                rows.iter().enumerate().filter_map(inside).collect_vec()
            };
            let gather = |values: &[u64], places: &[(usize, usize, usize)]| {
                places
                    .iter()
                    .fold(0, |word, &(bit, lane, cell)| word | (values[cell] >> lane & 1) << bit)
            };
            let here = moved(&vec![0; grid.dimension()]);
            self.target.push(gather(&batch.ones, &here), gather(&batch.on, &here));
            let (rooms, others) = self.columns.split_at_mut(self.room_signals.len());
            for (column, &signal) in rooms.iter_mut().zip(&self.room_signals) {
                column.push(gather(batch.values(signal), &here), 0);
            }
            let mut steps: FxHashMap<&Offset, _> = FxHashMap::default();
            for (column, term) in others.iter_mut().zip(terms) {
                let (ahead, has_behind) = steps.entry(&term.step).or_insert_with(|| {
                    (moved(&term.step), gather(&batch.on, &moved(&term.step_back())))
                });
                let values = batch.values(term.signal);
                column.push(gather(values, ahead), gather(values, &here) & *has_behind);
            }
        }
        Ok(())
    }

    fn solve(&self, stop: &Stop) -> Result<Option<Guess>> {
        let Features { signals, rooms, terms } = &self.features;
        let by_cost =
            (0..self.costs.len()).sorted_by(|&a, &b| self.costs[a].total_cmp(&self.costs[b]));
        let distinct = by_cost.unique_by(|&index| &self.columns[index]).collect_vec();
        let favoured = distinct.iter().take_while(|&&index| index < rooms.len()).count();
        let system = System {
            columns: distinct.iter().map(|&index| &self.columns[index]).collect(),
            costs: distinct.iter().map(|&index| self.costs[index]).collect(),
            favoured: if favoured <= MOST_FAVOURED_ROOMS { favoured } else { 0 },
            target: &self.target,
        };
        let most = if self.breadth == Breadth::Regions { 120 } else { 300 };
        let Some(solution) = system.solve(most, stop)? else { return Ok(None) };
        let none = vec![0; rooms[0].before.len()];
        let always = Room { coefficient: 1, before: none.clone(), after: none };
        let mut law = Law { room: vec![always], terms: Vec::new() };
        for (index, coefficient) in solution.into_iter().map(|(c, x)| (distinct[c], x)).sorted() {
            match index.checked_sub(rooms.len()) {
                None => law.room.push(Room { coefficient, ..rooms[index].clone() }),
                Some(term) => law.terms.push(Term { coefficient, ..terms[term].clone() }),
            }
        }
        let mut rewriter = Rewriter::unturned(signals, law.room[0].before.len());
        Ok(Some(Guess {
            law: rewriter.law(&law),
            signals: rewriter.finish(),
            relation: Relation::Equal,
        }))
    }
}
