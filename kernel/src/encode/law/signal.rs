//! Signals: a Boolean value at each cell of a matrix, defined by local rules.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::error::{Result, require};

/// Along an axis, forwards or backwards. In JSON the axis's number from 1, negated for backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Direction(i8);

impl Direction {
    pub fn new(axis: usize, forwards: bool) -> Self {
        Self((axis as i8 + 1) * if forwards { 1 } else { -1 })
    }

    pub fn all(dimension: usize) -> impl Iterator<Item = Self> + Clone {
        (0..dimension).flat_map(|axis| [Self::new(axis, false), Self::new(axis, true)])
    }

    pub fn validate(self, dimension: usize) -> Result<()> {
        let valid = (1..=dimension).contains(&self.0.unsigned_abs().into());
        require!(valid, Input, "{} is no direction in {dimension} dimensions", self.0);
        Ok(())
    }

    /// Counts from 0. The direction must be valid.
    pub fn axis(self) -> usize {
        usize::from(self.0.unsigned_abs()) - 1
    }

    pub fn forwards(self) -> bool {
        self.0 > 0
    }

    pub fn sign(self) -> isize {
        self.0.signum().into()
    }
}

/// An index into a table of [`Signals`].
pub type Signal = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Node {
    /// The cell is 1.
    One,
    True,
    And(Vec<Signal>),
    Or(Vec<Signal>),
    /// The signal holds at some other cell of this line, in this direction.
    Seen(Direction, Signal),
}

impl Node {
    pub fn inputs(&self) -> &[Signal] {
        match self {
            Self::One | Self::True => &[],
            Self::And(inputs) | Self::Or(inputs) => inputs,
            Self::Seen(_, input) => std::slice::from_ref(input),
        }
    }
}

/// A table in which each signal refers only to earlier ones. Equal signals are built once.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Node>", into = "Vec<Node>")]
pub struct Signals {
    nodes: Vec<Node>,
    index: FxHashMap<Node, Signal>,
}

impl Signals {
    pub fn validate(&self, dimension: usize) -> Result<()> {
        for (signal, node) in self.nodes.iter().enumerate() {
            let ordered = node.inputs().iter().all(|&input| input < signal);
            require!(ordered, Input, "signal {signal} refers to one that does not come before it");
            if let Node::Seen(direction, _) = node {
                direction.validate(dimension)?;
            }
        }
        Ok(())
    }

    pub fn require(&self, signal: Signal) -> Result<()> {
        require!(signal < self.nodes.len(), Input, "there is no signal {signal}");
        Ok(())
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn add(&mut self, node: Node) -> Signal {
        *self.index.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.nodes.len() - 1
        })
    }

    pub fn and(&mut self, inputs: impl IntoIterator<Item = Signal>) -> Signal {
        let conjuncts = |input: Signal| match &self.nodes[input] {
            Node::And(inner) => inner.clone(),
            Node::True => Vec::new(),
            _ => vec![input],
        };
        match inputs.into_iter().flat_map(conjuncts).sorted().dedup().collect_vec() {
            none if none.is_empty() => self.add(Node::True),
            one if one.len() == 1 => one[0],
            several => self.add(Node::And(several)),
        }
    }

    pub fn or(&mut self, inputs: impl IntoIterator<Item = Signal>) -> Signal {
        match inputs.into_iter().sorted().dedup().collect_vec() {
            one if one.len() == 1 => one[0],
            others => self.add(Node::Or(others)),
        }
    }

    /// At least this many lines lie in this direction.
    pub fn room(&mut self, direction: Direction, lines: usize) -> Signal {
        let always = self.add(Node::True);
        (0..lines).fold(always, |inner, _| self.add(Node::Seen(direction, inner)))
    }
}

impl From<Vec<Node>> for Signals {
    fn from(nodes: Vec<Node>) -> Self {
        Self { index: nodes.iter().cloned().zip(0..).collect(), nodes }
    }
}

impl From<Signals> for Vec<Node> {
    fn from(signals: Signals) -> Self {
        signals.nodes
    }
}
