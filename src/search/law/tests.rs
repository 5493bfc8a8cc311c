use itertools::Itertools;
use proptest::prelude::*;

use super::features::{self, Breadth};
use super::guess::{Guess, Guesser};
use super::prover::Prover;
use super::samples::{self, Batch};
use crate::encode::law::{
    Blocked, Direction, Law, Lemma, Node, Part, Reach, Relation, Room, Signals, Window,
};
use crate::encode::{Formula, Lit};
use crate::error::Attempt;
use crate::matrix::{Board, Family, Matrix};
use crate::oracle::{self, any_case, seeded};
use crate::rules::law::Theorem;
use crate::search::greedy::Filler;
use crate::search::portfolio::SECOND;
use crate::solve::{Incremental, Tuning};
use crate::stop::Stop;

fn family(text: &str) -> Family {
    text.parse().unwrap()
}

fn satisfiable(formula: &Formula) -> bool {
    let mut solver =
        Incremental::new(&oracle::context(), &formula.cnf, &Tuning::default()).unwrap();
    solver.solve(&[], None).unwrap()
}

/// Signals as they are defined, by signal and cell.
fn evaluate(signals: &Signals, matrix: &Matrix) -> Vec<Vec<bool>> {
    let board = matrix.board();
    let mut values: Vec<Vec<bool>> = Vec::new();
    for node in signals.nodes() {
        let at = |cell: usize| match node {
            Node::One => matrix.get(cell),
            Node::True => true,
            Node::And(inputs) => inputs.iter().all(|&input| values[input][cell]),
            Node::Or(inputs) => inputs.iter().any(|&input| values[input][cell]),
            Node::Seen(side, input) => (0..board.sides()[side.axis()]).any(|x| {
                let mut point = board.point(cell);
                let here = std::mem::replace(&mut point[side.axis()], x);
                (if side.forwards() { x > here } else { x < here })
                    && values[*input][board.cell(&point)]
            }),
        };
        values.push((0..board.cells()).map(at).collect());
    }
    values
}

/// For a window laid on a matrix, the matrix's cell under each of the window's.
fn lay(window: &Window, board: &Board, centre: usize) -> Vec<Option<usize>> {
    let (grid, middle) = (window.grid(), window.grid().point(window.centre()));
    let under = |cell: usize| {
        let along = |a: usize| {
            let x = (board.coordinate(centre, a) + grid.coordinate(cell, a)).checked_sub(middle[a]);
            x.filter(|&x| x < board.sides()[a])
        };
        Some(board.cell(&(0..board.dimension()).map(along).collect::<Option<Vec<_>>>()?))
    };
    (0..grid.cells()).map(under).collect()
}

/// The literals that say what the window sees of a real matrix.
fn view(window: &Window, values: &[Vec<bool>], board: &Board, centre: usize) -> Vec<Lit> {
    let signed = |literal: Lit, value: bool| if value { literal } else { -literal };
    let mut literals = Vec::new();
    for (cell, under) in lay(window, board, centre).into_iter().enumerate() {
        literals.push(signed(window.on(cell), under.is_some()));
        for (signal, values) in values.iter().enumerate() {
            literals.push(signed(window.value(signal, cell), under.is_some_and(|c| values[c])));
        }
    }
    literals
}

/// "Blocked", and on top of it some signals of every kind.
fn assorted_signals(
    family: &Family,
    random: &mut fastrand::Rng,
) -> Option<(Signals, crate::encode::law::Folds, usize)> {
    let (mut signals, folds) =
        (Signals::default(), features::folds(family, &Stop::default()).unwrap()?);
    let blocked =
        Blocked::new(&mut signals, family, &folds, false, &Stop::default()).unwrap().surely;
    signals.add(Node::And(Vec::new()));
    signals.add(Node::Or(Vec::new()));
    for _ in 0..8 {
        let [a, b] = [0; 2].map(|_| random.usize(..signals.nodes().len()));
        let side = Direction::new(random.usize(..family.dimension()), random.bool());
        signals.add(
            [Node::And(vec![a, b]), Node::Or(vec![a, b]), Node::Seen(side, a), Node::Seen(side, b)]
                [random.usize(..4)]
            .clone(),
        );
    }
    Some((signals, folds, blocked))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_blocked_signal_is_the_definition(
        pattern in prop_oneof![oracle::any_board(2, 4, 16), oracle::any_board(3, 3, 12)].prop_flat_map(oracle::any_matrix),
        seed: u64,
    ) {
        let mut random = fastrand::Rng::with_seed(seed);
        // Thinned out, since a pattern whose ones form a cycle has no such signal.
        let pattern = Matrix::from_fn(pattern.board(), |cell| pattern.get(cell) && random.u8(..3) > 0).unwrap();
        let Ok(family) = Family::new(vec![pattern]) else { return Ok(()) };
        let Some((signals, _, blocked)) = assorted_signals(&family, &mut random) else { return Ok(()) };
        let board = Board::new(&family.extent().iter().map(|k| (k + random.usize(..4)).max(2) - 1).collect_vec()).unwrap();
        let matrix = Matrix::from_fn(&board, |_| random.bool()).unwrap();
        let (values, copies) = (evaluate(&signals, &matrix), oracle::placements(&family, &board));
        let batch = Batch::new([&matrix], &signals).unwrap();
        for cell in 0..board.cells() {
            let completes = |copy: &Vec<usize>| copy.contains(&cell) && copy.iter().all(|&c| c == cell || matrix.get(c));
            prop_assert_eq!(values[blocked][cell], copies.iter().any(completes));
            prop_assert!(values.iter().enumerate().all(|(s, v)| batch.values(s)[cell] == u64::from(v[cell])));
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    /// At every cell, so at borders and corners too, and on boards smaller than the pattern.
    #[test]
    fn real_maximal_matrices_satisfy_the_window((family, board) in any_case(25), seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let Some((signals, folds, _)) = assorted_signals(&family, &mut random) else { return Ok(()) };
        let d = family.dimension();
        let mut lines = || (0..d).map(|_| random.u8(1..=if d == 2 { 3 } else { 1 })).collect_vec();
        let (reach, before, after) = (Reach { before: lines(), after: lines() }, lines(), vec![0; d]);
        let step = (0..d).map(|_| random.i8(-1..=1)).collect();
        let term = crate::encode::law::Term { coefficient: random.i32(-1..=1), signal: random.usize(..signals.nodes().len()), step };
        let law = Law { room: vec![Room { coefficient: 1, before, after }], terms: vec![term] };
        let window = Window::new(&family, &signals, &folds, &law, Relation::Equal, &reach, &Stop::default()).unwrap();
        let mut solver = Incremental::new(&oracle::context(), window.cnf(), &Tuning::default()).unwrap();
        let matrix = Filler::new(&family, &board, &oracle::context().stop).unwrap().sample(&mut random);
        let values = evaluate(&signals, &matrix);
        let wrong = samples::violations(&signals, &law, std::slice::from_ref(&matrix)).unwrap();
        for centre in 0..board.cells() {
            let fails = wrong.iter().any(|(_, cells)| cells.contains(&centre));
            let mut facts = view(&window, &values, &board, centre);
            facts.push(if fails { window.law_fails() } else { -window.law_fails() });
            prop_assert!(solver.solve(&facts, None).unwrap(), "at {}", board.name(centre));
        }
    }
}

fn proved(text: &str) -> (Family, Theorem) {
    let family = family(text);
    let theorem =
        Prover::new(&oracle::context(), &family).theorem(&oracle::context()).unwrap().unwrap();
    (family, theorem)
}

fn window_of(family: &Family, theorem: &Theorem) -> Window {
    Window::new(
        family,
        &theorem.signals,
        &theorem.folds,
        &theorem.law,
        Relation::Equal,
        &theorem.window,
        &Stop::default(),
    )
    .unwrap()
}

fn lemmas_of(theorem: &Theorem) -> Vec<&Lemma> {
    theorem.stages.iter().flat_map(|stage| &stage.lemmas).collect()
}

/// Whether some formula of the theorem has a model, so that no proof of it could be accepted.
fn has_gap(family: &Family, theorem: &Theorem) -> bool {
    let (window, mut earlier) = (window_of(family, theorem), Vec::new());
    for stage in &theorem.stages {
        if satisfiable(&window.encode_stage(&earlier, &stage.lemmas, &stage.sweep).unwrap()) {
            return true;
        }
        earlier.extend(&stage.lemmas);
    }
    satisfiable(&window.encode_conclusion(&earlier).unwrap())
}

#[test]
fn proved_lemmas_are_true_of_real_matrices_wherever_the_window_assumes_them() {
    for text in ["10/01", "110/011", "010/001/100", "10/00/01"] {
        let (family, theorem) = proved(text);
        let window = window_of(&family, &theorem);
        let mut solver =
            Incremental::new(&oracle::context(), window.cnf(), &Tuning::default()).unwrap();
        for (lemma, cell) in
            lemmas_of(&theorem).into_iter().cartesian_product(0..window.grid().cells())
        {
            window.clause(lemma, cell).inspect(|clause| solver.add(clause));
        }
        solver.add(&[-window.law_fails()]);
        let mut random = fastrand::Rng::with_seed(7);
        for (h, w) in (1..=7).cartesian_product(1..=7) {
            let board = Board::new(&[h, w]).unwrap();
            let values = evaluate(
                &theorem.signals,
                &Filler::new(&family, &board, &oracle::context().stop).unwrap().sample(&mut random),
            );
            for centre in 0..board.cells() {
                assert!(
                    solver.solve(&view(&window, &values, &board, centre), None).unwrap(),
                    "{text} on {board}"
                );
            }
        }
    }
}

#[test]
fn a_proof_needs_each_of_its_lemmas_stages_and_sweeps() {
    let (family, theorem) = proved("101/010");
    assert!(!has_gap(&family, &theorem) && theorem.stages.len() > 1);
    for (index, stage) in theorem.stages.iter().enumerate() {
        for lemma in 0..stage.lemmas.len() {
            let mut spoiled = theorem.clone();
            spoiled.stages[index].lemmas.remove(lemma);
            assert!(has_gap(&family, &spoiled), "lemma {lemma} of stage {index} is spare");
        }
        let mut spoiled = theorem.clone();
        spoiled.stages[index].sweep =
            stage.sweep.iter().map(|d| Direction::new(d.axis(), !d.forwards())).collect();
        assert!(has_gap(&family, &spoiled), "stage {index} holds under the opposite sweep");
    }
    let mut merged = theorem.clone();
    let later = merged.stages.pop().unwrap().lemmas;
    merged.stages[0].lemmas.extend(later);
    assert!(has_gap(&family, &merged), "a lemma holds before its stage");
}

/// Each of these is true away from one border, where its induction must fail under every sweep.
#[test]
fn a_lemma_that_is_false_only_at_a_border_has_no_proof() {
    let (family, mut theorem) = proved("10/01");
    let rooms = Direction::all(2).map(|side| theorem.signals.room(side, 1)).collect_vec();
    let window = window_of(&family, &theorem);
    for (room, sweep) in rooms.into_iter().cartesian_product(Direction::all(2).permutations(2)) {
        let lemma = vec![Part { at: vec![0, 0], holds: vec![room], fails: Vec::new() }];
        match window.encode_stage(&lemmas_of(&theorem), &[lemma], &sweep) {
            Ok(formula) => assert!(satisfiable(&formula)),
            Err(error) => assert!(sweep[0].axis() == sweep[1].axis(), "{error}"),
        }
    }
}

/// Adds 1 to the law at just the cells that lie on all these borders.
fn wrong_at(law: &Law, borders: &[Direction], dimension: usize) -> Law {
    let mut law = law.clone();
    for sides in borders.iter().powerset() {
        let margins = |forwards| {
            (0..dimension).map(|a| sides.contains(&&Direction::new(a, forwards)).into()).collect()
        };
        let coefficient = if sides.len() % 2 == 0 { 1 } else { -1 };
        law.room.push(Room { coefficient, before: margins(false), after: margins(true) });
    }
    law
}

#[test]
fn a_law_that_is_wrong_at_one_border_or_corner_has_no_proof() {
    for text in ["10/01", "101/010", "10/00//00/01"] {
        let (family, theorem) = proved(text);
        let board = Board::new(&vec![4; family.dimension()]).unwrap();
        let blocking = crate::encode::law::Blocking::Folds(theorem.folds.clone());
        // Opposite borders meet on boards that are one line thick.
        for borders in Direction::all(family.dimension()).powerset() {
            let law = wrong_at(&theorem.law, &borders, family.dimension());
            let on_board = law
                .encode_on_board(&theorem.signals, &blocking, &family, &board, &Stop::default())
                .unwrap();
            assert_eq!(satisfiable(&on_board), borders.iter().map(|side| side.axis()).all_unique());
            let spoiled = Theorem { law, ..theorem.clone() };
            let conclusion = window_of(&family, &spoiled).encode_conclusion(&lemmas_of(&spoiled));
            assert!(satisfiable(&conclusion.unwrap()), "{text} at {borders:?}");
        }
    }
}

#[test]
fn a_plausible_false_law_is_not_proved() {
    let (family, context) = (family("1100/0110/0011"), oracle::context());
    let mut random = context.random();
    let mut samples = samples::draw(&family, 32, &mut random, &context.stop).unwrap();
    samples.retain(|matrix| family.frame_weight(matrix.board()) == Some(matrix.weight()));
    let mut guesser = Guesser::new(&family, Breadth::Regions, &context.stop).unwrap();
    let guess: Guess = guesser.guess(&samples, &mut random, &context.stop).unwrap().unwrap();
    let mut prover = Prover::believing(&family, guess, samples);
    assert!(prover.on_board(&context, &"5x6".parse().unwrap()).unwrap().is_none());
    // Being stopped is as good as failing: what matters is that no theorem comes back.
    let context = context.with_budget(2 * SECOND);
    assert!(prover.theorem(&context).unless_stopped().unwrap().flatten().is_none());
}

#[test]
fn without_the_counterexample_search_no_theorem_is_found_for_unfixed_patterns() {
    for text in ["1010/0101", "1100/0110/0011", "110/101"] {
        let (family, context) = (family(text), oracle::context());
        let context = context.with_budget(2 * SECOND);
        assert!(
            Prover::new(&context, &family)
                .theorem(&context)
                .unless_stopped()
                .unwrap()
                .flatten()
                .is_none()
        );
    }
}

#[test]
fn looking_for_the_folds_of_a_large_pattern_can_be_stopped() {
    let (family, stop) = (family(&["111111111111"; 12].join("/")), Stop::default());
    assert!(features::folds(&family, &stop).unwrap().is_none());
    stop.raise();
    let stopped = features::folds(&family, &stop).unwrap_err();
    assert_eq!(stopped.kind(), crate::error::ErrorKind::Stopped);
}
