//! Grundy values, and all winning moves.

use serde_json::json;

use crate::common::Scratch;

#[test]
fn the_moves_are_drawn_and_the_values_tabled() {
    let scratch = Scratch::new();
    let text = scratch.run("game 11/11 --size 3 --grundy").exits(0).stdout;
    assert!(text.contains("o marks a winning move") && text.contains("o o o"), "{text}");
    let table = scratch.run("game 11 --size 1..3x2 --grundy --table csv").exits(0).stdout;
    assert_eq!(table, "size,grundy,verdict\n1x2,1,decided\n2x2,0,decided\n3x2,1,decided\n");
    scratch.run("game 11/11 --grundy").refused("needs a board");
    scratch.run("game 11/11 --size 3xn --grundy").refused("needs a board");
    scratch.run("game 11/11 --size 3 --players 3 --grundy").refused("two players");
}

/// Two rooks may not share a line, so the blocks of this shape are games of their own. Each has
/// the value 2: its corner leaves nothing, and either end leaves the other.
#[test]
fn independent_parts_add_by_xor() {
    let scratch = Scratch::new();
    for blocks in [1, 2, 15] {
        let row = |y: usize| {
            (0..2 * blocks)
                .map(move |x| if x / 2 == y / 2 && x % 2 + y % 2 < 2 { '1' } else { '0' })
        };
        let cells = (0..2 * blocks).map(|y| row(y).collect()).collect::<Vec<String>>().join("/");
        let answer = scratch.answer(&format!(
            "game 11 1/1 --cells {cells} --grundy --method graph --cert c{blocks}"
        ));
        assert_eq!(answer["grundy"], 2 * (blocks % 2));
        let corners = (0..blocks * (blocks % 2)).map(|i| [2 * i + 1; 2]).collect::<Vec<_>>();
        assert_eq!(answer["winning_moves"], json!(corners));
        scratch.run(&format!("verify c{blocks}")).exits(0);
    }
}

#[test]
fn a_false_value_or_list_of_moves_is_rejected() {
    let scratch = Scratch::new();
    let answer = scratch.answer("game 11 1/1 --cells 11/10 --grundy --cert c");
    assert_eq!([&answer["grundy"], &answer["winning_moves"]], [&json!(2), &json!([[1, 1]])]);
    for (key, value, reason) in [
        ("value", json!(1), "the strategy"),
        ("value", json!(9), "exceeds the game's length"),
        ("winning_moves", json!([]), "after the move (1, 1)"),
        ("winning_moves", json!([[1, 1], [1, 2]]), "after the move (1, 2)"),
        ("winning_moves", json!([[1, 1], [1, 1]]), "illegal, or out of order"),
        ("winning_moves", json!([[2, 2]]), "illegal, or out of order"),
    ] {
        scratch
            .rejects("c", reason, |certificate, _| certificate["steps"][0]["grundy"][key] = value);
    }
    scratch
        .rejects("c", "game of two", |c, _| c["steps"][0]["grundy"]["game"]["players"] = json!(3));
    scratch.rejects("c", "`grundy`", |c, _| c["claim"]["grundy"] = json!(1));
}
