//! The sweep on bit sets, kept to the matrices that are light enough to matter.

use std::cmp::Reverse;

use super::steps::{Steps, Tails};
use super::table::Table;
use super::{MOST_TAILS, Meanwhile, Reading};
use crate::error::{Result, require};
use crate::matrix::cells::with_width;
use crate::scan::tracks::Slice;
use crate::stop::Stop;

/// Machine words in the sets of all states and endings together.
const MOST_KEPT: usize = 1 << 26;
/// The sweep from the other end, which gives the floors, ends at a layer with more states.
const FEW_STATES: usize = 4096;
const STEPS_PER_POLL: usize = 1 << 16;

/// The slices of a lightest maximal matrix, if that has fewer than `below` ones.
pub fn lightest(
    reading: &Reading,
    below: usize,
    stop: &Stop,
    meanwhile: Meanwhile,
) -> Result<Option<Vec<Slice>>> {
    require!(reading.has_few_tails(), Limit, "a sweep takes at most {MOST_TAILS} tails");
    let backwards = reading.backwards();
    let work = &mut Work { stop, meanwhile, steps: 0, kept: 0 };
    let floors = with_width!(backwards.tails().len(), floors(&backwards, below, work))?;
    with_width!(reading.tails().len(), sweep(reading, below, &floors, work))
}

/// States, each with a weight that no beginning which leads to it falls below.
type Layer<const W: usize> = Vec<(Tails<W>, u16)>;

/// For each number of slices at the start of the sweep, a weight that they have at least in a
/// maximal matrix with fewer than `below` ones.
fn floors<const W: usize>(reading: &Reading, below: usize, work: &mut Work) -> Result<Vec<usize>> {
    let mut steps = Steps::<W>::new(reading);
    let (mut layer, mut floors) = (vec![(steps.start, 0)], vec![0]);
    for left in (0..reading.length).rev().take(reading.length / 2) {
        if layer.len() <= FEW_STATES {
            layer = advance(&mut steps, &layer, left, below, work)?;
            floors.push(layer.iter().map(|state| state.1.into()).min().unwrap_or(below));
        }
    }
    floors.resize(reading.length, floors[floors.len() - 1]);
    Ok(floors)
}

/// The layer after one more slice, which `left` others follow, for beginnings lighter than `below`.
fn advance<const W: usize>(
    steps: &mut Steps<W>,
    layer: &Layer<W>,
    left: usize,
    below: usize,
    work: &mut Work,
) -> Result<Layer<W>> {
    let (mut weights, mut order) = (Table::new(), Vec::new());
    for &(state, before) in layer {
        steps.enter(state, left, below.saturating_sub(before.into()));
        weights.fetch(steps.successors());
        for &slice in &steps.viable {
            let (after, weight) = (steps.after(slice), before + slice.count_ones() as u16);
            let least = weights.entry(after, u16::MAX, work.stop)?;
            if *least == u16::MAX {
                work.keep(W)?;
                order.push((after, 0));
            }
            *least = weight.min(*least);
        }
        work.spend(steps.cost())?;
    }
    // States that were met together have much the same successors, which then stay in the cache.
    order.iter_mut().for_each(|state| state.1 = weights.get(state.0).unwrap_or(0));
    Ok(order)
}

/// Some last slices.
#[derive(Clone, Copy)]
struct Ending<const W: usize> {
    /// The tails that fit into it.
    offers: Tails<W>,
    weight: u16,
    first: Slice,
    /// The other slices, as an index into the list of all endings.
    rest: u32,
}

/// A run in the list of all endings: those of one state, the lightest first.
type Run = (u32, u32);

fn sweep<const W: usize>(
    reading: &Reading,
    below: usize,
    floors: &[usize],
    work: &mut Work,
) -> Result<Option<Vec<Slice>>> {
    let (mut steps, mut last_step) = (Steps::<W>::new(reading), Steps::new(reading));
    let (start, mut layers) = (steps.start, vec![vec![(steps.start, 0)]]);
    for left in (2..reading.length).rev() {
        let below = below.saturating_sub(floors[left]);
        layers.push(advance(&mut steps, &layers[layers.len() - 1], left, below, work)?);
    }
    let nothing = Ending { offers: Tails::of([0]), weight: 0, first: 0, rest: 0 };
    let mut endings = Endings { all: vec![nothing], found: Vec::new() };
    let (mut next, mut runs) = (Table::new(), Vec::new());
    for (left, layer) in (0..reading.length).rev().zip(layers).rev() {
        let mut own = Table::new();
        for (state, before) in layer {
            let below = below.saturating_sub(before.into());
            steps.enter(state, left, below.saturating_sub(floors[left]));
            next.fetch(steps.successors());
            runs.clear();
            for after in steps.successors() {
                runs.push(match (next.get(after), left) {
                    (Some(run), _) => run,
                    (None, 0) => (0, 1),
                    // The states before the last slice are few, and are worked out as they are met.
                    (None, 1) => {
                        last_step.enter(after, 0, usize::MAX);
                        let run = endings.add(&last_step, |_| (0, 1), usize::MAX, work)?;
                        *next.entry(after, run, work.stop)?
                    }
                    (None, _) => (0, 0),
                });
            }
            let run = endings.add(&steps, |index| runs[index], below, work)?;
            if run.0 < run.1 {
                own.entry(state, run, work.stop)?;
            }
        }
        next = own;
    }
    let slices = |(best, _): Run| {
        let at = |index: u32| endings.all[index as usize];
        let chain = itertools::iterate(at(best), |ending| at(ending.rest));
        chain.take(reading.length).map(|ending| ending.first).collect()
    };
    Ok(next.get(start).map(slices))
}

struct Endings<const W: usize> {
    all: Vec<Ending<W>>,
    found: Vec<Ending<W>>,
}

impl<const W: usize> Endings<W> {
    /// Works out the best endings lighter than `below` of the state that was last entered, from
    /// those of its successors.
    fn add(
        &mut self,
        steps: &Steps<W>,
        runs: impl Fn(usize) -> Run,
        below: usize,
        work: &mut Work,
    ) -> Result<Run> {
        let mut tried = 0;
        for (index, &first) in steps.viable.iter().enumerate() {
            let (from, to) = runs(index);
            for rest in from..to {
                let Ending { offers, weight, .. } = self.all[rest as usize];
                let weight = weight + first.count_ones() as u16;
                if usize::from(weight) >= below {
                    break;
                }
                tried += 1;
                if steps.blocks(first, offers) {
                    let offers = steps.offers(first, offers);
                    self.found.push(Ending { offers, weight, first, rest });
                }
            }
        }
        work.spend(steps.cost() + 32 * tried)?;
        let start = self.all.len();
        self.found.sort_unstable_by_key(|ending| (ending.weight, Reverse(ending.offers)));
        for ending in self.found.drain(..) {
            work.spend(W * (self.all.len() - start + 128))?;
            if !self.all[start..].iter().any(|other| ending.offers.is_within(other.offers)) {
                work.keep(W)?;
                self.all.push(ending);
            }
        }
        Ok((start as u32, self.all.len() as u32))
    }
}

/// Keeps a sweep within its limits.
struct Work<'a> {
    stop: &'a Stop,
    meanwhile: Meanwhile<'a>,
    steps: usize,
    kept: usize,
}

impl Work<'_> {
    fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        if self.steps < STEPS_PER_POLL {
            return Ok(());
        }
        self.stop.spend(self.steps as u64 / 2)?;
        (self.meanwhile)(std::mem::take(&mut self.steps))
    }

    fn keep(&mut self, words: usize) -> Result<()> {
        self.kept += words;
        require!(self.kept <= MOST_KEPT, Limit, "the sweep has too many states");
        Ok(())
    }
}
