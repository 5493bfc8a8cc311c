//! The game on a shape: by fixed count, a strategy graph or a table.

use super::setting::Shaped;
use super::weights::fixed_count;
use crate::certificate::game::{self, Defence, Fate};
use crate::certificate::shaped::{Evidence, Play};
use crate::check::Verified;
use crate::check::game::remaining::Turn;
use crate::check::game::table::MOST_TABLE_CELLS;
use crate::check::game::{Position, require_players, walk};
use crate::error::{Attempt, Result, fail};
use crate::fact::{Question, Verdict};
use crate::matrix::{Matrix, Size, Survey};
use crate::search::game::{Method, graph};

/// The work that a search gets before a table takes over, if one can.
const WORK_BEFORE_TABLE: u64 = 2_000_000;
/// The conflicts that a proof of fixed count gets, if another method may follow.
const COUNT_CONFLICTS: u32 = 200_000;

pub(crate) fn game(
    on: Shaped,
    from: Option<&Matrix>,
    players: usize,
    method: Method,
) -> Result<Verified> {
    require_players(players)?;
    let (board, stop) = (on.shape.board(), &on.context.stop.flag_only());
    let first = from.cloned().map_or_else(|| Matrix::from_fn(board, |_| false), Ok)?;
    if let Survey::Contains { pattern, .. } = on.shape.survey(on.family, &first, stop)? {
        fail!(Input, "the game is over: the position contains {}", on.family.patterns()[pattern]);
    }
    let start = Position::on_shape(on.family, on.shape, first, stop)?;
    let question =
        Question::Game { size: Size::Board(board.clone()), players, from: from.cloned() };
    let certify = |play| on.certify(question.clone(), Evidence::Game(play), []);
    let by_count = |conflicts| match fixed_count(on, conflicts)? {
        (weights, matrices) if matrices.is_empty() => {
            let fixed = on.certify(
                Question::Fixed(Size::Board(board.clone())),
                Evidence::Weights(weights.clone()),
                [],
            )?;
            Ok((fixed.verdict() == Verdict::Fixed).then_some(Play::FixedCount(weights)))
        }
        _ => Ok(None),
    };
    let work = match method {
        Method::Parity => return certify(by_count(None)?.unwrap_or(Play::Unknown)),
        Method::Auto => match by_count(Some(COUNT_CONFLICTS))? {
            Some(play) => return certify(play),
            None => (start.open.len() <= MOST_TABLE_CELLS).then_some(WORK_BEFORE_TABLE),
        },
        Method::Graph => None,
        Method::Table => Some(0),
        _ => fail!(Input, "pairings and --unroll are for a full box, not for a shape"),
    };
    let play =
        if players == 2 { of_two(on, &start, work) } else { coalitions(on, &start, players, work) };
    certify(play.unless_stopped()?.unwrap_or(Play::Unknown))
}

/// A graph found within this `work`, or else the table. With no such limit, a graph.
fn graph_or_table<T>(
    work: Option<u64>,
    table: T,
    search: impl FnOnce(u64) -> Result<T>,
) -> Result<T> {
    match work {
        None => search(u64::MAX),
        Some(0) => Ok(table),
        Some(work) => Ok(search(work).unless_stopped()?.unwrap_or(table)),
    }
}

/// The evidence is checked here, within the search's limits, so that certifying it is quick.
fn of_two(on: Shaped, start: &Position, work: Option<u64>) -> Result<Play> {
    let (context, session) = (on.context, &mut on.context.limited_session());
    match graph_or_table(work, game::Evidence::Table, |work| {
        graph::of_two(context, start, Vec::new(), work)
    })? {
        game::Evidence::Strategy { opening, defence: Defence::Graph { steps, .. } } => {
            let (position, _) = start.clone().after_opening(&opening, &context.stop)?;
            walk::lost_by_graph(session, &position, &[], &steps)?;
            Ok(Play::Graph { opening, steps })
        }
        _ => walk::table_of_two(session, start).map(|_| Play::Table),
    }
}

fn coalitions(on: Shaped, start: &Position, players: usize, work: Option<u64>) -> Result<Play> {
    let mut fates = vec![Fate::Unknown; players];
    for wait in 0..players {
        let search = |work| graph::fate(on.context, start, Turn { players, wait }, work);
        let mut tried = fates.clone();
        let checked = graph_or_table(work, Fate::Table, search).and_then(|fate| {
            tried[wait] = fate;
            walk::coalitions(&mut on.context.limited_session(), start, players, &tried)
        });
        if checked.unless_stopped()?.is_some() {
            fates = tried;
        }
    }
    Ok(Play::Coalitions(fates))
}
