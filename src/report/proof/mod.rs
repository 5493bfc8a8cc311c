//! The proof: a certificate's steps in order, each with its lemma and its argument.
//!
//! [`rules::words`] has the words of every rule, so a new rule does not compile until it has some.

mod bounds;
mod conclusion;
mod every_board;
mod game;
mod growth;
mod law;
mod lemma;
mod pairing;
mod rules;
mod structure;

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::{Map, Value};

pub(super) use self::game::{advice, strategy};
use self::rules::{Name, Words};
use super::formula::indexed;
use super::statement::Statement;
use super::typeset::{Block, Drawing};
use super::words::{counted, listed, sentence};
use crate::claim::Verified;
use crate::error::Result;
use crate::matrix::{Family, Ground, Matrix};
use crate::rules::{Proved, Step};
use crate::stop::Stop;

/// A proof in words, as it grows.
pub(super) struct Proof<'a> {
    verified: &'a Verified,
    stop: &'a Stop,
    pub blocks: Vec<Block>,
    /// What the checker works out itself, as clauses that follow "The checker".
    pub worked_out: Vec<&'static str>,
    /// The pages of `encodings/` that have the arguments in full.
    pub pages: BTreeSet<&'static str>,
    pub rewrote_signals: bool,
    /// Whether it rests on a published theorem.
    pub cites: bool,
    /// The general arguments that have been given.
    explained: Vec<String>,
    /// Whether the last block is a lemma, which the next sentence joins.
    after_lemma: bool,
}

/// The rules of a proof in one clause, and the JSON keys that they give.
pub(super) fn summary(verified: &Verified) -> (Option<String>, Map<String, Value>) {
    let dimension = verified.fact().patterns.dimension();
    let all = verified.steps().iter().map(|step| rules::words(step, dimension)).collect_vec();
    let name = |name: &Name| match (name, all.iter().filter(|words| words.name == *name).count()) {
        (Name::Phrase(phrase), _) => phrase.clone(),
        (Name::Counted(noun), count) => counted(count, noun),
    };
    let names = all.iter().map(|words| &words.name).unique().map(name).collect_vec();
    let keys = all.iter().filter_map(|words| Some(("law".into(), words.law.clone()?.into())));
    (
        (!names.is_empty()).then(|| format!("the proof uses {}", listed(names, "and"))),
        keys.collect(),
    )
}

impl<'a> Proof<'a> {
    pub fn of(verified: &'a Verified, stop: &'a Stop) -> Result<Self> {
        let (blocks, worked_out, pages, rewrote_signals, cites, explained, after_lemma) =
            Default::default();
        let mut proof = Self {
            verified,
            stop,
            blocks,
            worked_out,
            pages,
            rewrote_signals,
            cites,
            explained,
            after_lemma,
        };
        let statement = Statement::of(verified);
        if statement.theorem().is_empty() {
            return Ok(proof);
        }
        proof.push(Block::Section("Proof".into()));
        if verified.attachments().iter().any(|file| file.name().ends_with(".lrat.zst")) {
            proof.say(
                "Here a *formula* is a propositional one. It is *refuted* if a proof that it cannot \
                 be satisfied has been checked by machine.",
            );
        }
        if verified.steps().iter().any(|proved| matches!(proved.step(), Step::Pure(_))) {
            proof.say(structure::TERMS);
        }
        proof.pages.extend(verified.fact().question.shape().map(|_| "shapes"));
        match verified.steps() {
            // Its lemma is the theorem, and is not stated again.
            [only] if lemma::clauses(only.lemma(), proof.dimension()) == statement.claims() => {
                proof.argue(only)?;
            }
            steps => {
                for (number, step) in (1..).zip(steps) {
                    stop.poll()?;
                    let clauses = lemma::clauses(step.lemma(), proof.dimension());
                    let text = clauses.iter().map(|clause| sentence(clause)).join(" ");
                    proof.begin(format!("Step {number}"), text);
                    proof.argue(step)?;
                }
                proof.conclude();
            }
        }
        Ok(proof)
    }

    fn begin(&mut self, label: String, lemma: String) {
        self.push(Block::Step(label, lemma));
        self.after_lemma = true;
    }

    fn argue(&mut self, step: &Proved) -> Result<()> {
        let Words { pages, task, argument, .. } = rules::words(step, self.dimension());
        self.pages.extend(pages);
        task.into_iter().for_each(|task| self.works_out(task));
        argument(self)
    }

    fn family(&self) -> &'a Family {
        &self.verified.fact().patterns
    }

    fn dimension(&self) -> usize {
        self.family().dimension()
    }

    /// Such as `steps 1 and 3`, unless there is none.
    fn cite(&self, steps: &[&Proved]) -> Option<String> {
        numbered(steps.iter().filter_map(|step| self.verified.known().place(step)))
    }

    /// The same for the steps on which this one rests.
    fn premises(&self, step: &Proved) -> Option<String> {
        let known = self.verified.known();
        numbered(known.premises(known.place(step)?))
    }

    fn push(&mut self, block: Block) {
        self.blocks.push(block);
        self.after_lemma = false;
    }

    fn push_unless_empty<T>(&mut self, items: Vec<T>, block: fn(Vec<T>) -> Block) {
        if !items.is_empty() {
            self.push(block(items));
        }
    }

    fn say(&mut self, text: impl Into<String>) {
        match (std::mem::take(&mut self.after_lemma), self.blocks.last_mut()) {
            (true, Some(Block::Step(_, lemma))) => *lemma += &format!(" *Proof.* {}", text.into()),
            _ => self.push(Block::Paragraph(text.into())),
        }
    }

    /// A general argument, which later steps by the same rule do not repeat.
    fn say_once(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !self.explained.contains(&text) {
            self.say(&text);
            self.explained.push(text);
        }
    }

    fn subsection(&mut self, title: impl Into<String>) {
        self.push(Block::Subsection(title.into()));
    }

    fn show(&mut self, drawing: Drawing) {
        self.push(Block::Drawings(vec![drawing]));
    }

    /// Draws the matrices under a letter, with indices if there are several.
    fn show_all(&mut self, letter: char, matrices: &[Matrix], on: Option<&Ground>) {
        let draw = |(name, matrix)| Drawing::of(name, matrix).within(on.and_then(Ground::shape));
        self.push(Block::Drawings(
            indexed(letter, matrices.len()).zip(matrices).map(draw).collect(),
        ));
    }

    fn works_out(&mut self, task: &'static str) {
        if !self.worked_out.contains(&task) {
            self.worked_out.push(task);
        }
    }
}

fn numbered(places: impl Iterator<Item = usize>) -> Option<String> {
    let numbers = places.map(|place| place + 1).sorted().dedup().collect_vec();
    let plural = if numbers.len() > 1 { "s" } else { "" };
    (!numbers.is_empty()).then(|| format!("step{plural} {}", listed(numbers, "and")))
}
