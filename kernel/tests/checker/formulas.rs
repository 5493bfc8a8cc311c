//! ex and sat on every board: inequalities, stretchable matrices, and the formulas drawn from them.

use std::num::NonZeroU16;

use itertools::Itertools;
use proptest::prelude::*;
use serde_json::{Value, json};

use avoidsat_kernel::encode::law::{Blocked, Lemma, Node, Relation, Signals, Weight, Window};
use avoidsat_kernel::matrix::{Board, Matrix, Objective};
use avoidsat_kernel::rules::Summed;
use avoidsat_kernel::rules::stretchable::{self, Stretchable};

use crate::common::oracle;
use crate::fixed::{rows, theorem};
use crate::support::*;

/// The law of `11`, with so much more on its right side at the top left corner.
fn rooms(slack: i32) -> Value {
    let corner = [(1, [0, 0]), (-1, [1, 0]), (-1, [0, 1]), (1, [1, 1])];
    let room =
        |(sign, before)| json!({"coefficient": sign * slack, "before": before, "after": [0, 0]});
    theorem()["law"]["room"].as_array().unwrap().iter().cloned().chain(corner.map(room)).collect()
}

fn inequality(side: &str, slack: i32) -> Value {
    let (mut proof, entry) = (theorem(), json!({side: 1}));
    proof["law"]["room"] = rooms(slack);
    let (signals, folds) = (typed(&proof["signals"]), typed(&proof["folds"]));
    let (law, reach) = (typed(&proof["law"]), typed(&proof["window"]));
    let window = Window::new(&parse("11"), &signals, &folds, &law, typed(&entry), &reach, &never());
    let (window, stage) = (window.unwrap(), &mut proof["stages"][0]);
    let lemmas: Vec<Lemma> = typed(&stage["lemmas"]);
    stage["refutation"] = refutation(window.encode_stage(&[], &lemmas, &typed(&stage["sweep"])));
    proof["conclusion"] = refutation(window.encode_conclusion(&[&lemmas[0]]));
    json!({"inequality": {"entry": entry, "proof": proof}})
}

/// `h + constant`, for all sides.
fn height_plus(constant: i64) -> Value {
    let terms =
        [([0, 0], 1 + constant), ([0, 1], -1 - constant), ([1, 0], -constant), ([1, 1], constant)];
    json!(Weight::new(2, terms.map(|(margins, coefficient)| (margins.to_vec(), coefficient))))
}

fn bounded(command: &str, [lower, upper]: [i64; 2], theorem: Value) -> Case {
    Case::good(
        json!({"command": command, "patterns": ["11"], "size": "all",
            "verdict": if lower == upper { "exact" } else { "unknown" },
            "lower_bound": height_plus(lower), "upper_bound": height_plus(upper), "least": [1, 1]}),
        json!([theorem, {"frame": {}}]),
    )
}

#[test]
fn an_inequality_is_rejected_if_it_is_turned_round_or_wrong_at_one_corner() {
    let law = "/steps/0/inequality";
    for (good, other, slack) in [
        (bounded("ex", [0, 1], inequality("at-most", 1)), "at-least", -1),
        (bounded("sat", [-1, 0], inequality("at-least", -1)), "at-most", 1),
    ] {
        good.set(&format!("{law}/entry"), json!({other: 1})).rejected("step `");
        good.set(&format!("{law}/proof/law/room"), rooms(slack)).rejected("step `");
        good.set("/claim/verdict", "exact").rejected("the claim gives `verdict`");
        good.without(&format!("{law}/proof/stages/0")).rejected("-law`");
    }
}

#[test]
fn a_false_inequality_has_no_proof_at_all() {
    for (side, slack) in [("at-most", -1), ("at-least", 1)] {
        let panic = std::panic::catch_unwind(|| inequality(side, slack)).unwrap_err();
        assert_eq!(panic.downcast_ref::<String>().unwrap(), "the formula has a model");
    }
}

#[test]
fn an_inequality_bounds_only_its_own_side() {
    let good = bounded("ex", [0, 0], inequality("at-most", 0));
    assert_eq!(good.get("/claim/upper_bound"), rows());
    good.set("/claim/command", "sat").rejected("the claim gives `verdict`");
    good.set("/claim/command", "spectrum").rejected("about one board");
    good.set("/claim/least", [0, 1]).rejected("the claim gives `least`");
    // Of two laws, the better counts.
    let _ = good.and(inequality("at-most", 1)).accepted();
    let entry = "/steps/0/inequality/entry";
    good.set(entry, json!({"at-most": 2})).rejected("step `upper-");
    for malformed in [json!({"at-most": 0}), json!("equal")] {
        assert!(good.set(entry, malformed).verify(&never()).is_err());
    }
}

#[test]
fn only_an_upper_bound_carries_over_and_only_from_a_larger_pattern() {
    let larger = "/steps/0/inequality/larger";
    let good = bounded("ex", [0, 0], inequality("at-most", 0)).set(larger, ["11"]).accepted();
    let family = good.set("/claim/patterns", ["111", "11"]).set("/claim/verdict", "unknown");
    family.rejected("only a single pattern has a frame");
    family.without("/steps/1").without("/claim/lower_bound").accepted();
    good.set("/claim/patterns", ["111"]).rejected("11 contains none of the claim's");
    let lower = bounded("sat", [0, 0], inequality("at-least", 0));
    lower.set(larger, ["11"]).rejected("only an upper bound carries over");
}

pub fn stretched_sat() -> Case {
    let matrix = json!({"matrix": "0011/1101/0011/1011/1011", "lines": [2, 1]});
    Case::good(
        json!({"command": "sat", "patterns": ["110/001/010"], "size": "100x1000",
            "verdict": "unknown", "lower": 0, "upper": 1199, "matrices": []}),
        json!([{"stretchable": matrix}, {"frame": {}}]),
    )
}

#[test]
fn a_stretchable_matrix_is_maximal_and_still_avoids_when_stretched() {
    let (good, at) = (stretched_sat(), |key: &str| format!("/steps/0/stretchable/{key}"));
    good.set(&at("lines"), [1, 1]).rejected("stretched to 7x6: a matrix contains the pattern");
    good.set(&at("matrix"), "0010/1101/0011/1011/1011").rejected("not maximal");
    good.set(&at("matrix"), "1111/1101/0011/1011/1011").rejected("contains the pattern");
    for lines in [json!([5, 1]), json!([2]), json!([2, 1, 0])] {
        good.set(&at("lines"), lines).rejected("one of its lines marked on each axis");
    }
    // Where it does not fit, the frame is all there is.
    let thin = good.set("/claim/size", "4x1000");
    thin.set("/claim/upper", 1007).rejected("the evidence shows 2004");
}

/// Each signal at each cell, by the definitions.
fn evaluate(signals: &Signals, matrix: &Matrix) -> Vec<Vec<bool>> {
    let (board, mut values) = (matrix.board(), Vec::<Vec<bool>>::new());
    for node in signals.nodes() {
        let at = |cell: usize| match node {
            Node::One => matrix.get(cell),
            Node::True | Node::And(_) => node.inputs().iter().all(|&i| values[i][cell]),
            Node::Or(inputs) => inputs.iter().any(|&i| values[i][cell]),
            &Node::Seen(side, input) => (0..board.cells()).any(|other| {
                let pairs = board.point(other).into_iter().zip(board.point(cell)).enumerate();
                let way = |axis| if axis == side.axis() { side.sign() } else { 0 };
                values[input][other]
                    && pairs.into_iter().all(|(a, (x, y))| x.cmp(&y) as isize == way(a))
            }),
        };
        values.push((0..board.cells()).map(at).collect());
    }
    values
}

proptest! {
    #![proptest_config(oracle::seeded(300))]

    #[test]
    fn any_folds_enclose_blocked((family, board) in oracle::any_case(30), seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut folds = folds_in_order(&family);
        folds.iter_mut().flatten().for_each(|sides| random.shuffle(sides));
        let mut signals = Signals::default();
        let Blocked { surely, possibly } = Blocked::new(&mut signals, &family, &folds, true, &never()).unwrap();
        let matrix = Matrix::from_fn(&board, |_| random.u8(..5) < 3).unwrap();
        let (values, copies) = (evaluate(&signals, &matrix), oracle::placements(&family, &board));
        for (cell, (&sure, &possible)) in values[surely].iter().zip(&values[possibly]).enumerate() {
            let mut through = copies.iter().filter(|copy| copy.contains(&cell));
            let blocked = through.any(|copy| copy.iter().all(|&c| c == cell || matrix.get(c)));
            prop_assert!(sure <= blocked && blocked <= possible);
        }
    }

    #[test]
    fn what_is_accepted_as_stretchable_is_maximal_on_larger_boards(
        family in oracle::any_family(2), board in oracle::any_board(2, 4, 12), seed: u64,
    ) {
        let mut random = fastrand::Rng::with_seed(seed);
        let matrix = random.choice(oracle::maximal_matrices(&family, &board)).unwrap();
        let longer = Board::new(&board.sides().iter().map(|n| n + 4).collect_vec()).unwrap();
        let copies = oracle::placements(&family, &longer);
        for lines in (0..board.cells()).map(|cell| board.point(cell)) {
            let stretchable = Stretchable { matrix: matrix.clone(), lines };
            let long = stretchable::stretched(&stretchable, &longer).unwrap();
            let zeros = |copy: &Vec<usize>| copy.iter().copied().filter(|&c| !long.get(c)).collect_vec();
            let gaps = copies.iter().map(zeros).collect_vec();
            let accepted = proved(&family, [json!({"stretchable": stretchable})]);
            prop_assert_eq!(accepted.is_ok(), gaps.iter().all(|gap| !gap.is_empty()));
            if let Ok(known) = accepted {
                let attained = known.steps()[0].lemma().attained().unwrap();
                prop_assert!((0..longer.cells()).all(|c| long.get(c) || gaps.contains(&vec![c])));
                prop_assert_eq!(attained.weight.on(&longer).unwrap(), long.weight());
            }
        }
    }

    #[test]
    fn rounding_never_strengthens_a_bound(
        terms in prop::collection::vec((prop::collection::vec(0..4usize, 3), -9..9i64), 0..6),
        scale in 1..5u16, upper: bool, more in prop::collection::vec(0..5usize, 3),
    ) {
        let (sum, whole) = (Weight::new(3, terms), NonZeroU16::new(scale).unwrap());
        let least = sum.margins().into_iter().map(|side| side.max(1)).collect_vec();
        let board = Board::new(&least.iter().zip(more).map(|(a, b)| a + b).collect_vec()).unwrap();
        let exact = sum.value(&board) as f64 / f64::from(scale);
        let relation = if upper { Relation::AtMost(whole) } else { Relation::AtLeast(whole) };
        let objective = if upper { Objective::Ex } else { Objective::Sat };
        let rounded = Summed { objective, relation, sum }.rounded(&Board::new(&least).unwrap()).unwrap();
        let rounded = rounded.value(&board) as f64;
        let weaker = if upper { rounded >= exact.floor() } else { rounded <= exact.ceil() };
        prop_assert!(weaker && (scale > 1 || rounded == exact));
    }
}
