//! What was machine-checked, and what a reader must still trust.

use crate::report::proof::Proof;
use crate::report::typeset::Block;
use crate::report::words::{counted, listed};
use crate::rules::Accepted;

/// A formula whose proof the checker has accepted.
pub(crate) struct Refuted {
    step: String,
    variables: usize,
    clauses: usize,
    /// The cases that were refuted apart, before the proof that they cover all.
    cases: usize,
}

impl Refuted {
    /// Adds a proof to the list. The cubes of a formula come just before its own proof.
    pub fn note(list: &mut Vec<Self>, Accepted { step, cnf, .. }: &Accepted) {
        let cases = list.pop_if(|last| last.step.contains("-cube-")).map_or(0, |l| l.cases + 1);
        let (variables, clauses) = (cnf.variables(), cnf.len());
        list.push(Self { step: (*step).into(), variables, clauses, cases });
    }
}

pub(super) fn section(proof: &Proof, refuted: &[Refuted]) -> Vec<Block> {
    let mut blocks = vec![
        Block::Section("What was machine-checked".into()),
        Block::Paragraph(format!(
            "The checker of `avoidsat` {} has derived the result above from a certificate. It does \
             not trust the search that made the certificate, and it runs no solver.",
            env!("CARGO_PKG_VERSION")
        )),
    ];
    if !refuted.is_empty() {
        blocks.extend(refutations(refuted));
    }
    if !proof.worked_out.is_empty() {
        let text = "The checker does the following itself, so no SAT proof stands behind it:";
        let tasks = proof.worked_out.iter().map(|task| format!("It {task}."));
        blocks.extend([Block::Paragraph(text.into()), Block::Bullets(tasks.collect())]);
    }
    let mut trusted = match proof.cites {
        true => "One must trust the theorem cited, and that the checker is correct.".to_owned(),
        false => "One must trust that the checker is correct.".to_owned(),
    };
    if !proof.pages.is_empty() {
        trusted += &format!(
            " The arguments behind its rules are in the folder `encodings` of its source, in {}.",
            listed(proof.pages.iter().map(|page| format!("`{page}.md`")), "and")
        );
    }
    trusted += " This text is written by a program from what the checker accepted, but is not \
        itself checked.";
    if proof.rewrote_signals {
        trusted += " The certificate builds its signals one axis at a time. They are joined into \
            equivalent, shorter ones here, and its formulas also hold the steps in between.";
    }
    blocks.push(Block::Paragraph(trusted));
    blocks
}

fn refutations(refuted: &[Refuted]) -> [Block; 2] {
    let split = refuted.iter().any(|formula| formula.cases > 0);
    let (these, each) = match refuted.len() {
        1 => ("the formula".into(), "it"),
        count => (format!("the {}", counted(count, "formula")), "each"),
    };
    let cases = " Where there are cases, each has its own proof, and one more shows that they miss \
        nothing.";
    let text = format!(
        "It builds {these} below from the patterns and the certificate's data, and checks, step \
         by step, a proof in the LRAT format that {each} is unsatisfiable.{}",
        if split { cases } else { "" }
    );
    let head = ["Formula", "Variables", "Clauses", "Cases"].map(String::from);
    let row = |Refuted { step, variables, clauses, cases }: &Refuted| {
        [format!("`{step}`"), variables.to_string(), clauses.to_string(), cases.to_string()]
    };
    let rows = [head].into_iter().chain(refuted.iter().map(row));
    let table = rows.map(|row| row[..3 + usize::from(split)].to_vec());
    [Block::Paragraph(text), Block::Table(table.collect())]
}
