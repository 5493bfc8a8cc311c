//! Refutations in the form that `lean/Avoidsat/Resolution.lean` checks.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::encode::{Cnf, Lit};
use crate::error::{Result, fail, require};
use crate::formats::lrat::{Reader, Step, Steps};
use crate::lean::syntax::batches;
use crate::lrat::Attachment;
use crate::solve::{Context, Outcome, Tuning};

/// A chain has five hexadecimal digits for each number.
const LARGEST: usize = (1 << 20) - 1;
/// Beyond this many resolutions Lean's kernel needs gigabytes.
const MOST_LINKS: usize = 200_000;
/// Each round refutes only the premises that the last one used, and most often uses fewer.
const ROUNDS: usize = 4;
/// Simplifying the formula only makes these small proofs longer.
const PLAIN: Tuning = Tuning { conflicts: None, options: &[("inprocessing", 0), ("lucky", 0)] };

/// A clause, with the Lean term that stands for it. Lean's variable `v` is `v + 1` here.
#[derive(Clone)]
pub(super) struct Premise {
    reason: String,
    clause: Vec<Lit>,
}

impl Premise {
    /// `None` if the clause always holds.
    pub fn new(reason: String, clause: impl IntoIterator<Item = Lit>) -> Option<Self> {
        let clause = clause.into_iter().sorted().dedup().collect_vec();
        clause.iter().map(|literal| literal.abs()).all_unique().then_some(Self { reason, clause })
    }
}

/// A clause to start from, and for each resolution a literal of the clause so far and another clause.
struct Chain {
    start: usize,
    links: Vec<(Lit, usize)>,
}

/// Clauses are numbered from 0, the premises first. The last is empty, and all others are used.
struct Derivation<'a> {
    premises: Vec<&'a Premise>,
    chains: Vec<Chain>,
}

/// A `Refutation` of the premises, as a Lean term.
pub(super) fn refute(solver: Option<&Context>, premises: Vec<&Premise>) -> Result<String> {
    let Some(context) = solver else { return Ok(String::new()) };
    let mut best = derive(context, premises)?;
    for _ in 1..ROUNDS {
        let next = derive(context, best.premises.clone())?;
        if next.size() >= best.size() {
            break;
        }
        best = next;
    }
    best.written()
}

fn derive<'a>(context: &Context, premises: Vec<&'a Premise>) -> Result<Derivation<'a>> {
    let variables = premises.iter().flat_map(|p| &p.clause).map(|l| l.unsigned_abs()).max();
    let mut cnf = Cnf::with_variables(variables.unwrap_or(0) as usize);
    premises.iter().for_each(|premise| cnf.push(&premise.clause));
    match context.solve_with("lean", &cnf, &[], &PLAIN)? {
        Outcome::Refuted(proof) => {
            Ok(Derivation { premises, chains: chains(&cnf, &proof)? }.trim())
        }
        Outcome::Model(_) => fail!(Limit, "a step does not follow by the rules that Lean knows"),
    }
}

/// Turns each step of an LRAT proof into resolutions, which may give a shorter clause than it did.
fn chains(cnf: &Cnf, proof: &Attachment) -> Result<Vec<Chain>> {
    let mut clauses = cnf.clauses().map(<[Lit]>::to_vec).collect_vec();
    let mut numbers: FxHashMap<i64, usize> = (1..).zip(0..clauses.len()).collect();
    let (mut reader, mut step) = (Reader::new(proof.open()?, true), Step::default());
    let mut chains = Vec::new();
    while reader.next_step(&mut step)? {
        if step.deletion {
            continue;
        }
        let hints = step.hints.iter().map_while(|id| numbers.get(id).copied());
        let Some((chain, clause)) = resolve(&clauses, &step.literals, hints) else { break };
        chains.push(chain);
        if clause.is_empty() {
            return Ok(chains);
        }
        numbers.insert(step.id as i64, clauses.len());
        clauses.push(clause);
    }
    fail!(Limit, "the solver's proof is not one by resolution")
}

fn resolve(
    clauses: &[Vec<Lit>],
    lemma: &[Lit],
    mut hints: impl Iterator<Item = usize>,
) -> Option<(Chain, Vec<Lit>)> {
    let mut refuted: FxHashSet<Lit> = lemma.iter().copied().collect();
    let mut trail = Vec::new();
    let start = hints.find(|&hint| match clauses[hint].iter().find(|l| !refuted.contains(l)) {
        Some(&unit) => {
            trail.extend(refuted.insert(-unit).then_some((-unit, hint)));
            false
        }
        None => true,
    })?;
    let mut clause: FxHashSet<Lit> = clauses[start].iter().copied().collect();
    let mut needed = |&(literal, reason): &(Lit, usize)| {
        let needed = clause.remove(&literal);
        clause.extend(clauses[reason].iter().filter(|&&other| needed && other != -literal));
        needed
    };
    let links = trail.into_iter().rev().filter(|link| needed(link)).collect();
    Some((Chain { start, links }, clause.into_iter().collect()))
}

impl Derivation<'_> {
    fn size(&self) -> usize {
        self.premises.len() + self.chains.iter().map(|chain| 1 + chain.links.len()).sum::<usize>()
    }

    fn trim(mut self) -> Self {
        let mut used = vec![false; self.premises.len() + self.chains.len() - 1];
        used.push(true);
        for (index, chain) in self.chains.iter().enumerate().rev() {
            if used[self.premises.len() + index] {
                used[chain.start] = true;
                chain.links.iter().for_each(|link| used[link.1] = true);
            }
        }
        let numbers: FxHashMap<usize, usize> = used.iter().positions(|&u| u).zip(0..).collect();
        let mut used = used.into_iter();
        self.premises.retain(|_| used.next() == Some(true));
        self.chains.retain(|_| used.next() == Some(true));
        for chain in &mut self.chains {
            chain.start = numbers[&chain.start];
            chain.links.iter_mut().for_each(|link| link.1 = numbers[&link.1]);
        }
        self
    }

    fn written(&self) -> Result<String> {
        let code =
            |literal: Lit| 2 * (literal.unsigned_abs() as usize - 1) + usize::from(literal < 0);
        let mut literals = self.premises.iter().flat_map(|premise| &premise.clause);
        let small = self.size() <= MOST_LINKS && literals.all(|&literal| code(literal) <= LARGEST);
        require!(small, Limit, "a step of the proof is too large for Lean's kernel");
        let chain = |chain: &Chain| {
            let link = |&(literal, other): &(Lit, usize)| {
                format!("{:05x}{:05x}", code(literal), other + 1)
            };
            format!("0x{}{:05x}", chain.links.iter().rev().map(link).join(""), chain.start + 1)
        };
        let premises = batches(self.premises.iter().map(|premise| &premise.reason));
        Ok(format!("⟨{premises}, {}⟩", batches(self.chains.iter().map(chain))))
    }
}
