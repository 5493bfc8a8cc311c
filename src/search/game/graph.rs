//! Plays a game out: by a search, whose strategy the checker walks, or by the checker's own table.

use itertools::{Itertools, chain};
use rustc_hash::FxHashMap;

use super::canonical::Key;
use super::contest::Contest;
use super::engine::{self, Engine, WORK_PER_REMAINDER};
use super::shortcuts::Shortcuts;
use crate::error::{Attempt, Result, fail};
use crate::lrat::Attachment;
use crate::matrix::Matrix;
use crate::matrix::cells::with_width;
use crate::rules::Known;
use crate::rules::play::{Fate, Grundy, Strategy};
use crate::scan::game::remaining::{Remaining, Turn};
use crate::scan::game::table::MOST_TABLE_CELLS;
use crate::scan::game::{Position, step};
use crate::search::portfolio;
use crate::solve::Context;
use crate::solve::Method;
use crate::store::AttachmentWriter;

/// A search that gets a fraction of what a table would cost, or else about a second.
pub(super) fn by_easy_graph(
    contest: &Contest,
    known: &mut Known,
    context: &Context,
) -> Result<portfolio::Turn> {
    let work = match cells_left(contest, context)? {
        cells @ ..=MOST_TABLE_CELLS => (1 << cells >> 10).max(500_000) * WORK_PER_REMAINDER,
        _ => 2 * portfolio::SECOND,
    };
    for wait in open_questions(contest) {
        search(contest, known, &context.with_budget(work), wait, Vec::new()).unless_stopped()?;
        context.stop.check_limits()?;
    }
    Ok(portfolio::Turn::Pass)
}

/// A search that ends early at positions that formulas prove lost, which `leaves` keeps.
pub(super) fn by_graph(
    contest: &Contest,
    leaves: &mut Option<Vec<Matrix>>,
    known: &mut Known,
    context: &Context,
) -> Result<portfolio::Turn> {
    if leaves.is_none() && contest.is_full() && contest.game.players == 2 {
        cells_left(contest, context)?;
        *leaves = Some(Shortcuts::new(contest, context)?.leaves(known)?);
    }
    for wait in open_questions(contest) {
        search(contest, known, context, wait, leaves.clone().unwrap_or_default())?;
    }
    Ok(portfolio::Turn::Pass)
}

pub(super) fn by_table(
    contest: &Contest,
    known: &mut Known,
    context: &Context,
) -> Result<portfolio::Turn> {
    if cells_left(contest, context)? > MOST_TABLE_CELLS && contest.method == Method::Auto {
        return Ok(portfolio::Turn::Pass);
    }
    context.report("game: working out every position");
    for wait in open_questions(contest) {
        match contest.game.players {
            2 => check(contest, known, context, None, Strategy::Table)?,
            _ => check_fate(contest, known, context, wait, Fate::Table)?,
        }
    }
    Ok(portfolio::Turn::Pass)
}

/// Proves the Grundy value of a game of two, and which of its moves win.
pub(super) fn grundy(contest: &Contest, known: &mut Known, context: &Context) -> Result<()> {
    fn step<const W: usize>(
        contest: &Contest,
        start: &Position,
        context: &Context,
    ) -> Result<Grundy> {
        let (game, turn) = (Remaining::<W>::of(start, 2, &context.stop)?, Turn::OF_TWO);
        let mut writer = Writer::new(Engine::new(context, &game, 2), true)?;
        let (value, mut winning_moves) = (writer.engine.value(&game)?, Vec::new());
        writer.step(&game.with_heap(value), turn)?;
        for (index, &cell) in start.open.iter().enumerate() {
            let after = game.after_opening(index);
            let wins = !writer.engine.wins(after.clone(), turn)?;
            writer.step(&after, if wins { turn } else { turn.next() })?;
            winning_moves.extend(wins.then(|| start.on.board().position(cell)));
        }
        Ok(Grundy { game: contest.game.clone(), value, winning_moves, steps: writer.finish()? })
    }
    let start = contest.start(context)?;
    context.report("game: the Grundy value");
    let step = with_width!(start.open.len(), step(contest, start, context))?;
    known.prove(&mut context.limited_session(), step).map(drop)
}

/// The open cells that matter.
fn cells_left(contest: &Contest, context: &Context) -> Result<usize> {
    fn count<const W: usize>(start: &Position, players: usize, context: &Context) -> Result<usize> {
        Ok(Remaining::<W>::of(start, players, &context.stop)?.open.len())
    }
    let start = contest.start(context)?;
    with_width!(start.open.len(), count(start, contest.game.players, context))
}

/// The players, from 0, of whom it must still be asked whether they can be made to lose. Of two,
/// the first is enough.
fn open_questions(contest: &Contest) -> Vec<usize> {
    match contest.game.players {
        2 => vec![0],
        _ => {
            contest.fates.borrow().iter().positions(|fate| matches!(fate, Fate::Unknown)).collect()
        }
    }
}

fn search(
    contest: &Contest,
    known: &mut Known,
    context: &Context,
    wait: usize,
    leaves: Vec<Matrix>,
) -> Result<()> {
    let (start, players) = (contest.start(context)?, contest.game.players);
    // A strategy that has been found is worth its check, whatever the budget.
    let patient = &context.with_stop(context.stop.unmetered());
    if players == 2 {
        let (opening, by) = with_width!(start.open.len(), of_two(context, start, leaves))?;
        context.report("game: checking the strategy");
        return check(contest, known, patient, opening, by);
    }
    context.report(format_args!("game: can Player {} be made to lose?", wait + 1));
    let fate = with_width!(start.open.len(), fate(context, start, Turn { players, wait }))?;
    check_fate(contest, known, patient, wait, fate)
}

/// These checks are long, so they are held to the search's limits.
fn check(
    contest: &Contest,
    known: &mut Known,
    context: &Context,
    opening: Option<usize>,
    by: Strategy,
) -> Result<()> {
    known.prove(&mut context.limited_session(), contest.step(opening, by)).map(drop)
}

fn check_fate(
    contest: &Contest,
    known: &mut Known,
    context: &Context,
    wait: usize,
    fate: Fate,
) -> Result<()> {
    let mut fates = contest.fates.borrow().clone();
    fates[wait] = fate;
    check(contest, known, context, None, Strategy::Coalitions(fates.clone()))?;
    contest.fates.replace(fates);
    Ok(())
}

/// The opening and the strategy. The leaves are lost positions, an even number of moves away.
fn of_two<const W: usize>(
    context: &Context,
    start: &Position,
    leaves: Vec<Matrix>,
) -> Result<(Option<usize>, Strategy)> {
    let stop = &context.stop.unmetered();
    let game = Remaining::<W>::of(start, 2, stop)?;
    let mut writer = Writer::new(Engine::new(context, &game, 2), true)?;
    for leaf in &leaves {
        let lost = Position::on(start.family, leaf.board().into(), leaf.clone(), stop)?;
        let lost = Remaining::of(&lost, 2, stop)?;
        let (key, order) = writer.name(&lost, Turn::OF_TWO);
        writer.engine.learn(key, engine::Known::Lost)?;
        writer.finish_node(key, order);
    }
    let opening = writer.engine.winning_move(&game, Turn::OF_TWO)?.map(|cell| start.open[cell]);
    let leaves = if opening.is_some() { writer.forget_leaves() } else { leaves };
    // The checker numbers the cells afresh after the opening.
    let lost =
        opening.map_or(Ok(game), |cell| Remaining::of(&start.after(cell, stop)?, 2, stop))?;
    Ok((opening, Strategy::Graph { leaves, steps: writer.write(&lost, Turn::OF_TWO)? }))
}

/// Whether the others can make the target lose, with the strategy of the side that wins.
fn fate<const W: usize>(context: &Context, start: &Position, turn: Turn) -> Result<Fate> {
    let game = Remaining::<W>::of(start, turn.players, &context.stop.unmetered())?;
    let mut engine = Engine::new(context, &game, turn.players);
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
        self.finish()
    }

    fn finish(mut self) -> Result<Attachment> {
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
    fn forget_leaves(&mut self) -> Vec<Matrix> {
        self.nodes.clear();
        self.finished = 0;
        Vec::new()
    }

    fn step(&mut self, game: &Remaining<W>, turn: Turn) -> Result<()> {
        self.engine.spend(0)?;
        if self.engine.is_leaf(game, turn) {
            return self.put([step::TABLE]);
        }
        if let Some((part, value)) = self.engine.split(game, turn)? {
            self.put(chain!([step::SPLIT], part.iter().take(1), [value]))?;
            self.step(&game.only(part, value), Turn::OF_TWO)?;
            return self.step(&game.only(game.open - part, game.heap ^ value), turn);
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
        self.put([step::EVERY, game.moves().count()])?;
        for cell in game.moves() {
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
