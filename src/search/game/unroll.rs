//! Spells a winning strategy out, and proves it by one formula over all rounds.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BinaryHeap};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::contest::Contest;
use super::engine::Engine;
use super::shortcuts::{Shortcuts, with_ones};
use crate::encode::game::{Page, Policy, unrolled};
use crate::error::{Result, fail, require};
use crate::matrix::cells::{Cells, with_width};
use crate::rules::Known;
use crate::rules::play::Strategy;
use crate::scan::game::Position;
use crate::scan::game::remaining::{Remaining, Turn};
use crate::search::portfolio;
use crate::solve::{Context, Outcome, Tuning, choices};

/// Entries in all the pages of a book together.
const MOST_BOOK_CELLS: usize = 5_000_000;
/// A book must name every move, so it plays by the rules for more players, where no cells cancel.
const KEEP_IDLE: usize = 3;
/// The proof is one long case split, which restarts and inprocessing only disturb.
const BOOK_TUNING: Tuning = Tuning {
    conflicts: None,
    options: &[("restart", 0), ("stabilize", 0), ("phase", 0), ("inprocessing", 0)],
};

/// The positions that the opponent can be left with after some round, by their new ones.
type Round<const W: usize> = BTreeMap<Cells<W>, Remaining<W>>;

pub(super) fn solve(
    contest: &Contest,
    known: &mut Known,
    context: &Context,
) -> Result<portfolio::Turn> {
    let start = contest.start(context)?;
    let (family, board) = (start.family, start.matrix.board());
    let (opening, policy) = match Shortcuts::new(contest, context)?.pairing(None)? {
        Some((opening, Strategy::Pairing { partners, .. })) => (opening, Policy::Pairing(partners)),
        _ => with_width!(start.open.len(), book(context, start))?,
    };
    let position = with_ones(&start.matrix, opening);
    let rounds = match &policy {
        Policy::Pairing(_) => (board.cells() - position.weight()).div_ceil(2),
        Policy::Book(pages) => pages.iter().map(|page| page.position.weight()).dedup().count() - 1,
    };
    context.report(format_args!("game: proving the strategy over {rounds} rounds"));
    let containment = choices::containment(family, board, context.encoding, true, &context.stop);
    let tuning = if matches!(policy, Policy::Book(_)) { BOOK_TUNING } else { Tuning::default() };
    let formula = unrolled(family, &position, &policy, rounds, &containment, &context.stop)?;
    let Outcome::Refuted(refutation) = context.solve("unrolled", &formula, &tuning)? else {
        fail!(Rejected, "the solver beat the strategy that the search found");
    };
    let by = Strategy::Unrolled { policy, rounds, containment, refutation };
    contest.propose(known, context, Some((opening, by)))
}

/// The opening, and the pages round by round.
fn book<const W: usize>(context: &Context, start: &Position) -> Result<(Option<usize>, Policy)> {
    let first = Remaining::<W>::of(start, KEEP_IDLE, &context.stop)?;
    let mut engine = Engine::new(context, &first, 2);
    let opening = engine.winning_move(&first, Turn::OF_TWO)?;
    let lost = opening.map_or(first.clone(), |cell| first.after(cell, KEEP_IDLE));
    let cells = start.matrix.board().cells();
    let mut pages = Vec::new();
    let mut round = Round::from([(Cells::of(opening), lost)]);
    while !round.is_empty() {
        require!(
            (pages.len() + round.len()) * cells <= MOST_BOOK_CELLS,
            Limit,
            "the strategy is too large to unroll: it has more than {} positions",
            MOST_BOOK_CELLS / cells
        );
        let (answers, next) = answer(&mut engine, &round)?;
        for (&ones, game) in &round {
            let mut replies = vec![0; cells];
            for cell in game.open.iter() {
                replies[start.open[cell]] = start.open[answers[&(ones | Cells::of([cell]))]] + 1;
            }
            let position = with_ones(&start.matrix, ones.iter().map(|cell| start.open[cell]));
            pages.push(Page { position, replies });
        }
        round = next;
    }
    Ok((opening.map(|cell| start.open[cell]), Policy::Book(pages)))
}

/// A winning reply in each position one move on, and the next round. The proof's length follows
/// the book's, so replies are chosen greedily to share few pages with few moves.
fn answer<const W: usize>(
    engine: &mut Engine<W>,
    round: &Round<W>,
) -> Result<(FxHashMap<Cells<W>, usize>, Round<W>)> {
    let mut asked = FxHashSet::default();
    // For each position two moves on, if it is lost: the game, and the replies that lead there.
    let mut offers = BTreeMap::new();
    for (&ones, game) in round {
        for cell in game.open.iter().filter(|&cell| asked.insert(ones | Cells::of([cell]))) {
            engine.spend(0)?;
            let game = game.after(cell, KEEP_IDLE);
            for reply in game.open.iter() {
                let offer = match offers.entry(ones | Cells::of([cell, reply])) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        let game = game.after(reply, KEEP_IDLE);
                        let lost = engine.winning_move(&game, Turn::OF_TWO)?.is_none();
                        new.insert(lost.then(|| (game, Vec::new())))
                    }
                };
                offer.iter_mut().for_each(|(_, replies)| replies.push(reply));
            }
        }
    }
    let (mut answers, mut next) = (FxHashMap::default(), Round::new());
    let mut queue: BinaryHeap<_> = offers.keys().map(|&ones| (usize::MAX, ones)).collect();
    while let Some((promised, ones)) = queue.pop() {
        let Some((game, replies)) = &offers[&ones] else { continue };
        let before = replies.iter().map(|&reply| (ones - Cells::of([reply]), reply));
        let new = before.filter(|(asked, _)| !answers.contains_key(asked)).collect_vec();
        match 10_000 * new.len() / (1 + game.open.len()) {
            0 => {}
            worth if worth < promised => queue.push((worth, ones)),
            _ => {
                answers.extend(new);
                next.insert(ones, game.clone());
            }
        }
    }
    require!(answers.len() == asked.len(), Rejected, "a lost position has a good move");
    Ok((answers, next))
}
