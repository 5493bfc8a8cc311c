//! What is known about one family, and the way from each question to its search.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::extremal::{Weigher, bounded, count};
use super::{fixed, game, growth};
use crate::claim::{self, Question, Scope, Verified};
use crate::encode::extremal::require_plane;
use crate::error::{Attempt, Result};
use crate::matrix::{Family, Ground};
use crate::rules::Known;
use crate::rules::play::Game;
use crate::solve::{Context, Method};

/// Answers questions about one family. Each may use the lemmas of all that came before.
pub(crate) struct Study {
    known: Known,
    /// The search for weights, which keeps its unproved findings for as long as the method stays.
    weigher: Option<Weigher>,
    /// What could still settle the last question, if that was fixed count on every board.
    pub prospect: Option<fixed::Prospect>,
}

impl Study {
    pub fn new(family: &Family) -> Self {
        Self { known: Known::new(family), weigher: None, prospect: None }
    }

    /// Takes over the lemmas of an earlier answer, if it is about the same patterns.
    pub fn learn(&mut self, verified: &Verified) {
        self.known.learn(verified.known());
    }

    /// Works on a range of questions as a whole, before they are asked one by one.
    pub fn prepare(
        &mut self,
        context: &Context,
        questions: &[Question],
        method: Method,
    ) -> Result<()> {
        let is_game =
            |q: &&Question| matches!(q, Question::Game { players: 2, .. }) && q.shape().is_none();
        let boards =
            questions.iter().filter(is_game).filter_map(Question::board).cloned().collect_vec();
        if boards.len() > 1 && method == Method::Auto {
            game::prepare(context, &mut self.known, &boards)?;
        }
        Ok(())
    }

    /// When a limit is reached, the answer is what is known by then.
    pub fn answer(
        &mut self,
        context: &Context,
        question: &Question,
        method: Method,
    ) -> Result<Verified> {
        let known = &mut self.known;
        question.require_dimension_of(known.family())?;
        let mut question = question.clone();
        self.prospect = None;
        let may_count =
            !matches!(question, Question::Bounded | Question::Inspect(..) | Question::Query(..));
        if may_count && method == Method::Auto {
            fixed::prove_what_is_free(context, known, &question.scope()).unless_stopped()?;
        }
        match &question {
            Question::Extreme(..) | Question::List(..) | Question::Spectrum(_) => {
                let kept = self.weigher.take().filter(|weigher| weigher.method == method);
                let new = || Weigher::new(context, known.family(), method);
                let weigher = self.weigher.insert(kept.unwrap_or_else(new));
                weigher.learn(context, known)?;
                weigher.settle(context, &question)?;
                known.learn(&weigher.known);
                return claim::answer(&weigher.known, question, &context.last_session());
            }
            Question::Growth => {
                growth::settle(context, known).unless_stopped()?;
            }
            Question::Bounded => {
                require_plane(known.family())?;
                bounded::settle(context, context, known).if_feasible()?;
            }
            Question::Fixed(scope) => {
                if *scope == Scope::All {
                    let (searched, prospect) = fixed::every_board(context, known, method);
                    self.prospect = Some(prospect);
                    searched.unless_stopped()?;
                } else {
                    fixed::settle(context, known, scope, method).unless_stopped()?;
                }
                // A counterexample is a claim about its own board.
                if let Some(on) = fixed::refuted_within(known, scope) {
                    question = Question::Fixed(Scope::One(on));
                }
            }
            &Question::Game { ref scope, players, ref from, grundy } => {
                let one =
                    scope.ground().map(|on| Game { on: on.clone(), from: from.clone(), players });
                one.iter()
                    .try_for_each(|game| game::require_playable(context, known.family(), game))?;
                game::settle(context, known, scope, players, from.as_ref(), method)
                    .unless_stopped()?;
                if let Some(game) = one.filter(|_| grundy) {
                    game::value(context, known, &game).unless_stopped()?;
                }
            }
            Question::Inspect(..) | Question::Query(..) | Question::Census { .. } => {}
        }
        claim::answer(known, question, &context.last_session())
    }

    /// How many maximal matrices there are of each weight. Nothing of that is certified.
    pub fn counts(&self, context: &Context, on: &Ground) -> Result<BTreeMap<usize, u64>> {
        count::counts(context, self.known.family(), on)
    }
}
