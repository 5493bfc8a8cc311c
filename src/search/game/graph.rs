//! Solves a game by search, and writes the winner's strategy as the steps that the checker walks.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::canonical::Key;
use super::engine::{Engine, Known};
use crate::certificate::Attachment;
use crate::certificate::game::{Defence, Evidence, Fate, Leaf, step};
use crate::check::game::Position;
use crate::check::game::cells::with_width;
use crate::check::game::remaining::{Remaining, Turn};
use crate::error::{Result, fail};
use crate::solve::Context;
use crate::store::AttachmentWriter;

/// The evidence for a game of two, within this much of the engine's work. The leaves are lost
/// positions, an even number of moves away.
pub(crate) fn of_two(
    context: &Context,
    start: &Position,
    leaves: Vec<Leaf>,
    work: u64,
) -> Result<Evidence> {
    with_width!(start.open.len(), solve_two(context, start, leaves, work))
}

fn solve_two<const W: usize>(
    context: &Context,
    start: &Position,
    leaves: Vec<Leaf>,
    work: u64,
) -> Result<Evidence> {
    let game = Remaining::<W>::of(start, 2, &context.stop)?;
    let mut writer = Writer::new(Engine::new(context, &game, 2, work), true)?;
    for leaf in &leaves {
        let lost = Remaining::of(
            &Position::new(start.family, leaf.position.clone(), &context.stop)?,
            2,
            &context.stop,
        )?;
        let (key, order) = writer.name(&lost, Turn::OF_TWO);
        writer.engine.learn(key, Known::Lost)?;
        writer.finish_node(key, order);
    }
    let opening = writer.engine.winning_move(&game, Turn::OF_TWO)?.map(|cell| start.open[cell]);
    let leaves = if opening.is_some() { writer.forget_leaves() } else { leaves };
    // The checker numbers the cells afresh after the opening.
    let lost = opening.map_or(Ok(game), |cell| {
        Remaining::of(&start.after(cell, &context.stop)?, 2, &context.stop)
    })?;
    let steps = writer.write(&lost, Turn::OF_TWO)?;
    let opening = opening.map(|cell| start.matrix.board().position(cell));
    Ok(Evidence::Strategy { opening, defence: Defence::Graph { leaves, steps } })
}

/// Whether the others can make the target lose, with the strategy of the side that wins.
pub(crate) fn fate(context: &Context, start: &Position, turn: Turn, work: u64) -> Result<Fate> {
    with_width!(start.open.len(), solve_fate(context, start, turn, work))
}

fn solve_fate<const W: usize>(
    context: &Context,
    start: &Position,
    turn: Turn,
    work: u64,
) -> Result<Fate> {
    let game = Remaining::<W>::of(start, turn.players, &context.stop)?;
    let mut engine = Engine::new(context, &game, turn.players, work);
    let target_loses = engine.winning_move(&game, turn)?.is_some() != turn.is_targets();
    let steps = Writer::new(engine, target_loses)?.write(&game, turn)?;
    Ok(if target_loses { Fate::Loses(steps) } else { Fate::Survives(steps) })
}

struct Writer<'a, const W: usize> {
    engine: Engine<'a, W>,
    target_loses: bool,
    /// Each finished node's number, and its cells in the order of their canonical names.
    nodes: FxHashMap<Key, (usize, Box<[u16]>)>,
    finished: usize,
    bytes: Vec<u8>,
    out: AttachmentWriter,
}

impl<'a, const W: usize> Writer<'a, W> {
    fn new(engine: Engine<'a, W>, target_loses: bool) -> Result<Self> {
        let (nodes, bytes, out) = (FxHashMap::default(), Vec::new(), AttachmentWriter::new()?);
        Ok(Self { engine, target_loses, nodes, finished: 0, bytes, out })
    }

    fn write(mut self, game: &Remaining<W>, turn: Turn) -> Result<Attachment> {
        self.engine.lift_limit();
        self.step(game, turn)?;
        self.out.write(&self.bytes)?;
        self.out.finish("strategy", "steps")
    }

    fn name(&mut self, game: &Remaining<W>, turn: Turn) -> (Key, Box<[u16]>) {
        let key = self.engine.namer.key(game, turn);
        (key, self.engine.namer.order().map(|cell| cell as u16).collect())
    }

    fn finish_node(&mut self, key: Key, order: Box<[u16]>) {
        self.nodes.insert(key, (self.finished, order));
        self.finished += 1;
    }

    /// Player 1's strategy has no use for positions in which Player 1 is to move and loses.
    fn forget_leaves(&mut self) -> Vec<Leaf> {
        self.nodes.clear();
        self.finished = 0;
        Vec::new()
    }

    fn step(&mut self, game: &Remaining<W>, turn: Turn) -> Result<()> {
        self.engine.spend(0)?;
        if self.engine.is_leaf(game, turn) {
            return self.put([step::TABLE]);
        }
        if turn.is_targets() != self.target_loses {
            let Some(cell) = self.engine.winning_move(game, turn)? else {
                fail!(Rejected, "the search contradicts itself: a won position has no good move");
            };
            self.put([step::MOVE, cell])?;
            return self.step(&game.after(cell, turn.players), turn.next());
        }
        let (key, order) = self.name(game, turn);
        if let Some((node, theirs)) = self.nodes.get(&key) {
            let names = order.iter().zip(theirs).sorted_unstable().map(|(_, &name)| name.into());
            return self.put([step::SAME, *node].into_iter().chain(names).collect_vec());
        }
        self.put([step::EVERY, game.open.len()])?;
        for cell in game.open.iter() {
            self.put([cell])?;
            self.step(&game.after(cell, turn.players), turn.next())?;
        }
        self.finish_node(key, order);
        Ok(())
    }

    fn put(&mut self, numbers: impl IntoIterator<Item = usize>) -> Result<()> {
        for mut number in numbers {
            while number >= 128 {
                self.bytes.push(number as u8 | 128);
                number >>= 7;
            }
            self.bytes.push(number as u8);
        }
        if self.bytes.len() >= 1 << 16 {
            self.out.write(&self.bytes)?;
            self.bytes.clear();
        }
        Ok(())
    }
}
