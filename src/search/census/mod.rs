//! Every pattern up to a shape, one for each symmetry class. See `docs/census.md`.

mod classes;
pub(crate) mod store;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

pub(crate) use classes::{Class, Scope};

use self::store::{CERTIFICATES, Store};
use super::{extremal, fixed, game};
use crate::certificate::folder::Saved;
use crate::certificate::{Claim, Command, Verdict};
use crate::check::{Memo, Verified};
use crate::error::{Attempt, Result};
use crate::matrix::{Board, Family, Size};
use crate::solve::Context;

/// The parts of a pattern's time that are held back from fixed count for the other questions.
const BOUNDED_SHARE: f64 = 0.05;
const BOARDS_SHARE: f64 = 0.35;

/// What is asked of each pattern. Fixed count always is.
pub(crate) struct Plan {
    pub bounded: bool,
    /// `ex`, `sat` or `game`, each with its board.
    pub on_boards: Vec<(Command, Board)>,
    /// For all the questions about one pattern.
    pub time: Duration,
}

/// A question about a class, and the best that is known.
pub(crate) struct Finding {
    pub question: Claim,
    /// `None` if the question is beyond a limit, or its search ended with nothing to show.
    pub answer: Option<Verified>,
    /// The certificate's folder, within the census's.
    pub slot: String,
}

/// All that was found about one class. Fixed count comes first.
pub(crate) struct Entry {
    pub findings: Vec<Finding>,
    pub time: Duration,
}

impl Plan {
    /// Each question, with the time that it is sure to get.
    fn questions(&self, family: &Family) -> Vec<(Claim, Duration)> {
        let mut questions = Vec::new();
        if self.bounded {
            let question = Claim::about(Command::Bounded, family, Size::All);
            questions.push((question, self.time.mul_f64(BOUNDED_SHARE)));
        }
        for (command, board) in &self.on_boards {
            let time = self.time.mul_f64(BOARDS_SHARE / self.on_boards.len() as f64);
            questions.push((Claim::on_board(*command, family, board), time));
        }
        let rest = self.time.saturating_sub(questions.iter().map(|(_, time)| *time).sum());
        questions.insert(0, (Claim::about(Command::Fixed, family, Size::All), rest));
        questions
    }
}

/// Works through the classes, one on each thread, and hands each entry to `take` as it is done,
/// with its index. After an interrupt it returns early, and all that was established is stored.
pub(crate) fn run(
    context: &Context,
    store: &Store,
    plan: &Plan,
    classes: &[Class],
    mut take: impl FnMut(usize, Entry) -> Result<()>,
) -> Result<()> {
    let budget = context.budget.child();
    let workers = context.threads.min(classes.len()).max(1);
    let threads = context.threads / workers;
    let context = &Context { threads, progress: None, ..context.with_budget(budget) };
    let (next, interrupt) = (&AtomicUsize::new(0), &context.budget.interrupt);
    let (sender, receiver) = mpsc::sync_channel(workers);
    thread::scope(|scope| {
        for sender in vec![sender; workers] {
            scope.spawn(move || {
                while !interrupt.is_raised() {
                    let index = next.fetch_add(1, Relaxed);
                    let Some(&class) = classes.get(index) else { break };
                    // Nobody listens only after an error, which has raised the flag.
                    let _ = sender.send((index, survey(context, store, plan, class)));
                }
            });
        }
        let outcome = receiver.into_iter().try_for_each(|(index, entry)| {
            entry.unless_stopped()?.map_or(Ok(()), |entry| take(index, entry))
        });
        interrupt.raise();
        outcome
    })
}

fn survey(context: &Context, store: &Store, plan: &Plan, class: Class) -> Result<Entry> {
    let (began, pattern) = (Instant::now(), class.pattern()?);
    let home =
        format!("{CERTIFICATES}/{}/{}", pattern.board(), pattern.to_string().replace('/', "-"));
    let family = Family::new(vec![pattern])?;
    // The memo holds on to every proof that it has seen, so each class has its own.
    let mut context = Context { memo: Memo::default(), ..context.clone() };
    let questions = plan.questions(&family);
    let (count, mut findings) = (questions.len(), Vec::new());
    for (question, share) in questions {
        let (slot, time) = match &question.size {
            Size::All => (format!("{home}/{}", question.command), share),
            // These have a natural end, so they may also use what earlier questions have left.
            Size::Board(board) => {
                let left = plan.time.saturating_sub(began.elapsed());
                let fair = left.div_f64((count - findings.len()) as f64);
                (format!("{home}/{}-{board}", question.command), share.max(fair))
            }
        };
        let mut answer = store.load(&context, &slot, &question)?;
        if !is_settled(answer.as_ref()) && !store.was_tried(&slot, share) {
            let mut attempt = context.with_budget(context.budget.within(time));
            Arc::make_mut(&mut attempt.using).extend(answer.clone());
            let found = ask(&attempt, &question).if_feasible();
            if let Some(found) = found.map_err(|error| error.within(&slot))?
                && let saved @ Saved::Written { .. } = store.save(&slot, &found)?
            {
                saved.remove_stale();
                answer = Some(found);
            }
            context.budget.interrupt.poll()?;
            // Another class may have taken the memory, so that is no verdict on this one.
            let starved = attempt.budget.ran_out_of_memory()
                && attempt.budget.time_left() > Some(Duration::ZERO);
            if !is_settled(answer.as_ref()) && !starved {
                store.note_attempt(&slot, share)?;
            }
        }
        // The theorem and the smaller boards are steps towards the later answers.
        Arc::make_mut(&mut context.using).extend(answer.clone());
        findings.push(Finding { question, answer, slot });
    }
    Ok(Entry { findings, time: began.elapsed() })
}

fn is_settled(answer: Option<&Verified>) -> bool {
    answer.is_some_and(|answer| answer.verdict() != Verdict::Unknown)
}

fn ask(context: &Context, question: &Claim) -> Result<Verified> {
    let family = &question.patterns;
    match question.command {
        Command::Fixed => fixed::every_board(context, family),
        Command::Bounded => extremal::bounded(context, family),
        Command::Ex => extremal::ex(context, family, question.board()?),
        Command::Sat => extremal::sat(context, family, question.board()?),
        _ => game::on_board(context, family, question.board()?, 2),
    }
}
