//! The theorem about a game.

use itertools::Itertools;

use super::Paper;
use super::document::Block;
use super::words::{self, boards_from, general, listed, multiplied_out};
use crate::fact::Question;
use crate::fact::game::{Ending, Outcome, Rule, Sides, SolvedBoard};

impl Paper<'_> {
    pub(super) fn ending(&mut self, ending: &Ending) {
        let Question::Game { players, .. } = self.question().plain() else { return };
        match ending {
            Ending::OneBoard(Outcome::Unknown {}) => {}
            Ending::OneBoard(outcome) => {
                self.theorem(format!("On {}, {}.", self.ground(), result(outcome)))
            }
            Ending::Length { length } => {
                let rule = match players {
                    2 => "Player 1 wins if and only if $m$ is odd".into(),
                    _ => format!(r"Player $1 + (m \bmod {players})$ loses"),
                };
                self.theorem(format!(
                    "On {}, every game has exactly $m = {}$ moves.{} So {rule}, whatever legal \
                     moves are played.",
                    self.ground(),
                    general(length),
                    multiplied_out(length)
                ));
            }
            Ending::OnBoards { rules, boards, complete: _ } if rules.len() + boards.len() == 0 => {}
            Ending::OnBoards { rules, boards, complete } => {
                self.theorem(match complete {
                    true => "The game ends as follows, and no board is left out.",
                    false => "The game ends as follows.",
                });
                let item = |SolvedBoard { size, outcome }: &SolvedBoard| {
                    format!("On the ${}$ board, {}.", words::size(size), result(outcome))
                };
                self.push(Block::Bullets(
                    rules.iter().map(winner).chain(boards.iter().map(item)).collect(),
                ));
            }
        }
    }
}

/// Who wins on a kind of board.
pub(super) fn winner(Rule { sides, equal, winner }: &Rule) -> String {
    let names = words::side_names(sides.len());
    let need = |(name, &Sides { least, step }): (&String, &Sides)| match (step, least) {
        (0, _) => Some(format!("${name} = {least}$")),
        (1, 1) => None,
        (1, _) => Some(format!(r"${name} \ge {least}$")),
        (2, 1) => Some(format!("odd ${name}$")),
        (2, 2) => Some(format!("even ${name}$")),
        _ => Some(format!(r"${name} = {least}, {}, {}, \ldots$", least + step, least + 2 * step)),
    };
    let equal = equal.map(|[a, b]| format!("${} = {}$", names[a - 1], names[b - 1]));
    let needs = equal.into_iter().chain(names.iter().zip(sides).filter_map(need)).collect();
    let boards = words::with(boards_from(&vec![1; sides.len()]), needs);
    format!("On {boards}, Player {winner} has a winning strategy from the matrix of zeros.")
}

/// Ends a sentence that begins by naming the board.
fn result(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Unknown {} => "it is not settled how the game ends".into(),
        Outcome::Winner { winner, opening: None } => {
            format!("Player {winner} has a winning strategy")
        }
        Outcome::Winner { winner, opening: Some(at) } => {
            format!("Player {winner} has a winning strategy that begins at ${}$", words::tuple(at))
        }
        Outcome::Loser { loser } => {
            format!("Player {loser} loses, whatever legal moves are played")
        }
        Outcome::Coalitions { can_be_made_to_lose, cannot_be_made_to_lose, undecided } => {
            let parts = [
                (can_be_made_to_lose, "can be made to lose by all the others together"),
                (cannot_be_made_to_lose, "can avoid losing whatever the others do"),
                (undecided, "is left undecided"),
            ];
            let part = |(players, fate): (&Vec<usize>, &str)| match &players[..] {
                [] => None,
                [only] => Some(format!("Player {only} {fate}")),
                _ => Some(format!("each of Players {} {fate}", listed(players, "and"))),
            };
            parts.into_iter().filter_map(part).join("; ")
        }
    }
}
