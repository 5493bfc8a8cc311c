//! A series of questions about one family, and the way from each to its search.

use super::answer::{Answer, Counts};
use super::plan::Plan;
use super::search::Search;
use crate::claim::{Question, Scope, Verdict};
use crate::error::{Attempt, Error, fail, require};
use crate::matrix::{Copies, Family};
use crate::rules::Memo;
use crate::search::extremal::count;
use crate::search::fixed::Prospect;
use crate::search::portfolio::work_in;
use crate::search::{self, OPEN_ENDED_TIME};
use crate::solve::{Context, Method, choices};
use crate::stop::{Stop, Work};

/// Questions about one family that share one time limit, and what they learn: a theorem that is
/// found for one board answers the next at once, and smaller boards bound larger ones.
#[must_use]
pub struct Study {
    context: Context,
    search: search::Study,
}

impl Search {
    /// Begins a series of questions about one family, and starts its clock.
    pub fn study(&self, patterns: &Family) -> Study {
        let mut search = search::Study::new(patterns);
        self.using.iter().for_each(|given| search.learn(given));
        Study { context: self.context(self.start()), search }
    }

    pub(super) fn study_for(&self, plan: &Plan) -> Result<Study, Error> {
        if plan.questions[0].shape().is_some() {
            choices::require_direct(self.settings.encoding)?;
        } else if plan.count {
            let mut boards = plan.questions.iter().filter_map(Question::board);
            boards.try_for_each(|board| count::require_countable(&plan.patterns, board))?;
        }
        let mut study = self.study(&plan.patterns);
        if let Some(work) = plan.work {
            study.context = Context { threads: 1, ..study.context.with_budget(work_in(work)) };
        }
        study.search.prepare(&study.context, &plan.questions, plan.method)?;
        Ok(study)
    }

    pub(super) fn context(&self, stop: Stop) -> Context {
        Context {
            solver: self.settings.solver,
            encoding: self.settings.encoding,
            seed: self.settings.seed,
            memo: Memo::default().joined(&self.worked_out),
            progress: self.progress.clone(),
            ..Context::new(stop, self.cores())
        }
    }
}

impl Plan {
    /// Whether an earlier answer can be of any use.
    pub fn can_use(&self, given: &Answer) -> bool {
        let asked = self.questions[0].shape();
        // Where copies count anywhere, ex on the box bounds ex on the shape.
        let by_the_box = asked.is_some_and(|shape| shape.copies() == Copies::Anywhere);
        given.patterns() == &self.patterns
            && (given.shape() == asked || by_the_box && given.shape().is_none())
    }
}

impl Study {
    pub(super) fn answer(&mut self, question: &Question, method: Method) -> Result<Answer, Error> {
        let mut context = self.context.clone();
        // A question about all boards has no natural end, nor has the game on a strip.
        let on_a_strip = matches!(question, Question::Game { scope: Scope::Strip(_), .. });
        if (on_a_strip || matches!(question.scope(), Scope::All | Scope::Diagrams(_)))
            && context.stop.time_left().is_none()
            && context.stop.work_left() == Work::MAX
        {
            context.stop = context.stop.within(OPEN_ENDED_TIME);
        }
        context.report("searching");
        let had_time = context.stop.check_limits().is_ok();
        let verified = self.search.answer(&context, question, method)?;
        let solver = Some(context.solver.name_and_version());
        let memo = Memo::default().joined(&context.memo);
        let prospect = self.search.prospect.filter(|_| had_time).map(|prospect| match prospect {
            Prospect::Blocks => "No more time is needed: --method structure proves it at once.",
            Prospect::LawOrCounterexample => "More time can still find a law or a counterexample.",
            Prospect::Counterexample => "More time can find only a counterexample, not a proof.",
        });
        Ok(Answer { solver, memo, method, prospect, ..Answer::found(verified, &context.stop) })
    }

    /// Adds to a spectrum how many maximal matrices there are of each weight.
    pub(super) fn with_counts(&self, answer: Answer) -> Result<Answer, Error> {
        let Some(on) = answer.verified.fact().question.ground() else {
            fail!(Input, "counting needs a board");
        };
        let counts = self.search.counts(&self.context, on);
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
}
