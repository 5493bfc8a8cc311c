//! The lemmas that are proved about a family, and the one door through which they come.

use std::sync::Arc;

use blake3::Hash;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Lemma, Session, Step};
use crate::encode::law::Weight;
use crate::error::{Error, Result};
use crate::lrat::Attachment;
use crate::matrix::{Board, Family, Ground};
use crate::stop::Stop;

/// A step that the checker has accepted, with its lemma. Clones share their data.
#[derive(Clone, Debug)]
pub struct Proved(Arc<Checked>);

#[derive(Debug)]
struct Checked {
    step: Step,
    lemma: Lemma,
    /// Of the step's JSON. Equal steps prove equal lemmas.
    digest: Hash,
    premises: Vec<Hash>,
    attachments: Vec<Attachment>,
}

impl Proved {
    pub fn step(&self) -> &Step {
        &self.0.step
    }

    pub fn lemma(&self) -> &Lemma {
        &self.0.lemma
    }

    /// The files that the step names.
    pub fn attachments(&self) -> &[Attachment] {
        &self.0.attachments
    }
}

impl PartialEq for Proved {
    fn eq(&self, other: &Self) -> bool {
        self.0.digest == other.0.digest
    }
}

/// Lemmas about one family, each after those on which it rests.
#[derive(Clone, Debug)]
pub struct Known {
    family: Family,
    proved: Vec<Proved>,
    places: FxHashMap<Hash, usize>,
    /// The places of the lemmas about each ground, and of those about many.
    local: FxHashMap<Ground, Vec<usize>>,
    general: Vec<usize>,
}

/// What a rule may draw on, and the earlier steps that it has used.
pub(super) struct Check<'a, 's> {
    pub family: &'a Family,
    pub known: &'a Known,
    pub session: &'a mut Session<'s>,
    pub stop: Stop,
    pub premises: Vec<&'a Proved>,
}

impl Check<'_, '_> {
    /// The board as a ground, if it has the patterns' dimension.
    pub fn board(&self, board: &Board) -> Result<Ground> {
        self.family.require_dimension_of(board).map(|()| board.into())
    }
}

impl Known {
    pub fn new(family: &Family) -> Self {
        let (proved, places, local, general) = Default::default();
        Self { family: family.clone(), proved, places, local, general }
    }

    pub fn family(&self) -> &Family {
        &self.family
    }

    /// Checks a step against the lemmas so far, and adds its own. A step that is here already is
    /// not checked again.
    pub fn prove(&mut self, session: &mut Session, step: impl Into<Step>) -> Result<Proved> {
        self.prove_step(session, step.into())
    }

    fn prove_step(&mut self, session: &mut Session, step: Step) -> Result<Proved> {
        let digest = blake3::hash(step.json().as_bytes());
        if let Some(&place) = self.places.get(&digest) {
            return Ok(self.proved[place].clone());
        }
        session.take_attachments();
        let (family, stop) = (&self.family, session.stop().clone());
        let mut check = Check { family, known: self, session, stop, premises: Vec::new() };
        let lemma = step.rule().check(&mut check).map_err(Error::into_rejection)?;
        let premises = check.premises.iter().map(|premise| premise.0.digest).unique().collect();
        let attachments = session.take_attachments();
        let proved = Proved(Arc::new(Checked { step, lemma, digest, premises, attachments }));
        self.add(&proved);
        Ok(proved)
    }

    /// Takes over the other's lemmas, if they are about the same patterns in the same order.
    pub fn learn(&mut self, other: &Self) {
        if self.family == other.family {
            other.proved.iter().for_each(|proved| self.add(proved));
        }
    }

    fn add(&mut self, proved: &Proved) {
        let place = self.proved.len();
        if *self.places.entry(proved.0.digest).or_insert(place) == place {
            self.proved.push(proved.clone());
            match proved.lemma().ground() {
                Some(on) => self.local.entry(on.clone()).or_default().push(place),
                None => self.general.push(place),
            }
        }
    }

    /// In the order in which they were proved.
    pub fn steps(&self) -> &[Proved] {
        &self.proved
    }

    pub fn lemmas(&self) -> impl Iterator<Item = &Lemma> {
        self.proved.iter().map(Proved::lemma)
    }

    /// Where a step stands among [`Self::steps`].
    pub fn place(&self, proved: &Proved) -> Option<usize> {
        self.places.get(&proved.0.digest).copied()
    }

    /// The places of the steps on which the one at this place rests directly.
    pub fn premises(&self, place: usize) -> impl Iterator<Item = usize> {
        self.proved[place].0.premises.iter().map(|digest| self.places[digest])
    }

    /// The steps about many grounds at once, each with what `read` makes of its lemma.
    pub fn general<'a, T>(
        &'a self,
        read: impl Fn(&'a Lemma) -> Option<T>,
    ) -> impl Iterator<Item = (T, &'a Proved)> {
        let steps = self.general.iter().map(|&place| &self.proved[place]);
        steps.filter_map(move |proved| Some((read(proved.lemma())?, proved)))
    }

    /// The steps that may say something of this ground, in order.
    pub fn about<'a>(&'a self, on: &Ground) -> impl Iterator<Item = &'a Proved> + use<'a> {
        let local = self.local.get(on).into_iter().flatten();
        local.merge(&self.general).map(|&place| &self.proved[place])
    }

    /// The weight of every maximal matrix on every board, if that is proved.
    pub fn count(&self) -> Option<(&Weight, &Proved)> {
        self.general(|lemma| if let Lemma::Count(count) = lemma { Some(count) } else { None })
            .next()
    }

    /// Just these steps, and those on which they rest.
    pub fn keeping<'a>(&self, wanted: impl IntoIterator<Item = &'a Proved>) -> Self {
        let mut needed = vec![false; self.proved.len()];
        wanted.into_iter().filter_map(|step| self.place(step)).for_each(|at| needed[at] = true);
        for place in (0..needed.len()).rev() {
            if needed[place] {
                self.premises(place).for_each(|premise| needed[premise] = true);
            }
        }
        let mut kept = Self::new(&self.family);
        needed.iter().positions(|&needed| needed).for_each(|place| kept.add(&self.proved[place]));
        kept
    }
}
