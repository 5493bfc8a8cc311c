//! The game on all boards: by fixed count, or else by pairings and on single boards.

use itertools::Itertools;

use super::contest::{Contest, Methods};
use super::uniform;
use crate::claim::game::cover_every_board;
use crate::error::{Attempt, Result};
use crate::matrix::{Board, Family};
use crate::rules::Known;
use crate::rules::play::Game;
use crate::scan::game::table::MOST_TABLE_CELLS;
use crate::search::fixed::{self, Laws};
use crate::search::portfolio::{Portfolio, SECOND, Turn};
use crate::solve::Context;
use crate::solve::Method;
use crate::stop::{Stop, Work};

/// Without a rule for every board, boards of up to so many cells are tried one by one.
const MOST_LISTED_CELLS: usize = 144;

pub(super) fn settle(
    context: &Context,
    known: &mut Known,
    players: usize,
    method: Method,
) -> Result<()> {
    let (family, general) = (known.family().clone(), method != Method::Pairing);
    let contest = |board: &Board| {
        Contest::new(&family, Game { on: board.into(), from: None, players }, Method::Auto)
    };
    let cubes = cubes(&family).filter(|_| general).collect_vec();
    let (mut laws, mut unpaired) = (Laws::new(context, &family), cubes.clone());
    let is_settled = |known: &mut Known| {
        let rules = uniform::rules(known).filter(|_| players == 2).collect_vec();
        if known.count().is_some() || cover_every_board(&rules, &Stop::default())? {
            return Ok(true);
        }
        cubes.iter().try_for_each(|board| contest(board).follows(context, known).map(drop))?;
        Ok(false)
    };
    // Each board has a share, so that a large one with a short strategy need not wait for the others.
    let by_formulas = |known: &mut Known, turn: &Context| {
        let share = turn.stop.work_left() / unpaired.len().max(1) as Work;
        let mut cut_short = Vec::new();
        for board in &unpaired {
            let (contest, own) =
                (contest(board), turn.with_stop(turn.stop.unmetered()).with_budget(share));
            contest.run(contest.formulas(Methods::new()), &own, known).if_feasible()?;
            turn.stop.check_limits()?;
            turn.stop.charge(own.stop.work_spent());
            cut_short.extend((own.stop.work_left() == 0).then(|| board.clone()));
        }
        unpaired = cut_short;
        Ok(if unpaired.is_empty() { Turn::Over } else { Turn::Again })
    };
    let in_turn = |known: &mut Known, turn: &Context| {
        for contest in cubes.iter().map(contest) {
            contest.run(contest.searches(Methods::new()), turn, known)?;
        }
        Ok(Turn::Over)
    };
    let searched = Portfolio::new()
        .with(general, 8 * SECOND, |known, turn| laws.theorem(known, turn))
        .with(players == 2, 8 * SECOND, uniform::seek_all)
        .with(general, SECOND, by_formulas)
        .with(general, 4 * SECOND, in_turn)
        .run(context, known, is_settled);
    fixed::sort_by_board(known);
    searched
}

/// The boards with equal sides that hold the patterns: the first, and the other small ones.
fn cubes(family: &Family) -> impl Iterator<Item = Board> {
    let least = family.extent().into_iter().max().unwrap_or(1);
    let cubes = (least..).map_while(|side| Board::new(&vec![side; family.dimension()]).ok());
    cubes.take_while(move |board| board.sides()[0] == least || board.cells() <= MOST_LISTED_CELLS)
}

/// Looks briefly for rules before a range of games of two, so that a hard board cannot take their time.
pub(crate) fn prepare(context: &Context, known: &mut Known, boards: &[Board]) -> Result<()> {
    if boards.iter().any(|board| board.cells() > MOST_TABLE_CELLS) {
        fixed::seek_theorem(&context.with_budget(4 * SECOND), known).if_feasible()?;
        if known.count().is_none() {
            uniform::seek_all(known, &context.with_budget(4 * SECOND)).if_feasible()?;
        }
    }
    Ok(())
}
