//! Conclusions about the game.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Reader, Scope, Verdict};
use crate::encode::game::{Axis, Scheme};
use crate::encode::law::Weight;
use crate::error::{Result, fail};
use crate::matrix::{Board, Ground, Matrix};
use crate::rules::Lemma;
use crate::rules::play::{Game, require_players};
pub use crate::rules::play::{Outcome, Point};
use crate::stop::Stop;

/// The least common multiple of 1 to `BLOCK_LINES`.
pub const PERIOD: usize = 840;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Ending {
    /// How the game on the question's board ends.
    OneBoard(Outcome),
    /// On every board, every game has this many legal moves.
    Length { length: Weight },
    /// The games on these kinds of board and on these boards are decided. Nothing is said of others.
    OnBoards {
        rules: Vec<Rule>,
        boards: Vec<SolvedBoard>,
        /// Whether the rules leave out no board.
        #[serde(skip)]
        complete: bool,
    },
}

/// Which of two players wins on every board of a kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rule {
    /// The lengths that each axis may have.
    pub sides: Vec<Sides>,
    /// Two axes, counting from 1, that must be of one length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub equal: Option<[usize; 2]>,
    pub winner: usize,
}

/// The numbers `least`, `least + step`, `least + 2 * step`, and so on. The step may be 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sides {
    pub least: usize,
    pub step: usize,
}

impl Sides {
    pub fn allow(self, side: usize) -> bool {
        side.checked_sub(self.least).is_some_and(|further| further.is_multiple_of(self.step))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SolvedBoard {
    pub size: Board,
    #[serde(flatten)]
    pub outcome: Outcome,
}

impl Ending {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::OneBoard(outcome) => outcome.verdict(),
            Self::Length { .. } | Self::OnBoards { complete: true, .. } => Verdict::Decided,
            Self::OnBoards { complete: false, .. } => Verdict::Unknown,
        }
    }
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Unknown {} => Verdict::Unknown,
            Self::Coalitions { undecided, .. } if !undecided.is_empty() => Verdict::Unknown,
            Self::Winner { .. } | Self::Loser { .. } | Self::Coalitions { .. } => Verdict::Decided,
        }
    }
}

impl Reader<'_, '_> {
    pub(super) fn game(
        &mut self,
        scope: &Scope,
        players: usize,
        from: Option<&Matrix>,
    ) -> Result<Ending> {
        require_players(players)?;
        match (scope, from) {
            (Scope::One(on), _) => self
                .outcome(&Game { on: on.clone(), from: from.cloned(), players })
                .map(Ending::OneBoard),
            (_, Some(from)) => {
                fail!(Input, "the position is {}, but the board is {scope}", from.board())
            }
            (Scope::All, None) => self.every_game(players),
            (Scope::Diagrams(_), None) => fail!(Input, "the game has no rule for every shape"),
            (Scope::Strip(_), None) => fail!(Input, "the game has no rule for a whole strip"),
        }
    }

    fn outcome(&mut self, game: &Game) -> Result<Outcome> {
        let outcomes = self.known.about(&game.on).filter_map(|step| match step.lemma() {
            Lemma::Outcome { game: theirs, outcome } if theirs == game => Some((outcome, step)),
            _ => None,
        });
        let undecided = |outcome: &Outcome| match outcome {
            Outcome::Coalitions { undecided, .. } => undecided.len() + 1,
            _ => 0,
        };
        if let Some(best) = self.cite(outcomes.min_by_key(|(outcome, _)| undecided(outcome))) {
            return Ok(best.clone());
        }
        if game.from.is_some() {
            game.start(self.known.family(), self.session)?;
        }
        Ok(Outcome::Unknown {})
    }

    fn every_game(&mut self, players: usize) -> Result<Ending> {
        let known = self.known;
        if let Some(length) = self.cite(known.count().filter(|_| !self.by_boards)) {
            return Ok(Ending::Length { length: length.clone() });
        }
        let pairings = known.general(|lemma| match lemma {
            Lemma::Pairing(scheme) if players == 2 => Some(rule(scheme)),
            _ => None,
        });
        let rules = pairings.filter_map(|found| self.cite(Some(found))).collect_vec();
        let solved = known.steps().iter().filter_map(|step| match step.lemma() {
            Lemma::Outcome {
                game: Game { on: Ground::Board(size), from: None, players: theirs },
                outcome,
            } if *theirs == players && outcome.verdict() == Verdict::Decided => {
                Some((SolvedBoard { size: size.clone(), outcome: outcome.clone() }, step))
            }
            _ => None,
        });
        let solved = solved.unique_by(|(board, _)| board.size.clone());
        let boards = solved.filter_map(|found| self.cite(Some(found))).collect();
        Ok(Ending::OnBoards {
            complete: cover_every_board(&rules, self.session.stop())?,
            rules,
            boards,
        })
    }
}

/// The boards of a pairing's kind, and who wins them.
pub fn rule(scheme: &Scheme) -> Rule {
    let uniform = scheme.uniform();
    let sides = |axis: &Axis| Sides { least: axis.side(axis.least.into()), step: axis.step() };
    Rule {
        sides: uniform.axes.iter().map(sides).collect(),
        equal: uniform.exchanged,
        winner: if uniform.opening.is_some() { 1 } else { 2 },
    }
}

/// Whether every board falls under some rule. Those that need equal sides are not counted.
pub fn cover_every_board(rules: &[Rule], stop: &Stop) -> Result<bool> {
    let free = rules.iter().filter(|rule| rule.equal.is_none());
    cover(free.map(|rule| &rule.sides[..]).collect(), stop)
}

/// Whether these kinds, which have the same number of axes left, leave out no list of sides.
fn cover(kinds: Vec<&[Sides]>, stop: &Stop) -> Result<bool> {
    let Some(largest) = kinds.iter().filter_map(|kind| Some(kind.first()?.least)).max() else {
        return Ok(!kinds.is_empty());
    };
    // Past the largest least side, the kinds that allow a side repeat with the period.
    let allowing = |side| kinds.iter().filter(|k| k[0].allow(side)).map(|k| &k[1..]).collect_vec();
    for rest in (1..=largest + PERIOD).map(allowing).unique() {
        stop.poll()?;
        if !cover(rest, stop)? {
            return Ok(false);
        }
    }
    Ok(true)
}

#[test]
fn the_period_is_a_multiple_of_every_step() {
    assert!((1..=crate::encode::game::BLOCK_LINES).all(|step| PERIOD.is_multiple_of(step)));
}
