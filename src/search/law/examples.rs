//! Combinations of signals that lemmas must allow, and the search for short ones never seen.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::samples::set_bits;

/// The values of all signals on a few neighbouring cells, 64 to a word.
pub(super) type Row = Vec<u64>;
/// Positions in a row, each with a value. A lemma forbids one cube.
pub(super) type Cube = Vec<(usize, bool)>;

pub(super) fn bit(row: &[u64], position: usize) -> bool {
    row[position / 64] >> (position % 64) & 1 == 1
}

/// The rows for one arrangement of cells. Those from real matrices bind every stage; one that
/// defeats an induction binds only the stage whose induction it defeats.
pub(super) struct Examples {
    rows: Vec<Row>,
    index: FxHashMap<Row, usize>,
    /// For each position, the set of rows that have a 1 there.
    columns: Vec<Vec<u64>>,
    /// For each stage, the set of rows that bind it.
    binding: Vec<Vec<u64>>,
    /// For a row and a stage, a size up to which every cube of the row is known to occur.
    cleared: FxHashMap<(Row, usize), usize>,
}

impl Examples {
    pub fn new(words: usize, stages: usize) -> Self {
        let (rows, index, cleared) = Default::default();
        let (columns, binding) = (vec![Vec::new(); 64 * words], vec![Vec::new(); stages]);
        Self { rows, index, columns, binding, cleared }
    }

    pub fn add(&mut self, row: &Row, stages: std::ops::Range<usize>) {
        let number = self.index.get(row).copied().unwrap_or(self.rows.len());
        let (word, mask) = (number / 64, 1 << (number % 64));
        if number == self.rows.len() {
            if number % 64 == 0 {
                self.columns.iter_mut().chain(&mut self.binding).for_each(|set| set.push(0));
            }
            positions(row.iter().copied())
                .for_each(|position| self.columns[position][word] |= mask);
            self.index.insert(row.clone(), number);
            self.rows.push(row.clone());
        }
        self.binding[stages].iter_mut().for_each(|set| set[word] |= mask);
    }

    /// The first stage, from `from` on, in which the cube never occurs; else the number of stages.
    pub fn first_stage_without(&self, cube: &Cube, from: usize) -> usize {
        let mut showing = vec![u64::MAX; self.rows.len().div_ceil(64)];
        for &(position, value) in cube {
            showing = self.agreeing(&showing, position, value).collect();
        }
        let free =
            |stage: &usize| self.binding[*stage].iter().zip(&showing).all(|(a, b)| a & b == 0);
        (from..self.binding.len()).find(free).unwrap_or(self.binding.len())
    }

    /// At most `size` of the row's values that no row binding this stage shows together.
    pub fn unseen(&mut self, row: &Row, stage: usize, size: usize) -> Option<Cube> {
        if self.index.get(row).is_some_and(|&number| bit(&self.binding[stage], number)) {
            return None;
        }
        let key = (row.clone(), stage);
        if self.cleared.get(&key).is_some_and(|&cleared| cleared >= size) {
            return None;
        }
        let cube = self.exclude(row, &self.binding[stage], size, vec![0; row.len()]);
        if cube.is_none() {
            self.cleared.insert(key, size);
        }
        cube.map(|cube| cube.into_iter().sorted().collect())
    }

    fn agreeing(&self, among: &[u64], position: usize, value: bool) -> impl Iterator<Item = u64> {
        let flip = if value { 0 } else { u64::MAX };
        among.iter().zip(&self.columns[position]).map(move |(set, column)| set & (column ^ flip))
    }

    /// A hitting set: any example that is left must differ from the row at some position of the cube,
    /// so branch on the differences of a close one. `tried` positions belong to earlier branches.
    fn exclude(&self, row: &Row, left: &[u64], size: usize, mut tried: Row) -> Option<Cube> {
        let differences = |number: usize| {
            self.rows[number].iter().zip(row).zip(&tried).map(|((a, b), tried)| (a ^ b) & !tried)
        };
        let distance = |&number: &usize| differences(number).map(u64::count_ones).sum::<u32>();
        let looked_at = 1 << (3 * size).min(12) >> 1;
        let Some(close) = positions(left.iter().copied()).take(looked_at).min_by_key(distance)
        else {
            return Some(Vec::new());
        };
        for position in positions(differences(close)).collect_vec() {
            let value = bit(row, position);
            let mut left = self.agreeing(left, position, value);
            let rest = match size {
                1 => left.all(|word| word == 0).then(Vec::new),
                _ => self.exclude(row, &left.collect_vec(), size - 1, tried.clone()),
            };
            if let Some(mut cube) = rest {
                cube.push((position, value));
                return Some(cube);
            }
            tried[position / 64] |= 1 << (position % 64);
        }
        None
    }
}

fn positions(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(index, word)| set_bits(word).map(move |bit| 64 * index + bit))
}
