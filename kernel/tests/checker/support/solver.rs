//! A solver for formulas of a few hundred clauses, which writes binary LRAT.

use avoidsat_kernel::encode::{Cnf, Lit};

/// Learns that the decisions behind each conflict do not all hold, until none is behind one.
pub fn refute(cnf: &Cnf, extra: &[Vec<Lit>]) -> Vec<u8> {
    let mut clauses: Vec<_> = cnf.clauses().map(Vec::from).chain(extra.iter().cloned()).collect();
    let mut proof = Vec::new();
    loop {
        let (trail, conflict) = descend(&clauses, cnf.variables());
        let (mut needed, mut lemma) = (clauses[conflict].clone(), Vec::new());
        let mut hints = vec![conflict as Lit + 1];
        for (literal, reason) in trail.into_iter().rev() {
            match reason {
                _ if !needed.contains(&-literal) => {}
                Some(index) => {
                    needed.extend(&clauses[index]);
                    hints.insert(0, index as Lit + 1);
                }
                None => lemma.push(-literal),
            }
        }
        proof.push(b'a');
        for number in [&[clauses.len() as Lit + 1][..], &lemma, &[0], &hints, &[0]].concat() {
            let mut code = 2 * number.unsigned_abs() + u32::from(number < 0);
            while code >= 128 {
                proof.push(code as u8 | 128);
                code >>= 7;
            }
            proof.push(code as u8);
        }
        if lemma.is_empty() {
            return proof;
        }
        clauses.push(lemma);
    }
}

/// Sets literals, each with the clause that forced it if one did, until some clause is false.
fn descend(clauses: &[Vec<Lit>], variables: usize) -> (Vec<(Lit, Option<usize>)>, usize) {
    let (mut trail, mut set) = (Vec::new(), vec![0; variables + 1]);
    let variable = |literal: Lit| literal.unsigned_abs() as usize;
    loop {
        let before = trail.len();
        for (index, clause) in clauses.iter().enumerate() {
            let mut open = clause.iter().filter(|&&literal| set[variable(literal)] != -literal);
            match (open.next(), open.next()) {
                (None, _) => return (trail, index),
                (Some(&unit), None) if set[variable(unit)] == 0 => {
                    set[variable(unit)] = unit;
                    trail.push((unit, Some(index)));
                }
                _ => {}
            }
        }
        if trail.len() == before {
            let free = (1..=variables).find(|&v| set[v] == 0).expect("the formula has a model");
            set[free] = free as Lit;
            trail.push((free as Lit, None));
        }
    }
}
