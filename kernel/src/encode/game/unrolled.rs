//! Satisfiable if the opponent beats a strategy, or the game is still running after some rounds.
//! See `encodings/game-unrolled.md`.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Partners, at_most_one, legal, meet, union};
use crate::encode::{Builder, Containment, FALSE, Formula, Lit, TRUE};
use crate::error::{Result, require};
use crate::matrix::{Family, Matrix};
use crate::stop::Stop;

/// A strategy, spelled out.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Policy {
    Pairing(Partners),
    /// A page for every position that the opponent can be left with.
    Book(Vec<Page>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    pub position: Matrix,
    /// The reply to each cell, numbered in row-major order from 1, or 0 for none.
    pub replies: Vec<usize>,
}

/// A round is a move of the opponent and the reply to it.
pub fn unrolled(
    family: &Family,
    position: &Matrix,
    policy: &Policy,
    rounds: usize,
    containment: &Containment,
    stop: &Stop,
) -> Result<Formula> {
    let (board, zeros) = (position.board(), position.board().cells() - position.weight());
    require!(rounds <= zeros.div_ceil(2), Input, "the board has no room for {rounds} rounds");
    let mut replier = Replier::new(policy, position)?;
    let mut formula = Builder::new(stop);
    let builder = &mut formula;
    builder.expect(20.0 * (rounds + 1) as f64 * board.cells() as f64)?;
    let mut cells = position.entries().iter().map(|&b| if b { TRUE } else { FALSE }).collect_vec();
    let mut running = replier.foresee(builder, &cells, position.weight());
    let mut failures = vec![-running];
    // Once the board is full, the game cannot still be running.
    for round in 0..zeros.div_ceil(2).min(rounds + 1) {
        let chosen = (0..cells.len()).map(|_| builder.fresh()).collect_vec();
        let moved = at_most_one(builder, &chosen);
        let blocked = containment.blocked(builder, family, board, &cells)?;
        let open = legal(builder, &cells, &blocked);
        // The opponent stops at the first failure, and until then makes legal moves in avoiders.
        builder.clause([-moved, running]);
        for cell in 0..cells.len() {
            builder.clause([-chosen[cell], open[cell]]);
            builder.clause([-moved, -cells[cell], -blocked[cell]]);
        }
        if round == rounds {
            failures.push(moved);
            break;
        }
        let after = union(builder, &cells, &chosen);
        let reply = replier.reply(builder, &chosen);
        let blocked = containment.blocked(builder, family, board, &after)?;
        let open = legal(builder, &after, &blocked);
        let answered = meet(builder, &reply, &open);
        let next = |cell: usize| builder.or([cells[cell], chosen[cell], reply[cell]]);
        cells = (0..cells.len()).map(next).collect();
        let foreseen = replier.foresee(builder, &cells, position.weight() + 2 * round + 2);
        running = builder.and([moved, answered, foreseen]);
        failures.push(builder.and([moved, -running]));
    }
    builder.clause(failures);
    formula.finish("game-unrolled", 1)
}

enum Replier<'a> {
    Pairing(Vec<Option<usize>>),
    Book {
        pages: &'a [Page],
        /// The pages of the present round, each with the literal that says the game is there.
        current: Vec<(Lit, &'a Page)>,
    },
}

impl<'a> Replier<'a> {
    fn new(policy: &'a Policy, position: &Matrix) -> Result<Self> {
        let pages = match policy {
            Policy::Pairing(partners) => return partners.replies(position).map(Self::Pairing),
            Policy::Book(pages) => pages,
        };
        let cells = position.board().cells();
        let fits = |page: &Page| {
            page.position.board() == position.board()
                && page.replies.len() == cells
                && page.replies.iter().all(|&reply| reply <= cells)
        };
        require!(pages.iter().all(fits), Input, "a page of the book does not fit the board");
        let distinct = pages.iter().map(|page| &page.position).all_unique();
        require!(distinct, Input, "the book has two pages for one position");
        Ok(Self::Book { pages, current: Vec::new() })
    }

    /// Begins a round, and returns whether the strategy knows its position, which has this weight.
    fn foresee(&mut self, builder: &mut Builder, cells: &[Lit], weight: usize) -> Lit {
        let Self::Book { pages, current } = self else { return TRUE };
        let here = |page: &'a Page| {
            let entries = cells.iter().zip(page.position.entries());
            (builder.and(entries.map(|(&cell, &one)| if one { cell } else { -cell })), page)
        };
        *current = pages.iter().filter(|page| page.position.weight() == weight).map(here).collect();
        builder.or(current.iter().map(|page| page.0))
    }

    /// For each cell, whether it is the reply. At most one is.
    fn reply(&self, builder: &mut Builder, chosen: &[Lit]) -> Vec<Lit> {
        let current = match self {
            Self::Pairing(replies) => {
                return replies.iter().map(|cell| cell.map_or(FALSE, |c| chosen[c])).collect();
            }
            Self::Book { current, .. } => current,
        };
        let reply = chosen.iter().map(|_| builder.fresh()).collect_vec();
        at_most_one(builder, &reply);
        for (here, page) in current {
            for (&chosen, &number) in chosen.iter().zip(&page.replies).filter(|pair| *pair.1 > 0) {
                builder.clause([-here, -chosen, reply[number - 1]]);
            }
        }
        reply
    }
}
