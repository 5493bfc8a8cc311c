//! The table of [`super::plain`], 64 positions to a machine word, in blocks that threads share.
//!
//! A position is a set of cells, and so a number; it is a bit in a table. It is *good* if it is
//! legal and the side that moved into it wins. The side to move wins iff a good position is one
//! cell away, and those have larger numbers, so one pass downwards fills the table.

use std::sync::{Arc, LazyLock, Mutex};
use std::{array, iter, mem};

use itertools::Itertools;

use super::MOST_TABLE_CELLS;
use crate::error::Result;
use crate::matrix::cells::Cells;
use crate::scan::game::remaining::{Remaining, Turn};
use crate::stop::Stop;
use crate::threads::{lock, on_threads};

/// The lowest 6 cells choose a bit in a word, the lowest 10 a bit in a tile, and the lowest 21 a
/// bit in a block, which fits in the processor's cache.
const TILE_CELLS: usize = 10;
const TILE_WORDS: usize = 1 << (TILE_CELLS - 6);
const BLOCK_CELLS: usize = 21;
/// With fewer blocks, a further thread is not worth starting.
const BLOCKS_PER_THREAD: usize = 8;

type Tile = [u64; TILE_WORDS];

/// A finished block. Most positions are often illegal, so it keeps only the tiles with a good one.
struct Block {
    places: Vec<u16>,
    tiles: Vec<Tile>,
}

impl Block {
    fn of(table: &[u64]) -> Self {
        let all: &[Tile] = table.as_chunks().0;
        let is_used = |tile: &Tile| tile.iter().fold(0, |any, word| any | word) != 0;
        let places = all.iter().positions(is_used).map(|place| place as u16).collect_vec();
        Self { tiles: places.iter().map(|&place| all[usize::from(place)]).collect(), places }
    }

    fn merge_into(&self, table: &mut [u64]) {
        let all: &mut [Tile] = table.as_chunks_mut().0;
        for (&place, tile) in self.places.iter().zip(&self.tiles) {
            merge(&mut all[usize::from(place)], tile);
        }
    }
}

/// For each of the lowest 6 cells, the positions of a word that hold it.
const HOLDING: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// For 0 to 6, the positions of a word that hold so many of the lowest 6 cells.
static OF_SIZE: LazyLock<[u64; 7]> = LazyLock::new(|| {
    let of_size = |size| (0..64u32).filter(|x| x.count_ones() == size).map(|x| 1 << x).sum();
    array::from_fn(|size| of_size(size as u32))
});

/// For two players and four cells: from the positions that nothing else rules out, the good ones.
static OF_FOUR_CELLS: LazyLock<Box<[u16; 1 << 16]>> = LazyLock::new(|| {
    let good = (0..1 << 16).map(|hopeful: u64| word(!hopeful, 0, 0) as u16);
    good.collect_vec().try_into().expect("an entry for each set of 16 positions")
});

/// The moves with which the side to move wins.
pub fn winning_moves<const W: usize>(
    game: &Remaining<W>,
    turn: Turn,
    threads: usize,
    stop: &Stop,
) -> Result<Cells<W>> {
    let size = game.open.len();
    // Any order is right. With the busiest cells highest, more of the table is illegal in bulk.
    let mut load = [[0u64; 64]; W];
    let load = load.as_flattened_mut();
    for set in &game.remainders {
        let share = 1 << (MOST_TABLE_CELLS - set.len());
        set.iter().for_each(|cell| load[cell] += share);
    }
    let order = game.open.iter().sorted_unstable_by_key(|&cell| load[cell]).collect_vec();
    let bit = load;
    order.iter().enumerate().for_each(|(index, &cell)| bit[cell] = 1 << index);
    let remainders = game.remainders.iter().map(|set| set.iter().map(|cell| bit[cell]).sum());
    // A small game is filled up with cells that may never be played.
    let remainders = remainders.chain((size..TILE_CELLS).map(|cell| 1 << cell)).collect_vec();
    let good = good_moves(size.max(TILE_CELLS), &remainders, turn, threads, stop)?;
    Ok(Cells::of(Cells([good]).iter().map(|index| order[index])))
}

/// The same for cells that are numbered from 0. It is not generic, so that it is compiled once.
fn good_moves(
    size: usize,
    remainders: &[u64],
    turn: Turn,
    threads: usize,
    stop: &Stop,
) -> Result<u64> {
    if turn.players == 2 {
        let four = &**OF_FOUR_CELLS;
        let finish = |bad: u64, won: u64, _| word_of_two(four, !(bad | won));
        good_cells(size, remainders, &finish, threads, stop)
    } else {
        // Bit k says that the side that moves into a position of k cells also moves out of it.
        let turns = iter::successors(Some(turn), |turn| Some(turn.next())).take(size);
        let again: u64 = turns.positions(Turn::moves_again).map(|moves| 2 << moves).sum();
        let finish = |bad, won, held| word(bad, won, again >> held);
        good_cells(size, remainders, &finish, threads, stop)
    }
}

/// The cells that are good positions on their own. `finish` gives the good positions of a word
/// from the illegal ones, those won by a move on a higher cell, and how many higher cells it holds.
fn good_cells(
    size: usize,
    remainders: &[u64],
    finish: &(impl Fn(u64, u64, u32) -> u64 + Sync),
    threads: usize,
    stop: &Stop,
) -> Result<u64> {
    let low = size.min(BLOCK_CELLS);
    let (blocks, words) = (1usize << (size - low), 1usize << (low - 6));
    // Each block is kept only until the last of those one cell below it has read it.
    let above: Vec<Mutex<Vec<Arc<Block>>>> = (0..blocks).map(|_| Mutex::default()).collect();
    let work_out = |block: usize, bad: &mut [u64], table: &mut [u64]| {
        bad.fill(0);
        for &set in remainders.iter().filter(|&&set| (set >> low) as usize & !block == 0) {
            let holders = Cells([set & 63]).iter().fold(u64::MAX, |all, cell| all & HOLDING[cell]);
            bad[(set >> 6) as usize & (words - 1)] |= holders;
        }
        if bad[0] & 1 == 1 {
            return 0;
        }
        table.fill(0);
        let sources = mem::take(&mut *lock(&above[block]));
        sources.into_iter().for_each(|source| source.merge_into(table));
        settle(bad, table, block.count_ones(), finish);
        if block > 0 {
            let finished = Arc::new(Block::of(table));
            for cell in Cells([block as u64]).iter() {
                lock(&above[block ^ 1 << cell]).push(Arc::clone(&finished));
            }
        }
        let is_good = |position: usize| table[position / 64] >> (position % 64) & 1;
        match block.count_ones() {
            0 => (0..low).map(|cell| is_good(1 << cell) << cell).sum(),
            1 => is_good(0) << low << block.trailing_zeros(),
            _ => 0,
        }
    };
    // Blocks that hold equally many cells do not depend on each other, so threads can share them.
    let mut cells = 0;
    for held in (0..=blocks.ilog2()).rev() {
        let level = Mutex::new((0..blocks).filter(|block| block.count_ones() == held));
        let shares = on_threads(threads.min(blocks / BLOCKS_PER_THREAD), || {
            let (mut bad, mut table) = (vec![0; words], vec![0; words]);
            iter::from_fn(|| lock(&level).next()).try_fold(0, |cells, block| {
                stop.poll().map(|()| cells | work_out(block, &mut bad, &mut table))
            })
        });
        cells = shares.into_iter().fold_ok(cells, |cells, share| cells | share)?;
    }
    Ok(cells)
}

/// Takes the positions that are won by a move on a higher cell, and leaves the good ones.
/// `bad` holds the illegal positions, but those that follow from others in it may be missing.
fn settle(bad: &mut [u64], table: &mut [u64], held: u32, finish: &impl Fn(u64, u64, u32) -> u64) {
    if bad[0] & 1 == 1 {
        // Every position here is illegal, as is every one above, so the table holds only zeros.
        return;
    }
    if let ([bad], [table]) = (bad.as_chunks().0, table.as_chunks_mut().0) {
        return tile(*bad, table, held, finish);
    }
    let (bad_without, bad_with) = bad.split_at_mut(bad.len() / 2);
    let (without, with) = table.split_at_mut(table.len() / 2);
    merge(bad_with, bad_without);
    settle(bad_with, with, held + 1, finish);
    merge(without, with);
    settle(bad_without, without, held, finish);
}

/// As [`settle`], with no loop left for the processor, and with independent words side by side.
fn tile(mut bad: Tile, table: &mut Tile, held: u32, finish: &impl Fn(u64, u64, u32) -> u64) {
    macro_rules! fullest_first {
        ($step:expr) => { fullest_first!($step; 15 14 13 11 7 12 10 9 6 5 3 8 4 2 1 0) };
        ($step:expr; $($word:literal)*) => { $($step($word);)* };
    }
    fullest_first!(|i: usize| bad[i] |= bad[i & !1]);
    fullest_first!(|i: usize| bad[i] |= bad[i & !2]);
    fullest_first!(|i: usize| bad[i] |= bad[i & !4]);
    fullest_first!(|i: usize| bad[i] |= bad[i & !8]);
    fullest_first!(|i: usize| {
        let won = table[i] | table[i | 1] | table[i | 2] | table[i | 4] | table[i | 8];
        table[i] = finish(bad[i], won, held + i.count_ones());
    });
}

fn merge(into: &mut [u64], from: &[u64]) {
    into.iter_mut().zip(from).for_each(|(into, from)| *into |= from);
}

/// The good positions of a word, given those that are illegal and those won by a move out of it.
/// Bit k of `again` says that the side that moves into a position with k of these cells moves again.
fn word(bad: u64, won: u64, again: u64) -> u64 {
    let of_size = &*OF_SIZE;
    (0..=6).rev().fold(0, |good, size| {
        let won = (0..6).fold(won, |won, cell| won | (good & HOLDING[cell]) >> (1 << cell));
        good | of_size[size] & !bad & if again >> size & 1 == 1 { won } else { !won }
    })
}

/// As [`word`] for two players, a quarter at a time.
fn word_of_two(of_four_cells: &[u16; 1 << 16], hopeful: u64) -> u64 {
    let good = |hopeful: u64| u64::from(of_four_cells[usize::from(hopeful as u16)]);
    let both = good(hopeful >> 48);
    let (sixth, fifth) = (good(hopeful >> 32 & !both), good(hopeful >> 16 & !both));
    both << 48 | sixth << 32 | fifth << 16 | good(hopeful & !sixth & !fifth)
}
