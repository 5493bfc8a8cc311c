//! Rules for the game of two: the kinds of board that they cover, and their pairings in words.

use itertools::Itertools;

use super::involution::Involution;
use crate::claim::game::{Rule, Sides};
use crate::encode::game::{Axis, Scheme};
use crate::encode::law::Weight;
use crate::matrix::Board;

/// With this many blocks on each axis, no two pairings that have a name look alike.
const TELLING_BLOCKS: usize = 3;
/// No more cells than this are listed in order to name a pairing or to tabulate a length.
const MOST_LISTED: usize = 100_000;

pub(crate) const UNNAMED: &str = "answer each move with its partner in the certificate";

/// The rules that follow from the length of every game, unless they are very many.
pub(crate) fn from_length(length: &Weight) -> Option<Vec<Rule>> {
    let ends = length.margins().into_iter().map(|margin| margin.max(1) + 1).collect_vec();
    (ends.iter().fold(1, |count: usize, &end| count.saturating_mul(end)) <= MOST_LISTED)
        .then(|| tabulate(length, &ends, &[]))?
}

/// The rules for the remaining axes, given these first sides. From its margin on, the length is
/// linear in a side, so the two sides up to the axis's end stand for all longer ones.
fn tabulate(length: &Weight, ends: &[usize], sides: &[usize]) -> Option<Vec<Rule>> {
    let Some(&end) = ends.get(sides.len()) else {
        let moves = length.on(&Board::new(sides).ok()?).ok()?;
        return Some(vec![Rule { sides: Vec::new(), equal: None, winner: 2 - moves % 2 }]);
    };
    let with = |side| tabulate(length, ends, &[sides, &[side]].concat());
    let rest = (1..=end).map(with).collect::<Option<Vec<_>>>()?;
    let step = if rest[end - 1] == rest[end - 2] { 1 } else { 2 };
    let lasts = |side: usize| rest[side - 1..].iter().step_by(step).all_equal();
    let firsts = (1..=end).filter(|&side| side <= step || !lasts(side - step));
    let rules = firsts.flat_map(|least| {
        let first = Sides { least, step: if lasts(least) { step } else { 0 } };
        let extend =
            move |rule: &Rule| Rule { sides: [&[first], &rule.sides[..]].concat(), ..*rule };
        rest[least - 1].iter().map(extend)
    });
    Some(rules.collect())
}

/// The one player whom the rules name on every board whose sides are equal, even and at least `least`.
#[cfg(feature = "search")]
pub(crate) fn on_even_squares(rules: &[Rule], least: usize) -> Option<usize> {
    let all = rules.iter().flat_map(|rule| &rule.sides);
    let end = all.map(|sides| sides.least).max()?.max(least) + 2 * crate::claim::game::PERIOD;
    let winner = |side: usize| {
        rules.iter().find(|rule| rule.covers(&vec![side; rule.sides.len()])).map(|rule| rule.winner)
    };
    (least.next_multiple_of(2)..=end).step_by(2).map(winner).all_equal_value().ok()?
}

pub(crate) fn sentence(rule: &Rule) -> String {
    format!("Player {} wins on {}", rule.winner, kind(rule))
}

/// The boards of a rule, such as "every board of even width".
pub(crate) fn kind(rule: &Rule) -> String {
    let needs = |names: &[String]| {
        let free = |&(axis, _): &(usize, _)| rule.equal.is_none_or(|[_, b]| axis + 1 != b);
        let axes = rule.sides.iter().zip(names).enumerate().filter(free);
        axes.filter_map(|(_, (&sides, name))| lengths(sides, name)).collect_vec()
    };
    let (noun, needs) = match (rule.sides.len(), rule.equal) {
        (2, Some(_)) => ("square board".into(), needs(&["side".into()])),
        (2, None) => ("board".into(), needs(&["height".into(), "width".into()])),
        (dimension, equal) => {
            let names = (1..=dimension).map(|axis| format!("n{axis}")).collect_vec();
            let equal = equal.map(|[a, b]| format!("n{a} = n{b}"));
            (
                format!("{} board", names.join(" x ")),
                equal.into_iter().chain(needs(&names)).collect(),
            )
        }
    };
    let link = if rule.sides.len() == 2 { "of" } else { "with" };
    match needs.is_empty() {
        true => format!("every {noun}"),
        false => format!("every {noun} {link} {}", needs.join(" and ")),
    }
}

/// `None` if every length is allowed.
fn lengths(Sides { least, step }: Sides, name: &str) -> Option<String> {
    let parity = if least % 2 == 0 { "even" } else { "odd" };
    Some(match (step, least) {
        (0, _) => format!("{name} {least}"),
        (1, 1) => return None,
        (1, _) => format!("{name} at least {least}"),
        (2, ..=2) => format!("{parity} {name}"),
        (2, _) => format!("{parity} {name} at least {least}"),
        _ => format!("{name} {least} + {step}k (k >= 0)"),
    })
}

/// How to answer a move, as an order: on this board, or else on every board of the kind.
pub(crate) fn reply(scheme: &Scheme, board: Option<&Board>) -> String {
    let named = || {
        let side = |(a, axis): (usize, &Axis)| {
            let telling = axis.side(TELLING_BLOCKS.max(axis.least.into()));
            board.map_or(telling, |board| telling.min(board.sides()[a]))
        };
        let sides = scheme.uniform().axes.iter().enumerate().map(side).collect_vec();
        let sample = Board::new(&sides).ok().filter(|sample| sample.cells() <= MOST_LISTED)?;
        let (_, partners) = scheme.on(&sample)?.listed().ok()?;
        Some(Involution::behind(&partners, &sample)?.describe(&sample))
    };
    named().unwrap_or(UNNAMED.into())
}

/// The whole strategy on every board of the kind, as an order.
pub(crate) fn strategy(scheme: &Scheme) -> String {
    let (uniform, reply) = (scheme.uniform(), reply(scheme, None));
    let Some(point) = &uniform.opening else { return reply };
    let lines = uniform.axes.iter().zip(point).map(|(axis, &x)| line(axis, x)).collect_vec();
    let end = |line: &str, first, last| match line {
        "first" => Some(first),
        _ => (line == "last").then_some(last),
    };
    let corner = end(&lines[0], "top", "bottom").zip(end(&lines[1], "left", "right"));
    let cell = match corner.filter(|_| lines.len() == 2) {
        Some((row, column)) => format!("the {row} {column} corner"),
        None if lines.iter().all(|line| line == "middle") => "the centre".into(),
        None => format!("({})", lines.join(", ")),
    };
    format!("take {cell}, then {reply}")
}

/// A line of the template that is in no block, by its place on every board. It counts from 1.
fn line(axis: &Axis, x: usize) -> String {
    let [first, block, centre, last] =
        [axis.first, axis.block, axis.centre, axis.last].map(usize::from);
    let from_end = axis.side(1) - x;
    match from_end {
        _ if x == 1 && first > 0 => "first".into(),
        _ if x <= first => x.to_string(),
        0 if last > 0 => "last".into(),
        _ if from_end < last => format!("last - {from_end}"),
        _ if from_end == x - 1 && axis.block == axis.facing => "middle".into(),
        _ => format!("{} of the {centre} centre lines", x - first - block),
    }
}
