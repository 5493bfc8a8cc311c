//! Lean's definitions, evaluated on small boards, against the oracle. So no theorem is vacuous.

use std::fs;

use avoidsat_kernel::matrix::{Family, Matrix};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::common::{Scratch, have, repository};
use crate::lake::{build_library, lake};
use crate::oracle;

fn written(matrix: &Matrix) -> String {
    let entries = matrix.entries().iter().map(|&entry| u8::from(entry)).collect_vec();
    format!("(Matrix.of {:?} {entries:?})", matrix.board().sides())
}

fn moves(family: &Family, matrix: &Matrix) -> Vec<Matrix> {
    let put = |cell| Matrix::from_fn(matrix.board(), |c| c == cell || matrix.get(c)).unwrap();
    let zeros = matrix.entries().iter().positions(|&entry| !entry);
    zeros.map(put).filter(|next| !oracle::contains(family, next)).collect()
}

fn mover_wins(family: &Family, matrix: &Matrix) -> bool {
    moves(family, matrix).iter().any(|next| !mover_wins(family, next))
}

/// Propositions about a matrix and its board, each with its truth.
fn facts(family: &Family, matrix: &Matrix) -> Vec<(String, bool)> {
    let patterns = format!("[{}]", family.patterns().iter().map(written).join(", "));
    let (board, m) = (matrix.board(), written(matrix));
    let (maximal, sides) = (oracle::maximal_matrices(family, board), board.sides());
    let mut facts = vec![
        (format!("{m}.weight = {}", matrix.weight()), true),
        (format!("{m}.Avoids {patterns}"), !oracle::contains(family, matrix)),
        (format!("{m}.Maximal {patterns}"), maximal.contains(matrix)),
        (format!("{}.Maximal {patterns}", written(&maximal[0])), true),
    ];
    let (sat, ex) = maximal.iter().map(Matrix::weight).minmax().into_option().unwrap();
    for weight in sat.saturating_sub(1)..=ex + 1 {
        facts.push((format!("IsEx {patterns} {sides:?} {weight}"), weight == ex));
        facts.push((format!("IsSat {patterns} {sides:?} {weight}"), weight == sat));
    }
    if board.cells() <= 6 {
        let wins = mover_wins(family, &Matrix::from_fn(board, |_| false).unwrap());
        facts.push((format!("Wins {patterns} (.zero {sides:?})"), wins));
        facts.push((format!("Loses {patterns} (.zero {sides:?})"), !wins));
    }
    facts
}

#[test]
fn the_definitions_agree_with_the_oracle() {
    if !have("lake") {
        return;
    }
    let cases = oracle::any_case(9)
        .prop_flat_map(|(family, board)| (Just(family), oracle::any_matrix(board)));
    let mut runner = TestRunner::new(oracle::seeded(1));
    let mut all = Vec::new();
    for _ in 0..40 {
        let (family, matrix) = cases.new_tree(&mut runner).unwrap().current();
        all.extend(facts(&family, &matrix));
    }
    for word in ["Avoids", "Maximal", "IsEx", "IsSat", "Wins"] {
        let truths = all.iter().filter(|fact| fact.0.contains(word)).map(|fact| fact.1);
        assert_eq!(truths.unique().count(), 2, "`{word}` is always true or always false");
    }
    let guards = all.iter().map(|(fact, truth)| format!("#guard decide ({fact}) == {truth}\n"));
    let scratch = Scratch::new();
    let file = scratch.path("Examples.lean");
    fs::write(&file, format!("import Avoidsat.Evaluate\nopen Avoidsat\n{}", guards.format("")))
        .unwrap();
    build_library();
    lake(&repository("lean"), &["env", "lean", file.to_str().unwrap()]).exits(0);
}

#[test]
fn the_rules_of_fixed_count_apply_to_concrete_patterns() {
    if !have("lake") {
        return;
    }
    build_library();
    lake(&repository("lean"), &["env", "lean", "../tests/lean/data/Rules.lean"]).exits(0);
}
