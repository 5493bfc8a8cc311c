//! Rules for random families, and the argument behind them, against plain oracles on small boards.

use avoidsat::{Ask, Board, Family, Matrix, Method, Request, Search};
use avoidsat_kernel::encode::game::{Axis, Partners, Scheme, Uniform};
use fastrand::Rng;
use itertools::Itertools;
use serde_json::Value;

use crate::common::Scratch;
use crate::minimax::Minimax;

fn boards(dimension: usize, cells: usize) -> Vec<Board> {
    let all = (0..dimension).map(|_| 1..=cells).multi_cartesian_product();
    all.filter(|s| s.iter().product::<usize>() <= cells).map(|s| Board::new(&s).unwrap()).collect()
}

/// One or two patterns, which may have empty lines.
fn family(random: &mut Rng, shapes: &[&str]) -> Family {
    let count = if random.usize(..4) == 0 { 2 } else { 1 };
    let pattern = || {
        let board: Board = shapes[random.usize(..shapes.len())].parse().unwrap();
        let entries = (0..board.cells()).map(|_| random.f64() < 0.7).collect();
        Matrix::new(board, entries).unwrap()
    };
    Family::new(std::iter::repeat_with(pattern).filter(|p| p.weight() > 0).take(count).collect())
        .unwrap()
}

fn winner(family: &Family, board: &Board) -> u64 {
    if Minimax::new(family.patterns(), board).loses(0, 2, 0) { 2 } else { 1 }
}

/// The winners that an answer's `rules` name for a board, read as the manual says.
fn winners(answer: &Value, board: &Board) -> Vec<u64> {
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let allows = |(allowed, &side): (&Value, &usize)| {
        (0..=side).any(|k| number(&allowed["least"]) + k * number(&allowed["step"]) == side)
    };
    let covers = |rule: &&Value| {
        let equal = rule["equal"].as_array().into_iter().flatten();
        rule["sides"].as_array().unwrap().iter().zip(board.sides()).all(allows)
            && equal.map(|axis| board.sides()[number(axis) - 1]).all_equal()
    };
    let rules = answer["rules"].as_array().unwrap().iter();
    rules.filter(covers).map(|rule| rule["winner"].as_u64().unwrap()).collect()
}

#[test]
fn every_rule_agrees_with_minimax_on_all_small_boards_that_it_covers() {
    let (mut random, mut compared) = (Rng::with_seed(12), [0; 2]);
    for round in 0..60 {
        let family = match round % 6 {
            0 => family(&mut random, &["1x1x2", "1x1x3", "1x2x2", "2x1x2"]),
            _ => family(&mut random, &["1x2", "1x3", "3x1", "1x4", "2x2", "2x3", "3x2", "3x3"]),
        };
        let request =
            Request { method: Method::Pairing, ..Request::new(Ask::Game, family.patterns()) };
        let answer = Search::new().answer(&request).unwrap().single().unwrap();
        let answer: Value = serde_json::from_str(&answer.json()).unwrap();
        for board in boards(family.dimension(), 12) {
            let named = winners(&answer, &board);
            assert!(!named.is_empty() || answer["verdict"] == "unknown", "{family} on {board}");
            if let Some(&first) = named.first() {
                let winner = winner(&family, &board);
                assert!(named.iter().all(|&named| named == winner), "{family} on {board}");
                compared[first as usize - 1] += 1;
            }
        }
    }
    assert!(compared[0] >= 30 && compared[1] >= 300, "too few rules were found: {compared:?}");
}

#[test]
fn the_rules_from_fixed_count_name_one_winner_on_each_board_and_the_right_one() {
    let scratch = Scratch::new();
    for pattern in ["1", "11", "1111", "10/01", "11/10", "101/010", "10/00", "10/00//00/01"] {
        let (answer, family) =
            (scratch.answer(&format!("game {pattern}")), pattern.parse::<Family>().unwrap());
        for board in boards(family.dimension(), 12) {
            assert_eq!(winners(&answer, &board), [winner(&family, &board)], "{pattern} on {board}");
        }
    }
}

/// Any well-formed pairing in two dimensions, named or not.
fn scheme(random: &mut Rng) -> Option<Scheme> {
    let mut axis = || {
        let [first, centre, last, facing, least] =
            [(); 5].map(|()| u8::from(random.usize(..4) == 0));
        let least = least + u8::from(first + centre + last == 0);
        Axis { first, block: random.u8(..3), centre, facing, last, least }
    };
    let mut axes = vec![axis(), axis()];
    let exchanged = (random.usize(..4) == 0).then_some([1, 2]);
    axes[1] = axes[usize::from(exchanged.is_none())];
    let template = Board::new(&[axes[0].side(1), axes[1].side(1)]).ok()?;
    let blocks = |cell: usize| [0, 1].map(|a| axes[a].repeats(template.coordinate(cell, a)));
    let (mut partners, mut free) =
        ((1..=template.cells()).collect_vec(), (0..template.cells()).collect_vec());
    random.shuffle(&mut free);
    while let Some(cell) = free.pop() {
        let [row, column] = blocks(cell);
        let wanted = if exchanged.is_some() { [column, row] } else { [row, column] };
        if let Some(index) = free.iter().position(|&other| blocks(other) == wanted) {
            partners.swap(cell, free.remove(index));
        }
    }
    let alone = (0..template.cells()).find(|&c| partners[c] == c + 1 && blocks(c) == [false; 2]);
    let opening = alone.map(|cell| template.position(cell));
    Scheme::new(Uniform { axes, exchanged, partners: Partners(partners), opening }).ok()
}

/// By trying every move in every position that respects the pairing.
fn fails(family: &Family, scheme: &Scheme, board: &Board) -> bool {
    let (minimax, laid) = (Minimax::new(family.patterns(), board), scheme.on(board).unwrap());
    let partners = (0..board.cells()).map(|cell| laid.partner(cell)).collect_vec();
    assert!((0..board.cells()).all(|cell| partners[partners[cell]] == cell), "{scheme:?}");
    if laid.opening().is_some_and(|cell| !minimax.is_legal(0, cell)) {
        return true;
    }
    let mut positions = vec![laid.opening().map_or(0, |cell| 1 << cell)];
    let mut seen = std::collections::HashSet::new();
    while let Some(position) = positions.pop() {
        for cell in (0..board.cells()).filter(|&cell| minimax.is_legal(position, cell)) {
            if !minimax.is_legal(position | 1 << cell, partners[cell]) {
                return true;
            }
            positions.extend(
                Some(position | 1 << cell | 1 << partners[cell]).filter(|&p| seen.insert(p)),
            );
        }
    }
    false
}

#[test]
fn a_pairing_that_fails_on_a_board_fails_on_a_small_board_within_it() {
    let (mut random, all, mut reduced, mut late) = (Rng::with_seed(5), boards(2, 18), 0, 0);
    for _ in 0..1500 {
        let family = family(&mut random, &["1x2", "2x1", "1x3", "3x1", "2x2", "2x3"]);
        let Some(scheme) = scheme(&mut random) else { continue };
        let small = scheme.small_boards(&family).unwrap().map(Result::unwrap).collect_vec();
        let of_the_kind = all.iter().filter(|board| scheme.on(board).is_some());
        let (failing, holding): (Vec<_>, Vec<_>) =
            of_the_kind.partition(|board| fails(&family, &scheme, board));
        for board in failing.iter().filter(|board| !small.contains(board)) {
            let within = |other: &&Board| small.contains(other) && other.fits_in(board);
            assert!(failing.iter().any(within), "{family} on {board}: {scheme:?}");
            reduced += 1;
            late += usize::from(!holding.is_empty());
        }
    }
    assert!(reduced >= 1000 && late >= 300, "{reduced} failures, {late} after a success");
}
