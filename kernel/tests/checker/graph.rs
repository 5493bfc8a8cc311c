//! Strategy graphs, written byte by byte.

use std::fs;

use serde_json::json;

use avoidsat_kernel::ErrorKind::{Limit, Rejected};
use avoidsat_kernel::scan::game::step;

use avoidsat_kernel::matrix::Matrix;

use crate::game::{defended, parity};
use crate::support::*;

const TABLE: u8 = step::TABLE as u8;
const MOVE: u8 = step::MOVE as u8;
const EVERY: u8 = step::EVERY as u8;
const SAME: u8 = step::SAME as u8;
const SPLIT: u8 = step::SPLIT as u8;

const STEPS: &str = "/steps/0/play/by/graph/steps";

/// For `111` on three cells. Each first move is answered by another kind of step.
const ANSWERS: [u8; 14] = [EVERY, 3, 0, MOVE, 1, EVERY, 0, 1, MOVE, 0, SAME, 0, 2, TABLE];

pub fn answered() -> Case {
    defended(&[], "1x3", json!({"graph": {"steps": attach(&ANSWERS)}}))
}

#[test]
fn each_fault_of_a_walk_is_named() {
    let good = answered();
    // The good steps as far as this one, and then others.
    let cases: [(usize, &[u8], &str); 12] = [
        (14, &[TABLE], "the strategy goes on after its end"),
        (13, &[], "the strategy is cut short"),
        (0, &[128, 128, 128, 128, 0], "more than 28 bits"),
        (0, &[99], "a step of the unknown kind 99"),
        (0, &[MOVE, 0], "chooses a move for its opponent"),
        (3, &[EVERY], "names no move when it is its turn"),
        (4, &[0], "the reply (1, 1) is illegal"),
        (4, &[100], "the reply number 100 is illegal"),
        (7, &[2], "the move (1, 2) is not answered"),
        (6, &[1], "the strategy answers illegal moves"),
        (11, &[1], "node 1 is used before it is finished"),
        (8, &[SAME, 0, 0, 0], "at node 0 it is another player's turn"),
    ];
    for (kept, rest, reason) in cases {
        good.set(STEPS, attach(&[&ANSWERS[..kept], rest].concat())).rejected(reason);
    }
    let too_few = [&[EVERY, 2], &ANSWERS[2..]].concat();
    good.set(STEPS, attach(&too_few)).rejected("the move (1, 3) is not answered");

    let folder = good.write();
    fs::write(folder.path().join(attach(&ANSWERS)), "not compressed").unwrap();
    assert_fails(verify(folder.path(), &never()), Rejected, "the strategy cannot be read");
}

#[test]
fn a_table_must_favour_the_strategy() {
    let good = answered().set(STEPS, attach(&[TABLE])).accepted();
    for pattern in ["11", "1111"] {
        good.set("/claim/patterns/0", pattern).rejected("the strategy ends in a position it loses");
    }
}

#[test]
fn a_renaming_must_lead_to_the_same_game_and_a_leaf_must_be_lost() {
    let (leaves, steps) = (["0000", "100/100", "00000"], attach(&[SAME, 0, 3, 2, 1, 0]));
    let lost = leaves.map(|at| {
        let game = json!({"on": parse::<Matrix>(at).board(), "from": at, "players": 2});
        json!({"play": {"game": game, "by": {"parity": parity("111", at, 2, 0)}}})
    });
    let good = defended(&lost, "1x4", json!({"graph": {"leaves": leaves, "steps": steps}}));
    let (cells, remainders) = ("does not match the open cells", "does not give the remainders");
    for (steps, reason) in [
        ([SAME, 0, 3, 2, 1, 1], cells),
        ([SAME, 0, 3, 2, 1, 100], cells),
        ([SAME, 2, 3, 2, 1, 0], cells),
        ([SAME, 1, 3, 2, 1, 0], remainders),
    ] {
        good.set("/steps/3/play/by/graph/steps", attach(&steps)).rejected(reason);
    }
    good.renamed("100/100", "111/100").rejected("step 2: a matrix contains the pattern");
    good.renamed("100/100", "110/100").rejected("step 2: step `parity`: proof step");
    good.without("/steps/1").rejected("no earlier step shows that a leaf is lost");
    // The player to move wins this one.
    let won = good.set("/steps/1/play/by", "table").renamed("100/100", "110/100");
    won.rejected("no earlier step shows that a leaf is lost");
}

/// For `111`, each row of three cells is a part of the value 0.
#[test]
fn a_part_must_have_the_value_that_replaces_it() {
    let steps = |steps: &[u8]| json!({"graph": {"steps": attach(steps)}});
    let good = defended(&[], "2x3", steps(&[SPLIT, 4, 0, TABLE, TABLE]));
    for (steps, reason) in [
        (&[SPLIT, 6, 0, TABLE, TABLE][..], "is in no part"),
        (&[SPLIT, 4, 4, TABLE, TABLE], "exceeds the part's length"),
        (&[SPLIT, 4, 1, TABLE, TABLE], "ends in a position it loses"),
        (&[SPLIT, 4, 2, TABLE, TABLE], "ends in a position it loses"),
        (&[SPLIT, 0, 1, EVERY, 3, 0, TABLE], "ends in a position it loses"),
        (
            &[SPLIT, 0, 0, EVERY, 3, 0, TABLE, 1, TABLE, 2, TABLE, SPLIT, 3, 1, SAME, 0, 0, 1, 2],
            "has another heap",
        ),
    ] {
        good.set(STEPS, attach(steps)).rejected(reason);
    }
}

#[test]
fn a_strategy_that_is_too_deep_is_refused_on_a_small_stack() {
    let good = defended(&[], "2x3", json!({"graph": {"steps": attach(&[TABLE])}}));
    // So many cells take the widest sets, and so the largest frames.
    let deep = good.renamed("2x3", "65x3").set(STEPS, attach(&[SPLIT, 0, 0].repeat(1100)));
    let small = std::thread::Builder::new().stack_size(1 << 20);
    small.spawn(move || deep.fails(Limit, "over 1024 steps deep")).unwrap().join().unwrap();
}
