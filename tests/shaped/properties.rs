//! Random shapes and boards, in two and three dimensions, against brute force.

use std::collections::HashMap;

use avoidsat::{
    Answer, Ask, Board, Copies, Family, Matrix, Method, Request, Search, Shape, Verdict,
};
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

fn answer(request: Request) -> Answer {
    Search::new().threads(1).answer(&request).unwrap().single().unwrap()
}

fn on_shape(question: Ask, family: &Family, shape: &Shape) -> Request {
    let (cells, copies) = (Some(shape.cells().to_string()), Some(shape.copies()));
    Request { cells, copies, ..Request::new(question, family.patterns()) }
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
        let on = |question| on_shape(question, &family, &shape);
        let list = |question| answer(Request { list: true, ..on(question) });
        let fixed = saved(answer(on(Ask::Fixed)));
        prop_assert_eq!(&fixed["verdict"], if all.len() == 1 { "fixed" } else { "not-fixed" });
        let spectrum = answer(Request { count: true, ..on(Ask::Spectrum) });
        prop_assert_eq!(spectrum.counts().unwrap().values().sum::<u64>(), maximal.len() as u64);
        prop_assert_eq!(&saved(spectrum)["weights"], &json!(all));
        assert_lists(list(Ask::Ex), &maximal, all[all.len() - 1]);
        assert_lists(list(Ask::Sat), &maximal, all[0]);
        assert_lists(list(Ask::Ssat), &semisaturating, weights(&semisaturating)[0]);
    }

    #[test]
    fn the_game_on_a_shape((family, shape) in cases(0.8)) {
        let brute = Brute::new(&family, &shape);
        let loses = |at, players, wait| brute.loses(at, players, wait, &mut HashMap::new());
        let game = |players, method| {
            answer(Request { players: Some(players), method, ..on_shape(Ask::Game, &family, &shape) })
        };
        for method in [Method::Auto, Method::Graph, Method::Table] {
            let answer = game(2, method);
            prop_assert_eq!(answer.winner(), Some(if loses(0, 2, 0) { 2 } else { 1 }));
            if let Some(at) = answer.opening() {
                let cell = at.iter().zip(shape.board().sides()).fold(0, |cell, (x, side)| cell * side + x - 1);
                prop_assert!(loses(1 << cell, 2, 0));
            }
            saved(answer);
            let three = saved(game(3, method));
            let stated = three.get("loser").map_or(three["can_be_made_to_lose"].clone(), |loser| json!([loser]));
            prop_assert_eq!(stated, json!((1..=3).filter(|player| loses(0, 3, player - 1)).collect_vec()));
        }
    }

    #[test]
    fn ssat_and_lists_on_a_full_board((family, shape) in cases(1.0)) {
        let (brute, board) = (Brute::new(&family, &shape), shape.board());
        let (maximal, semisaturating) = (brute.maximal(), brute.semisaturating());
        let (all, least) = (weights(&maximal), weights(&semisaturating)[0]);
        let request = |question| Request::new(question, family.patterns());
        for (question, matrices, weight) in [
            (Ask::Ssat, &semisaturating, least),
            (Ask::Sat, &maximal, all[0]),
            (Ask::Ex, &maximal, all[all.len() - 1]),
        ] {
            assert_lists(answer(Request { list: true, ..request(question).on(board) }), matrices, weight);
        }
        let growth = answer(request(Ask::Ssat));
        prop_assert_ne!(growth.verdict(), Verdict::Unknown);
        if let [witness] = &growth.matrices()[..] && witness.board().sides().iter().zip(board.sides()).all(|(own, side)| own <= side) {
            prop_assert!(least <= witness.weight());
        }
        saved(growth);
    }
}
