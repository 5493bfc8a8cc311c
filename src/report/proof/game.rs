//! The arguments about how one game ends, and its strategies in a few words.

use super::Proof;
use crate::claim::Verified;
use crate::claim::game::{Rule, rule as rule_of};
use crate::encode::game::{Partners, Policy};
use crate::error::Result;
use crate::matrix::{Board, Matrix};
use crate::notation::involution::Involution;
use crate::notation::rule;
use crate::report::formula::tuple;
use crate::report::typeset::{Block, Drawing, Entry};
use crate::report::words::counted;
use crate::rules::play::{Fate, Game, Play, Strategy};
use crate::rules::{Lemma, Proved, Step};

/// What the winner of an answer's one game does after any opening, if that has a short description.
pub(in crate::report) fn advice(verified: &Verified) -> Option<String> {
    // All other steps are kept for the sake of that game's, so it is the last.
    let (last, known) = (verified.steps().len().checked_sub(1)?, verified.known());
    let Step::Play(Play { game, opening: _, by }) = known.steps()[last].step() else { return None };
    let board = game.on.board();
    match by {
        _ if Some(&game.on) != verified.fact().question.ground() => None,
        Strategy::Count | Strategy::Parity(_) => Some("play any legal moves".into()),
        Strategy::Uniform => {
            known.premises(last).find_map(|place| match known.steps()[place].lemma() {
                Lemma::Pairing(scheme) => Some(rule::reply(scheme, Some(board))),
                _ => None,
            })
        }
        Strategy::Pairing { partners, .. }
        | Strategy::Unrolled { policy: Policy::Pairing(partners), .. } => {
            Some(named(partners, board).unwrap_or(rule::UNNAMED.into()))
        }
        _ => None,
    }
}

/// How the winner plays on the boards of a rule.
pub(in crate::report) fn strategy(verified: &Verified, of: &Rule) -> String {
    let strategy = verified.known().lemmas().find_map(|lemma| match lemma {
        Lemma::Pairing(scheme) if rule_of(scheme) == *of => Some(rule::strategy(scheme)),
        _ => None,
    });
    strategy.unwrap_or(rule::UNNAMED.into())
}

fn named(partners: &Partners, board: &Board) -> Option<String> {
    Involution::behind(partners, board).map(|involution| involution.describe(board))
}

impl Proof<'_> {
    pub(super) fn play(&mut self, step: &Proved, play: &Play) -> Result<()> {
        let (Play { game, opening, by }, players) = (play, play.game.players);
        let premises = self.premises(step);
        if let Some(from) = &game.from {
            self.say("That position is drawn below.");
            self.show(Drawing::unnamed(from).within(game.on.shape()));
        }
        if players == 2 && !matches!(by, Strategy::Count | Strategy::Table) {
            self.say(match opening {
                Some(at) => format!(
                    "Player 1 opens at ${}$, which is legal. Call Player 2, who is then to move, the \
                     *opponent*, and Player 1 the *defender*.",
                    tuple(at)
                ),
                None => "Call Player 1, who is to move, the *opponent*, and Player 2 the *defender*.".into(),
            });
        }
        match by {
            Strategy::Count => self.one_length(game, premises),
            Strategy::Uniform => self.say(format!(
                "This board is of the kind that {} is about, and the position respects its pairing. \
                 So the defender can answer every move with its partner, and the opponent loses.",
                premises.unwrap_or_default()
            )),
            Strategy::Automaton => self.say(format!(
                "The automaton of {} accepts the position, so the opponent loses.",
                premises.unwrap_or_default()
            )),
            Strategy::Parity(_) => self.say(
                "A formula asks for a maximal matrix that can be reached from this position in an \
                 odd number of moves, and it is refuted. So the opponent loses, whatever legal \
                 moves are played.",
            ),
            Strategy::Pairing { partners, .. } => {
                self.pairing(play, partners)?;
                self.say(
                    "After each reply, the two cells of every pair are equal, and all other cells are \
                     as they are now. A formula asks for such an avoider with a legal move that is in \
                     no pair, or whose partner is no legal reply. It is refuted. So the defender can \
                     always reply, and the opponent loses.",
                );
            }
            Strategy::Unrolled { policy, rounds, .. } => self.unrolled(play, policy, *rounds)?,
            Strategy::Graph { .. } => self.graph(premises),
            Strategy::Table => self.say(
                "The game is finite. The checker solves it by backward induction: a position is won \
                 for the player to move if and only if some legal move leads to one that is not.",
            ),
            Strategy::Loser { player, parity: _ } => self.say(format!(
                "A formula asks for a maximal matrix that can be reached in a number of moves other \
                 than {} modulo {players}, and it is refuted. So every game ends on the turn of \
                 Player {player}.",
                player - 1
            )),
            Strategy::Coalitions(fates) => self.coalitions(fates),
        }
        Ok(())
    }

    fn one_length(&mut self, Game { on, from, players }: &Game, premises: Option<String>) {
        let weight = self.verified.known().possible(on).least.weight;
        let moves = weight.saturating_sub(from.as_ref().map_or(0, Matrix::weight));
        self.say(format!(
            "Each move adds a 1, and the game ends just when the matrix is maximal. By {}, its \
             weight is then {weight}. So whatever is played, the game has {}. It is then the turn \
             of Player $1 + ({moves} \\bmod {players})$, who loses.",
            premises.unwrap_or("the number of cells".into()),
            counted(moves, "move")
        ));
    }

    fn unrolled(&mut self, play: &Play, policy: &Policy, rounds: usize) -> Result<()> {
        match policy {
            Policy::Pairing(partners) => self.pairing(play, partners)?,
            Policy::Book(pages) => self.say(format!(
                "The defender follows a book in the certificate, which lists replies for {}.",
                counted(pages.len(), "position")
            )),
        }
        self.say(format!(
            "A formula asks for a game in which that strategy lacks a legal reply, or the opponent \
             can still move after {} of a move and a reply. It is refuted, so the opponent is the \
             first to run out of moves.",
            counted(rounds, "round")
        ));
        Ok(())
    }

    fn pairing(&mut self, Play { game, opening, by: _ }: &Play, partners: &Partners) -> Result<()> {
        let (board, from) = (game.on.board(), game.from.as_ref());
        let opening = opening.as_ref().and_then(|at| board.cell_at(at));
        let taken = |cell| Some(cell) == opening || from.is_some_and(|from| from.get(cell));
        let position = Matrix::from_fn(board, taken)?;
        self.say(format!(
            "The defender answers each move with its partner. Below, the two cells of a pair have the \
             same number{}.{}",
            if position.weight() > 0 { ", and the cells already taken are marked" } else { "" },
            named(partners, board).map_or(String::new(), |named| format!(" In words: {named}.")),
        ));
        self.show(numbered(&position, &partners.replies(&position)?));
        Ok(())
    }

    pub(super) fn lost_set(&mut self) {
        self.say(
            "Read a position slice by slice along the free side, as a word whose letters are the \
             slices. The avoiders are the words of a finite automaton, and a move changes one letter. \
             So products of automata and the subset construction show, for all lengths at once, that \
             every accepted position is an avoider, and that each legal move from one has a reply \
             that is accepted again. The game is finite, so whoever is to move in one runs out of \
             moves first.",
        );
    }

    pub(super) fn grundy(&mut self) {
        self.say(
            "A position has the Grundy value $g$ if and only if the player to move loses it when a \
             Nim heap of $g$ lies beside it. One strategy shows that, and one for each legal move \
             shows who wins after it. In each, the winner is called the *defender*, and the other \
             the *opponent*.",
        );
        self.graph(None);
    }

    fn graph(&mut self, leaves: Option<String>) {
        self.say("The certificate holds the defender's strategy as a graph.");
        self.say_once(
            "*Strategy graphs.* Such a graph has no cycles, and answers every legal move of the \
             opponent. A branch ends where the opponent cannot move, where the remaining game is one \
             that was won before, up to the names of its cells, or where the checker solves the rest \
             itself. Legal cells that lie in no copy that could still be made are left out two at a \
             time, as the defender answers one with the other. A part of the game that shares no such \
             copy with the rest may be replaced by a Nim heap of its Grundy value.",
        );
        leaves
            .into_iter()
            .for_each(|steps| self.say(format!("The games of {steps} count as won before.")));
    }

    fn coalitions(&mut self, fates: &[Fate]) {
        self.say(
            "For each player, this is a game of two sides: that player against all the others.",
        );
        let item = |(player, fate): (usize, &Fate)| {
            let reason = match fate {
                Fate::Unknown => "nothing is claimed",
                Fate::Table => "the checker solves that game by backward induction",
                Fate::Loses(_) => {
                    "the certificate holds a strategy of the others, which wins against every move"
                }
                Fate::Survives(_) => {
                    "the certificate holds a strategy for this player, which never loses"
                }
            };
            format!("For Player {player}, {reason}.")
        };
        self.push(Block::Bullets((1..).zip(fates).map(item).collect()));
    }
}

/// The pairs, numbered in the order of their first cells. The position's ones are marked.
pub(super) fn numbered(position: &Matrix, replies: &[Option<usize>]) -> Drawing {
    let mut drawing = Drawing::unnamed(position).marking(position.ones());
    drawing.cells.iter_mut().for_each(|cell| cell.entry = Entry::Zero);
    let pairs = replies.iter().enumerate().filter_map(|(cell, &reply)| Some([cell, reply?]));
    for (number, pair) in (1..).zip(pairs.filter(|[cell, reply]| cell < reply)) {
        pair.into_iter().for_each(|cell| drawing.cells[cell].entry = Entry::Number(number));
    }
    drawing
}
