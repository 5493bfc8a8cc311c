//! Chooses where to split a cube, by trying both values of each candidate variable.
//!
//! After Heule, Kullmann, Wieringa and Biere, "Cube and Conquer": a value is measured by the clauses
//! that it shortens, and a variable by the product for its two values, which favours balance.

use itertools::Itertools;

use crate::encode::{Cnf, Lit};

#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub variable: Lit,
    /// A guess at how much of the cube's work lies where the variable is true.
    pub share: f64,
}

pub(super) struct Lookahead<'a> {
    cnf: &'a Cnf,
    /// The clauses with the literal of code `c` are `clauses[starts[c]..starts[c + 1]]`.
    starts: Vec<u32>,
    clauses: Vec<u32>,
    units: Vec<Lit>,
}

/// What unit propagation makes of a cube.
struct Node<'a> {
    formula: &'a Lookahead<'a>,
    holds: Vec<bool>,
    trail: Vec<Lit>,
}

pub(super) fn code(literal: Lit) -> usize {
    2 * literal.unsigned_abs() as usize + usize::from(literal < 0)
}

impl<'a> Lookahead<'a> {
    pub fn new(cnf: &'a Cnf) -> Self {
        let mut starts = vec![0u32; 2 * cnf.variables() + 3];
        cnf.clauses().flatten().for_each(|&literal| starts[code(literal)] += 1);
        (1..starts.len()).for_each(|code| starts[code] += starts[code - 1]);
        let mut clauses = vec![0; cnf.literal_count()];
        for (index, clause) in cnf.clauses().enumerate() {
            for &literal in clause {
                starts[code(literal)] -= 1;
                clauses[starts[code(literal)] as usize] = index as u32;
            }
        }
        let units = cnf.clauses().filter(|clause| clause.len() == 1).map(|unit| unit[0]).collect();
        Self { cnf, starts, clauses, units }
    }

    /// Ways to split the cube, best first, from among the first `most` candidates that it leaves open.
    pub fn branches(
        &self,
        cube: &[Lit],
        candidates: impl Iterator<Item = Lit>,
        most: usize,
    ) -> Vec<Branch> {
        let Some(mut node) = self.under(cube) else { return Vec::new() };
        let open = candidates.filter(|&variable| node.is_open(variable)).take(most);
        let open = open.collect_vec();
        let effects = |variable: Lit| Some((variable, node.effects(variable)?.map(|e| e + 1.0)));
        let product = |[yes, no]: [f64; 2]| yes * no;
        let scored = open.into_iter().filter_map(effects);
        let ranked = scored.sorted_by(|a, b| product(b.1).total_cmp(&product(a.1)));
        ranked.map(|(variable, [yes, no])| Branch { variable, share: no / (yes + no) }).collect()
    }

    /// The variables that propagation leaves without a value.
    pub fn open_variables(&self, cube: &[Lit]) -> Vec<Lit> {
        let Some(node) = self.under(cube) else { return Vec::new() };
        (1..=self.cnf.variables() as Lit).filter(|&variable| node.is_open(variable)).collect()
    }

    /// `None` if propagation refutes the cube.
    fn under(&self, cube: &[Lit]) -> Option<Node<'_>> {
        let holds = vec![false; self.starts.len()];
        let mut node = Node { formula: self, holds, trail: Vec::new() };
        self.units.iter().chain(cube).try_for_each(|&literal| node.assume(literal).map(drop))?;
        Some(node)
    }
}

impl Node<'_> {
    fn is_open(&self, variable: Lit) -> bool {
        !self.holds[code(variable)] && !self.holds[code(-variable)]
    }

    /// How much each value of an open variable shortens the formula, unless one is refuted.
    fn effects(&mut self, variable: Lit) -> Option<[f64; 2]> {
        let level = self.trail.len();
        let [yes, no] = [variable, -variable].map(|literal| {
            let effect = self.assume(literal);
            self.trail.drain(level..).for_each(|undone| self.holds[code(undone)] = false);
            effect
        });
        Some([yes?, no?])
    }

    /// Propagates the literal. Returns the weight of the shortened clauses, or `None` on conflict.
    fn assume(&mut self, literal: Lit) -> Option<f64> {
        if !self.is_open(literal) {
            return self.holds[code(literal)].then_some(0.0);
        }
        let Lookahead { cnf, starts, clauses, .. } = self.formula;
        let (mut next, mut effect) = (self.trail.len(), 0.0);
        self.assign(literal);
        while let Some(falsified) = self.trail.get(next).map(|&literal| code(-literal)) {
            next += 1;
            for &index in &clauses[starts[falsified] as usize..starts[falsified + 1] as usize] {
                let clause = cnf.clause(index as usize);
                if clause.iter().any(|&literal| self.holds[code(literal)]) {
                    continue;
                }
                let mut open = clause.iter().filter(|&&literal| !self.holds[code(-literal)]);
                let (&first, others) = (open.next()?, open.count());
                effect += 0.2f64.powi(others.saturating_sub(1) as i32);
                if others == 0 {
                    self.assign(first);
                }
            }
        }
        Some(effect)
    }

    fn assign(&mut self, literal: Lit) {
        self.holds[code(literal)] = true;
        self.trail.push(literal);
    }
}
