//! Checks a strategy graph: a stream of steps, in the order of a depth-first walk.
//!
//! The walk plays the game from the first position. Where the strategy's side is to move, a step
//! names one legal move; elsewhere it must answer every legal move, and so becomes a node. A step
//! may instead point to a node that is already finished, so the graph has no cycle.

use std::io::{BufRead, Bytes};
use std::{panic, thread};

use itertools::Itertools;

use super::remaining::{MOST_OPEN_CELLS, Remaining, Turn};
use super::table::mover_wins;
use super::{Position, step};
use crate::error::{Result, fail, require};
use crate::matrix::cells::{Cells, with_width};
use crate::stop::{Pacer, Stop};

/// Machine words in all the nodes together: 2 GiB.
const MOST_WORDS: usize = 1 << 28;
/// Steps within one another.
const MOST_DEPTH: usize = 2 * MOST_OPEN_CELLS;
/// Room for that depth, which the caller's thread may lack.
const STACK_BYTES: usize = 16 << 20;

/// What a graph must show.
pub(crate) struct Goal<'a> {
    pub start: &'a Position<'a>,
    pub turn: Turn,
    /// The strategy is the others', not the target's.
    pub target_loses: bool,
    /// Positions of a game of two in which the player to move is known to lose.
    pub leaves: &'a [Position<'a>],
    /// A heap that lies beside the first position of a game of two.
    pub heap: usize,
    /// Further, for the first position's legal moves in turn, whether each wins without the heap.
    pub wins: &'a [bool],
}

impl<'a> Goal<'a> {
    pub fn new(start: &'a Position<'a>, turn: Turn, target_loses: bool) -> Self {
        Self { start, turn, target_loses, leaves: &[], heap: 0, wins: &[] }
    }
}

/// Confirms the goal.
pub(crate) fn check(stop: &Stop, goal: &Goal, steps: impl BufRead + Send) -> Result<()> {
    let widest = goal.leaves.iter().chain([goal.start]).map(|position| position.open.len()).max();
    let work = || {
        let steps: Box<dyn BufRead> = Box::new(steps);
        with_width!(widest.unwrap_or(0), walk(stop, goal, steps))
    };
    thread::scope(|scope| {
        match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work) {
            Ok(walker) => walker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
            Err(cause) => fail!(Stopped, "there is no room to walk the strategy: {cause}"),
        }
    })
}

fn walk<const W: usize>(stop: &Stop, goal: &Goal, steps: impl BufRead) -> Result<()> {
    let mut walk = Walk::<W, _> {
        stop,
        pacer: stop.pacer(),
        goal,
        steps: steps.bytes(),
        nodes: Vec::new(),
        words: 0,
        depth: 0,
    };
    for leaf in goal.leaves {
        stop.poll()?;
        walk.finish(Remaining::of(leaf, 2, stop)?, Turn::OF_TWO)?;
    }
    let game = Remaining::of(goal.start, goal.turn.players, stop)?;
    require!(goal.heap <= game.open.len(), Rejected, "the Grundy value exceeds the game's length");
    walk.step(game.with_heap(goal.heap), goal.turn)?;
    for (cell, &wins) in goal.wins.iter().enumerate() {
        let turn = if wins { goal.turn } else { goal.turn.next() };
        let place = format!("after the move {}", walk.name(cell));
        walk.step(game.after_opening(cell), turn).map_err(|error| error.within(place))?;
    }
    require!(walk.steps.next().is_none(), Rejected, "the strategy goes on after its end");
    Ok(())
}

struct Walk<'a, const W: usize, R> {
    stop: &'a Stop,
    pacer: Pacer<'a>,
    goal: &'a Goal<'a>,
    steps: Bytes<R>,
    /// Games that the strategy's side wins, each with its remainders sorted.
    nodes: Vec<(Remaining<W>, Turn)>,
    words: usize,
    depth: usize,
}

impl<const W: usize, R: BufRead> Walk<'_, W, R> {
    /// Confirms that the strategy's side wins this game.
    fn step(&mut self, game: Remaining<W>, turn: Turn) -> Result<()> {
        self.depth += 1;
        require!(self.depth <= MOST_DEPTH, Limit, "the strategy is over {MOST_DEPTH} steps deep");
        self.follow(game, turn)?;
        self.depth -= 1;
        Ok(())
    }

    fn follow(&mut self, game: Remaining<W>, turn: Turn) -> Result<()> {
        self.pacer.spend(64 + game.remainders.len())?;
        let ours = turn.is_targets() != self.goal.target_loses;
        match self.number()? {
            step::TABLE => {
                let mover_wins = mover_wins(&game, turn, self.stop)?;
                require!(mover_wins == ours, Rejected, "the strategy ends in a position it loses");
                Ok(())
            }
            step::MOVE => {
                require!(ours, Rejected, "the strategy chooses a move for its opponent");
                let cell = self.number()?;
                require!(
                    game.moves().contains(&cell),
                    Rejected,
                    "the reply {} is illegal",
                    self.name(cell)
                );
                self.step(game.after(cell, turn.players), turn.next())
            }
            step::EVERY => {
                require!(!ours, Rejected, "the strategy names no move when it is its turn");
                let count = self.number()?;
                for (index, cell) in game.moves().enumerate() {
                    let answered = index < count && self.number()? == cell;
                    require!(answered, Rejected, "the move {} is not answered", self.name(cell));
                    self.step(game.after(cell, turn.players), turn.next())?;
                }
                require!(
                    count == game.moves().count(),
                    Rejected,
                    "the strategy answers illegal moves"
                );
                self.finish(game, turn)
            }
            step::SAME => self.same(&game, turn),
            step::SPLIT => self.split(&game, turn),
            other => fail!(Rejected, "the strategy has a step of the unknown kind {other}"),
        }
    }

    /// A part that is lost beside a heap may be replaced by that heap, and heaps add by XOR.
    fn split(&mut self, game: &Remaining<W>, turn: Turn) -> Result<()> {
        require!(turn.players == 2, Rejected, "only a game of two can be split");
        let (cell, value) = (self.number()?, self.number()?);
        require!(game.open.has(cell), Rejected, "the cell {} is in no part", self.name(cell));
        let part = game.part(cell);
        require!(value <= part.len(), Rejected, "the Grundy value exceeds the part's length");
        let opponents = Turn { players: 2, wait: usize::from(!self.goal.target_loses) };
        self.step(game.only(part, value), opponents)?;
        self.step(game.only(game.open - part, game.heap ^ value), turn)
    }

    fn finish(&mut self, mut game: Remaining<W>, turn: Turn) -> Result<()> {
        self.words += W * game.remainders.len() + W + 8;
        require!(self.words <= MOST_WORDS, Limit, "the strategy's nodes take more than 2 GiB");
        game.remainders.sort_unstable();
        game.remainders.shrink_to_fit();
        self.nodes.push((game, turn));
        Ok(())
    }

    /// Confirms that renaming the cells turns this game into a finished node.
    fn same(&mut self, game: &Remaining<W>, turn: Turn) -> Result<()> {
        let index = self.number()?;
        require!(index < self.nodes.len(), Rejected, "node {index} is used before it is finished");
        let mut names = [[0; 64]; W];
        let names = names.as_flattened_mut();
        for cell in game.open.iter() {
            names[cell] = self.number()?;
        }
        let (node, its_turn) = &self.nodes[index];
        require!(turn == *its_turn, Rejected, "at node {index} it is another player's turn");
        require!(game.heap == node.heap, Rejected, "node {index} has another heap");
        let renamed = |set: &Cells<W>| Cells::of(set.iter().map(|cell| names[cell]));
        require!(
            game.open.iter().all(|cell| node.open.has(names[cell]))
                && game.open.len() == node.open.len()
                && renamed(&game.open) == node.open,
            Rejected,
            "a renaming is false: it does not match the open cells with those of node {index}"
        );
        require!(
            game.remainders.iter().map(renamed).sorted_unstable().as_slice() == node.remainders,
            Rejected,
            "a renaming is false: it does not give the remainders of node {index}"
        );
        Ok(())
    }

    /// Reads a number in groups of 7 bits, lowest first.
    fn number(&mut self) -> Result<usize> {
        let mut number = 0;
        for shift in [0, 7, 14, 21] {
            let byte = match self.steps.next() {
                Some(Ok(byte)) => usize::from(byte),
                Some(Err(cause)) => fail!(Rejected, "the strategy cannot be read: {cause}"),
                None => fail!(Rejected, "the strategy is cut short"),
            };
            number |= (byte & 127) << shift;
            if byte < 128 {
                return Ok(number);
            }
        }
        fail!(Rejected, "a number in the strategy has more than 28 bits")
    }

    fn name(&self, cell: usize) -> String {
        let Position { matrix, open, .. } = self.goal.start;
        open.get(cell).map_or_else(|| format!("number {cell}"), |&cell| matrix.board().name(cell))
    }
}
