//! Who wins the avoidance game. See `docs/game.md`.

mod board;
mod canonical;
mod count;
mod engine;
pub(crate) mod graph;
mod shortcuts;
pub(crate) mod sketch;
pub(crate) mod uniform;
mod unroll;

use std::time::Duration;

use crate::certificate::game::{Evidence, Fate, Pairing, Solved};
use crate::certificate::{self, Finding};
use crate::check::Verified;
use crate::check::game::table::MOST_TABLE_CELLS;
use crate::check::game::{Game, require_players};
use crate::error::{Attempt, ErrorKind, Result, fail, require};
use crate::fact::Question;
use crate::matrix::{Board, Family, Size, Survey};
use crate::solve::Context;

/// Without a rule for every board, boards of up to so many cells are tried one by one.
const MOST_LISTED_CELLS: usize = 144;

/// The least time for the check of a first position.
const POSITION_TIME: Duration = Duration::from_millis(500);

/// The question that rules answer.
pub(crate) const ON_EVERY_BOARD: Question =
    Question::Game { size: Size::All, players: 2, from: None };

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

    fn may_pair(self) -> bool {
        matches!(self, Self::Auto | Self::Pairing | Self::Shortcuts)
    }
}

/// The outcome of one game.
pub(crate) fn solve(context: &Context, game: &Game, method: Method) -> Result<Verified> {
    require_playable(context, game)?;
    let for_two = matches!(method, Method::Pairing | Method::Unrolled);
    require!(
        game.players == 2 || !for_two,
        Input,
        "pairings and --unroll are for two players only"
    );
    if let Some(evidence) = given(context, game).filter(|_| method == Method::Auto) {
        return certify(context, game.family, game.question(), evidence.clone());
    }
    let pairings = uniform::given(context, game.family);
    let paired = method.may_pair().then(|| uniform::apply(context, game, &pairings));
    let evidence = match paired.transpose()?.flatten() {
        None => board::settle(context, game, method).unless_stopped()?,
        evidence => evidence,
    };
    certify(context, game.family, game.question(), evidence.unwrap_or(Evidence::Unknown))
}

/// Refuses a game that makes no sense. The memo keeps the first position, whose check may be long.
pub(crate) fn require_playable(context: &Context, game: &Game) -> Result<()> {
    require_players(game.players)?;
    game.family.require_dimension_of(game.board)?;
    let Some(from) = game.from else { return Ok(()) };
    // Even with no time left, there is a moment for this, without which nothing can be certified.
    let time = context.stop.time_left().map_or(Duration::MAX, |left| left.max(POSITION_TIME));
    let context = &context.with_stop(context.stop.flag_only().within(time));
    let Err(cause) = game.start(&context.limited_session()) else { return Ok(()) };
    if cause.kind() == ErrorKind::Rejected
        && let Survey::Contains { pattern, cells } = game.family.survey(from, &context.stop)?
    {
        let cells: Vec<String> = cells.iter().map(|&cell| game.board.name(cell)).collect();
        let pattern = &game.family.patterns()[pattern];
        fail!(Input, "the game is over: the position contains {pattern} at {}", cells.join(" "));
    }
    Err(cause)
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
            Evidence::Boards(boards) | Evidence::Rules { boards, .. } => {
                &boards.iter().find(|b| b.size == *game.board)?.evidence
            }
            evidence if size.board() == Some(game.board) => evidence,
            _ => return None,
        };
        let stands_alone = !matches!(found, Evidence::Paired { pairing: None, .. });
        (alike && stands_alone && settles(found)).then_some(found)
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

/// The outcome on every board, or else on some kinds of board and on as many boards with equal
/// sides as time allows.
pub(crate) fn every_board(context: &Context, family: &Family, players: usize) -> Result<Verified> {
    require_players(players)?;
    let question = Question::Game { size: Size::All, players, from: None };
    if let Some(theorem) = count::theorem(context, family, count::share(context, Duration::MAX))? {
        return certify(context, family, question, Evidence::FixedCount { theorem, opening: None });
    }
    if players > 2 {
        let boards = cubes(context, family, players, &[])?;
        return certify(context, family, question, Evidence::Boards(boards));
    }
    let briefly = context.with_stop(context.stop.within(count::share(context, board::RULE_TIME)));
    let pairings = uniform::rules(&briefly, family)?;
    let complete = uniform::cover_every_board(&pairings)?;
    let boards = if complete { Vec::new() } else { cubes(context, family, players, &pairings)? };
    certify(context, family, question, Evidence::Rules { pairings, boards })
}

/// The rules for two players that pairings give, with no single board.
pub(crate) fn pairings(context: &Context, family: &Family) -> Result<Verified> {
    let (pairings, boards) = (uniform::rules(context, family)?, Vec::new());
    certify(context, family, ON_EVERY_BOARD, Evidence::Rules { pairings, boards })
}

/// As [`pairings`], unless a proof of fixed count is in hand, or is found within this time.
pub(crate) fn rules(context: &Context, family: &Family, time: Duration) -> Result<Verified> {
    let Some(theorem) = count::theorem(context, family, time)? else {
        return pairings(context, family);
    };
    certify(context, family, ON_EVERY_BOARD, Evidence::FixedCount { theorem, opening: None })
}

/// The rules that are quickly found, if some of these boards are large enough to need one.
pub(crate) fn rules_for(
    context: &Context,
    family: &Family,
    boards: &[Board],
) -> Result<Option<Verified>> {
    let briefly = context.with_stop(context.stop.within(count::share(context, board::RULE_TIME)));
    let needed = boards.iter().any(|board| board.cells() > MOST_TABLE_CELLS);
    needed.then(|| rules(&briefly, family, count::share(&briefly, board::COUNT_TIME))).transpose()
}

/// First the boards that have a shortcut, each in a small share of the time, then the others in turn.
fn cubes(
    context: &Context,
    family: &Family,
    players: usize,
    pairings: &[Pairing],
) -> Result<Vec<Solved>> {
    let least = family.extent().into_iter().max().unwrap_or(1);
    let cubes = (least..).map_while(|side| Board::new(&vec![side; family.dimension()]).ok());
    let small = |(index, board): &(usize, Board)| *index == 0 || board.cells() <= MOST_LISTED_CELLS;
    let with_known = |(_, board): (usize, Board)| {
        let game = Game { family, board: &board, from: None, players };
        let known = match uniform::apply(context, &game, pairings)? {
            Some(Evidence::Paired { opening, .. }) => {
                Some(Evidence::Paired { pairing: None, opening })
            }
            _ => given(context, &game).cloned(),
        };
        Ok((board, known))
    };
    let boards = cubes.enumerate().take_while(small).map(with_known);
    let mut boards = boards.collect::<Result<Vec<_>>>()?;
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
