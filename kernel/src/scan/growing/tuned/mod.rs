//! Growing on several threads. Each insertion is a [`Level`].

mod level;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use level::Level;
pub use level::{Node, Scratch};

use super::{Growth, Part};
use crate::error::Result;
use crate::matrix::{Board, Matrix};
use crate::scan::tracks::assemble;
use crate::stop::Stop;
use crate::threads::on_threads;

/// The tree is cut at its first level with this many nodes: for threads, and for parts. All parts
/// share one cut, so that a part can be divided again.
const TASKS: usize = 1 << 11;
const PARTED_TASKS: usize = 1 << 18;
/// About how many elementary steps a node takes.
const NODE_STEPS: usize = 64;

/// The matrices that growing passes through. The root is the default [`Node`].
pub struct Tree {
    levels: Vec<Level>,
    board: Board,
    last_axis: usize,
}

impl Tree {
    /// Fails with a `Limit` error if the board is beyond the tables.
    pub fn new(growth: &Growth, stop: &Stop) -> Result<Self> {
        let stages = growth.stages()?;
        let level = |done| Level::new(growth.family, &stages[done..], stop);
        // The last level is the likeliest to be refused.
        let mut levels: Vec<_> = (0..stages.len()).rev().map(level).try_collect()?;
        levels.reverse();
        Ok(Self { levels, board: growth.board.clone(), last_axis: stages[stages.len() - 1].axis })
    }

    /// The depth of the nodes that fill the board.
    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    /// Appends the children of a node at a lesser depth. The scratch must serve this tree only.
    pub fn children(&self, depth: usize, node: &Node, scratch: &mut Scratch, to: &mut Vec<Node>) {
        self.levels[depth].children(node, scratch, to);
    }

    /// The matrix of a node that fills the board.
    pub fn matrix(&self, node: &Node) -> Result<Matrix> {
        assemble(&self.board, self.last_axis, &node.slices)
    }

    pub(super) fn each(
        &self,
        part: Part,
        threads: usize,
        stop: &Stop,
        visit: impl Fn(Matrix) -> ControlFlow<()> + Sync,
    ) -> Result<ControlFlow<()>> {
        let (depth, tasks) = self.cut(if part.of == 1 { TASKS } else { PARTED_TASKS }, stop)?;
        let tasks = tasks.into_iter().skip(part.index).step_by(part.of).collect_vec();
        let (taken, broken, stop) = (AtomicUsize::new(0), AtomicBool::new(false), stop.child());
        let work = || -> Result<()> {
            let (mut scratch, mut pacer) = (Scratch::default(), stop.pacer());
            // For each depth from the cut on, the nodes that are still to be visited.
            let mut waiting = vec![Vec::new(); self.depth() + 1];
            while let Some(&task) = tasks.get(taken.fetch_add(1, Relaxed)) {
                let mut at = depth;
                waiting[at].push(task);
                while at > depth || !waiting[at].is_empty() {
                    pacer.spend(NODE_STEPS)?;
                    match waiting[at].pop() {
                        None => at -= 1,
                        Some(node) if at < self.depth() => {
                            self.children(at, &node, &mut scratch, &mut waiting[at + 1]);
                            at += usize::from(!waiting[at + 1].is_empty());
                        }
                        Some(node) if visit(self.matrix(&node)?).is_break() => {
                            broken.store(true, Relaxed);
                            stop.raise();
                            return Ok(());
                        }
                        Some(_) => {}
                    }
                }
            }
            Ok(())
        };
        let outcomes = on_threads(threads.min(tasks.len()), work);
        if broken.into_inner() {
            return Ok(ControlFlow::Break(()));
        }
        outcomes.into_iter().collect::<Result<()>>().map(ControlFlow::Continue)
    }

    /// The first depth that has so many nodes, or else the last, and its nodes.
    fn cut(&self, enough: usize, stop: &Stop) -> Result<(usize, Vec<Node>)> {
        let (mut depth, mut nodes, mut scratch) = (0, vec![Node::default()], Scratch::default());
        while nodes.len() < enough && depth < self.depth() {
            let mut next = Vec::new();
            for node in &nodes {
                stop.poll()?;
                self.children(depth, node, &mut scratch, &mut next);
                if next.len() > 16 * PARTED_TASKS {
                    return Ok((depth, nodes));
                }
            }
            (depth, nodes) = (depth + 1, next);
        }
        Ok((depth, nodes))
    }
}
