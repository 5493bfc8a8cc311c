//! Asks the questions about each class, resuming from what the folder holds.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::classes::Class;
use super::plan::Plan;
use crate::claim::{Question, Scope, Verdict, Verified};
use crate::error::{Attempt, Error, Result};
use crate::matrix::{Family, Shapes};
use crate::notation::name_of;
use crate::rules::Memo;
use crate::search::Study;
use crate::search::portfolio::{SECOND, work_in};
use crate::search::structure::derive;
use crate::solve::choices::Encoding;
use crate::solve::{Context, Method, Solver};
use crate::stop::Work;
use crate::store::census::{self, Store};
use crate::store::{Saved, Saving};
use crate::threads::on_threads;

/// A question about a class, and the best that is known.
pub(crate) struct Slot {
    pub question: Question,
    /// `None` if the question is beyond a limit, or its search ended with nothing to show.
    pub answer: Option<Verified>,
    /// The certificate's folder, within the census's.
    pub folder: String,
    /// Those with which the command gives this very answer, on any machine.
    pub arguments: Option<String>,
}

/// All that was found about one class. Fixed count comes first.
pub(crate) struct Entry {
    pub patterns: Family,
    pub slots: Vec<Slot>,
    pub time: Duration,
}

/// Works through the classes, one on each thread, and hands each entry to `take` as it is done,
/// with its index. After an interrupt it returns early, and all that was established is stored.
/// With `by_blocks`, no law is sought for a pattern whose blocks give its count.
pub(super) fn run(
    context: &Context,
    store: &Store,
    plan: &Plan,
    classes: &[Class],
    by_blocks: bool,
    mut take: impl FnMut(usize, Entry) -> Result<()>,
) -> Result<()> {
    let stop = context.stop.child();
    let workers = context.threads.min(classes.len()).max(1);
    // Only on one thread does a search always take the same course.
    let context = &Context { threads: 1, progress: Default::default(), ..context.with_stop(stop) };
    let (next, stop) = (&AtomicUsize::new(0), &context.stop);
    let (sender, receiver) = mpsc::sync_channel(workers);
    let work = move || {
        while !stop.is_raised() {
            let index = next.fetch_add(1, Relaxed);
            let Some(&class) = classes.get(index) else { break };
            // Nobody listens only after an error, which has raised the flag.
            let _ = sender.send((index, survey(context, store, plan, class, by_blocks)));
        }
    };
    thread::scope(|scope| {
        let team = thread::Builder::new().spawn_scoped(scope, move || on_threads(workers, work));
        team.map_err(|cause| Error::io("start a thread", &cause))?;
        let outcome = receiver.into_iter().try_for_each(|(index, entry)| {
            entry.unless_stopped()?.map_or(Ok(()), |entry| take(index, entry))
        });
        stop.raise();
        outcome
    })
}

/// Each question is asked as a command of its own would ask it, so that the command can repeat it.
fn survey(
    context: &Context,
    store: &Store,
    plan: &Plan,
    class: Class,
    by_blocks: bool,
) -> Result<Entry> {
    let (began, pattern) = (Instant::now(), class.pattern()?);
    let family = Family::new(vec![pattern.clone()])?;
    let whole = plan.iter().map(|(_, share)| share).sum::<Duration>();
    let (mut work_left, mut slots) = (work_in(whole), Vec::<Slot>::new());
    // What the memo holds takes no work, so no search may share one.
    let afresh = || Context { memo: Memo::default(), ..context.clone() };
    let checking = afresh();
    for (question, share) in plan.iter().cloned() {
        let folder = census::slot(&pattern, &question);
        let mut answer = store.load(|| checking.session(), &folder, &family, &question)?;
        if !is_settled(answer.as_ref()) && !store.was_tried(&folder, share) {
            let fair = work_left / (plan.len() - slots.len()) as Work;
            let work = match &question {
                // These have a natural end, so they may also use what earlier questions have left.
                Question::Extreme(_, Scope::One(_) | Scope::Strip(_))
                | Question::Game { scope: Scope::One(_), .. } => {
                    share.max(Duration::from_secs(fair / SECOND))
                }
                _ => share,
            };
            let method = match question {
                // Single boards have slots of their own.
                Question::Game { scope: Scope::All, .. } => Method::Pairing,
                Question::Fixed(_) if by_blocks && derive(&pattern, Shapes::Boards).is_some() => {
                    Method::Structure
                }
                _ => Method::Auto,
            };
            let mut study = Study::new(&family);
            let is_fixed = |slot: &&Slot| slot.answer.iter().any(|a| a.verdict() == Verdict::Fixed);
            let count = slots.first().filter(is_fixed);
            count.iter().flat_map(|slot| &slot.answer).for_each(|count| study.learn(count));
            let stop = context.stop.within(share.max(whole.saturating_sub(began.elapsed())));
            let attempt = afresh().with_stop(stop).with_budget(work_in(work));
            let found = study.answer(&attempt, &question, method).if_feasible();
            work_left = work_left.saturating_sub(attempt.stop.work_spent());
            let (in_time, starved) = (
                attempt.stop.time_left() != Some(Duration::ZERO),
                attempt.stop.ran_out_of_memory(),
            );
            if let Some(found) = found.map_err(|error| error.within(&folder))?
                && let saved @ Saved::Written { .. } =
                    save(context, store, &folder, &found, answer.as_ref())?
            {
                saved.remove_stale();
                answer = Some(found);
                if in_time && !starved && !context.stop.is_raised() {
                    let options = options(context, &question, method, work, count);
                    let arguments = format!("{} {pattern} {options}", question.command());
                    store.note_arguments(&folder, arguments)?;
                }
            }
            context.stop.flag_only().poll()?;
            // Another class may have taken the memory, so that is no verdict on this one.
            if !(is_settled(answer.as_ref()) || starved && in_time) {
                store.note_attempt(&folder, share)?;
            }
        }
        slots.push(Slot { question, answer, arguments: store.arguments(&folder), folder });
    }
    Ok(Entry { patterns: family, slots, time: began.elapsed() })
}

/// All on which the course of a search depends.
fn options(
    context: &Context,
    question: &Question,
    method: Method,
    work: Duration,
    using: Option<&Slot>,
) -> String {
    let Context { seed, solver, encoding, .. } = context;
    let options = [
        (question.scope() != Scope::All).then(|| format!("--size {}", question.scope())),
        (method != Method::Auto).then(|| format!("--method {}", name_of(&method))),
        (*solver != Solver::default()).then(|| format!("--solver {}", name_of(solver))),
        (*encoding != Encoding::default()).then(|| format!("--encoding {}", name_of(encoding))),
        (*seed != 0).then(|| format!("--seed {seed}")),
        Some(format!("--work {}", work.as_millis() as f64 / 1000.0)),
        using.map(|slot| format!("--using {}", slot.folder)),
    ];
    options.into_iter().flatten().join(" ")
}

pub(super) fn save(
    context: &Context,
    store: &Store,
    slot: &str,
    verified: &Verified,
    loaded: Option<&Verified>,
) -> Result<Saved> {
    let saving = Saving {
        verified,
        solver: Some(&context.solver.name_and_version()),
        known: loaded.map_or(&[], |loaded| std::slice::from_ref(loaded.fact())),
        stop: &context.stop.flag_only(),
        threads: context.threads,
    };
    store.save(slot, &saving)
}

fn is_settled(answer: Option<&Verified>) -> bool {
    answer.is_some_and(|answer| answer.verdict() != Verdict::Unknown)
}
