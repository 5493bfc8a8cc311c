//! Rules that name the winner of the game on every board of a kind.

use std::fmt;

use super::answer::Answer;
use crate::claim::game::{Ending, Rule};
use crate::claim::{Conclusion, Question};
use crate::matrix::Board;
use crate::notation::rule;

/// Which of two players wins on every board of a kind.
///
/// It prints as in `Player 2 wins on every board of even width`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRule(Rule);

impl GameRule {
    /// The winner, counting from 1.
    pub fn winner(&self) -> usize {
        self.0.winner
    }

    /// Whether the rule speaks of this board.
    pub fn covers(&self, board: &Board) -> bool {
        self.0.covers(board.sides())
    }
}

impl fmt::Display for GameRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&rule::sentence(&self.0))
    }
}

impl Answer {
    /// Of a game of two on every board, the kinds of board whose winner is proved.
    pub fn rules(&self) -> Vec<GameRule> {
        let fact = self.verified.fact();
        let of_two = matches!(fact.question, Question::Game { players: 2, .. });
        let rules = match &fact.conclusion {
            Conclusion::Game(Ending::OnBoards { rules, .. }) => rules.clone(),
            Conclusion::Game(Ending::Length { length }) if of_two => {
                rule::from_length(length).unwrap_or_default()
            }
            _ => Vec::new(),
        };
        rules.into_iter().map(GameRule).collect()
    }
}
