//! The law for a pattern that folds exactly to one of its ones. Its sum is the weight of the frame.
//!
//! Put all the points of the folding on one cell, and ask whether their signals hold there. At first
//! they do wherever the matrix is 1, and after the last fold that would be a copy. A fold loses only
//! cells that are the last of their line at which the moving point's signal holds. So each 1 is such a
//! last cell for some fold, and a fold has at most one in each line that has room for the earlier
//! folds. The lemmas that a window needs for this are known too, so nothing is searched for.

use std::num::NonZeroU16;

use itertools::Itertools;

use super::lemmas::{implication, same_across, sweep_from};
use crate::encode::law::{
    Direction, Folding, Law, Lemma, Node, Reach, Relation, Room, Signal, Signals, Term,
};
use crate::error::Result;
use crate::matrix::{Family, Matrix};
use crate::rules::law::Inequality;
use crate::search::law::features::{folds_apart, root_folds};
use crate::search::law::prover::Outline;
use crate::solve::Context;

/// An upper bound on ex by the frame of the smallest pattern that has an exact root, if any has.
pub(super) fn inequality(context: &Context, family: &Family) -> Result<Option<Inequality>> {
    let rooted = |(pattern, folds): (&Matrix, Vec<Option<Vec<Direction>>>)| {
        let mut roots = pattern.points().into_iter().zip(folds);
        roots.find_map(|(root, sides)| Some((pattern.clone(), root, sides?)))
    };
    let folds = root_folds(family, false, &context.stop)?;
    let exact = family.patterns().iter().zip(folds).filter_map(rooted);
    let Some((pattern, root, sides)) = exact.min_by_key(|(.., sides)| sides.len()) else {
        return Ok(None);
    };
    let Peeling { signals, law, lemmas, .. } = Peeling::along(&pattern, &root, &sides);
    let stage = |(forwards, lemmas)| (sweep_from(forwards, root.len()), lemmas);
    let plan =
        [false, true].into_iter().zip(lemmas).filter(|s| !s.1.is_empty()).map(stage).collect();
    let (alone, relation) = (Family::new(vec![pattern])?, Relation::AtMost(NonZeroU16::MIN));
    let reach = Reach { before: vec![1; root.len()], after: vec![1; root.len()] };
    let folds = folds_apart(&alone, &context.stop)?;
    let outline = Outline { signals, folds, law, relation, reach, plan };
    let proof = outline.prove(context, &alone)?;
    Ok(Some(Inequality { entry: relation, larger: (alone != *family).then_some(alone), proof }))
}

struct Peeling {
    signals: Signals,
    law: Law,
    /// About signals that look backwards, and about those that look forwards.
    lemmas: [Vec<Lemma>; 2],
    /// The lines that have been folded on each side.
    folded: Room,
}

impl Peeling {
    fn along(pattern: &Matrix, root: &[usize], sides: &[Direction]) -> Self {
        let (signals, law, lemmas) = Default::default();
        let folded =
            Room { coefficient: 1, before: vec![0; root.len()], after: vec![0; root.len()] };
        let mut peeling = Self { signals, law, lemmas, folded };
        let others = pattern.points().into_iter().filter(|point| point != root).collect_vec();
        let mut folding =
            Folding::new(&mut peeling.signals, pattern.board().sides(), root, &others);
        for &side in sides {
            peeling.fold(side, folding.outermost(side).pop().map(|(_, signal)| signal));
            folding.fold(&mut peeling.signals, side, false);
        }
        let rooms = peeling.law.room.drain(..).map(|r| ((r.before, r.after), r.coefficient));
        let merged =
            rooms.into_grouping_map().sum().into_iter().filter(|room| room.1 != 0).sorted();
        let room = |((before, after), coefficient)| Room { coefficient, before, after };
        peeling.law.room = merged.map(room).collect();
        peeling
    }

    /// Counts the last cell of each line at which the point's signal holds, with room beyond.
    fn fold(&mut self, side: Direction, point: Option<Signal>) {
        let Self { signals, law, lemmas, folded } = self;
        let (axis, dimension, lines) = (side.axis(), folded.before.len(), folded.lines(side));
        let unit =
            |axis: usize, by: i8| (0..dimension).map(|a| by * i8::from(a == axis)).collect_vec();
        let mut across = folded.clone();
        (across.before[axis], across.after[axis]) = (0, 0);
        let beyond = signals.room(side, lines);
        let counted = signals.and(point.into_iter().chain([beyond]));
        let (seen, room) = (signals.add(Node::Seen(side, counted)), across.signal(signals));
        let step = unit(axis, -side.sign() as i8);
        law.terms.push(Term { coefficient: 1, signal: signals.and([seen, room]), step });
        // The term charges the counted cell to the far end of its line, where this pays for it.
        let mut inner = Room { coefficient: -1, ..across.clone() };
        (if side.forwards() { &mut inner.before } else { &mut inner.after })[axis] = 1;
        law.room.extend([across, inner]);
        (if side.forwards() { &mut folded.after } else { &mut folded.before })[axis] += 1;

        let (lemmas, here) = (&mut lemmas[usize::from(side.forwards())], unit(axis, 0));
        for part in point.into_iter().chain([beyond]).filter(|&part| part != counted) {
            lemmas.push(implication((&here, seen), (&here, signals.add(Node::Seen(side, part)))));
        }
        lemmas.extend(same_across(signals.room(side, lines + 1), axis, dimension));
    }
}
