//! Who wins the avoidance game. See `docs/methods.md`.

mod canonical;
mod contest;
mod count;
mod engine;
mod every_board;
mod graph;
mod shortcuts;
pub(crate) mod sketch;
pub(crate) mod strip;
pub(crate) mod uniform;
mod unroll;

use self::contest::{Contest, Methods};
pub(crate) use self::every_board::prepare;
use super::portfolio::SECOND;
use crate::claim::game::Outcome;
use crate::claim::{Scope, Verdict};
use crate::error::{ErrorKind, Result, fail, require};
use crate::matrix::{Family, Matrix, Survey};
use crate::rules::play::{Game, require_players};
use crate::rules::{Known, Lemma, Proved};
use crate::solve::Context;
use crate::solve::Method;

/// Decides one game, or as many as it can of the games on all boards.
pub(crate) fn settle(
    context: &Context,
    known: &mut Known,
    scope: &Scope,
    players: usize,
    from: Option<&Matrix>,
    method: Method,
) -> Result<()> {
    require_players(players)?;
    let pairs = matches!(method, Method::Pairing | Method::Unrolled);
    require!(players == 2 || !pairs, Input, "pairings and --unroll are for two players only");
    let game = match scope {
        Scope::One(on) => Game { on: on.clone(), from: from.cloned(), players },
        Scope::All => return every_board::settle(context, known, players, method),
        Scope::Diagrams(_) => fail!(Input, "the game has no rule for every shape"),
        Scope::Strip(strip) => return strip::settle(context, known, strip, method),
    };
    require!(
        game.on.shape().is_none() || !pairs,
        Input,
        "pairings and --unroll are for a full box, not for a shape"
    );
    // Whoever names a method wants its evidence, and not another's.
    if method != Method::Auto {
        *known =
            known.keeping(known.steps().iter().filter(|step| outcome_by(step, &game).is_none()));
    }
    let family = known.family().clone();
    let contest = Contest::new(&family, game, method);
    let methods = contest.searches(contest.formulas(contest.rules(Methods::new(), context)?));
    contest.run(methods, context, known)
}

/// Finds the Grundy value and all winning moves of a game of two, unless they follow from how it ends.
pub(crate) fn value(context: &Context, known: &mut Known, game: &Game) -> Result<()> {
    let is_valued = known
        .about(&game.on)
        .any(|step| matches!(step.lemma(), Lemma::Grundy { game: theirs, .. } if theirs == game));
    let is_won = matches!(outcome(known, game), Some(Outcome::Winner { winner: 1, .. }));
    if is_valued || !is_won || known.possible(&game.on).only().is_some() {
        return Ok(());
    }
    let family = known.family().clone();
    graph::grundy(&Contest::new(&family, game.clone(), Method::Graph), known, context)
}

/// Refuses a game that makes no sense. The memo keeps the first position, whose check may be long.
pub(crate) fn require_playable(context: &Context, family: &Family, game: &Game) -> Result<()> {
    require_players(game.players)?;
    game.on.require_dimension_of(family)?;
    let Some(from) = &game.from else { return Ok(()) };
    // Even with no time left, there is a moment for this, without which nothing can be certified.
    let moment = context.with_stop(context.stop.flag_only().with_budget(SECOND / 2));
    let checked =
        game.start(family, &context.limited_session()).or_else(|cause| match cause.kind() {
            ErrorKind::Stopped => game.start(family, &moment.limited_session()),
            _ => Err(cause),
        });
    let Err(cause) = checked else { return Ok(()) };
    if cause.kind() == ErrorKind::Rejected
        && let Survey::Contains { pattern, cells } =
            game.on.survey(family, from, &context.stop.flag_only())?
    {
        let cells: Vec<String> = cells.iter().map(|&cell| from.board().name(cell)).collect();
        let pattern = &family.patterns()[pattern];
        fail!(Input, "the game is over: the position contains {pattern} at {}", cells.join(" "));
    }
    Err(cause)
}

/// How the game ends, if that is proved.
pub(crate) fn outcome<'a>(known: &'a Known, game: &Game) -> Option<&'a Outcome> {
    let mut outcomes = known.about(&game.on).filter_map(|step| outcome_by(step, game));
    outcomes.find(|outcome| outcome.verdict() == Verdict::Decided)
}

fn outcome_by<'a>(step: &'a Proved, game: &Game) -> Option<&'a Outcome> {
    match step.lemma() {
        Lemma::Outcome { game: theirs, outcome } if theirs == game => Some(outcome),
        _ => None,
    }
}
