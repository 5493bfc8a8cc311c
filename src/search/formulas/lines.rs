//! The law that each line holds so many ones, which bounds sat from below with no search.
//!
//! Look at the last 0 of a line. The few ones after it are known, and whatever blocks it has a root
//! that close to the pattern's edge, so it also puts that root's earlier ones in the line.

use std::collections::BTreeMap;
use std::num::NonZeroU16;

use itertools::Itertools;

use super::lemmas::{implication, same_across, sweep_from};
use crate::encode::law::{
    Blocked, Direction, Law, Lemma, Node, Reach, Relation, Room, Signals, Sweep, Term,
};
use crate::error::Result;
use crate::matrix::{Family, Matrix};
use crate::rules::law::Inequality;
use crate::search::law::features::folds_apart;
use crate::search::law::prover::Outline;
use crate::solve::Context;

/// For the direction in which lines need the most ones, if they need any.
pub(super) fn inequality(context: &Context, family: &Family) -> Result<Option<Inequality>> {
    let dimension = family.dimension();
    let sides = Direction::all(dimension).map(|back| (needed(family, back), back));
    let Some((least, back)) = sides.max().filter(|&(least, _)| least > 0) else { return Ok(None) };
    let (axis, here) = (back.axis(), vec![0; dimension]);
    let (mut signals, folds) = (Signals::default(), folds_apart(family, &context.stop)?);
    Blocked::new(&mut signals, family, &folds, true, &context.stop)?;
    let mut plan = room_stages(&mut signals, Direction::new(axis, !back.forwards()), dimension);

    // Entry `n` says that at least so many ones lie back along the line.
    let (one, mut counts) = (signals.add(Node::One), vec![signals.add(Node::True)]);
    for n in 0..least {
        let further = signals.and([one, counts[n]]);
        counts.push(signals.add(Node::Seen(back, further)));
    }
    let implied = ones_seen(&signals, back).into_iter().enumerate().filter(|&(_, n)| n > 0);
    let seen = implied.filter(|&(signal, _)| matches!(signals.nodes()[signal], Node::Seen(..)));
    let pairs = seen.map(|(signal, n)| (signal, counts[n.min(least)]));
    let pairs =
        pairs.chain(counts[1..].iter().tuple_windows().map(|(&fewer, &more)| (more, fewer)));
    let lemmas = pairs.filter(|(a, b)| a != b).map(|(a, b)| implication((&here, a), (&here, b)));
    plan.push((sweep_from(back.forwards(), dimension), lemmas.collect()));
    plan.retain(|(_, lemmas)| !lemmas.is_empty());

    let margins = |behind: usize, ahead: usize, elsewhere: u8| {
        let on_axis = |lines: usize| {
            (0..dimension).map(|a| if a == axis { lines as u8 } else { elsewhere }).collect()
        };
        if back.forwards() {
            (on_axis(ahead), on_axis(behind))
        } else {
            (on_axis(behind), on_axis(ahead))
        }
    };
    // The terms count the line's first ones, and its last cell is owed them all.
    let room = |(ahead, sign): (usize, i32)| {
        let (before, after) = margins(least - 1, ahead, 0);
        Room { coefficient: sign * least as i32, before, after }
    };
    let step = (0..dimension).map(|a| -back.sign() as i8 * i8::from(a == axis)).collect_vec();
    let terms =
        counts[1..].iter().map(|&signal| Term { coefficient: 1, signal, step: step.clone() });
    let law = Law { room: [(0, 1), (1, -1)].map(room).into(), terms: terms.collect() };
    let ((before, after), relation) = (margins(least, 1, 1), Relation::AtLeast(NonZeroU16::MIN));
    let outline = Outline { signals, folds, law, relation, reach: Reach { before, after }, plan };
    Ok(Some(Inequality { entry: relation, larger: None, proof: outline.prove(context, family)? }))
}

/// How many ones a long line has at least, by looking back from its end.
fn needed(family: &Family, back: Direction) -> usize {
    let axis = back.axis();
    let in_pattern = |pattern: &Matrix| {
        let (ones, side) = (pattern.points(), pattern.board().sides()[axis]);
        let from_end =
            |one: &[usize]| if back.forwards() { one[axis] } else { side - 1 - one[axis] };
        let with_root = |root: &Vec<usize>| {
            let in_line =
                |one: &&Vec<usize>| (0..one.len()).all(|a| a == axis || one[a] == root[a]);
            from_end(root)
                + ones.iter().filter(in_line).filter(|one| from_end(one) > from_end(root)).count()
        };
        ones.iter().map(with_root).min()
    };
    family.patterns().iter().filter_map(in_pattern).min().unwrap_or(0)
}

/// Lemmas by which each signal leaves room ahead for the lines that were folded into it.
fn room_stages(
    signals: &mut Signals,
    ahead: Direction,
    dimension: usize,
) -> Vec<(Sweep, Vec<Lemma>)> {
    let (here, mut stages) = (vec![0; dimension], BTreeMap::<_, Vec<Lemma>>::new());
    let (mut lines, mut depths) = (Vec::<usize>::new(), Vec::<usize>::new());
    for (signal, node) in signals.nodes().to_vec().into_iter().enumerate() {
        let most = |of: &[usize]| node.inputs().iter().map(|&input| of[input]).max().unwrap_or(0);
        let (mut room, mut depth) = (most(&lines), most(&depths));
        if let Node::Seen(side, _) = node {
            room = if side.axis() != ahead.axis() {
                room
            } else if side == ahead {
                room + 1
            } else {
                0
            };
            depth += 1;
            let lemma = implication((&here, signal), (&here, signals.room(ahead, room)));
            stages.entry((depth, side.forwards())).or_default().extend((room > 0).then_some(lemma));
        }
        lines.push(if matches!(node, Node::Or(_)) { 0 } else { room });
        depths.push(depth);
    }
    let rooms = 1..=lines.into_iter().max().unwrap_or(0);
    let constant = rooms.flat_map(|n| same_across(signals.room(ahead, n), ahead.axis(), dimension));
    stages.insert((0, ahead.forwards()), constant.collect());
    stages.into_iter().map(|((_, end), lemmas)| (sweep_from(end, dimension), lemmas)).collect()
}

/// For each signal, how many ones it puts back along the cell's line.
fn ones_seen(signals: &Signals, back: Direction) -> Vec<usize> {
    let (nodes, mut counts) = (signals.nodes(), Vec::new());
    let is_one = |&signal: &usize| nodes[signal] == Node::One;
    for node in nodes {
        counts.push(match node {
            Node::And(inputs) => inputs.iter().map(|&input| counts[input]).max().unwrap_or(0),
            &Node::Seen(side, input) if side == back => {
                let joined = matches!(&nodes[input], Node::And(parts) if parts.iter().any(is_one));
                counts[input] + usize::from(joined || is_one(&input))
            }
            _ => 0,
        });
    }
    counts
}
