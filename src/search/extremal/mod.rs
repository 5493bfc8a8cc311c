//! The weights of matrices: ex, sat, ssat, the spectrum and lists, on a board, a shape or a strip.

mod ask;
pub(super) mod bounded;
pub(crate) mod count;
mod foretold;
mod growing;
mod ledger;
mod list;
mod matrices;
mod methods;
mod optimise;
pub(crate) mod order;
mod ssat;
mod strips;
mod sweep;
mod upper;

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::ledger::Ledger;
use self::matrices::Findings;
use self::methods::Venture;
use super::formulas::Rounds;
use crate::claim::{Question, Scope};
use crate::encode::Goal;
use crate::encode::extremal::MOST_CELLS;
use crate::error::{Attempt, Result};
use crate::matrix::{Board, Family, Ground, Objective, Symmetry};
use crate::rules::ceiling::{Ceiling, Reason};
use crate::rules::{Known, Step};
use crate::solve::{Context, Method};
use crate::stop::Work;

/// The lemmas that a method may use, and findings that are proved only once an answer needs them.
pub(super) struct Weigher {
    pub known: Known,
    pub method: Method,
    family: Family,
    symmetries: Vec<Symmetry>,
    random: Rng,
    ledger: Ledger,
    findings: FxHashMap<Ground, Findings>,
    /// The largest budget with which each venture has been tried.
    ventured: FxHashMap<Venture, Work>,
    /// How far the search for formulas has come, for ex and for sat.
    rounds: [Rounds; 2],
    /// Whether growing, strips and sweeps may serve.
    may_scan: bool,
}

impl Weigher {
    pub fn new(context: &Context, family: &Family, method: Method) -> Self {
        let symmetries = ask::symmetries(family);
        Self {
            known: Known::new(family),
            method,
            family: family.clone(),
            ledger: Ledger::new(&symmetries),
            symmetries,
            random: context.random(),
            findings: FxHashMap::default(),
            ventured: FxHashMap::default(),
            rounds: [Objective::Ex, Objective::Sat].map(Rounds::new),
            may_scan: method == Method::Auto,
        }
    }

    /// Takes over the lemmas whose evidence is of the method's kind.
    pub fn learn(&mut self, context: &Context, other: &Known) -> Result<()> {
        let mut fitting = Vec::<bool>::new();
        for (place, proved) in other.steps().iter().enumerate() {
            let premises_fit = other.premises(place).all(|premise| fitting[premise]);
            fitting.push(premises_fit && admits(self.method, proved.step()));
        }
        // Arithmetic is quickly done again, and would hide the evidence that a method asks for.
        let is_wanted = |step: &Step| self.method == Method::Auto || !ledger::is_arithmetic(step);
        let steps =
            other.steps().iter().zip(fitting).filter(|(p, fits)| *fits && is_wanted(p.step()));
        let before = self.known.steps().len();
        self.known.learn(&other.keeping(steps.map(|(proved, _)| proved)));
        let new = self.known.steps()[before..].to_vec();
        new.iter().try_for_each(|proved| self.collect(context, proved))
    }

    /// Works on a question until it is settled, or a limit is reached.
    pub fn settle(&mut self, context: &Context, question: &Question) -> Result<()> {
        match question {
            Question::Extreme(objective, Scope::One(on)) => self.extreme(context, *objective, on),
            Question::Extreme(objective, Scope::Strip(strip)) => {
                self.every_length(context, strip, *objective)
            }
            Question::Extreme(Objective::Ssat, Scope::All) => {
                ssat::growth(context, &mut self.known)
            }
            Question::Extreme(objective, Scope::All) => self.formulas(context, *objective),
            Question::List(objective, on) => {
                self.extreme(context, *objective, on)?;
                self.list(context, *objective, on)
            }
            Question::Spectrum(on) => self.spectrum(context, on),
            _ => Ok(()),
        }
    }

    fn extreme(&mut self, context: &Context, objective: Objective, on: &Ground) -> Result<()> {
        self.prove_what_is_free(context, objective, on)?;
        self.by_method(context, objective, on).unless_stopped()?;
        self.publish(context, objective, on)
    }

    fn spectrum(&mut self, context: &Context, on: &Ground) -> Result<()> {
        self.prove_what_is_free(context, Objective::Sat, on)?;
        self.fill_spectrum(context, on).unless_stopped()?;
        self.publish_spectrum(context, on)
    }

    fn fill_spectrum(&mut self, context: &Context, on: &Ground) -> Result<()> {
        if self.method == Method::Law || !is_searchable(on) {
            return self.by_count(context, on);
        }
        self.wander(context, Objective::Sat, on, 1)?;
        self.by_method(context, Objective::Ex, on)?;
        self.by_method(context, Objective::Sat, on)?;
        self.publish_spectrum(context, on)?;
        let possible = self.known.possible(on);
        if possible.only().is_none() {
            for weight in possible.weights().collect_vec() {
                if !self.on(on).maximal.contains_key(&weight) {
                    self.ask(context, on, Goal::Maximal(Some(weight)), None)?;
                }
            }
        }
        Ok(())
    }

    /// The best weight that is known to be reached.
    fn found(&self, objective: Objective, on: &Ground) -> usize {
        let interval = self.known.interval(objective, on);
        let own = self.best(objective, on).map(|matrix| matrix.weight());
        match objective {
            Objective::Ex => own.unwrap_or(0).max(interval.lower.weight),
            _ => own.unwrap_or(usize::MAX).min(interval.upper.weight),
        }
    }

    /// The weight that is known not to be beaten, by a lemma or by arithmetic on lemmas.
    fn limit(&mut self, objective: Objective, on: &Ground) -> Result<usize> {
        match (objective, on) {
            (Objective::Ex, Ground::Board(board)) if is_searchable(on) => self.most(board),
            (Objective::Ex, _) => Ok(self.known.interval(objective, on).upper.weight),
            _ => Ok(self.known.interval(objective, on).lower.weight),
        }
    }

    fn most(&mut self, board: &Board) -> Result<usize> {
        self.ledger.bound(&self.known, board)
    }

    /// The limit and the weight that is reached, unless they meet.
    fn gap(&mut self, objective: Objective, on: &Ground) -> Result<Option<(usize, usize)>> {
        let (limit, found) = (self.limit(objective, on)?, self.found(objective, on));
        Ok(objective.prefers(limit, found).then_some((limit, found)))
    }
}

/// Whether the solver can be asked. A shape has limits of its own.
fn is_searchable(on: &Ground) -> bool {
    on.shape().is_some() || on.board().cells() <= MOST_CELLS
}

/// Whether an answer by this method may rest on such a step.
fn admits(method: Method, step: &Step) -> bool {
    let is_growing = matches!(step, Step::Ceiling(Ceiling { by: Reason::Growing { .. }, .. }));
    let is_theorem = matches!(step, Step::Inequality(_) | Step::Stretchable(_) | Step::Witness(_));
    match method {
        _ if matches!(step, Step::Example(_) | Step::Padded(_) | Step::Frame(_)) => true,
        _ if matches!(step, Step::Pure(_) | Step::PureCount(_)) => method == Method::Auto,
        Method::Solver => {
            let is_scan = matches!(step, Step::Strip(_) | Step::Sweep(_) | Step::Ceiling(_));
            ledger::is_arithmetic(step) || !is_scan && !is_theorem
        }
        Method::Growing => is_growing,
        Method::Strip => matches!(step, Step::Strip(_)),
        Method::Law => is_theorem || matches!(step, Step::Law(_) | Step::Boxes(_)),
        _ => true,
    }
}

#[cfg(test)]
mod tests;
