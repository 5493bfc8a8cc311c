//! The game: its question, fixed count, and strategies that are formulas.

use serde_json::{Value, json};

use avoidsat_kernel::ErrorKind::{Limit, Rejected};
use avoidsat_kernel::certificate::game::Evidence;
use avoidsat_kernel::check::game::{Game, one_board};
use avoidsat_kernel::check::{Memo, Session, every_board};
use avoidsat_kernel::encode::Containment::Direct;
use avoidsat_kernel::encode::game::{self, pairing, unrolled};

use crate::fixed::{counters, rows, theorem};
use crate::support::*;

const GAME: &str = "/evidence/game";

/// A decided game, with these further keys in its claim.
#[track_caller]
pub fn decided(pattern: &str, size: &str, players: usize, keys: Value, evidence: Value) -> Case {
    let mut claim = json!({"command": "game", "patterns": [pattern], "size": size,
        "verdict": "decided", "players": players});
    claim.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    Case::good(claim, json!({"game": evidence}))
}

/// Player 2 wins the game of `111`.
#[track_caller]
pub fn defended(size: &str, defence: Value) -> Case {
    let keys = json!({"winner": 2, "move": null});
    decided("111", size, 2, keys, json!({"strategy": {"defence": defence}}))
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
    let good = by_table();
    good.set("/claim/players", 1).rejected("a game needs at least 2 players");
    good.set("/claim/players", 101).fails(Limit, "at most 100 players");
    good.without("/claim/players").rejected("the claim lacks the key `players`");
    good.set("/claim/players", 3).rejected("not for a game of 3 players");
    good.set("/claim/size", "all").rejected("for one board, but the size is `all`");
    good.set("/claim/from", "00/00").rejected("the position is 2x2, but the board is 3x2");
    good.set("/claim/from", "11/00/00").rejected("a matrix contains the pattern 11");
    good.set("/claim/winner", 2).rejected("gives `winner` as 2, but the evidence shows 1");
    let open = good.without("/claim/winner").without("/claim/move").set(GAME, "unknown");
    let open = open.set("/claim/verdict", "unknown").set("/claim/from", "10/00/00").accepted();
    open.set("/claim/from", "11/00/00").rejected("a matrix contains the pattern 11");
}

#[test]
fn a_game_that_is_too_large_is_not_searched() {
    let squares = by_table().set("/claim/patterns/0", "11/11");
    squares.set("/claim/size", "7x7").fails(Limit, "too large for a table: 49 cells matter");
    squares.set("/claim/size", "20x20").fails(Limit, "the limit is 20000 live copies");
    squares.set("/claim/size", "23x23").fails(Limit, "it has 529 open cells");
}

#[test]
fn fixed_count_needs_a_legal_opening_exactly_if_player_1_wins() {
    let evidence = json!({"fixed-count": {"theorem": theorem(), "opening": [3, 1]}});
    let good = decided("11", "3x2", 2, json!({"winner": 1, "move": [3, 1]}), evidence);
    let (opening, exactly) = ("/evidence/game/fixed-count/opening", "name an opening exactly if");
    good.without(opening).rejected(exactly);
    good.set("/claim/size", "4x2").rejected(exactly);
    good.set("/claim/players", 3).rejected(exactly);
    for point in [json!([4, 1]), json!([0, 1]), json!([1])] {
        good.set(opening, point).rejected("is not on the board");
    }
    let later = good.set("/claim/from", "10/10/00").accepted();
    later.set(opening, [1, 2]).rejected("the move (1, 2) is not legal");
}

#[test]
fn fixed_count_on_one_board_must_be_shown() {
    let evidence =
        json!({"fixed-on-board": {"proof": counters("10", "1x2", 1), "opening": [1, 2]}});
    let good = decided("10", "1x2", 2, json!({"winner": 1, "move": [1, 2]}), evidence);
    good.set("/evidence/game/fixed-on-board/opening", [1, 1]).rejected("move (1, 1) is not legal");
    good.set("/evidence/game/fixed-on-board/proof/counter/lighter", ())
        .rejected("the evidence does not show that the count is fixed");
}

/// No avoider is heavier than a true count, so this takes a position from another board.
#[test]
fn a_position_may_not_outweigh_the_count() {
    let (session, family) = (&mut Session::new(&Memo::default(), &never()), parse("11"));
    let known = every_board::check(session, &family, &[]).unwrap();
    let evidence: Evidence = typed(&json!({"fixed-on-board": {"proof": "no-room"}}));
    let mut from = |position: &str| {
        let (board, position) = (&parse("2x1"), parse(position));
        let game = Game { family: &family, board, from: Some(&position), players: 3 };
        one_board::check(session, &known, &game, &evidence)
    };
    assert_eq!(json!(from("1/1").unwrap()), json!({"loser": 1}));
    assert_fails(from("1/1/1"), Rejected, "the position has more than 2 ones");
}

#[test]
fn a_rule_for_every_board_has_no_position_or_opening() {
    let evidence = json!({"fixed-count": {"theorem": theorem()}});
    let good = decided("11", "all", 2, json!({"length": rows()}), evidence);
    good.set("/claim/from", "00").rejected("the position is 1x2, but the board is all");
    good.set("/evidence/game/fixed-count/opening", [1, 1]).rejected("but the size is `all`");
    good.without("/claim/length").rejected("lacks the key `length`");
}

#[test]
fn each_listed_board_must_be_solved() {
    let good = Case::good(
        json!({"command": "game", "patterns": ["11"], "size": "all", "verdict": "unknown",
            "players": 2, "rules": [], "boards": [{"size": "2x2", "winner": 2, "move": null}]}),
        json!({"game": {"boards": [{"size": "2x2", "evidence": "table"}]}}),
    );
    let listed = "/evidence/game/boards/0/evidence";
    good.set(listed, "unknown").rejected("2x2 is listed, but not solved");
    good.set(listed, good.get(GAME)).rejected("2x2: a list of boards is no evidence about one");
    good.set("/claim/size", "2x2").rejected("a list of boards is no evidence about one board");
    good.set("/evidence/game/boards/0/size", "2x2x1").rejected("has dimension 3");
}

#[test]
fn the_loser_among_more_players_must_be_the_one_proved() {
    let evidence = json!({"loser": {"player": 3, "parity": parity("11", "00/00", 3, 2)}});
    let (good, player) =
        (decided("11", "2x2", 3, json!({"loser": 3}), evidence), "/evidence/game/loser/player");
    good.set(player, 0).rejected("there is no Player 0");
    good.set(player, 4).rejected("there is no Player 4");
    good.set(player, 2).rejected("step `parity`: proof step");
    good.set("/claim/players", 2).rejected("not for a game of 2 players");
}

#[test]
fn coalitions_need_a_fate_for_each_player() {
    let keys = json!({"can_be_made_to_lose": [3], "cannot_be_made_to_lose": [1, 2]});
    let by_table = attach(&[0]);
    let fates = json!({"coalitions": ["table", {"survives": by_table}, {"loses": by_table}]});
    let good = decided("11", "2x2", 3, keys, fates);
    good.without("/evidence/game/coalitions/2").rejected("the evidence must list 3 players");
    good.set("/evidence/game/coalitions/0", "unknown").rejected(r#"the evidence shows "unknown""#);
    good.set("/evidence/game/coalitions/1", json!({"loses": by_table}))
        .rejected("Player 2: the strategy ends in a position it loses");
    good.set("/evidence/game/coalitions/2", json!({"survives": by_table}))
        .rejected("Player 3: the strategy ends in a position it loses");
}

#[test]
fn a_strategy_opens_with_a_legal_move() {
    let defence = json!({"formula": {"parity": parity("11", "10/10/01", 2, 0)}});
    let evidence = json!({"strategy": {"opening": [3, 2], "defence": defence}});
    let keys = json!({"from": "10/10/00", "winner": 1, "move": [3, 2]});
    let (good, opening) =
        (decided("11", "3x2", 2, keys, evidence), "/evidence/game/strategy/opening");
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
    let good = defended("1x4", json!({"formula": {"pairing": formula}}));
    let place = "/evidence/game/strategy/defence/formula/pairing/partners";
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
    let good = defended("1x3", json!({"unrolled": defence}));
    for (place, value, reason) in [
        ("rounds", json!(3), "the board has no room for 3 rounds"),
        ("rounds", json!(0), "step `unrolled`: proof step"),
        ("policy/book/1/position", json!("011"), "the book has two pages for one position"),
        ("policy/book/1/position", json!("1/0/1"), "a page of the book does not fit the board"),
        ("policy/book/0/replies", json!([3, 3]), "a page of the book does not fit the board"),
        ("policy/book/0/replies", json!([3, 3, 4]), "a page of the book does not fit the board"),
    ] {
        good.set(&format!("{GAME}/strategy/defence/unrolled/{place}"), value).rejected(reason);
    }
}
