//! Random shapes and boards, in two and three dimensions, against brute force.

use std::collections::HashMap;

use avoidsat::{Answer, Board, Copies, Family, GameMethod, Matrix, Search, Shape, Verdict};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::brute::{Brute, bits, weights};

fn matrices(boards: &'static [&'static str], density: f64) -> impl Strategy<Value = Matrix> {
    select(boards).prop_flat_map(move |board| {
        let board: Board = board.parse().unwrap();
        vec(proptest::bool::weighted(density), board.sides().iter().product::<usize>())
            .prop_map(move |entries| Matrix::new(board.clone(), entries).unwrap())
    })
}

/// With a `density` of 1, the shape is a full board.
fn cases(density: f64) -> impl Strategy<Value = (Family, Shape)> {
    let on = move |patterns, boards| {
        let family = vec(matrices(patterns, 0.7).prop_filter("no 1", |p| p.weight() > 0), 1..=2);
        (family, matrices(boards, density), select(&[Copies::Anywhere, Copies::Inside][..]))
            .prop_map(|(family, cells, copies)| {
                (Family::new(family).unwrap(), Shape::new(cells, copies))
            })
    };
    prop_oneof![
        2 => on(&["1x2", "2x2", "2x3", "3x2"], &["2x5", "3x3", "3x4", "4x3"]),
        1 => on(&["1x2x2", "2x1x2", "2x2x2"], &["2x2x2", "2x2x3", "3x2x2"]),
    ]
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(15);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// The claim, once its certificate has been saved and checked again.
fn saved(answer: Answer) -> Value {
    let folder = tempfile::tempdir().unwrap();
    answer.save(&folder).unwrap();
    serde_json::from_str(&avoidsat::verify(&folder).unwrap().claim_json()).unwrap()
}

/// Asserts that the list has the value and the number of the best of these matrices, and only those.
fn assert_lists(list: Answer, all: &[u32], weight: usize) {
    let best = all.iter().filter(|matrix| matrix.count_ones() as usize == weight).collect_vec();
    assert!(list.matrices().iter().all(|matrix| best.contains(&&bits(matrix))));
    let claim = saved(list);
    assert_eq!(
        [&claim["lower"], &claim["upper"], &claim["total"]],
        [&json!(weight), &json!(weight), &json!(best.len())]
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn weights_and_lists_on_a_shape((family, shape) in cases(0.8)) {
        let brute = Brute::new(&family, &shape);
        let (maximal, semisaturating) = (brute.maximal(), brute.semisaturating());
        let all = weights(&maximal);
        let study = || Search::new().threads(1).shaped(&family, &shape).unwrap();
        let fixed = saved(study().fixed()?);
        prop_assert_eq!(&fixed["verdict"], if all.len() == 1 { "fixed" } else { "not-fixed" });
        prop_assert_eq!(&saved(study().spectrum()?)["weights"], &json!(all));
        prop_assert_eq!(study().counts()?.values().sum::<u64>(), maximal.len() as u64);
        assert_lists(study().list(&study().ex()?)?, &maximal, all[all.len() - 1]);
        assert_lists(study().list(&study().sat()?)?, &maximal, all[0]);
        assert_lists(study().list(&study().ssat()?)?, &semisaturating, weights(&semisaturating)[0]);
    }

    #[test]
    fn the_game_on_a_shape((family, shape) in cases(0.8)) {
        let brute = Brute::new(&family, &shape);
        let loses = |at, players, wait| brute.loses(at, players, wait, &mut HashMap::new());
        let mut study = Search::new().threads(1).shaped(&family, &shape)?;
        for method in [GameMethod::Auto, GameMethod::Graph, GameMethod::Table] {
            let answer = study.game(None, 2, method)?;
            prop_assert_eq!(answer.winner(), Some(if loses(0, 2, 0) { 2 } else { 1 }));
            if let Some(at) = answer.opening() {
                let cell = at.iter().zip(shape.board().sides()).fold(0, |cell, (x, side)| cell * side + x - 1);
                prop_assert!(loses(1 << cell, 2, 0));
            }
            saved(answer);
            let three = saved(study.game(None, 3, method)?);
            let stated = three.get("loser").map_or(three["can_be_made_to_lose"].clone(), |loser| json!([loser]));
            prop_assert_eq!(stated, json!((1..=3).filter(|player| loses(0, 3, player - 1)).collect_vec()));
        }
    }

    #[test]
    fn ssat_and_lists_on_a_full_board((family, shape) in cases(1.0)) {
        let (brute, board) = (Brute::new(&family, &shape), shape.board());
        let (maximal, semisaturating) = (brute.maximal(), brute.semisaturating());
        let (all, least) = (weights(&maximal), weights(&semisaturating)[0]);
        let mut study = Search::new().threads(1).study(&family);
        for (value, matrices, weight) in [
            (study.ssat(board)?, &semisaturating, least),
            (study.sat(board)?, &maximal, all[0]),
            (study.ex(board)?, &maximal, all[all.len() - 1]),
        ] {
            assert_lists(study.list(&value)?, matrices, weight);
        }
        let growth = Search::new().ssat_on_every_board(&family)?;
        prop_assert_ne!(growth.verdict(), Verdict::Unknown);
        if let [witness] = &growth.matrices()[..] && witness.board().sides().iter().zip(board.sides()).all(|(own, side)| own <= side) {
            prop_assert!(least <= witness.weight());
        }
        saved(growth);
    }
}
