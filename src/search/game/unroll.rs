//! Spells a winning strategy out, and proves it by one formula over all rounds.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::engine::Engine;
use super::shortcuts::{Shortcuts, with_ones};
use crate::certificate::game::{Closure, Defence, Evidence};
use crate::check::game::cells::{Cells, with_width};
use crate::check::game::rules::{Position, Rest, Turn};
use crate::encode::game::{Page, Policy, unrolled};
use crate::error::{Result, fail, require};
use crate::matrix::Matrix;
use crate::solve::{Context, Outcome, Tuning, choices};

/// Entries in all the pages of a book together.
const MOST_BOOK_CELLS: usize = 5_000_000;

pub(super) fn solve(
    context: &Context,
    start: &Position,
    shortcuts: &Shortcuts,
) -> Result<Evidence> {
    let (family, board) = (start.family, start.matrix.board());
    let (opening, policy) = match shortcuts.pairing(start, None)? {
        Some((opening, Closure::Pairing { partners, .. })) => (opening, Policy::Pairing(partners)),
        _ => with_width!(start.open.len(), book(context, start))?,
    };
    let position = with_ones(&start.matrix, opening);
    let rounds = match &policy {
        Policy::Pairing(_) => (board.cells() - position.weight()).div_ceil(2),
        Policy::Book(pages) => pages.iter().map(|page| page.position.weight()).dedup().count() - 1,
    };
    context.report(format_args!("game: proving the strategy over {rounds} rounds"));
    let containment = choices::containment(family, board, context.encoding, true);
    let formula = unrolled(family, &position, &policy, rounds, &containment)?;
    let Outcome::Refuted(refutation) = context.solve("unrolled", &formula, &Tuning::default())?
    else {
        fail!(Rejected, "the solver beat the strategy that the search found");
    };
    let defence = Defence::Unrolled { policy, rounds, containment, refutation };
    Ok(Evidence::Strategy { opening: opening.map(|cell| board.position(cell)), defence })
}

/// The opening, and the pages round by round. A reply leads to a page already there if it can.
fn book<const W: usize>(context: &Context, start: &Position) -> Result<(Option<usize>, Policy)> {
    // A game of more players keeps all its idle cells, and the book must name each move.
    let keep_idle = 3;
    let first = Rest::<W>::of(start, keep_idle)?;
    let mut engine = Engine::new(context, &first, 2, u64::MAX);
    let opening = engine.winning_move(&first, Turn::OF_TWO)?;
    let lost = opening.map_or(first.clone(), |cell| first.after(cell, keep_idle));
    let cells = start.matrix.board().cells();
    let matrix = |ones: Cells<W>| -> Matrix {
        with_ones(&start.matrix, ones.iter().map(|cell| start.open[cell]))
    };
    let mut pages = Vec::new();
    let mut round = vec![(Cells::<W>::of(opening), lost)];
    while !round.is_empty() {
        let (mut next, mut listed) = (Vec::new(), BTreeSet::new());
        for (ones, rest) in round {
            engine.spend(0)?;
            let mut replies = vec![0; cells];
            for cell in rest.open.iter() {
                let (rest, with) = (rest.after(cell, keep_idle), |r| ones | Cells::of([cell, r]));
                let reply = match rest.open.iter().find(|&reply| listed.contains(&with(reply))) {
                    Some(reply) => Some(reply),
                    None => engine.winning_move(&rest, Turn::OF_TWO)?,
                };
                let Some(reply) = reply else { fail!(Rejected, "a lost position has a good move") };
                if listed.insert(with(reply)) {
                    next.push((with(reply), rest.after(reply, keep_idle)));
                }
                replies[start.open[cell]] = start.open[reply] + 1;
            }
            pages.push(Page { position: matrix(ones), replies });
            require!(
                (pages.len() + next.len()) * cells <= MOST_BOOK_CELLS,
                Limit,
                "the strategy is too large to unroll: it has more than {} positions",
                MOST_BOOK_CELLS / cells
            );
        }
        round = next;
    }
    Ok((opening.map(|cell| start.open[cell]), Policy::Book(pages)))
}
