//! The game on every length of a strip.

use std::fs;

use avoidsat::{Advice, Ask, Board, Family, Game, Request, Search};
use itertools::iproduct;
use serde_json::{Value, json};

use crate::common::Scratch;
use crate::minimax::Minimax;

pub fn winner_at(answer: &Value, length: usize) -> Value {
    let (first, cycle) = (answer["winners"].as_array().unwrap(), &answer["cycle"]);
    match (length.checked_sub(first.len() + 1), cycle.as_array()) {
        (None, _) => first[length - 1].clone(),
        (Some(further), Some(cycle)) => cycle[further % cycle.len()].clone(),
        (Some(_), None) => Value::Null,
    }
}

fn keys(answer: &Value) -> Value {
    json!([answer["winners"], answer["from"], answer["cycle"]])
}

#[test]
fn the_winners_of_a_square_alternate() {
    let scratch = Scratch::new();
    for (size, cycle) in [("2xn", [2, 1]), ("nx2", [2, 1]), ("3xn", [1, 2])] {
        let answer = scratch.answer(&format!("game 11/11 --size {size} --cert {size}"));
        assert_eq!(keys(&answer), json!([[], 1, cycle]));
        scratch.run(&format!("verify {size}")).exits(0);
    }
    let text = scratch.run("game 11/11 --size 3xn --using 3xn --explain").exits(0).stdout;
    assert!(text.contains("exactly when n is odd") && text.contains("automaton"), "{text}");
}

/// The theorem of arXiv:2111.07425.
#[test]
fn player_1_wins_the_game_of_corners_just_if_both_sides_are_odd() {
    for height in 2..=4 {
        let line = format!("game 11/10 11/01 10/11 01/11 --size {height}xn --method strip");
        let answer = Scratch::new().answer(&line);
        for length in 2..40 {
            assert_eq!(winner_at(&answer, length), 2 - height * length % 2, "{height}x{length}");
        }
    }
}

#[test]
fn fixed_count_and_pairings_settle_strips_of_any_height() {
    let scratch = Scratch::new();
    assert_eq!(keys(&scratch.answer("game 10/01 --size 50xn --cert a")), json!([[], 1, [2, 1]]));
    assert_eq!(keys(&scratch.answer("game 111/111 --size nx50 --cert b")), json!([[], 1, [2]]));
    scratch.run("verify a b").exits(0);
}

#[test]
fn a_smaller_set_serves_where_the_lost_positions_are_many() {
    let scratch = Scratch::new();
    let answer = scratch.answer("game 111/101/101 --size 4xn --method strip --cert c");
    assert_eq!(keys(&answer), json!([[], 1, [2]]));
    let states = &scratch.certificate("c")["steps"][0]["lost-set"]["automaton"]["next"];
    assert!(states.as_array().unwrap().len() < 100);
}

#[test]
fn one_board_of_any_length_follows() {
    let scratch = Scratch::new();
    assert_eq!(scratch.answer("game 11/11 --size 3x1000001 --cert c")["winner"], 1);
    assert_eq!(scratch.answer("game 11/11 --size 3x1000000000000 --using c")["winner"], 2);
    scratch.run("verify c").exits(0);
    scratch.rejects("c", "no earlier automaton accepts the position", |certificate, _| {
        crate::move_game(certificate, "size", "3x1000002");
    });
    scratch.rejects("c", "no earlier automaton accepts the position", |certificate, _| {
        crate::move_game(certificate, "size", "5x1000001");
    });
}

#[test]
fn a_match_follows_the_automaton() {
    let (patterns, board): (Family, Board) =
        ("11/11".parse().unwrap(), "3x1000001".parse().unwrap());
    let search = Search::new().timeout(std::time::Duration::from_secs(600));
    let mut game = search.play(&patterns, &Game::on(&board)).unwrap();
    for column in [1000001, 500000, 7, 123456] {
        let Advice::Wins(at) = game.advice().unwrap() else { panic!("Player 1 has a strategy") };
        game.play(&at).unwrap();
        assert_eq!(game.advice().unwrap(), Advice::Loses);
        game.play(&[2, column]).unwrap();
    }
    let answer = search
        .answer(&Request::new(Ask::Game, ["11/11"]).on("2xn"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!([0, 1, 1000].map(|length| answer.winner_at(length)), [None, Some(2), Some(1)]);
}

#[test]
fn what_cannot_be_answered_is_refused_or_left_open() {
    let scratch = Scratch::new();
    scratch.run("game 11/11 --size 11xn").refused("the limit is 10");
    scratch.run("game 11/11 --size 3xn --players 3").refused("two players");
    scratch.run("game 11/11 --size 3xn --unroll").refused("needs a board");
    let open =
        scratch.run("game 110/101/011 --size 5xn --timeout 3 --json --cert c").exits(3).json();
    assert!(open["winners"][0] == 1 && open.get("cycle").is_none(), "{open}");
    scratch.run("verify c").exits(0);
}

#[test]
fn a_false_automaton_or_cycle_is_rejected() {
    let scratch = Scratch::new();
    scratch.answer("game 11/11 --size 2xn --method strip --cert c");
    let spoil = |reason, place: &str, value: Value| {
        scratch.rejects("c", reason, |certificate, _| {
            *certificate.pointer_mut(place).unwrap() = value
        });
    };
    let automaton = "/steps/0/lost-set/automaton";
    let everything = json!({"next": [[0, 0, 0, 0]], "accepting": [0]});
    spoil("accepts 11/11, which contains a pattern", automaton, everything);
    let empty_boards = json!({"next": [[0, 1, 1, 1], [1, 1, 1, 1]], "accepting": [0]});
    spoil("has no reply to a move that gives 1/0", automaton, empty_boards);
    spoil(
        "one transition for each letter",
        automaton,
        json!({"next": [[0, 0], [0]], "accepting": []}),
    );
    spoil(
        "a state that it does not have",
        automaton,
        json!({"next": [[0, 0, 0, 1]], "accepting": []}),
    );
    spoil("for another height", "/steps/0/lost-set/strip", json!("3xn"));
    spoil("`cycle`", "/claim/cycle", json!([1, 2]));
    spoil("`from`", "/claim/from", json!(3));
    spoil("`verdict`", "/claim/size", json!("nx2"));
}

/// Whether the automaton is a strategy for `11/11` on 2 rows and so many columns, by definition.
fn is_a_strategy(automaton: &Value, length: usize) -> bool {
    let game = Minimax::new(&["11/11".parse().unwrap()], &Board::new(&[2, length]).unwrap());
    let accepts = |at: u32| {
        let letters = (0..length).map(|x| (at >> x & 1 | (at >> (length + x) & 1) << 1) as usize);
        let end =
            letters.fold(0, |state, x| automaton["next"][state][x].as_u64().unwrap() as usize);
        automaton["accepting"].as_array().unwrap().contains(&json!(end))
    };
    let set: Vec<bool> = (0..1 << (2 * length)).map(accepts).collect();
    let game = &game;
    let after =
        |at: u32| (0..2 * length).filter(move |&x| game.is_legal(at, x)).map(move |x| at | 1 << x);
    let is_won = |at: u32| after(at).any(|next| set[next as usize]);
    let holds = |at: u32| (at & at >> length).count_ones() < 2 && after(at).all(is_won);
    (set[0] || is_won(0)) && (0..1 << (2 * length)).filter(|&at| set[at as usize]).all(holds)
}

/// A change may leave a smaller set that is a strategy too.
#[test]
fn a_changed_transition_is_rejected_just_if_the_strategy_fails() {
    let (scratch, mut rejected) = (Scratch::new(), 0);
    scratch.answer("game 11/11 --size 2xn --method strip --cert c");
    let good = scratch.certificate("c");
    let states = good["steps"][0]["lost-set"]["automaton"]["next"].as_array().unwrap().len();
    for (state, letter, next) in iproduct!(0..states, 0..4, 0..states) {
        let mut changed = good.clone();
        let automaton = &mut changed["steps"][0]["lost-set"]["automaton"];
        automaton["next"][state][letter] = json!(next);
        let holds = (1..=6).all(|length| is_a_strategy(automaton, length));
        fs::write(scratch.path("c/certificate.json"), changed.to_string()).unwrap();
        scratch.run("verify c").exits(i32::from(!holds));
        rejected += usize::from(!holds);
    }
    assert!(rejected > 80, "{rejected}");
}
