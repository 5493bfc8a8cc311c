//! How to cite a result, check it again, and ask its question afresh.

use super::Record;
use crate::claim::{Fact, Question};
use crate::matrix::Copies;
use crate::report::typeset::Block;

pub(super) fn sections(fact: &Fact, record: &Record) -> Vec<Block> {
    let mut blocks = vec![Block::Section("Citing it".into())];
    let mut add = |text: &str, commands: &[&str]| {
        blocks.push(Block::Paragraph(text.into()));
        if !commands.is_empty() {
            blocks.push(Block::Commands(commands.iter().map(|&line| line.into()).collect()));
        }
    };
    add(
        &format!(
            "Publish the certificate's folder, and cite it as checked by `avoidsat` {}, with this \
             BLAKE3 hash of its claim, steps and files. A report on a copy shows the same hash.",
            env!("CARGO_PKG_VERSION")
        ),
        &[&record.hash],
    );
    add(
        "With the certificate in the folder `DIR`, this checks it again.",
        &["avoidsat verify DIR"],
    );
    if !record.refuted.is_empty() {
        add(
            "This writes each formula and its proof to the folder `OUT`, for any other LRAT or DRAT \
             checker.",
            &["avoidsat verify DIR --emit OUT"],
        );
    }
    match record.lean {
        Some(true) => add(
            "Lean can check this result too, which takes no trust in `avoidsat`. This exports it.",
            &["avoidsat verify DIR --lean PACKAGE"],
        ),
        Some(false) => {
            add("Lean cannot check this result: the export does not cover its proof.", &[])
        }
        None => add(
            "This exports the result for Lean to check, or says why it cannot.",
            &["avoidsat verify DIR --lean PACKAGE"],
        ),
    }
    let (patterns, options) = (&fact.patterns, options(&fact.question).concat());
    match &fact.question {
        Question::Query(_, goal) => add(
            "This writes the question as a formula for an outside solver.",
            &[&format!("avoidsat export {} {patterns}{options} -o query.cnf", goal.name())],
        ),
        Question::Census { shape, .. } => add(
            "This takes the census afresh.",
            &[&format!("avoidsat census --shape {shape} --unrefuted{options} --out NEW")],
        ),
        question => add(
            "This asks the question afresh. It may find another proof, and how far it gets may \
             depend on the time that it is given.",
            &[&format!("avoidsat {} {patterns}{options} --cert NEW", question.command())],
        ),
    }
    blocks
}

/// Each begins with a space.
fn options(question: &Question) -> Vec<String> {
    let mut options = Vec::new();
    match (question.shape(), question.scope().to_string()) {
        (Some(shape), _) => {
            let copies = if shape.copies() == Copies::Inside { "inside" } else { "anywhere" };
            options.push(format!(" --cells {} --copies {copies}", shape.cells()));
        }
        (None, size) if size == "all" || matches!(question, Question::Inspect(..)) => {}
        (None, size) => options.push(format!(" --size {size}")),
    }
    match question {
        Question::Fixed(_)
        | Question::Extreme(..)
        | Question::Spectrum(_)
        | Question::Bounded
        | Question::Growth => {}
        Question::Game { scope: _, players, from, grundy } => {
            options.extend(grundy.then(|| " --grundy".into()));
            options.extend((*players > 2).then(|| format!(" --players {players}")));
            options.extend(from.iter().map(|from| format!(" --from {from}")));
        }
        Question::Inspect(_, matrix) => options.push(format!(" --matrix {matrix}")),
        Question::Query(_, goal) => options.extend(goal.weight().map(|w| format!(" --weight {w}"))),
        Question::List(..) => options.push(" --list".into()),
        Question::Census { empty_lines, .. } => {
            options.extend(empty_lines.then(|| " --empty-lines".into()))
        }
    }
    options
}
