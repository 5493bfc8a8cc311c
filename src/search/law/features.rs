//! The terms that a law may use: "these ones of a pattern can be placed around this edge or corner
//! of the cell, with room for the whole pattern".

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::encode::law::{Direction, Folding, Folds, Node, Offset, Room, Signal, Signals, Term};
use crate::error::Result;
use crate::matrix::{Family, Matrix};
use crate::stop::Stop;

const MOST_TERMS: usize = 60_000;
const MOST_ROOMS: usize = 700;

/// How many features are offered. A narrow choice is quicker, and gives plainer laws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Breadth {
    /// The cut runs between the pattern's lines, and takes or leaves whole regions around it.
    Regions,
    /// Any cut, any subset of the ones, and any step.
    Subsets,
}

/// Where the pattern is cut on one axis.
#[derive(Clone, Copy)]
enum Cut {
    /// This line of the pattern passes through the cell.
    Line(usize),
    /// This many lines lie before the cell, and the others at it or after it.
    Gap(usize),
}

/// Candidates, each with coefficient 1.
#[derive(Default)]
pub(in crate::search) struct Features {
    pub signals: Signals,
    pub rooms: Vec<Room>,
    pub terms: Vec<Term>,
}

impl Features {
    /// With `apart`, a feature that is no signal is offered as the nearest one that it implies.
    pub fn new(family: &Family, breadth: Breadth, apart: bool, stop: &Stop) -> Result<Self> {
        let mut features = Self { rooms: rooms(family), ..Self::default() };
        let mut known = FxHashSet::default();
        for pattern in family.patterns() {
            let cuts = |&k: &usize| {
                let gaps = if breadth == Breadth::Regions { 1..k } else { 0..k + 1 };
                gaps.map(Cut::Gap).chain((0..k).map(Cut::Line)).collect_vec()
            };
            for cut in pattern.board().sides().iter().map(cuts).multi_cartesian_product() {
                let steps = steps(&cut, breadth);
                for ones in subsets(pattern, &cut, breadth).take_while(|_| !steps.is_empty()) {
                    stop.poll()?;
                    if features.terms.len() >= MOST_TERMS {
                        return Ok(features);
                    }
                    let Some(signal) = placed(&mut features.signals, pattern, &cut, &ones, apart)
                    else {
                        continue;
                    };
                    let fresh = steps.iter().filter(|&step| known.insert((signal, step.clone())));
                    let term = |step: &Offset| Term { coefficient: 1, signal, step: step.clone() };
                    features.terms.extend(fresh.map(term));
                }
            }
        }
        Ok(features)
    }

    /// For each signal, how many `Seen` nodes it has when written out in full.
    pub fn signal_sizes(&self) -> Vec<f64> {
        let mut sizes: Vec<f64> = Vec::new();
        for node in self.signals.nodes() {
            let own = f64::from(matches!(node, Node::Seen(..)));
            sizes.push(own + node.inputs().iter().map(|&input| sizes[input]).sum::<f64>());
        }
        sizes
    }
}

/// The places that a cell can have in or between the lines of a pattern that fits.
fn rooms(family: &Family) -> Vec<Room> {
    let mut rooms = Vec::new();
    for pattern in family.patterns() {
        let sides = pattern.board().sides();
        let between = sides.iter().map(|k| 2 * k + 1).product::<usize>() <= MOST_ROOMS / 2;
        let margins = |&k: &usize| {
            let (k, gaps) = (k as u8, if between { k as u8 + 1 } else { 0 });
            (0..k).map(|a| (a, k - 1 - a)).chain((0..gaps).map(|a| (a, k - a))).collect_vec()
        };
        for margins in sides.iter().map(margins).multi_cartesian_product().take(MOST_ROOMS) {
            let (before, after) = margins.into_iter().unzip();
            rooms.push(Room { coefficient: 1, before, after });
        }
    }
    rooms
}

/// A term steps across gaps only.
fn steps(cut: &[Cut], breadth: Breadth) -> Vec<Offset> {
    let choices = |cut: &Cut| match (cut, breadth) {
        (Cut::Line(_), _) => 0..=0,
        (Cut::Gap(_), Breadth::Regions) => 1..=1,
        (Cut::Gap(_), Breadth::Subsets) => 0..=1,
    };
    cut.iter().map(choices).multi_cartesian_product().filter(|step| step.contains(&1)).collect()
}

/// Sets of the pattern's ones, in coordinates that give each gap an empty line of its own.
fn subsets(
    pattern: &Matrix,
    cut: &[Cut],
    breadth: Breadth,
) -> impl Iterator<Item = Vec<Vec<usize>>> {
    const MOST_SUBSETS: usize = 1 << 10;
    let widen = |point: Vec<usize>| {
        let shift =
            |(x, cut): (usize, &Cut)| x + usize::from(matches!(*cut, Cut::Gap(g) if x >= g));
        point.into_iter().zip(cut).map(shift).collect_vec()
    };
    let region = |point: &Vec<usize>| match breadth {
        Breadth::Regions => {
            point.iter().zip(root(cut)).map(|(x, r)| x.cmp(&r) as isize).collect_vec()
        }
        Breadth::Subsets => point.iter().map(|&x| x as isize).collect(),
    };
    let points = pattern.points().into_iter().map(widen).sorted_by_key(region);
    let groups = points.chunk_by(region).into_iter().map(|(_, g)| g.collect_vec()).collect_vec();
    groups.into_iter().powerset().skip(1).take(MOST_SUBSETS).map(|groups| groups.concat())
}

fn root(cut: &[Cut]) -> Vec<usize> {
    cut.iter().map(|&(Cut::Line(x) | Cut::Gap(x))| x).collect()
}

/// The feature as a signal, if it is one.
fn placed(
    signals: &mut Signals,
    pattern: &Matrix,
    cut: &[Cut],
    ones: &[Vec<usize>],
    apart: bool,
) -> Option<Signal> {
    let gaps = cut.iter().map(|cut| matches!(cut, Cut::Gap(_))).collect_vec();
    let sides = pattern.board().sides().iter().zip(&gaps).map(|(k, &gap)| k + usize::from(gap));
    let mut folding = Folding::new(signals, &sides.collect_vec(), &root(cut), ones);
    fold_greedily(&mut folding, signals, &gaps, apart);
    let signal = folding.finish(signals)?;
    // The board's outer edges carry nothing, so that steps along different axes can be combined.
    let first = cut.iter().positions(|cut| matches!(cut, Cut::Gap(0)));
    let inside = first.map(|axis| signals.room(Direction::new(axis, false), 1)).collect_vec();
    Some(signals.and(inside.into_iter().chain([signal])))
}

/// Folds for as long as any line can be, and returns the sides taken. Points go `apart` only as a last
/// resort.
fn fold_greedily(
    folding: &mut Folding,
    signals: &mut Signals,
    gaps: &[bool],
    apart: bool,
) -> Vec<Direction> {
    let fold = || {
        let sides = Direction::all(gaps.len()).filter(|&side| folding.lines_left(side) > 0);
        let points = sides.map(|side| (side, folding.outermost(side).len().max(1)));
        let (side, _) = points.filter(|&(_, n)| apart || n == 1).min_by_key(|&(_, n)| n)?;
        let loosely = gaps[side.axis()] && side.forwards() && folding.lines_left(side) == 1;
        folding.fold_apart(signals, side, loosely).then_some(side)
    };
    std::iter::from_fn(fold).collect()
}

/// Folds that make "blocked" a signal, if there are any.
pub(in crate::search) fn folds(family: &Family, stop: &Stop) -> Result<Option<Folds>> {
    let patterns = root_folds(family, false, stop)?.into_iter();
    Ok(patterns.map(|roots| roots.into_iter().collect()).collect())
}

/// Folds that enclose "blocked" between two signals, with as many exact roots as there can be.
pub(in crate::search) fn folds_apart(family: &Family, stop: &Stop) -> Result<Folds> {
    let patterns = root_folds(family, true, stop)?.into_iter();
    Ok(patterns.map(|roots| roots.into_iter().flatten().collect()).collect())
}

/// For each 1 of each pattern, folds that lead to it, if there are any.
pub(in crate::search) fn root_folds(
    family: &Family,
    apart: bool,
    stop: &Stop,
) -> Result<Vec<Vec<Option<Vec<Direction>>>>> {
    let mut pacer = stop.pacer();
    let mut rooted = |pattern: &Matrix, root: &Vec<usize>| {
        let (sides, mut signals) = (pattern.board().sides(), Signals::default());
        let others = pattern.points().into_iter().filter(|point| point != root).collect_vec();
        pacer.spend(others.len() * sides.iter().sum::<usize>())?;
        let mut folding = Folding::new(&mut signals, sides, root, &others);
        let taken = fold_greedily(&mut folding, &mut signals, &vec![false; root.len()], apart);
        Ok(folding.finish(&mut signals).map(|_| taken))
    };
    let mut of = |p: &Matrix| p.points().iter().map(|root| rooted(p, root)).collect();
    family.patterns().iter().map(&mut of).collect()
}
