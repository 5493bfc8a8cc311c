//! A census by cropping: only patterns whose parts all survive are tried.

use itertools::Itertools;

use super::classes::{Class, Scope};
use super::plan::Plan;
use super::runner::{self, Entry};
use crate::claim::{self, Conclusion, Question, Verdict};
use crate::error::Result;
use crate::matrix::{Family, Matrix, Shapes};
use crate::report::figure::matrices;
use crate::rules::Known;
use crate::rules::census::Census;
use crate::scan::sieve::sieve;
use crate::search::structure::{derive, refute_briefly};
use crate::solve::Context;
use crate::store::census::{Store, unrefuted_slot};

/// Saves the certificate that all other patterns fail, and returns the classes that it lists.
///
/// A class that is not made of pure blocks, and survives a brief search, gets its full time here.
/// The folder keeps what that finds, so the time is not spent again.
pub(super) fn certify(
    context: &Context,
    store: &Store,
    plan: &Plan,
    scope: &Scope,
) -> Result<Vec<Matrix>> {
    let (shape, empty_lines) = (scope.shape.clone(), scope.empty_lines);
    let (mut unrefuted, mut counterexamples) = (Vec::new(), Vec::new());
    let (mut random, fixed_count) = (context.random(), plan[..1].to_vec());
    sieve(&shape, &context.stop, |patterns| {
        let (mut found, mut hard) = (Vec::new(), Vec::new());
        for (index, pattern) in patterns.iter().enumerate() {
            context.report(format_args!(
                "{}: class {index} of {}",
                pattern.board(),
                patterns.len()
            ));
            context.stop.poll()?;
            let is_built = derive(pattern, Shapes::Boards).is_some();
            found.push(if is_built {
                None
            } else {
                refute_briefly(pattern, &mut random, &context.stop)?
            });
            let is_asked = empty_lines || !pattern.has_empty_line();
            hard.extend((is_asked && !is_built && found[index].is_none()).then_some(index));
        }
        if !hard.is_empty() {
            let classes = hard.iter().map(|&index| Class::Given(&patterns[index])).collect_vec();
            runner::run(context, store, &fixed_count, &classes, false, |index, entry| {
                found[hard[index]] = counterexample(&entry);
                Ok(())
            })?;
            context.stop.flag_only().poll()?;
        }
        let survives = found.iter().map(Option::is_none).collect();
        for (pattern, matrix) in patterns.iter().cloned().zip(found) {
            match matrix {
                Some(matrix) => counterexamples.push((pattern, matrix)),
                None => unrefuted.push(pattern),
            }
        }
        Ok(survives)
    })?;

    context.report("checking that all other patterns fail");
    let family = Family::new(vec![Matrix::from_fn(&shape, |_| true)?])?;
    let (slot, mut known) = (unrefuted_slot(&shape, empty_lines), Known::new(&family));
    let question = Question::Census { shape: shape.clone(), empty_lines };
    known.prove(&mut context.session(), Census { shape, unrefuted, counterexamples })?;
    let earlier = store.load(|| context.session(), &slot, &family, &question)?;
    let verified = claim::answer(&known, question, &context.last_session())?;
    runner::save(context, store, &slot, &verified, earlier.as_ref())?;
    match &verified.fact().conclusion {
        Conclusion::Census(survivors) => Ok(survivors.unrefuted.clone()),
        _ => unreachable!("a census has only this kind of answer"),
    }
}

/// Of two maximal matrices that differ in weight, one differs from the frame.
fn counterexample(entry: &Entry) -> Option<Matrix> {
    let answer = entry.slots[0].answer.as_ref().filter(|a| a.verdict() == Verdict::NotFixed)?;
    let differs = |m: &&Matrix| entry.patterns.frame_weight(m.board()) != Some(m.weight());
    matrices(answer.fact()).iter().find(differs).cloned()
}
