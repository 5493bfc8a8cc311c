//! Known winners, the shape of an answer, and limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use avoidsat::{Ask, Request, Search, Stopped};
use serde_json::{Value, json};

use crate::common::{Scratch, census};
use crate::{decisive, move_game};

#[test]
fn every_winner_of_the_census_is_reproduced() {
    let scratch = Scratch::new();
    for row in census() {
        let answer = scratch.answer(&format!("game {} --size {}", row.pattern, row.size));
        assert_eq!(answer["winner"], row.winner, "{} on {}", row.pattern, row.size);
        assert_eq!(answer["certified"], true);
    }
}

#[test]
fn graphs_and_tables_each_reproduce_the_census() {
    let scratch = Scratch::new();
    for (size, method) in [("4x4", "graph"), ("5x5", "table")] {
        for row in census().iter().filter(|row| row.size == size) {
            let answer =
                scratch.answer(&format!("game {} --size {size} --method {method}", row.pattern));
            assert_eq!(answer["winner"], row.winner, "{} by {method}", row.pattern);
        }
    }
}

#[test]
fn graphs_and_tables_agree_for_more_players_on_a_table_of_several_blocks() {
    let scratch = Scratch::new();
    for game in ["11/11 --players 5", "110/101 --players 4", "101/011 --players 3"] {
        let by =
            |method: &str| scratch.answer(&format!("game {game} --size 4x6 --method {method}"));
        assert_eq!(by("graph")["can_be_made_to_lose"], by("table")["can_be_made_to_lose"]);
    }
}

#[test]
fn a_table_is_the_same_on_any_number_of_threads() {
    let scratch = Scratch::new();
    for pattern in ["11/11", "101/110", "110/101/011", "100/011"] {
        let by = |options: &str| scratch.answer(&format!("game {pattern} --size 4x7 {options}"));
        let [one, five] = [1, 5].map(|threads| by(&format!("--method table --threads {threads}")));
        assert_eq!((&one["winner"], &one["move"]), (&five["winner"], &five["move"]), "{pattern}");
        assert_eq!(five["winner"], by("--method graph")["winner"], "{pattern}");
    }
}

#[test]
fn the_search_goes_beyond_one_machine_word_of_cells() {
    let scratch = Scratch::new();
    // Each row takes exactly one move.
    for (rows, winner) in [(33, 1), (34, 2), (65, 1)] {
        let answer =
            scratch.answer(&format!("game 11 --size {rows}x2 --method graph --cert c{rows}"));
        assert_eq!(answer["winner"], winner);
        scratch.run(&format!("verify c{rows}")).exits(0);
    }
}

#[test]
fn a_pairing_is_told_in_words() {
    let answer = Scratch::new().answer("game 10/01 --size 7 --method pairing");
    assert_eq!(answer["move"], json!([1, 1]));
    assert_eq!(
        answer["strategy"],
        "take the top left corner, then mirror each move in the diagonal"
    );
}

#[test]
fn a_range_gives_an_answer_and_a_certificate_for_each_board() {
    let scratch = Scratch::new();
    let answers = scratch.run("game 101/110 --size 3..5 --json --cert c").exits(0).lines();
    let winners: Vec<&Value> = answers.iter().map(|answer| &answer["winner"]).collect();
    assert_eq!(winners, [1, 2, 1]);
    assert_eq!(answers[1]["move"], Value::Null);
    assert_eq!(scratch.run("verify c --json").exits(0).lines().len(), 3);
}

#[test]
fn a_certificate_in_hand_is_used_for_its_own_game_only() {
    let scratch = Scratch::new();
    scratch.answer("game 11/11 --size 4 --cert c");
    assert_eq!(scratch.answer("game 11/11 --size 4 --using c --timeout 0")["winner"], 1);
    scratch.run("game 11/11 --size 4 --players 3 --using c --timeout 0").exits(3);
    scratch.run("game 11/11 --from 1000/0000/0000/0000 --using c --timeout 0").exits(3);
}

#[test]
fn fixed_count_decides_any_board_however_large() {
    let scratch = Scratch::new();
    let answer = scratch.answer("game 10/01 --size 1000000 --cert c");
    assert_eq!((&answer["winner"], &answer["move"]), (&json!(1), &json!([1, 1])));
    scratch.run("verify c").exits(0);
    assert_eq!(scratch.answer("game 10/01 --size 1000000x999999 --using c")["winner"], 2);
    assert_eq!(scratch.answer("game 10/01 --size 1000 --players 7")["loser"], 2000 % 7);
    // Only the last column can be played.
    assert_eq!(scratch.answer("game 10 --size 999")["move"], json!([1, 999]));
}

#[test]
fn fixed_count_on_one_board_decides_that_board() {
    let scratch = Scratch::new();
    assert_eq!(scratch.answer("fixed 1010/0101 --size 4 --cert f")["weight"], 13);
    assert_eq!(scratch.answer("game 1010/0101 --size 4 --using f --cert c")["winner"], 1);
    assert_eq!(decisive(&mut scratch.certificate("c"))["by"], "count");
    let reason = "no earlier step shows that the count is fixed";
    scratch.rejects("c", reason, |c, _| move_game(c, "size", "5x5"));
    scratch.rejects("c", reason, |c, _| drop(c["steps"].as_array_mut().unwrap().remove(1)));
}

#[test]
fn without_fixed_count_the_solved_boards_are_listed() {
    let scratch = Scratch::new();
    let answer = scratch.run("game 111/111 --timeout 4 --json --cert c").exits(3).json();
    assert_eq!((&answer["verdict"], &answer["size"]), (&json!("unknown"), &json!("all")));
    assert_eq!(answer["boards"][1], json!({"size": "4x4", "winner": 2, "move": null}));
    scratch.run("verify c").exits(0);
}

#[test]
fn out_of_time_or_memory_the_answer_is_unknown() {
    let scratch = Scratch::new();
    for limit in ["--timeout 0.2", "--memory 40M"] {
        for game in ["--size 6 --method table", "--size 6 --players 3 --method table"] {
            let answer =
                scratch.run(&format!("game 111/111/110 {game} {limit} --json")).exits(3).json();
            assert_eq!((&answer["verdict"], answer.get("winner")), (&json!("unknown"), None));
        }
    }
    scratch.run("game 111/111/110 --size 8 --timeout 0.3").exits(3);
    scratch.run("game 111/111/110 --size 8 --memory 1M").exits(3);
    assert!(
        scratch.run("game 11/11 --size 5 --method parity").exits(3).stdout.contains("No proof")
    );
}

#[test]
fn a_large_game_whose_theorem_comes_too_late_is_unknown_and_not_refused() {
    for size in ["15x15x15", "1001x1001x1001"] {
        // The search for the law is held up once it has begun, until its time has passed.
        let (limit, began) = (Duration::from_secs(2), Arc::new(AtomicBool::new(false)));
        let noted = Arc::clone(&began);
        let search = Search::new().timeout(limit).on_progress(move |status| {
            if status.contains("counting law") && !noted.swap(true, Relaxed) {
                std::thread::sleep(limit);
            }
        });
        // This pattern has no blocks, so it needs the law.
        let request = Request::new(Ask::Game, ["11/10//10/00"]).on(size);
        let answer = search.answer(&request).unwrap().single().unwrap();
        assert!(began.load(Relaxed), "{size}: the search never began");
        assert_eq!((answer.winner(), answer.stopped()), (None, Some(Stopped::Timeout)), "{size}");
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    for (arguments, cause) in [
        ("--size 3 --players 1", "at least 2 players"),
        ("--players 0", "at least 2 players"),
        ("--size 3 --players 101", "at most 100 players"),
        ("--from 110/110/000", "contains 11/11 at (1, 1)"),
        ("--from 110/000/000 --size 4", "--size 4 contradicts"),
        ("--from 10/00//00/00", "dimension"),
        ("--size 3 --players 3 --unroll", "two players only"),
        ("--unroll", "give --size or --from"),
        ("--size 7 --method table", "too large for a table"),
        ("--size 23 --method graph", "too large to search"),
        ("--size 20 --method graph", "copies can still be made"),
        ("--size 100", "too large to search"),
        ("--size 100 --method pairing", "too many copies"),
        ("--size 1000000", "too large"),
    ] {
        scratch.run(&format!("game 11/11 {arguments}")).refused(cause);
    }
}

#[test]
fn a_pairing_in_words_names_only_lines_that_the_board_has() {
    let scratch = Scratch::new();
    let text = scratch.run("game 1/1 --size 2x1 --method pairing").exits(0).stdout;
    assert!(text.contains("its partner") && !text.contains("swap"), "{text}");
}
