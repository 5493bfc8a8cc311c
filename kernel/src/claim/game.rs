//! Conclusions about the game.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::winners::Winners;
use super::{Reader, Scope, Verdict};
use crate::encode::game::{Axis, Scheme};
use crate::encode::law::Weight;
use crate::error::{Result, fail, require};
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
    /// The same, with the Grundy value and all winning moves, if those are known.
    Valued {
        #[serde(flatten)]
        outcome: Outcome,
        grundy: Option<usize>,
        winning_moves: Option<Vec<Point>>,
    },
    Strip(Winners),
    /// On every board, every game has this many legal moves.
    Length {
        length: Weight,
    },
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

impl Rule {
    /// Whether the board with these sides is of the rule's kind.
    pub fn covers(&self, sides: &[usize]) -> bool {
        self.sides.len() == sides.len()
            && self.sides.iter().zip(sides).all(|(allowed, &side)| allowed.allow(side))
            && self.equal.is_none_or(|[a, b]| sides[a - 1] == sides[b - 1])
    }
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
    /// How the game ends, if the question is about one ground.
    pub fn outcome(&self) -> Option<&Outcome> {
        match self {
            Self::OneBoard(outcome) | Self::Valued { outcome, .. } => Some(outcome),
            _ => None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Self::OneBoard(outcome) => outcome.verdict(),
            Self::Length { .. } | Self::OnBoards { complete: true, .. } => Verdict::Decided,
            Self::Valued { grundy: Some(_), .. }
            | Self::Strip(Winners { repeating: Some(_), .. }) => Verdict::Decided,
            Self::OnBoards { .. } | Self::Valued { .. } | Self::Strip(_) => Verdict::Unknown,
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
        grundy: bool,
    ) -> Result<Ending> {
        require_players(players)?;
        require_answerable(scope, players, grundy)?;
        match (scope, from) {
            (Scope::One(on), _) => {
                let game = Game { on: on.clone(), from: from.cloned(), players };
                if grundy { self.valued(&game) } else { self.outcome(&game).map(Ending::OneBoard) }
            }
            (_, Some(from)) => {
                fail!(Input, "the position is {}, but the board is {scope}", from.board())
            }
            (Scope::All, None) => self.every_game(players),
            (Scope::Diagrams(_), None) => fail!(Input, "the game has no rule for every shape"),
            (Scope::Strip(strip), None) => {
                let (winners, used) = Winners::of(self.known, strip, self.session.stop())?;
                self.used.extend(used);
                Ok(Ending::Strip(winners))
            }
        }
    }

    fn valued(&mut self, game: &Game) -> Result<Ending> {
        let (known, board) = (self.known, game.on.board());
        let proved = known.about(&game.on).find_map(|step| match step.lemma() {
            Lemma::Grundy { game: theirs, value, winning_moves } if theirs == game => {
                Some(((*value, winning_moves.clone()), step))
            }
            _ => None,
        });
        let (mut values, possible) = (self.cite(proved), known.possible(&game.on));
        let outcome = match &values {
            Some((_, moves)) => {
                Outcome::of_two(board, moves.first().and_then(|at| board.cell_at(at)))
            }
            None => self.outcome(game)?,
        };
        match (&values, &outcome) {
            (None, Outcome::Winner { winner: 2, .. }) => values = Some((0, Vec::new())),
            // All games have one length, which is odd.
            (None, Outcome::Winner { .. }) if possible.only().is_some() => {
                self.used.extend([possible.least.by, possible.most.by].concat());
                let open = game.start(known.family(), self.session)?.open;
                values = Some((1, open.into_iter().map(|cell| board.position(cell)).collect()));
            }
            _ => {}
        }
        let (grundy, winning_moves) = values.unzip();
        Ok(Ending::Valued { outcome, grundy, winning_moves })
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

/// Refuses what is defined for two players only, or on one ground only.
pub fn require_answerable(scope: &Scope, players: usize, grundy: bool) -> Result<()> {
    let is_strip = matches!(scope, Scope::Strip(_));
    require!(players == 2 || !is_strip, Input, "the game on a whole strip is for two players only");
    require!(players == 2 || !grundy, Input, "Grundy values are for two players only");
    require!(
        scope.ground().is_some() || !grundy,
        Input,
        "a Grundy value needs a board, a shape or a position"
    );
    Ok(())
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
