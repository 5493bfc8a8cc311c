//! Checks a rule that names the loser on every board, or else lists of rules and solved boards.

use itertools::Itertools;

use super::position::Game;
use super::{one_board, rules};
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
        Evidence::Boards(boards) | Evidence::Rules { boards, .. } => {
            let fits = players == 2 || known.pairings.is_empty();
            require!(fits, Rejected, "a pairing is not for a game of {players} players");
            let rules = known.pairings.iter().map(rules::rule).collect_vec();
            let complete = rules::cover_every_board(&rules, session.stop())?;
            let check = |solved| listed(session, known, players, solved);
            Ending::OnBoards { rules, boards: boards.iter().map(check).try_collect()?, complete }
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
    session.stop().poll()?;
    let Solved { size: board, evidence } = solved;
    known.family.require_dimension_of(board)?;
    let game = Game { family: known.family, board, from: None, players };
    let outcome = one_board::check(session, known, &game, evidence).map_err(|e| e.within(board))?;
    require!(outcome.verdict() == Verdict::Decided, Rejected, "{board} is listed, but not solved");
    Ok(SolvedBoard { size: board.clone(), outcome })
}
