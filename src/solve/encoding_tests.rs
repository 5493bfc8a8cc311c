//! The encodings, solved and compared with brute force.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::*;

use crate::encode::*;
use crate::matrix::{Board, Family, Matrix};
use crate::oracle::{self, any_case, seeded};
use crate::solve::choices::{self, Encoding};
use crate::solve::{Incremental, Outcome, Solver, Tuning};
use crate::stop::Stop;

/// Every model of the whole formula, cut down to its matrix: a matrix with two models is listed twice.
fn models(cnf: &Cnf, board: &Board) -> Vec<Matrix> {
    let mut solver = Incremental::new(&oracle::context(), cnf, &Tuning::default()).unwrap();
    let mut found = Vec::new();
    while solver.solve(&[], None).unwrap() {
        let model = solver.model(cnf.variables());
        found.push(model.matrix(board).unwrap());
        solver.add(&(1..).zip(model.0).map(|(v, on)| if on { -v } else { v }).collect_vec());
    }
    found.into_iter().sorted().collect()
}

#[test]
fn a_raised_flag_ends_the_building_of_a_large_formula() {
    let (family, board) = ("11/11".parse().unwrap(), "40x40".parse().unwrap());
    let query =
        choices::query(&family, &board, Goal::Maximal(None), Encoding::Direct, &Stop::default())
            .unwrap();
    let flag = crate::stop::Stop::default();
    flag.raise();
    let error = query.encode(&family, &board, &flag).unwrap_err();
    assert_eq!(error.kind(), crate::ErrorKind::Stopped);
}

#[test]
fn a_deadline_ends_the_planning_and_building_of_a_formula() {
    let context = oracle::context();
    let late = context.with_stop(context.stop.within(std::time::Duration::ZERO));
    for (pattern, side, encoding) in
        [("11/11", 40, Encoding::Direct), ("111/111", 4, Encoding::Circuit)]
    {
        let (family, board) = (pattern.parse().unwrap(), Board::new(&[side, side]).unwrap());
        let query =
            choices::query(&family, &board, Goal::Maximal(None), encoding, &Stop::default())
                .unwrap();
        let error = query.encode(&family, &board, &late.stop).unwrap_err();
        assert_eq!(error.to_string(), "time ran out", "{pattern}");
    }
}

fn shuffled(mut query: Query, board: &Board, seed: u64) -> Query {
    let mut random = fastrand::Rng::with_seed(seed);
    if let Containment::Circuit(orders) = &mut query.containment {
        orders.iter_mut().flatten().for_each(|order| random.shuffle(order));
    }
    let keys = (0..board.cells()).map(|_| random.u8(..4)).collect_vec();
    query.counter = query.counter.map(|_| choices::counter_by_groups(board, |cell| keys[cell]));
    query
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn models_of_maximal_are_exactly_the_maximal_matrices((family, board) in any_case(16), seed: u64) {
        let all = oracle::maximal_matrices(&family, &board).into_iter().sorted().collect_vec();
        for encoding in [Encoding::Direct, Encoding::Circuit] {
            for weight in [None, Some(all[0].weight())] {
                let query = choices::query(&family, &board, Goal::Maximal(weight), encoding, &Stop::default()).unwrap();
                let formula = shuffled(query, &board, seed).encode(&family, &board, &Stop::default()).unwrap();
                let wanted = all.iter().filter(|m| weight.is_none_or(|w| w == m.weight()));
                prop_assert_eq!(models(&formula.cnf, &board), wanted.cloned().collect_vec());
            }
        }
    }

    #[test]
    fn weight_queries_flip_at_ex_and_sat((family, board) in any_case(16), seed: u64) {
        let weights: BTreeSet<usize> = oracle::weights(&family, &board);
        let (sat, ex) = (*weights.first().unwrap(), *weights.last().unwrap());
        let mut goals = vec![(Goal::Heavier(ex), false), (Goal::Lighter(sat), false), (Goal::Lighter(sat + 1), true)];
        goals.extend(ex.checked_sub(1).map(|below| (Goal::Heavier(below), true)));
        for (solver, encoding) in [(Solver::Cadical, Encoding::Circuit), (Solver::Varisat, Encoding::Direct)] {
            let context = crate::solve::Context { solver, ..oracle::context() };
            for &(goal, satisfiable) in &goals {
                let query = choices::query(&family, &board, goal, encoding, &Stop::default()).unwrap();
                let formula = shuffled(query, &board, seed).encode(&family, &board, &Stop::default()).unwrap();
                let outcome = context.solve("test", &formula, &Tuning::default()).unwrap();
                prop_assert_eq!(matches!(outcome, Outcome::Model(_)), satisfiable, "{:?}", goal);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_elimination_order_gives_the_blocked_cells(
        pattern in oracle::any_board(2, 4, 16).prop_flat_map(oracle::any_matrix),
        matrix in oracle::any_board(2, 7, 49).prop_flat_map(oracle::any_matrix),
        seed: u64,
    ) {
        prop_assume!(pattern.weight() > 0);
        let (family, board) = (Family::new(vec![pattern]).unwrap(), matrix.board());
        let query = choices::query(&family, board, Goal::Maximal(None), Encoding::Circuit, &Stop::default()).unwrap();
        let cells = matrix.entries().iter().map(|&one| if one { TRUE } else { FALSE }).collect_vec();
        let containment = shuffled(query, board, seed).containment;
        let blocked = containment.blocked(&mut Builder::new(&Stop::default()), &family, board, &cells).unwrap();
        let copies = oracle::placements(&family, board);
        for (cell, blocked) in blocked.into_iter().enumerate() {
            let completes = |copy: &Vec<usize>| copy.contains(&cell) && copy.iter().all(|&c| c == cell || matrix.get(c));
            prop_assert_eq!(blocked, if copies.iter().any(completes) { TRUE } else { FALSE });
        }
    }
}
