//! What lemmas may speak of: which signals, on which cells, and how many at once.
//!
//! The rungs of a ladder offer more of each, by rules that know nothing of any one pattern.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::examples::{Cube, Examples, Row};
use super::extras::{self, Extras};
use super::guess::Guess;
use super::samples::{Batch, set_bits};
use crate::encode::law::{
    Blocked, Direction, Folds, Lemma, Node, Offset, Part, Reach, Signal, Signals, Sweep, shifted,
};
use crate::error::Result;
use crate::matrix::{Family, Matrix};
use crate::stop::Stop;

#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Rung {
    pub extras: Extras,
    /// The most signals in a lemma about one cell, two adjacent cells, and a square of four.
    pub sizes: [usize; 3],
    /// Lines before and after the window's centre.
    pub reach: (u8, u8),
    pub stages: usize,
    /// Of the solver, after which the rung is given up.
    pub calls: usize,
    /// Spare lemmas are weeded out, which takes about as long again.
    pub minimal: bool,
}

pub(in crate::search) fn ladder(dimension: usize) -> Vec<Rung> {
    let rung = |extras, sizes, reach, stages| Rung {
        extras,
        sizes,
        reach,
        stages,
        calls: usize::MAX,
        minimal: true,
    };
    match dimension {
        2 => vec![
            rung(Extras::Carried, [3, 2, 0], (1, 2), 6),
            rung(Extras::Shadows, [3, 2, 0], (1, 2), 12),
            rung(Extras::Compound, [3, 2, 0], (2, 2), 16),
            rung(Extras::Shadows, [4, 3, 0], (2, 2), 16),
            rung(Extras::Compound, [5, 4, 3], (2, 3), 24),
        ],
        _ => vec![
            rung(Extras::Orthants, [2, 2, 0], (1, 1), 8),
            rung(Extras::Orthants, [3, 2, 0], (1, 2), 8),
            rung(Extras::Carried, [3, 2, 0], (1, 2), 16),
            rung(Extras::Shadows, [3, 2, 0], (1, 2), 16),
            rung(Extras::Compound, [4, 3, 0], (2, 2), 24),
        ],
    }
}

pub(super) struct Vocabulary {
    pub signals: Signals,
    /// The signals that lemmas use, simplest first. A cell takes `words` words of a row.
    pub atoms: Vec<Signal>,
    pub words: usize,
    /// The arrangements of cells that a lemma can be about.
    pub scopes: Vec<Vec<Offset>>,
    /// Sizes of lemma, each with the scopes in which to look for one, the most wanted first.
    pub wishes: Vec<(usize, Vec<usize>)>,
    pub reach: Reach,
    pub sweeps: Vec<Sweep>,
}

impl Vocabulary {
    pub fn new(
        family: &Family,
        folds: &Folds,
        guess: &Guess,
        rung: Rung,
        stop: &Stop,
    ) -> Result<Self> {
        let dimension = family.dimension();
        let mut signals = guess.signals.clone();
        let Blocked { surely, possibly } = Blocked::new(&mut signals, family, folds, true, stop)?;
        let own = signals.nodes().len();
        extras::add(&mut signals, dimension, rung.extras);
        for room in &guess.law.room {
            room.signal(&mut signals);
        }
        let nodes = signals.nodes();
        let mut sizes: Vec<usize> = Vec::new();
        nodes
            .iter()
            .for_each(|n| sizes.push(1 + n.inputs().iter().map(|&i| sizes[i]).sum::<usize>()));
        let speaks = |&signal: &Signal| match nodes[signal] {
            Node::True => false,
            Node::One | Node::Seen(..) => true,
            Node::And(_) | Node::Or(_) => {
                rung.extras >= Extras::Compound
                    && signal < own
                    && ![surely, possibly].contains(&signal)
            }
        };
        let atoms = (0..nodes.len()).filter(speaks).sorted_by_key(|&s| sizes[s]).collect_vec();

        let (mut scopes, mut wishes) = (Vec::new(), Vec::new());
        for (span, &most) in rung.sizes.iter().enumerate().filter(|&(_, &most)| most > 0) {
            let first = scopes.len();
            for axes in (0..dimension).combinations(span) {
                let along = |axis| if axes.contains(&axis) { 0..=1 } else { 0..=0 };
                scopes.push((0..dimension).map(along).multi_cartesian_product().collect());
            }
            wishes.extend((1..=most).map(|size| (size, (first..scopes.len()).collect_vec())));
        }
        wishes.sort_by_key(|&(size, _)| size);
        let reach =
            Reach { before: vec![rung.reach.0; dimension], after: vec![rung.reach.1; dimension] };
        let (words, sweeps) = (atoms.len().div_ceil(64), sweeps(dimension, rung.stages));
        Ok(Self { signals, atoms, words, scopes, wishes, reach, sweeps })
    }

    /// For each scope, the rows that the samples show.
    pub fn observe(&self, samples: &[Matrix], stop: &Stop) -> Result<Vec<Examples>> {
        let stages = self.sweeps.len();
        let empty = |scope: &Vec<Offset>| Examples::new(scope.len() * self.words, stages);
        let mut examples = self.scopes.iter().map(empty).collect_vec();
        // Each distinct cell gets a number, so that a row is a short list of numbers.
        let mut numbers: FxHashMap<Row, u32> = FxHashMap::default();
        let (mut kinds, mut seen): (Vec<Row>, FxHashSet<(usize, [u32; 4])>) = Default::default();
        for matrices in samples.chunks(64) {
            stop.poll()?;
            let batch = Batch::new(matrices, &self.signals)?;
            let mut number_of = vec![[0; 64]; batch.grid.cells()];
            for (cell, number_of) in number_of.iter_mut().enumerate() {
                let mut rows = vec![0; 64 * self.words];
                for (position, &atom) in self.atoms.iter().enumerate() {
                    for lane in set_bits(batch.values(atom)[cell]) {
                        rows[lane * self.words + position / 64] |= 1 << (position % 64);
                    }
                }
                for lane in set_bits(batch.on[cell]) {
                    let row = &rows[lane * self.words..][..self.words];
                    number_of[lane] = numbers.get(row).copied().unwrap_or_else(|| {
                        numbers.insert(row.to_vec(), kinds.len() as u32);
                        kinds.push(row.to_vec());
                        kinds.len() as u32 - 1
                    });
                }
            }
            for (cell, (index, scope)) in
                (0..batch.grid.cells()).cartesian_product(self.scopes.iter().enumerate())
            {
                let cells: Option<Vec<usize>> =
                    scope.iter().map(|at| shifted(&batch.grid, cell, at)).collect();
                let Some(cells) = cells else { continue };
                for lane in set_bits(cells.iter().fold(u64::MAX, |on, &cell| on & batch.on[cell])) {
                    let key =
                        std::array::from_fn(|i| cells.get(i).map_or(0, |&c| number_of[c][lane]));
                    if seen.insert((index, key)) {
                        let parts = key[..cells.len()].iter().flat_map(|&n| &kinds[n as usize]);
                        examples[index].add(&parts.copied().collect(), 0..stages);
                    }
                }
            }
        }
        Ok(examples)
    }

    /// The lemma that forbids a cube.
    pub fn lemma(&self, scope: usize, cube: &Cube) -> Lemma {
        let blank = |at: &Offset| Part { at: at.clone(), holds: Vec::new(), fails: Vec::new() };
        let mut lemma = self.scopes[scope].iter().map(blank).collect_vec();
        for &(position, value) in cube {
            let Part { holds, fails, .. } = &mut lemma[position / (64 * self.words)];
            (if value { fails } else { holds }).push(self.atoms[position % (64 * self.words)]);
        }
        lemma
    }
}

/// Opposite sweeps follow each other, and the order of the axes changes from pair to pair.
fn sweeps(dimension: usize, count: usize) -> Vec<Sweep> {
    let sweep = |stage: usize| {
        let (pair, corners) = (stage / 2, 1 << (dimension - 1));
        let (corner, first) = (pair % corners, pair + pair / corners);
        let forwards = |axis: usize| ((corner << 1) >> axis & 1) == stage % 2;
        let axes = (0..dimension).map(|i| (first + i) % dimension);
        axes.map(|axis| Direction::new(axis, forwards(axis))).collect()
    };
    (0..count).map(sweep).collect()
}
