//! Spoiled certificates, each rejected for its own reason.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::common::Scratch;
use crate::{decisive, move_game};

const TABLE: u8 = 0;
const MOVE: u8 = 1;
const EVERY: u8 = 2;
const SAME: u8 = 3;

fn certified(arguments: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.answer(&format!("game {arguments} --cert c"));
    scratch
}

fn defence(certificate: &mut Value) -> &mut Value {
    &mut decisive(certificate)["by"]
}

/// Puts these steps in the place of a certificate's graph.
fn rewrite(certificate: &mut Value, folder: &Path, steps: &[u8]) {
    fs::write(folder.join("steps.zst"), zstd::encode_all(steps, 1).unwrap()).unwrap();
    defence(certificate)["graph"]["steps"] = json!("steps.zst");
}

fn accepts(scratch: &Scratch, change: impl FnOnce(&mut Value, &Path)) {
    let mut certificate = scratch.certificate("c");
    change(&mut certificate, &scratch.path("c"));
    fs::write(scratch.path("c/certificate.json"), certificate.to_string()).unwrap();
    scratch.run("verify c").exits(0);
}

#[test]
fn a_swapped_winner_is_rejected_whatever_the_evidence() {
    for method in
        ["--method parity", "--method pairing", "--method graph", "--method table", "--unroll"]
    {
        let scratch = certified(&format!("10/01 --size 3 {method}"));
        scratch.rejects("c", "`winner` as 2", |c, _| c["claim"]["winner"] = json!(2));
        scratch.rejects("c", "`move`", |c, _| c["claim"]["move"] = json!([3, 3]));
        scratch.rejects("c", "`verdict`", |c, _| c["claim"]["players"] = json!(3));
        scratch.rejects("c", "not for a game of 3", |c, _| move_game(c, "players", 3));
        if method != "--method table" {
            scratch.rejects("c", "", |c, _| {
                (c["claim"]["winner"], c["claim"]["move"]) = (json!(2), Value::Null);
                decisive(c)["opening"] = Value::Null;
            });
        }
    }
}

/// Each row of the 2x2 board takes one move. Its cells are 0 1 / 2 3.
#[rustfmt::skip]
const TWO_ROWS: [u8; 22] = [
    EVERY, 4,
    0, MOVE, 2, EVERY, 0,
    1, MOVE, 2, SAME, 0,
    2, MOVE, 0, TABLE,
    3, MOVE, 0, SAME, 0, 0,
];

#[test]
fn a_graph_must_answer_every_move_with_a_legal_one() {
    let scratch = certified("11 --size 2 --method graph");
    let good = &TWO_ROWS[..21];
    accepts(&scratch, |c, folder| {
        defence(c)["graph"]["leaves"] = json!([]);
        rewrite(c, folder, good);
    });
    let changed = |index: usize, byte: u8| [&good[..index], &[byte], &good[index + 1..]].concat();
    for (steps, reason) in [
        (changed(1, 3)[..16].to_vec(), "the move (2, 2) is not answered"),
        (changed(7, 0), "the move (1, 2) is not answered"),
        (changed(1, 5), "answers illegal moves"),
        (changed(4, 1), "the reply (1, 2) is illegal"),
        (changed(4, 0), "the reply (1, 1) is illegal"),
        (changed(4, 99), "the reply number 99 is illegal"),
        (changed(11, 1), "node 1 is used before it is finished"),
        (changed(0, MOVE), "chooses a move for its opponent"),
        (changed(3, EVERY), "names no move"),
        (changed(0, 9), "unknown kind 9"),
        (good[..20].to_vec(), "cut short"),
        (TWO_ROWS.to_vec(), "goes on after its end"),
        (vec![SAME, 0, 0, 1, 2, 3], "node 0 is used before it is finished"),
        (vec![255; 9], "more than 28 bits"),
    ] {
        scratch.rejects("c", reason, |c, folder| rewrite(c, folder, &steps));
    }
    scratch.rejects("c", "missing", |c, _| defence(c)["graph"]["steps"] = json!("gone.zst"));
    scratch.rejects("c", "ends in a position it loses", |c, folder| {
        move_game(c, "size", "3x2");
        rewrite(c, folder, &[TABLE]);
    });
}

/// A graph that is one renaming onto a leaf: the top row is taken there, and the bottom row here.
fn with_leaf() -> Scratch {
    let scratch = certified("11 --from 100/000/000 --method pairing");
    accepts(&scratch, |c, folder| {
        let (leaf, step) = (c["claim"]["from"].clone(), c["steps"][0].clone());
        c["steps"].as_array_mut().unwrap().push(step);
        move_game(c, "from", "000/000/001");
        *defence(c) = json!({"graph": {"leaves": [leaf]}});
        rewrite(c, folder, &[SAME, 0, 5, 3, 4, 0, 2, 1]);
    });
    scratch
}

#[test]
fn a_false_renaming_is_rejected() {
    let scratch = with_leaf();
    for (names, reason) in [
        ([0, 1, 3, 2, 4, 5], "does not give the remainders"),
        ([0, 1, 2, 0, 1, 2], "does not match the open cells"),
        ([0, 1, 2, 3, 4, 6], "does not match the open cells"),
        ([0, 1, 2, 3, 4, 127], "does not match the open cells"),
    ] {
        scratch.rejects("c", reason, |c, folder| {
            rewrite(c, folder, &[&[SAME, 0], &names[..]].concat())
        });
    }
    // After a move it is the winner's turn, so no node fits.
    scratch.rejects("c", "another player's turn", |c, folder| {
        rewrite(c, folder, &[EVERY, 6, 0, SAME, 0, 0, 1, 2]);
    });
}

#[test]
fn a_leaf_needs_its_own_proof() {
    let scratch = with_leaf();
    for (position, reason) in [("000/000/000", "step `pairing`"), ("110/000/000", "contains")] {
        let change = |c: &mut Value| defence(c)["graph"]["leaves"][0] = json!(position);
        scratch.rejects("c", "no earlier step shows that a leaf is lost", |c, _| change(c));
        scratch.rejects("c", reason, |c, _| {
            change(c);
            c["steps"][0]["play"]["game"]["from"] = json!(position);
        });
    }
}

#[test]
fn a_pairing_must_be_an_involution_that_wins() {
    let scratch = certified("111/111 --size 4 --method pairing");
    let with = |reason: &str, partners: Vec<usize>| {
        scratch.rejects("c", reason, |c, _| defence(c)["pairing"]["partners"] = json!(partners));
    };
    with("no involution", (1..=16).map(|cell| cell % 16 + 1).collect());
    with("a partner on the board", (2..=17).collect());
    with("a partner on the board", (0..16).collect());
    with("a partner on the board", vec![2, 1]);
    with("step `pairing`", (1..=16).collect());
    scratch.rejects("c", "step `pairing`", |c, _| c["claim"]["patterns"] = json!(["11/11"]));
}

#[test]
fn an_opening_must_be_a_legal_move() {
    let scratch = certified("11 --from 100/000");
    for (opening, reason) in [
        (json!([1, 1]), "(1, 1) is not legal"),
        (json!([1, 2]), "(1, 2) is not legal"),
        (json!([3, 1]), "not on the board"),
        (json!([0, 1]), "not on the board"),
        (json!([1]), "not on the board"),
    ] {
        scratch.rejects("c", reason, |c, _| decisive(c)["opening"] = opening);
    }
    scratch.rejects("c", "contains the pattern", |c, _| move_game(c, "from", "110/000"));
    scratch.rejects("c", "a matrix is 2x3", |c, _| move_game(c, "size", "3x3"));
}

#[test]
fn a_spoiled_book_is_rejected() {
    let scratch = certified("11/11 --size 3 --unroll");
    let spoil = |reason: &str, change: fn(&mut Value)| {
        scratch.rejects("c", reason, |c, _| change(&mut defence(c)["unrolled"]));
    };
    spoil("step `unrolled`", |u| u["policy"]["book"][0]["replies"] = json!([0; 9].to_vec()));
    spoil("step `unrolled`", |u| u["rounds"] = json!(1));
    spoil("no room", |u| u["rounds"] = json!(u64::MAX));
    spoil("does not fit", |u| u["policy"]["book"][0]["replies"][1] = json!(10));
    spoil("two pages", |u| u["policy"]["book"][1] = u["policy"]["book"][0].clone());
}

#[test]
fn another_loser_is_rejected() {
    let scratch = certified("10/01 --size 3 --players 4");
    scratch.rejects("c", "`loser` as 1", |c, _| c["claim"]["loser"] = json!(1));
    for (player, reason) in [(1, "step `parity`"), (0, "no Player 0"), (5, "no Player 5")] {
        scratch.rejects("c", reason, |c, _| {
            c["claim"]["loser"] = json!(player);
            defence(c)["loser"]["player"] = json!(player);
        });
    }
}

#[test]
fn a_coalition_needs_its_own_strategy() {
    let scratch = certified("11/11 --size 3 --players 3 --method graph");
    scratch.rejects("c", "`can_be_made_to_lose`", |c, _| {
        c["claim"]["can_be_made_to_lose"] = json!([1])
    });
    let spoil = |reason: &str, change: fn(&mut Vec<Value>)| {
        scratch
            .rejects("c", reason, |c, _| change(defence(c)["coalitions"].as_array_mut().unwrap()));
    };
    spoil("Player 1: ", |fates| fates.swap(0, 1));
    spoil("Player 2: ", |fates| fates[1] = json!({"loses": fates[1]["survives"]}));
    spoil("`verdict`", |fates| fates[2] = json!("unknown"));
    spoil("must list 3 players", |fates| fates.truncate(2));
}

#[test]
fn a_rule_must_be_the_theorems_own() {
    let scratch = certified("10/01");
    scratch.rejects("c", "`length`", |c, _| c["claim"]["length"][0]["coefficient"] = json!(2));
    scratch.rejects("c", "", |c, _| c["claim"]["patterns"] = json!(["11/11"]));
    let scratch = certified("10 --size 201 --method parity");
    scratch.rejects("c", "must name an opening", |c, _| move_game(c, "size", "202x201"));
    scratch.rejects("c", "(1, 1) is not legal", |c, _| decisive(c)["opening"] = json!([1, 1]));
}
