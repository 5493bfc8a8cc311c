//! Compares a verified fact with brute force.

use itertools::Itertools;

use super::SMALL;
use crate::claim::fixed::Count;
use crate::claim::game::{Ending, Outcome, Rule};
use crate::claim::strip::Lengths;
use crate::claim::{Command, Conclusion, Fact, Question, Scope};
use crate::encode::law::Weight;
use crate::matrix::{Board, copies};
use crate::stop::Stop;

/// Panics if the fact is false on a small board that it speaks of.
pub fn on_small_boards(fact: &Fact) {
    let sides = (0..fact.patterns.dimension()).map(|_| 1..=4).multi_cartesian_product();
    let boards = match fact.question.scope() {
        Scope::One(on) => vec![on.board().clone()],
        Scope::Strip(strip) => (1..=SMALL).filter_map(|length| strip.board(length).ok()).collect(),
        Scope::All | Scope::Diagrams(_) => {
            sides.filter_map(|sides| Board::new(&sides).ok()).collect()
        }
    };
    for board in boards.iter().filter(|board| board.cells() <= SMALL) {
        assert!(holds(fact, board), "a claim was verified that is false on {board}: {fact:?}");
    }
}

fn holds(fact: &Fact, board: &Board) -> bool {
    let plain = Plain::new(fact, board);
    let weights = plain.weights();
    let (sat, ex) = (weights[0], weights[weights.len() - 1]);
    let value = match fact.question.command() {
        Command::Sat => sat,
        Command::Ssat => plain.ssat(),
        _ => ex,
    };
    let always = |count: &Weight| sat == ex && count.value(board) == ex as i128;
    let wins = |winner: usize| (winner == 1) == plain.first_player_wins();
    let from_empty = matches!(fact.question, Question::Game { from: None, .. });
    match &fact.conclusion {
        Conclusion::Fixed(Count::Always { count }) => always(count),
        Conclusion::Fixed(Count::Fixed { weight }) => weights == [*weight],
        Conclusion::Fixed(Count::Lengths(_) | Count::Pure {}) => sat == ex,
        Conclusion::Fixed(Count::NotFixed { .. }) => sat < ex,
        Conclusion::Extreme(extreme) => (extreme.lower..=extreme.upper).contains(&value),
        Conclusion::Spectrum(spectrum) if spectrum.undecided.is_empty() => {
            spectrum.weights == weights
        }
        Conclusion::Formulas(formulas) => {
            let small = board.sides().iter().zip(&formulas.least).any(|(side, least)| side < least);
            let value = value as i128;
            small
                || formulas.lower_bound.iter().all(|bound| bound.value(board) <= value)
                    && formulas.upper_bound.iter().all(|bound| bound.value(board) >= value)
        }
        Conclusion::Strip(Lengths::Exact { linear, .. }) => {
            let Scope::Strip(strip) = fact.question.scope() else { return false };
            let length = board.sides()[strip.axis()];
            let formula = || (linear.slope * length).checked_add_signed(linear.intercept);
            linear.values.get(length - 1).copied().or_else(formula) == Some(value)
        }
        Conclusion::Game(Ending::Length { length }) => always(length),
        Conclusion::Game(Ending::OneBoard(Outcome::Winner { winner, .. })) if from_empty => {
            wins(*winner)
        }
        Conclusion::Game(Ending::OnBoards { rules, .. }) => {
            rules.iter().filter(|rule| covers(rule, board.sides())).all(|rule| wins(rule.winner))
        }
        _ => true,
    }
}

fn covers(rule: &Rule, sides: &[usize]) -> bool {
    rule.sides.iter().zip(sides).all(|(allowed, &side)| allowed.allow(side))
        && rule.equal.is_none_or(|[first, second]| sides[first - 1] == sides[second - 1])
}

/// A small board, with each set of cells as a mask.
struct Plain {
    copies: Vec<usize>,
    available: usize,
}

impl Plain {
    fn new(fact: &Fact, board: &Board) -> Self {
        let (shape, never, mut masks) = (fact.question.shape(), Stop::default(), Vec::new());
        let mut add = |copy: &[usize]| masks.push(copy.iter().map(|cell| 1 << cell).sum());
        match shape {
            Some(shape) => shape.each_copy(&fact.patterns, &never, |_, copy| add(copy)),
            None => copies(&fact.patterns, board, &never, add),
        }
        .expect("the copies on a small board");
        let cells = (0..board.cells()).filter(|&cell| shape.is_none_or(|s| s.cells().get(cell)));
        Self { copies: masks, available: cells.map(|cell| 1 << cell).sum() }
    }

    fn matrices(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..=self.available).filter(|matrix| matrix & !self.available == 0)
    }

    /// The matrix with one more 1, in each way that makes no new copy.
    fn moves(&self, matrix: usize) -> impl Iterator<Item = usize> {
        let zeros =
            (0..SMALL).map(|cell| 1 << cell).filter(move |c| self.available & !matrix & c != 0);
        let open = move |&zero: &usize| self.copies.iter().all(|copy| copy & !matrix != zero);
        zeros.filter(open).map(move |zero| matrix | zero)
    }

    fn semisaturating(&self) -> impl Iterator<Item = usize> {
        self.matrices().filter(|&matrix| self.moves(matrix).next().is_none())
    }

    fn ssat(&self) -> usize {
        self.semisaturating().map(usize::count_ones).min().unwrap_or(0) as usize
    }

    /// The weights of the maximal matrices, in rising order.
    fn weights(&self) -> Vec<usize> {
        let avoids = |matrix: &usize| self.copies.iter().all(|copy| copy & !matrix != 0);
        let maximal = self.semisaturating().filter(avoids);
        maximal.map(|matrix| matrix.count_ones() as usize).sorted().dedup().collect()
    }

    fn first_player_wins(&self) -> bool {
        let mut wins = vec![false; self.available + 1];
        for matrix in self.matrices().rev() {
            wins[matrix] = self.moves(matrix).any(|next| !wins[next]);
        }
        wins[0]
    }
}
