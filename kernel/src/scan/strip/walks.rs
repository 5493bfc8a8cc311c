//! The best walk of every length, in a graph that has no cycles but loops.

use std::cmp::Reverse;
use std::hash::Hash;
use std::iter::{repeat_n, successors};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::error::{Result, require};
use crate::scan::tracks::Slice;
use crate::stop::Stop;

/// A graph whose walks from a start to an end spell the matrices in question.
pub trait Graph {
    type Node: Copy + Ord + Hash;
    /// What a 1 scores: 1 if heavy matrices are best, and -1 if light ones are.
    const ONE: i32;

    fn starts(&self) -> Vec<Self::Node>;
    fn is_end(&self, node: Self::Node) -> bool;
    /// Visits the edges, but perhaps not those that are no better than a loop that scores `slope`.
    /// Returns how many it tried.
    fn edges(
        &self,
        node: Self::Node,
        slope: Option<i32>,
        visit: impl FnMut(Slice, Self::Node),
    ) -> usize;
    /// Whether a ray that was noted at a node that is at least as good beats this one. Rays come
    /// by rising length. It counts the nodes that it compares.
    fn is_beaten(&self, _node: Self::Node, _ray: Ray, _compared: &mut usize) -> bool {
        false
    }
    fn note(&mut self, _node: Self::Node, _ray: Ray) {}
}

/// What a path scores: `score` at its own length, and `slope` more with each turn of its best loop.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ray {
    pub length: i32,
    pub score: i32,
    pub slope: Option<i32>,
}

impl Ray {
    pub fn at(self, length: i32) -> Option<i32> {
        match length - self.length {
            ..0 => None,
            0 => Some(self.score),
            turns => Some(self.score + self.slope? * turns),
        }
    }

    /// Whether it scores as much as the other on every length.
    pub fn beats(self, other: Self) -> bool {
        self.slope >= other.slope && self.at(other.length) >= Some(other.score)
    }
}

/// A path from a start to an end, with its best loop and the number of edges before that.
#[derive(Debug)]
pub struct Walk {
    pub ray: Ray,
    slices: Vec<Slice>,
    turn: Option<(usize, Slice)>,
}

impl Walk {
    /// The slices of a length at which the ray has a score.
    pub fn stretched(&self, length: usize) -> Vec<Slice> {
        let ((at, turn), mut slices) = (self.turn.unwrap_or_default(), self.slices.clone());
        slices.splice(at..at, repeat_n(turn, length - self.slices.len()));
        slices
    }
}

#[derive(Clone, Copy, Default)]
struct Path {
    ray: Ray,
    /// The path without its last edge, and that edge.
    from: Option<(u32, Slice)>,
    /// The loop at its last node, if that is better than those before.
    turn: Option<Slice>,
    /// The path to the same node that was kept before it.
    rival: Option<u32>,
}

/// Walks such that, on every length, one of them scores the most.
pub fn best_walks<G: Graph>(mut graph: G, stop: &Stop) -> Result<Vec<Walk>> {
    let score = |slice: Slice| G::ONE * slice.count_ones() as i32;
    let starts = graph.starts();
    stop.require_memory((starts.len() * size_of::<(G::Node, Path)>()) as u64)?;
    let mut layer = starts.into_iter().map(|node| (node, Path::default())).collect_vec();
    let (mut kept, mut latest) = (Vec::<Path>::new(), FxHashMap::default());
    let (mut walks, mut edges, mut pacer) = (Vec::<Walk>::new(), Vec::new(), stop.pacer());
    // Work grows with the size of a node. It must be charged truly, or a budget would not hold.
    let (words, mut compared) = (size_of::<G::Node>() / size_of::<u128>(), 0);
    while !layer.is_empty() {
        let mut next = FxHashMap::<_, Path>::default();
        layer.sort_unstable_by_key(|&(node, path)| {
            (Reverse((path.ray.score, path.ray.slope)), node)
        });
        for (node, mut path) in layer {
            pacer.spend(256 + 32 * words + std::mem::take(&mut compared) * (2 + words))?;
            path.rival = latest.get(&node).copied();
            let mut rivals = successors(path.rival, |&rival: &u32| kept[rival as usize].rival);
            if rivals.any(|rival| kept[rival as usize].ray.beats(path.ray))
                || graph.is_beaten(node, path.ray, &mut compared)
            {
                continue;
            }
            let tried = graph.edges(node, path.ray.slope, |slice, to| {
                if to != node {
                    edges.push((slice, to));
                } else if Some(score(slice)) > path.ray.slope {
                    (path.ray.slope, path.turn) = (Some(score(slice)), Some(slice));
                }
            });
            pacer.spend((4 + 2 * words) * (tried + 16 * edges.len()))?;
            if kept.len() % 1024 == 1023 {
                // A table that is full is about to double.
                let entries = kept.len().max(next.len()) as u64;
                stop.require_memory(2 * entries * size_of::<(G::Node, Path)>() as u64)?;
                require!(kept.len() < 1 << 31, Limit, "the strip has too many states");
            }
            let (index, ray) = (kept.len() as u32, path.ray);
            for (slice, to) in edges.drain(..) {
                let ray = Ray { length: ray.length + 1, score: ray.score + score(slice), ..ray };
                let longer = Path { ray, from: Some((index, slice)), ..Path::default() };
                let held = next.entry((to, ray.slope)).or_insert(longer);
                if held.ray.score < ray.score {
                    *held = longer;
                }
            }
            if graph.is_end(node) && !walks.iter().any(|walk| walk.ray.beats(ray)) {
                walks.push(trace(&kept, path));
            }
            graph.note(node, ray);
            latest.insert(node, index);
            kept.push(path);
        }
        layer = next.into_iter().map(|((node, _), path)| (node, path)).collect();
    }
    Ok(walks)
}

fn trace(kept: &[Path], end: Path) -> Walk {
    let back = || successors(Some(end), |path| path.from.map(|(index, _)| kept[index as usize]));
    let mut slices = back().filter_map(|path| Some(path.from?.1)).collect_vec();
    slices.reverse();
    let turn = back().find_map(|path| Some((path.ray.length as usize, path.turn?)));
    Walk { ray: end.ray, slices, turn }
}
