//! A series of questions about one family, and the way from each to its search.

use std::sync::Arc;

use super::answer::{Answer, Counts};
use super::plan::Plan;
use super::search::Search;
use crate::check::{self, Memo, Verified};
use crate::error::{Attempt, Error, fail, require};
use crate::fact::{Measure, Question, Scope, Verdict};
use crate::matrix::{Board, Family, Shape, Size};
use crate::search::extremal::{self, count, ssat};
use crate::search::shaped::{self, Shaped};
use crate::search::{OPEN_ENDED_TIME, fixed, formulas, game, is_about_avoiders_on_a_box};
use crate::solve::{Context, Method, choices};
use crate::stop::Stop;

/// Questions about one family that share one time limit, and what they learn: a theorem that is
/// found for one board answers the next at once, and smaller boards bound larger ones.
#[must_use]
pub struct Study {
    patterns: Family,
    context: Context,
    given: Vec<Verified>,
    /// Made by the first question about ex, sat or the spectrum.
    weights: Option<extremal::Study>,
}

impl Search {
    /// Begins a series of questions about one family, and starts its clock.
    pub fn study(&self, patterns: &Family) -> Study {
        let context = self.context(self.start());
        Study { patterns: patterns.clone(), context, given: self.using.clone(), weights: None }
    }

    pub(super) fn study_for(&self, plan: &Plan) -> Result<Study, Error> {
        let (first, mut study) = (&plan.questions[0], self.study(&plan.patterns));
        let boards = Vec::from_iter(plan.questions.iter().filter_map(Question::board).cloned());
        if first.shape().is_some() {
            choices::require_direct(self.settings.encoding)?;
            study.context.using = Arc::default();
        } else if plan.count {
            boards.iter().try_for_each(|board| count::require_countable(&plan.patterns, board))?;
        }
        // Rules come first, so that a hard board cannot take their time.
        if plan.is_range
            && plan.method == Method::Auto
            && matches!(first, Question::Game { players: 2, .. })
            && let Some(rules) = game::rules_for(&study.context, &plan.patterns, &boards)?
        {
            study.learn(&rules);
        }
        Ok(study)
    }

    pub(super) fn context(&self, stop: Stop) -> Context {
        let on_a_box = |given: &&Verified| is_about_avoiders_on_a_box(&given.fact().question);
        Context {
            solver: self.settings.solver,
            encoding: self.settings.encoding,
            seed: self.settings.seed,
            memo: Memo::default().joined(&self.worked_out),
            using: Arc::new(self.using.iter().filter(on_a_box).cloned().collect()),
            progress: self.progress.clone(),
            ..Context::new(stop, self.cores())
        }
    }
}

impl Plan {
    /// Whether an earlier answer can be of any use.
    pub fn can_use(&self, given: &Answer) -> bool {
        match &self.questions[0] {
            Question::Weights(..) => extremal::is_usable(&given.verified, &self.patterns),
            asked if asked.shape().is_none() => given.shape().is_none(),
            asked => given.patterns() == &self.patterns && given.shape() == asked.shape(),
        }
    }
}

impl Study {
    pub(super) fn answer(&mut self, question: &Question, method: Method) -> Result<Answer, Error> {
        let mut context = self.context.clone();
        // A question about all boards has no natural end.
        if question.size() == Scope::All && context.stop.time_left().is_none() {
            context.stop = context.stop.within(OPEN_ENDED_TIME);
        }
        context.report("searching");
        let verified = self.search(&context, question, method)?;
        if question.shape().is_none() {
            self.learn(&verified);
        }
        let solver = Some(context.solver.name_and_version());
        let memo = Memo::default().joined(&context.memo);
        Ok(Answer { solver, memo, method, ..Answer::found(verified, &context.stop) })
    }

    /// Adds to a spectrum how many maximal matrices there are of each weight.
    pub(super) fn with_counts(&self, answer: Answer) -> Result<Answer, Error> {
        let counts = match (answer.shape(), answer.board()) {
            (Some(shape), _) => shaped::counts(self.on_shape(&self.context, shape, &[])),
            (_, Some(board)) => count::counts(&self.context, &self.patterns, board),
            _ => fail!(Input, "counting needs a board"),
        };
        let Some(counts) = counts.unless_stopped()? else {
            return Ok(Answer { counts: Counts::Unfinished, ..answer });
        };
        let weights = answer.weights().unwrap_or_default();
        require!(
            answer.verdict() == Verdict::Unknown || counts.keys().eq(weights),
            Rejected,
            "the counts {counts:?} disagree with the certified weights {weights:?}: please report this"
        );
        Ok(Answer { counts: Counts::Done(counts), ..answer })
    }

    fn learn(&mut self, verified: &Verified) {
        fixed::keep_theorem(&mut self.context, verified);
        game::uniform::keep(&mut self.context, verified);
    }

    fn on_shape<'a>(
        &'a self,
        context: &'a Context,
        shape: &'a Shape,
        given: &'a [Verified],
    ) -> Shaped<'a> {
        Shaped { context, family: &self.patterns, shape, given }
    }

    fn search(
        &mut self,
        context: &Context,
        question: &Question,
        method: Method,
    ) -> Result<Verified, Error> {
        let patterns = &self.patterns.clone();
        let given = |study: &Self| {
            let alike = |given: &&Verified| given.fact().question.shape() == question.shape();
            let fits = |given: &&Verified| {
                question.shape().is_none() || given.fact().patterns == *patterns
            };
            Vec::from_iter(study.given.iter().filter(alike).filter(fits).cloned())
        };
        match question {
            Question::List(value) => extremal::list(context, &self.search(context, value, method)?),
            Question::Shaped(shape, question) => {
                let given = given(self);
                let on = self.on_shape(context, shape, &given);
                match &**question {
                    Question::Weights(measure, _) => shaped::measure(on, *measure),
                    Question::Ssat(_) => shaped::ssat(on),
                    Question::Game { players, from, .. } => {
                        shaped::game(on, from.as_ref(), *players, game_method(method))
                    }
                    _ => shaped::fixed(on),
                }
            }
            Question::Fixed(Size::All) => fixed::every_board(context, patterns),
            Question::Fixed(Size::Board(board)) => {
                let method = match method {
                    Method::Theorem => fixed::Method::Theorem,
                    Method::Law => fixed::Method::Law,
                    Method::Counter => fixed::Method::Counter,
                    _ => fixed::Method::Auto,
                };
                fixed::on_board(context, patterns, board, method)
            }
            Question::Weights(measure, board) => self.measure(context, *measure, board, method),
            Question::Formulas(measure) => formulas::every_board(context, patterns, *measure),
            Question::Strip(optimum, strip) => {
                extremal::every_length(context, patterns, strip, *optimum)
            }
            Question::Bounded => extremal::bounded(context, patterns),
            Question::Ssat(Size::All) => ssat::every_board(context, patterns),
            Question::Ssat(Size::Board(board)) => {
                let verified = ssat::on_board(context, patterns, board, &given(self))?;
                self.given.push(verified.clone());
                Ok(verified)
            }
            Question::Game { size: Size::All, players, .. } => match method {
                Method::Pairing => game::pairings(context, patterns),
                _ => game::every_board(context, patterns, *players),
            },
            Question::Game { size: Size::Board(board), players, from } => {
                let (from, players) = (from.as_ref(), *players);
                let game = check::game::Game { family: patterns, board, from, players };
                game::solve(context, &game, game_method(method))
            }
            Question::Inspect(_) | Question::Query(..) => fail!(Input, "this needs no search"),
        }
    }

    fn measure(
        &mut self,
        context: &Context,
        measure: Measure,
        board: &Board,
        method: Method,
    ) -> Result<Verified, Error> {
        let known = match &mut self.weights {
            Some(known) => known,
            none => none.insert(extremal::Study::new(&self.context, &self.patterns)?),
        };
        known.method = match method {
            Method::Solver => extremal::Method::Solver,
            Method::Growing => extremal::Method::Growing,
            Method::Strip => extremal::Method::Strip,
            Method::Law => extremal::Method::Law,
            _ => extremal::Method::Auto,
        };
        known.answer(context, measure, board)
    }
}

fn game_method(method: Method) -> game::Method {
    match method {
        Method::Parity => game::Method::Parity,
        Method::Pairing => game::Method::Pairing,
        Method::Graph => game::Method::Graph,
        Method::Table => game::Method::Table,
        Method::Unrolled => game::Method::Unrolled,
        _ => game::Method::Auto,
    }
}
