//! Checks a rule that names the loser on every board, or else a list of boards that were solved.

use itertools::Itertools;

use super::one_board;
use super::position::Game;
use crate::certificate::game::{Evidence, Solved};
use crate::check::Session;
use crate::check::every_board::Known;
use crate::error::{Result, fail, require};
use crate::fact::Verdict;
use crate::fact::game::{Ending, SolvedBoard};

pub(super) fn check(
    session: &mut Session,
    known: &Known,
    players: usize,
    evidence: &Evidence,
) -> Result<Ending> {
    Ok(match evidence {
        Evidence::FixedCount { opening: None, .. } => {
            Ending::Length { length: known.count()?.clone() }
        }
        Evidence::Boards(boards) => {
            let check = |solved| listed(session, known, players, solved);
            Ending::OnBoards { boards: boards.iter().map(check).try_collect()? }
        }
        _ => fail!(Rejected, "this evidence is for one board, but the size is `all`"),
    })
}

fn listed(
    session: &mut Session,
    known: &Known,
    players: usize,
    solved: &Solved,
) -> Result<SolvedBoard> {
    let Solved { size: board, evidence } = solved;
    known.family.require_dimension_of(board)?;
    let game = Game { family: known.family, board, from: None, players };
    let outcome = one_board::check(session, known, &game, evidence).map_err(|e| e.within(board))?;
    require!(outcome.verdict() == Verdict::Decided, Rejected, "{board} is listed, but not solved");
    Ok(SolvedBoard { size: board.clone(), outcome })
}
