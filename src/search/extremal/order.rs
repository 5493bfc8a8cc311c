//! Chooses the order in which growing inserts slices, which can change its work a thousandfold.
//!
//! The size of an order's tree is estimated by following a sample of each level. Orders near the
//! best one are tried for as long as that costs a small share of the work that is left.

use std::sync::Mutex;

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::error::{ErrorKind, Result};
use crate::matrix::{Board, Family, Matrix};
use crate::scan::growing::Growth;
use crate::scan::growing::tuned::{Node, Scratch, Tree};
use crate::stop::{Stop, Work};
use crate::threads::{lock, on_threads};

/// Nodes kept on each level, for a first estimate and for a second opinion.
const SAMPLES: [usize; 2] = [400, 2000];
/// A node with one more 1 has about this many times the descendants, and is sampled accordingly.
const HEAVY_BIAS: f64 = 4.0;
/// The share of the work that may go into choosing the order.
const SHARE: f64 = 0.05;
/// What building a tree's tables costs, and what a node in a sample does, in nodes of a full run.
const TABLES_COST: f64 = 1e4;
const SAMPLE_COST: f64 = 2.0;
const WORK_PER_NODE: f64 = 75.0;
/// No more changes than this are proposed: by then they only repeat.
const MOST_PROPOSALS: usize = 5000;

/// An order, and what sampling has shown of its tree.
#[derive(Clone)]
pub(crate) struct Plan {
    pub order: Vec<usize>,
    /// Infinite if the board is beyond the tuned version of growing.
    pub nodes: f64,
    /// An avoider with enough ones, if a sample came upon one.
    pub found: Option<Matrix>,
}

impl Plan {
    /// Immense if the nodes are infinite.
    pub fn work(&self) -> Work {
        (self.nodes * WORK_PER_NODE) as Work
    }
}

/// Plans the growing of the avoiders with at least `least` ones.
#[derive(Clone, Copy)]
pub(crate) struct Planner<'a> {
    pub family: &'a Family,
    pub board: &'a Board,
    pub least: usize,
}

struct Progress {
    best: Plan,
    tried: FxHashSet<Vec<usize>>,
    proposals: usize,
    spent: f64,
    random: Rng,
}

impl Planner<'_> {
    /// The plan that keeps the boards on the way as square as it can.
    pub fn first(&self, random: &mut Rng, stop: &Stop) -> Result<Plan> {
        let order = self.ending_in(&[]);
        let sampled = self.sample(&order, SAMPLES[0], random, stop);
        match sampled {
            Err(error) if error.kind() == ErrorKind::Limit => {
                Ok(Plan { order, nodes: f64::INFINITY, found: None })
            }
            sampled => Ok(sampled?.0),
        }
    }

    /// A plan that is no worse. It returns what it has when it is stopped, or finds an avoider.
    pub fn improve(&self, best: Plan, random: &mut Rng, threads: usize, stop: &Stop) -> Plan {
        let tried = FxHashSet::from_iter([best.order.clone()]);
        let progress =
            Mutex::new(Progress { best, tried, proposals: 0, spent: 0.0, random: random.fork() });
        on_threads(threads, || {
            let next = || self.propose(&mut lock(&progress));
            while let Some((order, mut random)) = next() {
                // The best of many noisy estimates is too low, so only the second one counts.
                for samples in SAMPLES {
                    let sampled = self.sample(&order, samples, &mut random, stop);
                    let Ok((plan, cost)) = sampled else { break };
                    let mut progress = lock(&progress);
                    progress.spent += cost;
                    let is_better = plan.nodes < progress.best.nodes;
                    if progress.best.found.is_some() || !is_better && plan.found.is_none() {
                        break;
                    } else if plan.found.is_some() || samples == SAMPLES[1] {
                        progress.best = plan;
                    }
                }
                if stop.poll().is_err() {
                    return;
                }
            }
        });
        lock(&progress).best.clone()
    }

    /// A new order, if another is worth trying. Only the later insertions matter much.
    fn propose(&self, progress: &mut Progress) -> Option<(Vec<usize>, Rng)> {
        let Progress { best, tried, proposals, spent, random } = progress;
        let (length, axes) = (best.order.len() * 5 / 8, self.board.dimension());
        let is_worthwhile = (*spent + TABLES_COST) / SHARE < best.nodes && best.nodes.is_finite();
        while is_worthwhile && best.found.is_none() && length > 0 && *proposals < MOST_PROPOSALS {
            *proposals += 1;
            let mut last = best.order.iter().rev().take(length).copied().collect_vec();
            let (i, j) = (random.usize(..length), random.usize(..length));
            match random.usize(..5) {
                0 => last[i] = random.usize(..axes),
                1 => last.swap(i, j),
                2 => last[i.min(j)..=i.max(j)].rotate_left(1),
                3 => last.iter_mut().skip(i.min(j) / 2).for_each(|axis| *axis = (*axis + 1) % axes),
                // Afresh, in runs of one axis.
                _ => {
                    let mut axis = random.usize(..axes);
                    for step in &mut last {
                        axis = if random.usize(..5) < 2 { (axis + 1) % axes } else { axis };
                        *step = axis;
                    }
                }
            }
            let order = self.ending_in(&last);
            if tried.insert(order.clone()) {
                return Some((order, random.fork()));
            }
        }
        None
    }

    /// The order that ends in these axes, the last first, as far as the board allows.
    fn ending_in(&self, last: &[usize]) -> Vec<usize> {
        let (mut sides, mut last) = (self.board.sides().to_vec(), last.iter().copied());
        let mut order = Vec::new();
        while let Some(longest) = sides.iter().position_max().filter(|&axis| sides[axis] > 1) {
            let axis = last.find(|&axis| sides[axis] > 1).unwrap_or(longest);
            sides[axis] -= 1;
            order.push(axis);
        }
        order.reverse();
        order
    }

    /// Also returns what that cost.
    fn sample(
        &self,
        order: &[usize],
        size: usize,
        random: &mut Rng,
        stop: &Stop,
    ) -> Result<(Plan, f64)> {
        let Self { family, board, least } = *self;
        let tree = Tree::new(&Growth { family, board, least, order }, stop)?;
        stop.charge((TABLES_COST * WORK_PER_NODE) as Work);
        let (mut scratch, mut children, mut pacer) = (Scratch::default(), Vec::new(), stop.pacer());
        // Each node, with the number of nodes that it stands for.
        let (mut level, mut nodes, mut cost) = (vec![(Node::default(), 1.0)], 0.0, TABLES_COST);
        for depth in 0..tree.depth() {
            let mut next = Vec::new();
            thin(&mut level, size, random);
            for (node, stands_for) in level {
                tree.children(depth, &node, &mut scratch, &mut children);
                pacer.spend(256 + 32 * children.len())?;
                nodes += stands_for * children.len() as f64;
                cost += SAMPLE_COST * (1.0 + children.len() as f64 / 4.0);
                next.extend(children.drain(..).map(|child| (child, stands_for)));
                if next.len() > 64 * size {
                    thin(&mut next, 8 * size, random);
                }
            }
            level = next;
        }
        let heaviest = level.iter().max_by_key(|(node, _)| node.weight);
        let found = heaviest.map(|(node, _)| tree.matrix(node)).transpose()?;
        Ok((Plan { order: order.to_vec(), nodes, found }, cost))
    }
}

/// Keeps about `size` of the nodes, evenly spaced by importance. They stand for the others too.
fn thin(nodes: &mut Vec<(Node, f64)>, size: usize, random: &mut Rng) {
    if nodes.len() <= size {
        return;
    }
    let heaviest = nodes.iter().map(|(node, _)| node.weight).max().unwrap_or(0);
    let importance = |(node, stands_for): &(Node, f64)| {
        stands_for / HEAVY_BIAS.powi((heaviest - node.weight) as i32)
    };
    let (spacing, mut credit) =
        (nodes.iter().map(importance).sum::<f64>() / size as f64, random.f64());
    nodes.retain_mut(|node| {
        let chance = (importance(node) / spacing).min(1.0);
        node.1 /= chance;
        credit = credit.fract() + chance;
        credit >= 1.0
    });
}
