//! The formula that the boards of an `unknown` suggest. It is no part of the claim.

use itertools::Itertools;

use super::Statement;
use crate::claim::fixed::FixedBoard;
use crate::encode::law::Weight;
use crate::matrix::Board;
use crate::report::formula;
use crate::report::words::boards_from;

impl Statement<'_> {
    pub(super) fn conjecture(&mut self, boards: &[FixedBoard]) {
        let (formula, place) = match self.fact.patterns.single() {
            _ if boards.is_empty() => return,
            // Its frame has this weight, so no other is possible.
            Some(pattern) => {
                (formula::on_every_board(&Weight::less_boxes(pattern.board().sides())), None)
            }
            None => {
                let Some((least, weight)) = fitted(boards) else { return };
                (formula::simplest(&weight, least.sides()), Some(boards_from(least.sides())))
            }
        };
        let place = place.unwrap_or("on every board".into());
        self.text("conjecture", &format!("${formula}$"));
        self.remarks.push(format!("conjecture, not proved: {place} the weight is ${formula}$"));
    }
}

/// A formula that is linear in each side, and gives the weights from some board on. Twice as many
/// boards must agree with it as it takes to determine it, and each axis must be the longest in one
/// of them: where all are wider than high, min(h, w) looks like h.
fn fitted(boards: &[FixedBoard]) -> Option<(&Board, Weight)> {
    boards.iter().map(|board| &board.size).find_map(|least| {
        let weight = through(boards, least)?;
        let later = boards.iter().filter(|board| least.fits_in(&board.size)).collect_vec();
        let agrees = later.iter().all(|board| weight.value(&board.size) == board.weight as i128);
        let longest = later.iter().filter_map(|board| {
            board
                .size
                .sides()
                .iter()
                .enumerate()
                .max_set_by_key(|side| side.1)
                .into_iter()
                .exactly_one()
                .ok()
        });
        let varied = longest.unique_by(|side| side.0).count() == least.dimension();
        (agrees && varied && later.len() >= 2 << least.dimension()).then_some((least, weight))
    })
}

/// The formula through the boards that are at most one longer than `least` on each axis.
fn through(boards: &[FixedBoard], least: &Board) -> Option<Weight> {
    let dimension = least.dimension();
    let mut terms = Vec::new();
    // On an axis, side - least picks out the longer board, and 1 - (side - least) the shorter.
    for longer in (0..dimension).map(|_| 0..2).multi_cartesian_product() {
        let sides = least.sides().iter().zip(&longer).map(|(side, more)| side + more).collect_vec();
        let weight = boards.iter().find(|board| board.size.sides() == sides)?.weight as i64;
        let factors = least.sides().iter().zip(&longer).map(|(&side, &more)| match more {
            0 => vec![(side - 1, 1), (side, -2)],
            _ => vec![(side, 1)],
        });
        terms.extend(factors.multi_cartesian_product().map(|factors| {
            let (margins, signs): (Vec<_>, Vec<i64>) = factors.into_iter().unzip();
            (margins, weight * signs.iter().product::<i64>())
        }));
    }
    Some(Weight::new(dimension, terms))
}

#[test]
fn a_formula_is_suggested_only_if_the_boards_agree_with_it() {
    let boards = |weight: fn(usize, usize) -> usize| {
        let board =
            |(h, w)| FixedBoard { size: Board::new(&[h, w]).unwrap(), weight: weight(h, w) };
        (1..=5).cartesian_product(1..=5).map(board).collect_vec()
    };
    let linear = boards(|h, w| if h == 1 { w } else { 2 * h + 3 * w - 4 });
    let (least, weight) = fitted(&linear).unwrap();
    assert_eq!((least.sides(), weight.value(&"20x30".parse().unwrap())), (&[2, 1][..], 126));
    assert!(fitted(&boards(|h, w| h * w / 2)).is_none());
    let wide = (1..=4)
        .cartesian_product(4..=9)
        .map(|(h, w)| FixedBoard { size: Board::new(&[h, w]).unwrap(), weight: h.min(w) });
    assert!(fitted(&wide.collect_vec()).is_none());
}
