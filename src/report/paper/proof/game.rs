//! Proofs about how a game ends.

use crate::certificate::game::{Closure, Defence, Evidence, Fate, Leaf, Solved};
use crate::encode::game::{Partners, Policy};
use crate::error::Result;
use crate::fact::Question;
use crate::fact::game::Point;
use crate::matrix::{Board, Matrix};
use crate::notation::involution::Involution;
use crate::report::paper::Paper;
use crate::report::paper::document::{Block, Drawing, Entry};
use crate::report::paper::words::{self, counted};

impl<'a> Paper<'a> {
    /// The number of players, and the position from which they start.
    fn setting(&self) -> (usize, Option<&'a Matrix>) {
        match self.question().plain() {
            Question::Game { size: _, players, from } => (*players, from.as_ref()),
            _ => (2, None),
        }
    }

    pub(super) fn game(&mut self, evidence: &Evidence) -> Result<()> {
        self.game_on(self.question().board(), evidence)
    }

    fn game_on(&mut self, board: Option<&Board>, evidence: &Evidence) -> Result<()> {
        let (players, _) = self.setting();
        match (evidence, board) {
            (Evidence::Unknown, _) => {}
            (Evidence::FixedCount { theorem: _, opening: _ }, _) => {
                board.into_iter().for_each(|board| self.count_on(board));
                self.one_length();
            }
            (Evidence::FixedOnBoard { proof, opening: _ }, Some(board)) => {
                self.board_proof(proof, board);
                self.one_length();
            }
            (Evidence::Strategy { opening, defence }, Some(board)) => {
                self.opening(opening.as_ref());
                self.defence(board, opening.as_ref(), defence)?;
            }
            (Evidence::FixedOnBoard { .. } | Evidence::Strategy { .. }, None) => {}
            (Evidence::Table, _) => self.table(),
            (Evidence::Loser { player, parity: _ }, _) => {
                self.say(format!(
                    "A formula asks for a maximal matrix that can be reached in a number of moves \
                     other than {} modulo {players}, and it is refuted. So every game ends on the \
                     turn of Player {player}.",
                    player - 1
                ));
                self.rests_on(&["game-parity"]);
            }
            (Evidence::Coalitions(fates), _) => self.coalitions(fates),
            (Evidence::Paired { pairing: _, opening }, _) => {
                self.opening(opening.as_ref());
                self.say(format!(
                    "This board is of the kind that {} is about, and the position respects its \
                     pairing. So the defender can answer every move with its partner, and the \
                     opponent loses.",
                    if self.verified.every_board().len() == 1 {
                        "the proposition"
                    } else {
                        "a proposition above"
                    }
                ));
            }
            (Evidence::Boards(boards), _) => self.solved(boards)?,
            (Evidence::Rules { pairings, boards }, _) => {
                if !pairings.is_empty() {
                    self.say("What is claimed for a kind of board is proved above.");
                }
                self.solved(boards)?;
            }
        }
        Ok(())
    }

    fn solved(&mut self, boards: &[Solved]) -> Result<()> {
        for Solved { size, evidence } in boards {
            self.subsection(format!("The ${}$ board", words::size(size)));
            self.game_on(Some(size), evidence)?;
        }
        Ok(())
    }

    /// Follows a proof that all maximal matrices have one weight.
    pub(super) fn one_length(&mut self) {
        let (players, from) = self.setting();
        let less = from
            .map_or(String::new(), |from| format!(" less {}, that of $M_{{0}}$", from.weight()));
        self.say(format!(
            "Each move adds a 1, and the game ends just when the matrix is maximal. So whatever is \
             played, the number $m$ of moves is the weight of the maximal matrices{less}. It is then \
             the turn of Player $1 + (m \\bmod {players})$, who loses.{}",
            if players == 2 { " For the winner, every legal move is a winning one." } else { "" }
        ));
    }

    pub(super) fn opening(&mut self, opening: Option<&Point>) {
        self.say(match opening {
            Some(at) => format!(
                "Player 1 opens at ${}$, which is legal. Call Player 2, who is then to move, the \
                 *opponent*, and Player 1 the *defender*.",
                words::tuple(at)
            ),
            None => {
                "Call Player 1, who is to move, the *opponent*, and Player 2 the *defender*.".into()
            }
        });
    }

    fn defence(&mut self, board: &Board, opening: Option<&Point>, defence: &Defence) -> Result<()> {
        let (from, opening) = (self.setting().1, opening.and_then(|at| board.cell_at(at)));
        let taken = |cell| Some(cell) == opening || from.is_some_and(|from| from.get(cell));
        let position = Matrix::from_fn(board, taken)?;
        match defence {
            Defence::Formula(closure) => self.closure(&position, closure)?,
            Defence::Graph { leaves, steps: _ } => {
                self.graph();
                for (number, Leaf { position, formula }) in (1..).zip(leaves) {
                    self.say(
                        "The graph may also stop at a position whose remaining game is that of this \
                         one, with the opponent to move.",
                    );
                    self.show(Drawing::of(format!("M_{{{number}}}"), position));
                    self.closure(position, formula)?;
                }
            }
            Defence::Unrolled { policy, rounds, containment: _, refutation: _ } => {
                match policy {
                    Policy::Pairing(partners) => self.pairing(&position, partners)?,
                    Policy::Book(pages) => self.say(format!(
                        "The defender follows a book in the certificate, which lists replies for {}.",
                        counted(pages.len(), "position")
                    )),
                }
                self.say(format!(
                    "A formula asks for a game in which that strategy lacks a legal reply, or the \
                     opponent can still move after {} of a move and a reply. It is refuted, so the \
                     opponent is the first to run out of moves.",
                    counted(*rounds, "round")
                ));
                self.rests_on(&["game-unrolled"]);
            }
        }
        Ok(())
    }

    fn closure(&mut self, position: &Matrix, closure: &Closure) -> Result<()> {
        match closure {
            Closure::Parity(_) => {
                self.say(
                    "A formula asks for a maximal matrix that can be reached from this position in an \
                     odd number of moves, and it is refuted. So the opponent loses, whatever legal \
                     moves are played.",
                );
                self.rests_on(&["game-parity"]);
            }
            Closure::Pairing { partners, containment: _, refutation: _ } => {
                self.pairing(position, partners)?;
                self.say(
                    "After each reply, the two cells of every pair are equal, and all other cells are \
                     as they are now. A formula asks for such an avoider with a legal move that is in \
                     no pair, or whose partner is no legal reply. It is refuted. So the defender can \
                     always reply, and the opponent loses.",
                );
                self.rests_on(&["game-pairing"]);
            }
        }
        Ok(())
    }

    fn pairing(&mut self, position: &Matrix, partners: &Partners) -> Result<()> {
        let board = position.board();
        let named = Involution::behind(partners, board).map(|named| named.describe(board));
        self.say(format!(
            "The defender answers each move with its partner. Below, the two cells of a pair have the \
             same number{}.{}",
            if position.weight() > 0 { ", and the cells already taken are marked" } else { "" },
            named.map_or(String::new(), |named| format!(" In words: {named}.")),
        ));
        self.show(numbered(position, &partners.replies(position)?));
        Ok(())
    }

    pub(super) fn table(&mut self) {
        self.say(
            "The game is finite. The checker solves it by backward induction: a position is won for \
             the player to move if and only if some legal move leads to one that is not.",
        );
        self.works_out("solves the whole game, by a table of its positions");
    }

    pub(super) fn graph(&mut self) {
        self.say(
            "The certificate holds the defender's strategy as a graph without cycles, which answers \
             every legal move of the opponent. A branch ends where the opponent cannot move, where the \
             remaining game is one that was won before, up to the names of its cells, or where the \
             checker solves the rest itself. Legal cells that lie in no copy that could still be \
             made are left out two at a time, as the defender answers one with the other.",
        );
        self.works_out(WALKS);
    }

    pub(super) fn coalitions(&mut self, fates: &[Fate]) {
        self.say(
            "For each player, this is a game of two sides: that player against all the others.",
        );
        let item = |(player, fate): (usize, &Fate)| {
            let reason = match fate {
                Fate::Unknown => "nothing is claimed",
                Fate::Table => {
                    self.works_out("solves a game of two sides, by a table of its positions");
                    "the checker solves that game by backward induction"
                }
                Fate::Loses(_) => {
                    self.works_out(WALKS);
                    "the certificate holds a strategy of the others, which wins against every move"
                }
                Fate::Survives(_) => {
                    self.works_out(WALKS);
                    "the certificate holds a strategy for this player, which never loses"
                }
            };
            format!("For Player {player}, {reason}.")
        };
        let items = (1..).zip(fates).map(item).collect();
        self.push(Block::Bullets(items));
    }
}

const WALKS: &str = "walks each strategy graph, and confirms that every legal move is answered";

/// The pairs, numbered in the order of their first cells. The position's ones are marked.
pub(super) fn numbered(position: &Matrix, replies: &[Option<usize>]) -> Drawing {
    let mut drawing = Drawing { name: None, ..Drawing::of("", position) }.marking(position.ones());
    drawing.cells.iter_mut().for_each(|cell| cell.entry = Entry::Zero);
    let pairs = replies.iter().enumerate().filter_map(|(cell, &reply)| Some([cell, reply?]));
    for (number, pair) in (1..).zip(pairs.filter(|[cell, reply]| cell < reply)) {
        pair.into_iter().for_each(|cell| drawing.cells[cell].entry = Entry::Number(number));
    }
    drawing
}
