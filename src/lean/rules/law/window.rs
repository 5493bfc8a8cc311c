//! The premises of `lean/Avoidsat/Law/Window.lean` and `Sum.lean`, with their clauses.
//!
//! Lean works out each clause from its premise, so a slip here can only make Lean refuse.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;

use super::resolution::Premise;
use super::signals::ON_BOARD;
use crate::encode::Lit;
use crate::encode::law::{Node, Offset, Reach, Signal, Signals, Sweep};
use crate::error::{Result, require};
use crate::lean::syntax::{integer, list};

/// Lean numbers literals with 20 bits, and half of them are left for the sums.
const MOST_VARIABLES: usize = 1 << 18;

#[derive(Clone)]
pub(super) struct Part {
    pub offset: Offset,
    pub holds: Vec<Signal>,
    pub fails: Vec<Signal>,
}

/// True at a point if, at the offset of some part, a listed signal has its listed value.
pub(super) type Rule = Vec<Part>;

/// The coefficient where each signal holds at its offset, and 0 elsewhere.
pub(super) type Summand = (i64, Vec<(Offset, Signal)>);

impl Part {
    pub fn new(offset: &[i8], holds: &[Signal], fails: &[Signal]) -> Self {
        let length = offset.iter().rposition(|&x| x != 0).map_or(0, |last| last + 1);
        Self { offset: offset[..length].into(), holds: holds.into(), fails: fails.into() }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "⟨{}, {}, {}⟩", list(&self.offset), list(&self.holds), list(&self.fails))
    }
}

/// The rule that a lemma holds wherever its point and its parts are on the board.
pub(super) fn guarded(lemma: &Rule) -> Rule {
    let guard = |p: &Part| Part { fails: [&[ON_BOARD], &p.fails[..]].concat(), ..p.clone() };
    [Part::new(&[], &[], &[])].iter().chain(lemma).map(guard).collect()
}

fn gates(s: Signal, node: &Node) -> Vec<Rule> {
    let here = |holds: &[Signal], fails: &[Signal]| Part::new(&[], holds, fails);
    let mut rules = vec![vec![here(&[ON_BOARD], &[s])]];
    match *node {
        Node::True | Node::One => {}
        Node::And(ref inputs) => {
            rules.push(vec![here(&[s], &[&[ON_BOARD], &inputs[..]].concat())]);
            rules.extend(inputs.iter().map(|&t| vec![here(&[t], &[s])]));
        }
        Node::Or(ref inputs) => {
            rules.push(vec![here(inputs, &[s])]);
            rules.extend(inputs.iter().map(|&t| vec![here(&[s], &[t])]));
        }
        Node::Seen(side, t) => {
            let step = [vec![0; side.axis()], vec![side.sign() as i8]].concat();
            rules.push(vec![here(&[], &[s]), Part::new(&step, &[s, t], &[])]);
            rules
                .extend([s, t].map(|u| vec![here(&[s], &[ON_BOARD]), Part::new(&step, &[], &[u])]));
        }
    }
    rules
}

/// A position is a number in base `side`, with a digit for each axis.
pub(super) struct Window {
    dimension: usize,
    side: usize,
    centre: usize,
    signals: usize,
    positions: usize,
}

impl Window {
    pub fn new(reach: &Reach, signals: &Signals) -> Result<Self> {
        let lines = |(&before, &after): (&u8, &u8)| usize::from(before) + 1 + usize::from(after);
        let side = reach.before.iter().zip(&reach.after).map(lines).max().unwrap_or(1);
        let (dimension, signals) = (reach.before.len(), signals.nodes().len());
        let positions = side.saturating_pow(dimension as u32);
        let fits = positions.saturating_mul(signals) <= MOST_VARIABLES;
        require!(fits, Limit, "the window is too large for Lean's kernel");
        let centre = reach.before.iter().rfold(0, |p, &lines| p * side + usize::from(lines));
        Ok(Self { dimension, side, centre, signals, positions })
    }

    fn digit(&self, position: usize, axis: usize) -> usize {
        position / self.side.pow(axis as u32) % self.side
    }

    fn with_digit(&self, position: usize, axis: usize, digit: usize) -> usize {
        let unit = self.side.pow(axis as u32);
        position - self.digit(position, axis) * unit + digit * unit
    }

    fn variable(&self, position: usize, signal: Signal) -> Lit {
        (1 + signal + self.signals * position) as Lit
    }

    /// `None` if the rule reaches beyond the window.
    fn clause(&self, position: usize, rule: &[Part]) -> Option<Vec<Lit>> {
        let mut clause = Vec::new();
        for part in rule {
            let there = part.offset.iter().enumerate().try_fold(position, |p, (axis, &by)| {
                let digit = self.digit(p, axis).checked_add_signed(by.into())?;
                (digit < self.side).then(|| self.with_digit(p, axis, digit))
            })?;
            clause.extend(part.holds.iter().map(|&signal| self.variable(there, signal)));
            clause.extend(part.fails.iter().map(|&signal| -self.variable(there, signal)));
        }
        Some(clause)
    }

    fn instances(&self, name: &str, rules: &[Rule], at: impl Fn(usize) -> bool) -> Vec<Premise> {
        let positions = (0..self.positions).filter(|&p| at(p)).collect_vec();
        let instance = |((k, rule), p): ((usize, &Rule), usize)| {
            Premise::new(format!("{name} {k} {p}"), self.clause(p, rule)?)
        };
        rules.iter().enumerate().cartesian_product(positions).filter_map(instance).collect()
    }

    /// The board is a box around the centre, and the signals obey their definitions.
    pub fn own(&self, signals: &Signals) -> Vec<Premise> {
        let (centre, on) = (self.centre, |position| self.variable(position, ON_BOARD));
        let between = |p, q, r| Premise::new(format!(".box {p} {q} {r}"), [-on(p), on(q), -on(r)]);
        let mut premises = Vec::from_iter(Premise::new(".centre".into(), [on(centre)]));
        for (p, axis) in (0..self.positions).cartesian_product(0..self.dimension) {
            let (digit, middle) = (self.digit(p, axis), self.digit(centre, axis));
            if digit != middle {
                let nearer = if digit < middle { digit + 1 } else { digit - 1 };
                let (line, rest) =
                    (self.with_digit(centre, axis, digit), self.with_digit(p, axis, middle));
                premises.extend(between(centre, self.with_digit(p, axis, nearer), p));
                premises.extend(between(line, p, rest));
            }
        }
        for (s, node) in signals.nodes().iter().enumerate() {
            premises.extend(self.instances(&format!(".gate {s}"), &gates(s, node), |_| true));
        }
        premises
    }

    pub fn known(&self, rules: &[Rule]) -> Vec<Premise> {
        self.instances(".known", rules, |_| true)
    }

    pub fn earlier(&self, rules: &[Rule], sweep: &Sweep) -> Vec<Premise> {
        let key =
            |p| sweep.iter().map(move |side| side.sign() * self.digit(p, side.axis()) as isize);
        self.instances(".earlier", rules, |p| key(p).lt(key(self.centre)))
    }

    /// The rule is false at the centre.
    pub fn denials(&self, rule: &Rule) -> Vec<Premise> {
        let literals = self.clause(self.centre, rule).into_iter().flatten().enumerate();
        literals.filter_map(|(k, literal)| Premise::new(format!(".goal {k}"), [-literal])).collect()
    }

    /// The sum is negative at the centre.
    pub fn negative(&self, summands: &[Summand]) -> Result<Vec<Premise>> {
        let count = summands.len();
        let span: u64 = summands.iter().map(|summand| summand.0.unsigned_abs()).sum();
        let fits = (2 * span + 1) * (count as u64 + 1) <= MOST_VARIABLES as u64;
        require!(fits, Limit, "the law's coefficients are too large for Lean's kernel");
        let below = |k: usize, t: i64| {
            let zigzag = if t < 0 { -2 * t - 1 } else { 2 * t };
            self.variable(self.positions, k + (count + 1) * zigzag as usize)
        };
        let mut premises = Vec::from_iter(Premise::new(".goal .whole".into(), [below(0, 0)]));
        let mut goal = |reason: String, clause: Vec<Lit>| {
            premises.extend(Premise::new(format!(".goal ({reason})"), clause));
        };
        let mut bounds = BTreeSet::from([0]);
        for (k, (coefficient, factors)) in summands.iter().enumerate() {
            let holds = factors.iter().map(|(offset, s)| Part::new(offset, &[*s], &[]));
            let factors = self.clause(self.centre, &holds.collect_vec()).unwrap_or_default();
            for &t in &bounds {
                let step = [-below(k, t), below(k + 1, t - coefficient)];
                let taken = factors.iter().map(|factor| -factor).chain(step).collect();
                goal(format!(".taken {k} {}", integer(t)), taken);
                for (j, &factor) in factors.iter().enumerate() {
                    let skipped = vec![-below(k, t), below(k + 1, t), factor];
                    goal(format!(".skipped {k} {} {j}", integer(t)), skipped);
                }
            }
            bounds = bounds.iter().flat_map(|&t| [t, t - coefficient]).collect();
        }
        for &t in bounds.range(..=0) {
            goal(format!(".finished {}", integer(t)), vec![-below(count, t)]);
        }
        Ok(premises)
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "⟨{}, {}, {}, {}⟩", self.dimension, self.side, self.centre, self.signals)
    }
}
