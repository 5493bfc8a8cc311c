//! From patterns to a law, and from the law to its proof on every board or on one.

use fastrand::Rng;
use itertools::Itertools;

use super::features::{self, Breadth};
use super::guess::{Guess, Guesser};
use super::induction::Induction;
use super::rewrite::{Rewriter, Turn};
use super::samples;
use super::vocabulary::{Rung, Vocabulary, ladder};
use crate::encode::Formula;
use crate::encode::law::{Blocking, Folds, Law, Lemma, Reach, Relation, Signals, Sweep, Window};
use crate::error::{Attempt, ErrorKind, Result, fail};
use crate::lrat::Refutation;
use crate::matrix::{Board, Family, Matrix};
use crate::rules::board::BoardLaw;
use crate::rules::law::{Stage, Theorem};
use crate::solve::choices::{self, Encoding};
use crate::solve::{Context, Incremental, Outcome, Tuning};
use crate::stop::Stop;

const SAMPLES_PER_BOARD: usize = 32;
/// How often the solver may show a guess wrong before guessing is given up.
const MOST_CORRECTIONS: usize = 8;
const QUICK_TEST: Tuning = Tuning { conflicts: Some(2000), options: &[] };

/// Guesses a law once, for as many proofs as are asked of it.
pub(in crate::search) struct Prover {
    family: Family,
    turn: Turn,
    /// The family in the standard orientation, which the samples and the guess share.
    standard: Family,
    samples: Vec<Matrix>,
    random: Rng,
    /// Set once guessing has ended, to `None` if it failed.
    guess: Option<Option<Guess>>,
    /// The rungs of the ladder that have failed, and the work so far on the next.
    failed: usize,
    induction: Option<Induction>,
}

impl Prover {
    pub fn new(context: &Context, family: &Family) -> Self {
        let turn = Turn::standard(family);
        let (standard, random) = (turn.family(family), context.random());
        Self {
            family: family.clone(),
            turn,
            standard,
            samples: Vec::new(),
            random,
            guess: None,
            failed: 0,
            induction: None,
        }
    }

    /// A prover that is handed its law, for the family as it is, whether or not the law is true.
    #[cfg(test)]
    pub fn believing(family: &Family, guess: Guess, samples: Vec<Matrix>) -> Self {
        let (turn, standard) = (Turn::none(family.dimension()), family.clone());
        let plain = Self::new(&crate::oracle::context(), family);
        Self { turn, standard, samples, guess: Some(Some(guess)), ..plain }
    }

    fn law(&mut self, context: &Context) -> Result<Option<Guess>> {
        if self.guess.is_none() {
            context.report("looking for a counting law");
            self.guess = Some(match self.guess_law(context) {
                Err(error) if error.kind() == ErrorKind::Limit => None,
                outcome => outcome?,
            });
        }
        Ok(self.guess.clone().flatten())
    }

    fn guess_law(&mut self, context: &Context) -> Result<Option<Guess>> {
        let (family, stop) = (&self.standard, &context.stop);
        self.samples = samples::draw(family, SAMPLES_PER_BOARD, &mut self.random, stop)?;
        let weights = self.samples.iter().map(|matrix| (matrix.board(), matrix.weight())).unique();
        if !weights.map(|(board, _)| board).all_unique() {
            return Ok(None);
        }
        for breadth in [Breadth::Regions, Breadth::Subsets] {
            let mut guesser = Guesser::new(family, breadth, stop)?;
            for _ in 0..MOST_CORRECTIONS {
                let Some(guess) = guesser.guess(&self.samples, &mut self.random, stop)? else {
                    break;
                };
                match exception(context, family, &guess)? {
                    Some(matrix)
                        if family
                            .frame_weight(matrix.board())
                            .is_some_and(|w| w != matrix.weight()) =>
                    {
                        return Ok(None);
                    }
                    Some(matrix) => self.samples.push(matrix),
                    None => return Ok(Some(guess)),
                }
            }
        }
        Ok(None)
    }

    /// A proof for every board, or `None` once the ladder is exhausted. If it is stopped, the next
    /// call carries on.
    pub fn theorem(&mut self, context: &Context) -> Result<Option<Theorem>> {
        let Some(folds) = features::folds(&self.standard, &context.stop)? else { return Ok(None) };
        let Some(guess) = self.law(context)? else { return Ok(None) };
        let (turn, standard, samples) = (&self.turn, &self.standard, &self.samples[..]);
        let induced = Induced { turn, standard, folds: &folds, guess: &guess, samples };
        for rung in ladder(self.family.dimension()).into_iter().skip(self.failed) {
            context.report(format_args!("proving the law, attempt {}", self.failed + 1));
            let begun = self.induction.take().map_or_else(|| induced.begin(context, rung), Ok);
            match begun.and_then(|new| induced.finish(context, self.induction.insert(new), rung)) {
                Ok(None) => (self.failed, self.induction) = (self.failed + 1, None),
                Err(error) if error.kind() == ErrorKind::Limit => break,
                outcome => return outcome,
            }
        }
        Ok(None)
    }

    /// A proof of the law on one board.
    pub fn on_board(&mut self, context: &Context, board: &Board) -> Result<Option<BoardLaw>> {
        let Some(guess) = self.law(context)? else { return Ok(None) };
        context.report(format_args!("proving the law on {board}"));
        let mut rewriter = Rewriter::new(&guess.signals, &self.turn);
        let (law, signals) = (rewriter.law(&guess.law), rewriter.finish());
        let folds = features::folds(&self.standard, &context.stop)?;
        let folds = folds.map(|folds| self.turn.folds(&self.standard, &folds));
        let blocking = blocking(&self.family, board, folds, context.encoding, &context.stop);
        let formula =
            law.encode_on_board(&signals, &blocking, &self.family, board, &context.stop)?;
        Ok(match context.solve("law", &formula, &Tuning::default())? {
            Outcome::Refuted(refutation) => {
                Some(BoardLaw { size: board.clone(), signals, law, blocking, refutation })
            }
            Outcome::Model(_) => None,
        })
    }
}

/// A guess in the standard orientation, with what its induction needs.
pub(in crate::search) struct Induced<'a> {
    pub turn: &'a Turn,
    pub standard: &'a Family,
    pub folds: &'a Folds,
    pub guess: &'a Guess,
    pub samples: &'a [Matrix],
}

impl Induced<'_> {
    /// A proof in the user's orientation, if this rung of the ladder has one.
    pub fn climb(&self, context: &Context, rung: Rung) -> Result<Option<Theorem>> {
        self.finish(context, &mut self.begin(context, rung)?, rung)
    }

    fn begin(&self, context: &Context, rung: Rung) -> Result<Induction> {
        let &Self { standard, folds, guess, samples, .. } = self;
        let vocabulary = Vocabulary::new(standard, folds, guess, rung, &context.stop)?;
        let Vocabulary { signals, reach, .. } = &vocabulary;
        let window = Window::new(
            standard,
            signals,
            folds,
            &guess.law,
            guess.relation,
            reach,
            &context.stop,
        )?;
        let examples = vocabulary.observe(samples, &context.stop)?;
        Ok(Induction::new(context, vocabulary, window, examples, rung.calls))
    }

    fn finish(
        &self,
        context: &Context,
        induction: &mut Induction,
        rung: Rung,
    ) -> Result<Option<Theorem>> {
        let &Self { turn, standard, folds, guess, .. } = self;
        let Some(stages) = induction.run(context, rung.minimal)? else { return Ok(None) };
        let Vocabulary { signals, reach, .. } = &induction.vocabulary;
        let mut rewriter = Rewriter::new(signals, turn);
        let law = rewriter.law(&guess.law);
        let mut turned = |(sweep, lemmas): (Sweep, Vec<Lemma>)| {
            let sweep: Sweep = sweep.into_iter().map(|side| turn.direction(side)).collect();
            (sweep, lemmas.iter().map(|lemma| rewriter.lemma(lemma)).collect_vec())
        };
        let plan = stages.into_iter().map(&mut turned).collect_vec();
        let (signals, folds) = (rewriter.finish(), turn.folds(standard, folds));
        let (relation, reach) = (guess.relation, turn.reach(reach));
        let outline = Outline { signals, folds, law, relation, reach, plan };
        outline.prove(context, &turn.patterns(standard)).map(Some)
    }
}

/// An induction that lacks only its refutations.
pub(in crate::search) struct Outline {
    pub signals: Signals,
    pub folds: Folds,
    pub law: Law,
    pub relation: Relation,
    pub reach: Reach,
    pub plan: Vec<(Sweep, Vec<Lemma>)>,
}

impl Outline {
    pub fn prove(self, context: &Context, family: &Family) -> Result<Theorem> {
        let Self { signals, folds, law, relation, reach, plan } = self;
        let window = Window::new(family, &signals, &folds, &law, relation, &reach, &context.stop)?;
        let (mut stages, mut proved) = (Vec::new(), Vec::new());
        for (number, (sweep, lemmas)) in (1..).zip(&plan) {
            let formula = window.encode_stage(&proved, lemmas, sweep)?;
            let refutation = refute(context, &format!("stage-{number}"), &formula)?;
            stages.push(Stage { sweep: sweep.clone(), lemmas: lemmas.clone(), refutation });
            proved.extend(lemmas);
        }
        let conclusion = refute(context, "law", &window.encode_conclusion(&proved)?)?;
        Ok(Theorem { signals, folds, law, window: reach, stages, conclusion })
    }
}

/// A maximal matrix on a small board that breaks the law, if the solver soon finds one.
/// Samples can suggest a false law, when its exceptions are rare.
fn exception(context: &Context, family: &Family, guess: &Guess) -> Result<Option<Matrix>> {
    let spare = if family.dimension() == 2 { 3 } else { 1 };
    let board = Board::new(&family.extent().iter().map(|k| k + spare).collect_vec())?;
    let folds = features::folds(family, &context.stop)?;
    let blocking = blocking(family, &board, folds, Encoding::Auto, &context.stop);
    let formula =
        guess.law.encode_on_board(&guess.signals, &blocking, family, &board, &context.stop)?;
    let mut solver = Incremental::new(context, &formula.cnf, &QUICK_TEST)?;
    let broken = solver.solve(&[], QUICK_TEST.conflicts).unless_stopped()?;
    context.stop.poll()?;
    (broken == Some(true)).then(|| solver.model(board.cells()).matrix(&board)).transpose()
}

/// As a signal, "blocked" shares its gates with the law's, which spares the solver much work.
fn blocking(
    family: &Family,
    board: &Board,
    folds: Option<Folds>,
    encoding: Encoding,
    stop: &Stop,
) -> Blocking {
    match folds.filter(|_| encoding == Encoding::Auto) {
        Some(folds) => Blocking::Folds(folds),
        None => Blocking::Containment(choices::containment(family, board, encoding, true, stop)),
    }
}

fn refute(context: &Context, label: &str, formula: &Formula) -> Result<Refutation> {
    match context.solve(label, formula, &Tuning::default())? {
        Outcome::Refuted(refutation) => Ok(refutation),
        Outcome::Model(_) => {
            fail!(Rejected, "the induction that was found fails at step `{label}`")
        }
    }
}
