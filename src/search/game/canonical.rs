//! Names for the open cells that depend on the game alone, so that equal games are met only once.
//!
//! Cells are coloured by what lies around them, and ties are broken one at a time. Equal keys mean
//! equal remainders under the new names. Two namings of one game nearly always get equal keys.

use crate::matrix::cells::Cells;
use crate::scan::game::remaining::{Remaining, Turn};

/// A 96-bit hash of the renamed game. A collision could only make the checker refuse the strategy.
pub(super) type Key = [u32; 3];

/// Holds a cell's number beneath its colour, so that one sort orders both.
const CELL_BITS: u32 = 9;

fn mix(x: u64) -> u64 {
    let product = u128::from(x ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

fn cell_of(entry: u64) -> usize {
    (entry % (1 << CELL_BITS)) as usize
}

pub(super) struct Namer<const W: usize> {
    colours: [[u64; 64]; W],
    /// The open cells, in the order of their colours.
    sorted: Vec<u64>,
}

impl<const W: usize> Namer<W> {
    pub fn new() -> Self {
        Self { colours: [[0; 64]; W], sorted: Vec::new() }
    }

    /// The open cells of the latest game, in the order of their new names.
    pub fn order(&self) -> impl Iterator<Item = usize> {
        self.sorted.iter().map(|&entry| cell_of(entry))
    }

    pub fn key(&mut self, game: &Remaining<W>, turn: Turn) -> Key {
        self.colours = [[0; 64]; W];
        self.spread(game);
        self.refine(game);
        let idle = game.idle();
        while let Some(cell) = self.first_tie(idle) {
            let colour = &mut self.colours.as_flattened_mut()[cell];
            *colour = mix(!*colour);
            self.refine(game);
        }
        let mut names = [[0u16; 64]; W];
        let names = names.as_flattened_mut();
        self.order().zip(0..).for_each(|(cell, name)| names[cell] = name);
        // Of two players, it does not matter which is to move.
        let wait = if turn.players == 2 { 0 } else { turn.wait };
        let seed = (game.heap as u64) << 32 | (wait << 16 | self.sorted.len()) as u64;
        let (mut low, mut high) = (mix(seed), mix(!seed));
        for set in &game.remainders {
            let renamed = Cells::<W>::of(set.iter().map(|cell| usize::from(names[cell])));
            let hash = renamed.0.iter().fold(0, |hash, &word| mix(mix(hash ^ word)));
            (low, high) = (low.wrapping_add(hash), high.wrapping_add(mix(hash)));
        }
        [low as u32, (low >> 32) as u32, high as u32]
    }

    /// Spreads the colours until they are all distinct, or no more cells are told apart.
    fn refine(&mut self, game: &Remaining<W>) {
        let mut classes = self.sort(game);
        while classes < self.sorted.len() {
            self.spread(game);
            let before = std::mem::replace(&mut classes, self.sort(game));
            if classes <= before {
                break;
            }
        }
    }

    /// Mixes into each cell's colour those of its remainders.
    fn spread(&mut self, game: &Remaining<W>) {
        let colours = self.colours.as_flattened_mut();
        game.open.iter().for_each(|cell| colours[cell] = mix(colours[cell]));
        let mut sums = [[0u64; 64]; W];
        let sums = sums.as_flattened_mut();
        for set in &game.remainders {
            let hash = mix(set.iter().fold(0, |sum, cell| sum.wrapping_add(colours[cell])));
            set.iter().for_each(|cell| sums[cell] = sums[cell].wrapping_add(hash));
        }
        game.open.iter().for_each(|cell| colours[cell] ^= sums[cell]);
    }

    /// Returns the number of colours.
    fn sort(&mut self, game: &Remaining<W>) -> usize {
        let colours = self.colours.as_flattened();
        self.sorted.clear();
        self.sorted.extend(game.open.iter().map(|cell| colours[cell] << CELL_BITS | cell as u64));
        self.sorted.sort_unstable();
        self.sorted.chunk_by(|a, b| (a ^ b) >> CELL_BITS == 0).count()
    }

    /// A cell of the first colour that several have. Idle cells may take their names in any order.
    fn first_tie(&self, idle: Cells<W>) -> Option<usize> {
        let ties = self.sorted.windows(2).filter(|pair| (pair[0] ^ pair[1]) >> CELL_BITS == 0);
        ties.map(|pair| cell_of(pair[0])).find(|&cell| !idle.has(cell))
    }
}
