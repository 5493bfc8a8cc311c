//! Who wins the avoidance game. See `docs/game.md`.

mod board;
mod canonical;
mod count;
mod engine;
mod graph;
mod shortcuts;
mod unroll;

use std::time::Duration;

use crate::certificate::game::{Evidence, Fate, Solved};
use crate::certificate::{self, Finding};
use crate::check::Verified;
use crate::check::game::{Game, require_players};
use crate::error::{Attempt, Result, fail, require};
use crate::fact::Question;
use crate::matrix::{Board, Family, Size, Survey};
use crate::solve::Context;
use crate::stop::Stop;

/// Without a rule for every board, boards of up to so many cells are tried one by one.
const MOST_LISTED_CELLS: usize = 144;

/// Which kind of evidence to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Parity, a pairing, a graph or a table, whichever comes first.
    Auto,
    Parity,
    Pairing,
    /// Parity or a pairing.
    Shortcuts,
    Graph,
    Table,
    Unrolled,
}

impl Method {
    fn may_count(self) -> bool {
        matches!(self, Self::Auto | Self::Parity | Self::Shortcuts)
    }
}

/// The outcome of one game.
pub(crate) fn solve(context: &Context, game: &Game, method: Method) -> Result<Verified> {
    require_playable(game, &context.stop)?;
    let for_two = matches!(method, Method::Pairing | Method::Unrolled);
    require!(
        game.players == 2 || !for_two,
        Input,
        "pairings and --unroll are for two players only"
    );
    if let Some(evidence) = given(context, game).filter(|_| method == Method::Auto) {
        return certify(context, game.family, game.question(), evidence.clone());
    }
    let evidence = board::settle(context, game, method).unless_stopped()?;
    certify(context, game.family, game.question(), evidence.unwrap_or(Evidence::Unknown))
}

/// Refuses a game that makes no sense.
pub(crate) fn require_playable(game: &Game, stop: &Stop) -> Result<()> {
    require_players(game.players)?;
    game.family.require_dimension_of(game.board)?;
    let survey = game.from.map(|from| game.family.survey(from, stop)).transpose()?;
    if let Some(Survey::Contains { pattern, cells }) = survey {
        let cells: Vec<String> = cells.iter().map(|&cell| game.board.name(cell)).collect();
        let pattern = &game.family.patterns()[pattern];
        fail!(Input, "the game is over: the position contains {pattern} at {}", cells.join(" "));
    }
    Ok(())
}

/// The evidence that decides this very game, in a certificate given with `--using`.
fn given<'c>(context: &'c Context, game: &Game) -> Option<&'c Evidence> {
    context.using.iter().find_map(|known| {
        let (Question::Game { size, players, from }, certificate::Evidence::Game(evidence)) =
            (&known.fact().question, known.evidence())
        else {
            return None;
        };
        let alike = (&known.fact().patterns, *players, from.as_ref())
            == (game.family, game.players, game.from);
        let found = match &**evidence {
            Evidence::Boards(boards) => &boards.iter().find(|b| b.size == *game.board)?.evidence,
            evidence if size.board() == Some(game.board) => evidence,
            _ => return None,
        };
        (alike && settles(found)).then_some(found)
    })
}

/// Whether evidence about one board leaves nothing open.
fn settles(evidence: &Evidence) -> bool {
    match evidence {
        Evidence::Unknown => false,
        Evidence::Coalitions(fates) => !fates.iter().any(|fate| matches!(fate, Fate::Unknown)),
        _ => true,
    }
}

fn certify(
    context: &Context,
    family: &Family,
    question: Question,
    evidence: Evidence,
) -> Result<Verified> {
    context.certify(Finding::new(family, question, certificate::Evidence::Game(Box::new(evidence))))
}

/// The outcome on every board, or else on as many boards with equal sides as time allows.
pub(crate) fn every_board(context: &Context, family: &Family, players: usize) -> Result<Verified> {
    require_players(players)?;
    let evidence = match count::theorem(context, family, count::share(context, Duration::MAX))? {
        Some(theorem) => Evidence::FixedCount { theorem, opening: None },
        None => Evidence::Boards(cubes(context, family, players)?),
    };
    certify(context, family, Question::Game { size: Size::All, players, from: None }, evidence)
}

/// First the boards that have a shortcut, each in a small share of the time, then the others in turn.
fn cubes(context: &Context, family: &Family, players: usize) -> Result<Vec<Solved>> {
    let least = family.extent().into_iter().max().unwrap_or(1);
    let cubes = (least..).map_while(|side| Board::new(&vec![side; family.dimension()]).ok());
    let small = |(index, board): &(usize, Board)| *index == 0 || board.cells() <= MOST_LISTED_CELLS;
    let with_known = |(_, board): (usize, Board)| {
        let known = given(context, &Game { family, board: &board, from: None, players }).cloned();
        (board, known)
    };
    let mut boards: Vec<_> = cubes.enumerate().take_while(small).map(with_known).collect();
    let share = context.stop.time_left().map_or(Duration::MAX, |left| left / 40);
    for method in [Method::Shortcuts, Method::Auto] {
        for (board, found) in boards.iter_mut().filter(|(_, found)| found.is_none()) {
            let time = if method == Method::Auto { Duration::MAX } else { share };
            let context = context.with_stop(context.stop.within(time));
            let game = Game { family, board, from: None, players };
            let solved = board::solve(&context, &game, method);
            *found = solved.if_feasible()?.filter(settles);
            if found.is_none() && method == Method::Auto {
                break;
            }
        }
    }
    let solved = |(size, found): (Board, Option<Evidence>)| Some(Solved { size, evidence: found? });
    Ok(boards.into_iter().filter_map(solved).collect())
}
