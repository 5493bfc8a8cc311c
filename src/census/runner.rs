//! Asks the questions about each class, resuming from what the folder holds.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::classes::Class;
use super::plan::Plan;
use crate::claim::{Question, Scope, Verdict, Verified};
use crate::error::{Attempt, Error, Result};
use crate::matrix::{Family, Shapes};
use crate::rules::Memo;
use crate::search::Study;
use crate::search::structure::derive;
use crate::solve::{Context, Method};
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
    let threads = context.threads / workers;
    let context = &Context { threads, progress: Default::default(), ..context.with_stop(stop) };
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

fn survey(
    context: &Context,
    store: &Store,
    plan: &Plan,
    class: Class,
    by_blocks: bool,
) -> Result<Entry> {
    let (began, pattern) = (Instant::now(), class.pattern()?);
    let family = Family::new(vec![pattern])?;
    // The memo holds on to every proof that it has seen, so each class has its own.
    let context = Context { memo: Memo::default(), ..context.clone() };
    let mut study = Study::new(&family).with_quick_formulas();
    let (whole, mut slots) = (plan.iter().map(|(_, share)| share).sum::<Duration>(), Vec::new());
    for (question, share) in plan.iter().cloned() {
        let slot = census::slot(&family.patterns()[0], &question);
        let time = match question.scope() {
            Scope::All => share,
            // These have a natural end, so they may also use what earlier questions have left.
            _ => {
                let left = whole.saturating_sub(began.elapsed());
                let fair = left.div_f64((plan.len() - slots.len()) as f64);
                share.max(fair)
            }
        };
        let mut answer = store.load(|| context.session(), &slot, &family, &question)?;
        answer.iter().for_each(|loaded| study.learn(loaded));
        if !is_settled(answer.as_ref()) && !store.was_tried(&slot, share) {
            let attempt = context.with_stop(context.stop.within(time));
            let is_built = || derive(&family.patterns()[0], Shapes::Boards).is_some();
            let method = match question {
                // Single boards have slots of their own.
                Question::Game { scope: Scope::All, .. } => Method::Pairing,
                Question::Fixed(_) if by_blocks && is_built() => Method::Structure,
                _ => Method::Auto,
            };
            let found = study.answer(&attempt, &question, method).if_feasible();
            if let Some(found) = found.map_err(|error| error.within(&slot))?
                && let saved @ Saved::Written { .. } =
                    save(&context, store, &slot, &found, answer.as_ref())?
            {
                saved.remove_stale();
                answer = Some(found);
            }
            context.stop.flag_only().poll()?;
            // Another class may have taken the memory, so that is no verdict on this one.
            let starved =
                attempt.stop.ran_out_of_memory() && attempt.stop.time_left() > Some(Duration::ZERO);
            if !is_settled(answer.as_ref()) && !starved {
                store.note_attempt(&slot, share)?;
            }
        }
        slots.push(Slot { question, answer, folder: slot });
    }
    Ok(Entry { patterns: family, slots, time: began.elapsed() })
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
