//! The game: its question, fixed count, and strategies that are formulas.

use serde_json::{Value, json};

use avoidsat_kernel::ErrorKind::Limit;
use avoidsat_kernel::encode::Containment::Direct;
use avoidsat_kernel::encode::game::{self, pairing, unrolled};

use crate::fixed::{counters, rows, theorem};
use crate::support::*;

const BY: &str = "/steps/0/play/by";

/// A game that the last step decides, by this strategy and with the claim's move. `keys` go in the claim.
#[track_caller]
fn decided_after(
    earlier: &[Value],
    (pattern, size, players): (&str, &str, usize),
    keys: Value,
    by: Value,
) -> Case {
    let game = json!({"on": size, "from": keys["from"], "players": players});
    let opening = if by == "table" { &Value::Null } else { &keys["move"] };
    let step = json!({"play": {"game": game, "opening": opening, "by": by}});
    let mut claim = json!({"command": "game", "patterns": [pattern], "size": size,
        "verdict": "decided", "players": players});
    claim.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    Case::good(claim, json!([earlier, &[step]].concat()))
}

#[track_caller]
fn decided(pattern: &str, size: &str, players: usize, keys: Value, by: Value) -> Case {
    decided_after(&[], (pattern, size, players), keys, by)
}

/// Player 2 wins the game of `111`.
#[track_caller]
pub fn defended(earlier: &[Value], size: &str, by: Value) -> Case {
    decided_after(earlier, ("111", size, 2), json!({"winner": 2, "move": null}), by)
}

/// Every game from the position has so many moves, modulo the number of players.
pub fn parity(family: &str, position: &str, players: usize, moves: usize) -> Value {
    let formula = game::parity(&parse(family), &parse(position), players, moves, &Direct, &never());
    json!({"containment": "direct", "refutation": refutation(formula)})
}

pub fn by_table() -> Case {
    decided("11", "3x2", 2, json!({"winner": 1, "move": [1, 1]}), json!("table"))
}

#[test]
fn a_game_needs_players_and_a_position_that_fit() {
    let (good, game) = (by_table(), |key: &str| format!("/steps/0/play/game/{key}"));
    for players in ["/claim/players", &game("players")] {
        good.set(players, 1).rejected("a game needs at least 2 players");
        good.set(players, 101).fails(Limit, "at most 100 players");
    }
    good.without("/claim/players").rejected("the claim lacks the key `players`");
    good.set(&game("players"), 3).rejected("not for a game of 3 players");
    good.set(&game("on"), "3x2x1").rejected("has dimension 3");
    good.set("/steps/0/play/opening", [1, 1]).rejected("takes no opening");
    for from in ["/claim/from", &game("from")] {
        good.set(from, "00/00").rejected("a matrix is 2x2, but the board is 3x2");
        good.set(from, "11/00/00").rejected("a matrix contains the pattern 11");
    }
    good.set("/claim/winner", 2).rejected("gives `winner` as 2, but the evidence shows 1");
}

#[test]
fn a_step_decides_only_its_own_game() {
    let (good, open) = (by_table(), r#"but the evidence shows "unknown""#);
    good.set("/claim/players", 3).rejected(open);
    good.set("/claim/size", "5x2").rejected(open);
    good.set("/claim/size", "all").rejected(open);
    good.set("/claim/from", "10/00/00").rejected(open);
    good.set("/claim/cells", "11/11/00").set("/claim/copies", "anywhere").rejected(open);
}

#[test]
fn a_game_that_is_too_large_is_not_searched() {
    let squares = by_table().set("/claim/patterns/0", "11/11");
    squares.renamed("3x2", "7x7").fails(Limit, "too large for a table: 49 cells matter");
    squares.renamed("3x2", "20x20").fails(Limit, "the limit is 20000 live copies");
    squares.renamed("3x2", "23x23").fails(Limit, "it has 529 open cells");
}

#[test]
fn fixed_count_needs_a_legal_opening_exactly_if_player_1_wins() {
    let (law, keys) = ([json!({"law": theorem()})], json!({"winner": 1, "move": [3, 1]}));
    let good = decided_after(&law, ("11", "3x2", 2), keys, json!("count"));
    let (opening, exactly) = ("/steps/1/play/opening", "name an opening exactly if");
    good.without(opening).rejected(exactly);
    good.renamed("3x2", "4x2").rejected(exactly);
    good.set("/steps/1/play/game/players", 3).rejected("takes no opening");
    for point in [json!([4, 1]), json!([0, 1]), json!([1])] {
        good.set(opening, point).rejected("is not on the board");
    }
    let later = good.set("/claim/from", "10/10/00").set("/steps/1/play/game/from", "10/10/00");
    later.accepted().set(opening, [1, 2]).rejected("the move (1, 2) is not legal");
}

#[test]
fn fixed_count_on_one_board_must_be_shown() {
    let keys = json!({"winner": 1, "move": [1, 2]});
    let good = decided_after(&counters("10", "1x2", 1), ("10", "1x2", 2), keys, json!("count"));
    good.set("/steps/2/play/opening", [1, 1]).rejected("move (1, 1) is not legal");
    good.without("/steps/1").rejected("no earlier step shows that the count is fixed");
}

#[test]
fn a_uniform_pairing_must_come_before_its_use() {
    let by_pairing = by_table().set(BY, "uniform");
    by_pairing.rejected("no pairing is proved for the board 3x2");
    let shape = json!({"cells": "11/11/11", "copies": "anywhere"});
    by_pairing.set("/steps/0/play/game/on", shape).rejected("needs a full box");
}

#[test]
fn a_rule_for_every_board_has_no_position() {
    let good = Case::good(
        json!({"command": "game", "patterns": ["11"], "size": "all", "verdict": "decided",
            "players": 2, "length": rows()}),
        json!([{"law": theorem()}]),
    );
    good.set("/claim/from", "00").rejected("the position is 1x2, but the board is all");
    good.without("/claim/length").rejected("lacks the key `length`");
}

#[test]
fn each_listed_board_must_be_solved() {
    let good = Case::good(
        json!({"command": "game", "patterns": ["11"], "size": "all", "verdict": "unknown",
            "players": 2, "rules": [], "boards": [{"size": "2x2", "winner": 2, "move": null}]}),
        json!([{"play": {"game": {"on": "2x2", "players": 2}, "by": "table"}}]),
    );
    good.set("/steps/0/play/game/from", "00/00").rejected("but the evidence shows []");
    good.set("/claim/players", 3).rejected("but the evidence shows []");
    let undecided = json!({"coalitions": ["table", "unknown", "table"]});
    let of_three = good.set("/claim/players", 3).set("/steps/0/play/game/players", 3);
    of_three.set(BY, undecided).rejected("but the evidence shows []");
}

#[test]
fn the_loser_among_more_players_must_be_the_one_proved() {
    let evidence = json!({"loser": {"player": 3, "parity": parity("11", "00/00", 3, 2)}});
    let (good, player) =
        (decided("11", "2x2", 3, json!({"loser": 3}), evidence), "/steps/0/play/by/loser/player");
    good.set(player, 0).rejected("there is no Player 0");
    good.set(player, 4).rejected("there is no Player 4");
    good.set(player, 2).rejected("step `parity`: proof step");
    good.set("/steps/0/play/game/players", 2).rejected("not for a game of 2 players");
}

#[test]
fn coalitions_need_a_fate_for_each_player() {
    let keys = json!({"can_be_made_to_lose": [3], "cannot_be_made_to_lose": [1, 2]});
    let by_table = attach(&[0]);
    let fates = json!({"coalitions": ["table", {"survives": by_table}, {"loses": by_table}]});
    let good = decided("11", "2x2", 3, keys, fates);
    good.without("/steps/0/play/by/coalitions/2").rejected("the step must list 3 players");
    good.set("/steps/0/play/by/coalitions/0", "unknown")
        .rejected(r#"the evidence shows "unknown""#);
    good.set("/steps/0/play/by/coalitions/1", json!({"loses": by_table}))
        .rejected("Player 2: the strategy ends in a position it loses");
    good.set("/steps/0/play/by/coalitions/2", json!({"survives": by_table}))
        .rejected("Player 3: the strategy ends in a position it loses");
}

#[test]
fn a_strategy_opens_with_a_legal_move() {
    let by = json!({"parity": parity("11", "10/10/01", 2, 0)});
    let keys = json!({"from": "10/10/00", "winner": 1, "move": [3, 2]});
    let (good, opening) = (decided("11", "3x2", 2, keys, by), "/steps/0/play/opening");
    good.set(opening, [1, 2]).rejected("the move (1, 2) is not legal");
    good.set(opening, [1, 3]).rejected("the opening [1, 3] is not on the board");
    good.without(opening).rejected("step `parity`: proof step");
}

#[test]
fn a_pairing_is_an_involution_of_the_board() {
    let partners = json!([4, 3, 2, 1]);
    let by =
        refutation(pairing(&parse("111"), &parse("0000"), &typed(&partners), &Direct, &never()));
    let formula = json!({"partners": partners, "containment": "direct", "refutation": by});
    let good = defended(&[], "1x4", json!({"pairing": formula}));
    let place = "/steps/0/play/by/pairing/partners";
    for partners in [json!([3, 2, 1]), json!([5, 3, 2, 1]), json!([0, 3, 2, 1])] {
        good.set(place, partners).rejected("give each of the 4 cells a partner on the board");
    }
    good.set(place, [2, 3, 4, 1]).rejected("it takes (1, 1) to (1, 2), and that to (1, 3)");
    good.set(place, [1, 2, 3, 4]).rejected("step `pairing`: proof step");
}

#[test]
fn a_book_has_one_page_for_each_position() {
    let policy = json!({"book": [{"position": "000", "replies": [3, 3, 2]},
        {"position": "101", "replies": [0, 0, 0]}, {"position": "011", "replies": [0, 0, 0]}]});
    let by =
        refutation(unrolled(&parse("111"), &parse("000"), &typed(&policy), 1, &Direct, &never()));
    let defence = json!({"policy": policy, "rounds": 1, "containment": "direct", "refutation": by});
    let good = defended(&[], "1x3", json!({"unrolled": defence}));
    for (place, value, reason) in [
        ("rounds", json!(3), "the board has no room for 3 rounds"),
        ("rounds", json!(0), "step `unrolled`: proof step"),
        ("policy/book/1/position", json!("011"), "the book has two pages for one position"),
        ("policy/book/1/position", json!("1/0/1"), "a page of the book does not fit the board"),
        ("policy/book/0/replies", json!([3, 3]), "a page of the book does not fit the board"),
        ("policy/book/0/replies", json!([3, 3, 4]), "a page of the book does not fit the board"),
    ] {
        good.set(&format!("{BY}/unrolled/{place}"), value).rejected(reason);
    }
}
